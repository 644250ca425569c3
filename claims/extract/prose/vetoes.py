"""The ways in which a time phrase after a verb dates something else than that verb."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from claims.dating.relation import Relation
from claims.english import lexicon
from claims.english import time_phrases as when
from claims.english import word_classes as g
from claims.english.clause import NOTHING, Clause, names_any
from claims.english.time_phrases import TimePhrase
from claims.english.tokens import Token
from claims.extract.prose.plans import appointed_time
from claims.extract.prose.speaker import is_speaker
from claims.extract.prose.tenses import is_future, is_perfect

_STRETCHES = (Relation.SINCE, Relation.RANGE, Relation.FROM, Relation.UNTIL, Relation.THROUGHOUT)
_LIMITS = (Relation.BY, Relation.BEFORE, Relation.AFTER)
_GOVERNING = g.words("of about for to than dated regarding like as with from")
_TOPIC_MARKS = g.words("about regarding concerning")
_DESCRIBING = g.words(
    """covering showing dating starting ending expiring running spanning beginning lasting leaving
    departing arriving describing opening closing saying"""
)
_OBTAINING = g.words("get receive buy purchase pay order add accept sign train register")
_ORIGINS = g.words("born built made published written")
_AIMS = g.words("goal plan intention decision promise reminder deadline")
_FEELING = g.words("want need like love remember miss wait think look hope try")


class Spot(NamedTuple):
    """A time phrase in its clause."""

    clause: Clause
    phrase: TimePhrase
    before: Sequence[Token]  # from the verb up to it
    after: Token
    verb: str
    looks_back: bool
    is_speakers: bool  # "yesterday" and "this morning" are theirs, whatever noun they follow

    @classmethod
    def at(cls, clause: Clause, index: int) -> "Spot":
        phrase, rest = clause.rest[index], clause.rest
        assert isinstance(phrase, TimePhrase)
        before = [token for token in rest[:index] if token.tag != g.ASIDE]
        back = (clause.finite.tag in g.PAST or is_perfect(clause)) and not is_future(clause)
        after = rest[index + 1] if index + 1 < len(rest) else NOTHING
        near = when.is_behind(phrase) or when.is_around_now(phrase)
        near = near and "tonight" not in phrase.word and not when.is_bound(phrase)
        return cls(clause, phrase, before, after, clause.verb.lemma, back, near)

    @property
    def previous(self) -> Token:
        return self.before[-1] if self.before else NOTHING

    @property
    def relation(self) -> Relation:
        return self.phrase.relation

    def follows(self, nouns: frozenset[str]) -> bool:
        return names_any(self.before, nouns)

    def follows_word(self, words: frozenset[str]) -> bool:
        return any(token.word in words for token in self.before)


def _modifies_a_noun(it: Spot) -> bool:
    previous = it.previous
    if (previous.word in _GOVERNING and previous.tag != "AV0") or previous.tag == "PRF":
        # A stranded preposition governs nothing: "the band I listened to yesterday".
        return not (previous.word in ("to", "with") and it.is_speakers and len(it.before) == 1)
    if when.opening(it.phrase) in ("to", "of") or it.phrase is appointed_time(it.clause):
        return True
    if it.after.tag in g.FINITE and (
        previous.word in g.RELATIVES or previous.tag in ("CJT", "CJS")
    ):
        return True  # "glad of how this week has gone"
    bare = it.phrase.word[0].isdigit() or it.phrase.text[0].isupper()
    named = previous.tag == "POS" or it.after.tag in g.NOUNS - {"NP0"}
    return bare and named and not it.is_speakers


def _is_coverage(it: Spot) -> bool:
    clause, verb = it.clause, it.verb
    by_document = names_any(clause.subject[-1:], lexicon.DOCUMENTS)
    ongoing = is_perfect(clause) and it.relation is Relation.SINCE
    if it.relation not in _STRETCHES + _LIMITS:
        shown = verb in lexicon.COVERING and bool(it.before) and not clause.passive
        return by_document and shown and not (it.looks_back and it.is_speakers)
    if ongoing and (clause.progressive or clause.passive or verb in lexicon.KEEPING):
        return by_document and verb == "cover"
    if it.relation is Relation.BY and not by_document:
        return False
    if verb in lexicon.COVERING and (by_document or it.before) and not clause.passive:
        return by_document or it.follows(lexicon.RECORDS) or verb not in lexicon.KEEPING
    if ongoing and verb in lexicon.STATIVE:
        return by_document and it.follows(lexicon.RECORDS)
    of_document = it.follows(lexicon.DOCUMENTS) and it.follows_word(_TOPIC_MARKS | {"on", "of"})
    of_records = names_any([it.previous], lexicon.RECORDS)
    return (of_document and verb != "work") or (
        of_records and verb not in lexicon.STATIVE - {"have", "use", "be"}
    )


def _is_compared(it: Spot) -> bool:
    ranked = it.follows_word(lexicon.SUPERLATIVES) or any(t.tag == "AJS" for t in it.before)
    lasting = is_perfect(it.clause) and not it.follows_word(g.words("time"))
    return it.relation is Relation.SINCE and ranked and not lasting


def _is_a_topic(it: Spot) -> bool:
    if it.is_speakers:  # but a log's "Talked about the trip last summer" was written today
        logged = it.clause.subject and it.clause.subject[0].start < 0
        return bool(logged) and it.follows_word(_TOPIC_MARKS) and not when.is_short(it.phrase)
    about = it.follows_word(_TOPIC_MARKS) or (
        it.follows(lexicon.DOCUMENTS) and it.follows_word(g.words("on of"))
    )
    if about and names_any(it.before[-3:], lexicon.HAPPENINGS | lexicon.OCCASIONS):
        return not (when.is_short(it.phrase) and not it.phrase.absolute and it.looks_back)
    enquires = it.verb in lexicon.ENQUIRING and it.follows_word(_TOPIC_MARKS | {"for"})
    long_ago = any(w.isdigit() and 999 < int(w) < 1950 for w in it.phrase.word.split())
    return (enquires and not when.is_short(it.phrase)) or (
        long_ago and is_speaker(it.clause.subject) and it.clause.verb.word != "born"
    )


def _is_booked(it: Spot) -> bool:
    if not it.looks_back or it.is_speakers or it.relation is Relation.SINCE:
        return False
    if it.verb in _OBTAINING:
        marks = [i for i, token in enumerate(it.before) if token.word in ("for", "to")]
        return bool(marks) and names_any(it.before[marks[0] :], lexicon.OCCASIONS)
    booked = it.verb in lexicon.BOOKING or (it.verb == "call" and it.clause.continues("off"))
    return booked and it.follows(lexicon.OCCASIONS)


def _is_for_later(it: Spot) -> bool:
    if not it.looks_back or it.is_speakers:
        return False
    if when.is_ahead(it.phrase):
        return True
    if it.relation in (Relation.BY, Relation.BEFORE) and not it.phrase.absolute:
        return True
    deadline = it.relation in (Relation.BY, Relation.UNTIL) and it.verb not in ("manage", "have")
    arranged = it.verb in lexicon.ARRANGING or deadline or it.follows(_AIMS)
    return arranged and any(token.tag == "TO0" for token in it.before)


def _describes_a_thing(it: Spot) -> bool:
    """True of "a book published in 1965", and not of "had the cast removed on Monday"."""
    for noun, word in pairwise([*it.before, it.phrase]):
        if word.word == "due" and noun.tag in g.NOUNS:
            return True
        if noun.tag not in g.NOUNS and noun.word != ",":
            continue
        if word.word.split()[0] in _DESCRIBING and (word.tag != "NP0" or word is it.phrase):
            return not (it.is_speakers or (word is it.phrase and not it.looks_back))
        is_done = word.tag == "VVN" or (word.tag == "VDN" and it.looks_back)
        if is_done and word.word not in ("named", "called", "titled"):
            had_done = it.looks_back and it.verb in ("have", "get") and word.word not in _ORIGINS
            return not (had_done or (it.is_speakers and it.looks_back))
    held = it.verb in lexicon.STATIVE - {"have", "own"} or not it.looks_back
    return it.relation is Relation.FROM and it.previous.tag in g.NOUNS and not held


def _is_another_events(it: Spot) -> bool:
    """In "rested after the race on Sunday" the race was on Sunday. The rest may have been later."""
    marks = [
        token.word
        for token in it.before
        if token.word in ("after", "before", "following", "since", "despite")
    ]
    return bool(marks) and not it.is_speakers and not when.is_short(it.phrase) and it.verb != "look"


def _is_a_lifespan(it: Spot) -> bool:
    years = it.relation is Relation.RANGE and it.phrase.word[:4].isdigit()
    of_someone = it.previous.tag == "NP0" and it.follows_word(_TOPIC_MARKS | {"of"})
    return years and of_someone and it.verb not in lexicon.STATIVE


def _contradicts_the_tense(it: Spot) -> bool:
    if it.looks_back or not it.clause.verb.tag or when.is_bound(it.phrase):
        return False
    considers = it.verb == "think" and it.clause.progressive  # "thinking of going next month"
    if it.verb in _FEELING and not (considers or is_future(it.clause)):
        return True
    return when.is_behind(it.phrase)


def _bounds_a_noun(it: Spot) -> bool:
    """For "since…", "for…", "from…" and "until…" after a verb that does not last."""
    clause, opening = it.clause, when.opening(it.phrase)
    if not when.is_bound(it.phrase) or not clause.verb.tag:
        return False
    past = clause.finite.tag in g.PAST
    lasting = it.verb in lexicon.STATIVE or clause.progressive or clause.passive
    if opening == "since":
        return not (
            is_perfect(clause) or (lasting and (not past or it.verb in lexicon.PAST_STATES))
        )
    if it.verb in lexicon.BOOKING | lexicon.RESCHEDULING and it.relation is not Relation.RANGE:
        return not clause.passive or is_perfect(clause) or past
    if opening == "for" and past and not lasting and any(t.tag == "TO0" for t in it.before):
        return True  # "Left the dough to rise for two days"
    if opening == "for":
        return not (when.is_duration(it.phrase) or it.relation is Relation.THROUGHOUT)
    if it.relation is Relation.FROM:
        return past and not lasting
    return past and not lasting and it.previous.tag in ("NN2", "NN0")


@dataclass(frozen=True, slots=True)
class Veto:
    applies: Callable[[Spot], bool]
    reason: str
    example: str


VETOES = {
    "modifier": Veto(
        _modifies_a_noun,
        "It belongs to the word beside it.",
        "I heard the same rattle as last week.",
    ),
    "coverage": Veto(
        _is_coverage,
        "It says what a document or record covers.",
        "The report has covered sales since January 2026.",
    ),
    "comparison": Veto(
        _is_compared, "It is part of a comparison.", "I am in the best shape since 2019."
    ),
    "topic": Veto(
        _is_a_topic,
        "It dates what was read or talked about.",
        "I read a book about the flood in 1953.",
    ),
    "booking": Veto(
        _is_booked,
        "It may date the occasion that was booked, and not the booking.",
        "I bought tickets for the concert on 12 May 2026.",
    ),
    "arrangement": Veto(
        _is_for_later,
        "It says when something is to be done, and not when that was arranged.",
        "I decided to postpone the move until February.",
    ),
    "description": Veto(
        _describes_a_thing,
        "It describes a thing that the sentence names.",
        "I signed a lease starting 1 March 2026.",
    ),
    "sequence": Veto(
        _is_another_events,
        "It dates another event, which this came before or after.",
        "I took up chess after my retirement in 2019.",
    ),
    "lifespan": Veto(
        _is_a_lifespan, "It is someone's lifespan.", "Sam admired a portrait of Keats (1795–1821)."
    ),
    "tense": Veto(
        _contradicts_the_tense,
        "It does not go with the verb's tense.",
        "I remember the storm last winter.",
    ),
    "bound": Veto(
        _bounds_a_noun,
        "It bounds a thing, since the verb does not last.",
        "I watered the plants since Monday.",
    ),
}


def veto_of(clause: Clause, index: int) -> Veto | None:
    """Why the time phrase at `clause.rest[index]` does not date the clause, if it does not."""
    spot = Spot.at(clause, index)
    if spot.relation is not Relation.AS_OF:
        for veto in VETOES.values():
            if veto.applies(spot):
                return veto
    return None
