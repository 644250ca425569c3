"""`memoryweb consolidate`."""

from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from claims.consolidate.rebuild import consolidate_all
from claims.management.base import StoreCommand


class Command(StoreCommand):
    help = "Rebuild every claim from its mentions and rulings: merge, retire and close."
    examples = ("memoryweb consolidate --dry-run",)

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="report, but change nothing")

    def handle(self, *args: Any, **options: Any) -> None:
        with self.progress("Consolidating", unit="thread") as progress:
            counts = asdict(consolidate_all(dry_run=options["dry_run"], progress=progress))
        summary = ", ".join(f"{count} {name}" for name, count in counts.items())
        lead = "Dry run, claims" if options["dry_run"] else "Claims"
        self.emit({"dry_run": options["dry_run"], **counts}, f"{lead}: {summary}.")
