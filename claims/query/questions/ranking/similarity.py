"""How near claims are to a question in meaning."""

import threading
from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np
from django.db import connection
from numpy.typing import NDArray

from claims.errors import MemorywebError
from claims.models import Embedding
from claims.query.embedding import backlog, claim_count, embed_all
from claims.query.encoder import DIMENSIONS, Vectors, failed_lately, is_enabled, load_encoder
from claims.query.questions.ranking.scope import Ids, Scope, as_ids
from claims.store.bulk import among

SMALL_BACKLOG = 2000  # claims that a command embeds before it answers: a few seconds' work
_CHUNK = 20_000
_WORDS = DIMENSIONS // 64


@dataclass(frozen=True, slots=True)
class _Signs:
    """One bit for each dimension of each vector: enough to shortlist by, in an eighth of the room.

    It may still hold claims that are gone. They only waste a place on the shortlist.
    """

    claims: Ids = field(default_factory=lambda: as_ids(()))
    bits: NDArray[np.uint64] = field(default_factory=lambda: np.zeros((_WORDS, 0), np.uint64))
    store: str = ""
    newest: tuple[int, int, bytes] | None = None  # its row


_signs = _Signs()
_refreshing = threading.Lock()


class Meaning:
    """A question's vector."""

    def __init__(self, vector: Vectors) -> None:
        self._vector = vector.astype(np.float32) / np.linalg.norm(vector)
        signs = _current_signs()
        self._claims = signs.claims
        differing = np.zeros(len(signs.claims), np.uint16)
        for word, own in zip(signs.bits, _pack(vector[None]), strict=True):
            differing += np.bitwise_count(word ^ own)
        self._agreement = -differing.astype(np.float32)

    def nearest(self, scope: Scope, count: int) -> list[int]:
        return scope.best(self._claims, self._agreement, count)

    def cosines(self, pks: Collection[int]) -> dict[int, float]:
        """For those of the claims that have a vector."""
        rows = dict(Embedding.objects.filter(claim__in=among(pks)).values_list("claim", "vector"))
        vectors = _matrix(rows.values()).astype(np.float32)
        cosines = vectors @ self._vector / np.linalg.norm(vectors, axis=1).clip(min=1)
        return dict(zip(rows, cosines.tolist(), strict=True))


def meaning_of(text: str, *, catch_up: bool) -> tuple[Meaning | None, list[str]]:
    """The vector, if the model can be used, and what the owner should know about that."""
    if not is_enabled() or not (total := claim_count()):
        return None, []
    try:
        encode = load_encoder(fetch=catch_up and not failed_lately())
    except MemorywebError as error:
        return None, [f"Ranked by full text alone. {error}"]
    waiting = backlog()
    if catch_up and 0 < waiting <= SMALL_BACKLOG:
        embed_all(encode=encode)
        waiting = 0
    warnings = []
    if waiting:
        warnings.append(
            f"{waiting:,} of {total:,} claims are not embedded yet, and are ranked by full text "
            "alone. `memoryweb serve` or `memoryweb embed` embeds them."
        )
    return Meaning(encode([text])[0]) if waiting < total else None, warnings


def _current_signs() -> _Signs:
    """Read only the vectors that were added since the last question."""
    global _signs
    with _refreshing:
        signs, store = _signs, str(connection.settings_dict["NAME"])
        newest = signs.newest
        if not newest or signs.store != store or _rows_from(newest[0], 1) != [newest]:
            signs, newest = _Signs(), None
        claims, bits = [signs.claims], [signs.bits]
        while rows := _rows_from(newest[0] + 1 if newest else 0, _CHUNK):
            claims.append(as_ids(row[1] for row in rows))
            bits.append(_pack(_matrix([row[2] for row in rows])))
            newest = rows[-1]
        if len(claims) > 1:
            signs = _Signs(np.concatenate(claims), np.hstack(bits), store, newest)
        _signs = signs
        return signs


def _rows_from(pk: int, count: int) -> list[tuple[int, int, bytes]]:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT id, claim_id, vector FROM claims_embedding WHERE id >= %s ORDER BY id LIMIT %s",
            [pk, count],
        )
        return list(cursor.fetchall())


def _matrix(vectors: Collection[bytes | memoryview]) -> Vectors:
    return np.frombuffer(b"".join(vectors), np.int8).reshape(-1, DIMENSIONS)


def _pack(vectors: Vectors) -> NDArray[np.uint64]:
    return np.ascontiguousarray(np.packbits(vectors > 0, axis=1).view(np.uint64).T)
