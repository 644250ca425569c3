"""Reads the usage out of a reply as it passes, whether streamed or compressed."""

import zlib
from collections.abc import Mapping
from decimal import Decimal

from claims.models.prices import Usage, surcharge
from memoryweb.gateway.messages import Json, loads

ENCODINGS = ("gzip", "deflate", "identity")

_MOST_HELD = 32_000_000  # bytes


class Meter:
    """A reply that it cannot read counts as no tokens, and is passed on all the same."""

    def __init__(self, headers: Mapping[str, str]) -> None:
        self._streamed = headers.get("content-type", "").startswith("text/event-stream")
        compressed = headers.get("content-encoding", "identity") != "identity"
        self._inflater = zlib.decompressobj(zlib.MAX_WBITS | 32) if compressed else None
        self._held = bytearray()
        self._counts: Json = {}
        self._lost = False

    def feed(self, chunk: bytes) -> None:
        if self._lost:
            return
        try:
            self._held += self._inflater.decompress(chunk, _MOST_HELD) if self._inflater else chunk
        except zlib.error:
            self._lost = True
        self._lost |= len(self._held) >= _MOST_HELD
        if self._streamed and (end := self._held.rfind(b"\n") + 1):
            for line in self._held[:end].splitlines():
                if line.startswith(b"data:") and b'"usage"' in line:
                    self._read(line[5:])
            del self._held[:end]

    def usage(self) -> Usage:
        if not self._streamed:
            self._read(self._held)
        try:
            return Usage.from_api(self._counts)
        except (ValueError, TypeError, AttributeError, OverflowError):
            return Usage()

    def surcharge(self) -> Decimal:
        """Call it after `usage`."""
        return surcharge(self._counts)

    def _read(self, data: bytearray) -> None:
        """A stream's later counts are totals, and replace the earlier."""
        try:
            event = loads(bytes(data))
            counts = (event.get("message") or event).get("usage") or {}
            self._counts |= {name: n for name, n in counts.items() if n is not None}
        except (ValueError, AttributeError, RecursionError):
            pass
