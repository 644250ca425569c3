"""`memoryweb ingest`."""

from argparse import ArgumentParser, BooleanOptionalAction
from typing import Any

from claims.dating.said import parse_said
from claims.errors import InputError, MemorywebError
from claims.ingest.files import missing
from claims.ingest.pipeline import FileProblem, IngestReport, existing, ingest
from claims.ingest.register import storable, under
from claims.management.base import StoreCommand
from claims.models import Source
from claims.store.bulk import among
from claims.work.ahead import TellingAhead
from claims.work.rebuild import refresh

_MOST_NAMED = 5


class Command(StoreCommand):
    help = "Read transcripts, notes and chats, and turn them into claims."
    examples = (
        "memoryweb ingest ~/.claude/projects ~/notes",
        "memoryweb ingest standup.txt --said-at 2026-10-14",
        "memoryweb ingest --git ~/code/tidewatch",
        "memoryweb ingest ~/notes --extractor model --estimate",
        "memoryweb ingest ~/notes --extractor model",
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", metavar="PATH", help="a file or a folder")
        parser.add_argument(
            "--extractor",
            choices=["rules", "model", "claude"],
            default="rules",
            help="model (or claude): the one in Settings reads after the rules, on its budget",
        )
        parser.add_argument(
            "--git", action="store_true", help="read your commits: each PATH is a repository"
        )
        parser.add_argument("--said-at", metavar="D", help="the date of text that carries none")
        parser.add_argument(
            "--missing",
            choices=["keep", "withdraw"],
            help="what becomes of the claims of notes that are gone from these folders",
        )
        parser.add_argument(
            "--again", action="store_true", help="also replace the claims of what was read before"
        )
        parser.add_argument(
            "--estimate",
            action="store_true",
            help="say what the model would cost, and send nothing",
        )
        parser.add_argument(
            "--batch",
            action=BooleanOptionalAction,
            help="use Message Batches: half price, up to a day (default: for a backlog)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        said_at = None if options["said_at"] is None else parse_said(options["said_at"])
        by_model = options["extractor"] != "rules"
        if not by_model and (options["estimate"] or options["batch"] is not None):
            raise InputError("--estimate and --batch need --extractor model.")
        if options["git"]:
            self._read_commits(options)
            return
        with self.progress("Reading", unit="B") as progress:
            report = ingest(
                options["paths"], said_at=said_at, progress=progress, following=[TellingAhead]
            )
        self._settle_missing(report, options["missing"])
        more: dict[str, Any] = {}
        line = stopped = ""
        if by_model:
            more["claude"], line = self._ask_model(report, options)
            stopped = more["claude"].get("stopped", "")
        elif options["again"]:
            more["again"], line = self._back_to_rules(options["paths"])
        self._group_work()
        if report.undated:
            advice = "Give one with --said-at, or on the Sources page."
            self.warn(_listing("No date was found in", report.undated, advice))
        for problem in (*report.remarks, *report.problems):
            self.warn(str(problem))
        self.emit(report.to_json() | more, f"{_summary(report)}\n{line}".strip())
        if stopped or report.problems:
            raise MemorywebError(stopped or "Not everything could be read: see above.")

    def _read_commits(self, options: dict[str, Any]) -> None:
        from claims.ingest.git import ingest_git

        others = ("said_at", "missing", "again")
        if options["extractor"] != "rules" or any(options[name] for name in others):
            raise InputError("--git takes repositories, and no other flag but --json.")
        with self.progress("Reading", unit="commit") as progress:
            report = ingest_git([existing(path) for path in options["paths"]], progress)
        self._group_work()
        for problem in report.problems:
            self.warn(str(problem))
        self.emit(report.to_json(), _summary(report).replace("Files:", "Repositories:"))
        if report.failed or report.forgotten:
            raise MemorywebError("Not everything could be read: see above.")

    def _group_work(self) -> None:
        with self.progress("Grouping work", unit="session") as progress:
            refresh(progress)

    def _settle_missing(self, report: IngestReport, choice: str | None) -> None:
        if not report.missing:
            return
        notes = missing.missing_notes().filter(path__in=among(report.missing))
        if choice is None:
            advice = "Their claims stay. Choose with --missing keep or --missing withdraw."
            self.warn(_listing("Missing:", report.missing, advice))
            return
        if choice == "keep":
            missing.keep(notes)
        else:
            report.claims.add(missing.withdraw_notes(notes))
        report.missing = []

    def _ask_model(self, report: IngestReport, options: dict[str, Any]) -> tuple[Any, str]:
        from claims.ingest.model import again, passages, requests
        from claims.ingest.model.estimate import estimate
        from claims.llm.providers import chosen_provider

        sources = _sources(options["paths"])
        turns = passages.readable(sources) if options["again"] else passages.unread(sources)
        expected = estimate(turns, options["batch"])
        if options["estimate"]:
            return {"estimate": expected.to_json()}, str(expected)
        self.warn(str(expected))
        from claims.ingest.model.foreground import Extraction, extract

        try:
            chosen_provider().check()
        except MemorywebError as error:
            done = Extraction(unread=expected.turns, stopped=str(error))
        else:
            if expected.batch and expected.turns:
                self.warn("A batch can take a day. If you interrupt, run this again to collect it.")
            requests.retry_failed(sources)
            if options["again"]:
                again.ask_claude_again(sources)
            with self.progress("Asking the model", unit="turn") as progress:
                done = extract(sources, batch=options["batch"], progress=progress)
        report.claims.add(done.claims)
        report.problems += [FileProblem(f.path, f.line, f.cause) for f in done.failures]
        return {"estimate": expected.to_json(), **done.to_json()}, str(done)

    def _back_to_rules(self, paths: list[str]) -> tuple[Any, str]:
        from claims.ingest.model.again import back_to_rules

        with self.progress("Extracting again", unit="turn") as progress:
            done = back_to_rules(_sources(paths), progress)
        counts = {"turns": done.turns, "added": done.added, "withdrawn": done.withdrawn}
        line = "Turns read again: {turns}. Mentions added: {added}, withdrawn: {withdrawn}."
        return counts, line.format(**counts)


def _sources(paths: list[str]) -> list[int]:
    found = (Source.objects.filter(under(storable(existing(path)))) for path in paths)
    return sorted({pk for sources in found for pk in sources.values_list("pk", flat=True)})


def _listing(opening: str, paths: list[str], advice: str) -> str:
    more = f" and {len(paths) - _MOST_NAMED:,} more" if len(paths) > _MOST_NAMED else ""
    return f"{opening} {', '.join(paths[:_MOST_NAMED])}{more}. {advice}"


def _summary(report: IngestReport) -> str:
    claims = report.claims
    moved = f" ({report.moved} moved)" if report.moved else ""
    again = f" Brought up to date with this release: {report.read_again}."
    return (
        f"Files: {report.read} read{moved}, {report.unchanged} unchanged, {report.skipped} "
        f"skipped, {report.failed} failed. Claims: {claims.added} added, {claims.retired} "
        f"retired, {claims.removed} removed.{again if report.read_again else ''}"
    )
