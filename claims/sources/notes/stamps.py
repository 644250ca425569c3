"""Tell how far a note's date lines reach: most date what follows, but not all of them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import pairwise

from claims.dating.conventions import Conventions
from claims.dating.cues.titles import find_title_date
from claims.sources.notes.blocks import ITEM, Block
from claims.sources.notes.date_lines import date_label, split_date_line
from claims.sources.notes.sections import OTHER_DAY
from claims.sources.written_dates import UnclearDateError, find_written_date

Stamps = dict[str, tuple[str, str]]

LEAST_STAMPS = 3
_LONGEST_STAMP = 80
_MOST_WORDS = 3  # beside its date
_IN_ORDER = 0.8  # the share of steps from one stamp to the next that go the same way
_DIGIT_EARLY = re.compile(r"\D{0,30}\d")
_WORD = re.compile(r"[^\W\d_]{2,}")
_OPENS_AN_ENTRY = re.compile(r"[^\W\d_]+ [a-z]|[A-Za-z]+ed |[^\t]*\t+\w")  # or a row's cells
_OPENING_BLOCKS = 4  # a title, a place and the like may stand before the date of minutes


def loose_stamps(lines: list[str]) -> Stamps:
    """The date and the other words of each line that dates an entry in a way of the log's own.

    "Sam -- 2026-10-14 09:30" or "Session 4: 14 Oct 2026" is a stamp if the log has several, in
    order and apart. One alone may be an appointment: it gets no date, and only ends its entry.
    """
    found = {at: stamp for at, line in enumerate(lines) if (stamp := _loose_stamp(line))}
    in_order = run_one_way(day for day, _, _ in found.values())
    apart = all(at + 1 not in found or rest for at, (_, _, rest) in found.items())
    recur = len(found) >= LEAST_STAMPS and len({each[1] for each in found.values()}) > 1
    is_log = recur and in_order and apart
    return {
        lines[at].strip(): (written, rest) if is_log else ("", lines[at].strip())
        for at, (_, written, rest) in found.items()
    }


def run_one_way(days: Iterable[date | None]) -> bool:
    """Whether they mostly rise, or mostly fall, as the days of a log do."""
    steps = [later > day for day, later in pairwise(days) if day and later and day != later]
    return max(steps.count(True), steps.count(False)) >= _IN_ORDER * len(steps)


def _loose_stamp(line: str) -> tuple[date | None, str, str] | None:
    """Its day (if that needs no date order), the words that date it, and the entry on its line."""
    if (
        not _DIGIT_EARLY.match(line)
        or line.startswith(("  ", "\t", "#", "|"))
        or ITEM.match(line)
        or "[[" in line
    ):
        return None
    written = find_title_date(line[:_LONGEST_STAMP])
    if not (written and written.has_year) or split_date_line(line):
        return None
    before, after = line[: written.span[0]], line[written.span[1] :].strip()
    if OTHER_DAY.search(before) or "::" in before or "/" in before[-1:] + after[:1]:
        return None
    others = _WORD.findall(f"{before} {after}".partition("<")[0])
    is_label = len(others) <= _MOST_WORDS and not after.endswith((".", "!", "?"))
    rest = after if not before and _OPENS_AN_ENTRY.match(after) else ""
    if not (is_label or rest):
        return None
    title = written.text if rest else line.strip()  # whole, it may name a week or a run of days
    with suppress(UnclearDateError):
        if found := find_written_date(written.text, None, Conventions()):
            return found.day, title, rest
    return None, title, rest


def sole_date(blocks: list[Block]) -> tuple[str, str] | None:
    """The label and the date, where a note has one date and that is for all of it.

    So it is in minutes (`Date: 3/18/25`), a Notion page (`Created: …`) or under a dated title.
    """
    dated = [(at, written) for at, block in enumerate(blocks) if (written := _written(block))]
    labels = [date_label(blocks[at].text) for at, _ in dated]
    if sorted(labels) == ["created", "date"]:
        return "date", dated[labels.index("date")][1]
    if len(dated) != 1:
        return None
    (at, written), block = dated[0], blocks[dated[0][0]]
    is_title = block.level == 1 and at == 0
    opens = not block.level and at < _OPENING_BLOCKS and all(each.level for each in blocks[:at])
    if labels[0] or is_title or (opens and not ITEM.match(block.text)):
        return labels[0] or "date", written
    return None


def raise_bare_dates(blocks: list[Block]) -> list[Block]:
    """Where `### 14 Oct` is always followed by `## Progress`, the date is meant to stand above."""
    dated = [at for at, block in enumerate(blocks[:-1]) if block.level and _written(block)]
    bare = [
        at
        for at in dated
        if 0 < blocks[at + 1].level <= blocks[at].level and not _written(blocks[at + 1])
    ]
    if len(bare) < max(_IN_ORDER * len(dated), 2):
        return blocks
    raised = frozenset(dated)
    return [
        replace(block, level=1 if at in raised else max(block.level, 2)) if block.level else block
        for at, block in enumerate(blocks)
    ]


def lift_closing_stamps(blocks: list[Block]) -> list[Block]:
    """In a log whose entries are dated at the foot, move each date above its entry."""
    stamps = [at for at, block in enumerate(blocks) if _is_stamp(block)]
    if not stamps or not _closes(blocks, stamps[0], stamps[-1]):
        return blocks
    lifted: list[Block] = []
    position = 0
    for at in stamps:
        entry = blocks[position:at]
        top = _top_of_entry(entry, blocks[at + 1 : at + 2])
        # An entry's own dated heading outranks the moment at which it was posted.
        is_dated = any(map(_written, entry[max(top - 1, 0) :]))
        lifted += entry if is_dated else [*entry[:top], blocks[at], *entry[top:]]
        position = at + 1
    if position < len(blocks) and not blocks[position].level:
        lifted.append(Block("", blocks[position].line, level=1))  # what follows has no stamp yet
    return lifted + blocks[position:]


def _closes(blocks: list[Block], first: int, last: int) -> bool:
    """Whether the first stamp ends an entry: text is above it, and below it none of its own."""
    if first == 0 or blocks[first - 1].level:
        return False
    above = [block.level for block in blocks[:first] if block.level]
    if last == len(blocks) - 1:
        return True
    return bool(above) and 0 < blocks[first + 1].level <= above[-1]


def _top_of_entry(entry: list[Block], following: list[Block]) -> int:
    """The index after the heading that opens the entry, or 0 if it has none."""
    headings = [(at, block.level) for at, block in enumerate(entry) if block.level]
    if not headings:
        return 0
    # The next entry's heading shows the level of entries. The last is like those before it.
    level = following[0].level if following and following[0].level else headings[0][1]
    return next((at + 1 for at, each in reversed(headings) if each <= level), 0)


def _is_stamp(block: Block) -> bool:
    if block.level or block.is_code or ITEM.match(block.text) or "[[" in block.text:
        return False
    dated = split_date_line(block.text)
    return dated is not None and not dated[1] and date_label(block.text) != "created"


def _written(block: Block) -> str:
    if block.is_code:
        return ""
    if dated := split_date_line(block.text):
        return block.text if block.level and not date_label(block.text) else dated[0]
    return block.text if block.level and find_title_date(block.text) else ""
