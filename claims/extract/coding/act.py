"""One thing that a coding session did or tried, before repeats and failures are weeded out."""

from dataclasses import replace
from datetime import date
from enum import StrEnum

from claims.dating.said import day_of
from claims.dating.timing import Aspect, Tense, Timing
from claims.extract.statement import Echo, Statement, Topic
from claims.keys import make_key
from claims.sources.turns import Turn
from claims.text import one_line
from claims.values import value


class Deed(StrEnum):
    """A kind of act, by the verb of its claim."""

    ASKED = "asked"
    APPROVED = "approved"
    DECIDED = "decided"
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
    REVIEWED = "reviewed"
    FOUND = "found"
    REPORTED = "reported"


_TIMINGS = {deed: Timing(Tense.PAST, Aspect.ACT, verb=deed.value) for deed in Deed}


@value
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
    noun: str = ""  # what the artefact is: "pull request", "merge request" or "issue"
    url: str = ""  # the artefact's
    title: str = ""  # in its author's words: a commit's subject, an artefact's title, a request
    sha: str = ""  # a commit's, as far as git printed it
    asked: tuple[str, ...] = ()  # the tasks that it did, each as it reads after "when asked"
    same: tuple[str, ...] = ()  # what it shares with the same act in other episodes and sources
    echo: Echo = Echo.NONE

    @property
    def names_its_work(self) -> bool:
        return self.topic in (Topic.COMMIT, Topic.PULL_REQUEST, Topic.RELEASE)

    @property
    def proposes(self) -> bool:
        """Whether it opened a pull or merge request, and not an issue."""
        return self.deed is Deed.OPENED and self.noun != "issue"

    def shared(self, same: tuple[str, ...], echo: Echo = Echo.NONE) -> "Act":
        return replace(self, same=same, echo=echo)

    def day(self, time_zone: str) -> date | None:
        return day_of(self.turn.said, time_zone) if self.turn.said else None

    def statement(self) -> Statement:
        project = self.turn.project.name if self.turn.project else ""
        root = self.turn.project.root if self.turn.project else self.turn.session
        occasion = f", when asked {' and '.join(self.asked)}" if self.asked else ""
        return Statement(
            self.turn.key,
            self.start,
            self.end,
            f"{self.text}{occasion}.",
            _TIMINGS[self.deed],
            self.topic,
            subjects=tuple(name for name in (project, self.artefact) if name),
            act=make_key(root, *self.same) if self.same else "",
            echo=self.echo,
        )


def same_commit(subject: str) -> tuple[str, ...]:
    """A commit is known by its subject, which outlasts the hash in a rebase or a cherry-pick."""
    return ("commit", one_line(subject)[:200]) if subject else ()
