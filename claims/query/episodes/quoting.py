"""Choose the stretches of an episode that answer the question."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, groupby

from claims.query.episodes.lines import Line, Quote, is_message, lines_of
from claims.query.episodes.standing import may_change
from claims.query.episodes.terms import Asked
from claims.query.episodes.wants import BRIEF, CUES, Want
from claims.query.search.passages import Archived
from claims.sources.turns import ToolKind
from claims.store.word_index.documents import Part

_ADDRESS = re.compile(r"https?://\S{1,200}/pull/\d+")
_SPENT = -1000.0  # the value of a line that has been quoted
_FADING = 0.75  # how much of a line's bearing on the question passes to the next
_MOST_QUOTES = 3
_LONGEST_QUOTE, _LONGEST_PROMPT = 650, 220  # characters
_DULL = 0.15  # of the best line's score; a line with less only makes a quote longer
_WORTH = 0.3  # of the first quote's value; a further one with less is not given


def answering_quotes(
    asked: Asked, episodes: Sequence[Sequence[Archived]], room: int
) -> list[Quote]:
    """In the order in which they were said. The first episode is the one that was found."""
    turns = [turn for episode in episodes for turn in episode]
    lines = [lines_of(turn) for turn in turns]
    values = _values(asked, episodes, lines)
    dull = _DULL * max((value for its in values for value in its), default=0)
    values = [[value - dull for value in its] for its in values]

    chosen: list[tuple[int, int, Quote]] = []
    least, ample = 0.0, 0.7 * room
    while len(chosen) < _MOST_QUOTES and any(lines):
        stretches = [(*_best_stretch(lines[n], values[n], room), n) for n in range(len(turns))]
        value, start, end, number = max(stretches)
        if value <= (least / 3 if room > ample else least):
            break
        quote = Quote.of(lines[number][start:end])
        chosen.append((number, start, quote))
        least, room = least or _WORTH * value, room - len(str(quote)) - 1
        _discount(lines, values, quote)
    chosen.sort(key=lambda one: (one[2].turn.said_at is None, one[2].turn.said_at, *one[:2]))
    by_turn = groupby((quote for *_, quote in chosen), lambda quote: (quote.turn.pk, quote.author))
    return [_joined(list(quotes)) for _, quotes in by_turn]


def edit_quotes(asked: Asked, episodes: Sequence[Sequence[Archived]], room: int) -> list[Quote]:
    """The files of the first episode that changed any, those with the question's words first."""
    edits = ([t for t in turns if _is(t, ToolKind.EDIT) and may_change(t)] for turns in episodes)
    by_path = {turn.text: turn for turn in next(filter(None, edits), [])}
    paths = sorted(by_path, key=lambda path: -asked.weights @ asked.held_in(path))
    quotes = [Quote.of(lines[:1]) for path in paths if (lines := lines_of(by_path[path]))]
    lengths = accumulate(len(str(quote)) + 1 for quote in quotes)
    return [quote for quote, length in zip(quotes, lengths, strict=True) if length <= room]


def address_quotes(episodes: Sequence[Sequence[Archived]]) -> list[Quote]:
    """Of the first pull request that they opened, whose number only its command printed."""
    for turn in (turn for turns in episodes for turn in turns if is_message(turn)):
        if address := _ADDRESS.search(turn.call.output if turn.call else ""):
            return [Quote(turn, "Opened", address[0])]
    return []


def _values(
    asked: Asked, episodes: Sequence[Sequence[Archived]], lines: list[list[Line]]
) -> list[list[float]]:
    """What each line of each turn is worth as an answer.

    A summary answers though it has no word of the question, the more so if its prompt had them.
    That of another episode may be of other work, so it or its prompt must have some.
    """
    held = [[asked.held_in(line.text) for line in its] for its in lines]
    weights = asked.telling_apart([row for rows in held for row in rows])
    by_turn = zip(lines, held, strict=True)
    values = []
    for number, episode in enumerate(episodes):
        closing, prompted = _closing(episode), 0.0
        for turn, (its, rows) in zip(episode, by_turn, strict=False):
            shares, closes = [float(weights @ row) for row in rows], turn.pk == closing
            if turn.part is Part.PROMPT:
                prompted = max(shares, default=0)
            sums_up = closes or is_message(turn) or _is(turn, ToolKind.PLAN)
            bearing = min(1, 2 * max([prompted, *shares])) if number else 1
            carried = sums_up * (0.45 * bearing + 0.3 * prompted)
            standing = _standing(turn, closes, asked.want) * (0.7 if number else 1)
            values.append([standing * one for one in _scores(asked, its, shares, closes, carried)])
    return values


def _joined(quotes: list[Quote]) -> Quote:
    return replace(quotes[0], text="\n… ".join(quote.text for quote in quotes))


def _closing(episode: Sequence[Archived]) -> int | None:
    return next((turn.pk for turn in reversed(episode) if turn.part is Part.REPLY), None)


def _standing(turn: Archived, closing: bool, want: Want) -> float:
    """The best match is often the complaint, and the answer is in the reply that closed it."""
    if closing:
        return 1.0
    if want in BRIEF and (turn.part is Part.PROMPT or is_message(turn) or _is(turn, ToolKind.PLAN)):
        return 1.1  # they say in a line what the work was
    if turn.part is Part.REPLY or is_message(turn):
        return 0.85
    if turn.part in (Part.OUTLINE, Part.PROMPT):
        return 0.3 if _is(turn, ToolKind.TODO) else 0.75
    return 0.45


def _is(turn: Archived, kind: ToolKind) -> bool:
    return turn.call is not None and turn.call.kind is kind


def _scores(
    asked: Asked, lines: list[Line], shares: list[float], closing: bool, carried: float
) -> list[float]:
    """A line bears on the question by its own words, or by following one that does.

    Under "Root cause:", the next line answers a "why" though it has no word of the question.
    """
    cue = CUES.get(asked.want)
    scores: list[float] = []
    announced = False
    for line, share in zip(lines, shares, strict=True):
        cued = announced or bool(cue and not line.code and cue.search(line.text))
        carried = max(carried, 0.6 * (announced and closing))
        bearing = max(share, carried) + 0.3 * min(share, carried)
        score = bearing + cued * (0.1 + 0.2 * closing + 0.5 * bearing)
        score *= 0.9 ** min(len(scores), 8) if asked.want in BRIEF else 1
        scores.append(score * (0.2 if line.idle else 0.6 if line.code else 1))
        announced = line.heading and cued
        carried = max(share, carried) * (1 if line.heading else _FADING)
    return scores


def _best_stretch(lines: list[Line], values: list[float], room: int) -> tuple[float, int, int]:
    """The run of lines with the greatest value that fits: its value, its start and its end.

    Each line after the best adds less, so that a long list does not outweigh one good sentence.
    """
    asks = bool(lines) and lines[0].turn.part is Part.PROMPT
    room = min(room - Quote.FRAME, _LONGEST_PROMPT if asks else _LONGEST_QUOTE)
    best = (0.0, 0, 0)
    for start in (at for at, value in enumerate(values) if value > 0):
        length, total, peak = 0, 0.0, 0.0
        for end in range(start, len(lines)):
            line = lines[end]
            length += len(line.text) + 3
            if length > room or line.output != lines[start].output:
                break
            total += values[end] * min(1, len(line.text) / 80)
            peak = max(peak, values[end] * (not line.heading) * min(1, len(line.text) / 25))
            if (value := peak + 0.25 * total) > best[0] and not line.heading:
                best = value, start, end + 1
    return best


def _discount(turns: list[list[Line]], values: list[list[float]], quote: Quote) -> None:
    """What has been quoted is not quoted again, and what repeats its words is worth less."""
    quoted = set(quote.text.lower().split())
    for lines, its in zip(turns, values, strict=True):
        for number, line in enumerate(lines):
            if line.turn is quote.turn and line.text in quote.text:
                its[number] = _SPENT
            elif its[number] > 0 and (words := set(line.text.lower().split())):
                its[number] *= 1 - len(words & quoted) / len(words)
