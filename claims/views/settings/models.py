"""The language model's part of the settings and sources pages, and the ledger."""

from zoneinfo import ZoneInfo

from django.core.paginator import Paginator
from django.db.models import Count, Sum
from django.db.models.functions import TruncMonth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from claims.errors import InputError, MemorywebError, NotFoundError
from claims.ingest.model import jobs, requests
from claims.ingest.model.status import status
from claims.llm import ledger
from claims.llm.providers import PROVIDERS, chosen_provider
from claims.llm.trial import run_trial
from claims.models import Preferences
from claims.models.ledger import Charge, ModelSettings, SentRequest
from claims.models.prices import LIST_PRICES
from claims.store.writing import writing
from claims.views.answering import number, typed
from claims.views.settings.forms import PriceForm, UsesForm
from claims.views.settings.page import saved, show_settings

PAGE_OF_CHARGES = 50
_SUMMED = ("input", "output", "cache_read", "cache_write_5m", "cache_write_1h", "cost")


@require_POST
def choose_provider(request: HttpRequest, key: str) -> HttpResponse:
    """Save a provider's form and use it, or only test what was typed."""
    if key not in PROVIDERS:
        raise NotFoundError(f"There is no provider named {key[:40]!r}.")
    chosen = ModelSettings.load()
    before = chosen_provider(chosen).destination
    form = PROVIDERS[key].form(chosen, data=request.POST)
    if not form.is_valid():
        return show_settings(request, provider_form=form)
    form.apply()
    chosen.provider = key
    if typed(request, "test"):
        try:
            trial = run_trial(chosen_provider(chosen))
        except MemorywebError as error:
            form.add_error(None, trial := str(error))
        return show_settings(request, provider_form=form, trial="" if form.errors else trial)
    # What the owner allowed was allowed for one recipient.
    withdrawn = chosen_provider(chosen).destination not in ("", before) and chosen.switch_off()
    with writing():
        chosen.save()
    return _changed("elsewhere" if withdrawn else "")


@require_POST
def save_choices(request: HttpRequest) -> HttpResponse:
    form = UsesForm(ModelSettings.load(), request.POST)
    if not form.is_valid():
        return show_settings(request, uses_form=form)
    with writing():
        ModelSettings.objects.update_or_create(pk=1, defaults=form.changes())
    return _changed()


@require_POST
def choose_extractor(request: HttpRequest) -> HttpResponse:
    extractor = typed(request, "extractor")
    if extractor not in ("rules", "claude"):
        raise InputError("The extractor must be rules or claude.")
    with writing():
        ModelSettings.objects.update_or_create(pk=1, defaults={"extraction": extractor != "rules"})
    return _changed()


@require_POST
def save_price(request: HttpRequest) -> HttpResponse:
    """Charges that were made keep their own prices. Removing goes back to the list price."""
    form, removed = PriceForm(request.POST), typed(request, "remove")
    if not (removed or form.is_valid()):
        return show_settings(request, price_form=form)
    chosen = ModelSettings.load()
    if not removed:
        chosen.prices[form.cleaned_data["model"]] = form.price().to_json()
    elif removed in LIST_PRICES or removed not in (chosen.extraction_model, chosen.answer_model):
        chosen.prices.pop(removed, None)
    else:
        return show_settings(request, error=f"{removed} is in use. Choose another model first.")
    with writing():
        ModelSettings.objects.update_or_create(pk=1, defaults={"prices": chosen.prices})
    return _changed()


def _changed(notice: str = "") -> HttpResponse:
    jobs.resume()
    return saved(notice)


@require_safe
def progress(request: HttpRequest) -> HttpResponse:
    """Polled. It swaps nothing while nothing changes, so that the keyboard keeps its place."""
    now = status()
    if typed(request, "stamp") == now.stamp:
        return HttpResponse(status=204)
    return render(request, "claims/sources/model.html", {"status": now})


@require_POST
def retry(request: HttpRequest) -> HttpResponse:
    """One source, or with none named every one that the model failed on."""
    source = number(request, "source")
    requests.retry_failed([source] if source else None)
    jobs.resume()
    return redirect("sources")


@require_safe
def show_ledger(request: HttpRequest) -> HttpResponse:
    zone = ZoneInfo(Preferences.load().conventions.time_zone)
    sums = {f"{name}_sum": Sum(name) for name in _SUMMED}
    months = Charge.objects.values("purpose", "model", month=TruncMonth("at", tzinfo=zone))
    this_month = dict(ledger.this_month().values_list("state").annotate(Sum("cost")))
    budget, spent = ModelSettings.load().budget, sum(this_month.values())
    charges = Paginator(Charge.objects.order_by("-pk"), PAGE_OF_CHARGES)
    context = {
        "zone": zone,
        "budget": budget,
        "spent": spent,
        "left": max(0, budget - spent),
        "by_state": this_month,
        "months": months.annotate(calls=Count("pk"), **sums).order_by("-month", "purpose", "model"),
        "claims": SentRequest.objects.aggregate(kept=Sum("kept"), dropped=Sum("dropped")),
        "listed": charges.get_page(typed(request, "page")),
    }
    return render(request, "claims/settings/ledger.html", context)
