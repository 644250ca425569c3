"""One thing that a coding session did or tried, before repeats and failures are weeded out."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from claims.dating.said import day_of
from claims.dating.timing import Aspect, Tense, Timing
from claims.extract.statement import Statement, Topic
from claims.sources.turns import Turn


class Deed(StrEnum):
    """A kind of act, by the verb of its claim."""

    ASKED = "asked"
    CHANGED = "changed"
    TESTED = "ran"
    COMMITTED = "committed"
    AMENDED = "amended"
    MERGED = "merged"
    REVERTED = "reverted"
    PICKED = "cherry-picked"
    TAGGED = "tagged"
    PUSHED = "pushed"
    PUBLISHED = "published"
    DEPLOYED = "deployed"
    OPENED = "opened"
    CLOSED = "closed"
    REPORTED = "reported"


@dataclass(frozen=True, slots=True)
class Act:
    turn: Turn
    start: int
    end: int
    topic: Topic
    deed: Deed
    text: str  # the claim, without its full stop
    about: str = ""  # what tells it from others of its kind: a commit's subject, a branch
    done: bool = True  # if not, it gives no claim, and speaks against a report of success
    failing: bool = False  # a test run that found failures
    partial: bool = False  # a run of only some of the tests
    artefact: str = ""  # "acme/widgets#326"

    def day(self, time_zone: str) -> date | None:
        return day_of(self.turn.said, time_zone) if self.turn.said else None

    def statement(self) -> Statement:
        project = self.turn.project.name if self.turn.project else ""
        return Statement(
            self.turn.key,
            self.start,
            self.end,
            f"{self.text}.",
            Timing(Tense.PAST, Aspect.ACT, verb=self.deed.value),
            self.topic,
            subjects=tuple(name for name in (project, self.artefact) if name),
        )
