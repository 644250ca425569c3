"""What began on known days, grouped by day, project and session."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from claims.english.plurals import counted
from claims.extract.statement import Topic
from claims.keys import make_key
from claims.models.work import WorkSession
from claims.query.listing.pages import day_of
from claims.query.result import Hit
from claims.store.bulk import among
from claims.views.wording import page_text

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
    """The hits must each have begun on one known day. Their order is kept.

    Read the window's work first, which brings the sessions' titles up to date.
    """
    days: dict[date, dict[str, dict[str, list[Hit]]]] = defaultdict(
        lambda: defaultdict(lambda: defaultdict(list))
    )
    for hit in hits:
        days[day_of(hit)][hit.project][hit.session].append(hit)
    coding = WorkSession.objects.filter(pk__in=among({hit.session for hit in hits}))
    titled = dict(coding.values_list("pk", "title"))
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
    first, topics = hits[0], [hit.topic for hit in hits]
    if not title and len(hits) > _FEW:
        cue = first.anchor.cue if first.anchor else ""
        title = page_text(first.text, first.quote, cue, first.topic)
    counts = [counted(n, noun) for topic, noun in _NOUNS.items() if (n := topics.count(topic))]
    counts.append(counted(len(hits), "claim"))
    key = make_key(first.session, first.project, day_of(first))
    return SessionDay(key, first.session, title or "", " · ".join(counts), hits)
