"""Read the shortlisted episodes, to see whether the question's terms stand together in them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from claims.query.episodes.shortlist import TELLING, Listed, Numbers, Shortlist
from claims.query.episodes.terms import Sort, Term
from claims.query.episodes.wants import Want
from claims.query.search.passages import Archived, archived
from claims.sources.turns import ToolKind
from claims.store.word_index.documents import Part
from claims.store.word_index.words import composed, folded

_NEAR = 240  # characters within which terms are taken to be said of one another
_LONGEST_READ = 12_000  # characters of one turn
_OPENING = 400  # characters of a prompt or a plan that say what it is for


@dataclass(frozen=True, slots=True)
class Ranked:
    listed: Listed
    turn: Archived  # where the most terms stand together
    score: float
    together: float  # the weight of the terms that do
    held: float  # the weight of the terms that the episode has at all
    lacking: list[Term]


def ranked(shortlist: Shortlist, terms: list[Term], want: Want) -> list[Ranked]:
    """The best first."""
    ids = [pk for listed in shortlist.episodes for pk in listed.turns]
    stored = {turn.pk: turn for turn in archived(ids)}
    found = [
        _ranked(listed, turns, terms, shortlist.weights, want)
        for listed in shortlist.episodes
        if (turns := [stored[pk] for pk in listed.turns if pk in stored])
    ]
    return sorted(found, key=lambda one: -one.score)


def _ranked(
    listed: Listed, turns: list[Archived], terms: list[Term], weights: Numbers, want: Want
) -> Ranked:
    held, asked = listed.in_project.copy(), 0.0
    together, best = 0.0, turns[0]
    for turn in turns:
        for text, telling in _texts(turn, want):
            hits = _hits(text, terms)
            for _, number in hits:
                held[number] = max(held[number], telling)
            if (near := telling * _nearest(hits, weights, listed.in_project)) > together:
                together, best = near, turn
            if turn.part in (Part.PROMPT, Part.OUTLINE):
                opening = [hit for hit in hits if hit[0] < _OPENING]
                asked = max(asked, _nearest(opening, weights, listed.in_project))
    # What a short prompt such as "yes, do it" is about was said earlier in the session.
    known = np.maximum(held, 0.8 * np.minimum(1, 2 * listed.in_session) * (listed.in_session > 0.2))
    spoken = weights @ np.maximum(
        0.7 * listed.strength + 0.3 * listed.in_session, listed.in_project
    )
    score = spoken + 0.6 * together + 0.3 * asked
    lacking = [t for t, k in zip(terms, known, strict=True) if k < 0.3 and t.sort is not Sort.FRAME]
    return Ranked(listed, best, score, together, float(weights @ known), lacking)


def _texts(turn: Archived, want: Want) -> Iterator[tuple[str, float]]:
    """A turn's input and its output, each with how far its words show what was done."""
    call = turn.call
    if call is None or turn.part is Part.OUTLINE:
        yield turn.searched, 0.6 if turn.part is Part.ASIDE else TELLING[turn.part]
    elif turn.part is Part.ACT:
        yield "\n".join([turn.text, *call.details.values()]), 1.0
        if call.kind is ToolKind.SHELL:
            yield call.output, 1.0 if want is Want.SEEN else 0.5
    else:
        yield turn.searched, 0.6 if turn.part is Part.ASIDE else 0.25


def _hits(text: str, terms: list[Term]) -> list[tuple[int, int]]:
    """Each offset at which a term stands, with the term's number."""
    text = composed(text[:_LONGEST_READ])
    plain = folded(text)
    return sorted((at, n) for n, term in enumerate(terms) for at in term.offsets(text, plain))


def _nearest(hits: list[tuple[int, int]], weights: Numbers, given: Numbers) -> float:
    """The greatest weight of terms that stand near one another. `given` ones stand everywhere."""
    open_weights = (weights * (1 - given)).tolist()
    best, last_seen = 0.0, {}
    for at, number in hits:
        last_seen[number] = at
        best = max(
            best, sum(open_weights[n] for n, seen in last_seen.items() if at - seen <= _NEAR)
        )
    return best + float(weights @ given)
