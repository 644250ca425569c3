"""A window as Markdown, to paste into a stand-up note or a weekly report."""

import re
from collections.abc import Iterator
from datetime import date

from claims.dating.words import describe, describe_days
from claims.english.plurals import counted
from claims.query.listing.coverage import store_coverage, store_warnings
from claims.query.listing.outline import Day, outline
from claims.query.listing.sections import Section, Sections, caveat
from claims.query.result import Hit

MOST_ON_DAYS = 20_000
MOST_IN_SECTION = 500
_WRITTEN_OUT = (Section.SOMETIME, Section.ENDED, Section.PLANNED, Section.NEGATED)
# An underscore inside a word is no emphasis, and escaping it would spoil names from code.
_MARKUP = re.compile(r"[\\`*\[\]<>~]|&(?=#?\w{1,32};)|(?<![^\W_])_|_(?![^\W_])|^[#+-]")
_LIST_NUMBER = re.compile(r"^(\d{1,9})([.)])")


def as_markdown(sections: Sections, today: date, narrowed_to: str = "") -> str:
    """What happened is written out. The background is only counted."""
    window = sections.window
    lines = [f"# {describe_days(window.start, window.end)}"]
    if narrowed_to:
        lines += ["", f"Only {plain(narrowed_to)}."]
    hits = sections.on_days(0, MOST_ON_DAYS)
    for day in outline(hits):
        lines += _day(day)
    left_out = {"on later days": sum(sections.by_day().values()) - len(hits)}
    for section in Section:
        hits = sections.hits(section, 0, MOST_IN_SECTION) if section in _WRITTEN_OUT else []
        if hits:
            lines += ["", f"## {section.heading}", "", *(_dated(hit, today) for hit in hits)]
        left_out[f"under “{section.heading}”"] = sections.count(section) - len(hits)
    if left := [f"{counted(n, 'claim')} {where}" for where, n in left_out.items() if n > 0]:
        lines += ["", f"Not listed: {'; '.join(left)}."]
    for warning in store_warnings(store_coverage()):
        lines += ["", warning]
    return "\n".join(lines) + "\n"


def plain(text: str) -> str:
    """One line that a Markdown reader shows as it is."""
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return _LIST_NUMBER.sub(r"\1\\\2", escaped)


def _day(day: Day) -> Iterator[str]:
    yield from ("", f"## {describe_days(day.day, day.day)}")
    for project in day.projects:
        yield from ("", f"### {plain(project.name) or 'Notes and chats'}", "")
        for session in project.sessions:
            if session.headline:
                yield f"- **{plain(session.headline)}**"
            indent = "  " if session.headline else ""
            yield from (f"{indent}- {plain(hit.text)}" for hit in session.hits)


def _dated(hit: Hit, today: date) -> str:
    notes = filter(None, (describe(hit.anchor) if hit.anchor else "", caveat(hit, today)))
    return f"- {plain(hit.text)} ({'; '.join(notes)})"
