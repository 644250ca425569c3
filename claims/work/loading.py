"""Read from the store what the rules need to tell some sessions."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date, timedelta
from operator import itemgetter
from typing import Any

from claims.models import Mention, Project
from claims.models.work import WorkEdit, WorkPart, WorkSession
from claims.sources.turns import ProjectRef
from claims.store.bulk import among, select, unparsed
from claims.work.material import Archived, Home, Material
from claims.work.telling.episodes import Cited
from claims.work.telling.part import GIT

_DAY = timedelta(1)

Rows = dict[str, list[tuple[Any, ...]]]  # by session


def materials_of(sessions: Collection[str], time_zone: str) -> list[Material]:
    """One for each of these sessions that has a turn with a time."""
    edits = WorkEdit.objects.all()
    named = {key for edit in edits for key in (edit.turn, edit.other) if key}
    cuts = {edit.turn for edit in edits if edit.kind == WorkEdit.Kind.SPLIT}
    projects = {
        pk: (into or pk, ProjectRef(root, name))
        for pk, into, root, name in Project.objects.values_list("pk", "merged_into", "root", "name")
    }
    turns, cited = _turns(sessions), _cited(sessions)
    around = _sessions_around(turns, {pk: home for pk, (home, _) in projects.items()})
    return [
        Material(
            name,
            rows,
            cited[name],
            _used(projects, rows),
            around.get(name, []),
            named,
            cuts,
            time_zone,
        )
        for name, rows in turns.items()
    ]


def _used(projects: dict[int, Home], rows: list[tuple[Any, ...]]) -> dict[int, Home]:
    column = Archived._fields.index("project_id")
    return {pk: projects[pk] for pk in {row[column] for row in rows} if pk in projects}


def _turns(sessions: Collection[str]) -> Rows:
    """In raw SQL, because Django's converters cost more than the query."""
    found: Rows = defaultdict(list)
    if not sessions:
        return found
    wanted = among(sessions)
    cast = {name: f"CAST({name} AS TEXT)" for name in ("said_at", "said_on")}
    cast["tool"] = unparsed("tool")
    columns = ", ".join(cast.get(name, name) for name in Archived._fields)
    rows = select(
        f"SELECT source_id, position, session, {columns} FROM claims_turn "
        f"WHERE session IN ({wanted.sql}) AND agent <> '' "
        "AND said_at IS NOT NULL AND said_on IS NOT NULL",
        *wanted.params,
    )
    # The database would copy every text in order to sort them.
    for row in sorted(rows, key=itemgetter(0, 1, 2, 3)):
        found[row[2]].append(row[3:])
    return found


def _cited(sessions: Collection[str]) -> dict[str, list[tuple[int, Cited]]]:
    rows = Mention.objects.filter(turn__session__in=among(sessions)).order_by("start", "key")
    columns = ("turn__session", "turn", "ruled", "claim", "start", "end", "topic", "text")
    cited: dict[str, list[tuple[int, Cited]]] = defaultdict(list)
    for session, turn, ruled, claim, start, end, topic, text in rows.values_list(*columns):
        ruled = ruled or {}
        wording, discarded = ruled.get("text", ""), bool(ruled.get("discarded"))
        cited[session].append((turn, Cited(claim, start, end, topic, text, wording, discarded)))
    return cited


def _sessions_around(turns: Rows, homes: dict[int, int]) -> dict[str, list[dict[str, Any]]]:
    """For each day of commits, the parts of its project's sessions then or the day before."""
    days = {
        name: [*map(Archived._make, rows)]
        for name, rows in turns.items()
        if Archived._make(rows[0]).agent == GIT
    }
    if not days:
        return {}
    dates = {name: [date.fromisoformat(c.said_on) for c in its] for name, its in days.items()}
    earliest, latest = min(map(min, dates.values())), max(map(max, dates.values()))
    near = WorkSession.objects.filter(last__gte=earliest - _DAY, first__lte=latest)
    sessions = list(near.exclude(agent=GIT).values_list("pk", "project", "first", "last"))
    found = {}
    for day, commits in days.items():
        first, last = min(dates[day]), max(dates[day])
        home = homes.get(commits[0].project_id or 0)
        names = [
            name
            for name, project, began, ended in sessions
            if project == home and began <= last and ended >= first - _DAY
        ]
        if names:
            parts = WorkPart.objects.filter(session__in=among(names)).order_by("key")
            found[day] = list(parts.values_list("told", flat=True))
    return found
