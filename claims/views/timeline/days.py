"""What began on known days, grouped by day, project and session."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from claims.english.plurals import counted
from claims.extract.statement import Topic
from claims.keys import make_key
from claims.query.listing.pages import day_of
from claims.query.result import Hit
from claims.views.wording import page_text
from claims.work.sessions import titles

_FEW = 8  # so many of a note's or a chat's claims are not folded
_NOUNS = {Topic.COMMIT: "commit", Topic.DECISION: "decision", Topic.FINDING: "finding"}


@dataclass(frozen=True, slots=True)
class SessionDay:
    """One session's claims of one day. With a headline, they are folded under it."""

    key: str
    session: str
    headline: str
    counts: str
    hits: Sequence[Hit]


@dataclass(frozen=True, slots=True)
class Day:
    day: date
    projects: list[tuple[str, list[SessionDay]]]  # a project with no name is notes and chats


def days_of(hits: Sequence[Hit]) -> list[Day]:
    """The hits must each have begun on one known day. Their order is kept."""
    days: dict[date, dict[str, dict[str, list[Hit]]]] = {}
    for hit in hits:
        sessions = days.setdefault(day_of(hit), {}).setdefault(hit.project, {})
        sessions.setdefault(hit.session, []).append(hit)
    titled = titles({hit.session for hit in hits})
    return [
        Day(
            day,
            [
                (project, [_session(its, titled.get(name)) for name, its in sessions.items()])
                for project, sessions in projects.items()
            ],
        )
        for day, projects in days.items()
    ]


def _session(hits: Sequence[Hit], title: str | None) -> SessionDay:
    first, topics = hits[0], Counter(hit.topic for hit in hits)
    if not title and len(hits) > _FEW:
        cue = first.anchor.cue if first.anchor else ""
        title = page_text(first.text, first.quote, cue, first.topic)
    counts = [counted(topics[topic], noun) for topic, noun in _NOUNS.items() if topics[topic]]
    counts.append(counted(len(hits), "claim"))
    key = make_key(first.session, first.project, day_of(first))
    return SessionDay(key, first.session, title or "", " · ".join(counts), hits)
