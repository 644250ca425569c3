"""`memoryweb import`."""

import shutil
import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from claims.errors import MemorywebError
from claims.management.base import StoreCommand
from claims.transfer.importing import import_file
from claims.transfer.report import Fate, Imported


class Command(StoreCommand):
    help = "Merge claims into the store from JSON Lines, or from an export of Particles or mem0."
    examples = ("memoryweb import memory.jsonl", "memoryweb import mem0.json && memoryweb validity")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", metavar="FILE", help="a file, a Particles bundle, or - for standard input"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        given = str(options["file"])
        with _rereadable(given) as (path, name), self.progress("Importing", unit="B") as progress:
            report = import_file(path, name=name, progress=progress)
        for problem in report.problems.all():
            place = f", line {problem.line}" if problem.line else ""
            self.warn(f"{given}{place}: {problem.message}")
        for note in report.notes:
            self.warn(note)
        if loss := report.forgotten_there:
            self.warn(
                f"The other store forgot something that this one still holds (claims: "
                f"{loss.claims:,}, archived turns: {loss.turns:,}, files: {loss.sources:,}). "
                "To see it and forget it here too, run `memoryweb forget --imported`."
            )
        self.emit(report.to_json(), _summary(report))
        if report.bad_lines:
            raise MemorywebError(f"Lines that could not be read: {report.bad_lines:,}.")


@contextmanager
def _rereadable(given: str) -> Iterator[tuple[Path, str]]:
    """An import reads its file twice, which a pipe does not allow."""
    if given != "-" and not Path(given).is_fifo():
        yield Path(given), ""
        return
    with tempfile.NamedTemporaryFile() as copy:
        with sys.stdin.buffer if given == "-" else open(given, "rb") as pipe:
            shutil.copyfileobj(pipe, copy)
        copy.flush()
        yield Path(copy.name), "standard input"


def _summary(report: Imported) -> str:
    added, known, skipped = (report.fates[fate] for fate in Fate)
    summary = f"Claims added: {added:,}. Already in the store: {known:,}. Skipped: {skipped:,}."
    hint = '\nTo date claims from their own text, run "memoryweb validity".'
    return summary + hint * bool(added)
