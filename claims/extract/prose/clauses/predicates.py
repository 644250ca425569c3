"""Tell a second verb of the same subject from a noun or an adjective."""

from claims.english import lexicon
from claims.english import time_phrases as when
from claims.english import word_classes as g
from claims.english.clause import NOTHING
from claims.english.parsing import (
    JOINERS,
    SKIPPED,
    parse_clause,
)
from claims.english.tagging import can_be, lemma_of
from claims.english.tokens import Token
from claims.extract.prose.clauses.fillers import trim

_OBJECT_OPENERS = g.DETERMINERS | g.words("PRP NP0 PNP")


def position_of(tokens: list[Token], token: Token) -> int:
    return next(index for index, other in enumerate(tokens) if other is token)


def starts_predicate(
    after: list[Token], verb: Token, before: list[Token], joiners: set[str]
) -> bool:
    """Whether a second verb for the same subject comes next. Retags it to match the first.

    True at the "and" of "I drove there and collected the crates". False in "I washed and dried
    the car", where both verbs need the one object.
    """
    index = next((i for i, token in enumerate(after) if token.tag not in SKIPPED), None)
    if index is None:
        return False
    token, following = after[index], after[index + 1 :]
    if after[0].word == "more" or (token.tag == "VVZ" and before[-1].tag == "VVZ"):
        return False  # "…and more came", "shapes and guides the work"
    if token.tag in g.THIRD_PERSON and verb.tag in ("VVB", "VBB", "VHB"):
        return False  # it cannot have the same subject
    alike = token.tag == verb.tag or {token.tag, verb.tag} == {"VVD", "VVN"}
    with_object = bool(following) and following[0].tag in g.DETERMINERS
    if before[-1] is verb and verb.tag[:2] == "VV" and joiners == {"and"} and alike and with_object:
        return verb.lemma not in lexicon.TRANSITIVE
    if token.tag == "VVN" and verb.tag == "VBD" and any(t.tag == g.TIME for t in before):
        if parse_clause(trim(before)).passive and token.word in lexicon.DONE_TO_ONE:
            return True  # "was admitted on Monday and discharged today"
        if token.word.endswith("ed") and not any(t.word == "by" for t in following[:1]):
            token.tag = "VVD"
    _retag_like(verb, token, following, before[-1])
    reach = next((i for i, t in enumerate(after) if t.word in JOINERS), len(after))
    times = [t for t in after[:reach] if t.tag == g.TIME]
    looks_ahead = any(map(when.is_ahead, times)) and not any(t.tag == "TO0" for t in before)
    if looks_ahead and verb.tag in g.PAST and token.tag in ("VVI", "VVB", "VVG"):
        token.tag = "VVG" if token.tag == "VVG" else "VVB"
        return True  # "I left on Friday and start at Globex next week"
    if token.tag in g.FINITE:
        return _is_second_finite(token, verb, before, joiners, dated=bool(times))
    group = parse_clause(trim(before))
    if token.tag in g.GERUNDS:
        nested = any(t.tag in g.GERUNDS for t in group.rest)
        if verb.tag in g.GERUNDS and token.word in ("living", "staying"):
            return True  # "Working at Acme, living in Leeds"
        return "and" in joiners and group.progressive and bool(group.rest) and not nested
    return token.tag in g.PARTICIPLES and verb.lemma == "have" and group.verb.tag in g.PARTICIPLES


def _retag_like(verb: Token, token: Token, following: list[Token], previous: Token) -> None:
    """After "I cooked and", the tagger may take "set" in "set the table" for a noun."""
    wanted = {"VBZ": "VVZ", "VHZ": "VVZ"}.get(verb.tag, "VVD" if verb.tag in g.PAST else verb.tag)
    after = following[0] if following else NOTHING
    if token.word in ("works", "lives") and after.word in ("at", "in", "as", "for"):
        wanted = "VVZ"  # "moved and works at…"
    takes_object = after.tag in _OBJECT_OPENERS or previous.tag in ("AVP", g.TIME)
    mistaken = {"VVD": ("VVN", "AJ0", "NN1", "VVB", "VVI"), "VVZ": ("NN2",)}.get(wanted, ())
    if token.tag in mistaken and (takes_object or token.tag == "VVN") and verb.tag != "VBD":
        regular = token.tag == "VVN" and token.word.endswith("ed")
        personal = wanted == "VVD" or lemma_of(token.word, wanted) in lexicon.PERSONAL
        inflected = token.tag not in ("NN1", "VVB", "VVI") or token.word in g.SAME_IN_THE_PAST
        if personal and inflected and (regular or can_be(token.word, wanted)):
            token.tag, token.lemma = wanted, lemma_of(token.word, wanted)


def _is_second_finite(
    token: Token, verb: Token, before: list[Token], joiners: set[str], *, dated: bool
) -> bool:
    """A finite verb may instead go on with an infinitive, a list or a relative clause."""
    if token.tag in ("VVB", "VHB", "VDB"):
        listed = verb.tag == "VVB" and "," in (t.word for t in before[-3:])
        if before[-1] is verb or listed or (token.tag == "VVB" and joiners == {","}):
            return False  # "I wash, dry and fold the towels"
        infinitive = any(t.tag in g.INFINITIVES for t in before)
        return bool(joiners & g.DASHES) or (verb.tag in ("VVB", "VBB", "VHB") and not infinitive)
    if token.word in g.SAME_IN_THE_PAST and any(t.tag in g.INFINITIVES for t in before[-8:]):
        return False  # "going to wash and read"
    if not any(t.tag in g.FINITE for t in before[position_of(before, verb) + 1 :]):
        return True
    # In "I met the man who sold it and moved away", only a comma or a time says whose verb it is.
    return token.tag[2] == verb.tag[2] and (dated or bool(joiners & {",", "but"}))
