"""Claude's part of the settings and sources pages, and the ledger."""

from collections.abc import Callable
from functools import wraps
from zoneinfo import ZoneInfo

from django.core.paginator import Paginator
from django.db.models import Count, Sum
from django.db.models.functions import TruncMonth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from claims.errors import ConflictError, InputError
from claims.ingest.model import jobs
from claims.ingest.model import requests as errands
from claims.ingest.model.status import status
from claims.llm import choices, ledger
from claims.models import Preferences
from claims.models.ledger import Charge, ClaudeSettings, Errand
from claims.views.answering import number, typed
from claims.views.settings.page import show_settings

PAGE_OF_CHARGES = 50
_SUMMED = ("input", "output", "cache_read", "cache_write_5m", "cache_write_1h", "cost")


def _setting(save: Callable[[HttpRequest], None]) -> Callable[[HttpRequest], HttpResponse]:
    @require_POST
    @wraps(save)
    def view(request: HttpRequest) -> HttpResponse:
        try:
            save(request)
        except (InputError, ConflictError) as error:
            return show_settings(request, str(error))
        jobs.resume()
        return redirect(f"{reverse('settings')}?saved")

    return view


@_setting
def save_choices(request: HttpRequest) -> None:
    choices.save_choices(
        answers=bool(typed(request, "answers")),
        batches=bool(typed(request, "batches")),
        extraction_model=typed(request, "extraction_model"),
        answer_model=typed(request, "answer_model"),
        budget=typed(request, "budget"),
    )


@_setting
def choose_extractor(request: HttpRequest) -> None:
    extractor = typed(request, "extractor")
    if extractor not in ("rules", "claude"):
        raise InputError("The extractor must be rules or claude.")
    choices.switch_extraction(extractor == "claude")


@_setting
def save_price(request: HttpRequest) -> None:
    if model := typed(request, "remove"):
        choices.remove_price(model)
    else:
        rates = {name: typed(request, name) for name in choices.PRICE_LABELS}
        choices.save_price(typed(request, "model"), rates)


@require_safe
def progress(request: HttpRequest) -> HttpResponse:
    """Polled. It swaps nothing while nothing changes, so that the keyboard keeps its place."""
    now = status()
    if typed(request, "stamp") == now.stamp:
        return HttpResponse(status=204)
    return render(request, "claims/claude/progress.html", {"status": now})


@require_POST
def retry(request: HttpRequest) -> HttpResponse:
    """One source, or with none named every one that Claude failed on."""
    source = number(request, "source")
    errands.retry_failed([source] if source else None)
    jobs.resume()
    return redirect("sources")


@require_safe
def show_ledger(request: HttpRequest) -> HttpResponse:
    zone = ZoneInfo(Preferences.load().conventions.time_zone)
    sums = {f"{name}_sum": Sum(name) for name in _SUMMED}
    months = Charge.objects.values("purpose", "model", month=TruncMonth("at", tzinfo=zone))
    this_month = dict(ledger.this_month().values_list("state").annotate(Sum("cost")))
    budget, spent = ClaudeSettings.load().budget, sum(this_month.values())
    charges = Paginator(Charge.objects.order_by("-pk"), PAGE_OF_CHARGES)
    context = {
        "zone": zone,
        "budget": budget,
        "spent": spent,
        "left": max(0, budget - spent),
        "by_state": this_month,
        "months": months.annotate(calls=Count("pk"), **sums).order_by("-month", "purpose", "model"),
        "claims": Errand.objects.aggregate(kept=Sum("kept"), dropped=Sum("dropped")),
        "listed": charges.get_page(typed(request, "page")),
    }
    return render(request, "claims/claude/ledger.html", context)
