"""`memoryweb sessions`."""

from argparse import ArgumentParser
from typing import Any

from claims.dating.words import describe_days
from claims.management.base import StoreCommand
from claims.sources.table import agent_name
from claims.work.minutes import describe_minutes
from claims.work.rebuild import refresh
from claims.work.report import window_of
from claims.work.sessions import Session, sessions


class Command(StoreCommand):
    help = "List the coding sessions of a window, each with the command that resumes it."
    examples = (
        "memoryweb sessions",
        "memoryweb sessions --during today",
        "memoryweb sessions --during 2026-10 --project tidewatch --json",
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--during", metavar="A..B", help="default: last-week")
        parser.add_argument("--project", default="", metavar="NAME", help="only this project")
        parser.add_argument("--agent", default="", metavar="NAME", help="claude-code, codex…")

    def handle(self, *args: Any, **options: Any) -> None:
        window = window_of(options["during"])
        with self.progress("Summing up", "session") as progress:
            refresh(progress)
        found = sessions(window, options["project"], options["agent"])
        nothing = f"No coding session is recorded for {describe_days(window.start, window.end)}."
        document = {"sessions": [session.to_json() for session in found]}
        self.emit(document, lambda: "\n\n".join(map(_described, found)) or nothing)


def _described(session: Session) -> str:
    day = session.start.date()
    facts = (
        f"{describe_days(day, day)} {session.start:%H:%M}",
        describe_minutes(session.minutes),
        session.project,
        session.branch,
        agent_name(session.agent),
    )
    lines = (session.title, ", ".join(filter(None, facts)), session.resume or session.id)
    return "\n  ".join(" ".join(line.splitlines()) for line in lines)
