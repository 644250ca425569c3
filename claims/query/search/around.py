"""The turns on either side of a passage."""

from dataclasses import dataclass

from claims.errors import NotFoundError
from claims.models import Turn
from claims.query.search.passages import Archived, archived
from claims.sources.turns import Role


@dataclass(frozen=True, slots=True)
class Surroundings:
    """Both lists are in the order in which their turns were said."""

    before: list[Archived]
    turn: Archived
    after: list[Archived]
    earlier: bool  # there are turns before these
    later: bool


def around(key: str, before: int, after: int, *, calls: bool) -> Surroundings:
    """Without `calls`, the neighbours are only what people and the agent said."""
    turns = Turn.objects.exclude(project__excluded=True)
    named = turns.filter(key=key if key.isascii() and key.isprintable() else "")
    place = named.values_list("pk", "source", "session", "position").first()
    if place is None or not (found := archived(place[:1])):
        raise NotFoundError(f"There is no turn {key[:40]!r}.")
    _, source, session, position = place
    others = turns.filter(source=source, session=session)
    others = others.exclude(role__in=[Role.SIGNAL] if calls else [Role.SIGNAL, Role.TOOL])
    ids = others.values_list("pk", flat=True)
    earlier = list(ids.filter(position__lt=position).order_by("-position")[: before + 1])
    later = list(ids.filter(position__gt=position).order_by("position")[: after + 1])
    return Surroundings(
        archived(earlier[:before][::-1]),
        found[0],
        archived(later[:after]),
        earlier=len(earlier) > before,
        later=len(later) > after,
    )
