"""Tell a verb that opens a sentence from the same word used as its subject."""

import re
from collections.abc import Sequence

from claims.english.coding_verbs import MANNER_VERBS, WORK_VERBS, words
from claims.english.tagging import Token, can_be, tag

_OPENING_WORDS = 9  # enough for the tagger to find a subject's verb
_AUXILIARIES = words("VBZ VBB VBD VHZ VHB VDZ VDD VM0")
_VERDICTS = words(
    """fails works worked passes passed looks seems done broke crashes crashed hangs succeeded went
    finished still now feels sounds takes needs means gets"""
)
_AFTER_A_PLURAL = words("look seem include remain appear keep need fail work show")
_DETERMINERS = words("a an the all any some my our your these those it them me us")
_AFTER_A_VERB = _DETERMINERS | words("this that each every both up out off down how why what")
_SAME_IN_THE_PAST = words("put read set cut split reset hit quit")
_PAST_TIME = re.compile(r"(?i)\b(?:yesterday|ago|last \w+|this morning|on \w+day)[.!]?$")
_OBJECT_STARTS = words("AT0 DT0 DPS PNP AVP PNI AVQ DTQ")
_PARTICIPLE = re.compile(r"failing|broken|\w+[^e]ed")


def may_be_verb(word: str) -> bool:
    return (
        word in WORK_VERBS or word in ("do", "have") or can_be(word, "VVB") or can_be(word, "VVI")
    )


def is_imperative(verb: str, rest: str) -> bool:
    """Tell "Test the importer" from "Test fails on CI", "Retry scheduled" and "Cache is stale"."""
    if verb in _SAME_IN_THE_PAST and _PAST_TIME.search(rest):
        return False  # "Read a great book last week"
    known = verb.replace("re-", "", 1) in WORK_VERBS or verb in MANNER_VERBS
    if known and starts_object(rest):
        return True
    # Any other word is a verb only before a plain object, which spares most sentences the tagger.
    if not known and not (rest.partition(" ")[0] in _AFTER_A_VERB and may_be_verb(verb)):
        return False
    tokens = tag(" ".join([verb, *rest.split()[:_OPENING_WORDS]]))
    if len(tokens) < 2:
        return False
    if verb in ("do", "have"):
        return tokens[1].tag == "AT0" and not re.match(r"an? (?:good|nice|great)\b", rest)
    if tokens[1].tag in _OBJECT_STARTS and tokens[1].word not in ("i", "we", "you"):
        return True
    on_crashes = verb in ("fix", "handle", "prevent", "debug") and tokens[1].word == "crashes"
    if has_own_verb(tokens[1:]) and not on_crashes:
        return False
    after = tokens[2].tag if len(tokens) > 2 else "PUN"
    if _PARTICIPLE.fullmatch(tokens[1].word) and after[:2] not in ("NN", "NP", "AJ", "VV"):
        return False
    return known


def starts_object(rest: str) -> bool:
    return rest.partition(" ")[0] in _DETERMINERS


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
