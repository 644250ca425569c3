"""A report as Markdown that can be pasted into a stand-up."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from urllib.parse import quote

from claims.dating.window import Window
from claims.dating.words import describe_days
from claims.text import printable_line
from claims.work.minutes import describe_minutes
from claims.work.pieces import Piece, Point, State
from claims.work.report import Report

_CODE_OR_MARK = re.compile(r"(`[^`]+`)|([\\`*\[\]<]|(?<!\w)_|_(?!\w)|^[#>+-](?= )|~(?=~))")
_NUMBERED = re.compile(r"/(pull|merge_requests|issues|pull-requests)/(\d+)$")


def report_markdown(report: Report) -> str:
    window = report.window
    period = describe_days(window.start, window.end)
    lines = [f"# Work, {period}"]
    if not report.work:
        lines += ["", "No coding work is recorded for these days."]
    for project in report.by_project():
        took = f" ({describe_minutes(project.minutes)})" if project.minutes else ""
        lines += ["", f"## {as_text(project.name) or 'No project'}{took}", ""]
        for piece in project.pieces:
            lines += _piece(piece, window)
    if report.other:
        lines += ["", "## Outside coding work", ""]
        lines += [f"- {as_text(p.text)} ({_when(p, window)})" for p in report.other]
    return "\n".join(lines) + "\n"


def as_text(text: str) -> str:
    """One line in which nothing but a code span is read as markup."""
    return _CODE_OR_MARK.sub(lambda found: found[1] or f"\\{found[2]}", printable_line(text))


def link_name(address: str) -> str:
    """ "#12" for a pull request or an issue, "!12" for a merge request."""
    numbered = _NUMBERED.search(address)
    if not numbered:
        return address.partition("://")[2]
    return f"{'!' if numbered[1] == 'merge_requests' else '#'}{numbered[2]}"


def _piece(piece: Piece, window: Window) -> Iterator[str]:
    facts = [] if piece.state is State.DONE else [piece.state.value]
    facts += [f"[{as_text(link_name(a))}]({quote(a, safe=':/#?=&%')})" for a in piece.links]
    facts.append(_days(piece.days, window))
    if piece.minutes:
        facts.append(describe_minutes(piece.minutes))
    by_model = {piece.title_by, *(point.written_by for point in piece.points)} - {"", "owner"}
    facts += [f"worded by {as_text(name)}" for name in sorted(by_model)]
    yield f"- **{as_text(piece.title)}** ({', '.join(facts)})"
    for point in piece.points:
        yield f"  - {as_text(point.text)}"
    for point in piece.open:
        yield f"  - {as_text(_left_open(point.text, piece))}"


def _left_open(text: str, piece: Piece) -> str:
    """ "Proposed: add a map" gives "Left open (proposed): add a map"."""
    labelled = re.match(
        r"(Proposed|To decide|[A-Z][a-z ]+, not (?:begun|finished|fixed)): (.+)", text
    )
    told = (piece.title, *(point.text.removeprefix("Planned: ") for point in piece.points[-1:]))
    if labelled and labelled[2].casefold() in map(str.casefold, told):
        return f"Left open: {labelled[1].lower()}"
    return f"Left open ({labelled[1].lower()}): {labelled[2]}" if labelled else f"Left open: {text}"


def _when(point: Point, window: Window) -> str:
    if not point.latest_day:
        return _days([point.day], window)
    first, last = (_days([day], window) for day in (point.day, point.latest_day))
    return f"some time from {first} to {last}"


def _days(days: Sequence[date], window: Window) -> str:
    """Weekdays within a week, and dates in anything longer."""
    first, last = days[0], days[-1]
    if (window.last - window.first).days >= 7:
        return describe_days(first, last)
    names = [describe_days(day, day)[:3] for day in days]
    unbroken = len(days) > 2 and (last - first).days == len(days) - 1
    if unbroken:
        return f"{names[0]}–{names[-1]}"
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
