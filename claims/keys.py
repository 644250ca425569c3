"""Stable keys: the same input gives the same key in every store and every release."""

import hashlib


def make_key(*parts: object) -> str:
    """Sixteen hex digits. Stored data rests on this function, so it must never change."""
    joined = "\x1f".join(map(str, parts))
    return hashlib.blake2b(joined.encode("utf-8", "replace"), digest_size=8).hexdigest()
