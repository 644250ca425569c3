"""A part: what one session gave to one piece of work."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from claims.work.pieces import Span

GIT = "git"  # the agent of commits that were read from a repository
FOLDED, SHOWN = 1.0, 1.5  # a weight that a report folds away, and the least that it shows
LEADS = 2.2  # that of an exchange's best line, so that each has one before any has two
_SQUASHED = re.compile(r"(?: \(#\d+\))+$")


class Kind(StrEnum):
    """Where a line's words are from."""

    NAMED = "named"  # the session's title, as the owner or the client gave it
    PLAN = "plan"
    REQUEST = "request"  # the title of a pull request
    COMMIT = "commit"
    BODY = "body"  # the first sentence beneath a commit's subject
    SHIPPED = "shipped"  # a release, a deployment, an issue
    MERGE = "merge"
    REVIEW = "review"
    DEED = "deed"  # what a reply says was done
    FINDING = "finding"  # a cause, a verdict or an answer
    REASON = "reason"  # the fault that a plan set out to mend
    DECISION = "decision"
    TODO = "todo"
    TEST = "test"  # the name of a test that the owner asked for
    TASK = "task"  # a request that was carried out
    ASKED = "asked"
    BRANCH = "branch"
    FILES = "files"  # or any other count that the rules worded
    UNPUSHED = "unpushed"


class Line(NamedTuple):
    """A candidate for a title, a point or something left open."""

    text: str
    kind: str
    weight: float  # how much it is worth reading
    day: str
    at: int  # seconds since 1970
    session: str
    turn: str
    claims: list[str]


class Commit(NamedTuple):
    line: Line
    sha: str
    merged: bool = False  # the repository's default branch holds it
    holds: Sequence[str] = ()  # the subjects and hashes of commits that it squashes or copies
    squashes: Sequence[str] = ()  # the subjects of lost commits that it took in, also later ones


@dataclass(slots=True)
class Part:
    key: str  # that of its first turn
    session: str
    agent: str
    project: int | None
    start: int
    end: int
    spans: dict[str, list[Span]]  # by ISO day; a commit from a repository has a day and no span
    title: Line
    points: list[Line] = field(default_factory=list)
    open: list[Line] = field(default_factory=list)
    commits: list[Commit] = field(default_factory=list)
    branch: str = ""
    links: list[str] = field(default_factory=list)
    ties: list[str] = field(default_factory=list)  # "branch:fix-pump", "pull:12", "ticket:BED-4"
    requests: dict[str, str] = field(default_factory=dict)  # by number: opened, merged or closed
    files: list[str] = field(default_factory=list)
    pushed: int = 0  # when it last pushed
    unfinished: bool = False
    digest: str = ""  # of its turns' texts
    edited: list[str] = field(default_factory=list)  # its turns that the owner's edits name

    @property
    def open_requests(self) -> list[str]:
        """The numbers of the pull requests that it opened, and did not see merged or closed."""
        return [number for number, deed in self.requests.items() if number and deed == "opened"]

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__slots__}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Part":
        part = cls(**stored)
        part.title = Line(*stored["title"])
        part.points = [Line(*line) for line in stored["points"]]
        part.open = [Line(*line) for line in stored["open"]]
        part.commits = [Commit(Line(*line), *rest) for line, *rest in stored["commits"]]
        return part


def same_subject(subject: str) -> str:
    """What is left of a commit's subject after a rebase, a cherry-pick or a forge's squash."""
    return _SQUASHED.sub("", subject).rstrip(". ").casefold()


def subject_tie(subject: str) -> str:
    return f"subject:{same_subject(subject)}"
