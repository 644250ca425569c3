"""Commits, pull requests and releases as lines of a report."""

import re

from claims.english.coding_verbs import WORK_VERBS
from claims.extract.coding.act import Act, Deed
from claims.extract.coding.commands.forges import shows_merged
from claims.extract.coding.gist import gist
from claims.extract.statement import Topic
from claims.sources.turns import ToolKind
from claims.text import printable_line
from claims.work.telling.branches import is_topic
from claims.work.telling.episodes import Episode, Step
from claims.work.telling.part import FOLDED, Commit, Kind, Line, Part
from claims.work.telling.replies.phrases import CAUSE, stands_alone, substance
from claims.work.telling.wording import capital, in_words, shortened

_MANY_ISSUES = 4
_ADDRESS = re.compile(r"https?://[\w.:-]+/[\w./-]+?/(pull|issues|merge_requests)/(\d+)\b")
_PUSH = re.compile(r"\bgit (?:-C \S+ )?push\b")
_OPENING = re.compile(
    r"([A-Z](?:(?!: | - ).){20,400}?)(?<!e\.g)(?<!i\.e)\.(?: [A-Z]|[\"']?$|[\"'] )"
)
_OUTCOME = re.compile(r" now | by \w+ing ")
_NUMBER = re.compile(r"[#!](\d+)$")
# Commits that are the upkeep of work, and say nothing of it.
_UPKEEP = re.compile(
    r"(?i)(?:merge (?:branch|remote|origin|main|master|tag)\b|fixup!|squash!|amend!|wip\b|tmp\b"
    r"|(?:\w+(?:\(.*\))?: )?(?:(?:fix|run|apply|satisfy) )?(?:the )?(?:lint\w*"
    r"|format\w*|fmt|gofmt|prettier|typos?|ci|tests?|build|cleanup|clean up|review|stuff|changes)"
    r"(?: (?:errors?|issues?|fix(?:es)?|warnings?|failures?))?\.?$|empty commit)"
)
_MINOR = re.compile(
    r"(?i)(?:chore|style)\b.{0,30}:|.*\b(?:typo|lint\w*|nits?|comments?|unused|redundant|wording"
    r"|whitespace|regenerate|satisfy|gofmt|polish|tidy|after (?:\w+ )?(?:rebase|review))\b"
    r"|docs\b.*\bplan$|(?:\S+: )?clarify "
)
_ANSWERS_REVIEW = re.compile(r"(?i)\b(?:address|fix)\w* (?:\w+ ){0,2}(?:review|feedback)")
_VIEWS = re.compile(r"\bgh pr view(?: #?(\d+))?")
_OWNER_MERGED = re.compile(
    r"(?i)(?:(?:ok(?:ay)?|great|done|thanks)\W+)?(?:I(?:['’]ve| have| just)? |(?:it|this|that"
    r"|(?:the )?PR(?: #?(\d+))?)(?:['’]s| is| was| got| has been)? (?:now )?)?merged"
    r"(?: (?:it|the PR|(?:PR )?#?(\d+)))?(?=[.,!]|$| and | so )"
)
_ACTOR = re.compile(r"^(?:The agent|A subagent|The user) ")


def commit_weight(subject: str) -> float:
    if _UPKEEP.match(subject) or not subject:
        return 0.0
    if _ANSWERS_REVIEW.search(subject):
        return 1.8
    return 1.4 if _MINOR.match(subject) or len(gist(subject)) < 2 else 3.0


def add_acts(part: Part, episode: Episode) -> None:
    if said := episode.prompt and _OWNER_MERGED.match(episode.prompt.turn.text):
        _note_merged(part, said[1] or said[2])
    for act in episode.acts:
        step = episode.step_of(act)
        if act.deed in (Deed.COMMITTED, Deed.AMENDED):
            _add_commit(part, episode, act, step)
        elif act.topic is Topic.PULL_REQUEST:
            _add_request(part, episode, act, step)
        elif act.deed is Deed.MERGED and is_topic(
            act.about.partition(" ")[0].removeprefix("origin/")
        ):
            part.points.append(_line(episode, act, step, _as_claimed(act), Kind.MERGE, 1.6))
            if not is_topic(episode.branch):
                part.requests[""] = act.deed.value
        elif act.deed in (Deed.PUBLISHED, Deed.DEPLOYED, Deed.TAGGED, Deed.REVERTED):
            part.points.append(_line(episode, act, step, _as_claimed(act), Kind.SHIPPED, 3.2))
    for step in episode.of_kind(ToolKind.SHELL):
        if "push" in step.turn.text and step.went_well and _PUSH.search(step.turn.text):
            part.pushed = max(part.pushed, step.at)
        if step.turn.tool and shows_merged(step.turn.tool.output):
            viewed = set(_VIEWS.findall(step.turn.text))
            if len(viewed) == 1:
                _note_merged(part, *viewed)
    for step in episode.of_kind(ToolKind.LINK):
        if address := _ADDRESS.match(step.turn.text):
            _link(part, address)


def _note_merged(part: Part, number: str | None) -> None:
    """The part's own pull request, by default its last, was merged on a day that is not known."""
    if (number := number or next(reversed(part.requests), None)) in part.requests:
        part.requests[number] = Deed.MERGED.value


def _add_commit(part: Part, episode: Episode, act: Act, step: Step) -> None:
    subject = printable_line(act.title)
    weight = commit_weight(subject)
    if act.deed is Deed.AMENDED and part.commits:
        line, sha, _, holds, _ = part.commits.pop()
        holds = [*holds, sha, line.text]
        if subject and subject != line.text:
            line = _line(episode, act, step, subject, Kind.COMMIT, weight)
        part.commits.append(Commit(line, act.sha, holds=holds))
    elif subject:
        # An amended commit that no session here made is only evidence.
        is_empty = "--allow-empty" in step.turn.text[act.start : act.end]
        weight = 0 if act.deed is Deed.AMENDED else weight / 2.5 if is_empty else weight
        line = _line(episode, act, step, subject, Kind.COMMIT, weight)
        part.commits.append(Commit(line, act.sha))
        if is_topic(step.detail("branch")):
            part.ties.append(f"branch:{step.detail('branch')}")


def first_of_body(command: str, subject: str) -> str:
    """The sentence that opens a commit's message beneath its subject, if it is whole."""
    paragraph = command.partition(f"{subject}\n\n")[2].partition("\n\n")[0]
    opening = _OPENING.match(printable_line(paragraph))
    text = shortened(opening[1], 26) if opening and "\\" not in opening[1] else ""
    # Any other opening is background: "The parser reads the file twice."
    tells = (
        text.partition(" ")[0].lower() in WORK_VERBS or _OUTCOME.search(text) or CAUSE.search(text)
    )
    return text if tells and substance(in_words(text)) > 3 and stands_alone(text) else ""


def _add_request(part: Part, episode: Episode, act: Act, step: Step) -> None:
    numbered = _NUMBER.search(act.artefact)
    number = numbered[1] if numbered else ""
    title, address = printable_line(act.title), _ADDRESS.match(act.url)
    if act.noun == "issue":
        name = f"#{number}" if number else act.artefact
        text = f"{act.deed.capitalize()} {f'issue {name}' if name else 'an issue'}"
        text += f": {title}" if title else ""
        part.points.append(_line(episode, act, step, text, Kind.SHIPPED, 3.0))
        if address:
            part.links.append(address[0])
        return
    if address:
        _link(part, address)
    if number:
        part.ties.append(f"pull:{number}")
    if act.deed in (Deed.OPENED, Deed.MERGED, Deed.CLOSED):
        part.requests[number] = act.deed.value
    if act.deed is Deed.OPENED:
        part.pushed = step.at
        if title:
            part.points.append(_line(episode, act, step, title, Kind.REQUEST, 4.0))
    else:
        text = f"{act.deed.capitalize()} {f'PR #{number}' if number else 'the pull request'}"
        is_told = any(line.text == title for line in part.points)
        text += f": {title}" if title and not is_told else ""
        part.points.append(_line(episode, act, step, text, Kind.SHIPPED, 2.5))


def count_issues(part: Part) -> None:
    """A session that files a whole backlog gets one line for it, and the titles are folded."""
    for deed in ("Opened", "Closed"):
        named = {
            at: found[1]
            for at, line in enumerate(part.points)
            if line.kind == Kind.SHIPPED
            and (found := re.match(rf"{deed} issue ([^ :]+)", line.text))
        }
        if len(named) > _MANY_ISSUES and len({part.points[at].day for at in named}) == 1:
            first, *_, last = named.values()
            text = f"{deed} {len(named)} issues, from {first} to {last}"
            part.points.append(part.points[min(named)]._replace(text=text))
            for at in named:
                part.points[at] = part.points[at]._replace(weight=FOLDED / 2)


def _link(part: Part, address: re.Match[str]) -> None:
    part.links.append(address[0])
    if address[1] != "issues":
        part.ties.append(f"pull:{address[2]}")


def _as_claimed(act: Act) -> str:
    text = _ACTOR.sub("", act.text)
    project = act.turn.project
    return capital(text.removesuffix(f" in {project.name}") if project else text)


def _line(episode: Episode, act: Act, step: Step, text: str, kind: Kind, weight: float) -> Line:
    return episode.line(text, kind, weight, step, (act.start, act.end))
