"""Rulings from a page. Each answers with the part of the page that it came from."""

import json
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from claims.consolidate.effects import standing
from claims.errors import ConflictError, InputError, NotFoundError
from claims.models import Preferences
from claims.query.hits import to_hits
from claims.rulings.case import open_case, rulings_on
from claims.rulings.corrections import corrected
from claims.rulings.record import claims_left_by, rule_on, undo
from claims.store.lookup import find_claim
from claims.views.answering import PLAIN_TEXT, number, typed, wants_fragment
from claims.views.claim import claim_context
from review.offers import offers
from review.sampling import was_drawn
from review.views.desk import doubts_context, sample_context
from review.views.forms import CorrectionForm, RulingForm, problems


@require_POST
def rule(request: HttpRequest, key: str) -> HttpResponse:
    form = RulingForm(request.POST)
    if not form.is_valid():
        return _refusal(problems(form))
    try:
        outcome = rule_on(key, form.decision(), seen=typed(request, "seen"), drawn=was_drawn)
    except ConflictError as conflict:
        return _answer(request, key, {"conflict": str(conflict)}, status=409)
    return _answer(request, key, {"made": outcome.ruling})


@require_POST
def undo_ruling(request: HttpRequest, key: str) -> HttpResponse:
    outcome = undo(key)
    if not wants_fragment(request):
        return redirect("review-history")
    return _answer(request, outcome.ruling.claim_key, {"undone": outcome.ruling.undoes})


@require_POST
def preview(request: HttpRequest, key: str) -> HttpResponse:
    """How a correction would be read, as it is typed."""
    case, form = open_case(key), CorrectionForm(request.POST)
    context: dict[str, Any] = {"said_on": case.claim.said_on}
    try:
        if not form.is_valid():
            context["problem"] = " ".join(problems(form).values())
        elif (correction := form.correction()).redates:
            context["anchor"] = corrected(case.anchor, correction, case.setting())
    except InputError as error:
        context["problem"] = str(error)
    return render(request, "review/ruling/preview.html", context)


def _refusal(wrong: dict[str, str]) -> HttpResponse:
    """The form stays as it was typed, and `ruling.js` puts each message beside its field."""
    response = HttpResponse(" ".join(wrong.values()), content_type=PLAIN_TEXT, status=400)
    response["X-Field-Errors"] = json.dumps({name: why[:300] for name, why in wrong.items()})
    return response


def _answer(
    request: HttpRequest, key: str, news: dict[str, Any], status: int = 200
) -> HttpResponse:
    match typed(request, "place"):
        case "sample":
            template, context = "review/sample.html", sample_context()
        case "doubts":
            template, context = "review/doubt.html", doubts_context(number(request, "at"))
        case _:
            template, context = "review/ruling/ruled.html", _in_place(request, key)
    response = render(request, template, {**context, **news}, status=status)
    response["HX-Trigger"] = "ruled"
    return response


def _in_place(request: HttpRequest, key: str) -> dict[str, Any]:
    try:
        claim = find_claim(key)
    except NotFoundError:
        if not (rulings := standing(rulings_on(key))):
            raise
        return {"removed_by": rulings[-1], "parts": claims_left_by(rulings[-1])}
    row = {"offered": bool(offers()), "hits": to_hits([claim]), "today": Preferences.load().today()}
    return {**claim_context(claim), **row, "alone": bool(typed(request, "alone"))}
