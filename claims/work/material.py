"""All that telling a session depends on, as plain values, so that another process can tell it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple

from claims.sources.turns import ProjectRef, Role, ToolCall, Turn, Voice
from claims.work.telling.commits import tell_commits
from claims.work.telling.episodes import Cited, Step
from claims.work.telling.part import GIT, Part
from claims.work.telling.session import Told, tell

Home = tuple[int, ProjectRef]  # the id of a project, or of the one that it was merged into
_ROLES = {role.value: role for role in Role}


class Archived(NamedTuple):
    """A turn's columns. Times come as text, which is quicker to read and to send."""

    id: int
    key: str
    agent: str
    project_id: int | None
    said_at: str  # in UTC, though SQLite gives it no zone
    said_on: str
    role: str
    delegated: bool
    text: str
    tool: str | bytes | None


@dataclass(frozen=True, slots=True)
class Material:
    session: str
    turns: list[tuple[Any, ...]]  # each an `Archived`; a plain tuple is quicker to send
    cited: list[tuple[int, Cited]]  # with the id of the turn
    projects: dict[int, Home]  # by id
    around: list[dict[str, Any]]  # for a day of commits, the parts of the sessions near it
    named: set[str]  # the turns that the owner's edits name
    cuts: set[str]  # and those of their splits
    time_zone: str


@dataclass(frozen=True, slots=True)
class Telling:
    session: str
    agent: str
    project: int | None
    start: int  # seconds since 1970
    end: int
    told: Told


def tell_each(materials: Iterable[Material]) -> list[Telling]:
    return [_telling(material) for material in materials]


def _telling(material: Material) -> Telling:
    steps = _steps(material)
    agent = steps[0].turn.agent
    if agent == GIT:
        parts = tell_commits(steps, [*map(Part.from_json, material.around)], material.named)
        told = Told("Commits", parts, {step.day: [] for step in steps})
    else:
        told = tell(steps, material.time_zone, material.named, material.cuts)
    projects = (*(part.project for part in told.parts), *(step.project for step in steps))
    project = next(filter(None, projects), None)
    return Telling(material.session, agent, project, steps[0].at, steps[-1].at, told)


def _steps(material: Material) -> list[Step]:
    cited: dict[int, list[Cited]] = defaultdict(list)
    for turn_id, mention in material.cited:
        cited[turn_id].append(mention)
    steps = []
    for row in map(Archived._make, material.turns):
        said = datetime.fromisoformat(row.said_at)
        said = said.astimezone(UTC) if said.tzinfo else datetime.combine(said, said.time(), UTC)
        project_id, project = material.projects.get(row.project_id or 0, (None, None))
        turn = Turn(
            row.key,
            material.session,
            "",
            _ROLES[row.role],
            row.text,
            said,
            voice=Voice.CODING,
            project=project,
            tool=ToolCall.from_column(row.tool),
            delegated=bool(row.delegated),
            agent=row.agent,
        )
        steps.append(Step(turn, int(said.timestamp()), row.said_on, project_id, cited[row.id]))
    return sorted(steps, key=lambda step: step.at)
