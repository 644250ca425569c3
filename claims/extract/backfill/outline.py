"""Take a stored claim apart: what stands before its verb, its own words, and any other claim."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from claims.english import word_classes as g
from claims.english.tokens import Token
from claims.extract.backfill.verbs import (
    Verbs,
    continues_with_verb,
    is_adverb,
    is_finite,
    is_gerund,
    is_participle,
    opens_with_verb,
    verb_group,
    word_at,
)

_STOPS = g.words(". ; ! ?")
_JOINERS = g.words("and but then so yet , - -- – — :") | _STOPS
_RELATIVES = g.words("who whom which whose where")
_SUBORDINATORS = g.words(
    "because although though whereas when while whilst if unless whether how why what once so"
)
_SEQUENCE = g.words("after before following since until despite")
_FRONT_OPENERS = _SUBORDINATORS | _SEQUENCE | g.words("during according having as")


@dataclass(slots=True)
class Outline:
    """With no verb, `own` is all that follows `front`."""

    front: list[Token]
    subject: list[Token] = field(default_factory=list)
    verbs: Verbs | None = None
    own: list[Token] = field(default_factory=list)
    inner: list[Token] = field(default_factory=list)  # a clause that hangs on it, from its opener
    link: list[str] = field(default_factory=list)  # the words that join it to `second`
    second: "Outline | None" = None  # another claim in the same text


def outline_of(tokens: Sequence[Token]) -> Outline:
    lead = _front_end(tokens)
    front, main = list(tokens[:lead]), _main_verb(tokens, lead)
    if main is None:
        outline, rest = Outline(front), lead
    else:
        verbs = verb_group(tokens, main)
        subject = [token for token in tokens[lead:main] if not is_adverb(token)]
        outline, rest = Outline(front, subject, verbs), verbs.end
    stop, restart = _second_claim(tokens, rest)
    inner = _inner_start(tokens, rest, stop)
    outline.own, outline.inner = list(tokens[rest:inner]), list(tokens[inner:stop])
    if restart < len(tokens):
        outline.link = [token.word for token in tokens[stop:restart]]
        outline.second = outline_of(tokens[restart:])
    return outline


def _front_end(tokens: Sequence[Token]) -> int:
    """Past "In 2019," and "During a trip to Peru,"."""
    at = 0
    while at < len(tokens):
        token = tokens[at]
        if token.tag in (g.TIME, "PUN") or (is_adverb(token) and token.word != "no"):
            at += 1
            continue
        if token.tag not in g.PREPOSITIONS and token.word not in _FRONT_OPENERS:
            break
        comma = next((i for i in range(at, len(tokens)) if tokens[i].word == ","), None)
        if comma is None:
            break
        at = comma + 1
    return at


def _main_verb(tokens: Sequence[Token], lead: int) -> int | None:
    if lead < len(tokens) and opens_with_verb(tokens, lead):
        return lead
    pending, at, doubtful = 0, lead + 1, None
    while at < len(tokens) and tokens[at].word not in _STOPS:
        token, before = tokens[at], tokens[at - 1]
        if token.word in _RELATIVES or (token.word == "that" and before.tag in g.NOUNS):
            pending = 1
        elif _opens_a_subject(tokens, at) and before.tag in g.NOUNS:
            pending = 1  # "The flat the user bought…"
        elif is_finite(tokens, at) or (before.word == "," and continues_with_verb(tokens, at)):
            end = verb_group(tokens, at).end
            if not pending and not _qualifies_the_subject(tokens, at):
                return at
            doubtful = doubtful if pending else at
            pending, at = 0, end - 1
        at += 1
    return doubtful


def _qualifies_the_subject(tokens: Sequence[Token], at: int) -> bool:
    """ "The laptop bought in 2019 is slow": the real verb follows with no word to join it."""
    if not is_participle(tokens[at]) or tokens[at - 1].word == "user":
        return False
    for index in range(at + 1, len(tokens)):
        if tokens[index].word in _JOINERS | _RELATIVES | _SUBORDINATORS | _SEQUENCE | {"that"}:
            return False
        if tokens[index - 1].tag == g.TIME and tokens[index].tag in g.FINITE:
            return True
    return False


def _opens_a_subject(tokens: Sequence[Token], at: int) -> bool:
    word = tokens[at].word
    the_user = word == "the" and word_at(tokens, at + 1).word == "user"
    return word in g.SUBJECT_PRONOUNS or (the_user and word_at(tokens, at + 2).tag != "POS")


def _second_claim(tokens: Sequence[Token], start: int) -> tuple[int, int]:
    """Where this claim stops, and where the next starts."""
    for at in range(start, len(tokens)):
        if tokens[at].word not in _JOINERS:
            continue
        restart = at + 1
        while restart < len(tokens) and tokens[restart].word in _JOINERS:
            restart += 1
        if restart == len(tokens):
            return at, restart
        if tokens[restart].word == "that" and tokens[at].word == "and":
            return at, restart + 1
        if tokens[at].word in _STOPS or _is_a_clause(tokens, restart):
            return at, restart
    return len(tokens), len(tokens)


def _is_a_clause(tokens: Sequence[Token], start: int) -> bool:
    at = start
    while at < len(tokens) and (is_adverb(tokens[at]) or tokens[at].tag == g.TIME):
        at += 1
        at += word_at(tokens, at).word == "," and tokens[at - 1].tag == g.TIME
    if at >= len(tokens):
        return False
    if continues_with_verb(tokens, at):
        # After a bare comma a participle only describes: "a cottage, built in 1931".
        describes = (
            tokens[start - 1].word == "," and word_at(tokens, at + 1).tag not in g.DETERMINERS
        )
        return not (describes and is_participle(tokens[at]))
    for index in range(at, len(tokens)):
        token = tokens[index]
        if index > at and is_finite(tokens, index):
            return True
        in_subject = token.tag in g.NOUN_PHRASE | {"PNP", "EX0", "PRF"} or is_adverb(token)
        if (
            not in_subject
            or token.word == "that"
            or (index > at and _opens_a_subject(tokens, index))
        ):
            break
    return False


def _inner_start(tokens: Sequence[Token], start: int, stop: int) -> int:
    for at in range(start, stop):
        token, before = tokens[at], word_at(tokens, at - 1)
        if token.word in _RELATIVES | (_SUBORDINATORS - {"once", "so"}) | _SEQUENCE:
            if not (token.word == "after" and before.word in ("looked", "named", "looking")):
                return at
        elif token.word == "that" and any(is_finite(tokens, i) for i in range(at + 1, stop)):
            return at
        elif is_finite(tokens, at) and at > start and not _is_an_adjective(tokens, at):
            return (
                at
                if is_participle(token)
                and before.tag in g.NOUNS - {"NP0"}
                and before.word != "user"
                else _subject_start(tokens, start, at)
            )
        elif before.tag in g.NOUNS or before.word == ",":
            describes = is_participle(token) and not _is_an_adjective(tokens, at)
            if at > start and (
                describes or token.word == "due" or (before.word == "," and is_gerund(token))
            ):
                return at
    return stop


def _is_an_adjective(tokens: Sequence[Token], at: int) -> bool:
    """ "a gas fired boiler", "the Acme sales in…": no clause starts at such a word."""
    token, after = tokens[at], word_at(tokens, at + 1)
    if is_participle(token):
        named = token.word in ("named", "called", "titled") and after.tag == "NP0"
        return named or (
            after.tag in g.NOUNS - {"NP0"}
            and tokens[at - 1].word not in g.SUBJECT_PRONOUNS | {"user"}
        )
    return False


def _subject_start(tokens: Sequence[Token], start: int, verb: int) -> int:
    at = verb
    while at > start and (
        tokens[at - 1].tag in g.NOUN_PHRASE | {"PNP"} or is_adverb(tokens[at - 1])
    ):
        at -= 1
        if tokens[at].tag in ("AT0", "DPS", "PNP"):
            break
    return at
