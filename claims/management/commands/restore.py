"""`memoryweb restore`."""

from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from claims.english.plurals import counted
from claims.management.base import StoreCommand
from claims.store.home import DAMAGED


class Command(StoreCommand):
    help = (
        "Replace the store with a backup. `serve` may be running. What the store held is first "
        "saved as before-restore.sqlite3 in its folder."
    )
    examples = ("memoryweb restore ~/backups/memoryweb-2026-10-14-090000.sqlite3",)
    needs_store = False  # the store may be damaged

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a file that `backup` wrote")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        from claims.backup.restoring import restore_backup

        done = restore_backup(Path(file).expanduser())
        if done.forgotten_since:
            self.warn("Something that you forgot after this backup may be back. Forget it again.")
        text = f"Restored {counted(done.claims, 'claim')}. The earlier store is in {done.previous}."
        if Path(done.previous).name == DAMAGED:
            text += " It was damaged, so restart `serve` if it is running."
        self.emit(asdict(done), text)
