"""Counts over the whole store, read from the running tallies."""

from datetime import date

from claims.dating.window import Window
from claims.models import Source, Tally
from claims.query.result import Coverage


def store_coverage() -> Coverage:
    counts = dict(Tally.objects.filter(name__in=["dated", "undated"]).values_list("name", "count"))
    dated, undated = counts.get("dated", 0), counts.get("undated", 0)
    pending = Source.objects.filter(state=Source.State.PENDING).count()
    return Coverage(active=dated + undated, dated=dated, undated=undated, pending_sources=pending)


def store_warnings(coverage: Coverage) -> list[str]:
    waiting = coverage.pending_sources
    if not waiting:
        return []
    return [f"{waiting} source{' is' if waiting == 1 else 's are'} still waiting to be read."]


def day_counts(window: Window) -> dict[date, int]:
    """How many claims began on each single day of the window, for the heat map."""
    days = Tally.objects.filter(
        name__range=(window.first.isoformat(), window.last.isoformat()), count__gt=0
    )
    return {date.fromisoformat(name): count for name, count in days.values_list("name", "count")}
