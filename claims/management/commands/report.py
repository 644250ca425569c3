"""`memoryweb report`."""

from argparse import ArgumentParser
from typing import Any

from claims.management.base import StoreCommand
from claims.work.markdown import report_markdown
from claims.work.rebuild import refresh
from claims.work.report import report, window_of


class Command(StoreCommand):
    help = "Print a window's pieces of work as Markdown, ready for a stand-up."
    examples = (
        "memoryweb report",
        "memoryweb report --during yesterday --brief",
        "memoryweb report --during 2026-10 --project tidewatch --json",
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--during", metavar="A..B", help="default: last-week")
        parser.add_argument("--project", default="", metavar="NAME", help="only this project")
        parser.add_argument("--agent", default="", metavar="NAME", help="claude-code, codex, git…")
        parser.add_argument("--hidden", action="store_true", help="also the pieces that you hid")
        parser.add_argument("--brief", action="store_true", help="only the surest few points")

    def handle(self, *args: Any, **options: Any) -> None:
        window = window_of(options["during"])
        with self.progress("Summing up", "session") as progress:
            refresh(progress, window)
        asked = {name: options[name] for name in ("project", "agent", "hidden", "brief")}
        found = report(window, **asked)
        self.emit(found.to_json(), lambda: report_markdown(found))
