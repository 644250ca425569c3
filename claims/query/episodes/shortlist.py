"""Choose the few episodes that are worth reading, from the index alone."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from claims.models import Project
from claims.query.episodes.terms import Term
from claims.query.episodes.wants import Want
from claims.store.word_index.documents import Part
from claims.store.word_index.index import Mask, Rows, WordIndex
from claims.store.word_index.words import folded

Numbers = NDArray[np.float64]

# How much a word tells of what an episode was about, by where it stands.
TELLING = {
    Part.PROSE: 0.0,
    Part.PROMPT: 1.0,
    Part.REPLY: 1.0,
    Part.OUTLINE: 1.0,
    Part.ACT: 0.4,
    Part.ASIDE: 0.3,
    Part.LOOK: 0.05,
}
_EPISODES = 12
_TURNS = 8  # that are read of each
_USUAL_WORDS = 150  # distinct ones in a turn. In a longer turn, each tells less
_SATURATION = 0.6


@dataclass(frozen=True, slots=True)
class Listed:
    """An episode. Each array has a number from 0 to 1 for each term."""

    number: int
    strength: Numbers  # how much the episode speaks of it
    in_session: Numbers  # how much its whole session does
    in_project: Numbers  # 1 if it is a part of the project's name
    turns: list[int]  # the ids of those that hold most of the question


@dataclass(frozen=True, slots=True)
class Shortlist:
    weights: Numbers  # of the terms, by their sort and their rarity. They add up to 1
    episodes: list[Listed]


def shortlist(index: WordIndex, terms: list[Term], want: Want, admitted: Mask) -> Shortlist:
    episodes, sessions, turns = index.episodes, index.sessions, index.turns
    telling = np.array([TELLING[part] for part in Part])
    if want in (Want.COMMAND, Want.SEEN):
        telling[Part.ACT] = 0.8
    count = int(episodes.max()) + 1
    session_of, project_of = np.zeros((2, count), np.intp)
    session_of[episodes], project_of[episodes] = sessions, turns["project"]

    found = [rows[admitted[rows]] for rows in (term.rows(index) for term in terms)]
    told = [telling[turns["part"][rows]] * _brevity(turns["words"][rows]) for rows in found]
    mass = np.array(
        [np.bincount(episodes[rows], part, count) for rows, part in zip(found, told, strict=True)]
    )
    by_session = np.array([np.bincount(session_of, row) for row in mass])
    strength, in_session = _saturated(mass), _saturated(by_session)[:, session_of]
    in_project = np.array([np.isin(project_of, named) for named in _projects(terms)], float)

    # A word that no episode has is taken to be as rare as one that a single episode has.
    holders = np.maximum(np.minimum(mass, 1).sum(axis=1), 1)
    weights = np.log(1 + count / holders) * [term.sort.value for term in terms]
    weights /= weights.sum()
    scores = weights @ np.maximum(0.7 * strength + 0.3 * in_session, 0.7 * in_project)
    scores[weights @ strength == 0] = 0

    of_turn = np.zeros(index.size)
    for weight, rows, part in zip(weights, found, told, strict=True):
        of_turn[rows] += weight * np.sqrt(part)
    best = [int(number) for number in np.argsort(-scores, kind="stable")[:_EPISODES]]
    listed = [
        Listed(
            number,
            strength[:, number],
            in_session[:, number],
            in_project[:, number],
            _best_turns(index, rows_of(index, number), of_turn),
        )
        for number in best
        if scores[number] > 0
    ]
    return Shortlist(weights, listed)


def rows_of(index: WordIndex, episode: int) -> Rows:
    """Its turns, in the order in which they were said."""
    first, end = np.searchsorted(index.episodes_in_order, [episode, episode + 1])
    return index.in_order[first:end]


def _best_turns(index: WordIndex, rows: Rows, scores: Numbers) -> list[int]:
    best = rows[np.argsort(-scores[rows], kind="stable")[:_TURNS]]
    ids: list[int] = index.turns["id"][best[scores[best] > 0]].tolist()
    return ids


def _brevity(words: NDArray[np.uint32]) -> Numbers:
    return 1 / (0.75 + 0.25 * words / _USUAL_WORDS)


def _saturated(mass: Numbers) -> Numbers:
    return mass / (mass + _SATURATION)


def _projects(terms: list[Term]) -> list[list[int]]:
    """For each term, the projects that have it in their name."""
    names = [(pk, name, folded(name)) for pk, name in Project.objects.values_list("pk", "name")]
    return [[pk for pk, *name in names if any(True for _ in term.offsets(*name))] for term in terms]
