"""Orders claims by how well they answer a question: full text, fused with meaning."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from claims.dating.anchor import Basis, Kind, Mood
from claims.dating.timing import Tense
from claims.dating.window import Window
from claims.english import names
from claims.query.questions.intent import Intent
from claims.query.questions.ranking import context
from claims.query.questions.ranking.matching import Match, holds, summed
from claims.query.questions.ranking.scope import Found, Scope, as_ids, said_within
from claims.query.questions.ranking.similarity import Meaning
from claims.query.result import Hit

# Words are worth up to 1. The rest is added to that, or multiplies it.
MEANING = 0.6  # times the cosine
WORDY = 0.1  # how much a long claim's words are discounted, as BM25's b
DOER = 1.3  # the claim is about, or by, the one whom the question names
DATED = 1.3  # for "when"
SLOT = 1.6
OUTDATED = 0.5  # for "now"

_SHORTLIST = 100  # from each of words, context and meaning
_USUAL_LENGTH = 10  # words
_RELATED = 0.4  # the cosine from which a claim is evidence without sharing a word
_ALIKE = 0.6  # and from which it answers
_OF_THE_OWNER = re.compile(
    r".{0,20} the user(?: |'s (?:new )?\w+(?: now)?\.$)"
)  # "Jo is the user's boss"
_ENOUGH = 0.5  # the share of the question's words with which it answers
_FIRST_PERSON = {"i": "the user", "me": "the user", "my": "the user's", "we": "the user"}

Floats = NDArray[np.float64]


class Ranked(NamedTuple):
    pk: int
    hit: Hit
    score: float
    share: float  # of the question's words, by weight, that it or its turn holds
    answers: bool  # and is not merely related
    in_slot: bool
    cosine: float = 0


@dataclass(frozen=True, slots=True)
class Search:
    """A question, ready to be put to any scope."""

    intent: Intent
    matches: Sequence[Match]
    meaning: Meaning | None
    today: date
    with_retired: bool = False

    def rank(self, scope: Scope, wanted: int = 0, said_in: Window | None = None) -> list[Ranked]:
        """With `said_in`, only those of the shortlist that were said then are ranked."""
        pks = self._shortlist(scope, max(_SHORTLIST, wanted + wanted // 2))
        claims = scope.fetch(said_within(pks, said_in) if said_in else pks)
        if not claims:
            return []
        around = context.context_of(claims)
        credit = self._credit(claims, around)
        doers, is_doer = self._doers(claims, around)
        weights = np.array([match.weight for match in self.matches])
        found = np.array([match.found for match in self.matches], bool)
        topical = np.array([not match.term.light for match in self.matches], bool) & ~doers
        if not topical.any():
            topical = doers if doers.any() else ~topical

        lengths = np.array([claim.hit.text.count(" ") + 1 for claim in claims])
        words = _share(credit, weights * found) / (1 - WORDY + WORDY * lengths / _USUAL_LENGTH)
        cosines, embedded = self._cosines(claims)
        scores = (words + MEANING * cosines) * np.where(is_doer, DOER, 1)

        close = credit >= context.WORTH[0]
        shares = _share(close, weights * topical)
        exact = np.array([match.term.exact for match in self.matches], bool)
        named = np.array([match.term.name for match in self.matches], bool)
        # Nothing stands in for an identifier or a name, however alike the model finds them.
        comparable = embedded & (not exact.any()) & (not named.any() or close[:, named].any(axis=1))
        related = credit[:, topical].any(axis=1) | (comparable & (cosines >= _RELATED))
        answers = (shares >= _ENOUGH) | (comparable & (cosines >= _ALIKE))
        if exact.any():
            spelt = (credit[:, exact] == 1).any(axis=1)
            scores, answers = scores + spelt, spelt
        if doers.any():
            answers &= is_doer | close[:, doers].any(axis=1)

        ranked = []
        for at, (pk, hit, slot) in enumerate(claims):
            in_slot = slot in self.intent.slots and bool(is_doer[at])
            if related[at] or in_slot:
                score = float(scores[at]) * self._fit(hit) * (SLOT if in_slot else 1)
                answering = bool(answers[at]) or (in_slot and int(topical.sum()) == 1)
                share, cosine = float(shares[at]), float(cosines[at])
                ranked.append(Ranked(pk, hit, score, share, answering, in_slot, cosine))
        return sorted(ranked, key=lambda r: (-round(r.score, 6), -r.hit.said_order, r.hit.id))

    def _shortlist(self, scope: Scope, count: int) -> list[int]:
        rows = [match.claims for match in self.matches]
        pks = scope.best(*summed(rows, [match.weight for match in self.matches]), count)
        pks += context.claims_in_context(self.matches, scope, count)
        if self.meaning:
            pks += self.meaning.nearest(scope, count)
        return list(dict.fromkeys(pks))

    def _credit(self, claims: Sequence[Found], around: context.Context) -> Floats:
        """For each claim and term: 1 if the claim holds it, and less if only its context does."""
        pks, worth = as_ids(claim.pk for claim in claims), np.array([*context.WORTH.values()])
        credit = np.zeros((len(claims), len(self.matches)))
        for column, match in enumerate(self.matches):
            own = holds(match.claims, pks)
            if match.term.exact:
                spelt = [
                    match.term.is_spelt_in(f"{claim.hit.text} {claim.hit.project}")
                    for claim in claims
                ]
                credit[:, column] = spelt
            else:
                nearby = (holds(match.turns, around.turns) * worth).max(axis=1)
                credit[:, column] = np.maximum(own, nearby)
        return credit

    def _doers(
        self, claims: Sequence[Found], around: context.Context
    ) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """Which terms name someone who speaks or acts, and which claims are the first one's."""
        actors = [
            {*names.words(speaker), *names.words(claim.hit.text[:40])[:1]}
            for claim, speaker in zip(claims, around.speakers, strict=True)
        ]
        everyone = set().union(*actors)
        doers = [m.term.name and names.stem(m.term.word) in everyone for m in self.matches]
        if any(doers):
            first = names.stem(self.matches[doers.index(True)].term.word)
            is_doer = [first in actor for actor in actors]
        else:
            is_doer = [self.intent.owner and is_owners(claim.hit) for claim in claims]
        return np.array(doers, bool), np.array(is_doer, bool)

    def _cosines(self, claims: Sequence[Found]) -> tuple[Floats, NDArray[np.bool_]]:
        """A claim with no vector yet counts as average, so that waiting does not sink it."""
        known = self.meaning.cosines([claim.pk for claim in claims]) if self.meaning else {}
        usual = sum(known.values()) / len(known) if known else 0
        cosines = np.array([known.get(claim.pk, usual) for claim in claims])
        return cosines.clip(min=0), np.array([claim.pk in known for claim in claims])

    def _fit(self, hit: Hit) -> float:
        """How well the claim's time suits the question's."""
        intent, anchor = self.intent, hit.anchor
        if intent.formerly:
            return 1 if hit.status == "retired" else OUTDATED
        if not self.with_retired and not hit.reading and is_outdated(hit, intent, self.today):
            return OUTDATED
        if intent.when and anchor and not anchor.only_held and anchor.mood is not Mood.NEGATED:
            planned = anchor.mood is Mood.PLANNED
            if planned == (intent.tense in (Tense.FUTURE, Tense.PRESENT)):
                return DATED if anchor.basis is not Basis.AS_OF else 1
        return 1


def is_outdated(hit: Hit, intent: Intent, today: date) -> bool:
    """Whether the question is about the present, and the claim no longer is."""
    if hit.status == "retired":
        return intent.now or intent.tense in (Tense.PRESENT, Tense.FUTURE)
    anchor = hit.anchor
    lasted = anchor is not None and anchor.kind is not Kind.EVENT
    return intent.now and lasted and anchor is not None and (anchor.end or today) < today


def is_owners(hit: Hit) -> bool:
    return hit.text.startswith(("The user", "The agent")) or bool(_OF_THE_OWNER.match(hit.text))


def as_claims_speak(question: str) -> str:
    """The question in the third person, for the embedding model."""
    return re.sub(r"\b(?:[Ii]|[Mm][ey]|[Ww]e)\b", lambda m: _FIRST_PERSON[m[0].lower()], question)


def _share(credit: Floats | NDArray[np.bool_], weights: Floats) -> Floats:
    share: Floats = credit @ weights / (weights.sum() or 1)
    return share
