"""Tell which turns cannot hold a phrase, though they hold each of its words.

A joint is the six bytes around a space or around the end of a word, or else a short word with two
bytes on each side: "the is of" has the joints "the is", " is of" and "e is o". Each turn has a
Bloom filter of its joints.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Joints = NDArray[np.uint64]
# Times a filter's size and shifted by 28, each gives a bit of that filter.
Hashes = NDArray[np.intp]

LOW_BYTES = np.array([256**n - 1 for n in range(9)], np.uint64)

_BEFORE, _WIDTH = 3, 6  # bytes
_SHORT_WORD = 4  # bytes, so that its joint has at most eight
_BITS_A_JOINT = 6  # repeats included. About one turn in 40 then passes a joint that it lacks
_MULTIPLIERS = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93], np.uint64)
_SPACE = ord(" ")
_BITS = np.array([1 << bit for bit in range(8)], np.uint8)


def joined(texts: Sequence[bytes]) -> tuple[bytes, NDArray[np.intp]]:
    """As one text in which no word runs on from one to the next, and where each starts."""
    return b"\0".join([*texts, b""]), np.cumsum([0, *(len(text) + 1 for text in texts)])[:-1]


def in_word(text: Bytes) -> NDArray[np.bool_]:
    """Which bytes of a `spelled` text are of letters and digits."""
    return (text - np.uint8(ord("0")) < 10) | (text - np.uint8(ord("a")) < 26) | (text > 127)


def eight_bytes(text: Bytes) -> NDArray[np.uint64]:
    """For each offset, the eight bytes from there on as one number, the first being lowest."""
    padded = np.concatenate([text, np.zeros(8, np.uint8)])
    return np.ndarray(len(text), "<u8", padded.data, strides=(1,))


def joints_of(text: bytes) -> Joints:
    """Of a `spelled` phrase."""
    kinds = _joints(np.frombuffer(b" ".join(text.split()), np.uint8))
    return np.unique(np.concatenate([joints for _, joints in kinds]))


def hashes_of(joints: Joints) -> Hashes:
    """A row for each hash function."""
    return (_MULTIPLIERS[:, None] * joints >> np.uint64(33)).view(np.int64)


def filters_of(text: bytes, starts: NDArray[np.intp]) -> tuple[Bytes, NDArray[np.intp]]:
    """The filters of some `spelled` and `joined` turns, end to end, and the size of each."""
    array = np.frombuffer(text, np.uint8)
    repeated = np.zeros(len(array), bool)
    repeated[1:] = (array[1:] == _SPACE) & (array[:-1] == _SPACE)
    kinds = _joints(array[~repeated])
    starts = starts - np.searchsorted(np.flatnonzero(repeated), starts)
    counts = [np.diff(np.searchsorted(at, starts), append=len(at)) for at, _ in kinds]
    sizes = np.sum(counts, axis=0) * _BITS_A_JOINT // 8 + 1
    bits = np.zeros(8 * sizes.sum(), bool)
    for (_, joints), count in zip(kinds, counts, strict=True):
        firsts = np.repeat(8 * (np.cumsum(sizes) - sizes), count)
        bits[firsts + (hashes_of(joints) * np.repeat(sizes, count) >> 28)] = True
    return np.packbits(bits, bitorder="little"), sizes


def may_hold(
    filters: Bytes, bounds: NDArray[np.intp], turns: NDArray[np.intp], hashes: Hashes
) -> NDArray[np.intp]:
    """Those of the turns whose filters have all the bits. The first few rule most of them out."""
    for some in (hashes[:2], hashes[2:6], hashes[6:]):
        if len(turns) and len(some):
            firsts = bounds[turns]
            places = some[:, None] * (bounds[turns + 1] - firsts) >> 28
            turns = turns[(filters[firsts + (places >> 3)] & _BITS[places & 7]).all(axis=0)]
    return turns


def _joints(text: Bytes) -> list[tuple[NDArray[np.intp], Joints]]:
    """For each kind, where they start and their bytes. The text has no two spaces in a row."""
    count, word, eight = max(0, len(text) - _WIDTH + 1), in_word(text), eight_bytes(text)
    middle, before = slice(_BEFORE, _BEFORE + count), slice(_BEFORE - 1, _BEFORE - 1 + count)
    ends = np.flatnonzero((text[middle] == _SPACE) | (word[before] & ~word[middle]))
    spaces = np.flatnonzero(text[1:-1] == _SPACE)  # the offset of the byte before each
    lengths = np.diff(spaces) - 1
    short = np.flatnonzero(lengths <= _SHORT_WORD)
    return [
        (ends, eight[ends] & LOW_BYTES[_WIDTH]),
        (spaces[short], eight[spaces[short]] & LOW_BYTES[lengths[short] + 4]),
    ]
