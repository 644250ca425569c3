"""Read a log that is kept as a table: `| 14/10/2026 | 2 | Sanded the hull |`.

Each row is an entry. Other tables have dates too, such as a syllabus: so the file's name or the
table's head must say that it records work.
"""

import re

from claims.dating.cues.titles import find_title_date
from claims.sources.notes.stamps import Stamps

_BETWEEN = re.compile(r"\s*\t\s*| {2,}")
_DATE_COLUMN = re.compile(r"(?i)[*_]*date(?: ?\(.*\))?[*_:]*")
_A_LOG = re.compile(r"(?i)log(?:book)?s?\b|diary|journal|time[ _-]?sheet")
_OF_WORK = re.compile(r"(?i)\b(?:hours|hrs|spent|done|did|progress|accomplish\w+|worked)\b")


def time_sheet_rows(name: str, lines: list[str]) -> Stamps:
    """Each row's date, and its other cells as paragraphs. An empty date repeats the one above."""
    rows: Stamps = {}
    column, written = None, ""
    for line in map(str.strip, lines):
        is_ruled = line.startswith("|")
        if column is None and "date" not in line.lower():
            continue
        cells = [*map(str.strip, line.strip("|").split("|"))] if is_ruled else _BETWEEN.split(line)
        heads = [at for at, cell in enumerate(cells) if _DATE_COLUMN.fullmatch(cell)]
        if heads and len(cells) > 1 and not find_title_date(line):
            is_log = _A_LOG.search(name) or _OF_WORK.search(line)
            column, written = heads[0] if is_log else None, ""
        elif column is None or len(cells) <= max(column, 1):
            column = None if not line or line.strip("-=+ ") else column  # a rule does not end it
        elif find_title_date(cells[column]) or (is_ruled and not cells[column]):
            written = cells.pop(column) or written
            rows[line] = (written, "\n\n".join(filter(None, cells)))
        elif is_ruled and any(map(str.isalnum, line)):  # "Total" is of no row's day
            written = cells[column]
            rows[line] = (written, "\n\n".join(filter(None, cells)))
    return rows
