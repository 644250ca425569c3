"""The settings page. Each section is a form in templates/claims/settings/."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from claims.ingest.model import passages
from claims.ingest.model.estimate import estimate
from claims.llm.access import obstacle
from claims.llm.errors import ModelError
from claims.llm.provider import ProviderForm
from claims.llm.providers import PROVIDERS, chosen_provider
from claims.models import Job, Preferences
from claims.models.ledger import ModelSettings
from claims.rulings.preferences import save_preferences
from claims.store.offline import offline_by_environment
from claims.views.answering import typed
from claims.views.settings.forms import DatesForm, PriceForm, UsesForm, time_zones

_NOTICES = {
    "": "Saved.",
    "elsewhere": "Saved. Your text would now go elsewhere, so every use of the model is off.",
}


@dataclass(frozen=True, slots=True)
class ProviderPart:
    key: str
    label: str
    form: ProviderForm


@require_http_methods(["GET", "HEAD", "POST"])
def preferences(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return show_settings(request)
    form = DatesForm(Preferences.load(), request.POST)
    if not form.is_valid():
        return show_settings(request, dates_form=form)
    save_preferences(**form.cleaned_data)
    return saved()


@require_POST
def network(request: HttpRequest) -> HttpResponse:
    save_preferences(offline="offline" in request.POST)
    return saved()


def saved(notice: str = "") -> HttpResponse:
    """It names `#main`, or the browser would keep the form's anchor and hide the notice."""
    return redirect(f"{reverse('settings')}?saved={notice}#main")


def show_settings(request: HttpRequest, **posted: Any) -> HttpResponse:
    """The page. A form that was posted takes the place of its blank one, with its errors."""
    stored, chosen = Preferences.load(), ModelSettings.load()
    sent = posted.get("provider_form")
    parts = [
        ProviderPart(key, kind.label, sent if type(sent) is kind.form else kind.form(chosen))
        for key, kind in PROVIDERS.items()
    ]
    context = {
        "notice": _NOTICES.get(typed(request, "saved")) if "saved" in request.GET else "",
        "preferences": stored,
        "forced_offline": offline_by_environment(),
        "zones": time_zones().values(),
        "redating": Job.objects.filter(kind="redate", state__in=Job.UNFINISHED).exists(),
        "chosen": chosen,
        "provider": chosen_provider(chosen),
        "provider_parts": parts,
        "obstacle": obstacle(chosen),
        "estimate": _estimate(),
        "prices": chosen.price_list(),
        "dates_form": DatesForm(stored),
        "uses_form": UsesForm(chosen),
        "price_form": PriceForm(),
    }
    refused = any(form.errors for form in posted.values() if isinstance(form, forms.Form))
    status = 400 if refused or posted.get("error") else 200
    return render(request, "claims/settings/page.html", context | posted, status=status)


def _estimate() -> str:
    try:
        return str(estimate(passages.owed(None)))
    except ModelError as error:
        return str(error)
