"""Date a note as a whole, from its fields, its one date line or its name.

A date alone does not make a journal. A topic's note has a `created` field and an article has a
`date`, and neither is a record of that day: they give a reference date, but no entry.
"""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import pairwise
from pathlib import Path
from statistics import median

from claims.dating.conventions import Conventions, DateOrder
from claims.dating.cues.titles import find_title_date
from claims.dating.lexicon import WEEKDAY_NAMES
from claims.dating.said import day_of
from claims.sources.fields import as_said
from claims.sources.notes import periods
from claims.sources.notes.blocks import Block
from claims.sources.notes.entries.posts import days_of_post
from claims.sources.notes.front_matter import Fields
from claims.sources.notes.names import POST, by_name, order_in_folder
from claims.sources.notes.sections import WEEKLY, Section, under
from claims.sources.notes.stamps import sole_date
from claims.sources.problems import Problems
from claims.sources.turns import Entry
from claims.sources.written_dates import (
    UnclearDateError,
    find_written_date,
    order_shown,
)

_DATE_FIELD = re.compile(
    r"(?:pub|publish(?:ed)?|post(?:ed)?|entry|journal|meeting)[ _-]?(?:date(?:time)?|at|on)"
    r"|(?:date[ _-]?)?(?:published|posted)|day|datetime"
)
_CREATED_FIELDS = (
    "created",
    "created_at",
    "date created",
    "date_created",
    "creation date",
    "createdat",
)
_ARTICLE_FIELDS = frozenset(
    {"layout", "slug", "permalink", "description", "excerpt", "draft", "pubdate", "collection"}
)
_DESCRIBING_FIELDS = ("title", "tags", "tag", "type", "category", "categories", "layout")
_JOURNAL = re.compile(
    r"(?i)(?<![a-z])(?:journal|diar(?:y|ies)|dail(?:y|ies)|(?:work|dev|lab)?log(?:book)?|minutes"
    r"|lab[ _-]?notebook"
    rf"|meeting|stand-?up|1[:-]1|{'|'.join(WEEKDAY_NAMES)})s?(?![a-z])"
)
_WHICH_WEEK = re.compile(r"(?i)\b(this|last) week\b")
_NUMBERED_TOPIC = re.compile(r"\d{12,14}\W+\w")  # a Zettelkasten's `202610140930 Ospreys`
_LEADING_FIGURES = re.compile(r"(?im)^\W{0,4}(?:date\W{1,6})?(\d\d?([-/.])\d\d?\2\d{2,4})\b")
_DAYS_APART = 6
_COUNTS_A_DAY = re.compile(r"(?i)\bday[ _#-]*\d{1,3}\b")
_NUMBERED_WEEK = re.compile(
    r"(?i)(?:^|\W)week[ _#-]*(?:\d|(?:one|two|three|four|five|six|seven|eight|nine|ten)\b)"
    r"(?!.*\bday\b)"
)


def whole_note(
    path: Path,
    fields: Fields,
    blocks: list[Block],
    named: Entry | None,
    conventions: Conventions,
    problems: Problems,
) -> Section:
    """`named` is the period that the note's vault reads in its name."""
    section, fault = Section(0), ""
    try:
        section = section.covering(named) if named else by_name(path, conventions)
    except UnclearDateError as error:
        fault = str(error)
    with suppress(UnclearDateError):
        if not section.said and (titled := under(section, fields.get("title", ""), conventions)):
            section = titled
    if section.entry and section.is_one_day and blocks and blocks[0].level:
        with suppress(UnclearDateError):  # a week's note that is named for its first day
            days = under(section, blocks[0].text, conventions)
            section = days if days.entry and days.entry.first == section.entry.first else section
    label, written = _stated(fields) or ("", "")
    if not (written or section.said):
        label, written = sole_date(blocks) or ("", "")
    if written:
        if POST.match(path.stem) and section.is_one_day:
            section = replace(section, entry=None)  # a post's name has the day it was published
        try:
            section, fault = _with_stated(section, written, conventions), ""
        except UnclearDateError as error:
            fault = str(error)  # it counts only if the name gives no date
    if fault and not section.said:
        problems.add(f"{fault}; the text under it has no date", 1 if _stated(fields) else 0)
    if not section.said:
        return replace(section, is_weekly=_holds_weeks(path, blocks, conventions))
    return _as_entry(section, path, fields, label, blocks, conventions)


def _holds_weeks(path: Path, blocks: list[Block], conventions: Conventions) -> bool:
    """Whether it is one file of weeknotes: so named, and its dated headings are days apart."""
    titles = [block.text for block in blocks if block.level]
    if not WEEKLY.search(" ".join([path.absolute().parent.name, path.stem, *titles[:1]])):
        return False
    days = []
    for title in titles:
        with suppress(UnclearDateError):
            if found := find_written_date(title, None, conventions):
                days.append(found.day)
    gaps = [(later - day).days for day, later in pairwise(sorted(set(days)))]
    return bool(gaps) and median(gaps) >= _DAYS_APART


def with_order_shown(conventions: Conventions, path: Path, blocks: list[Block]) -> Conventions:
    """If the owner has set no date order: `26.03.2026` beside `03.04.2026` shows which it is."""
    if conventions.date_order is not DateOrder.UNSET:
        return conventions
    titles = [block.text[:80] for block in blocks if block.level or len(block.text) < 40]
    leading = (
        lead for b in blocks if not b.is_code for lead, _ in _LEADING_FIGURES.findall(b.text)
    )
    orders = order_shown(titles) | order_in_folder(path) or order_shown(leading)
    return replace(conventions, date_order=next(iter(orders))) if len(orders) == 1 else conventions


def _stated(fields: Fields) -> tuple[str, str] | None:
    if all(fields.get(part, "").isdigit() for part in ("year", "month", "day")):
        return "date", "{year}-{month}-{day}".format_map(fields)
    for name in ("date", *_CREATED_FIELDS, *filter(_DATE_FIELD.fullmatch, fields)):
        if any(map(str.isdigit, fields.get(name, ""))):
            return "created" if name in _CREATED_FIELDS else "date", fields[name]
    return None


def _with_stated(section: Section, written: str, conventions: Conventions) -> Section:
    """The stated date is the reference date. What the name says the note is a record of, stays."""
    if exact := as_said(written):
        day = day_of(exact, conventions.time_zone)
        if isinstance(exact, datetime) and exact.utcoffset() and exact.date() != day:
            exact = day = exact.date()  # it was written abroad, and is of the day that it was there
        stated = Section(0, said=exact, entry=Entry(day, day), near=day)
    else:
        stated = under(replace(section, said=None, entry=None), written, conventions)
    if not stated.said:
        return section
    if section.entry and not section.is_one_day:
        return section.published_on(stated.entry.last) if stated.entry else section
    # A daily note that was made ahead, or copied, is still for the day in its name.
    return replace(stated, entry=section.entry or stated.entry)


def _as_entry(
    section: Section,
    path: Path,
    fields: Fields,
    label: str,
    blocks: list[Block],
    conventions: Conventions,
) -> Section:
    if not (section.entry and section.is_one_day):
        return section
    title = blocks[0].text if blocks and blocks[0].level else ""
    about = " ".join([path.stem, title, *(fields.get(name, "") for name in _DESCRIBING_FIELDS)])
    folders = " ".join(path.absolute().parent.parts[-3:])
    is_numbered = any(map(_NUMBERED_WEEK.match, (fields.get("title", ""), title, path.stem)))
    is_dated_post = label or POST.match(path.stem)
    if WEEKLY.search(about) or (is_dated_post and (is_numbered or WEEKLY.search(folders))):
        week = section.covering(periods.week_told_on(section.entry.last, conventions))
        week = week.published_on(section.entry.last)
        called = next(filter(None, (_WHICH_WEEK.search(block.text) for block in blocks)), None)
        # Who calls the week that is told "last week" counts "today" from the day of writing.
        is_past = called and called[1].lower() == "last"
        return replace(week, said=section.said) if is_past else week.until_published()
    if _JOURNAL.search(f"{about} {folders}"):
        return section
    is_topic = _NUMBERED_TOPIC.match(path.stem) or (
        label == "created" and not find_title_date(about)
    )
    is_post = not _ARTICLE_FIELDS.isdisjoint(fields) or path.parent.name == "_posts"
    if is_topic:
        return replace(section, entry=None)
    titled = find_title_date(fields.get("title", ""))  # "Mon 4 March: the first trial"
    if not is_post or _COUNTS_A_DAY.search(about) or (titled and not titled.span[0]):
        return section
    days = days_of_post(path, section.entry.last, fields, blocks)
    return replace(section, entry=days, is_post=True)
