"""The index of a few thousand turns: their sorted words, and the turns that hold each.

The words are one string, so that finding a part of a word is one scan of that string.
"""

import re
import struct
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import compress, islice

import numpy as np
from numpy.typing import NDArray

from claims.store.word_index.joints import (
    Bytes,
    Hashes,
    eight_bytes,
    hashes_of,
    joints_of,
    may_hold,
)
from claims.store.word_index.words import spelled

Places = NDArray[np.uint16]  # of turns, within a segment

# What filters and ranking need of a turn. `day` is an ordinal, and 0 stands for what is unknown.
FACTS = np.dtype(
    [
        ("id", "<i8"),
        ("session", "<i8"),
        ("second", "<i8"),
        ("day", "<i4"),
        ("project", "<i4"),
        ("agent", "<i8"),
        ("part", "u1"),
        ("words", "<u4"),  # how many different ones it has
        ("filter", "<u4"),  # the size of its filter of joints
    ]
)
HEADER = struct.Struct("<IIII")  # the numbers of turns, words, places and bytes of filters
_COMMON = 400  # a fragment that is found more often than this narrows nothing down


@dataclass(frozen=True, slots=True)
class Wanted:
    """What a turn must hold. A newline in a fragment stands for the start or the end of a word."""

    openings: list[bytes]  # the fragments that start a word, which are looked up
    joints: Hashes
    insides: list[bytes]  # the others, for which all words are scanned

    @classmethod
    def of(cls, fragments: Iterable[str], phrases: Iterable[str]) -> "Wanted":
        longest_first = sorted({f.encode() for f in fragments}, key=lambda f: (-len(f), f))
        joints = np.concatenate([joints_of(spelled(phrase)) for phrase in ("", *phrases)])
        return cls(
            [fragment for fragment in longest_first if fragment.startswith(b"\n")],
            hashes_of(joints).ravel(),
            [fragment for fragment in longest_first if not fragment.startswith(b"\n")],
        )


@dataclass(frozen=True, slots=True)
class Postings:
    turns: NDArray[np.void]  # of `FACTS`
    offsets: memoryview  # of the newline before each word, and of the last newline
    heads: memoryview  # the eight bytes from the start of each word, as numbers that sort alike
    bounds: NDArray[np.uint32]  # word n is in the turns at places[bounds[n]:bounds[n + 1]]
    places: Places
    filters: Bytes
    filter_bounds: NDArray[np.intp]  # turn n's filter starts at the nth
    content: bytes  # the stored form, which ends with the words

    @classmethod
    def read(cls, content: bytes) -> "Postings":
        turns, words, places, filters = HEADER.unpack_from(content)
        arrays, at = [], HEADER.size
        for kind, length in (
            ("<u4", words + 1),
            ("<u4", words + 1),
            ("<u2", places),
            (FACTS, turns),
            ("u1", filters),
        ):
            arrays.append(np.frombuffer(content, kind, length, at))
            at += arrays[-1].nbytes
        offsets = (arrays[0] + at).astype(np.uint32).data
        heads = eight_bytes(np.frombuffer(content, np.uint8, offset=at))[arrays[0][:-1] + 1]
        return cls(
            arrays[3],
            offsets,
            heads.byteswap().astype(np.uint64).data,
            arrays[1],
            arrays[2],
            arrays[4],
            np.concatenate([[0], np.cumsum(arrays[3]["filter"], dtype=np.intp)]),
            content,
        )

    def sifted(self, wanted: Wanted, enough: int = 0) -> NDArray[np.intp]:
        """The turns that may hold it. The cheapest tests come first, until so few are left."""
        left = self._narrowed(np.arange(len(self.turns)), wanted.openings, 0)
        left = may_hold(self.filters, self.filter_bounds, left, wanted.joints)
        return self._narrowed(left, wanted.insides, enough)

    def _narrowed(
        self, left: NDArray[np.intp], fragments: list[bytes], enough: int
    ) -> NDArray[np.intp]:
        for fragment in fragments:
            if len(left) > enough and (places := self.holding(fragment)) is not None:
                if not len(places):
                    return left[:0]
                held = np.zeros(len(self.turns), bool)
                held[places] = True
                left = left[held[left]]
        return left

    def holding(self, fragment: bytes) -> Places | None:
        """The turns with a word that holds the fragment, or None if a great many words do."""
        if fragment.startswith(b"\n"):
            first, end = self._range(fragment[1:])
            return self.places[self.bounds[first] : self.bounds[end]]
        finds = re.compile(re.escape(fragment)).finditer(self.content, self.offsets[0])
        offsets = [found.start() for found in islice(finds, _COMMON + 1)]
        if len(offsets) > _COMMON:
            return None
        if not offsets:
            return self.places[:0]
        following = np.searchsorted(self.offsets, np.array(offsets, np.uint32))
        starts, ends = self.bounds[following - 1].astype(np.intp), self.bounds[following]
        sizes = ends - starts
        return self.places[np.repeat(ends - np.cumsum(sizes), sizes) + np.arange(sizes.sum())]

    def starting(self, prefix: bytes, fits: Callable[[bytes], bool]) -> list[Places]:
        """The turns of each word that starts so, and that `fits`."""
        first, end = self._range(prefix)
        if first == end:
            return []
        words = self.content[self.offsets[first] : self.offsets[end]].split()
        return [self._places_of(n) for n in compress(range(first, end), map(fits, words))]

    def _range(self, prefix: bytes) -> tuple[int, int]:
        first = bisect_left(self.heads, int.from_bytes(prefix[:8].ljust(8, b"\0")))
        end = bisect_right(self.heads, int.from_bytes(prefix[:8].ljust(8, b"\xff")), first)
        if len(prefix) > 8:
            first = bisect_left(range(end), prefix, first, key=self._word)
            end = bisect_left(range(end), prefix + b"\xff", first, key=self._word)
        return first, end

    def _word(self, number: int) -> bytes:
        """With the newline that ends it."""
        return self.content[self.offsets[number] + 1 : self.offsets[number + 1] + 1]

    def _places_of(self, number: int) -> Places:
        return self.places[self.bounds[number] : self.bounds[number + 1]]
