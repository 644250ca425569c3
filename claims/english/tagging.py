"""Give each word its part of speech and lemma, with HanTa's English model.

HanTa's own search tries every tag for every word and analyses each word again for its lemma.
Here each word's candidates and lemma are looked up once, and the search tries only those.
"""

from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from claims.english.tag_repairs import repair
from claims.english.tokens import Token, tokenize
from claims.english.word_classes import SAME_IN_THE_PAST, words

__all__ = ["Token", "can_be", "is_known", "lemma_of", "tag"]

_BEAM = 7.0  # a path this much less likely (in nats) than the best one is dropped
_UNSEEN = -25.0  # a sequence of tags that the model never saw
_LONGEST_WORD = 20  # analysing a word takes quadratic time
_PREFIXES = ("re", "un", "over", "mis", "out", "under")
_START = (0, 1)
_INFLECTED = words("NN2 VVD VVN VVG VVZ VBB VBD VBG VBN VBZ VHD VHG VHN VHZ VDD VDG VDN VDZ")
_FIXED = {
    "i": "PNP", "us": "PNP", "'d": "VM0 VHD", "'s": "POS VBZ VHZ", "am": "VBB", "&": "CJC",
    "(": "PUL", "[": "PUL", ")": "PUR", "]": "PUR", '"': "PUQ", "“": "PUQ", "”": "PUQ",
    "ok": "ITJ AJ0", "okay": "ITJ AJ0", "lol": "ITJ", "haha": "ITJ", "btw": "AV0",
    "anymore": "AV0", "kinda": "AV0", "gotten": "VVN", "etc": "AV0",
}  # fmt: skip


@cache
def _model() -> Any:
    from HanTa import HanoverTagger

    # Given a bare name, HanTa would unpickle a file of that name from the working folder.
    return HanoverTagger.HanoverTagger(
        str(Path(HanoverTagger.__file__).resolve().with_name("morphmodel_en.pgz"))
    )


def tag(sentence: str) -> list[Token]:
    """The sentence's tokens, with offsets into it."""
    tokens = tokenize(sentence)
    if not tokens:
        return tokens
    options = [
        _candidates(token.word, token.text[0].isupper(), index == 0)
        for index, token in enumerate(tokens)
    ]
    names = _model().int2tag
    for token, number in zip(tokens, _best_path(options), strict=True):
        token.tag = names[number]
    repair(tokens, can_be)
    for token in tokens:
        token.lemma = lemma_of(token.word, token.tag) if token.tag in _INFLECTED else token.word
    return tokens


def is_known(word: str) -> bool:
    """Whether a lower-case word is in the English model's vocabulary."""
    return word in _model().cache


@lru_cache(maxsize=100_000)
def can_be(word: str, tag: str) -> bool:
    """Whether a lower-case word ever takes this tag."""
    if tag == "VVD" and lemma_of(word, tag) == word:
        return word in SAME_IN_THE_PAST  # the model gives most bare verbs a slight chance of it
    number = _model().tag2int[tag]
    return any(option == number for option, _ in _candidates(word, False, True))


@lru_cache(maxsize=100_000)
def lemma_of(word: str, tag: str) -> str:
    if tag[:2] in ("VB", "VH", "VD"):
        return {"VB": "be", "VH": "have", "VD": "do"}[tag[:2]]
    if len(word) > _LONGEST_WORD or not word.isalpha():
        return word
    if tag in ("VVD", "VVN") and (parts := _prefixed_past(word)):
        prefix, bare = parts
        return prefix + lemma_of(bare, "VDD" if bare == "did" else "VVD")
    return str(_model().analyze(word, tag)[0]) or word


@lru_cache(maxsize=200_000)
def _candidates(word: str, capital: bool, first: bool) -> tuple[tuple[int, float], ...]:
    model = _model()
    if fixed := _tags_by_shape(word, capital and not first):
        return tuple((model.tag2int[name], 0.0) for name in fixed.split())
    if "-" in word and word not in model.cache:
        head = word.rpartition("-")[2]
        return (*_candidates(head, capital, first), (model.tag2int["AJ0"], -9.0))
    if _prefixed_past(word):
        return ((model.tag2int["VVD"], 0.0), (model.tag2int["VVN"], -1.0))
    found = model._tag_word(word.capitalize() if capital else word, 5, not first, True)
    scores = {number: score for number, score in found if model.int2tag[number] != "UNKNOWN"}
    if not (word.endswith("ed") or is_known(word)):  # the model reads "javascript" as "slept"
        scores = {n: score for n, score in scores.items() if model.int2tag[n] not in ("VVD", "VVN")}
    if not scores:
        return ((model.tag2int["NN1"], 0.0),)
    if (unclassified := scores.pop(model.tag2int["UNC"], None)) is not None:
        scores.setdefault(model.tag2int["NP0"], unclassified)
    best = max(scores.values())
    return tuple((number, score) for number, score in scores.items() if score > best - 9)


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
    if word in _model().cache:
        return ""
    plain = word.replace("-", "").isalpha() and word.isascii() and word[0] != "-"
    return "NP0" if capital or not plain or len(word) > _LONGEST_WORD else ""


def _best_path(options: list[tuple[tuple[int, float], ...]]) -> list[int]:
    """Viterbi over pairs of tags. A path is a linked list, newest tag first."""
    transitions = _model().LP_trans_word
    nothing: dict[int, float] = {}
    paths: dict[tuple[int, int], tuple[float, Any]] = {_START: (0.0, None)}
    floor = -1e9
    for candidates in options:
        if len(candidates) == 1 and len(paths) == 1:  # nothing to choose between
            ((state, (_, path)),), number = paths.items(), candidates[0][0]
            paths, floor = {(state[1], number): (0.0, (number, path))}, -1e9
            continue
        extended: dict[tuple[int, int], tuple[float, Any]] = {}
        best = -1e18
        for state, (score, path) in paths.items():
            if score < floor:
                continue
            following = transitions.get(state, nothing)
            for number, emission in candidates:
                total = score + emission + following.get(number, _UNSEEN)
                key = (state[1], number)
                if key not in extended or total > extended[key][0]:
                    extended[key] = (total, (number, path))
                    if total > best:
                        best = total
        paths, floor = extended, best - _BEAM
    path = max(paths.values(), key=lambda entry: entry[0])[1]
    numbers = []
    while path:
        number, path = path
        numbers.append(number)
    return numbers[::-1]
