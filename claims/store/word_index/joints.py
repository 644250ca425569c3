"""Tell which turns cannot hold a phrase, though they hold each of its words.

A joint is the six bytes around a space or around the end of a word: "the is of" has the joints
"the is" and " is of". Each turn has a Bloom filter of its joints.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Joints = NDArray[np.uint64]

_BEFORE, _WIDTH = 3, 6  # bytes
_BITS_A_JOINT = 6  # repeats included. About one turn in 40 then passes a joint that it lacks
_MULTIPLIERS = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93], np.uint64)
_AT_ONCE = 128  # turns, whose arrays fit in the processor's cache
_SPACE = ord(" ")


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
    return np.unique(_joints(np.frombuffer(b" ".join(text.split()), np.uint8))[1])


def filters_of(texts: Sequence[bytes]) -> tuple[Bytes, NDArray[np.intp]]:
    """The filters of these `spelled` turns, end to end, and the size of each."""
    made = [_filters(texts[at : at + _AT_ONCE]) for at in range(0, len(texts) or 1, _AT_ONCE)]
    filters, sizes = map(np.concatenate, zip(*made, strict=True))
    return filters, sizes


def _filters(texts: Sequence[bytes]) -> tuple[Bytes, NDArray[np.intp]]:
    text, starts = joined(texts)
    array = np.frombuffer(text, np.uint8)
    repeated = np.zeros(len(array), bool)
    repeated[1:] = (array[1:] == _SPACE) & (array[:-1] == _SPACE)
    offsets, joints = _joints(array[~repeated])
    starts -= np.searchsorted(np.flatnonzero(repeated), starts)
    counts = np.diff(np.searchsorted(offsets, starts), append=len(offsets))
    sizes = counts * _BITS_A_JOINT // 8 + 1
    firsts = np.repeat(8 * (np.cumsum(sizes) - sizes), counts)
    bits = np.zeros(8 * sizes.sum(), bool)
    for places in _places(joints, np.repeat(sizes, counts)):
        bits[firsts + places] = True
    return np.packbits(bits, bitorder="little"), sizes


def may_hold(
    filters: Bytes, firsts: NDArray[np.intp], sizes: NDArray[np.intp], joints: Joints
) -> NDArray[np.bool_]:
    """For the filters of these sizes that start at these offsets, whether each has all joints."""
    held = np.ones(len(sizes), bool)
    for places in _places(joints[:, None], sizes):
        held &= (filters[firsts + (places >> 3)] >> (places & 7) & 1).all(axis=0)
    return held


def _joints(text: Bytes) -> tuple[NDArray[np.intp], Joints]:
    """Where each starts, and its bytes. The text has no two spaces in a row."""
    count, word = max(0, len(text) - _WIDTH + 1), in_word(text)
    middle, before = slice(_BEFORE, _BEFORE + count), slice(_BEFORE - 1, _BEFORE - 1 + count)
    offsets = np.flatnonzero((text[middle] == _SPACE) | (word[before] & ~word[middle]))
    return offsets, eight_bytes(text)[offsets] & np.uint64(256**_WIDTH - 1)


def _places(joints: Joints, sizes: NDArray[np.intp]) -> Iterator[NDArray[np.intp]]:
    """For each hash, the joints' bits in filters of these sizes."""
    for multiplier in _MULTIPLIERS:
        yield (joints * multiplier >> np.uint64(33)).view(np.int64) * sizes >> 28
