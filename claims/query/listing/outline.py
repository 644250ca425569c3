"""What began, grouped by day, project and session, with a headline for each session."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from claims.english.plurals import counted
from claims.extract.statement import Topic
from claims.query.listing.pages import day_of
from claims.query.result import Hit

_HIGHLIGHTS = 3
_FEW = 4  # so many statements read faster than a headline about them

# What best says what a session was about, and then what came of it.
_FOR_HEADLINE = (
    *(Topic.PULL_REQUEST, Topic.TASK, Topic.COMMIT, Topic.DECISION, Topic.REPORT),
    *(Topic.RELEASE, Topic.FACT, Topic.FILES, Topic.TESTS),
)
_FOR_HIGHLIGHTS = (Topic.PULL_REQUEST, Topic.DECISION, Topic.COMMIT, Topic.FACT, Topic.TASK)
_NOUNS = {
    Topic.TASK: "task",
    Topic.COMMIT: "commit",
    Topic.DECISION: "decision",
    Topic.FILES: "edit",
    Topic.TESTS: "test run",
}
_ACTOR = re.compile(
    r"(?:the user asked the agent to|(?:the agent|a subagent)(?: reported that)?) ", re.IGNORECASE
)
_TITLE = re.compile(r'“(.{1,400})”|"([^"]{1,400})"')
_ARTEFACT = re.compile(r"(?<!\S)[\w./-]{0,200}[#!]\d+")


@dataclass(frozen=True, slots=True)
class Session:
    """One session's claims of one day. A few plain statements have no headline."""

    headline: str
    highlights: tuple[str, ...]
    counts: str
    hits: tuple[Hit, ...]


@dataclass(frozen=True, slots=True)
class ProjectDay:
    name: str  # empty for notes and chats outside any project
    sessions: tuple[Session, ...]


@dataclass(frozen=True, slots=True)
class Day:
    day: date
    count: int
    projects: tuple[ProjectDay, ...]


def outline(hits: Iterable[Hit]) -> list[Day]:
    """The hits must each have begun on one known day. Their order is kept."""
    days: dict[date, dict[str, dict[str, list[Hit]]]] = {}
    for hit in hits:
        sessions = days.setdefault(day_of(hit), {}).setdefault(hit.project, {})
        sessions.setdefault(hit.session, []).append(hit)
    return [
        Day(
            day,
            sum(len(hits) for sessions in projects.values() for hits in sessions.values()),
            tuple(
                ProjectDay(name, tuple(map(_session, sessions.values())))
                for name, sessions in projects.items()
            ),
        )
        for day, projects in days.items()
    ]


def _session(hits: Sequence[Hit]) -> Session:
    topics = Counter(hit.topic for hit in hits)
    if len(hits) == 1 or (len(hits) <= _FEW and topics.keys() <= {Topic.FACT, Topic.DECISION}):
        return Session("", (), "", tuple(hits))
    # A task says more than a pull request that is known only by its number.
    telling = [h for h in hits if h.topic != Topic.PULL_REQUEST or _TITLE.search(h.text)]
    lead = next(iter(_ranked(telling, _FOR_HEADLINE)), hits[0])
    headline = _gist(lead)
    lines = [headline]
    for hit in _ranked(hits, _FOR_HIGHLIGHTS):
        line = _gist(hit)
        if not any(shown.casefold().startswith(line.casefold()) for shown in lines):
            lines.append(line)
        if len(lines) > _HIGHLIGHTS:
            break
    counts = [counted(topics[topic], noun) for topic, noun in _NOUNS.items() if topics[topic]]
    counts.append(counted(len(hits), "claim") + " in all" * bool(counts))
    return Session(headline, tuple(lines[1:]), " · ".join(counts), tuple(hits))


def _ranked(hits: Sequence[Hit], topics: Sequence[str]) -> Iterable[Hit]:
    return (hit for topic in topics for hit in hits if hit.topic == topic)


def _gist(hit: Hit) -> str:
    """The claim without what its place on the page already says: who did it, and where."""
    text = hit.text.removesuffix(".")
    if hit.topic in (Topic.COMMIT, Topic.PULL_REQUEST) and (found := _TITLE.search(text)):
        title, before = found[1] or found[2], text[: found.start()]
        if before.endswith(" committed "):
            opened = hit.topic == Topic.PULL_REQUEST and _ARTEFACT.search(text, found.end())
            return f"{title} (opened {opened[0]})" if opened else title
        if artefact := _ARTEFACT.search(before):
            deed = _ACTOR.sub("", before, count=1).split()[0]
            return f"{title} ({deed} {artefact[0]})"
    if hit.project:
        text = text.removeprefix(f"In {hit.project}, ").removesuffix(f" in {hit.project}")
    if actor := _ACTOR.match(text):
        text = text[actor.end() :]
    # A name from code, such as parse_date, keeps its case.
    return text[0].upper() + text[1:] if text.partition(" ")[0].isalpha() else text
