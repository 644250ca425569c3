"""Change the owner's settings."""

from zoneinfo import available_timezones

from claims.dating.conventions import DateOrder
from claims.errors import InputError
from claims.jobs import enqueue
from claims.models import Preferences, Source, Turn
from claims.store.writing import writing


def save_preferences(**fields: object) -> Preferences:
    """Store the fields. If dates now read differently, the archive is redated in the background."""
    with writing():
        preferences = Preferences.load()
        before = preferences.conventions
        for name, value in fields.items():
            setattr(preferences, name, value)
        _check(preferences)
        preferences.save()
        if preferences.conventions != before and Turn.objects.exists():
            enqueue("redate", unique=True)
        if preferences.conventions.date_order != before.date_order and Source.objects.exists():
            enqueue("read-sources", unique=True)  # for the dates in headings and file names
    return preferences


def _check(preferences: Preferences) -> None:
    if preferences.time_zone and preferences.time_zone not in available_timezones():
        raise InputError(f"{preferences.time_zone!r} is not a time zone such as Europe/Berlin.")
    if preferences.week_start not in range(7):
        raise InputError("The week starts on a day from 0 (Monday) to 6 (Sunday).")
    if preferences.date_order not in tuple(DateOrder):
        raise InputError(f"{preferences.date_order!r} is not a date order: use dmy or mdy.")
