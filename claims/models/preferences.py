"""The owner's settings, and the state of redaction: a row each."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models

from claims.dating.conventions import Conventions, DateOrder


class Preferences(models.Model):
    time_zone = models.TextField(default="")  # empty follows the system
    week_start = models.SmallIntegerField(default=0)
    date_order = models.CharField(max_length=3, default="")
    offline = models.BooleanField(default=False)  # forbids all use of the network

    @classmethod
    def load(cls) -> "Preferences":
        return cls.objects.filter(pk=1).first() or cls(pk=1)

    @property
    def conventions(self) -> Conventions:
        """`MEMORYWEB_TZ` outranks the settings page, which outranks the system."""
        zone = settings.MEMORYWEB_TZ or self.time_zone or _system_zone()
        return Conventions(zone, self.week_start, DateOrder(self.date_order))

    def today(self) -> date:
        return datetime.now(ZoneInfo(self.conventions.time_zone)).date()


class Redaction(models.Model):
    """One row: the table of secrets by which all that is stored was last redacted."""

    patterns = models.CharField(max_length=16, default="")  # a hash of it
    must_overwrite = models.BooleanField(default=False)  # secrets were taken out of rows since


def _system_zone() -> str:
    import tzlocal

    try:
        return str(ZoneInfo(tzlocal.get_localzone_name() or "UTC"))
    except (LookupError, ValueError, OSError):
        return "UTC"
