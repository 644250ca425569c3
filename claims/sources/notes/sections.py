"""Follow a note's headings to the reference date, and the entry, of each paragraph."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta

from claims.dating.conventions import Conventions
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
_OTHER_DAY = re.compile(
    r"(?i)\b(?:due|deadline|by|until|till|before|after|since|next meeting"
    r"|(?:plans?|planned|scheduled) for)(?: on| date)?(?::? |: ?)$"
)
_WEEK = re.compile(
    r"(?i)\b(?:w/c|week (?:of|starting|beginning|commencing)|(?P<end>week ending|w/e))\W+$"
)
WEEKLY = re.compile(r"(?i)\bwee?a?k[ _-]?notes?|\bweekly[ _-](?:notes?|review|log|recap|report)")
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

    def covering(self, entry: Entry | None) -> "Section":
        said, near = (entry.last, entry.first) if entry else (None, self.near)
        return replace(self, said=said, entry=entry, near=near, dated_level=self.level)

    @property
    def is_one_day(self) -> bool:
        return self.said is not None and (not self.entry or self.entry.first == self.entry.last)


class Sections:
    def __init__(self, whole: Section, conventions: Conventions, problems: Problems) -> None:
        self._conventions = conventions
        self._problems = problems
        self._open = [whole]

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

    def names_a_day_of_the_week(self, label: str) -> bool:
        """Whether a line such as `**Tuesday**` starts a day, in a note for a week."""
        part = _PART_OF_A_DATE.fullmatch(label)
        above = next((each for each in reversed(self._open) if not each.is_date_line), self.current)
        return bool(part and part["weekday"] and above.entry and not above.is_one_day)

    def dated(self, section: Section, title: str, line: int) -> Section:
        try:
            return under(section, title, self._conventions)
        except UnclearDateError as error:
            self._problems.add(f"{error}; the text under it has no date", line)
            return section.covering(None)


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
        if _OTHER_DAY.search(before):
            return replace(section, entry=None)
        if WEEKLY.search(title):
            return section.covering(periods.week_told_on(found.day, conventions))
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
