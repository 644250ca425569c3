"""A queue for SQLite's writers, which has none: a busy writer would take the lock again and again.

A writer holds a file lock while it waits for SQLite's, and lets go once it has that. So whoever is
waiting comes before the next transaction of the one who is writing.
"""

import fcntl
import os
import time
from collections.abc import Callable
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper

from claims.store.read_only import ADVICE, ReadOnlyError, is_read_only

_WRITES = ("BEGIN IMMEDIATE", "INSERT", "UPDATE", "DELETE")
_PATIENCE = 5  # seconds; the holder may be a suspended process
_POLL = 0.001


def install(connection: BaseDatabaseWrapper, **_: Any) -> None:
    shared = connection.vendor == "sqlite" and connection.alias == "default"
    if shared and _in_turn not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _in_turn)


def _in_turn(
    execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]
) -> Any:
    connection = context["connection"]
    if not sql.startswith(_WRITES) or connection.connection.in_transaction:
        return execute(sql, params, many, context)
    if is_read_only():
        raise ReadOnlyError(ADVICE)
    gate = os.open(f"{connection.settings_dict['NAME']}-turn", os.O_RDWR | os.O_CREAT, 0o600)
    try:
        _enter(gate)
        return execute(sql, params, many, context)
    finally:
        os.close(gate)


def _enter(gate: int) -> None:
    deadline = time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        try:
            return fcntl.flock(gate, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            time.sleep(_POLL)
    return None
