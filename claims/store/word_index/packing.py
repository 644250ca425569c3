"""Name the packing of a segment without loading numpy, which only the process that packs needs."""

from collections.abc import Sequence

from claims.store.word_index.documents import Row


def pack_rows(rows: Sequence[Row]) -> bytes:
    from claims.store.word_index.packer import pack

    return pack(rows)
