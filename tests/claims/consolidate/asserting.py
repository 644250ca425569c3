"""Assertions for the pure functions of consolidation. A day is a number: 1 is 1 January 2026."""

from dataclasses import replace
from datetime import date, timedelta
from itertools import count

from claims.consolidate.assertions import Assertion
from claims.consolidate.meaning import Meaning, Ruled
from claims.dating.anchor import Anchor, Basis, Kind, Mood
from claims.dating.timing import Aspect, Tense, Timing
from claims.extract.statement import Ending, Slot

NOW, DONE = Timing(Tense.PRESENT, Aspect.STATE), Timing(Tense.PAST, Aspect.EVENT)
_numbers = count()


def day(number):
    return None if number is None else date(2025, 12, 31) + timedelta(number)


def number(day):
    return day and (day - date(2025, 12, 31)).days


def asserted(text, said, anchor, timing, **meaning):
    """Of two that are said on one day, the one that was made first is the earlier."""
    made = next(_numbers)
    key = f"m{made}"
    meaning = Meaning(holder="user", **meaning)
    value = meaning.slot.value if meaning.slot else ""
    order = (said or 0, "chat", made, 0, key)
    return Assertion(key, key, order, day(said), text, anchor, timing, meaning, Ruled(), value)


def _state(what, said, anchor, timing, **meaning):
    """`what` is a slot and its value, "residence=delhi", or else the words of a state."""
    slot, _, value = what.rpartition("=")
    slot = Slot(slot, value) if slot else None
    return asserted(value, said, anchor, timing, slot=slot, terms=tuple(value.split()), **meaning)


def holds(what, said, until=None, **meaning):
    """ "I live in Delhi", or with `until`, "I am in Goa until Friday"."""
    days = day(said), day(until), day(said), day(until)
    return _state(what, said, Anchor(Basis.AS_OF, Kind.STATE, Mood.ACTUAL, *days), NOW, **meaning)


def since(what, start, by=None, *, said):
    """ "I have lived in Delhi since March", where March is from `start` to `by`."""
    anchor = Anchor(Basis.STATED, Kind.STATE, start=day(start), sure_from=day(by or start))
    return _state(what, said, anchor, Timing(Tense.PERFECT, Aspect.STATE))


def became(what, start, by=None, *, said=None):
    """The state that "I moved to Mumbai in March" brings about."""
    state = since(what, start, by, said=said or by or start)
    return replace(state, timing=Timing(Tense.PAST, Aspect.RESULT))


def happened(text, first, last=None, *, said=None, mood=Mood.ACTUAL, **meaning):
    anchor = first and Anchor(Basis.STATED, Kind.EVENT, mood, day(first), day(last or first))
    timing = Timing(Tense.FUTURE, Aspect.EVENT) if mood is Mood.PLANNED else DONE
    return asserted(text, said or last or first, anchor, timing, **meaning)


def ends(terms, first, last=None, *, said=None, mood=Mood.ACTUAL, **ending):
    """ "I quit Acme". With no `first`, the ending is undated."""
    ending = Ending(tuple(terms.split()), **ending)
    return happened(f"ended {terms}", first, last, said=said, mood=mood, ending=ending)


def together(first, *others):
    """The same assertions, said in one turn."""
    return [
        replace(each, turn=first.turn, order=(*first.order[:3], offset, each.key))
        for offset, each in enumerate([first, *others])
    ]


def ruled(assertion, **ruling):
    """With a verdict and an anchor, the ruling's anchor stands in for the machine's."""
    anchor = ruling.get("anchor") if ruling.get("verdict") else assertion.anchor
    return replace(assertion, ruled=Ruled(**ruling), anchor=anchor)
