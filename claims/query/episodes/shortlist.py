"""Choose the few episodes that are worth reading, from the index alone."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from claims.models import Project
from claims.query.episodes.terms import Asked, Sort, Term
from claims.query.episodes.wants import Want
from claims.store.word_index.documents import Part
from claims.store.word_index.index import Mask, Rows, WordIndex
from claims.store.word_index.words import folded

Numbers = NDArray[np.float64]

# How much a word tells of what an episode was about, by where it stands.
_TELLING = {
    Part.PROSE: 0.0,
    Part.PROMPT: 1.0,
    Part.REPLY: 1.0,
    Part.OUTLINE: 1.0,
    Part.ACT: 0.4,
    Part.ASIDE: 0.3,
    Part.LOOK: 0.05,
}
_EPISODES, _OF_ONE_SESSION = 14, 4
_TURNS = 8  # that are read of each
_USUAL_WORDS = 150  # distinct ones in a turn. In a longer turn, each tells less
_SATURATION = 0.6
_RARE = 300  # a term that one episode in so many has is as rare as any


@dataclass(frozen=True, slots=True)
class Listed:
    """An episode. Each array has an entry for each term."""

    number: int
    size: int  # its words of talk
    session_size: int
    in_session: Mask  # whether a prompt, a reply or a plan of its session has it
    in_project: Numbers  # 1 if it is a part of the project's name
    turns: list[int]  # the ids of those that hold most of the question


def shortlist(
    index: WordIndex, terms: list[Term], want: Want, admitted: Mask
) -> tuple[Asked, list[Listed]]:
    """The question with its terms weighed, and the episodes."""
    episodes, sessions, turns = index.episodes, index.sessions, index.turns
    telling = np.array([_TELLING[part] for part in Part])
    if want in (Want.COMMAND, Want.SEEN):
        telling[Part.ACT] = 0.8
    count = int(episodes.max()) + 1
    session_of, project_of = np.zeros((2, count), np.intp)
    session_of[episodes], project_of[episodes] = sessions, turns["project"]

    found = [rows[admitted[rows]] for rows in (term.rows(index) for term in terms)]
    told = [telling[turns["part"][rows]] * _brevity(turns["words"][rows]) for rows in found]
    mass = np.array(
        [np.bincount(episodes[rows], part, count) for rows, part in zip(found, told, strict=True)],
        float,
    )
    by_session = np.array([np.bincount(session_of, row) for row in mass], float)
    strength, in_session = _saturated(mass), _saturated(by_session)[:, session_of]
    in_project = np.array([np.isin(project_of, named) for named in _projects(terms)], float)

    # A word that no episode has is taken to be as rare as one that a single episode has.
    holders = np.maximum(np.minimum(mass, 1).sum(axis=1), 1)
    weights = np.log(1 + count / holders) * [term.sort.weight for term in terms]
    rarities = np.minimum(1, np.log(1 + count / holders) / np.log(1 + min(count, _RARE)))
    rarities *= [term.sort is not Sort.FRAME for term in terms]
    names_project = np.array([row.any() for row in in_project])
    weights[names_project] *= 0.8  # it says where to look, and not what for
    weights /= weights.sum()
    scores = weights @ np.maximum(0.7 * strength + 0.3 * in_session, 0.7 * in_project)
    scores[weights @ strength == 0] = 0

    of_turn = np.zeros(index.size)
    for weight, rows, part in zip(weights, found, told, strict=True):
        of_turn[rows] += weight * np.sqrt(part)
    in_one_turn = np.zeros(count)
    rows = np.flatnonzero(of_turn)
    np.maximum.at(in_one_turn, episodes[rows], of_turn[rows])
    # A long episode has every word somewhere, but seldom all in one turn.
    scores += in_one_turn
    best = _varied(np.argsort(-scores, kind="stable")[: 10 * _EPISODES].tolist(), session_of)
    speaking = [sessions[rows[turns["part"][rows] <= Part.OUTLINE]] for rows in found]
    listed = [
        Listed(
            number,
            int(index.talk[number]),
            int(index.talk[session_of == session_of[number]].sum()),
            np.array([session_of[number] in some for some in speaking]),
            in_project[:, number],
            _best_turns(index, rows_of(index, number), of_turn),
        )
        for number in best
        if scores[number] > 0
    ]
    return Asked(terms, weights, rarities, names_project, want), listed


def _varied(episodes: list[int], session_of: Rows) -> list[int]:
    """The first few, but so that one long session cannot crowd out the others."""
    taken: Counter[int] = Counter()
    kept = []
    for number in episodes:
        taken[session_of[number]] += 1
        if taken[session_of[number]] <= _OF_ONE_SESSION:
            kept.append(number)
    return kept[:_EPISODES]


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
    """For each term, the projects that it helps to name.

    "the sound recorder" names JSSoundRecorder, but "logs" is too little of claude-code-log.
    """
    named: list[list[int]] = [[] for _ in terms]
    for pk, name in Project.objects.values_list("pk", "name"):
        plain = folded(name)
        parts = [n for n, term in enumerate(terms) if any(True for _ in term.offsets(name, plain))]
        if 2 * sum(len(terms[number].typed) for number in parts) >= sum(map(str.isalnum, name)):
            for number in parts:
                named[number].append(pk)
    return named
