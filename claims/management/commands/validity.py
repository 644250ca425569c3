"""`memoryweb validity`."""

from argparse import ArgumentParser
from typing import Any

from claims.dating.anchor import Anchor
from claims.dating.words import describe
from claims.ingest.backfill import Backfill, backfill
from claims.management.base import StoreCommand

_SHOWN = 20


class Command(StoreCommand):
    help = "Date undated claims from their own text. It calls no model, and is safe to repeat."
    examples = ("memoryweb validity --dry-run", "memoryweb validity")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="report, but change nothing")

    def handle(self, *args: Any, **options: Any) -> None:
        dry_run = options["dry_run"]
        with self.progress("Dating", unit="claim") as progress:
            report = backfill(dry_run=dry_run, progress=progress)
        self.emit({"dry_run": dry_run, **report.to_json()}, lambda: _summary(report, dry_run))


def _summary(report: Backfill, dry_run: bool) -> str:
    lines = [f"{change['text']}\n  {_outcome(change)}" for change in report.changes[:_SHOWN]]
    if len(report.changes) > _SHOWN:
        lines.append(f"These are the first {_SHOWN} changes.")
    lines += [f"{count:>9,}  {rule}" for rule, count in report.by_rule.most_common()]
    lines.append(
        f"{'Dry run. ' if dry_run else ''}Examined: {report.examined:,}. Dated: {report.dated:,}. "
        f"Changed: {report.changed:,}. Withdrawn: {report.withdrawn:,}. "
        f"Left for review: {report.doubtful:,}."
    )
    return "\n".join(lines)


def _outcome(change: dict[str, Any]) -> str:
    if change["after"]:
        return describe(Anchor.from_json(change["after"]))
    return str(change["doubt"] or "undated")
