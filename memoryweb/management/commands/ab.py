"""`memoryweb ab`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from claims.backup.migrating import prepare_store
from claims.errors import InputError, MemorywebError
from claims.management.base import StoreCommand

_TERMS = {
    "seed": (int, "of the workloads"),
    "pairs": (int, "of sessions: one plain, and one through the gateway"),
    "model": (str, "that both arms use"),
    "window": (int, "the client's, in tokens"),
    "limit": (int, "the gateway's, in tokens"),
    "total_cap": (float, "dollars, across all pairs"),
    "arm_cap": (float, "dollars, for one arm"),
    "step_reserve": (float, "dollars that are set aside before each turn"),
}


class Command(StoreCommand):
    help = (
        "Test whether the gateway costs less than the client's compaction, and remembers as well. "
        "Only paid-run spends money."
    )
    examples = (
        "memoryweb ab register trial --client ./node_modules/.bin/claude",
        "memoryweb ab dry-run trial --client ./node_modules/.bin/claude",
        "memoryweb ab report trial",
    )
    needs_store = False
    offers_json = False  # each action does

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        jobs = {
            "register": "fix the seed, workload, rules and budget",
            "dry-run": "run the pairs against a simulated API",
            "paid-run": "run the pairs against the real API, with ANTHROPIC_API_KEY",
            "report": "print the paid results, or else the simulated ones",
        }
        for name, job in jobs.items():
            add = actions.add_parser(name, help=job, allow_abbrev=False).add_argument
            add("folder", type=Path, help="holds the registration and the results")
            add("--json", action="store_true", help="print one JSON document")
            if name != "report":
                add("--client", type=Path, required=True, help="the Claude Code program")
            if name.endswith("-run"):
                add("--parallel", type=int, default=1, metavar="N", help="pairs at once")
            if name == "paid-run":
                add(
                    "--upstream", default="https://api.anthropic.com", metavar="URL", help="the API"
                )
            for term, (kind, meaning) in _TERMS.items() if name == "register" else ():
                add(f"--{term.replace('_', '-')}", type=kind, help=meaning)

    def handle(self, *args: Any, action: str, folder: Path, **options: Any) -> None:
        from memoryweb.evals.ab import registration, report, running
        from memoryweb.evals.ab.results import read_pairs

        client, parallel = options.get("client", Path()).absolute(), options.get("parallel", 1)
        if parallel < 1:
            raise InputError("--parallel must be at least 1.")
        if action == "register":
            given = {term: options[term] for term in _TERMS if options[term] is not None}
            made = registration.register(
                folder, client_version=running.client_version(client), **given
            )
            self.emit({"registration": made.hash}, f"Registered as {made.hash}.")
            return
        registered = registration.load(folder)
        if action == "dry-run":
            running.dry_run(registered, client, parallel, self.warn)
        elif action == "paid-run":
            from claims.llm.access import require_key

            prepare_store()  # which may say to stay offline
            upstream, key = options["upstream"], require_key()
            running.paid_run(registered, client, upstream, key, parallel, self.warn)
        paid = [] if action == "dry-run" else read_pairs(registered, simulated=False)
        if not (pairs := paid or read_pairs(registered, simulated=True)):
            raise MemorywebError(f"{folder} has no results yet.")
        self.emit(report.report_json(registered, pairs), report.report_text(registered, pairs))
        if action != "report" and any(pair.faults for pair in pairs):
            raise MemorywebError("A pair is not valid.")
