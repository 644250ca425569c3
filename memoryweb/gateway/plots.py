"""A session's context size and savings, as coordinates for SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from claims.models.prices import dollars
from memoryweb.gateway.models import Exchange
from memoryweb.gateway.recall import RELAID

WIDTH, HEIGHT = 1000, 100
_MOST_POINTS = 500


@dataclass(frozen=True, slots=True)
class Plot:
    lines: list[str]  # each a `points` attribute
    cuts: list[str]  # the x of each re-layout
    zero: str  # the y of 0
    top: str
    bottom: str


def signed(micros: int) -> str:
    return f"{'−' * (micros < 0)}{dollars(abs(micros))}"


def context_plot(rows: Sequence[Exchange]) -> Plot:
    series = [[row.prompt + row.archived for row in rows], [row.prompt for row in rows]]
    high = max(1, *series[0], *series[1])
    return _plot(rows, series, 0, high, f"{high:,} tokens", "0")


def savings_plot(rows: Sequence[Exchange]) -> Plot:
    totals = list(accumulate(row.net or 0 for row in rows))
    low, high = min(0, *totals), max(0, *totals)
    return _plot(rows, [totals], low, high, signed(high), signed(low))


def _plot(
    rows: Sequence[Exchange], series: list[list[int]], low: int, high: int, top: str, bottom: str
) -> Plot:
    def x(index: int) -> str:
        return f"{WIDTH * index / max(len(rows) - 1, 1):.1f}"

    def y(value: int) -> str:
        return f"{HEIGHT - HEIGHT * (value - low) / max(high - low, 1):.1f}"

    cuts = [index for index, row in enumerate(rows) if row.outcome in RELAID]
    edges = (at for cut in cuts for at in (max(cut - 1, 0), cut))
    shown = sorted({*range(0, len(rows), 1 + len(rows) // _MOST_POINTS), *edges, len(rows) - 1})
    lines = [" ".join(f"{x(at)},{y(values[at])}" for at in shown) for values in series]
    return Plot(lines, [x(cut) for cut in cuts], y(0), top, bottom)
