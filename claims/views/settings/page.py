"""The settings page. Each section is a form in templates/claims/settings/."""

from functools import cache
from zoneinfo import available_timezones

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.dates import WEEKDAYS
from django.views.decorators.http import require_http_methods

from claims.dating.conventions import DateOrder
from claims.errors import InputError
from claims.models import Job, Preferences
from claims.rulings.preferences import save_preferences
from claims.views.answering import number, typed

_DATE_ORDERS = {
    DateOrder.UNSET: "Don’t guess: leave it undated",
    DateOrder.DAY_FIRST: "3 April 2026 (day first)",
    DateOrder.MONTH_FIRST: "March 4, 2026 (month first)",
}


@require_http_methods(["GET", "HEAD", "POST"])
def preferences(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return show_settings(request)
    # The field is disabled while MEMORYWEB_TZ is set, and the stored zone must outlast that.
    zone = {"time_zone": typed(request, "time_zone")[:100]} if "time_zone" in request.POST else {}
    try:
        week_start, date_order = number(request, "week_start"), typed(request, "date_order")[:40]
        save_preferences(**zone, week_start=week_start, date_order=date_order)
    except InputError as error:
        return show_settings(request, str(error))
    return redirect(f"{reverse('settings')}?saved")


def show_settings(request: HttpRequest, error: str = "") -> HttpResponse:
    """The whole which the view of any section shows with its error."""
    unfinished = [Job.State.QUEUED, Job.State.RUNNING]
    context = {
        "error": error,
        "notice": "Saved." if "saved" in request.GET else "",
        "preferences": Preferences.load(),
        "zone_override": settings.MEMORYWEB_TZ,
        "zones": _zones(),
        "weekdays": WEEKDAYS,
        "date_orders": _DATE_ORDERS,
        "redating": Job.objects.filter(kind="redate", state__in=unfinished).exists(),
    }
    return render(request, "claims/settings.html", context, status=400 if error else 200)


@cache
def _zones() -> list[str]:
    return sorted(available_timezones())
