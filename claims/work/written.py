"""Keep a title and points that a language model wrote for a piece of work."""

from collections.abc import Sequence
from dataclasses import replace

from claims.models.work import WorkPiece
from claims.store.writing import writing
from claims.text import one_line
from claims.work.pieces import Point
from claims.work.rebuild import refresh


def keep_written(piece_id: str, digest: str, title: str, points: Sequence[Point], by: str) -> bool:
    """They stand until the piece changes. False if it has changed since `digest` was read."""
    refresh()
    marked = [replace(point, written_by=by).to_json() for point in points]
    written = {"by": by, "title": one_line(title), "points": marked}
    with writing():
        return bool(WorkPiece.objects.filter(pk=piece_id, digest=digest).update(written=written))
