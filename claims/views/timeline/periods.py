"""Days, weeks, months and quarters as windows, and the steps between them."""

from calendar import monthrange
from datetime import date

from claims.dating.days import shifted
from claims.dating.window import Window


def week_of(day: date, week_start: int) -> Window:
    into = (day.weekday() - week_start) % 7
    return Window(shifted(day, -into), shifted(day, 6 - into))


def month_of(day: date) -> Window:
    return Window(day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1]))


def quarter_of(day: date) -> Window:
    first = date(day.year, day.month - (day.month - 1) % 3, 1)
    return Window(first, month_of(first.replace(month=first.month + 2)).end)


def year_of(day: date) -> Window:
    return Window(date(day.year, 1, 1), date(day.year, 12, 31))


def around(day: date, week_start: int) -> dict[str, Window]:
    week, month, quarter = week_of(day, week_start), month_of(day), quarter_of(day)
    return {"day": Window(day, day), "week": week, "month": month, "quarter": quarter}


def unit_of(window: Window, week_start: int) -> str:
    units = around(window.first, week_start)
    return next((unit for unit, same in units.items() if str(same) == str(window)), "period")


def beside(window: Window, direction: int) -> Window | None:
    """The window of the same length before (-1) or after (1). Whole months stay whole."""
    start, end = window.start, window.end
    if not (start and end):
        return None
    try:
        if start.day == 1 and end == month_of(end).end:
            first, last = start.year * 12 + start.month - 1, end.year * 12 + end.month - 1
            step = direction * (last - first + 1)
            opening, closing = (date(n // 12, n % 12 + 1, 1) for n in (first + step, last + step))
            return Window(opening, month_of(closing).end)
        length = (end - start + date.resolution) * direction
        return Window(start + length, end + length)
    except (OverflowError, ValueError):
        return None


def relative_name(window: Window, today: date, week_start: int) -> str:
    """ "Last week", or else just "Week"."""
    unit = unit_of(window, week_start)
    if now := around(today, week_start).get(unit):
        days = ("Yesterday", "Today", "Tomorrow")
        names = days if unit == "day" else (f"Last {unit}", f"This {unit}", f"Next {unit}")
        for name, near in zip(names, (beside(now, -1), now, beside(now, 1)), strict=True):
            if str(near) == str(window):
                return name
    return unit.capitalize()
