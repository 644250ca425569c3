"""Ask a question, watch it being answered, and come back to it."""

from typing import Any
from zoneinfo import ZoneInfo

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from claims import jobs
from claims.dating.words import describe_days
from claims.llm.access import answers_enabled, model_name, passages_allowed
from claims.models import Job, Preferences
from claims.models.questions import Question
from claims.query import asking
from claims.routes.strict import only_parameters
from claims.views.answering import number, typed
from claims.views.ask.form import OPTIONS, AskForm, posted, saved_fields
from claims.views.ask.outcome import Outcome
from claims.work.projects import labels

PAGE_OF_HISTORY = 20
_EXAMPLES = (
    "What did I work on last week?",
    "What is still open?",
    "What did we decide this month?",
    "Where do I live now?",
)


@require_http_methods(["GET", "HEAD", "POST"])
def ask(request: HttpRequest) -> HttpResponse:
    """A link may fill in the form, but only a POST asks: an answer can cost money."""
    only_parameters(request, ("question", "offset", *OPTIONS))
    if request.method == "POST":
        form = AskForm(posted(request.POST))
        if form.is_valid():
            asked = asking.ask(form.query, False if form.cleaned_data["unwritten"] else None)
            asking.answer_now(asked)
            return redirect("question", asked.key)
    else:
        form = AskForm(initial={name: typed(request, name) for name in ("question", *OPTIONS)})
    context = _form(form) | _history(number(request, "offset")) | {"examples": _EXAMPLES}
    return render(request, "claims/ask/ask.html", context, status=400 if form.errors else 200)


@require_safe
def question(request: HttpRequest, key: str) -> HttpResponse:
    context = _outcome(Outcome(asking.find_question(key)))
    form = AskForm(initial=context["fields"])
    return render(request, "claims/ask/question.html", context | _form(form))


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


def _form(form: AskForm) -> dict[str, Any]:
    writes = answers_enabled()
    return {
        "form": form,
        "writer": model_name() if writes else "",
        "sends_passages": writes and passages_allowed(),
        "projects": sorted(set(labels().values()), key=str.casefold),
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
    state = question.job.state
    is_free = not question.written and not question.job.finished  # it was answered as it was asked
    return "" if state == Job.State.DONE or is_free else state


def _asked_at(question: Question, zone: ZoneInfo) -> str:
    moment = question.asked_at.astimezone(zone)
    return f"{describe_days(moment.date(), moment.date())}, {moment:%H:%M}"
