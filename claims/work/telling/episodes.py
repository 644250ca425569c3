"""A session's turns, with their times and claims, grouped by the prompts that led to them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from claims.extract.coding.act import Act, Deed
from claims.extract.coding.calls import read_calls
from claims.extract.coding.places import is_scratch, locate
from claims.extract.statement import Topic
from claims.sources.turns import Outcome, Role, ToolKind, Turn
from claims.work.telling.part import Kind, Line
from claims.work.telling.prompts import Asked, requests
from claims.work.telling.replies.outline import Sentence, outline

_ACTS = frozenset({Topic.COMMIT, Topic.PULL_REQUEST, Topic.RELEASE})
_LAST_WORDS = 200  # characters
# The agent was stopped as it announced a call, and so did not hand the conversation back.
_BREAKS_OFF = re.compile(
    r"(?i):\Z|(?:\A|[.!] |\n)(?:now |first,? )?(?:let me(?! know)|I['’]ll (?:start|update|add))\b"
    r"(?:[^.!?\n]|\.\w)*\.?\Z"
)


class Cited(NamedTuple):
    """A mention in a turn."""

    claim: str
    start: int
    end: int
    topic: str
    text: str
    wording: str = ""  # the owner's, if they corrected it
    discarded: bool = False


@dataclass(frozen=True, slots=True)
class Step:
    turn: Turn
    at: int  # seconds since 1970
    day: str
    project: int | None
    cited: list[Cited]

    @property
    def kind(self) -> ToolKind | None:
        return self.turn.tool.kind if self.turn.tool else None

    @property
    def went_well(self) -> bool:
        return bool(self.turn.tool and self.turn.tool.outcome is Outcome.DONE)

    def detail(self, name: str) -> str:
        return self.turn.tool.details.get(name, "") if self.turn.tool else ""


@dataclass(eq=False)
class Episode:
    """A prompt, and all that happened up to the next one."""

    steps: list[Step] = field(default_factory=list)
    prompt: Step | None = None
    reply: Step | None = None  # the words with which the agent handed the conversation back
    branch: str = ""  # at its end
    files: list[str] = field(default_factory=list)  # those that it changed
    edits: list[Step] = field(default_factory=list)  # and the calls that changed them
    acts: list[Act] = field(default_factory=list)  # its commits, pull requests and releases
    failed: list[Act] = field(default_factory=list)  # and those that it tried in vain

    @cached_property
    def sentences(self) -> list[Sentence]:
        """Those of its reply."""
        return outline(self.reply.turn.text) if self.reply else []

    @cached_property
    def requests(self) -> list[Asked]:
        return requests(self.prompt.turn.text) if self.prompt else []

    @cached_property
    def _by_kind(self) -> dict[ToolKind, list[Step]]:
        found = defaultdict(list)
        for step in self.steps:
            if step.turn.tool and not step.turn.delegated:
                found[step.turn.tool.kind].append(step)
        return found

    def of_kind(self, kind: ToolKind) -> Sequence[Step]:
        return self._by_kind.get(kind, ())

    def step_of(self, act: Act) -> Step:
        return next(step for step in self.steps if step.turn.key == act.turn.key)

    def failing_run(self) -> Step | None:
        """The last run of tests, if it found failures."""
        calls = [step.turn for step in self.of_kind(ToolKind.SHELL) if "test" in step.turn.text]
        runs = [act for act in read_calls(calls[-3:], "UTC") if act.deed is Deed.TESTED]
        return self.step_of(runs[-1]) if runs and runs[-1].failing else None

    @property
    def calls(self) -> int:
        return sum(step.turn.role is Role.TOOL for step in self.steps)

    def line(
        self, text: str, kind: Kind, weight: float, step: Step, span: tuple[int, int] | None = None
    ) -> Line:
        """A line that cites the claims at its own words, or else those of its episode.

        The owner's ruling on a claim at those words holds for the line too.
        """
        start, end = span or (0, len(step.turn.text))
        here = [cited for cited in step.cited if cited.start < end and start < cited.end]
        kept = [cited for cited in here if not cited.discarded]
        if here and not kept:
            weight = 0
        text = next((cited.wording for cited in kept if cited.wording), text)
        kept = kept or [cited for cited in step.cited if not cited.discarded][:1]
        kept = kept or [c for its in self.steps for c in its.cited if not c.discarded][:2]
        claims = list(dict.fromkeys(cited.claim for cited in kept))
        turn = step.turn
        return Line(text, kind.value, weight, step.day, step.at, turn.session, turn.key, claims)


def episodes_of(steps: Sequence[Step], time_zone: str) -> list[Episode]:
    episodes, branch = [Episode()], ""
    for step in steps:
        current = episodes[-1]
        if _opens(step) and any(its.turn.role is not Role.SIGNAL for its in current.steps):
            # A branch is signalled just before the turn that it describes.
            moved = []
            while current.steps[-1].kind is ToolKind.BRANCH and current.steps[-1].at == step.at:
                moved.append(current.steps.pop())
            episodes.append(current := Episode(moved))
        current.steps.append(step)
        if step.turn.role is Role.OWNER and not step.turn.delegated:
            current.prompt = current.prompt or step
    for episode in episodes:
        for step in episode.of_kind(ToolKind.BRANCH):
            branch = step.turn.text
        episode.branch = branch
        _read(episode, time_zone)
    return episodes


def _opens(step: Step) -> bool:
    asks = step.turn.role is Role.OWNER or bool(step.detail("handed_over"))
    return asks and not step.turn.delegated


def _read(episode: Episode, time_zone: str) -> None:
    files: dict[str, None] = {}
    for step in episode.steps:
        if step.kind is ToolKind.EDIT and step.went_well:
            path = locate(step.turn.text, step.turn)
            if path and not is_scratch(path):
                files[path] = None
                episode.edits.append(step)
        if step.turn.delegated or step.turn.role is Role.SIGNAL or step.kind is ToolKind.TODO:
            continue
        # Words that a tool call follows are the agent thinking aloud.
        if step.turn.role is not Role.AGENT:
            episode.reply = episode.reply if step.detail("by_owner") else None
        elif not episode.reply or 3 * len(step.turn.text) > len(episode.reply.turn.text):
            episode.reply = step
    if episode.reply and _BREAKS_OFF.search(episode.reply.turn.text[-_LAST_WORDS:].rstrip()):
        episode.reply = None
    # Only the calls that gave such a claim are read again: parsing every command is slow.
    acting = [step.turn for step in episode.steps if _may_act(step)]
    for act in read_calls(acting, time_zone) if acting else ():
        if act.topic in _ACTS:
            (episode.acts if act.done else episode.failed).append(act)
        elif act.topic is Topic.FILES:  # changed by `sed -i` or the like
            files |= dict.fromkeys(act.about.split())
            episode.edits.append(episode.step_of(act))
    episode.files = list(files)


def _may_act(step: Step) -> bool:
    if step.kind not in (ToolKind.SHELL, ToolKind.SERVICE):
        return False
    # A commit's claim may have been folded into that of its pull request.
    claimed = any(cited.topic in _ACTS or cited.topic == Topic.FILES for cited in step.cited)
    return claimed or "git commit" in step.turn.text
