"""The two searches of HanTa's English model: over the parts of a word, and over a sentence.

HanTa's own searches score every tag at every step. These score only the tags that a word or a
part of one can take, and find the same results several times as fast.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from math import inf
from operator import add, itemgetter
from pathlib import Path
from typing import Any

Scores = tuple[tuple[int, float], ...]  # each tag's number, and a log probability under it
State = tuple[int, int]  # the last two tags

_BEAM = 7.0  # a path this much less likely (in nats) than the best one is dropped
_UNSEEN = -25.0  # a sequence of tags that the model never saw
_START = (0, 1)  # HanTa's numbers for "empty" and "start"
_UNKNOWN = 3
_TAGS = 136  # more than the greatest number of a tag
_SHORT_WORD = 4  # letters; in a longer word, a new stem has at least three
_LONGEST_STEM = 24
_ONE_PART = 4.6  # the cost of taking a whole new word for one stem
_KEPT_STATES = 4  # at each letter of a word, with any others within one nat of the last of them
_score = itemgetter(1)


@cache
def model() -> Any:
    from HanTa import HanoverTagger

    # Given a bare name, HanTa would unpickle a file of that name from the working folder.
    path = Path(HanoverTagger.__file__).resolve().with_name("morphmodel_en.pgz")
    tagger = HanoverTagger.HanoverTagger(str(path))
    tagger.analyze_forward = guess_tags
    return tagger


def best_path(options: list[Scores]) -> list[int]:
    """The likeliest tag of each word, whose candidates come likeliest first.

    A path is its score, its last two tags as one number, and the path that it extends.
    """
    transitions = _transitions()
    paths: Iterable[tuple[float, int, Any]] = [(0.0, _START[0] * _TAGS + _START[1], None)]
    floor = -inf
    for candidates in options:
        extended: dict[int, tuple[float, int, Any]] = {}
        last_floor, floor = floor, -inf
        for path in paths:
            score, state, _ = path
            if score < last_floor:
                continue
            following, before = transitions[state], state % _TAGS * _TAGS
            for tag, emission in candidates:
                total = score + emission
                if total < floor:
                    break
                total += following[tag]
                if total >= floor:
                    reached = before + tag
                    if reached not in extended or total > extended[reached][0]:
                        extended[reached] = (total, reached, path)
                        if total - _BEAM > floor:
                            floor = total - _BEAM
        paths = extended.values()
    path, numbers = max(paths, key=itemgetter(0)), []
    while path[2]:
        numbers.append(path[1] % _TAGS)
        path = path[2]
    return numbers[::-1]


@cache
def _transitions() -> list[list[float]]:
    """For each pair of tags, the log probability of each next one."""
    table = [[_UNSEEN] * _TAGS] * _TAGS**2
    for (first, second), following in model().LP_trans_word.items():
        row = table[first * _TAGS + second] = [_UNSEEN] * _TAGS
        for tag, score in following.items():
            row[tag] = score
    return table


@lru_cache(maxsize=50_000)
def guess_tags(word: str) -> list[tuple[int, float]]:
    """The tags that a word outside the vocabulary may take, going by its stem and its endings."""
    table: list[dict[State, float]] = [{_START: 0.0}, *({} for _ in word)]
    seen, open_tags = _parts()
    is_short = len(word) < _SHORT_WORD
    for start, row in enumerate(table[:-1]):
        ways = _ways_on(row)
        stems = ways.keys() & open_tags
        for end in range(start + 1, len(word) + 1) if ways else ():
            part, reached = word[start:end], table[end]
            scores = seen.get(part, {})
            if stems and (is_short or len(part) > 2):
                scores = _as_new_stem(part[-4:], len(part), part == word) | scores
            for tag in scores.keys() & ways.keys():
                emission = scores[tag]
                for before, score in ways[tag]:
                    if score + emission > reached.get((before, tag), -inf):
                        reached[before, tag] = score + emission
    return _whole_word_scores(table[-1])


def _ways_on(row: dict[State, float]) -> dict[int, list[tuple[int, float]]]:
    """For each tag that the next part may have, the tags before it and the score so far."""
    scores = sorted(row.values(), reverse=True)
    floor = scores[_KEPT_STATES - 1] - 1 if len(scores) >= _KEPT_STATES else -inf
    following, ways = model().LP_trans_nonfinal, defaultdict(list)
    for state, score in row.items():
        for tag, transition in following.get(state, ()) if score >= floor else ():
            ways[tag].append((state[1], score + transition))
    return ways


def _whole_word_scores(row: dict[State, float]) -> list[tuple[int, float]]:
    from numpy import logaddexp

    ends: dict[State, float] = {}
    for state, score in row.items():
        for end, transition in model().LP_trans_final.get(state, ()):
            ends[state[1], end] = max(score + transition, ends.get((state[1], end), -inf))
    found: dict[int, float] = {}
    for (_, end), score in ends.items():  # a word's tag is the negative of its last state's
        found[-end] = float(logaddexp(found[-end], score)) if -end in found else score
    return sorted(found.items(), key=_score, reverse=True) or [(_UNKNOWN, 0.0)]


def _as_new_stem(ending: str, length: int, is_whole: bool) -> dict[int, float]:
    """A part's score as a stem that the model never saw: by its length and its last letters."""
    by_length = _length_scores(min(length, _LONGEST_STEM), is_whole)
    by_ending = _ending_scores(ending[1:] if length <= len(ending) else ending)
    return dict(zip(_parts()[1], map(add, by_length, by_ending), strict=True))


@cache
def _length_scores(length: int, is_whole: bool) -> list[float]:
    tagger, penalty = model(), _ONE_PART * is_whole
    return [
        tagger.Int_t + tagger.LP_hapax_t[tag] + tagger.LP_len_t[tag][length] - penalty
        for tag in _parts()[1]
    ]


@lru_cache(maxsize=50_000)
def _ending_scores(ending: str) -> list[float]:
    """Under each tag of stems, the score of the longest end of `ending` that the model knows."""
    shorter = _ending_scores(ending[1:]) if ending else [0.0] * len(_parts()[1])
    endings = model().LP_s_t
    return [endings[tag].get(ending, each) for tag, each in zip(_parts()[1], shorter, strict=True)]


@cache
def _parts() -> tuple[dict[str, dict[int, float]], list[int]]:
    """Each known part's score under its tags, and the tags that take unknown parts."""
    tagger = model()
    seen: dict[str, dict[int, float]] = {}
    for tag, parts in tagger.LP_m_t.items():
        for part, score in parts.items():
            seen.setdefault(part, {})[tag] = score
    return seen, [tag for tag in tagger.LP_hapax_t if tag in tagger.LP_s_t]
