"""`memoryweb forget`."""

import sys
from argparse import ArgumentParser
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from claims.english.plurals import counted
from claims.errors import InputError, MemorywebError
from claims.forget import imported, targets
from claims.forget import requests as forget
from claims.forget.allow_again import allow_project, allow_source
from claims.forget.requests import OUT_OF_REACH
from claims.forget.targets import Loss
from claims.ingest.pipeline import catch_up
from claims.ingest.register import sources_under
from claims.management.base import StoreCommand
from claims.models import Job, Project

_MOST_LISTED = 20
_HEAD_START = 30  # seconds before a worker takes over, should this process die


class Command(StoreCommand):
    help = (
        "Remove a claim, a source or a project for good. It leaves the store, the archive, the "
        "indexes and saved answers, and no later ingest or import brings it back. The original "
        "files, and backups and exports that you made earlier, are not touched."
    )
    examples = (
        "memoryweb forget --claim c_81f3a09b5c2d7e64",
        "memoryweb forget --source ~/notes/health.md --everywhere --yes",
        "memoryweb forget --project tidewatch --dry-run",
        "memoryweb forget --source ~/notes/health.md --allow-again",
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        what = parser.add_mutually_exclusive_group(required=True)
        what.add_argument("--claim", metavar="ID", help="a claim's id, as `query --json` gives it")
        what.add_argument("--source", metavar="PATH", help="a file, or all the files of a folder")
        what.add_argument("--project", metavar="NAME", help="a project's name or folder")
        what.add_argument(
            "--imported",
            action="store_true",
            help="what the stores that you imported had forgotten",
        )
        parser.add_argument(
            "--everywhere", action="store_true", help="also the same words in other files"
        )
        how = parser.add_mutually_exclusive_group()
        how.add_argument("--yes", action="store_true", help="do not ask first")
        how.add_argument("--dry-run", action="store_true", help="only say what would go")
        how.add_argument(
            "--allow-again",
            action="store_true",
            help="let a forgotten source, or the project at this folder, be read again",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        claim, source, project = (options[name] for name in ("claim", "source", "project"))
        if not (options["imported"] or (claim or source or project or "").strip()):
            raise InputError("Name what is to be forgotten.")
        if options["everywhere"] and (options["allow_again"] or not (claim or source)):
            raise InputError("--everywhere goes with forgetting a --claim or a --source.")
        if options["allow_again"]:
            self._allow(source, project)
            return
        loss, begin = _chosen(options)
        report = {**asdict(loss), "dry_run": options["dry_run"], "out_of_reach": OUT_OF_REACH}
        offer = "\nAdd --everywhere to forget them there too." * bool(loss.elsewhere)
        if options["dry_run"]:
            self.emit(report, f"Would forget {_in_words(loss)}{offer}")
            return
        if not options["yes"]:
            self._confirm(f"This forgets {_in_words(loss)}{offer}\n{OUT_OF_REACH}")
        begin(delay=_HEAD_START)
        self._finish()
        self.emit(report, f"Forgot {_in_words(loss)}\n{OUT_OF_REACH}")

    def _confirm(self, warning: str) -> None:
        self.warn(warning)
        if not sys.stdin.isatty():
            raise InputError("Nothing was forgotten. It cannot be undone, so add --yes.")
        self.warn("It cannot be undone. Type yes to go on.")
        if sys.stdin.readline().strip().lower() != "yes":
            raise MemorywebError("Nothing was forgotten.")

    def _finish(self) -> None:
        """Its own job, and any that an earlier run left undone. They are safe to run twice."""
        for job in Job.objects.filter(kind="forget").exclude(state=Job.State.DONE).order_by("pk"):
            with self.progress("Forgetting", unit="turn") as progress:
                forget.forget_job(progress, **job.args)
            Job.objects.filter(pk=job.pk).delete()

    def _allow(self, source: str | None, project: str | None) -> None:
        if not (source or project):
            raise InputError("--allow-again takes --source or --project. Say a claim anew instead.")
        count = allow_source(source) if source else allow_project(project or "")
        self.emit({"allowed": count}, "It will be read at the next ingest.")


def _chosen(options: dict[str, Any]) -> tuple[Loss, Callable[..., object]]:
    everywhere = options["everywhere"]
    if claim := options["claim"]:
        begin = partial(forget.forget_claim, claim, everywhere=everywhere)
        return targets.claim_loss(claim, everywhere), begin
    if options["source"]:
        catch_up()  # An earlier release did not note which other files hold a turn.
        sources = targets.with_subagents(sources_under(options["source"]))
        loss = targets.of_sources(sources, everywhere).loss()
        return loss, partial(forget.forget_sources, sources, everywhere=everywhere)
    if options["imported"]:
        if (waiting := imported.waiting()) is None:
            raise InputError("No imported export has forgotten anything that this store holds.")
        return waiting, imported.agree
    project = _project(options["project"])
    return targets.of_project(project).loss(), partial(forget.forget_project, project)


def _project(name: str) -> Project:
    """Two checkouts may share a name, and a guess between them could not be undone."""
    spellings = {name.strip().casefold(), str(Path(name).expanduser().absolute()).casefold()}
    known = list(Project.objects.select_related("merged_into"))
    named = [p for p in known if p.name.casefold() in spellings]
    rooted = [p for p in known if p.root.casefold() in spellings]
    found = {p.merged_into or p for p in named or rooted}
    if len(found) > 1:
        roots = ", ".join(sorted(project.root for project in found))
        raise InputError(f"Several projects are called {name!r}. Give one's folder: {roots}.")
    if not found:
        raise InputError(f"There is no project named {name[:80]!r}.")
    return found.pop()


def _in_words(loss: Loss) -> str:
    claims, turns = counted(loss.claims, "claim"), counted(loss.turns, "archived turn")
    if loss.sources or not loss.texts:
        lines = [f"{claims}, {turns} and the record of {counted(loss.sources, 'file')}."]
    else:
        lines = [f"{claims}, with the words in {turns}:", *(f"  {text}" for text in loss.texts)]
    counts = (loss.rulings, "ruling"), (loss.answers, "saved answer")
    if also := [counted(*count) for count in counts if count[0]]:
        lines.append(f"With that: {' and '.join(also)}.")
    if loss.questions:
        lines += ["And these saved questions:", *(f"  {text}" for text in loss.questions)]
    if loss.elsewhere:
        lines.append("Some of the same words stay in the store, because these files hold them:")
        lines += (
            f"  {holder.path} ({holder.turns:,} of its {counted(holder.of, 'turn')})"
            for holder in loss.elsewhere[:_MOST_LISTED]
        )
        if (more := len(loss.elsewhere) - _MOST_LISTED) > 0:
            lines.append(f"  and {more:,} more, which --json lists")
    return "\n".join(lines)
