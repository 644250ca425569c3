"""Split an org file into blocks.

In org a heading is often the entry itself: `** 18:20 Replaced the chain`, `*** DONE Pay the rent`.
Such a heading gives a paragraph too, with the lines that say when it was closed or clocked.
"""

import re
from collections.abc import Iterator

from claims.dating.cues.titles import find_title_date
from claims.english.markup import Task, plain
from claims.sources.notes.blocks import Block, Opens, code_block, split_prose
from claims.sources.notes.date_lines import split_date_line

_HEADING = re.compile(r"(\*{1,20}) +(.*)")
_BEGIN = re.compile(r"(?i)\s*#\+begin_(\w+)")
# Settings, comments, and the changes of state that org itself logs.
_IGNORED = re.compile(
    r'\s*(?:#(?:\+| |$)|- (?:State "|(?:Note taken|Refiled) on \[|Rescheduled from ")|:END:)'
)
_BOOKKEEPING = re.compile(r"\s*(?:(?:CLOSED|SCHEDULED|DEADLINE|CLOCK): |:[\w-]+:(?:\s|$))")
_CHANGED_TO_DONE = re.compile(r'\s*- State "DONE"[^\[]*(\[\d{4}-\d\d-\d\d[^\]]*\])')
_CREATED = re.compile(r"(?i)\s*:(?:created|date):\s+(.*)")
_TIMED = re.compile(r"\d\d?:\d\d(?: ?[AaPp][Mm])?\s+(?P<entry>.+)")
_LEAST_WORDS = 3  # a shorter heading is a label


def split_org(lines: list[str], opens: Opens) -> Iterator[Block]:
    starts = [number for number, line in enumerate(lines) if _HEADING.match(line)]
    yield from _body(lines, 0, starts[0] if starts else len(lines), opens)
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        below = next((at for at in range(start + 1, end) if not _BOOKKEEPING.match(lines[at])), end)
        bookkeeping = lines[start + 1 : below] + _closing(lines[start:end])
        yield from _heading(lines[start], bookkeeping, start + 1)
        yield from _body(lines, below, end, opens)


def _closing(task: list[str]) -> list[str]:
    """org can log a task's changes of state in place of `CLOSED`. The last one to DONE counts."""
    stamps = [found[1] for found in map(_CHANGED_TO_DONE.match, task) if found]
    if not stamps or any("CLOSED: " in line for line in task):
        return []
    is_done = plain(task[0].lstrip("* ")).task is Task.DONE  # one that repeats is open again
    return [f"CLOSED: {max(stamps)}"] if is_done else []


def _heading(line: str, bookkeeping: list[str], number: int) -> Iterator[Block]:
    stars, title = line.split(" ", 1)
    title, level = title.strip(), len(stars)
    kept = "".join(f"\n{each.strip()}" for each in bookkeeping)
    if dated := split_date_line(title):
        yield Block(dated[0], number, level)
        entry = dated[1]
    else:
        is_task = plain(title).task is not None
        # A date in a task's heading is when it is due, not when the text below was written.
        yield Block("" if is_task else title, number, level)
        timed = _TIMED.fullmatch(title)
        is_sentence = len(plain(title).text.split()) >= _LEAST_WORDS and not find_title_date(title)
        is_entry = is_task or "CLOCK:" in kept or is_sentence
        entry = timed["entry"] if timed else title * is_entry
    if created := next(filter(None, map(_CREATED.match, bookkeeping)), None):
        yield Block(created[1], number)
    if plain(entry).text:
        yield Block(entry + kept, number)


def _body(lines: list[str], start: int, end: int, opens: Opens) -> Iterator[Block]:
    while start < end:
        begin = next((at for at in range(start, end) if _BEGIN.match(lines[at])), end)
        prose = ["" if _IGNORED.match(line) else line for line in lines[start:begin]]
        yield from split_prose(prose, start + 1, opens, has_headings=False)
        if begin == end:
            return
        ends = (at for at in range(begin, end) if lines[at].strip().lower().startswith("#+end_"))
        start = next(ends, end) + 1
        if inside := lines[begin + 1 : start - 1]:
            yield code_block(inside, begin + 2)
