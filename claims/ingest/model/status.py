"""Where extraction by a model stands, for pages and for the `ingest` command."""

from dataclasses import dataclass

from claims.ingest.model import passages
from claims.ingest.model.passages import Scope
from claims.keys import make_key
from claims.llm.access import obstacle
from claims.llm.providers import chosen_provider
from claims.models.ledger import ModelSettings, SentRequest


@dataclass(frozen=True, slots=True)
class Failed:
    """A source of which some turns still have the claims that they had before."""

    source: int
    path: str
    line: int
    cause: str


@dataclass(frozen=True, slots=True)
class Status:
    name: str  # the model's
    switched_on: bool
    waiting: int  # turns that are yet to be sent
    sent: int  # turns whose reply is awaited
    held_up_by: str
    failures: list[Failed]

    @property
    def stamp(self) -> str:
        """Changes when anything else does."""
        return make_key(self)


def status() -> Status:
    settings = ModelSettings.load()
    waiting = passages.owed(None).count() if settings.extraction else 0
    sent = turns_sent(None)
    cause = ""
    if waiting or sent:
        cause = obstacle(settings) or settings.halted
    name = chosen_provider(settings).name
    return Status(name, settings.extraction, waiting, sent, cause, failures(None))


def turns_sent(scope: Scope) -> int:
    sent = passages.in_scope(scope).filter(request__state=SentRequest.State.SENT)
    return sent.values("turn").distinct().count()


def failures(scope: Scope) -> list[Failed]:
    """One for each source and cause, at the first line that it befell."""
    failed = passages.in_scope(scope).filter(request__state=SentRequest.State.FAILED)
    columns = ("turn__source", "turn__source__path", "turn__line", "request__error")
    found: dict[tuple[int, str], Failed] = {}
    for row in failed.order_by("turn__source__path", "turn__position").values_list(*columns):
        failure = Failed(*row)
        found.setdefault((failure.source, failure.cause), failure)
    return list(found.values())
