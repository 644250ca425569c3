"""Follow a note's headings to the reference date, and the entry, of each paragraph."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta

from claims.dating.conventions import Conventions
from claims.dating.cues.titles import find_title_date
from claims.dating.lexicon import ANY_WEEKDAY, WEEKDAYS
from claims.dating.said import Said
from claims.sources.notes import periods
from claims.sources.problems import Problems
from claims.sources.turns import Entry
from claims.sources.written_dates import (
    SeveralDaysError,
    UnclearDateError,
    find_written_date,
)

YEAR = re.compile(r"(?<![\w#.:])(?:19[5-9]|20\d)\d(?![\w.:])")
# "Due 3 November" names a day, but not the one on which the words below it were written.
OTHER_DAY = re.compile(
    r"(?i)\b(?:due|deadline|by|until|till|before|after|since|next meeting"
    r"|(?:plans?|planned|scheduled) for)(?: on| date)?(?::? |: ?)$"
)
_WEEK = re.compile(
    r"(?i)\b(?:w/c|week (?:of|starting|beginning|commencing)|(?P<end>week ending|w/e))\W+$"
)
_LONGEST_GAP = timedelta(62)
_LONGEST_DELAY = timedelta(14)
WEEKLY = re.compile(
    r"(?i)(?<![a-z])(?:wee?a?k[ _-]?notes?|this[ _-]week[ _-](?:at|in)(?![a-z])"
    r"|week[ _-]in[ _-]review"
    r"|weekly[ _-](?:notes?|review|log|recap|report|update|digest|summary|round-?up))"
)
_PART_OF_A_DATE = re.compile(
    rf"(?ai)(?P<weekday>{ANY_WEEKDAY})?[,. ]{{0,2}}(?:the )?"
    r"(?:(?P<day>\d\d?)(?(weekday)(?:st|nd|rd|th)?|(?:st|nd|rd|th)))?"
    r"(?(weekday)(?: (?:morning|afternoon|evening|night)| ?[:–—-] .*)?)"
)


@dataclass(frozen=True, slots=True)
class Section:
    level: float
    title: str = ""
    said: Said | None = None  # in an entry of several days, the last of them
    entry: Entry | None = None
    dated_level: float = 0  # of the heading that gave `said`
    near: date | None = None  # lends its year to a heading that has none
    is_date_line: bool = False
    is_weekly: bool = False  # a date below it is that of a week's notes
    published: date | None = None  # the day of a week's notes, if that came after their week
    is_post: bool = False  # it was written on the day of `said`, whichever days it records

    def covering(self, entry: Entry | None) -> "Section":
        said, near = (entry.last, entry.first) if entry else (None, self.near)
        dated = replace(self, said=said, entry=entry, near=near, dated_level=self.level)
        return replace(dated, published=None, is_post=False)

    def published_on(self, day: date) -> "Section":
        is_late = self.entry and timedelta(0) < day - self.entry.last <= _LONGEST_DELAY
        return replace(self, published=day) if is_late else self

    def until_published(self) -> "Section":
        """A Tuesday's weeknotes run from the Tuesday before, though "this week" is the one past."""
        if not (self.entry and self.published and (self.published - self.entry.last).days > 1):
            return self
        return replace(self, entry=periods.week_until(self.published))

    @property
    def is_one_day(self) -> bool:
        return self.said is not None and (not self.entry or self.entry.first == self.entry.last)


class Sections:
    def __init__(
        self,
        whole: Section,
        conventions: Conventions,
        problems: Problems,
        begun: date | None = None,
    ) -> None:
        self._conventions = conventions
        self._problems = problems
        self._open = [whole]
        self._last = begun  # the day of the latest entry, whether or not it is still open

    @property
    def current(self) -> Section:
        return self._open[-1]

    @property
    def titles(self) -> list[str]:
        """The open headings below the one that gave the date, the innermost first."""
        top = self.current.dated_level
        return [section.title for section in reversed(self._open) if section.level > top]

    def date_line_level(self) -> float:
        """A date line lies just under the heading above it, and ends the date line before it."""
        earlier = (section.level for section in self._open if section.is_date_line)
        return next(earlier, self.current.level + 0.5)

    def enter(self, title: str, level: float, line: int) -> None:
        while self.current.level >= level:
            self._open.pop()
        section = replace(self.current, level=level, title=title, is_date_line=level % 1 != 0)
        self._open.append(self.dated(section, title, line))

    def _beside_the_last(self, title: str) -> date | None:
        """A log may write its year once: after "30 Dec 2025", "2 Jan" is in 2026."""
        written = find_title_date(title)
        if not (self._last and written and not written.has_year):
            return None
        for year in range(self._last.year - 1, self._last.year + 2):
            with suppress(UnclearDateError):
                found = find_written_date(title, date(year, 7, 1), self._conventions)
                if found and abs(found.day - self._last) <= _LONGEST_GAP:
                    return found.day
        return None

    def names_a_day(self, label: str) -> bool:
        """Whether a line such as `**Tuesday**` or `14th` starts a day, in a period or in a log."""
        part = _PART_OF_A_DATE.fullmatch(label)
        if not (part and (part["weekday"] or part["day"])):
            return False
        above = next((each for each in reversed(self._open) if not each.is_date_line), self.current)
        if above.entry:
            return not above.is_one_day
        day = self.current.near if self.current.is_date_line and part["weekday"] else None
        return day is not None and day.weekday() != WEEKDAYS[part["weekday"][:3].lower()]

    def dated(self, section: Section, title: str, line: int) -> Section:
        if not section.near and (near := self._beside_the_last(title)):
            section = replace(section, near=near)
        try:
            section = under(section, title, self._conventions)
        except UnclearDateError as error:
            self._problems.add(f"{error}; the text under it has no date", line)
            return section.covering(None)
        self._last = section.near if section.entry else self._last
        return section


def under(section: Section, title: str, conventions: Conventions) -> Section:
    """What holds under `title`, where `section` has what holds above it."""
    try:
        found = find_written_date(title, section.near, conventions)
    except SeveralDaysError:
        if run := periods.run_of_days(title, section.near, conventions):
            return section.covering(run)
        raise
    if found:
        before = title[: found.start][-40:]
        if week := _WEEK.search(before):
            return section.covering(periods.week_from(found.day - timedelta(6 * bool(week["end"]))))
        if OTHER_DAY.search(before):
            return replace(section, entry=None)
        if WEEKLY.search(title) or (section.is_weekly and not section.entry):
            told = periods.week_told_on(found.day, conventions)
            return section.covering(told).published_on(found.day).until_published()
        return section.covering(Entry(found.day, found.day))
    if period := periods.numbered_week(title) or periods.month_named(title, section.near):
        # In a day's note, such a heading is a topic: "## March" over what is planned for March.
        if section.is_one_day:
            return replace(section, near=period.first, entry=None)
        return section.covering(period)
    part = _PART_OF_A_DATE.fullmatch(title.strip("*_:. "))
    if part and (part["weekday"] or part["day"]):
        day = _only_day(section, part["weekday"], part["day"])
        return section.covering(Entry(day, day) if day else None)
    year = YEAR.search(title[:300].replace("-", " "))
    if year and not (section.near and section.near.year == int(year[0])):
        is_year = title.strip("*_: ") == year[0]
        if is_year or not section.near:
            return replace(section, near=date(int(year[0]), 1, 1))
    return section


def _only_day(section: Section, weekday: str | None, number: str | None) -> date | None:
    """The one day of the week, month or day above that "Tuesday" or "the 7th" can be."""
    if section.near is None or section.said is None:
        return None
    entry = section.entry or Entry(section.near, section.near)
    days = [
        day
        for offset in range((entry.last - entry.first).days + 1)
        if (day := entry.first + timedelta(offset))
        and (not weekday or day.weekday() == WEEKDAYS[weekday[:3].lower()])
        and (not number or day.day == int(number))
    ]
    return days[0] if len(days) == 1 else None
