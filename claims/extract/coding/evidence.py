"""What an episode's tool results say for or against its task and the agent's report."""

import re
from collections.abc import Sequence

from claims.english.coding_verbs import INQUIRING_VERBS
from claims.extract.coding.act import Act, Deed
from claims.extract.coding.gist import gist
from claims.extract.coding.replies.reports import Standing
from claims.extract.coding.steps import finished
from claims.extract.statement import Topic
from claims.sources.turns import Outcome, ToolCall, ToolKind, Turn

# How prose speaks of each kind of act.
MENTIONS = {
    Deed.COMMITTED: r"\bcommit",
    Deed.PUSHED: r"\bpush",
    Deed.MERGED: r"\bmerge",
    Deed.REVERTED: r"\brevert",
    Deed.TAGGED: r"\btag",
    Deed.DEPLOYED: r"\bdeploy|\bship",
    Deed.PUBLISHED: r"\bpublish|\brelease",
    Deed.OPENED: r"\b(?:open|creat|fil|rais)\w* .{0,30}\b(?:PR|MR|(?:pull|merge) request|issue)\b",
    Deed.CLOSED: r"\bclose",
}
_TESTS_PASS = re.compile(
    r"(?i)\b(?:tests?|suite|specs?)\b.{0,40}\b(?:pass|green)|\bfixed\b.{0,40}\b(?:tests?|specs?)\b"
)
_LOOKS = re.compile(
    r"(?:cd \S+ && )?(?:ls|cat|head|tail|grep|rg|find|wc|pwd|tree|sed -n|echo|which"
    r"|(?:\S*/)?memoryweb (?:query|digest)|\S*python\S* \S*manage\.py (?:query|digest)"
    r"|git (?:-C \S+ )?(?:log|status|diff|show|blame|branch)|gh \w+ (?:view|list|diff|checks))\b"
)
_FETCHES = re.compile(r"get|list|search|read|fetch|query|find|recall|view")


class Evidence:
    def __init__(self, episode: Sequence[Turn], acts: Sequence[Act]) -> None:
        self._episode = episode
        self.done = [act for act in acts if act.done]
        tools = [turn.tool for turn in episode if turn.tool]
        self._stopped = any(
            tool.outcome in (Outcome.DENIED, Outcome.INTERRUPTED) and _can_act(tool)
            for tool in tools
        )
        self._delegated = any(tool.kind is ToolKind.DELEGATE for tool in tools)
        self._deeds = {act.deed for act in self.done}
        self._in_vain = {act.deed for act in acts if not act.done} - self._deeds
        self._unachieved = _unachieved_words(episode, acts)
        self._last_try = _last_try(episode) if Deed.CHANGED not in self._deeds else frozenset()
        runs = [act for act in self.done if act.topic is Topic.TESTS]
        self._failing = any(run.failing for run in runs) or Deed.TESTED in self._in_vain

    def least_standing(self) -> Standing | None:
        """How plainly a sentence must claim work to be believed. None if there was no work.

        A list after a commit describes the commit, which may hold changes that were there before.
        With no edits of its own, "I added…" is a recap, or tells of a subagent or a commit.
        """
        if Deed.CHANGED in self._deeds:
            return Standing.OWNED if Deed.COMMITTED in self._deeds else Standing.LISTED
        if self._delegated or self._stopped or self._deeds - {Deed.TESTED}:
            return None
        return Standing.OWNED if any(map(_may_have_worked, self._episode)) else None

    def shows_study(self) -> bool:
        """Whether the agent read anything, as a review or a diagnosis needs."""
        return any(t.tool and finished(t.tool) and not t.delegated for t in self._episode)

    def thwarts(self, request: str) -> bool:
        """Whether what the request asks for was tried, and denied or failed."""
        if self._stopped and not self.done and not self._delegated:
            return True
        if self._unachieved & gist(request):
            return True
        if self._last_try & gist(request) and request.partition(" ")[0] not in INQUIRING_VERBS:
            return True
        patterns = (MENTIONS[deed] for deed in self._in_vain if deed in MENTIONS)
        return any(re.match(pattern, request, re.IGNORECASE) for pattern in patterns)

    def contradicts(self, report: Act) -> bool:
        if self._failing and _TESTS_PASS.search(report.about):
            return True
        return bool(self._unachieved & gist(report.about)) or mentions(report.text, self._in_vain)


def mentions(text: str, deeds: set[Deed]) -> bool:
    return any(re.search(MENTIONS[deed], text, re.I) for deed in deeds if deed in MENTIONS)


def _unachieved_words(episode: Sequence[Turn], acts: Sequence[Act]) -> set[str]:
    """Words that only failed acts have. A failed push or test run takes no work back."""
    edits = [
        (turn.text, finished(turn.tool))
        for turn in episode
        if turn.tool and turn.tool.kind is ToolKind.EDIT
    ]
    refused = {path for path, done in edits if not done} - {path for path, done in edits if done}
    tried = [path.rpartition("/")[2].partition(".")[0] for path in refused]
    tried += [a.about for a in acts if not a.done and a.deed not in (Deed.TESTED, Deed.PUSHED)]
    if not tried:
        return set()
    achieved = {word for act in acts if act.done for word in gist(act.about)}
    return {word for about in tried for word in gist(about)} - achieved


def _last_try(episode: Sequence[Turn]) -> frozenset[str]:
    """The words of the last command that could change anything, if it failed."""
    for turn in reversed(episode):
        if turn.tool and _can_act(turn.tool) and not _LOOKS.match(turn.text):
            return frozenset() if turn.tool.outcome is Outcome.DONE else gist(turn.text)
    return frozenset()


def _can_act(tool: ToolCall) -> bool:
    """A plan that was turned down, or a search that was stopped, is no act denied."""
    if tool.name.startswith("mcp__memoryweb__"):
        return False
    if tool.kind is ToolKind.SERVICE:
        return not _FETCHES.search(tool.name.rpartition("__")[2])
    return tool.kind in (ToolKind.SHELL, ToolKind.EDIT)


def _may_have_worked(turn: Turn) -> bool:
    tool = turn.tool
    return tool is not None and finished(tool) and _can_act(tool) and not _LOOKS.match(turn.text)
