"""The words that tie a period to its clause, and when they belong to the verb instead."""

from collections.abc import Sequence
from dataclasses import dataclass

from claims.dating.anchor import Precision
from claims.dating.cues.patterns import Table, word_at
from claims.dating.cues.tokens import Token
from claims.dating.lexicon import word_set
from claims.dating.periods import Period
from claims.dating.relation import Relation


@dataclass(frozen=True, slots=True)
class Preposition:
    relation: Relation
    pattern: str
    example: str


PREPOSITIONS = Table(
    [
        Preposition(Relation.AT, "way? back? in|on|at|during|over|around|within", "back in May"),
        Preposition(Relation.AT, "sometime|just|only in|on|during|around?", "sometime in 2019"),
        Preposition(Relation.AT, "some time in|on|during|around?", "some time last week"),
        Preposition(Relation.AT, "towards|toward|near", "towards the end of May"),
        Preposition(Relation.AT, "at|around|about? this time", "this time last year"),
        Preposition(Relation.THROUGHOUT, "throughout", "throughout 2019"),
        Preposition(Relation.THROUGHOUT, "for? all of|through|day?", "all of last week"),
        Preposition(Relation.THROUGHOUT, "for? the whole of", "the whole of last week"),
        Preposition(Relation.SINCE, "ever? since about|around?", "since June"),
        Preposition(Relation.FROM, "from", "from Monday"),
        Preposition(Relation.FROM, "starting|beginning|effective from|on|in?", "starting Monday"),
        Preposition(Relation.UNTIL, "up? until|through about|around?", "until Friday"),
        Preposition(Relation.UNTIL, "up to", "up to Friday"),
        Preposition(Relation.BY, "by", "by Friday"),
        Preposition(Relation.BY, "no|not later than", "no later than Friday"),
        Preposition(Relation.BY, "on or before", "on or before Friday"),
        Preposition(Relation.BEFORE, "just|right|shortly? before", "before June 2024"),
        Preposition(Relation.BEFORE, "prior to", "prior to 2020"),
        Preposition(Relation.AFTER, "just|right|shortly? after", "after Friday"),
        Preposition(Relation.AS_OF, "as of|at", "as of 2025-06-07"),
        Preposition(Relation.MODIFIER, "for|of|to|about", "for next week"),
    ]
)

_MOVING = "go goes going went gone come comes coming came get gets getting got "
# The words before which each of these is a verb's particle: "stopped by yesterday".
_PARTICLE_AFTER = {
    particle: word_set(words)
    for particle, words in {
        "back": _MOVING + "be am is are was were been i'm we're he's she's it's they're move "
        "moved moving fly flew flying drive drove driving head headed heading rolled roll call "
        "called hear heard wrote write switched changed paid pay gave give sent send put brought",
        "by": _MOVING
        + "stop stopped stopping drop dropped dropping swing swung popped passed flew",
        "through": _MOVING + "fell pulled pushed ran read worked talked walked sat slept it",
        "in": _MOVING + "move moved moving check checked checking logged signed handed turned "
        "settled dropped flew stayed slept called it them",
        "on": _MOVING + "work worked working turned moved switched focused it them",
        "over": _MOVING + "took switched moved handed stayed fell is was were it them",
        "around": _MOVING + "walked looked turned drove",
        "to": _MOVING + "been talked spoke listened",
        "after": "look looked looking",
    }.items()
}
_STAND_ALONE = ("today", "yesterday", "tomorrow", "other-day", "counted")
_MAY_STAND_ALONE = ("this-period", "last-period", "next-period")


def is_particle(tokens: Sequence[Token], at: int, start: int, period: Period) -> bool:
    """True if the words from `at` to `start` belong to the verb: "moved in last week"."""
    word = tokens[at].word
    if start == at:
        return False
    before = word_at(tokens, at - 1)
    if word == "back" and before in ("it", "them", "me", "you", "him", "her", "us"):
        before = word_at(tokens, at - 2)  # "paid it back in March", but "bought it back in March"
    follows_verb = before in _PARTICLE_AFTER.get(word, ())
    if word in ("back", "by", "through", "after"):
        return follows_verb
    if start > at + 1:
        return False
    if word in ("in", "on", "over", "at") and period.rule in _STAND_ALONE:
        # "over a year ago" and "on the day after Christmas" do own their first word.
        return word_at(tokens, start) != "the" or period.rule != "counted"
    if word == "to" and period.rule in _STAND_ALONE:
        return follows_verb  # "the fair that I went to a week ago"
    if word == "in" and period.precision is Precision.DAY and period.rule == "weekday":
        return True
    return follows_verb and (period.rule in _MAY_STAND_ALONE or period.rule.endswith("-named"))
