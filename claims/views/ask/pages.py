"""Ask a question, watch it being answered, and come back to it."""

from typing import Any
from zoneinfo import ZoneInfo

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from claims import jobs
from claims.dating.words import describe_days
from claims.errors import InputError
from claims.llm.access import answers_enabled
from claims.models import Job, Preferences
from claims.models.questions import Question
from claims.query import asking
from claims.query.request import LONGEST_QUESTION, MOST_TOP_K, USUAL_TOP_K
from claims.routes.strict import only_parameters
from claims.views.answering import number, typed
from claims.views.ask.knobs import KNOBS, Fields, saved_fields, typed_fields, typed_query
from claims.views.ask.outcome import Outcome
from claims.views.timeline.page import filter_choices

PAGE_OF_HISTORY = 20
_EXAMPLES = (
    "What did I work on last week?",
    "What did we decide this month?",
    "Where do I live now?",
)


@require_http_methods(["GET", "HEAD", "POST"])
def ask(request: HttpRequest) -> HttpResponse:
    """A link may fill in the form, but only a POST asks: an answer can cost money."""
    only_parameters(request, ("question", "offset", *KNOBS))
    fields, error = typed_fields(request), ""
    if request.method == "POST":
        try:
            asked = asking.ask(typed_query(request), False if fields["unwritten"] else None)
            return redirect("question", asked.key)
        except InputError as refusal:
            error = str(refusal)
    context = _form(fields) | _history(number(request, "offset"))
    context |= {"error": error, "examples": _EXAMPLES}
    return render(request, "claims/ask/ask.html", context, status=400 if error else 200)


@require_safe
def question(request: HttpRequest, key: str) -> HttpResponse:
    found = asking.find_question(key)
    context = _outcome(Outcome(found))
    return render(request, "claims/ask/question.html", context | _form(context["fields"]))


@require_safe
def progress(request: HttpRequest, key: str) -> HttpResponse:
    """As little as has changed, so that an opened claim and the keyboard keep their places."""
    outcome = Outcome(asking.find_question(key))
    if typed(request, "stage") != outcome.stage:
        response = render(request, "claims/ask/outcome.html", _outcome(outcome))
        response["HX-Retarget"] = "#outcome"
        return response
    if typed(request, "stamp") == outcome.stamp:
        return HttpResponse(status=204)
    return render(request, "claims/ask/live.html", {"outcome": outcome})


@require_POST
def cancel(request: HttpRequest, key: str) -> HttpResponse:
    jobs.cancel(asking.find_question(key).job)
    return redirect("question", key)


@require_POST
def delete(request: HttpRequest, key: str) -> HttpResponse:
    asking.delete_question(asking.find_question(key))
    return redirect("ask")


def _outcome(outcome: Outcome) -> dict[str, Any]:
    preferences = Preferences.load()
    return {
        "outcome": outcome,
        "question": outcome.question,
        "result": outcome.result,
        "fields": saved_fields(outcome.question),
        "today": preferences.today(),
        "asked_at": _asked_at(outcome.question, ZoneInfo(preferences.conventions.time_zone)),
    }


def _form(fields: Fields) -> dict[str, Any]:
    return {
        "fields": fields,
        "knobs_set": sum(bool(fields[name]) for name in KNOBS),
        "can_write": answers_enabled(),
        "longest": LONGEST_QUESTION,
        "usual_top_k": USUAL_TOP_K,
        "most_top_k": MOST_TOP_K,
        **filter_choices(),
    }


def _history(offset: int) -> dict[str, Any]:
    zone = ZoneInfo(Preferences.load().conventions.time_zone)
    newest = Question.objects.select_related("job").defer("result", "prose").order_by("-pk")
    found = list(newest[offset : offset + PAGE_OF_HISTORY + 1])
    return {
        "history": [(q, _asked_at(q, zone), _badge(q)) for q in found[:PAGE_OF_HISTORY]],
        "older": offset + PAGE_OF_HISTORY if len(found) > PAGE_OF_HISTORY else 0,
    }


def _badge(question: Question) -> str:
    if question.erased:
        return "erased"
    return "" if question.job.state == Job.State.DONE else question.job.state


def _asked_at(question: Question, zone: ZoneInfo) -> str:
    moment = question.asked_at.astimezone(zone)
    return f"{describe_days(moment.date(), moment.date())}, {moment:%H:%M}"
