"""An episode's statements: one claim for one piece of work."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from claims.extract.coding.act import Act, Deed
from claims.extract.coding.calls import read_calls
from claims.extract.coding.evidence import Evidence, mentions
from claims.extract.coding.gist import gist
from claims.extract.coding.reports import find_reports
from claims.extract.coding.tasks import find_tasks, without_parts
from claims.extract.coding.wording import actor
from claims.extract.statement import Statement, Topic
from claims.sources.turns import Role, Turn, Voice

MAX_REPORTS = 4
_NAMED_TOPICS = (Topic.COMMIT, Topic.PULL_REQUEST, Topic.RELEASE)  # acts that name their work
_STUDY = re.compile(
    r"I(?:.ve| have)? (?:reviewed|audited|investigated|traced|analy[sz]ed|diagnosed)"
)
_DELEGATE = re.compile(r"(?i)\bsub-?agents?\b|\b(?:the|an|background) agents?\b")


def extract_acts(episode: Sequence[Turn], time_zone: str) -> list[Statement]:
    """What was asked and done in an owner's turn and the agent's turns up to the next one."""
    episode = [turn for turn in episode if turn.role is not Role.SIGNAL]
    evidence = Evidence(episode, read_calls(episode, time_zone))
    prompts = (turn for turn in episode if turn.role is Role.OWNER and turn.voice is Voice.CODING)
    acts = list(evidence.done)
    edited = any(act.topic is Topic.FILES for act in acts)
    asked = (task for turn in prompts for task in find_tasks(turn, edited))
    tasks = [left for task in asked if (left := without_parts(task, evidence.thwarts))]
    reports = _reports(episode, evidence, tasks)
    tasks = [task for task in tasks if not _fold(task, acts, reports, time_zone)]
    acts = _with_commits_folded(acts, time_zone)
    order = {turn.key: index for index, turn in enumerate(episode)}
    found = sorted([*tasks, *acts, *reports], key=lambda act: (order[act.turn.key], act.start))
    return [act.statement() for act in found]


def _with_commits_folded(acts: list[Act], time_zone: str) -> list[Act]:
    """A commit and the pull request that takes its title are one piece of work."""
    commits = {(a.about, a.day(time_zone)): a for a in acts if a.deed is Deed.COMMITTED}
    folded: list[Act] = []
    kept = []
    for act in acts:
        title = act.about.removeprefix(act.artefact).strip()
        opened = act.deed is Deed.OPENED and act.artefact and " request " in act.text
        if opened and (commit := commits.pop((title, act.day(time_zone)), None)):
            did, joint, asked = commit.text.partition(", when asked to ")
            own = act.text.partition(", when asked to ")
            text = f"{did} and opened {'merge' if '!' in act.artefact else 'pull'} request"
            text += f" {act.artefact} for it{joint + asked or own[1] + own[2]}"
            folded.append(commit)
            kept.append(replace(act, text=text))
        else:
            kept.append(act)
    return [act for act in kept if not any(act is commit for commit in folded)]


def _supported_reports(episode: Sequence[Turn], evidence: Evidence) -> Iterator[Act]:
    worked, studied = evidence.shows_work(), evidence.shows_study()
    for turn, following in pairwise([*(t for t in episode if actor(t) != "The user"), None]):
        # Text that a tool call follows is the agent thinking aloud.
        if not turn or turn.role is not Role.AGENT or (following and following.tool):
            continue
        if worked or (studied and _STUDY.search(turn.text)):
            for report in find_reports(turn):
                if (worked or _STUDY.search(report.about)) and not evidence.contradicts(report):
                    yield report


def _reports(episode: Sequence[Turn], evidence: Evidence, tasks: Sequence[Act]) -> list[Act]:
    """The reports that add to what the other claims say."""
    named = [act for act in evidence.done if act.topic in _NAMED_TOPICS]
    deeds = {act.deed for act in named}
    told = {word for act in named for word in gist(act.about)}
    files = {word for act in evidence.done if act.topic is Topic.FILES for word in gist(act.about)}
    asked = {word for task in tasks for word in gist(task.about)}
    kept: list[Act] = []
    for report in _supported_reports(episode, evidence):
        words = gist(report.about)
        if _DELEGATE.search(report.about) or mentions(report.about, deeds):
            continue
        if words & told or not words - files - asked:
            continue
        if Deed.COMMITTED in deeds and len(words & asked) > 1:
            continue  # the task, which the commit did, told a third time
        if all(len(words - gist(other.about)) > 1 for other in kept):
            kept.append(report)
        if len(kept) == MAX_REPORTS:
            break
    return kept


def _fold(task: Act, acts: list[Act], reports: Sequence[Act], time_zone: str) -> bool:
    """Let the act that did a task speak for it, and say whether one did."""
    words, day = gist(task.about), task.day(time_zone)
    if any(words and words <= gist(r.about) and r.day(time_zone) == day for r in reports):
        return True
    named = [
        (index, act)
        for index, act in enumerate(acts)
        if act.topic in _NAMED_TOPICS and act.day(time_zone) == day
    ]
    if not named:
        return False
    index, act = max(named, key=lambda pair: len(words & gist(pair[1].about)))
    shared = len(words & gist(act.about))
    if shared and shared == len(words):
        return True
    commits = sum(act.deed is Deed.COMMITTED for _, act in named)
    leans = task.about.startswith("do the same")  # it makes no sense alone
    # A task that took several commits is their headline, unless one of them repeats it.
    if shared < (1 if commits < 2 else 2) and not leans:
        return False
    joint = " and to " if ", when asked to " in act.text else ", when asked to "
    acts[index] = replace(act, text=act.text + joint + task.about)
    return True
