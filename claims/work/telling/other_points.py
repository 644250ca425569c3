"""Points that are not a closing reply's deeds: reviews, decisions, ticks and work cut short."""

import re
from collections.abc import Iterator

from claims.extract.coding.gist import gist
from claims.extract.coding.requests import after_lead_in
from claims.extract.statement import Topic
from claims.sources.turns import Role, ToolKind
from claims.work.telling.branches import is_topic
from claims.work.telling.episodes import Episode
from claims.work.telling.exchanges import Exchange
from claims.work.telling.part import Kind, Line
from claims.work.telling.plans import items_of, reason_for
from claims.work.telling.replies.findings import findings
from claims.work.telling.replies.merit import detail
from claims.work.telling.replies.outline import outline
from claims.work.telling.replies.phrases import substance
from claims.work.telling.wording import capital, closed, in_words, lower, plain, shortened

_SHORTEST_ANALYSIS = 300  # characters
_ASKS_REVIEW = re.compile(
    r"(?i)review (?:the |this |my )?(?:code |current )?(?:changes|branch|diff)"
)
_REVIEWED = re.compile(r"The (?:agent|user) reviewed (.+?)(?:: “(.*)”)?\.$")
_TITLED = re.compile(r'(?:pull request (#\d+), )?["“](.*)["”]')
_CALLED_A_REVIEW = re.compile(r"(?i)(?:^| [—–-] )(?:[\w-]+ )?(?:code )?review$")
_RESUMES = re.compile(r"\bgit (?:-c \S+ )?(rebase|merge|cherry-pick) --continue")
_BUILDS = re.compile(r"(?i)^(?:add|implement|fix|migrate|support|build|write)\b| to (?=\w+ \w)")


def reviews_in(episode: Episode) -> Iterator[Line]:
    reply = episode.reply
    assert reply
    claimed = [cited for cited in reply.cited if cited.topic == Topic.REVIEW]
    asked = episode.prompt and _ASKS_REVIEW.match(episode.prompt.turn.text)
    if asked and not claimed and not episode.files:
        what = f"the branch {episode.branch}" if is_topic(episode.branch) else "the changes"
        yield episode.line(f"Reviewed {what}", Kind.REVIEW, 3.5, reply)
    for cited in claimed:
        # A summary of a review that changed files is of someone else's, which the agent acted on.
        if not episode.files and (review := _REVIEWED.match(cited.text)):
            what = review[1].removesuffix(
                f" in {reply.turn.project.name}" if reply.turn.project else ""
            )
            what = _reviewed(what)
            if what == "the code" and is_topic(episode.branch):
                what = f"the branch {episode.branch}"
            text = f"Reviewed {what}"
            yield episode.line(text, Kind.REVIEW, 3.5, reply, (cited.start, cited.end))


def _reviewed(claimed: str) -> str:
    """'pull request #7, "Frost alerts - Code Review",' gives "PR #7: Frost alerts"."""
    what = claimed.rstrip(":, ").removeprefix("the changes on ")
    if titled := _TITLED.fullmatch(what):
        title = _CALLED_A_REVIEW.sub("", titled[2])
        return f"PR {titled[1]}: {title}".rstrip(": ") if titled[1] else title or "the code"
    return what.replace("pull request #", "PR #")


def conflicts_in(episode: Episode) -> Iterator[Line]:
    """Resolving conflicts is upkeep, which is worth a title only if nothing else was done."""
    for step in episode.of_kind(ToolKind.SHELL) if episode.files else ():
        if (
            "--continue" in step.turn.text
            and step.went_well
            and (resumed := _RESUMES.search(step.turn.text))
        ):
            names = [file.rpartition("/")[2] for file in episode.files]
            where = f"`{plain(names[0])}`" if len(names) == 1 else f"{len(names)} files"
            text = f"Resolved {resumed[1]} conflicts in {where}"
            yield episode.line(text, Kind.TASK, 1.0, step)
            return


def decisions_in(episode: Episode) -> Iterator[Line]:
    """The owner's choices, in their own words."""
    prompt = episode.prompt
    for cited in prompt.cited if prompt else ():
        if prompt and cited.topic == Topic.DECISION:
            said = after_lead_in(plain(prompt.turn.text[cited.start : cited.end]))
            text = shortened(closed(said), 14)
            if substance(text) and not re.search(r"\b(?:it|this|that|them)\b", text):
                span = (cited.start, cited.end)
                yield episode.line(f"Decided: “{text}”", Kind.DECISION, 1.6, prompt, span)


def plans_in(exchange: Exchange) -> Iterator[Line]:
    """A plan that was carried out, and the fault that it set out to mend."""
    for heading, episode, step in exchange.plans:
        yield episode.line(heading, Kind.PLAN, 3.1, step)
        if (reason := reason_for(step.turn.text)) and detail(reason[0], exchange.topic) < 0.75:
            yield episode.line(f"Why: {lower(reason[0])}", Kind.REASON, 1.9, step, reason[1])


def ticked_in(exchange: Exchange, ticked: set[str]) -> list[Line]:
    """The most telling items that were ticked off. They matter where the reply says little."""
    lines = []
    for episode in exchange.episodes:
        for step in episode.of_kind(ToolKind.TODO)[-1:] if episode.files else ():
            for mark, text in items_of(step.turn.text):
                short = shortened(text, 16) if mark == "x" and text not in ticked else ""
                if _BUILDS.search(short) and substance(in_words(short)) > 1:
                    ticked.add(text)
                    weight = 1.5 + 0.1 * min(len(gist(short) & exchange.topic.terms), 4)
                    weight -= detail(short, exchange.topic) / 4
                    lines.append(episode.line(capital(short), Kind.TODO, weight, step))
    return sorted(lines, key=lambda line: -line.weight)[:3]


def diagnosed_in(exchange: Exchange) -> Iterator[Line]:
    """Where the agent was interrupted, its last long analysis may still have named the cause."""
    for episode in exchange.episodes:
        said = (s for s in reversed(episode.steps) if s.turn.role is Role.AGENT)
        long = (s for s in said if len(s.turn.text) > _SHORTEST_ANALYSIS and not s.turn.delegated)
        if not episode.reply and (step := next(long, None)):
            for cause in findings(outline(step.turn.text), exchange.topic, answers=False)[:1]:
                yield episode.line(cause.text, Kind.FINDING, 0.85 * cause.weight, step, cause.span)
