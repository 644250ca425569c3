"""`memoryweb doctor`."""

from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from claims.errors import MemorywebError
from claims.management.base import StoreCommand
from memoryweb.doctor.findings import Finding, Health


class Command(StoreCommand):
    help = (
        "Check the store and all that works on it, and say how to mend each fault. It checks the "
        "workers, index, model, key, agents, service and folder, calls no API and downloads "
        "nothing. The exit status is 1 if a check failed; a warning is no failure."
    )
    examples = ("memoryweb doctor", "memoryweb doctor --reindex --json")
    needs_store = False  # that is the first check

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--reindex", action="store_true", help="first rebuild the full-text indexes and counts"
        )

    def handle(self, *args: Any, reindex: bool, **options: Any) -> None:
        from memoryweb.doctor import connection, folder, services, store

        found = {"store": store.check_store()}
        usable = found["store"].health is not Health.FAILED
        if usable and reindex:
            store.reindex()
        unchecked = Finding(Health.WARNING, "Not checked.", "Mend the store first.")
        for name, check in (
            ("worker", services.check_worker),
            ("index", store.check_index),
            ("model", services.check_model),
            ("key", services.check_key),
            ("agents", connection.check_agents),
            ("service", connection.check_service),
        ):
            found[name] = check() if usable else unchecked
        found["folder"] = folder.check_folder()
        failed = [name for name, finding in found.items() if finding.health is Health.FAILED]
        checks = [{"name": name, **asdict(finding)} for name, finding in found.items()]
        self.emit(
            {"ok": not failed, "checks": checks}, "\n".join(map(_lines, found, found.values()))
        )
        if failed:
            raise MemorywebError(f"Failed: {', '.join(failed)}.")


def _lines(name: str, finding: Finding) -> str:
    mend = f"\n{'':<17}To mend: {finding.mend}" if finding.mend else ""
    return f"{name:<8}{finding.health:<9}{finding.detail}{mend}"
