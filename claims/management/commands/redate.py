"""`memoryweb redate`."""

from argparse import ArgumentParser
from typing import Any

from claims.dating.said import parse_said
from claims.dating.words import describe
from claims.english.plurals import counted
from claims.errors import InputError
from claims.ingest.redate import Redating, redate
from claims.ingest.register import sources_under
from claims.management.base import StoreCommand


class Command(StoreCommand):
    help = "Resolve anchors again from the archive, after a rule, time zone or date has changed."
    examples = (
        "memoryweb redate --dry-run",
        "memoryweb redate --source ~/notes/standup.txt --said-at 2026-10-13",
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="report, but change nothing")
        parser.add_argument("--source", metavar="PATH", help="only this file or folder")
        parser.add_argument("--said-at", metavar="D", help="date its text that carries no date")

    def handle(self, *args: Any, **options: Any) -> None:
        path, said, dry_run = options["source"], options["said_at"], options["dry_run"]
        if said is not None and path is None:
            raise InputError("--said-at needs --source.")
        sources = None if path is None else sources_under(path)
        said_at = None if said is None else parse_said(said)
        with self.progress("Redating", unit="turn") as progress:
            report = redate(sources, said_at=said_at, dry_run=dry_run, progress=progress)
        self.emit({"dry_run": dry_run, **report.to_json()}, lambda: _summary(report, dry_run))


def _summary(report: Redating, dry_run: bool) -> str:
    lines = [f"{m.text}\n  {describe(m.before)} -> {describe(m.after)}" for m in report.moves]
    lines.append(
        f"{'Dry run of' if dry_run else 'Redated'} {counted(report.turns, 'turn')}. Anchors moved: "
        f"{len(report.moves)}. Mentions added: {report.added}, withdrawn: {report.withdrawn}."
    )
    return "\n".join(lines)
