"""Fills a window's budget so that every day and project is represented before standing context."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import chain, zip_longest
from typing import Any, NamedTuple

from django.db.models import Count, Max

from claims.dating.readings import Reading, read
from claims.dating.window import Window
from claims.extract.statement import Topic
from claims.query.listing.admission import reading_as
from claims.query.questions.ranking.scope import Scope

_MOST_ROWS = 4000  # beyond it, the database picks one claim of each kind for each day and project
# What best stands for a day's work comes first.
_TELLING = (
    *(Topic.PULL_REQUEST, Topic.DECISION, Topic.FACT, Topic.COMMIT, Topic.RELEASE),
    *(Topic.TASK, Topic.FINDING, Topic.REVIEW, Topic.REPORT, Topic.FILES, Topic.TESTS),
)
_WORTH = {topic.value: place for place, topic in enumerate(_TELLING)}


class Began(NamedTuple):
    """A claim that began in the window, standing for `claims` of its day, project and topic."""

    pk: int
    day: date
    project: str
    topic: str
    claims: int


def began_in(window: Window, scope: Scope, total: int) -> list[Began]:
    (condition,) = reading_as(Reading.BEGAN, window)
    claims = scope.stored.filter(condition)
    rows: Iterable[tuple[Any, ...]]
    if total <= _MOST_ROWS:
        rows = ((*row, 1) for row in claims.values_list("first", "project", "topic", "pk"))
    else:
        rows = claims.values_list("first", "project", "topic").annotate(Max("pk"), Count("*"))
    began = [
        Began(pk, day, scope.projects.get(project, ""), topic, count)
        for day, project, topic, pk, count in rows
    ]
    for pk, claim in scope.reworked.items():
        if claim.first and read(claim.anchor, window) is Reading.BEGAN:
            project = scope.projects.get(claim.project_id or 0, "")
            began.append(Began(pk, claim.first, project, claim.topic, 1))
    return began


def spread(began: Sequence[Began], budget: int, chosen: Sequence[int] = ()) -> list[int]:
    """Up to `budget` claims, `chosen` among them.

    First one for each day, then for each project, then for each project on each day, and then
    more in turn. Days that outnumber the budget are joined into parts, each with one claim.
    """
    picked = dict.fromkeys(chosen)
    cells: dict[tuple[date, str], list[Began]] = defaultdict(list)
    for claim in sorted(began, key=lambda c: (_WORTH.get(c.topic, len(_WORTH)), c.pk)):
        cells[claim.day, claim.project].append(claim)
    sizes = {cell: sum(claim.claims for claim in claims) for cell, claims in cells.items()}
    order = sorted(cells, key=lambda cell: (-sizes[cell], cell))
    covered = {(claim.day, claim.project) for claim in began if claim.pk in picked}
    shown = Counter(project for _, project in covered)

    def cover(options: Sequence[tuple[date, str]]) -> None:
        if len(picked) < budget and covered.isdisjoint(options):
            cell = min(options, key=lambda cell: (shown[cell[1]], -sizes[cell]))
            picked[cells[cell][0].pk] = None
            covered.add(cell)
            shown[cell[1]] += 1

    by_day, by_project = defaultdict(list), defaultdict(list)
    for cell in order:
        by_day[cell[0]].append(cell)
        by_project[cell[1]].append(cell)
    open_days = sorted(by_day.keys() - {day for day, _ in covered})
    for part in parts(open_days, budget - len(picked)):
        cover([cell for day in part for cell in by_day[day]])
    for options in chain(by_project.values(), ([cell] for cell in order)):
        cover(options)
    rounds = zip_longest(*(cells[cell] for cell in order))
    more = [claim for claims in rounds for claim in claims if claim and claim.pk not in picked]
    # An account tells a session by its pieces of work, but all else only by these claims.
    more.sort(key=lambda claim: claim.topic != Topic.FACT)
    return [*picked, *(claim.pk for claim in more[: max(0, budget - len(picked))])]


def parts(days: Sequence[date], most: int) -> Iterator[Sequence[date]]:
    """The days in at most `most` runs of nearly equal length."""
    count = min(len(days), most)
    for number in range(count):
        yield days[number * len(days) // count : (number + 1) * len(days) // count]
