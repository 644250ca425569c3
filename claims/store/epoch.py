"""A name for the stretch of time since the store last forgot something or was restored.

Whoever holds on to what they read, in a cache or in work under way, compares it before using that.
"""

import uuid

from claims.models.tombstones import Epoch


def current() -> str:
    return Epoch.objects.values_list("name", flat=True).first() or ""


def advance(using: str = "default") -> None:
    Epoch.objects.using(using).update_or_create(pk=1, defaults={"name": uuid.uuid4().hex})
