"""The terms by which an ending names what it ends."""

import re

from claims.english import word_classes as g
from claims.english.clause import Clause, noun_phrase
from claims.english.tokens import Token
from claims.extract.prose.speaker import is_person
from claims.extract.prose.terms import ending_terms, terms_of
from claims.extract.statement import Ending

_IDLE_MANNER = g.words("again now there here altogether completely finally too much entirely")
CLOCK = re.compile(r"\d\d?(?:[:.]\d\d|(?:[:.]\d\d)? ?[ap]\.?m\b)|\b(?:at|around|by) \d\d?\b")


def thing_of(clause: Clause) -> list[Token]:
    return clause.subject if clause.passive or not is_person(clause.subject) else clause.object


def ending_for(phrase: list[Token], slot: str = "") -> Ending | None:
    terms = ending_terms(phrase) if phrase and phrase[0].tag != "PNP" else ()
    return Ending(terms, slot) if terms else None


def activity_terms(tokens: list[Token]) -> tuple[str, ...]:
    """For "taking metformin" the thing; for "smoking" the verb."""
    if not tokens:
        return ()
    start = next((i for i, token in enumerate(tokens[1:3], 1) if token.tag != "PRP"), len(tokens))
    thing = noun_phrase(tokens[start:])
    if thing and thing[0].tag == "PNP":
        return ()
    # "Work late" is not all work.
    manner = [t.word for t in tokens[1:2] if t.tag in ("AV0", "AJ0") and t.word not in _IDLE_MANNER]
    return ending_terms(thing) or (*terms_of(tokens[:1]), *manner)


# Alone, these name too much to end any one thing.
BROAD = g.words("work read write look try think talk project course book app")
