"""Make, read and write rows by the thousand.

Django spends several times as long on a row as SQLite does. These do what its constructor,
iteration, `bulk_create` and `bulk_update` do, for plain models with no signals.

Each pays. Storing 4,000 claims on SQLite takes about a fifth more CPU time with Django's call in
place of `build` or `load`, and twice as much in place of `insert`. Rewriting them takes nearly four
times as much with `bulk_update`.
"""

import json
import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from datetime import UTC, date, datetime
from functools import cache, lru_cache
from itertools import chain
from operator import attrgetter, itemgetter
from typing import Any, NoReturn, TypeVar

import orjson
from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connection, models
from django.db.models.base import ModelState
from django.db.models.expressions import RawSQL

from claims.sources.fields import parse_stored_json
from claims.store.writing import batches

M = TypeVar("M", bound=models.Model)
T = TypeVar("T")

_MOST_ROWS = 256  # in one statement, which SQLite lets have 32,766 values


def _instant(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(" ").removesuffix("+00:00")


def _json(value: object) -> str:
    try:
        return orjson.dumps(value).decode()
    except orjson.JSONEncodeError:  # a lone surrogate, or a number beyond 64 bits
        return json.dumps(value)


_FOR_SQLITE: dict[str, Callable[[Any], str]] = {
    "JSONField": _json,
    "DateField": date.isoformat,
    "DateTimeField": _instant,
}
_FROM_SQLITE: dict[str, Callable[[Any], Any]] = {
    "JSONField": parse_stored_json,
    "DateTimeField": lambda moment: datetime.combine(moment, moment.time(), UTC),
}


def once_each(from_json: Callable[[Any], T]) -> Callable[[Any], T]:
    """For a JSON column that many rows have alike, and that gives something frozen."""
    from_text = lru_cache(maxsize=1024)(lambda text: from_json(parse_stored_json(text)))
    return lambda data: from_text(_json(data))


def read_dates_quickly(**_: Any) -> None:
    """Call it after Django has set its own converters."""
    sqlite3.register_converter("date", _day)
    sqlite3.register_converter("datetime", lambda stored: datetime.fromisoformat(stored.decode()))


@lru_cache(maxsize=2**14)
def _day(stored: bytes) -> date:
    return date.fromisoformat(stored.decode())


def build(model: type[M], **columns: Any) -> M:
    """`model(**columns)`. Give a foreign key by its column: `turn_id`."""
    constant, computed = _defaults(model)
    for name, default in computed:
        if name not in columns:
            columns[name] = default()
    return _instance(model, constant | columns, stored=False)


def load(rows: models.QuerySet[M], *only: str) -> list[M]:
    """`list(rows)`, or `list(rows.only(...))`."""
    names = only or [field.attname for field in rows.model._meta.concrete_fields]
    return [
        _instance(rows.model, dict(zip(names, values, strict=True)), stored=True)
        for values in fetch(rows, names)
    ]


def fetch(rows: models.QuerySet[M], names: Sequence[str]) -> Iterable[tuple[Any, ...]]:
    """`rows.values_list(*names)`."""
    if connection.vendor != "sqlite":
        return rows.values_list(*names)
    try:
        sql, params = rows.values_list(*names).query.sql_with_params()
    except EmptyResultSet:
        return ()
    with connection.cursor() as cursor:
        columns: list[Iterable[Any]] = [*zip(*cursor.execute(sql, params).fetchall(), strict=True)]
    for at, name in enumerate(names if columns else ()):
        if convert := _FROM_SQLITE.get(rows.model._meta.get_field(name).get_internal_type()):
            columns[at] = [None if value is None else convert(value) for value in columns[at]]
    return zip(*columns, strict=True)


def select(sql: str, *params: Any) -> list[tuple[Any, ...]]:
    """For a query that Django is slow to word, or whose rows it is slow to read."""
    with connection.cursor() as cursor:
        cursor.execute(sql, params)
        return list(cursor.fetchall())


def unparsed(column: str) -> str:
    """SQL for a JSON column as `parse_stored_json` takes it. Bytes are the quickest to pass on."""
    return f"CAST({column} AS BLOB)" if connection.vendor == "sqlite" else column


class _Nothing(RawSQL):
    """With a plain NULL, `exclude` would leave out every row."""

    def as_sql(self, compiler: Any, connection: Any) -> NoReturn:
        raise EmptyResultSet


def among(values: Collection[int] | Collection[str]) -> RawSQL:
    """The right side of `__in`, for any number of ids or keys."""
    if connection.vendor == "sqlite":
        return RawSQL("SELECT value FROM json_each(%s)", [json.dumps([*values])])
    if not values:
        return _Nothing("NULL", [])
    kind = "bigint" if isinstance(next(iter(values)), int) else "text"
    return RawSQL(f"SELECT unnest(%s::{kind}[])", [[*values]])


def insert(rows: Iterable[models.Model]) -> None:
    """Store new rows of one model, and give each its id. Call it inside `writing`."""
    rows = list(rows)
    if not rows:
        return
    model = type(rows[0])
    if connection.vendor != "sqlite":
        model._default_manager.bulk_create(rows)
        return
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ",".join(f'"{field.column}"' for field in fields)
    marks, primary = f"({','.join('?' * len(fields))})", model._meta.pk.attname
    values_of = itemgetter(*(field.attname for field in fields))
    for batch in _statements(rows):
        values = _values((values_of(vars(row)) for row in batch), fields)
        sql = f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES '
        with connection.wrap_database_errors:
            done = connection.connection.execute(sql + ",".join([marks] * len(batch)), values)
        # One statement's ids are consecutive, since there is no other writer.
        for pk, row in enumerate(batch, done.lastrowid - len(batch) + 1):
            row.__dict__[primary], row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS


def _statements(rows: list[models.Model]) -> Iterator[list[models.Model]]:
    """Many rows in each, because the full-text index is flushed after every statement.

    Their sizes are powers of two, because SQLite keeps a compiled statement of every size.
    """
    while rows:
        size = min(2 ** (len(rows).bit_length() - 1), _MOST_ROWS)
        yield rows[:size]
        rows = rows[size:]


def update(rows: Sequence[models.Model], names: Collection[str]) -> None:
    """Save these columns of stored rows of one model."""
    if not (rows and names):
        return
    meta = rows[0]._meta
    fields = [field for field in meta.concrete_fields if {field.name, field.attname} & {*names}]
    changes = ",".join(f'"{field.column}"=%s' for field in fields)
    values_of = attrgetter(*(field.attname for field in (*fields, meta.pk)))
    values = batches(_values(map(values_of, rows), [*fields, meta.pk]), len(fields) + 1)
    with connection.cursor() as cursor:
        sql = f'UPDATE "{meta.db_table}" SET {changes} WHERE "{meta.pk.column}"=%s'
        cursor.executemany(sql, list(values))


def _values(rows: Iterable[tuple[Any, ...]], fields: Sequence[Any]) -> list[Any]:
    """Every row's values in one list, as the database takes them."""
    values, width = [*chain.from_iterable(rows)], len(fields)
    on_sqlite = connection.vendor == "sqlite"
    for at, field in enumerate(fields):
        column = values[at::width]
        if not on_sqlite:
            values[at::width] = [field.get_db_prep_save(value, connection) for value in column]
        elif adapt := _FOR_SQLITE.get(field.get_internal_type()):
            values[at::width] = [None if value is None else adapt(value) for value in column]
    return values


def _instance(model: type[M], columns: dict[str, Any], stored: bool) -> M:
    row = model.__new__(model)
    columns["_state"] = state = ModelState()
    if stored:
        state.adding, state.db = False, DEFAULT_DB_ALIAS
    row.__dict__ = columns
    return row


@cache
def _defaults(model: type[models.Model]) -> tuple[dict[str, Any], list[tuple[str, Any]]]:
    fields = model._meta.concrete_fields
    constant = {
        f.attname: f.get_default() for f in fields if not callable(f.default) or not f.has_default()
    }
    return constant, [(f.attname, f.default) for f in fields if f.attname not in constant]
