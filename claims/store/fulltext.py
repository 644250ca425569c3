"""The full-text indexes over claims and turns: FTS5 on SQLite, GIN on PostgreSQL.

Text reaches them only as quoted words, so it is never query syntax.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import connection, connections
from django.db.models import Q
from django.db.models.expressions import RawSQL

from claims.store.word_index import triggers

_WORD = re.compile(r"[^\W_]+")
# PostgreSQL would keep "a/b.py" and "-4471" whole, and "é" apart from "e". FTS5 does neither.
_AS_WORDS = (
    "regexp_replace(regexp_replace(normalize({}, NFD), '[\\u0300-\\u036f]', '', 'g'), "
    "'[!-/:-@[-`{{-~\\u2010-\\u2027]', ' ', 'g')"
)


@dataclass(frozen=True, slots=True)
class Index:
    """In `text` and `condition`, {0} stands for the row."""

    name: str
    table: str
    text: str
    condition: str

    @property
    def vector(self) -> str:
        return f"to_tsvector('english', {_AS_WORDS.format(self.text.format(self.table))})"


CLAIMS = Index("claims_fts", "claims_claim", "{0}.text", "true")
# What was said in conversation, as context for its claims. The rest of a long turn is a paste.
TURNS = Index(
    "turns_fts",
    "claims_turn",
    "substr({0}.text, 1, 2000)",
    "({0}.role IN ('owner', 'person') OR ({0}.role = 'agent' AND {0}.voice = 'chat'))",
)


def install(using: str = "default", **_: Any) -> None:
    """Create what is missing of these indexes, and of the triggers of the word index."""
    triggers.install(using)
    database = connections[using]
    tables = database.introspection.table_names()
    with database.cursor() as cursor:
        for index in (CLAIMS, TURNS):
            if index.table not in tables:
                continue
            if database.vendor == "sqlite":
                for statement in _sqlite_setup(index, exists=index.name in tables):
                    cursor.execute(statement)
            else:
                cursor.execute(
                    f"CREATE INDEX IF NOT EXISTS {index.name} ON {index.table} "
                    f"USING gin ({index.vector}) WHERE {index.condition.format(index.table)}"
                )


def purge() -> None:
    """Drop the words of deleted rows, which FTS5 only marks as deleted until it next merges."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            for index in (CLAIMS, TURNS):
                cursor.execute(f"INSERT INTO {index.name}({index.name}) VALUES ('optimize')")


def containing(text: str) -> Q:
    """Claims that hold every word of `text`."""
    phrases = [" ".join(found) for chunk in text.split() if (found := _WORD.findall(chunk))]
    if not phrases:
        return Q(text__contains=text.replace("\0", "").strip())
    return Q(id__in=RawSQL(*_select(CLAIMS, phrases, every=True)))


def rows_with(index: Index, phrases: Sequence[str]) -> str:
    """The ids of the rows that hold any of the phrases, with commas between.

    One string, because making a row for each id takes several times as long as finding it.
    """
    phrases = [" ".join(found) for phrase in phrases if (found := _WORD.findall(phrase))]
    if not phrases:
        return ""
    select, parameters = _select(index, phrases, every=False)
    joined = "group_concat(id)" if connection.vendor == "sqlite" else "string_agg(id::text, ',')"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {joined} FROM ({select}) AS found", parameters)
        return cursor.fetchone()[0] or ""


def _select(index: Index, phrases: list[str], *, every: bool) -> tuple[str, list[str]]:
    if connection.vendor == "sqlite":
        match = (" AND " if every else " OR ").join(f'"{phrase}"' for phrase in phrases)
        return f"SELECT rowid AS id FROM {index.name} WHERE {index.name} MATCH %s", [match]
    one = f"phraseto_tsquery('english', {_AS_WORDS.format('%s')})"
    query = (" && " if every else " || ").join([one] * len(phrases))
    where = f"{index.condition.format(index.table)} AND {index.vector} @@ ({query})"
    return f"SELECT id FROM {index.table} WHERE {where}", phrases


def _sqlite_setup(index: Index, *, exists: bool) -> Iterator[str]:
    name, table = index.name, index.table

    def row(of: str) -> str:
        return f"{of}.id, {index.text.format(of)}"

    def where(of: str) -> str:
        return f"WHERE {index.condition.format(of)}"

    if not exists:
        yield (
            f"CREATE VIRTUAL TABLE {name} USING fts5(text, content='', columnsize=0, "
            "tokenize='porter unicode61 remove_diacritics 2')"
        )
        yield f"INSERT INTO {name}(rowid, text) SELECT {row(table)} FROM {table} {where(table)}"
    add = f"INSERT INTO {name}(rowid, text) SELECT {row('new')} {where('new')};"
    remove = (
        f"INSERT INTO {name}({name}, rowid, text) SELECT 'delete', {row('old')} {where('old')};"
    )
    changed = " OR ".join(
        f"{part.format('old')} <> {part.format('new')}" for part in (index.text, index.condition)
    )
    trigger = f"CREATE TRIGGER IF NOT EXISTS {name}"
    yield f"{trigger}_add AFTER INSERT ON {table} BEGIN {add} END"
    yield f"{trigger}_remove AFTER DELETE ON {table} BEGIN {remove} END"
    yield f"{trigger}_change AFTER UPDATE ON {table} WHEN {changed} BEGIN {remove} {add} END"
