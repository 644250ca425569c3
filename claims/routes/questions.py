"""POST /api/v1/questions, and a question's state."""

from datetime import datetime
from typing import Any, Literal

from django.http import HttpRequest
from ninja import Field, Router, Schema, Status

from claims import jobs
from claims.errors import ConflictError
from claims.models import Job
from claims.models.prices import MICROS
from claims.models.questions import Question
from claims.query import asking
from claims.query.request import Query
from claims.query.result import Result
from claims.query.schema import query_model, upgraded
from claims.routes.schemas import ERRORS, Body
from claims.routes.strict import only_parameters

router = Router(tags=["questions"])


QuestionIn = query_model(
    "QuestionIn",
    Body,
    without=["cursor"],
    question=(str, ...),
    written=(
        bool | None,
        Field(None, description="Have a model write the answer. Unset, the setting decides"),
    ),
)


class AcceptedOut(Schema):
    id: str


class QuestionOut(Schema):
    id: str
    question: str
    asked_at: datetime
    state: Literal["queued", "running", "done", "failed"]
    result: Result | None = Field(description="Its answer is extractive until a model's is whole")
    draft: str | None = Field(description="The model's answer, as far as it is written")
    error: str | None = Field(description="Why it failed or waits, or why no model wrote it")
    cost: float = Field(description="US dollars. A call under way counts at its worst case")


@router.post("/questions", response={202: AcceptedOut, **ERRORS})
def ask(request: HttpRequest, body: QuestionIn) -> Status[dict[str, str]]:  # type: ignore[valid-type]
    """Queue a question for a worker."""
    only_parameters(request)
    given: dict[str, Any] = dict(body)
    written = given.pop("written")
    question = asking.ask(Query(**given), written)
    return Status(202, {"id": question.key})


@router.get("/questions/{id}", response={200: QuestionOut, **ERRORS})
def question(request: HttpRequest, id: str) -> dict[str, Any]:
    """Poll it until its state is `done` or `failed`."""
    only_parameters(request)
    return _described(asking.find_question(id))


@router.post("/questions/{id}/cancel", response={200: QuestionOut, **ERRORS})
def cancel(request: HttpRequest, id: str) -> dict[str, Any]:
    """Call off a question that is queued or running. It ends as `failed`."""
    only_parameters(request)
    found = asking.find_question(id)
    if not jobs.cancel(found.job):
        raise ConflictError("The question has already ended.")
    return _described(found)


def _described(question: Question) -> dict[str, Any]:
    job = question.job
    failed = question.erased or job.state == Job.State.CANCELLED
    return {
        "id": question.key,
        "question": question.text,
        "asked_at": question.asked_at,
        "state": Job.State.FAILED.value if failed else job.state,
        "result": question.result and upgraded(question.result),
        "draft": None if job.finished else question.prose or None,
        "error": asking.trouble(question) or None,
        "cost": asking.cost_of(question) / MICROS,
    }
