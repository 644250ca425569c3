"""A name for the stretch of time since the store last forgot something or was restored.

Whoever holds on to what they read, in a cache or in work under way, compares it before using that.
"""

import uuid

from claims.models.tombstones import Epoch
from claims.store.bulk import select


def current() -> str:
    return next((name for (name,) in select("SELECT name FROM claims_epoch")), "")


def advance(using: str = "default") -> None:
    Epoch.objects.using(using).update_or_create(pk=1, defaults={"name": uuid.uuid4().hex})
