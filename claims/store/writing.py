"""One writer at a time, in short turns, on either database."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from django.db import connection, transaction

T = TypeVar("T")

BATCH = 400  # rows in one transaction, and values in one IN clause
_LOCK = 0x6D656D6F


@contextmanager
def writing() -> Iterator[None]:
    """A transaction that excludes other writers. SQLite's IMMEDIATE mode does that by itself.

    Keep each short: a ruling waits for the one under way, and then goes first. PostgreSQL queues
    the waiters, and `claims.store.write_queue` does so for SQLite.
    """
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_LOCK])
        yield


def batches(items: Iterable[T], size: int = BATCH) -> Iterator[list[T]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch
