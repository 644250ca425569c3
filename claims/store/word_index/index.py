"""The whole index in memory. A turn is known here by its row in `WordIndex.turns`."""

import threading
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from claims.models.word_index import Segment
from claims.store.read_only import is_read_only
from claims.store.word_index import building
from claims.store.word_index.documents import Part
from claims.store.word_index.joints import joints_of
from claims.store.word_index.segment import FACTS, Postings
from claims.store.word_index.words import spelled

Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]  # over all rows


class WordIndex:
    def __init__(self, segments: dict[str, Postings]) -> None:
        self.segments = segments  # by stamp
        facts = [segment.turns for segment in segments.values()] or [np.empty(0, FACTS)]
        self.turns = {name: np.concatenate([f[name] for f in facts]) for name in FACTS.names or ()}
        self.size = len(self.turns["id"])
        starts = np.cumsum([0, *map(len, facts)]).tolist()
        self._placed = list(zip(starts, segments.values(), strict=False))

    def holding_all(self, fragments: Iterable[str], phrases: Iterable[str] = ()) -> Mask:
        """Every turn that holds all these fragments of words and phrases, and a few that do not."""
        wanted = sorted({f.encode() for f in fragments}, key=lambda f: (f[:1] != b"\n", -len(f)))
        joints = np.concatenate([joints_of(spelled(phrase)) for phrase in ("", *phrases)])
        held = np.ones(self.size, bool)
        for start, segment in self._placed:
            here = held[start : start + len(segment.turns)]
            for fragment in wanted:
                if not here.any():
                    break
                if (places := segment.holding(fragment)) is not None:
                    here &= np.bincount(places, minlength=len(here)) > 0
            if len(joints) and len(left := np.flatnonzero(here)):
                here[left] = segment.joining(joints, left)
        return held

    def with_word(self, prefixes: Sequence[str], fits: Callable[[str], bool]) -> Rows:
        """The turns with a word that starts in one of these ways, and that `fits`."""
        held = np.zeros(self.size, bool)
        fitting = cache(lambda word: fits(word.decode()))
        for start, segment in self._placed:
            found = [p for prefix in prefixes for p in segment.starting(prefix.encode(), fitting)]
            if found:
                held[start:][np.concatenate(found)] = True
        return np.flatnonzero(held)

    @cached_property
    def sessions(self) -> Rows:
        """Each turn's session, numbered from the one that was last active."""
        names, second = self.turns["session"], self.turns["second"]
        # A session's turns come in runs, and sorting the runs is far less work.
        runs = np.flatnonzero(np.diff(names, prepend=~names[:1]))
        distinct, of_run = np.unique(names[runs], return_inverse=True)
        latest = np.full(len(distinct), np.iinfo(np.int64).min)
        if self.size:
            np.maximum.at(latest, of_run, np.maximum.reduceat(second, runs))
        rank = np.argsort(np.argsort(-latest, kind="stable"))
        return np.repeat(rank[of_run], np.diff(runs, append=self.size))

    @cached_property
    def in_order(self) -> Rows:
        """All rows, by session and then as they were said."""
        second = np.clip(self.turns["second"], 0, 2**36 - 1)
        # A branch is recorded just before the prompt that it is for, and with that prompt's time.
        follows = self.turns["part"] != Part.PROMPT
        return np.argsort(self.sessions << 37 | second << 1 | follows, kind="stable")

    @cached_property
    def episodes_in_order(self) -> Rows:
        """The episode of each of `in_order`: a prompt with all that followed, up to the next."""
        parts = self.turns["part"][self.in_order]
        opens = np.diff(self.sessions[self.in_order], prepend=-1) != 0
        return np.cumsum(opens | (parts == Part.PROMPT), dtype=np.intp) - np.intp(1)

    @cached_property
    def episodes(self) -> Rows:
        """Each turn's episode."""
        episodes = np.empty(self.size, np.intp)
        episodes[self.in_order] = self.episodes_in_order
        return episodes

    @cached_property
    def talk(self) -> NDArray[np.intp]:
        """How many words the prompts, replies and plans of each episode have."""
        said = self.turns["words"] * (self.turns["part"] <= Part.OUTLINE)
        return np.bincount(self.episodes, said)


_loaded = WordIndex({})
_loading = threading.Lock()


def current() -> WordIndex:
    """The index of the archive as it stands. Only the segments that changed are read or built."""
    global _loaded
    with _loading:
        stamps = building.stamps()
        if list(stamps.values()) != list(_loaded.segments):
            known = _loaded.segments
            _loaded = WordIndex(
                dict(
                    (stamp, known[stamp]) if stamp in known else _load(number, stamp)
                    for number, stamp in stamps.items()
                )
            )
        return _loaded


def _load(number: int, stamp: str) -> tuple[str, Postings]:
    stored = Segment.objects.filter(number=number, stamp=stamp)
    content = stored.values_list("content", flat=True).first()
    if content is None and is_read_only():
        stamp, content = f"unsaved {number}", building.content_of(number)
    elif content is None:
        stamp, content = building.build(number)
    return stamp, Postings.read(bytes(content))
