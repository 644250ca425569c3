"""`memoryweb eval`."""

from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress
from decimal import Decimal
from typing import Any

from claims.errors import InputError, MemorywebError
from claims.management.base import StoreCommand
from claims.models.prices import MICROS
from memoryweb.evals.memory.arms import ARMS
from memoryweb.evals.memory.cases import uncollected
from memoryweb.evals.memory.finding import SHIPPED, find_sets
from memoryweb.evals.memory.padding import Padding
from memoryweb.evals.memory.running import Plan, Report, run_sets
from memoryweb.evals.memory.story import shipped_story
from memoryweb.evals.scratch import scratch_store

_MOST_DOLLARS = 100_000


class Command(StoreCommand):
    help = "Score the memory on labelled questions. It runs in scratch stores, never in yours."
    examples = (
        "memoryweb eval",
        "memoryweb eval my-story --arm window-route --padding dated --misses",
        "memoryweb eval locomo/conv-26 locomo/conv-30 --json",
        "memoryweb eval --arm window-route --padding none --judge-budget 1.50",
    )
    needs_store = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add(
            "paths",
            nargs="*",
            metavar="PATH",
            help="a story, a LoCoMo conversation, a backfill set, or a folder of those; "
            "by default, the demo's story",
        )
        shipped = sorted(folder.name for folder in SHIPPED.iterdir() if folder.is_dir())
        add("--shipped", action="append", choices=shipped, help="sets that come with Memoryweb")
        add("--arm", action="append", choices=list(ARMS), help="only this arm; may be repeated")
        kinds = [kind.value for kind in Padding]
        add("--padding", action="append", choices=kinds, help="only this padding; may be repeated")
        add("--seed", type=int, default=0, metavar="N", help="of the padding")
        add("--misses", action="store_true", help="list each failure")
        add(
            "--judge-budget",
            type=_micros,
            metavar="DOLLARS",
            help="have Claude write and judge answers, and spend no more than this",
        )
        add("--model", metavar="NAME", help="that writes and judges the answers")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["model"] and not options["judge_budget"]:
            raise InputError("--model needs --judge-budget: without it, no model is called.")
        paths = [*options["paths"], *(SHIPPED / name for name in options["shipped"] or ())]
        sets = [found for path in paths for found in find_sets(path)] or [shipped_story()]
        plan = Plan(
            tuple(ARMS[name] for name in dict.fromkeys(options["arm"] or ARMS)),
            tuple(map(Padding, dict.fromkeys(options["padding"] or Padding))),
            options["seed"],
        )
        problem = ""
        with scratch_store():  # it holds the judge's ledger
            judge = None
            if options["judge_budget"]:
                from memoryweb.evals.memory.judging import Judge

                judge = Judge(options["judge_budget"], options["model"])
            with self.progress("Scoring", unit="set") as progress:
                reports = run_sets(sets, plan, progress, judge.collect if judge else uncollected)
            if judge:
                with self.progress("Judging", unit="answer") as progress:
                    judged = judge.judge(progress)
                reports, problem = [*reports, judged], judged.problem
        self._print(reports, with_misses=options["misses"])
        if problem:
            raise MemorywebError(problem)

    def _print(self, reports: list[Report], *, with_misses: bool) -> None:
        documents, texts = [], []
        for report in reports:
            misses = {"misses": report.misses()} if with_misses else {}
            documents.append(report.to_json() | misses)
            texts.append("\n".join([str(report), *misses.get("misses", ())]))
        self.emit({"reports": documents}, "\n\n".join(texts))


def _micros(dollars: str) -> int:
    with suppress(ArithmeticError):  # Decimal's complaints, of "abc" and of "nan" alike
        amount = Decimal(dollars.removeprefix("$"))
        if Decimal("0.01") <= amount <= _MOST_DOLLARS:
            return int(amount * MICROS)
    raise ArgumentTypeError(f"give dollars from 0.01 to {_MOST_DOLLARS}, such as 2.50")
