"""The time from one range of days to another, in words that are no more exact than the ranges."""

from datetime import date

from claims.english.plurals import counted

Range = tuple[date, date]

_MONTH, _YEAR = 30.44, 365.25  # days


def elapsed(start: Range, end: Range) -> str:
    """ "56 days (8 weeks)" between two known days; "about 14 years" from some time in a month."""
    least, most = max(0, (end[0] - start[1]).days), (end[1] - start[0]).days
    if least == most:
        days = counted(most, "day")
        return days if most < 14 else f"{days} ({_about(most, exact=most % 7 == 0 and most <= 84)})"
    if most < 28:
        return f"{least} to {counted(most, 'day')}"
    shortest, longest = _about(least), _about(most)
    if shortest == longest or most - least <= most / 8:
        return _about((least + most) // 2)
    return f"{shortest} to {longest.removeprefix('about ')}"


def _about(days: int, *, exact: bool = False) -> str:
    if days < 14:
        return counted(days, "day")
    if days <= 84:
        return f"{'' if exact else 'about '}{counted(round(days / 7), 'week')}"
    months = round(days / _MONTH)
    if months < 24:
        return f"about {counted(months, 'month')}"
    years, months = divmod(months, 12)
    return f"about {counted(years, 'year')}" + (f" and {counted(months, 'month')}" * bool(months))
