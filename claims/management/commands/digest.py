"""`memoryweb digest`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from claims.management.base import StoreCommand
from claims.query.digest import digest, digest_text
from claims.query.projects import project_at
from claims.work.projects import projects_named


class Command(StoreCommand):
    help = (
        "Print a project's open work, recent work and standing decisions. "
        "In a folder that belongs to no known project, it prints nothing."
    )
    examples = ("memoryweb digest", "memoryweb digest --project tidewatch --days 30 --json")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--project", metavar="NAME", help="default: the current folder's")
        parser.add_argument(
            "--days", type=int, metavar="N", help="default: the 7 days up to its latest work"
        )
        parser.add_argument(
            "--hook",
            action="store_true",
            help="print the JSON that Gemini and Copilot ask of a hook",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        name = options["project"]
        here = project_at(Path.cwd()) if name is None else None
        projects = projects_named(name) if name is not None else [here] if here else []
        found = digest(projects, options["days"])
        if not found.project:
            cause = "is excluded" if projects else "of this folder is not on record"
            self.warn(f"The project {cause}, so there is no digest.")
        if options["hook"]:
            context = {"additionalContext": digest_text(found)}
            event = {"hookSpecificOutput": {"hookEventName": "SessionStart", **context}}
            self.emit_json(context | event if found.project else {})
            return
        self.emit(found.to_json(), lambda: digest_text(found))
