"""Make a segment's stored form. It needs no database, so any process can."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from claims.store.word_index.documents import Row, documents
from claims.store.word_index.joints import (
    LOW_BYTES,
    Bytes,
    eight_bytes,
    filters_of,
    in_word,
    joined,
)
from claims.store.word_index.segment import FACTS, HEADER
from claims.store.word_index.words import composed, spelled

# Nine words in ten fit in eight bytes, which are then their code: numbers are far quicker to tell
# apart. A longer word's code is a serial number whose lowest byte is zero, as no letter is.
Codes = NDArray[np.uint64]
_Number = TypeVar("_Number", np.uint64, np.intp)

_AT_ONCE = 128  # turns, whose arrays fit in the processor's cache
_HASH_BITS = 16


class _Lot(NamedTuple):
    turns: NDArray[np.void]  # of `FACTS`
    filters: Bytes
    codes: Codes  # of its different words
    pairs: NDArray[np.intp]  # the index of a code, and below it the place of a turn that has it

    def ranked(self, codes: Codes, ranks: NDArray[np.intp]) -> NDArray[np.intp]:
        """Its pairs, with each word's rank in the whole segment in place of its index."""
        own = ranks[np.searchsorted(codes, self.codes)]
        return np.asarray(own[self.pairs >> 16] << 16 | self.pairs & 0xFFFF)


def pack(rows: Sequence[Row]) -> bytes:
    long: defaultdict[bytes, int] = defaultdict(count(0, 256).__next__)
    lots = [_lot(rows, first, long) for first in range(0, len(rows) or 1, _AT_ONCE)]
    codes = _different(np.concatenate([lot.codes for lot in lots]))
    words, ranks = _ranked(codes, list(long))
    pairs = np.concatenate([lot.ranked(codes, ranks) for lot in lots])
    pairs.sort()
    places = pairs.astype("<u2")
    bounds = np.searchsorted(pairs, np.arange(len(words) + 1) << 16).astype("<u4")
    offsets = np.cumsum([0, *(len(word) + 1 for word in words)]).astype("<u4")
    turns = np.concatenate([lot.turns for lot in lots])
    filters = np.concatenate([lot.filters for lot in lots])
    arrays = (offsets, bounds, places, turns, filters)
    header = HEADER.pack(len(turns), len(words), len(places), len(filters))
    return b"".join([header, *(a.tobytes() for a in arrays), b"\n".join([b"", *words, b""])])


def _lot(rows: Sequence[Row], first: int, long: defaultdict[bytes, int]) -> _Lot:
    facts, texts = documents(rows[first : first + _AT_ONCE])
    text, starts = joined([spelled(composed(text)) for text in texts])
    every, at = _coded(text, long)
    codes = _different(every)
    counts = np.diff(np.searchsorted(at, starts), append=len(at))
    pairs = _different(_indices(every, codes) << 16 | np.repeat(np.arange(len(texts)), counts))
    turns = np.array([(*known, 0, 0) for known in facts], FACTS)
    turns["words"] = np.bincount(pairs & 0xFFFF, minlength=len(turns))
    filters, turns["filter"] = filters_of(text, starts)
    return _Lot(turns, filters, codes, pairs + first)


def _coded(text: bytes, long: defaultdict[bytes, int]) -> tuple[Codes, NDArray[np.intp]]:
    """The code and the offset of each word of the text."""
    array = np.frombuffer(text, np.uint8)
    edges = np.flatnonzero(np.diff(in_word(array), prepend=False, append=False))
    starts, ends = edges[::2], edges[1::2]
    codes = eight_bytes(array)[starts] & LOW_BYTES[np.minimum(ends - starts, 8)]
    longer = np.flatnonzero(ends - starts > 8)
    spans = zip(starts[longer].tolist(), ends[longer].tolist(), strict=True)
    codes[longer] = [long[text[start:end]] for start, end in spans]
    return codes, starts


def _ranked(codes: Codes, long: list[bytes]) -> tuple[list[bytes], NDArray[np.intp]]:
    """The words of these codes, sorted, and each code's rank among them."""
    spelt = zip(codes.tolist(), codes.astype("<u8").view("S8").tolist(), strict=True)
    words = [short if code & 255 else long[code >> 8] for code, short in spelt]
    order = sorted(range(len(words)), key=words.__getitem__)
    return [words[number] for number in order], np.argsort(order)


def _different(numbers: NDArray[_Number]) -> NDArray[_Number]:
    """`np.unique`, in a fraction of the time."""
    ordered = np.sort(numbers)
    return np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])


def _indices(every: Codes, codes: Codes) -> NDArray[np.intp]:
    """`np.searchsorted`, but most are looked up by a hash."""
    table = np.zeros(2**_HASH_BITS, np.intp)
    table[_hashed(codes)] = np.arange(len(codes))
    indices = table[_hashed(every)]
    collided = np.flatnonzero(codes[indices] != every)
    indices[collided] = np.searchsorted(codes, every[collided])
    return indices


def _hashed(codes: Codes) -> NDArray[np.int64]:
    return (codes * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(64 - _HASH_BITS)).view(np.int64)
