"""Read sessions' turns and mentions from the archive, for the rules that tell them."""

from collections import defaultdict
from collections.abc import Collection

import orjson
from django.db.models import TextField
from django.db.models.functions import Cast

from claims.models import Mention, Project, Turn
from claims.sources import turns as read
from claims.store.bulk import among
from claims.work.telling.episodes import Cited, Step

_COLUMNS = (
    "pk", "key", "session", "role", "text", "call", "said_at", "said_on", "delegated", "agent",
    "project",
)  # fmt: skip


def steps_of(sessions: Collection[str]) -> dict[str, list[Step]]:
    """Each coding session's turns, in order. One with no time cannot be placed, and is left out."""
    rows = Turn.objects.filter(session__in=among(sessions)).exclude(agent="")
    projects = {
        pk: (into or pk, read.ProjectRef(root, name))
        for pk, into, root, name in Project.objects.values_list("pk", "merged_into", "root", "name")
    }
    cited = _cited(sessions)
    found: dict[str, list[Step]] = defaultdict(list)
    # orjson reads the calls several times as fast as the column's own decoder.
    ordered = rows.annotate(call=Cast("tool", TextField())).order_by("source", "position")
    for row in ordered.values_list(*_COLUMNS):
        pk, key, session, role, text, call, said_at, said_on, delegated, agent, project = row
        if said_at is None or said_on is None:
            continue
        stored = _parsed(call) if call else None
        project_id, ref = projects.get(project, (None, None))
        turn = read.Turn(
            key,
            session,
            "",
            read.Role(role),
            text,
            said_at,
            voice=read.Voice.CODING,
            project=ref,
            tool=read.ToolCall.from_json(stored) if stored else None,
            delegated=delegated,
            agent=agent,
        )
        at = int(said_at.timestamp())
        found[session].append(Step(turn, at, said_on.isoformat(), project_id, cited.get(pk, [])))
    for steps in found.values():
        steps.sort(key=lambda step: step.at)
    return found


def _parsed(call: str) -> dict[str, object] | None:
    try:
        return orjson.loads(call)  # type: ignore[no-any-return]
    except orjson.JSONDecodeError:  # a lone surrogate
        import json

        return json.loads(call)  # type: ignore[no-any-return]


def _cited(sessions: Collection[str]) -> dict[int, list[Cited]]:
    rows = Mention.objects.filter(turn__session__in=among(sessions)).order_by("start", "key")
    columns = ("turn", "claim", "start", "end", "topic", "text", "ruled")
    cited: dict[int, list[Cited]] = defaultdict(list)
    for turn, claim, start, end, topic, text, ruled in rows.values_list(*columns):
        ruled = ruled or {}
        wording, discarded = ruled.get("text", ""), bool(ruled.get("discarded"))
        cited[turn].append(Cited(claim, start, end, topic, text, wording, discarded))
    return cited
