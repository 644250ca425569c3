"""Points that are not a closing reply's deeds: reviews, decisions, ticks and work cut short."""

import re
from collections.abc import Iterator, Sequence

from claims.extract.coding.requests import after_lead_in
from claims.extract.statement import Topic
from claims.sources.turns import Role, ToolKind
from claims.work.telling import replies
from claims.work.telling.branches import is_topic
from claims.work.telling.episodes import Episode
from claims.work.telling.outline import outline
from claims.work.telling.part import Kind, Line
from claims.work.telling.phrases import substance
from claims.work.telling.plans import items_of
from claims.work.telling.prompts import requests
from claims.work.telling.wording import capital, closed, in_words, lower, plain, shortened

_SHORTEST_ANALYSIS = 300  # characters
_ASKS_REVIEW = re.compile(
    r"(?i)review (?:the |this |my )?(?:code |current )?(?:changes|branch|diff)"
)
_REVIEWED = re.compile(r"The (?:agent|user) reviewed (.+?)(?:: “(.*)”)?\.$")
_RESUMES = re.compile(r"\bgit (?:-c \S+ )?(rebase|merge|cherry-pick) --continue")
_BUILDS = re.compile(r"(?i)^(?:add|implement|fix|migrate|support|build|write)\b| to (?=\w+ \w)")
_TROUBLE = re.compile(r"(?i)\b(?:is|are) (?:failing|broken)\b")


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
            what = re.sub(r'^pull request (#\d+)(?:, ["“](.*)["”],?)?$', r"PR \1: \2", what)
            what = what.replace('"`', "`").replace('`"', "`")
            text = f"Reviewed {what.rstrip(':, ').replace('changes on the ', '')}"
            yield episode.line(text, Kind.REVIEW, 3.5, reply, (cited.start, cited.end))


def conflicts_in(episode: Episode) -> Iterator[Line]:
    """Resolving conflicts is upkeep, which is worth a title only if nothing else was done."""
    for step in episode.of_kind(ToolKind.SHELL) if episode.files else ():
        if step.went_well and (resumed := _RESUMES.search(step.turn.text)):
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


def ticked_in(episode: Episode, ticked: set[str], told: Sequence[Line]) -> list[Line]:
    """The most telling items that were ticked off. They matter where the reply says little."""
    lines = []
    worth = 1.15 if any(line.kind == Kind.DEED and line.weight > 2 for line in told) else 1.4
    for step in episode.of_kind(ToolKind.TODO) if episode.files else ():
        for mark, text in items_of(step.turn.text):
            short = shortened(text, 16) if mark == "x" and text not in ticked else ""
            if _BUILDS.search(short) and substance(in_words(short)) > 1:
                ticked.add(text)
                weight = worth + 0.1 * min(substance(in_words(short)) - 1, 3)
                lines.append(episode.line(capital(short), Kind.TODO, weight, step))
    return sorted(lines, key=lambda line: -line.weight)[:2]


def changes_under_way(episodes: Sequence[Episode]) -> Iterator[Line]:
    """Files were changed and no reply followed, so only the request tells what for."""
    for episode in episodes:
        if episode.files and episode.prompt and not episode.acts:
            for asked in requests(episode.prompt.turn.text)[:1]:
                if asked.is_task or _TROUBLE.search(asked.text):
                    text = f"Worked on: {lower(asked.text)}"
                    yield episode.line(text, Kind.ASKED, 1.7, episode.prompt, asked.span)


def diagnosis_under_way(episode: Episode, topic: frozenset[str]) -> Iterator[Line]:
    """With no closing reply, the agent's last long analysis may still have named the cause."""
    said = (step for step in reversed(episode.steps) if step.turn.role is Role.AGENT)
    analyses = (s for s in said if len(s.turn.text) > _SHORTEST_ANALYSIS and not s.turn.delegated)
    if step := next(analyses, None):
        for cause in replies.findings(outline(step.turn.text), topic, answers=False)[:1]:
            yield episode.line(cause.text, cause.kind, 0.85 * cause.weight, step, cause.span)
