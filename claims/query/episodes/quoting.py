"""Choose the lines of an episode that answer the question."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from claims.query.episodes.lines import Line, is_message, lines_of
from claims.query.episodes.shortlist import Numbers
from claims.query.episodes.terms import Term
from claims.query.episodes.wants import CUES, Want
from claims.query.search.passages import Archived
from claims.sources.turns import ToolKind
from claims.store.word_index.documents import Part
from claims.store.word_index.words import folded

_FADING = 0.75  # how much of a line's bearing on the question passes to the next
_WORTH = 0.3  # of the best line's score; a line with less is not quoted
_FRAME = 12  # characters for a line's author or for the mark of a gap


@dataclass(frozen=True, slots=True)
class Asked:
    terms: list[Term]
    weights: Numbers
    want: Want

    def share_in(self, text: str) -> float:
        plain = folded(text)
        held = [any(True for _ in term.offsets(text, plain)) for term in self.terms]
        return float(self.weights @ np.array(held))


def answering_lines(asked: Asked, episodes: Sequence[Sequence[Archived]], room: int) -> list[Line]:
    """In the order in which they were said. The first episode is the one that was found."""
    scored: list[tuple[float, int, Line]] = []
    for number, turns in enumerate(episodes):
        closing = next((turn for turn in reversed(turns) if turn.part is Part.REPLY), None)
        for turn in turns:
            lines = lines_of(turn)
            standing = _standing(turn, turn is closing, asked.want) * (0.75 if number else 1)
            for line, score in zip(lines, _scores(asked, lines, turn is closing), strict=True):
                scored.append((standing * score, len(scored), line))
    scored.sort(key=lambda entry: -entry[0])
    chosen: dict[int, Line] = {}
    said: list[set[str]] = []
    for score, place, line in scored:
        words = set(folded(line.text).split())
        repeats = any(len(words & other) > 0.7 * len(words) for other in said)
        if score > _WORTH * scored[0][0] and not repeats and len(line.text) + _FRAME <= room:
            chosen[place], room = line, room - len(line.text) - _FRAME
            said.append(words)
    return [chosen[place] for place in sorted(chosen)]


def _standing(turn: Archived, closing: bool, want: Want) -> float:
    """The best match is often the complaint, and the answer is in the reply that closed it."""
    if closing:
        return 1.0
    if turn.part is Part.REPLY or is_message(turn):
        return 0.8
    if turn.part in (Part.OUTLINE, Part.PROMPT):
        return 0.4 if turn.call and turn.call.kind is ToolKind.TODO else 0.75
    return 0.5


def _scores(asked: Asked, lines: list[Line], closing: bool) -> list[float]:
    """A line bears on the question by its own words, or by following one that does."""
    cue = CUES.get(asked.want)
    scores, carried, announced = [], 0.3 if closing else 0.0, False
    for line in lines:
        share = asked.share_in(line.text)
        cued = bool(cue and not line.code and cue.search(line.text))
        bearing = max(share, carried) + 0.3 * min(share, carried)
        score = bearing + (0.1 + 0.3 * closing + 0.5 * bearing) * (cued or announced)
        if line.heading or line.text.endswith("?"):
            score *= 0.3
        scores.append(score * (0.6 if line.code else 1))
        announced = line.heading and (cued or announced)
        carried = (
            0
            if line.code and line.turn.call
            else max(share, carried) * (1 if line.heading else _FADING)
        )
    return scores


def told(lines: Sequence[Line]) -> list[tuple[Line, str]]:
    """The lines of each turn joined, with the first of them."""
    groups: list[tuple[Line, str]] = []
    for line in lines:
        first, text = groups[-1] if groups else (None, "")
        if first and first.turn is line.turn and first.output == line.output:
            groups[-1] = first, f"{text}\n  {line.text}"
        else:
            groups.append((line, line.text))
    return groups
