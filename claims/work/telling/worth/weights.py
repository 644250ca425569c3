"""Turn a line's signals into the chance that it makes a good title, or a good next point.

The weights are logistic regressions on model-labelled lines; docs/work.md says how they were
fitted. Each sort of line is good for its own reasons, so each has a column of `weights.tsv`.
"""

import csv
from math import exp
from pathlib import Path

from claims.work.telling.exchanges import Exchange
from claims.work.telling.replies.said import Sort
from claims.work.telling.worth.signals import Seen, Signals


def read_weights(path: Path) -> dict[str, Signals]:
    """A table with a row for each signal, by its columns."""
    with path.open(encoding="utf-8", newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    names = list(rows[0])[1:]
    return {name: {row["signal"]: float(row[name]) for row in rows if row[name]} for name in names}


WEIGHTS = read_weights(Path(__file__).with_name("weights.tsv"))


class Scale:
    """For one `use`, "title" or "point". Its sums are logarithms of the odds."""

    def __init__(self, use: str) -> None:
        self._use = use
        self._of_exchange: dict[tuple[Exchange, Sort], float] = {}

    def weigh(self, seen: Seen) -> float:
        exchange, sort = key = seen.option.exchange, seen.option.form.sort
        if key not in self._of_exchange:
            self._of_exchange[exchange, sort] = self.total(sort, seen.shared)
        return self._of_exchange[key] + self.total(sort, seen.own)

    def total(self, sort: Sort, signals: Signals) -> float:
        weights = WEIGHTS[f"{self._use}: {sort}"]
        return sum([weights.get(name, 0) * value for name, value in signals.items() if value])


def chance(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))
