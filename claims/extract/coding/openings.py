"""Tells a verb that opens a sentence from the same word used as its subject."""

from collections.abc import Sequence

from claims.english.coding_verbs import words
from claims.english.tagging import Token

_AUXILIARIES = words("VBZ VBB VBD VHZ VHB VDZ VDD VM0")
_VERDICTS = words(
    """fails works worked passes passed looks seems done broke crashes crashed hangs succeeded went
    finished still now"""
)
_AFTER_A_PLURAL = words("look seem include remain appear keep need fail work show")


def has_own_verb(rest: Sequence[Token]) -> bool:
    """Whether the words after the first hold the main verb: "Release notes look fine"."""
    plural = qualified = False
    for token in rest:
        if token.tag in _AUXILIARIES and token.text != "'s":
            return True
        is_verdict = token.word in _VERDICTS or (plural and token.word in _AFTER_A_PLURAL)
        if is_verdict and not qualified:  # "Add alerts for crashes"
            return token.word != "now" or token is not rest[-1]
        opens_clause = token.tag[:2] in ("CJ", "TO", "PU") or token.tag[-1] == "Q"
        if opens_clause or token.tag == "PNP" or token.word in ("that", "so"):
            break
        qualified = qualified or token.tag.startswith("PR")
        plural = token.word.endswith("s")
    return False
