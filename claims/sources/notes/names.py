"""Read the day, week or month that a note's name gives, with its folders and its neighbours."""

import os
import re
from contextlib import suppress
from datetime import date
from functools import lru_cache
from pathlib import Path

from claims.dating.conventions import Conventions, DateOrder
from claims.dating.cues.titles import find_title_date
from claims.sources.notes.entries.short_dates import years_first
from claims.sources.notes.sections import YEAR, Section, under
from claims.sources.written_dates import UnclearDateError, find_month, order_shown

POST = re.compile(r"\d{4}-\d\d-\d\d(?=-(?!to-\d)[a-z][^_]*$)")  # 2026-10-14-a-slug
_DATED_FOLDERS = re.compile(r"(?:^|/)((?:19|20)\d\d)[/-](\d\d?)(?:[ -][^\W\d]+)?/(\d\d?)(?!\d|-\d)")
_NOTION_ID = re.compile(r" [0-9a-f]{32}$")
_MONTH_AND_DAY = re.compile(r"(?:\D*(?=\d\d-))?(\d\d)-?(\d\d)")
_MONTH_OR_WEEK = re.compile(r"(?:(?:19|20)\d\d-)?(\d\d?)")
_DAY = re.compile(
    r"(?i)(?:[a-z]{3,6}day[ -]|mon |tue |wed |thu |fri |sat |sun )?(\d\d?)(?:st|nd|rd|th)?"
)
_IN_FIGURES = re.compile(r"\d[-._]\d\d?[-._]\d\d")


def by_name(path: Path, conventions: Conventions) -> Section:
    path = path.absolute()
    named = _by_name(path.parent, _NOTION_ID.sub("", path.stem), conventions)
    if not named.said and path.stem.lower() in ("index", "readme"):
        with suppress(UnclearDateError):  # 2026-10-14-a-walk/index.md
            if (bundle := _by_name(path.parent.parent, path.parent.name, conventions)).is_one_day:
                return bundle
    return named


def order_in_folder(path: Path) -> frozenset[DateOrder]:
    is_in_figures = _IN_FIGURES.search(_dashed(path.stem))
    return _order_among(_names_in(path.parent)) if is_in_figures else frozenset()


def _by_name(folder: Path, stem: str, conventions: Conventions) -> Section:
    parents, near, month = folder.parts[-3:], None, None
    for part in parents:
        numbered = f"{near.year}-{part}" if near and part[:1].isdigit() else part
        month = find_month(part, near) or find_month(numbered, near)
        near = date(int(part), 1, 1) if YEAR.fullmatch(part) else month or near
    section = Section(0, near=near)
    if folders := _DATED_FOLDERS.search("/".join([*parents[-2:], stem])):
        return under(section, "-".join(folders.groups()), conventions)
    if post := POST.match(stem):
        with suppress(UnclearDateError):
            return under(section, stem, conventions)
        return under(section, post[0], conventions)  # the slug names other days
    name = _dashed(stem)
    if (named := under(section, _in_full(folder, name, near, month), conventions)).said:
        return named
    for day in (folder.name, "/".join(parents)):
        if (written := find_title_date(day)) and written.text == day and written.has_year:
            return under(section, day, conventions)  # 2026-10-14/notes.md
    return named


def _dashed(stem: str) -> str:
    """`log20261014` and `14102026`, with the marks that a date has elsewhere."""
    stem = re.sub(r"(?<=[a-z]{3})(?=20\d\d-?\d\d-?\d\d$)", "-", stem.replace("_", "-"))
    return re.sub(r"^(\d\d) ?(\d\d) ?(20[0-3]\d)$", r"\1-\2-\3", stem)


def _in_full(folder: Path, name: str, near: date | None, month: date | None) -> str:
    """The name with what its folders and the names beside it leave unsaid."""
    if not any(map(str.isdigit, name)):
        return name
    names = _names_in(folder)
    if day := _years_first(names).get(name):
        return day  # 26-10-14.md
    if month and (number := _DAY.fullmatch(name)):
        return f"{month:%Y-%m}-{number[1]}"  # 2026/October/14.md
    pair = _MONTH_AND_DAY.fullmatch(name)
    if near and pair and (month.month == int(pair[1]) if month else _has_month_first(names)):
        return f"{near.year}-{pair[1]}-{pair[2]}"  # 2026/10-14.md
    dated = f"{folder.name}-{name}" if YEAR.fullmatch(folder.name) else name
    if re.fullmatch(r"\d{4}-\d\d?", dated) and _counts_weeks(names):
        # 2026-10.md beside 2026-42.md is no month. 2026/10.md may be the tenth of anything.
        is_week = dated == name or "week" in "".join(folder.parts[-3:]).lower()
        return dated.replace("-", "-W") if is_week else ""
    is_short = re.fullmatch(r"(?i)(?:week|w)?[ -]?\d\d?", name)  # 2026/W42.md, 2026/10.md
    return dated if is_short or find_month(dated, None) else name


@lru_cache(maxsize=16)
def _has_month_first(names: frozenset[str]) -> bool:
    pairs = [pair for pair in map(_MONTH_AND_DAY.fullmatch, names) if pair]
    are_days = all("01" <= pair[1] <= "12" and "01" <= pair[2] <= "31" for pair in pairs)
    return len(pairs) > 1 and are_days and any(pair[2] > "12" for pair in pairs)


@lru_cache(maxsize=16)
def _counts_weeks(names: frozenset[str]) -> bool:
    return any(12 < int(found[1]) <= 53 for found in map(_MONTH_OR_WEEK.fullmatch, names) if found)


_years_first = lru_cache(maxsize=16)(years_first)
_order_among = lru_cache(maxsize=16)(order_shown)


def _names_in(folder: Path) -> frozenset[str]:
    with suppress(OSError):
        return _listed(folder, folder.stat().st_mtime_ns)
    return frozenset()


@lru_cache(maxsize=16)
def _listed(folder: Path, _changed: int) -> frozenset[str]:
    return frozenset(_dashed(os.path.splitext(name)[0]) for name in os.listdir(folder))
