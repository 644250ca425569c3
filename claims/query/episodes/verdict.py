"""Judge whether an episode answers the question, or only comes near it.

Ranking finds the episode that is most about the question's words. That one may have only proposed
the thing, or done it to something else, so its lines are read for signs of either.
"""

from collections.abc import Sequence
from functools import reduce
from math import log1p
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from claims.query.episodes.ranking import Ranked
from claims.query.episodes.standing import Held, held_lines
from claims.query.episodes.terms import Asked, Sort
from claims.query.episodes.wants import CUES, DATED, Want
from claims.store.word_index.documents import Part

Mask = NDArray[np.bool_]

_FEW = 3  # terms
_LIKELY = 0.55  # the logarithm of the odds from which an episode answers
_ONLY_SUPPOSED, _NEARLY_ALL, _ALL = 0.5, 0.85, 0.99  # of the question


class Signs(NamedTuple):
    """A share is of the question's weight. What is *done* stands in a line that shows work."""

    any: float
    score: float  # by which it was ranked
    lead: float  # over the best episode of another session
    company: float  # how many episodes of its session were shortlisted
    opening: float  # as in ranking
    title: float
    terms: float  # how many the question has. A long one is seldom met by chance
    dated: float  # a day is asked for, and a wrong one is worse than none
    undoes: float  # the question's act is to remove, revert or rename
    lacks_name: float  # its session never has a name that the question has
    lacks_act: float
    lacks_share: float
    only_planned: float  # it edited nothing but plans
    unreal: float  # the share that its best line loses without what it supposes or denies
    done_with_act: float  # the share in its best done line that has the question's verb
    in_calls: float  # the share in its commands, paths and commits
    rarest_missing: float  # the rarity of the rarest thing that its best done line lacks
    object_undone: float  # what the question says was added is in no done line
    cued: float  # the share in its best line that gives a cause, a fix or a choice

    @property
    def is_only_supposed(self) -> bool:
        return self.unreal > _ONLY_SUPPOSED


# Fitted by logistic regression and rounded. docs/searching.md has the method.
_FOR_A_DEED = Signs(
    any=-3.6, score=-0.2, lead=1.2, company=0.2, opening=1.6, title=0.7, terms=1.4, dated=-0.9,
    undoes=-1.6, lacks_name=-3.3, lacks_act=-1.1, lacks_share=-0.7, only_planned=-1.7, unreal=-1.6,
    done_with_act=0.3, in_calls=0.3, rarest_missing=-0.8, object_undone=-1.7, cued=1.1,
)  # fmt: skip
_FOR_THE_REST = Signs(
    any=-3.8, score=0.5, lead=1.7, company=1, opening=0.7, title=-0.1, terms=1.6, dated=-0.5,
    undoes=-0.4, lacks_name=-2.2, lacks_act=-0.5, lacks_share=-0.8, only_planned=-0.8, unreal=-1,
    done_with_act=0.4, in_calls=-0.5, rarest_missing=-0.4, object_undone=-1, cued=1.2,
)  # fmt: skip


def answers(episode: Ranked, signs: Signs, asked: Asked, asks_for_a_deed: bool) -> bool:
    if signs.is_only_supposed and (asks_for_a_deed or signs.dated):
        return False
    if signs.lead > 0 and _is_verbatim(episode, signs, asked, asks_for_a_deed):
        return True
    weights = _FOR_A_DEED if asks_for_a_deed else _FOR_THE_REST
    return sum(a * b for a, b in zip(weights, signs, strict=True)) >= _LIKELY


def _is_verbatim(episode: Ranked, signs: Signs, asked: Asked, asks_for_a_deed: bool) -> bool:
    """A short question has little to be met by. All of it in one place is enough."""
    if signs.done_with_act > _ALL or (
        signs.title > _ALL and not signs.unreal and len(asked.terms) <= _FEW
    ):
        return True
    if asked.want is Want.COMMAND and signs.in_calls > _ALL and signs.title >= _NEARLY_ALL:
        return True
    words = _Words(asked)
    has_a_name = (words.telling & words.of(Sort.NAME)).any()
    is_there = episode.signals.near >= _NEARLY_ALL and not (episode.lacking or signs.unreal)
    is_pasted = asked.want is Want.SEEN and episode.score >= 0
    return bool(has_a_name) and (is_pasted or (is_there and not asks_for_a_deed))


def signs_of(
    episode: Ranked, ranked: Sequence[Ranked], asked: Asked, changed: bool, only_planned: bool
) -> Signs:
    """The last two tell of the episode and the one after it."""
    words = _Words(asked)
    lines = list(held_lines(episode.turns, asked, changed))
    done = [line for line in lines if line.shows_work]
    best_done = max((line.real for line in done), key=words.share, default=words.none)
    anywhere_done = words.union(done)
    lacking = np.array([term in episode.lacking for term in asked.terms])
    own = [its for its in ranked if its.turn.session == episode.turn.session]
    rival = max((its.score for its in ranked if its not in own), default=-8)
    cue = CUES.get(asked.want)
    return Signs(
        any=1,
        score=min(max(episode.score, -8), 6) / 4,
        lead=min(max(episode.score - rival, -4), 4) / 3,
        company=log1p(len(own)),
        opening=episode.signals.opening,
        title=episode.signals.title,
        terms=log1p(words.telling.sum()),
        dated=asked.want in DATED,
        undoes=(words.act & words.of(Sort.UNDOING)).any(),
        lacks_name=(lacking & words.of(Sort.NAME)).any(),
        lacks_act=(lacking & words.act).any(),
        lacks_share=words.share(lacking),
        only_planned=only_planned,
        unreal=max((words.share(line.terms) for line in lines), default=0) - words.best(lines),
        done_with_act=words.best([line for line in done if (line.real & words.act).any()]),
        in_calls=words.share(words.union([its for its in done if its.line.turn.part is Part.ACT])),
        rarest_missing=max(asked.rarities * (words.things & ~best_done)),
        object_undone=(words.acted_on & words.things & ~anywhere_done).any(),
        cued=words.best([line for line in lines if cue and cue.search(line.line.text)]),
    )


class _Words:
    """The question's terms, as masks. Those that only word the asking weigh nothing."""

    def __init__(self, asked: Asked) -> None:
        self._terms = terms = asked.terms
        self.none = np.zeros(len(terms), bool)
        self.telling = ~(self.of(Sort.FRAME, Sort.QUOTATION) | asked.names_project)
        self.things = self.telling & self.of(Sort.NAME, Sort.THING, Sort.QUALITY)
        self.act = np.array([term.is_the_act for term in terms])
        self.acted_on = np.array([term.acted_on for term in terms])
        weights = asked.weights * self.telling
        self._weights = weights / (weights.sum() or 1)

    def of(self, *sorts: Sort) -> Mask:
        return np.array([term.sort in sorts for term in self._terms])

    def share(self, held: Mask) -> float:
        return float(self._weights @ held)

    def best(self, lines: Sequence[Held]) -> float:
        return max((self.share(line.real) for line in lines), default=0)

    def union(self, lines: Sequence[Held]) -> Mask:
        return reduce(np.logical_or, (line.real for line in lines), self.none)
