"""The verdict on a run, and what the owner can do about many anchors at once."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from claims.consolidate.recasting import Recast
from claims.dating.anchor import Basis
from claims.errors import InputError, NotFoundError
from claims.models import Folder, Job, Preferences, Run
from claims.models.overrides import Override
from claims.rulings import rule_decisions
from claims.views.answering import number, typed, wants_fragment
from review import offers as offering
from review.estimate import estimate
from review.intervals import BAR
from review.models import Sample
from review.strata import ALL, chosen_run, runs
from review.templatetags.reviewing import entry_switch

_MOST_RUNS = 4


@require_safe
def verdict(request: HttpRequest) -> HttpResponse:
    key = typed(request, "run")
    if not key and (sample := Sample.objects.order_by("-pk").first()):
        key = sample.run if Run.objects.filter(key=sample.run).exists() else ALL
    context: dict[str, Any] = {"estimate": estimate(chosen_run(key)), "bar": BAR}
    if wants_fragment(request):
        return render(request, "review/verdict/estimate.html", context)
    scores = context["estimate"].rules.items()
    settling = Job.objects.filter(kind="consolidate", state__in=Job.UNFINISHED)
    more = {
        "runs": runs()[:_MOST_RUNS],
        "overrides": Override.objects.filter(undone_at=None).order_by("-made_at"),
        "settling": settling.exists(),
        "has_entries": any(
            basis == Basis.ENTRY and score.unreviewed for (basis, _), score in scores
        ),
    }
    with timezone.override(Preferences.load().conventions.time_zone):
        return render(request, "review/verdict/page.html", {**context, **more})


@require_POST
def decide_run(request: HttpRequest, key: str) -> HttpResponse:
    if (state := typed(request, "state")) not in Run.State.values:
        raise InputError(f"A run cannot be {state[:40]!r}.")
    rule_decisions.decide_run(key, Run.State(state))
    return _to("review-verdict", run=key)


@require_POST
def roll_back_rule(request: HttpRequest) -> HttpResponse:
    basis, rule = typed(request, "basis"), typed(request, "rule")
    if basis not in set(Basis) - {Basis.OWNER}:
        raise InputError(f"No rule has the basis {basis[:40]!r}.")
    rule_decisions.override(basis, rule, Recast.UNDATED)
    return _to("review-verdict", run=typed(request, "run"))


@require_POST
def switch_entries(request: HttpRequest) -> HttpResponse:
    folder = Folder.objects.filter(pk=number(request, "folder")).first()
    if folder is None:
        raise NotFoundError("That folder is no longer watched.")
    rule_decisions.switch_entries(folder.path, on=bool(typed(request, "on")))
    if not wants_fragment(request):
        return redirect("sources")
    return render(request, "review/entry_switch.html", entry_switch(folder))


@require_POST
def undo_override(request: HttpRequest, key: str) -> HttpResponse:
    rule_decisions.undo_override(key)
    if typed(request, "place") == "sample":
        return _to("review")
    return _to("review-verdict", run=typed(request, "run"))


@require_safe
def offers(request: HttpRequest) -> HttpResponse:
    return render(request, "review/offers.html", {"offers": offering.offers()})


@require_POST
def answer_offer(request: HttpRequest, key: str) -> HttpResponse:
    if typed(request, "decline"):
        offering.decline(key)
        return _to("review")
    return _to("review", applied=offering.accept(key).key, during=typed(request, "during"))


def _to(name: str, **parameters: str) -> HttpResponse:
    query = urlencode({name: value for name, value in parameters.items() if value})
    return redirect(reverse(name) + (f"?{query}" if query else ""))
