"""`memoryweb benchmark`."""

from argparse import ArgumentParser
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from claims.errors import InputError
from claims.management.base import StoreCommand
from memoryweb.evals.speed.timing import Figure, table


class Command(StoreCommand):
    help = "Measure speed, or the date resolver's accuracy. It never touches your store."
    examples = (
        "memoryweb benchmark store --claims 538040 --dated 0.6",
        "memoryweb benchmark ingest",
        "memoryweb benchmark dates cases.jsonl --misses",
    )
    needs_store = False
    offers_json = False  # each benchmark does

    def add_arguments(self, parser: ArgumentParser) -> None:
        benchmarks = parser.add_subparsers(dest="benchmark", required=True)

        def add(name: str, job: str, runs: int = 0) -> ArgumentParser:
            one: ArgumentParser = benchmarks.add_parser(name, help=job, allow_abbrev=False)
            one.add_argument("--json", action="store_true", help="print one JSON document")
            if runs:
                one.add_argument("--runs", type=int, default=runs, metavar="N", help="repetitions")
            return one

        store = add("store", "backfill, listing, questions and timeline on a seeded store", runs=21)
        store.add_argument("--claims", type=int, default=53_804, metavar="N", help="in the store")
        store.add_argument("--dated", type=float, default=0.6, metavar="SHARE", help="from 0 to 1")
        ingest = add("ingest", "tool output, prose and an unchanged folder", runs=5)
        ingest.add_argument("--scale", type=float, default=1, help="times the usual input")
        search = add("search", "searches and questions on a large archive, beside grep", runs=11)
        corpus = search.add_mutually_exclusive_group()
        corpus.add_argument("--megabytes", type=float, default=2000, help="of generated sessions")
        corpus.add_argument("--folder", type=Path, help="real transcripts to use instead")
        week = add("week", "a week's report and its page, on a seeded store", runs=21)
        week.add_argument("--claims", type=int, default=53_804, metavar="N", help="in the store")
        week.add_argument("--days", type=int, default=365, metavar="N", help="of coding sessions")
        upgrade = add("upgrade", "the migration of a store of the first release")
        upgrade.add_argument("--claims", type=int, default=53_804, metavar="N", help="in the store")
        idle = add("idle", "the service's use of the processor while nothing changes")
        idle.add_argument("--files", type=int, default=10_000, metavar="N", help="that it watches")
        idle.add_argument("--seconds", type=float, default=120, help="for which it is measured")
        add("gateway", "the time that Recall adds to a request", runs=200)
        dates = add("dates", "the resolver's accuracy, beside dateparser's if that is installed")
        dates.add_argument("cases", type=Path, help="JSON Lines of text, said_at and accept")
        dates.add_argument("--misses", action="store_true", help="list the cases that we get wrong")

    def handle(self, *args: Any, **options: Any) -> None:
        for name in ("runs", "claims", "days", "scale", "megabytes", "files", "seconds"):
            if not 0 < options.get(name, 1) < float("inf"):
                raise InputError(f"--{name} must be more than 0.")
        getattr(self, f"_{options['benchmark']}")(**options)

    def _store(self, claims: int, dated: float, runs: int, **_: Any) -> None:
        from memoryweb.evals.speed.querying import measure_store

        if not 0 <= dated <= 1:
            raise InputError("--dated is a share, from 0 to 1.")
        self._report(measure_store(claims, dated, runs))

    def _ingest(self, scale: float, runs: int, **_: Any) -> None:
        from memoryweb.evals.speed.ingesting import measure_ingest

        self._report(measure_ingest(scale, runs))

    def _search(self, megabytes: float, folder: Path | None, runs: int, **_: Any) -> None:
        from memoryweb.evals.speed.searching import measure_search

        if folder and not folder.is_dir():
            raise InputError(f"{folder} is not a folder.")
        self._report(measure_search(megabytes, runs, folder))

    def _week(self, claims: int, days: int, runs: int, **_: Any) -> None:
        from memoryweb.evals.speed.reporting import measure_report

        self._report(measure_report(claims, days, runs))

    def _upgrade(self, claims: int, **_: Any) -> None:
        from memoryweb.evals.speed.upgrading import measure_upgrade

        self._report(measure_upgrade(claims))

    def _idle(self, files: int, seconds: float, **_: Any) -> None:
        from memoryweb.evals.speed.idling import measure_idle

        self._report(measure_idle(files, seconds))

    def _gateway(self, runs: int, **_: Any) -> None:
        from memoryweb.evals.speed.proxying import measure_gateway

        self._report(measure_gateway(runs))

    def _dates(self, cases: Path, misses: bool, **_: Any) -> None:
        from memoryweb.evals import dates

        scores = dates.score(cases)
        if len(scores) == 1:
            self.warn("Install dateparser to see its score too.")
        lines = [dates.table(scores), *(dates.misses(scores[0]) if misses else ())]
        self.emit({"scores": [each.to_json() for each in scores]}, "\n".join(lines))

    def _report(self, figures: Iterable[Figure]) -> None:
        """Text appears as it is measured, because that takes minutes."""
        if self.as_json:
            self.emit_json({"figures": [asdict(figure) for figure in figures]})
            return
        for figure in figures:
            self.say(table([figure]))
            self.stdout.flush()
