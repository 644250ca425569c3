"""What a question's page shows of it at one moment."""

from dataclasses import dataclass, replace
from functools import cached_property
from urllib.parse import urlencode

from claims.dating.window import Origin, Window
from claims.dating.words import describe, describe_days
from claims.errors import MemorywebError
from claims.keys import make_key
from claims.llm.access import model_name
from claims.models import Job
from claims.models.prices import dollars
from claims.models.questions import Question
from claims.query import asking
from claims.query.questions.answers.declining import event_warning
from claims.query.request import USUAL_TOP_K, run_query
from claims.query.result import Hit, Passage, Result
from claims.query.schema import read_result
from claims.query.written.evidence import awaits_choice
from claims.views.ask.prose import Line, lines_of
from claims.views.sessions.places import place_url

_TIMELINE_FILTERS = ("text", "project", "subject", "basis", "agent")
_ORIGINS = {
    Origin.GIVEN: "As you set it.",
    Origin.QUESTION: "Taken from the question.",
    Origin.EVENT: "Worked out from this claim:",
}


@dataclass(frozen=True)
class Outcome:
    question: Question

    @cached_property
    def trouble(self) -> str:
        return asking.trouble(self.question)

    @property
    def working(self) -> bool:
        return asking.is_awaited(self.question)

    @property
    def stage(self) -> str:
        """When this changes, all of the outcome is drawn again; else only its live part."""
        return make_key(self.working, self.trouble, self.question.result is None)

    @property
    def stamp(self) -> str:
        return make_key(self.activity, self.question.prose)

    @property
    def activity(self) -> str:
        job = self.question.job
        if job.state == Job.State.QUEUED or self.trouble:
            return "Waiting for a worker…"
        if self.question.result is None or not self.question.written:
            return "Searching your memory…"
        if job.done + 1 < job.total and not self.question.prose:
            return f"{model_name()} is reading part {job.done + 1} of {job.total - 1}…"
        return f"{model_name()} is writing…"

    @cached_property
    def result(self) -> Result | None:
        """Where no worker has given one, the free result is made here."""
        question = self.question
        if question.result is not None:
            return read_result(question.result)
        if question.erased or not self.trouble:
            return None
        query = asking.query_of(question)
        try:
            if question.job.state != Job.State.FAILED:
                return run_query(query)
            # What broke the worker would break this page too, so only the window is listed.
            return run_query(replace(query, question=None, top_k=USUAL_TOP_K))
        except MemorywebError:
            return None

    @property
    def awaits_prose(self) -> bool:
        return self.working and self.question.written and not self.trouble

    @property
    def draft(self) -> list[Line]:
        return lines_of(self.question.prose) if self.awaits_prose else []

    @cached_property
    def answer(self) -> list[Line]:
        """Empty where it would only repeat the candidates that the window offers."""
        result = self.result
        if not (result and result.answer) or awaits_choice(result):
            return []
        return lines_of(result.answer.text, result.answer.citations)

    @property
    def warnings(self) -> list[str]:
        result = self.result
        told = result and result.event and event_warning(result.event)  # beside the window
        return [warning for warning in result.warnings if warning != told] if result else []

    @cached_property
    def cost(self) -> str:
        micros = asking.cost_of(self.question)
        if not micros:
            return ""
        return "up to " * asking.cost_is_unsure(self.question) + dollars(micros)

    @property
    def passages(self) -> list[tuple[Passage, str, str]]:
        """Each with its day, and the address of its place in its session."""
        answer = self.result and self.result.answer
        return [
            (
                one,
                describe_days(one.said_at, one.said_at) if one.said_at else "",
                one.session and place_url(one.session, one.turn),
            )
            for one in (answer.passages if answer else ())
        ]

    @property
    def period(self) -> str:
        window = self.result and self.result.window
        return describe_days(window.start, window.end) if window else "All time"

    @property
    def origin(self) -> str:
        window = self.result and self.result.window
        return _ORIGINS[window.origin] if window else ""

    @property
    def rests_on(self) -> list[Hit]:
        event = self.result and self.result.event
        return [event.claim] if event and event.claim else []

    @cached_property
    def candidates(self) -> list[tuple[Hit, str, Window | None, str]]:
        """Each other claim that the event may mean: its date, and the window that it gives."""
        event = self.result and self.result.event
        return [
            (
                other.claim,
                describe(other.claim.anchor),
                other.window,
                describe_days(other.window.start, other.window.end) if other.window else "",
            )
            for other in (event.candidates if event else ())
            if other.claim not in self.rests_on
        ]

    @property
    def timeline_query(self) -> str:
        knobs = self.question.knobs
        filters = {name: knobs[name] for name in _TIMELINE_FILTERS if knobs.get(name)}
        return urlencode({"during": str(self.result and self.result.window), **filters})
