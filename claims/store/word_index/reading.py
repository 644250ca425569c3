"""Read turns for the index. Raw SQL takes a third of the time that the models do."""

from collections.abc import Sequence

from django.db import connection

from claims.models.word_index import SEGMENT_TURNS
from claims.sources.turns import ToolCall
from claims.store.bulk import among, select, unparsed
from claims.store.word_index.documents import Row, searched_text


def segment_rows(number: int) -> list[Row]:
    """Times come as text, which is quicker to read and to send to another process."""
    return select(
        "SELECT id, session, CAST(said_at AS TEXT), CAST(said_on AS TEXT), project_id, agent, "
        f"role, voice, delegated, text, {unparsed('tool')} FROM claims_turn "
        "WHERE id >= %s AND id < %s ORDER BY id",
        number * SEGMENT_TURNS,
        (number + 1) * SEGMENT_TURNS,
    )


def searched_texts(ids: Sequence[int]) -> dict[int, str]:
    """By id."""
    wanted = among(ids)
    with connection.cursor() as cursor:
        sql = f"SELECT id, text, tool FROM claims_turn WHERE id IN ({wanted.sql})"
        cursor.execute(sql, wanted.params)
        rows = cursor.fetchall()
    return {pk: searched_text(text, ToolCall.from_column(tool)) for pk, text, tool in rows}
