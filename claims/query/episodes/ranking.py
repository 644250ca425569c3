"""Read the shortlisted episodes, and judge whether each is about what the question asks."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import log

import numpy as np

from claims.query.episodes.shortlist import Listed, Numbers
from claims.query.episodes.terms import Asked, Hit, Sort, Term
from claims.query.episodes.wants import Want
from claims.query.search.passages import Archived, archived
from claims.sources.turns import Outcome, ToolKind
from claims.store.word_index.documents import Part

_CLAUSE, _SENTENCES, _PAGE = 80, 240, 1000  # characters
_NEXT_TO = 20  # characters between two terms
_OPENING = 400  # characters of a prompt or a plan that say what it is for
_LONGEST_READ = 8000  # characters of one turn
_USUAL_SIZE = 400  # words of talk in an episode
_PASTED = 4  # terms of an error that outweigh those that differ
_ENOUGH = 0.53  # the score from which an episode answers


@dataclass(frozen=True, slots=True)
class Ranked:
    listed: Listed
    turn: Archived  # where the most terms stand together
    score: float  # from about 0 to about 1
    lacking: list[Term]
    answers: bool


@dataclass(frozen=True, slots=True)
class _Text:
    turn: Archived
    telling: float  # how far its words show what was done, and not just what was looked at
    hits: list[Hit]


def ranked(episodes: list[Listed], asked: Asked) -> list[Ranked]:
    """The best first."""
    stored = {turn.pk: turn for turn in archived([pk for one in episodes for pk in one.turns])}
    read = [
        (listed, [text for turn in turns for text in _texts(turn, asked)])
        for listed in episodes
        if (turns := [stored[pk] for pk in listed.turns if pk in stored])
    ]
    # A prompt such as "yes, do it" is about what was said elsewhere in its session.
    in_session: dict[str, set[int]] = {}
    for _, texts in read:
        held = (number for text in texts if text.telling >= 0.5 for _, number in text.hits)
        in_session.setdefault(texts[0].turn.session, set()).update(held)
    found = [_judged(one, texts, asked, in_session[texts[0].turn.session]) for one, texts in read]
    return sorted(found, key=lambda one: -one.score)


def _judged(listed: Listed, texts: list[_Text], asked: Asked, in_session: set[int]) -> Ranked:
    """Each signal is a weighted share of the question's terms. The project's name counts as said.

    "When did I add retries to the importer?" is best met by an episode that often speaks of both,
    has them in one clause and side by side, and opens with a prompt that asks for them.
    """
    weights, given = asked.weights, listed.in_project
    lacking = _lacking(listed, texts, asked, in_session)
    of_project, others = float(weights @ given), (weights * (1 - given)).tolist()

    def near(text: _Text, width: int) -> float:
        return text.telling * (of_project + _nearest(text.hits, others, width))

    spoken = weights @ np.maximum(0.55 * listed.strength + 0.45 * listed.in_session, given)
    widths = (_CLAUSE, _SENTENCES, _PAGE)
    nearness = np.array([[near(text, width) for width in widths] for text in texts])
    openings = (
        of_project + _nearest([hit for hit in text.hits if hit[0] < _OPENING], others, _OPENING)
        for text in texts
        if text.turn.part in (Part.PROMPT, Part.OUTLINE)
    )
    score = (
        0.25 * spoken
        + 0.42 * nearness.max(axis=0).mean()
        + 0.18 * max(openings, default=of_project)
        + 0.15 * _side_by_side(texts, asked, given)
        - 0.12 * sum(weights[lacking])
        - 0.015 * log((50 + listed.size) / _USUAL_SIZE)  # a long episode has every word somewhere
    )
    best = texts[int(nearness.sum(axis=1).argmax())].turn
    lacks = [asked.terms[number] for number in lacking]
    return Ranked(
        listed, best, float(score), lacks, bool(score >= _ENOUGH) and not _vital(lacks, asked)
    )


def _vital(lacking: list[Term], asked: Asked) -> bool:
    """Whether an episode that lacks these terms must be about something else.

    A name has no other wording, and to have added a thing is not to have removed it.
    A pasted error is the same error though a path or a number in it differs.
    """
    pasted = asked.want is Want.SEEN and len(asked.terms) - 2 * len(lacking) >= _PASTED
    objects = [term for term in asked.terms if term.sort.is_object]
    if objects and all(term in lacking for term in objects):
        return True  # only its verbs were met
    return not pasted and any(term.sort in (Sort.NAME, Sort.UNDOING) for term in lacking)


def _texts(turn: Archived, asked: Asked) -> Iterator[_Text]:
    call = turn.call
    if call and call.kind is ToolKind.EDIT:
        # An edit has only a path, so the verb that a question would have is supplied.
        acts = [act for act in ("created", "deleted") if call.details.get(act)]
        parts = [(" ".join([turn.text, "edited", *acts]), 1.0)]
    elif call and call.kind is ToolKind.SHELL:
        parts = [
            ("\n".join([turn.text, *call.details.values()]), 1.0),
            (call.output, 1.0 if asked.want is Want.SEEN else 0.5),
        ]
    elif call and call.outcome is Outcome.FAILED and asked.want is Want.SEEN:
        parts = [(turn.searched, 1.0)]
    else:
        parts = [(turn.searched, {Part.ASIDE: 0.6, Part.LOOK: 0.25}.get(turn.part, 1.0))]
    return (_Text(turn, telling, asked.hits(text[:_LONGEST_READ])) for text, telling in parts)


def _nearest(hits: list[Hit], weights: list[float], width: int) -> float:
    """The greatest weight of different terms within so many characters."""
    best = weight = 0.0
    counts, first = [0] * len(weights), 0
    for at, number in hits:
        weight += 0 if counts[number] else weights[number]
        counts[number] += 1
        while at - hits[first][0] > width:
            passed, first = hits[first][1], first + 1
            counts[passed] -= 1
            weight -= 0 if counts[passed] else weights[passed]
        best = max(best, weight)
    return best


def _side_by_side(texts: list[_Text], asked: Asked, given: Numbers) -> float:
    """The share of the question's neighbouring terms that are neighbours in the episode too."""
    terms = asked.terms
    apart = (Sort.FRAME, Sort.QUOTATION)
    telling = [n for n, term in enumerate(terms) if term.sort not in apart and not given[n]]
    met = {
        frozenset((number, other))
        for text in texts
        if text.telling >= 0.5
        for place, (at, number) in enumerate(text.hits)
        for later, other in text.hits[place + 1 : place + 4]
        if later - at < len(terms[number].typed) + _NEXT_TO
    }
    pairs = [frozenset(pair) in met for pair in pairwise(telling)]
    return sum(pairs) / len(pairs) if pairs else 1.0


def _lacking(listed: Listed, texts: list[_Text], asked: Asked, in_session: set[int]) -> list[int]:
    """The numbers of the telling terms that are nowhere in what its session said and did."""
    objects = {number for number, term in enumerate(asked.terms) if term.sort.is_object}

    def has(number: int, term: Term) -> bool:
        if term.sort is Sort.UNDOING:
            return not objects or any(
                abs(at - there) <= _CLAUSE
                for text in texts
                for at in (at for at, n in text.hits if n == number)
                for there in (at for at, n in text.hits if n in objects)
            )
        # Of a string, the index knows only that a turn has each of its words.
        indexed = term.stems and listed.in_session[number] > 0.3
        return bool(number in in_session or listed.in_project[number] or indexed)

    loose = (Sort.FRAME, Sort.MANNER, Sort.QUOTATION)
    return [n for n, term in enumerate(asked.terms) if term.sort not in loose and not has(n, term)]
