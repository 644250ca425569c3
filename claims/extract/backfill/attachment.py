"""Whether a time phrase says when the claim happened or held, or belongs to something in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeGuard

from claims.dating.anchor import Precision
from claims.dating.relation import Relation
from claims.dating.timing import Tense
from claims.english import word_classes as g
from claims.english.tokens import Token
from claims.extract.backfill import lexicon
from claims.extract.backfill.outline import Outline
from claims.extract.backfill.phrases import When
from claims.extract.backfill.verbs import NOTHING, Verbs, is_gerund, word_at

_STRETCHES = (Relation.SINCE, Relation.RANGE, Relation.FROM, Relation.UNTIL, Relation.THROUGHOUT)
_LIMITS = (Relation.BY, Relation.BEFORE, Relation.AFTER)
_TOPIC_MARKS = g.words("about regarding concerning")
_DESCRIBING = g.words(
    "covering showing dating starting ending expiring running spanning beginning lasting leaving "
    "departing arriving describing"
)


@dataclass(frozen=True, slots=True)
class Spot:
    """A time phrase among a claim's own words."""

    outline: Outline
    verbs: Verbs
    when: When
    before: Sequence[Token]  # from the verb up to it
    after: Token

    @property
    def previous(self) -> Token:
        return self.before[-1] if self.before else NOTHING

    @property
    def looks_back(self) -> bool:
        return self.verbs.tense in (Tense.PAST, Tense.PERFECT)

    @property
    def is_one_day(self) -> bool:
        period = self.when.cue and self.when.cue.period
        return bool(period and period.precision is Precision.DAY)

    @property
    def is_plainly_past(self) -> bool:
        return not g.words("yesterday ago last").isdisjoint(self.when.word.split())

    def follows(self, nouns: frozenset[str]) -> bool:
        return names_any(self.before, nouns)

    def follows_word(self, words: frozenset[str]) -> bool:
        return any(token.word in words for token in self.before)


def names_any(tokens: Sequence[Token], nouns: frozenset[str]) -> bool:
    return any(token.lemma in nouns or token.word.removesuffix("s") in nouns for token in tokens)


def _modifies_a_noun(it: Spot) -> bool:
    if it.when.relation is Relation.MODIFIER or it.previous.tag in ("AT0", "DPS", "PRF"):
        return True
    bare = it.when.word[0].isdigit() or it.when.text[0].isupper()
    if it.previous.tag == "POS":
        return bare or it.after.tag in g.NOUNS  # and not "at St Mary's since 2017"
    governed = it.previous.word in ("to", "for", "than", "dated", "about", "as", "with")
    return governed or (bare and it.after.tag in g.NOUNS - {"NP0"})


def _is_coverage(it: Spot) -> bool:
    if it.when.relation is Relation.AS_OF:
        return False
    verb, by_document = it.verbs.lemma, names_any(it.outline.subject[-1:], lexicon.DOCUMENTS)
    ongoing = it.verbs.tense is Tense.PERFECT and it.when.relation is Relation.SINCE
    if it.when.relation not in _STRETCHES + _LIMITS:
        return by_document and verb in lexicon.COVERING and bool(it.before) and not it.verbs.passive
    if ongoing and (it.verbs.progressive or it.verbs.passive or verb in lexicon.KEEPING):
        return by_document and verb == "cover"
    if it.when.relation is Relation.BY and not by_document:
        return False
    if verb in lexicon.COVERING and (by_document or it.before) and not it.verbs.passive:
        return by_document or it.follows(lexicon.RECORDS) or verb not in lexicon.KEEPING
    if ongoing and verb in lexicon.STATIVE:
        return by_document and it.follows(lexicon.RECORDS)
    of_document = it.follows(lexicon.DOCUMENTS) and it.follows_word(_TOPIC_MARKS | {"on", "of"})
    return (of_document and verb != "work") or (
        names_any([it.previous], lexicon.RECORDS)
        and (verb not in lexicon.STATIVE - {"have", "use", "be"})
    )


def _is_compared(it: Spot) -> bool:
    ranked = it.follows_word(lexicon.SUPERLATIVES) or any(t.tag == "AJS" for t in it.before)
    lasting = it.verbs.tense is Tense.PERFECT and not it.follows_word(g.words("time"))
    return it.when.relation is Relation.SINCE and ranked and not lasting


def _is_a_topic(it: Spot) -> bool:
    if it.when.relation is Relation.AS_OF or it.is_plainly_past:
        return False
    about = it.follows_word(_TOPIC_MARKS) or (
        it.follows(lexicon.DOCUMENTS) and it.follows_word(g.words("on of"))
    )
    if about and names_any(it.before[-3:], lexicon.HAPPENINGS | lexicon.OCCASIONS):
        return True
    enquires = it.verbs.lemma in lexicon.ENQUIRING and it.follows_word(_TOPIC_MARKS | {"for"})
    period = it.when.cue and it.when.cue.period
    long_ago = bool(period) and any(
        w.isdigit() and 999 < int(w) < 1950 for w in it.when.word.split()
    )
    documented = about or it.follows(lexicon.DOCUMENTS) or it.verbs.lemma in ("study", "research")
    return (enquires and not it.is_one_day) or (
        documented and long_ago and "user" in {t.word for t in it.outline.subject}
    )


def _is_booked(it: Spot) -> bool:
    if (
        not it.looks_back
        or it.is_plainly_past
        or it.when.relation in (Relation.AS_OF, Relation.SINCE)
    ):
        return False
    verb = it.verbs.lemma
    if verb in ("schedule", "plan", "set", "slate", "reschedule") and it.when.word.startswith(
        "for "
    ):
        return True
    if verb in (
        "get",
        "receive",
        "buy",
        "purchase",
        "pay",
        "order",
        "add",
        "accept",
        "sign",
        "train",
    ):
        marks = [i for i, token in enumerate(it.before) if token.word in ("for", "to")]
        return bool(marks) and names_any(it.before[marks[0] :], lexicon.OCCASIONS)
    return verb in lexicon.BOOKING and it.follows(lexicon.OCCASIONS)


def _is_for_later(it: Spot) -> bool:
    infinitive = any(token.tag == "TO0" for token in it.before)
    verb = it.verbs.lemma
    arranged = verb in lexicon.ARRANGING and (verb != "go" or it.verbs.progressive)
    deadline = it.when.relation in (Relation.BY, Relation.UNTIL) and verb not in ("manage", "have")
    named = it.follows(g.words("goal plan intention decision promise reminder deadline"))
    later = infinitive and (arranged or deadline or named)
    return (
        it.looks_back
        and later
        and not it.is_plainly_past
        and it.when.relation is not Relation.AS_OF
    )


def _describes_a_thing(it: Spot) -> bool:
    pairs = pairwise([*it.before, it.when])
    described = any(
        noun.tag in g.NOUNS
        and word.word.split()[0] in _DESCRIBING
        and (is_gerund(word) or word is it.when)
        for noun, word in pairs
    )
    from_noun = it.when.relation is Relation.FROM and it.previous.tag in g.NOUNS
    held = it.verbs.lemma in lexicon.STATIVE - {"have", "own"} or it.verbs.tense is Tense.FUTURE
    return (described or from_noun) and not (
        held and it.previous.tag in g.NOUNS and it.when.relation is Relation.FROM
    )


def _is_a_lifespan(it: Spot) -> bool:
    bare_range = it.when.relation is Relation.RANGE and it.when.word[0].isdigit()
    return (
        bare_range
        and it.previous.tag == "NP0"
        and it.verbs.lemma not in lexicon.STATIVE
        and not it.is_one_day
        and it.follows_word(_TOPIC_MARKS | {"of"})
    )


@dataclass(frozen=True, slots=True)
class Veto:
    """A way in which a time phrase dates something other than its claim."""

    applies: Callable[[Spot], bool]
    example: str


VETOES = {
    "modifier": Veto(_modifies_a_noun, "The user read the March 2024 issue."),
    "coverage": Veto(_is_coverage, "The report has covered sales since January 2026."),
    "comparison": Veto(_is_compared, "The user is in the best shape since 2019."),
    "topic": Veto(_is_a_topic, "The user read a book about the flood in 1953."),
    "booking": Veto(_is_booked, "The user bought tickets for the concert on 12 May 2027."),
    "arrangement": Veto(_is_for_later, "The user agreed to speak in June 2027."),
    "description": Veto(_describes_a_thing, "The user signed a lease starting 1 March 2027."),
    "lifespan": Veto(_is_a_lifespan, "The user admired a portrait of Keats (1795–1821)."),
}


def own_times(outline: Outline) -> list[When]:
    """The time phrases that date the claim, in their order."""
    verbs = outline.verbs
    times = _in_front(outline.front)
    if verbs is None:
        return times + _in_fragment(outline.own)
    for at, token in enumerate(outline.own):
        if is_time(token):
            spot = Spot(outline, verbs, token, outline.own[:at], word_at(outline.own, at + 1))
            if not any(veto.applies(spot) for veto in VETOES.values()):
                times.append(token)
    return times or _in_subject(outline, verbs) or _meanwhile(outline, verbs)


def is_time(token: Token) -> TypeGuard[When]:
    return token.tag == g.TIME and isinstance(token, When)


def _in_front(front: Sequence[Token]) -> list[When]:
    """ "During a trip in 2019, …" is the same time; "After graduating in 2019, …" is not."""
    times, opener = [], ""
    for token in front:
        if is_time(token):
            if opener in ("", "during", "while", "when", "on", "at"):
                times.append(token)
        elif token.word == ",":
            opener = ""
        elif token.tag not in g.ADVERBS | {"PUN"}:
            opener = opener or token.word
    return [time for time in times if time.relation is not Relation.MODIFIER]


def _in_fragment(own: Sequence[Token]) -> list[When]:
    """With no verb, a time must close the words: "Dentist on 3 May", "Vegan since 2019"."""
    words = [token for token in own if token.tag != "PUN"]
    if len(words) < 2 or not is_time(last := words[-1]) or last.relation is Relation.MODIFIER:
        return []
    if names_any(words[:-1], lexicon.ANNIVERSARIES) or words[-2].tag in g.PREPOSITIONS:
        return []
    if last.relation in _STRETCHES and names_any(words[-2:-1], lexicon.RECORDS):
        return [] if words[-2].tag == "NN2" or words[-2].word == "data" else [last]
    joined = last.word[0].isalpha() and last.text[0].islower()
    return [last] if joined or names_any(words[:-1], lexicon.OCCASIONS) else []


def _in_subject(outline: Outline, verbs: Verbs) -> list[When]:
    """ "The outage on 3 May was caused by DNS" dates the outage."""
    subject = outline.subject
    if not subject or not is_time(time := subject[-1]) or time.relation is not Relation.AT:
        return []
    plain = not any(token.tag in g.VERBS or token.word == "," for token in subject)
    occurs = names_any(subject, lexicon.OCCASIONS | lexicon.HAPPENINGS)
    told = verbs.tense in (Tense.PAST, Tense.FUTURE) and verbs.lemma not in lexicon.CALLED_OFF
    return [time] if plain and occurs and told and not verbs.negated else []


def _meanwhile(outline: Outline, verbs: Verbs) -> list[When]:
    """ "Broke a leg while skiing in January 2024"."""
    inner = outline.inner
    if verbs.tense is not Tense.PAST or not inner or inner[0].word not in ("while", "when"):
        return []
    if verbs.lemma in lexicon.ENQUIRING | lexicon.REPORTING | {"forget", "know", "wonder"}:
        return []
    last = inner[-1]
    return [last] if is_time(last) and last.relation is Relation.AT else []
