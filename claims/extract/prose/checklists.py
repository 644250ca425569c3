"""Retell a ticked item, which is written as an order, as something done."""

from dataclasses import replace

from claims.english import time_phrases as when
from claims.english import word_classes as g
from claims.english.clause import made
from claims.english.tagging import can_be, is_known
from claims.english.tokens import Token

_IRREGULAR = dict(
    pair.split(":")
    for pair in g.words(
        """buy:bought pay:paid send:sent get:got go:went do:did make:made take:took write:wrote
        find:found sell:sold ring:rang see:saw meet:met tell:told give:gave bring:brought run:ran
        build:built hang:hung feed:fed sweep:swept speak:spoke throw:threw choose:chose have:had
        leave:left drive:drove swim:swam dig:dug eat:ate draw:drew rewrite:rewrote"""
    )
)
_MOSTLY_NOUNS = g.words("milk bread dentist doctor bank car tax gym house school")


def as_done(tokens: list[Token]) -> list[Token]:
    """An item's own day is when it was due, not when it was ticked, so it stays plain words."""
    if not tokens or any(token.tag in g.PAST or token.tag == "VVN" for token in tokens[:2]):
        return tokens
    first, *rest = (_undated(token) for token in tokens)
    past = _past(first.word) if rest and first.word not in _MOSTLY_NOUNS else ""
    if not past:
        lead = [made("ticked", "VVD", "tick"), made("off", "AVP"), made('"', "PUQ")]
        item = [replace(t, tag="NN1") for t in (first, *rest) if t.word not in (".", "!")]
        return [made("I", "PNP"), *lead, *item, made('"', "PUQ")]
    rest = [
        replace(t, tag="NN1") if t.tag in ("VVB", "VVI") and i < 2 else t
        for i, t in enumerate(rest)
    ]
    bare = rest[0].tag == "NN1" and rest[0].text.islower()
    verb = Token(past, first.word, "VVD", first.start, first.end, past)
    return [made("I", "PNP"), verb, *[made("the", "AT0")] * bare, *rest]


def _undated(token: Token) -> Token:
    if token.tag != g.TIME or when.is_behind(token) or token.word in ("today", "this morning"):
        return token
    return Token(token.text, token.word, "AV0", token.start, token.end, token.word)


def _past(verb: str) -> str:
    if verb in _IRREGULAR or verb in g.SAME_IN_THE_PAST:
        return _IRREGULAR.get(verb, verb)
    if not (verb.isalpha() and (can_be(verb, "VVB") or can_be(verb, "VVI") or verb == "email")):
        return ""
    stems = [verb[:-1]] if verb.endswith("e") else [verb + verb[-1], verb, verb[:-1] + "i"]
    known = (stem + "ed" for stem in stems if is_known(stem + "ed"))
    return next(known, "emailed" if verb == "email" else "")
