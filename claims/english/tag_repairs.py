"""Context rules for the mistakes that the tagger makes on chat and notes."""

from collections.abc import Callable
from itertools import pairwise

from claims.english.lexicon import COVERING, DOCUMENTS
from claims.english.tokens import Token
from claims.english.word_classes import (
    DETERMINERS,
    FINITE,
    NOUNS,
    SAME_IN_THE_PAST,
    SUBJECT_PRONOUNS,
    VERBS,
    words,
)

CanBe = Callable[[str, str], bool]

_PRONOUNS_BEFORE_IS = words("it he she that there here what who everything")
_OPEN_CLAUSES = words("CJC CJS CJT PUN PUL PNQ DTQ AVQ")
_TAKE_CLAUSES = tuple(
    words(
        """said told mention report confirm announc hear learn reali notic found discover remember
        admit explain kn forgot wr noted show reveal thought guess believ assum suspect decid agree
        check ensur prov saw read"""
    )
)
_PARTICLES = words("up in out off on down")
_NAMING = words("named called titled")
_MODIFIERS = words("NN0 NN1 NP0 AJ0 AT0 DPS CRD PRP PRF VVD")
_COUNTED = words("AT0 DPS CRD DT0")
_OBJECT_STARTS = frozenset(["AT0", "DPS"])


def repair(tokens: list[Token], can_be: CanBe) -> None:
    """Correct tags in place, and spell out 's and 'd."""
    before = Token("", "", "", 0, 0)
    shouting = not any(token.text.islower() for token in tokens)
    for index, (token, after) in enumerate(zip(tokens, _next_words(tokens), strict=True)):
        if token.word in ("'s", "'d"):
            _spell_out(before, token, after)
        elif before.word in SUBJECT_PRONOUNS and before.tag == "PNP":
            _verb_after_subject(before, token, after, can_be)
        elif before.word == "user" and before.start < 30 and not _is_compound(tokens, before):
            _verb_after_user(token, can_be)
        elif before.tag in ("VHB", "VHZ", "VHD") and token.tag == "VVD":
            token.tag = "VVN"
        elif before.tag[:2] == "VB" and token.tag == "NN1" and _is_gerund(token, after, can_be):
            token.tag = "VVG"
        elif before.word in ("and", "then", ",") and token.tag == "AJ0":
            _second_past_verb(tokens, index, can_be)
        elif token.text.istitle() and _is_name_read_as_verb(before, token) and not shouting:
            token.tag = "NP0"
            before.tag = "PRP" if before.tag == "TO0" else before.tag
        elif token.word in _NAMING and before.tag in ("NN1", "NN2") and _is_a_name(after):
            token.tag = "VVN" if any(t.tag in VERBS for t in tokens[:index]) else token.tag
        elif token.word in ("happened", "occurred", "died") and before.tag in NOUNS:
            token.tag = "VVD"  # these have no passive
        elif token.tag == "NN2" and before.word in DOCUMENTS and token.word[:-1] in COVERING:
            token.tag = "VVZ" if after.tag not in FINITE | {"PUN", ""} and index < 5 else token.tag
        elif token.text == "&" and before.text.istitle() and after.text.istitle():
            token.tag, token.word = "NP0", "&"
        elif token.tag == "VVB" and _ends_a_fronted_phrase(tokens, index):
            token.tag = "NN1"
        elif token.word == "am" and before.tag == "CRD":
            token.tag = "AV0"
        elif token.word == "may" and token.text == "May" and after.tag not in ("VVI", "VBI", "PNP"):
            token.tag = "NP0"
        elif token.tag == "AJ0" and token.word.endswith("ed") and after.tag in _OBJECT_STARTS:
            token.tag = "VVN" if before.tag[:2] in ("VB", "VH") else "VVD"
        if (token.word == "longer" and index and tokens[index - 1].word == "no") or (
            token.word == "no" and index + 1 < len(tokens) and tokens[index + 1].word == "longer"
        ):
            token.tag = "AV0"
        if token.tag not in ("AV0", "XX0"):
            before = token
    _nouns_read_as_verbs(tokens, can_be)
    _verb_after_relative(tokens)
    first = tokens[: _second_clause(tokens) or None]
    opens_with_verb = first[0].tag == "VVN" and first[1:] and first[1].tag in _OBJECT_STARTS
    if not (opens_with_verb or any(token.tag in FINITE for token in first)):
        _find_missing_verb(first, can_be)


def _nouns_read_as_verbs(tokens: list[Token], can_be: CanBe) -> None:
    """A past verb's object holds no finite verb: "fixed the deploy script", "read the notes"."""
    in_predicate, causes, phrases = False, False, 0
    for before, token in pairwise(tokens):
        if (
            before.tag in ("VVD", "VHD")
            or (before.tag == "VDD" and token.tag in _COUNTED)
            or (before.tag == "VVN" and not in_predicate)
        ):
            in_predicate, phrases = not before.word.startswith(_TAKE_CLAUSES), 0
            causes = before.word in ("had", "got")
        elif before.tag in _OPEN_CLAUSES or before.word in SUBJECT_PRONOUNS:
            in_predicate = False
        phrases = 0 if before.tag in ("PRP", "PRF") else phrases + (before.tag in _OBJECT_STARTS)
        # A second noun phrase may be the subject of a relative clause: "the bread my wife likes".
        if not in_predicate or phrases > 1:
            continue
        if token.tag == "VVZ" and before.tag in _MODIFIERS and can_be(token.word, "NN2"):
            token.tag = "NN2"
        elif (
            (token.tag == "VVB" and (before.tag in _MODIFIERS or before.tag == "NN2"))
            or (token.tag == "VVD" and before.tag == "NN1" and can_be(token.word, "NN1"))
            or (token.tag == "VVI" and before.tag in _OBJECT_STARTS)
        ):
            token.tag = "NN1"
        elif token.tag == "VVD" and before.word in ("it", "them") and not phrases:
            token.tag = "VVN"  # "got it replaced"
        elif token.tag == "VVD" and causes and before.tag in NOUNS | {"CRD"}:
            token.tag = "VVN"  # "had the parcel sent"


def _ends_a_fronted_phrase(tokens: list[Token], index: int) -> bool:
    """True of "snooze" in "After a quick snooze I set off"."""
    opens = [token.tag for token in tokens[:2]] in (["PRP", "AT0"], ["PRP", "DPS"])
    return opens and index > 1 and all(token.tag == "AJ0" for token in tokens[2:index])


def _verb_after_relative(tokens: list[Token]) -> None:
    """In "the shoes I bought yesterday fit", nothing calls for an infinitive."""
    opens = next((i for i, token in enumerate(tokens[:5]) if token.word in SUBJECT_PRONOUNS), 0)
    if not opens or tokens[opens - 1].tag not in NOUNS or tokens[0].tag not in DETERMINERS:
        return
    for token in (
        tokens[opens + 2 :] if tokens[opens + 1 :] and tokens[opens + 1].tag == "VVD" else ()
    ):
        if token.tag == "VVI":
            token.tag = "VVB"
        if token.tag in FINITE or token.tag in ("TO0", "CJC"):
            return


def _is_a_name(token: Token) -> bool:
    return token.tag in ("NP0", "PUQ") or (token.text.istitle() and token.tag in NOUNS)


def _is_name_read_as_verb(before: Token, token: Token) -> bool:
    """ "Moved to Render", "tried React Query". Only a sentence's first verb has a capital."""
    inside = before.tag not in ("", "PUN", "PUL", "PUQ", "PUR", "CRD", "ITJ")
    return inside and token.tag[:2] == "VV"


def _is_compound(tokens: list[Token], user: Token) -> bool:
    """False where "the user" opens a stored claim, and true in "fixed the user settings"."""
    return any(token.tag in VERBS for token in tokens if token.start < user.start)


def _verb_after_user(token: Token, can_be: CanBe) -> None:
    if token.tag in FINITE or not token.text.islower():
        return
    if token.word in SAME_IN_THE_PAST or _is_past_form(token.word, can_be):
        token.tag = "VVD"
    elif token.word.endswith("s") and can_be(token.word, "VVZ"):
        token.tag = "VVZ"


def _is_past_form(word: str, can_be: CanBe) -> bool:
    return (len(word) > 3 and word.endswith("ed") and not word.endswith("eed")) or can_be(
        word, "VVD"
    )


def _is_gerund(token: Token, after: Token, can_be: CanBe) -> bool:
    return token.word.endswith("ing") and after.tag != "PRF" and can_be(token.word, "VVG")


def _second_past_verb(tokens: list[Token], index: int, can_be: CanBe) -> None:
    """In "saw me and prescribed ferrous sulfate" the verb is not "sulfate"."""
    token, following = tokens[index], tokens[index + 1 : index + 4]
    if not token.word.endswith("ed") or not any(t.tag == "VVD" for t in tokens[:index][-30:]):
        return
    if following and following[0].tag in _OBJECT_STARTS:
        token.tag = "VVD"
    elif mistaken := next((t for t in following if t.tag == "VVB"), None):
        token.tag, mistaken.tag = "VVD", "NN1"


def _second_clause(tokens: list[Token]) -> int:
    """Where "and has…" or "but she…" shows that a whole clause came before."""
    for index, token in enumerate(tokens[:-1]):
        following = tokens[index + 1]
        joins = following.word in SUBJECT_PRONOUNS or following.tag == "CJC"
        if token.word == "," and joins and index > 2:
            return index
        if token.tag == "CJC" and (following.tag in FINITE or following.word in SUBJECT_PRONOUNS):
            return index
    return len(tokens)


def _next_words(tokens: list[Token]) -> list[Token]:
    """For each token, the next that is no adverb."""
    found, following = [], Token("", "", "", 0, 0)
    for token in reversed(tokens):
        found.append(following)
        if token.tag not in ("AV0", "XX0"):
            following = token
    return found[::-1]


def _spell_out(before: Token, token: Token, after: Token) -> None:
    perfect = after.word in ("been", "got", "had", "gone") or after.tag in ("VVN", "VVD", "VDN")
    if token.word == "'d":
        token.word, token.tag = ("had", "VHD") if perfect else ("would", "VM0")
    elif (
        before.text.istitle()
        and before.word not in _PRONOUNS_BEFORE_IS
        and after.tag in ("PUN", "")
    ):
        token.tag = "POS"  # "at St Vincent's."
    elif before.word in _PRONOUNS_BEFORE_IS or token.tag != "POS" or after.tag in ("VBN", "AT0"):
        active = before.word in ("he", "she") or token.tag == "VHZ" or after.word in ("been", "got")
        token.word, token.tag = ("has", "VHZ") if perfect and active else ("is", "VBZ")


def _verb_after_subject(subject: Token, token: Token, after: Token, can_be: CanBe) -> None:
    """What follows "I" or "she" is a finite verb, whatever else the word can be."""
    word = token.word
    verb, _, particle = word.rpartition("-")
    if particle in _PARTICLES and (verb in SAME_IN_THE_PAST or _is_past_form(verb, can_be)):
        token.tag = "VVD"  # "I set-up", "I logged-in"
    elif word == "setup" or (word in SAME_IN_THE_PAST and word != "cost"):
        token.tag = "VVD"
    elif word == "like" and not _is_past_form(after.word, can_be):
        token.tag = "VVB"
    elif (
        token.tag in NOUNS
        and not can_be(word, "VVB")
        and _is_past_form(after.word, can_be) > _is_past_form(word, can_be)
    ):
        token.tag = "AV0"  # "I laser cut it", "I hand washed it"
    elif (
        token.tag in FINITE
        or token.tag in ("AV0", "XX0")
        or word in ("no", "longer")
        or not word[0].isalpha()
    ):
        return
    elif word in ("have", "do"):
        token.tag = "VHB" if word == "have" else "VDB"
    elif _is_past_form(word, can_be):
        token.tag = "VVD"
    elif subject.word in ("he", "she"):
        token.tag = "VVZ" if word.endswith("s") and token.tag in NOUNS else token.tag
    elif token.tag in ("NN1", "NN0", "VVI") or (
        token.tag in ("PRP", "AJ0") and can_be(word, "VVB")
    ):
        token.tag = "VVB"


def _find_missing_verb(tokens: list[Token], can_be: CanBe) -> None:
    """With no finite verb, "the release shipped" and "Dana works here" were read as nouns."""
    for wanted in ("VVD", "VVZ"):
        for index, token in enumerate(tokens[1:], 1):
            before = tokens[index - 1 - (index > 1 and tokens[index - 1].tag == "AV0")]
            following = tokens[index + 1].word if index + 1 < len(tokens) else ""
            if (before.tag not in NOUNS and before.tag != "CRD") or not token.text.islower():
                continue
            if wanted == "VVD":
                fits = token.tag in ("VVN", "AJ0", "NN1") and can_be(token.word, "VVD")
                fits = following != "by" and (
                    fits or (token.tag == "VVN" and token.word[-2:] == "ed")
                )
            else:
                fits = token.tag == "NN2" and following.isalnum() and can_be(token.word, "VVZ")
            if fits:
                token.tag = wanted
                return
