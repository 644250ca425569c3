"""A session's turns in reading order, with the agent's steps folded between what was said.

It loads no text, so that a session of any length can be cut into pages.
"""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from django.db.models import QuerySet
from django.db.models.fields.json import KT
from django.db.models.functions import Length

from claims.english.plurals import counted
from claims.models import Turn
from claims.sources.turns import Role, ToolKind

MOST_STEPS = 150  # in one fold
_REMARK = 400  # characters; a shorter reply that more work follows is one of the steps
_SPOKEN = (ToolKind.PLAN, ToolKind.QUESTION, ToolKind.RECAP, ToolKind.COMMIT)
_NOUNS: dict[str | None, str] = {
    ToolKind.SHELL: "command",
    ToolKind.EDIT: "edit",
    ToolKind.READ: "look-up",
    ToolKind.DELEGATE: "subagent",
}


class Place(NamedTuple):
    pk: int
    key: str
    role: str
    kind: str | None
    delegated: bool
    size: int
    at: datetime | None
    source: int
    agent: str


@dataclass(frozen=True, slots=True)
class Block:
    """One turn that is shown, or a fold of steps."""

    places: list[Place]
    folded: bool

    @property
    def summary(self) -> str:
        """ "8 commands, 3 edits"."""
        calls = Counter(_NOUNS.get(p.kind, "other call") for p in self.places if p.role == "tool")
        return ", ".join(counted(count, noun) for noun, count in calls.most_common())


def places_of(turns: QuerySet[Turn]) -> list[Place]:
    rows = turns.annotate(kind=KT("tool__kind"), size=Length("text")).order_by("source", "position")
    columns = ("pk", "key", "role", "kind", "delegated", "size", "said_at", "source", "agent")
    places = [*map(Place._make, rows.values_list(*columns))]
    # Subagents and resumed sessions have files of their own. A note keeps its own order.
    if len({place.source for place in places}) > 1 and all(place.at for place in places):
        latest: dict[int, float] = {}
        moments = {}
        for place in places:  # a clock that steps back must not reorder one file
            at = place.at.timestamp() if place.at else 0
            moments[place.pk] = latest[place.source] = max(at, latest.get(place.source, at))
        if any(place.agent for place in places):
            places.sort(key=lambda place: moments[place.pk])
    return places


def blocks_of(places: list[Place]) -> list[Block]:
    """A prompt, "Let me look.", two commands and a reply give three blocks: the middle one folds.

    It walks backwards, because a short reply is a step only if more calls follow it.
    """
    shown, working = set(), False
    for place in reversed(places):
        if place.delegated or (place.role == Role.SIGNAL and place.kind not in _SPOKEN):
            continue
        is_call = place.role == Role.TOOL and place.kind not in _SPOKEN
        if not (is_call or (working and place.role == Role.AGENT and place.size < _REMARK)):
            shown.add(place.pk)
        working = is_call or (working and place.role == Role.AGENT)
    blocks = []
    for is_shown, run in groupby(places, lambda place: place.pk in shown):
        # Subagents run side by side, and each is read on its own.
        steps = sorted(run, key=lambda place: place.source * (place.delegated and not is_shown))
        size = 1 if is_shown else MOST_STEPS
        blocks += [Block(steps[at : at + size], not is_shown) for at in range(0, len(steps), size)]
    return blocks
