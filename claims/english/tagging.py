"""Give each word its part of speech and lemma, with HanTa's English model.

Each word's candidate tags and its lemma are looked up once, and remembered.
"""

from functools import lru_cache
from operator import itemgetter

from claims.english.tag_repairs import repair
from claims.english.tokens import Token, tokenize
from claims.english.viterbi import Scores, best_path, model
from claims.english.word_classes import SAME_IN_THE_PAST, words

__all__ = ["Token", "can_be", "is_known", "lemma_of", "tag"]

_LONGEST_WORD = 20  # analysing a word takes quadratic time
_PREFIXES = ("re", "un", "over", "mis", "out", "under")
_INFLECTED = words("NN2 VVD VVN VVG VVZ VBB VBD VBG VBN VBZ VHD VHG VHN VHZ VDD VDG VDN VDZ")
_FIXED = {
    "i": "PNP", "us": "PNP", "'d": "VM0 VHD", "'s": "POS VBZ VHZ", "am": "VBB", "&": "CJC",
    "(": "PUL", "[": "PUL", ")": "PUR", "]": "PUR", '"': "PUQ", "“": "PUQ", "”": "PUQ",
    "ok": "ITJ AJ0", "okay": "ITJ AJ0", "lol": "ITJ", "haha": "ITJ", "btw": "AV0",
    "anymore": "AV0", "kinda": "AV0", "gotten": "VVN", "etc": "AV0",
}  # fmt: skip


def tag(sentence: str) -> list[Token]:
    """The sentence's tokens, with offsets into it."""
    tokens = tokenize(sentence)
    if not tokens:
        return tokens
    options = [_candidates(t.word, t.text[0].isupper(), t is tokens[0]) for t in tokens]
    names = model().int2tag
    for token, number in zip(tokens, best_path(options), strict=True):
        token.tag = names[number]
    repair(tokens, can_be)
    for token in tokens:
        token.lemma = lemma_of(token.word, token.tag) if token.tag in _INFLECTED else token.word
    return tokens


def is_known(word: str) -> bool:
    """Whether a lower-case word is in the English model's vocabulary."""
    return word in model().cache


@lru_cache(maxsize=100_000)
def can_be(word: str, tag: str) -> bool:
    """Whether a lower-case word ever takes this tag."""
    if tag == "VVD" and word in SAME_IN_THE_PAST:
        return True
    possible = bool(word) and model().tag2int[tag] in dict(_candidates(word, False, True))
    # The model gives most bare verbs a slight chance of being past forms.
    return possible and not (tag == "VVD" and lemma_of(word, tag) == word)


@lru_cache(maxsize=100_000)
def lemma_of(word: str, tag: str) -> str:
    if tag[:2] in ("VB", "VH", "VD"):
        return {"VB": "be", "VH": "have", "VD": "do"}[tag[:2]]
    if len(word) > _LONGEST_WORD or not word.isalpha():
        return word
    if tag in ("VVD", "VVN") and (parts := _prefixed_past(word)):
        prefix, bare = parts
        return prefix + lemma_of(bare, "VDD" if bare == "did" else "VVD")
    return str(model().analyze(word, tag)[0]) or word


@lru_cache(maxsize=200_000)
def _candidates(word: str, capital: bool, first: bool) -> Scores:
    tagger = model()
    if fixed := _tags_by_shape(word, capital and not first):
        return tuple((tagger.tag2int[name], 0.0) for name in fixed.split())
    if "-" in word and word not in tagger.cache:
        head = word.rpartition("-")[2]
        either = (*_candidates(head, capital, first), (tagger.tag2int["AJ0"], -9.0))
        return tuple(sorted(either, key=itemgetter(1), reverse=True))
    if _prefixed_past(word):
        return ((tagger.tag2int["VVD"], 0.0), (tagger.tag2int["VVN"], -1.0))
    found = tagger._tag_word(word.capitalize() if capital else word, 5, not first, True)
    scores = {number: score for number, score in found if tagger.int2tag[number] != "UNKNOWN"}
    if not (word.endswith("ed") or is_known(word)):  # the model reads "javascript" as "slept"
        scores = {
            n: score for n, score in scores.items() if tagger.int2tag[n] not in ("VVD", "VVN")
        }
    if not scores:
        return ((tagger.tag2int["NN1"], 0.0),)
    if (unclassified := scores.pop(tagger.tag2int["UNC"], None)) is not None:
        scores.setdefault(tagger.tag2int["NP0"], unclassified)
    ranked = sorted(scores.items(), key=itemgetter(1), reverse=True)
    return tuple(each for each in ranked if each[1] > ranked[0][1] - 9)


def _prefixed_past(word: str) -> tuple[str, str] | None:
    """ "reran" is not in the vocabulary, and is "re" and "ran"."""
    for prefix in () if is_known(word) or word.endswith("ed") else _PREFIXES:
        bare = word.removeprefix(prefix)
        if bare != word and is_known(bare) and (bare == "did" or can_be(bare, "VVD")):
            return prefix, bare
    return None


def _tags_by_shape(word: str, capital: bool) -> str:
    if word in _FIXED:
        return _FIXED[word]
    if word[0].isdigit() or (word[0] in "$€£₹" and len(word) > 1):
        return "ORD" if word.endswith(("st", "nd", "rd", "th")) else "CRD"
    if not any(map(str.isalnum, word)):
        return "PUN"
    if word in model().cache:
        return ""
    plain = word.replace("-", "").isalpha() and word.isascii() and word[0] != "-"
    return "NP0" if capital or not plain or len(word) > _LONGEST_WORD else ""
