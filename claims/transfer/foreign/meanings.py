"""What an imported claim is about, so that filters find it and a later change can retire it."""

import re
from dataclasses import replace

from claims.consolidate.meaning import Meaning
from claims.dating.anchor import Kind, Mood
from claims.dating.lexicon import MONTHS, WEEKDAY_NAMES, word_set
from claims.transfer.foreign.plain import PlainClaim


def meaning_of(claim: PlainClaim) -> Meaning:
    """Tagging is slow, so only an open state is read in full. It never lapses: that is a date."""
    meaning = Meaning(claim.subjects, retired=claim.retired, successor=claim.successor)
    if _is_open_state(claim):
        from claims.extract.prose import read_claim

        found = read_claim(claim.text)
        if len(found) == 1:
            read = found[0]
            meaning = replace(meaning, holder=read.holder, terms=read.terms, slot=read.slot)
    return replace(meaning, subjects=claim.subjects or _names_in(claim.text))


def _is_open_state(claim: PlainClaim) -> bool:
    anchor = claim.anchor
    if anchor is None or claim.retired or len(claim.text) > _LONGEST_READ:
        return False
    return anchor.kind is Kind.STATE and anchor.mood is Mood.ACTUAL and anchor.end is None


_LONGEST_READ = 1000
_MOST_NAMES = 20
_WORD = re.compile(r"[^\W_]+(?:[-&][^\W_]+)*|\S")
_NOT_NAMES = word_set("i a an the user owner assistant q1 q2 q3 q4 am pm utc").union(
    MONTHS, WEEKDAY_NAMES
)


def _names_in(text: str) -> tuple[str, ...]:
    """Runs of capitalised words. One that opens a sentence counts only before "'s", "is", "has"."""
    if text[1:].islower() and not re.match(r"\w+(?:['’]s| is | has )", text):
        return ()
    words = _WORD.findall(text[:_LONGEST_READ])
    names: list[list[str]] = [[]]
    for before, word, after in zip([".", *words], words, [*words[1:], ""], strict=False):
        opens = before in '.!?:;"“(' and after not in ("'", "’", "is", "has")
        pronoun = word.lower() in ("he", "she", "it", "this", "that", "there", "name")
        if word[0].isupper() and word.lower() not in _NOT_NAMES and not (opens or pronoun):
            names[-1].append(word)
        elif names[-1]:
            names.append([])
    found = (" ".join(name) for name in names if 0 < len(name) <= 5)
    return tuple(dict.fromkeys(name for name in found if 1 < len(name) <= 100))[:_MOST_NAMES]
