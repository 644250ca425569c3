"""An episode's statements: one claim for one piece of work."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from claims.english.coding_verbs import INQUIRING_VERBS
from claims.extract.coding.act import Act, Deed
from claims.extract.coding.calls import read_calls
from claims.extract.coding.decisions import find_answers
from claims.extract.coding.evidence import Evidence, mentions
from claims.extract.coding.folding import fold_commits, fold_task
from claims.extract.coding.gist import gist
from claims.extract.coding.replies.findings import find_finding
from claims.extract.coding.replies.reports import find_reports
from claims.extract.coding.replies.reviews import find_review
from claims.extract.coding.tasks import find_tasks, without_parts
from claims.extract.coding.wording import is_owners
from claims.extract.statement import Statement, Topic
from claims.sources.turns import Role, ToolKind, Turn, Voice

MAX_REPORTS = 2


def extract_acts(episode: Sequence[Turn], time_zone: str) -> list[Statement]:
    """What was asked and done in an owner's turn and the agent's turns up to the next one."""
    order = {turn.key: index for index, turn in enumerate(episode)}
    calls = read_calls(episode, time_zone)
    # What the owner ran, and what the client noted, is no evidence of the agent's work.
    turns = [turn for turn in episode if turn.role is not Role.SIGNAL and not is_owners(turn)]
    if not turns:
        return [act.statement() for act in calls if act.done]
    evidence = Evidence(turns, [act for act in calls if not is_owners(act.turn)])
    acts = [act for act in calls if act.done]
    tasks = _tasks(turns, evidence)
    told = _told(turns, evidence, tasks)
    tasks = [task for task in tasks if not fold_task(task, acts, told, time_zone)]
    answers = [answer for turn in turns for answer in find_answers(turn)]
    found = [*tasks, *answers, *fold_commits(acts, time_zone), *told]
    found.sort(key=lambda act: (order[act.turn.key], act.start))
    return [act.statement() for act in found]


def _tasks(turns: Sequence[Turn], evidence: Evidence) -> list[Act]:
    edited = any(act.topic is Topic.FILES for act in evidence.done)
    asking = (t for t in turns if _may_ask(t))
    asked = (task for turn in asking for task in find_tasks(turn, edited))
    return [left for task in asked if (left := without_parts(task, evidence.thwarts))]


def _may_ask(turn: Turn) -> bool:
    if turn.tool:
        return turn.tool.kind is ToolKind.PLAN
    return turn.role is Role.OWNER and turn.voice is Voice.CODING


def _told(turns: Sequence[Turn], evidence: Evidence, tasks: Sequence[Act]) -> list[Act]:
    """What the closing replies say came of the work. A subagent's reply is for the agent alone."""
    replies = [
        turn
        for turn, following in pairwise([*turns, None])
        # Text that a tool call follows is the agent thinking aloud.
        if turn
        and turn.role is Role.AGENT
        and not (turn.delegated or (following and following.tool))
    ]
    if not replies or not evidence.shows_study():
        return []
    reviewed = any(act.deed is Deed.REVIEWED for act in evidence.done)
    reviews = (find_review(turns, reply) for reply in reversed(replies) if not reviewed)
    was_enquiry = any(task.about.partition(" ")[0] in INQUIRING_VERBS for task in tasks)
    findings = (find_finding(reply, was_enquiry) for reply in replies)
    found = next(filter(None, reviews), None) or next(filter(None, findings), None)
    kept = [found] if found else []
    for report in _new_reports(replies, evidence):
        words = gist(report.about)
        if all(len(words - gist(other.about)) * 2 > len(words) for other in kept):
            kept.append(report)
        if len(kept) == MAX_REPORTS + bool(found):
            break
    return kept


def _new_reports(replies: Sequence[Turn], evidence: Evidence) -> Iterator[Act]:
    """The reports that the calls bear out, and that add to what the calls' own claims say."""
    least = evidence.least_standing()
    if least is None:
        return
    named = [act for act in evidence.done if act.names_its_work]
    deeds = {act.deed for act in named}
    told = {word for act in named for word in gist(act.about)}
    files = {word for act in evidence.done if act.topic is Topic.FILES for word in gist(act.about)}
    for reply in replies:
        for report in find_reports(reply, least):
            words = gist(report.about)
            repeats = words & told or not words - files or mentions(report.about, deeds)
            if not repeats and not evidence.contradicts(report):
                yield report
