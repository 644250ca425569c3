"""Where extraction by Claude stands, for pages and for the `ingest` command."""

from dataclasses import dataclass

from claims.ingest.model import passages
from claims.ingest.model.passages import Scope
from claims.keys import make_key
from claims.llm.access import has_key
from claims.models.ledger import ClaudeSettings, Errand
from claims.store.offline import is_offline


@dataclass(frozen=True, slots=True)
class Failed:
    """A source of which some turns still have the claims that they had before."""

    source: int
    path: str
    line: int
    cause: str


@dataclass(frozen=True, slots=True)
class Status:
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
    settings = ClaudeSettings.load()
    waiting = passages.owed(None).count() if settings.extraction else 0
    sent = turns_sent(None)
    cause = ""
    if waiting or sent:
        cause = settings.halted
        if not has_key():
            cause = "ANTHROPIC_API_KEY is not set where Memoryweb runs."
        if is_offline():
            cause = "Memoryweb is set to stay offline."
    return Status(settings.extraction, waiting, sent, cause, failures(None))


def turns_sent(scope: Scope) -> int:
    sent = passages.in_scope(scope).filter(errand__state=Errand.State.SENT)
    return sent.values("turn").distinct().count()


def failures(scope: Scope) -> list[Failed]:
    """One for each source and cause, at the first line that it befell."""
    failed = passages.in_scope(scope).filter(errand__state=Errand.State.FAILED)
    columns = ("turn__source", "turn__source__path", "turn__line", "errand__error")
    found: dict[tuple[int, str], Failed] = {}
    for row in failed.order_by("turn__source__path", "turn__position").values_list(*columns):
        failure = Failed(*row)
        found.setdefault((failure.source, failure.cause), failure)
    return list(found.values())
