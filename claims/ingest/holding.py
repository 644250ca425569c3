"""Which sources hold a turn, and which of them is its home. Write inside `writing`.

The home follows from what the sources hold, never from the order in which they were read.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Self

from django.db.models import Q, QuerySet

from claims.consolidate.threads import mark_stale
from claims.models import Mention, Source, Turn
from claims.models.sources import Copy
from claims.sources.turns import Role
from claims.store.bulk import among, build, insert, load, update
from claims.store.stale_sessions import mark_sessions
from claims.values import value

_PLACE = ("source_id", "session", "ref", "position", "line")


@value
class Place:
    """Where one source has a turn."""

    source_id: int
    session: str
    ref: str
    position: int
    line: int

    @classmethod
    def of(cls, row: Turn | Copy) -> Self:
        return cls(row.source_id, row.session, row.ref, row.position, row.line)

    def put_on(self, row: Turn | Copy) -> None:
        for name in _PLACE:
            setattr(row, name, getattr(self, name))


def held_by(sources: Collection[int]) -> QuerySet[Turn]:
    copied = Copy.objects.filter(source__in=among(sources)).values("turn")
    return Turn.objects.filter(Q(source__in=among(sources)) | Q(pk__in=copied))


def held_only_by(sources: Collection[int]) -> QuerySet[Turn]:
    elsewhere = Copy.objects.exclude(source__in=among(sources)).values("turn")
    return Turn.objects.filter(source__in=among(sources)).exclude(pk__in=elsewhere)


def hold(places: Mapping[int, Place], differing: Collection[int] = ()) -> None:
    """Record these places, by the id of their turn. `differing` turns read otherwise there."""
    if not places:
        return
    turns = {turn.pk: turn for turn in _places_of(Turn.objects.filter(pk__in=among(places)))}
    copies = {(c.turn_id, c.source_id): c for c in load(Copy.objects.filter(turn__in=among(turns)))}
    moved, new, changed = {}, [], []
    for pk, turn in turns.items():
        place, differs = places[pk], pk in differing
        if turn.source_id == place.source_id:
            if Place.of(turn) != place:
                moved[turn] = place
        elif (copy := copies.get((pk, place.source_id))) is None:
            place.put_on(copy := build(Copy, turn_id=pk, differs=differs))
            new.append(copy)
        elif (Place.of(copy), copy.differs) != (place, differs):
            place.put_on(copy)
            copy.differs = differs
            changed.append(copy)
    insert(new)
    update(changed, [*_PLACE, "differs"])
    _move(moved)


def let_go(sources: Collection[int], turns: Collection[int]) -> list[int]:
    """The sources no longer hold these turns. Returns those that no source does, still stored."""
    Copy.objects.filter(source__in=among(sources), turn__in=among(turns)).delete()
    theirs = Turn.objects.filter(pk__in=among(turns), source__in=among(sources))
    _choose_homes(Copy.objects.filter(turn__in=theirs), leaving=True)
    return list(theirs.values_list("pk", flat=True))


def settle_homes(sources: Collection[int]) -> None:
    """Choose the home of each turn that these sources share with another."""
    copies = Copy.objects.all()
    if sources and copies.exists():
        theirs = copies.filter(source__in=among(sources)).values_list("turn", flat=True)
        of_theirs = copies.filter(turn__source__in=among(sources)).values_list("turn", flat=True)
        if shared := {*theirs, *of_theirs}:
            _choose_homes(copies.filter(turn__in=among(shared)))


def _choose_homes(rows: QuerySet[Copy], leaving: bool = False) -> None:
    """With `leaving`, the present home is no candidate and keeps no copy."""
    copies: dict[int, list[Copy]] = defaultdict(list)
    for copy in load(rows):
        copies[copy.turn_id].append(copy)
    if not copies:
        return
    ranking, moved, swapped, outdated = _Ranking(), {}, [], set()
    for turn in _places_of(Turn.objects.filter(pk__in=among(copies))):
        former, by_place = Place.of(turn), {Place.of(copy): copy for copy in copies[turn.pk]}
        home = ranking.best([*by_place] if leaving else [former, *by_place])
        if copy_at_home := by_place.get(home):
            moved[turn] = home
            former.put_on(copy_at_home)
            swapped.append(copy_at_home)
            # What is extracted from a coding turn can depend on its session.
            credited = bool(turn.agent) and home.session != former.session
            if credited or copy_at_home.differs or ranking.reads_better(home, former):
                outdated.add(home.source_id)
    if leaving:
        Copy.objects.filter(pk__in=among([copy.pk for copy in swapped])).delete()
    else:
        update(swapped, _PLACE)
    _move(moved)
    if outdated:  # The archive has another file's reading of their turns.
        Source.objects.filter(pk__in=among(outdated)).update(reading=0)


def _move(places: Mapping[Turn, Place]) -> None:
    if not places:
        return
    sessions = set()
    for turn, place in places.items():
        if turn.agent:
            sessions |= {turn.session, place.session}
        place.put_on(turn)
    update(list(places), _PLACE)
    mark_sessions(sessions)
    mentions = Mention.objects.filter(turn__in=among([turn.pk for turn in places]))
    mark_stale(set(mentions.values_list("thread", flat=True)))


def _places_of(turns: QuerySet[Turn]) -> list[Turn]:
    return load(turns, "id", "agent", *_PLACE)


class _Ranking:
    """Ranks the holders of a turn.

    A parent has the turns 1 2 3 4, and its fork 1 2 3 9: the parent went on first, so 1 2 3 are
    its work. A backup of the parent has only 1 2, so the fuller file is their home.
    """

    def __init__(self) -> None:
        self._sources: dict[int, Source] = {}
        self._times: dict[tuple[int, str], list[float]] = {}
        self._best: dict[frozenset[tuple[int, str]], tuple[int, str]] = {}

    def best(self, places: Iterable[Place]) -> Place:
        holders = {(place.source_id, place.session): place for place in places}
        if (group := frozenset(holders)) not in self._best:
            for pk, _ in holders:
                self._load(pk)
            fullest = {h[1]: h for h in sorted(holders, key=self._by_fullness, reverse=True)}
            self._best[group] = min(fullest.values(), key=lambda h: (self._times.get(h, []), h[1]))
        return holders[self._best[group]]

    def reads_better(self, one: Place, other: Place) -> bool:
        self._load(other.source_id)
        return self._sources[one.source_id].reading > self._sources[other.source_id].reading

    def _by_fullness(self, holder: tuple[int, str]) -> tuple[int, bool, str, str]:
        source = self._sources[holder[0]]
        return -len(self._times.get(holder, [])), bool(source.missing_at), source.path, source.key

    def _load(self, pk: int) -> None:
        if pk in self._sources:
            return
        self._sources[pk] = Source.objects.get(pk=pk)
        own = Turn.objects.filter(source=pk).exclude(role=Role.SIGNAL)
        copied = Copy.objects.filter(source=pk).exclude(turn__role=Role.SIGNAL)
        rows = [
            *own.values_list("position", "session", "said_at"),
            *copied.values_list("position", "session", "turn__said_at"),
        ]
        for _, session, said_at in sorted(rows, key=lambda row: row[0]):
            self._times.setdefault((pk, session), []).append(said_at.timestamp() if said_at else 0)
