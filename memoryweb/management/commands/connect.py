"""`memoryweb connect`."""

import sys
from argparse import ArgumentParser
from typing import TYPE_CHECKING, Any

from claims.errors import InputError, MemorywebError
from claims.management.base import StoreCommand

if TYPE_CHECKING:
    from memoryweb.connect.plan import Item


class Command(StoreCommand):
    help = (
        "Give your agents the memory, and keep it reading. For each installed agent it sets up "
        "the MCP server and the digest, and then a user service that runs `memoryweb watch`. It "
        "shows its plan and asks first, keeps your other settings, and can be run again."
    )
    examples = (
        "memoryweb connect",
        "memoryweb connect --add-sessions --yes",
        "memoryweb connect --undo",
    )
    needs_store = False  # --undo must work when the store does not

    def add_arguments(self, parser: ArgumentParser) -> None:
        for flag, meaning in (
            ("--yes", "do not ask"),
            ("--dry-run", "show the plan, and change nothing"),
            ("--undo", "remove what connect set up; the store stays"),
            ("--no-service", "leave the user service as it is"),
            ("--add-sessions", "also watch the agents' session folders that are found"),
        ):
            parser.add_argument(flag, action="store_true", help=meaning)

    def handle(self, *args: Any, undo: bool, add_sessions: bool, **options: Any) -> None:
        from claims.backup.migrating import prepare_store
        from memoryweb.connect import plan

        with_service = not options["no_service"]
        if undo and add_sessions:
            raise InputError("--undo does not go with --add-sessions.")
        if undo:
            items = plan.plan_undoing(with_service=with_service)
        else:
            prepare_store()
            items = plan.plan(with_service=with_service, with_sessions=add_sessions)
        if not options["dry_run"] and any(item.action for item in items):
            if not options["yes"]:
                self._confirm(items)
            items = plan.carry_out(items, undo=undo)
        notes = _notes(items, with_service) if not undo else [] if items else ["Nothing is set up."]
        document = {"undo": undo, "steps": [item.to_json() for item in items], "notes": notes}
        self.emit(document, "\n".join([*map(_line, items), *notes]))
        if failed := [item.step.name for item in items if item.error]:
            raise MemorywebError(f"Not done: {'; '.join(failed)}.")

    def _confirm(self, items: "list[Item]") -> None:
        self.warn("\n".join(map(_line, items)))
        self.warn("Go on? [y/N]")
        answer = sys.stdin.readline()
        if not answer:
            raise InputError("Nothing was changed. There was no answer, so add --yes.")
        if answer.strip().lower() not in ("y", "yes"):
            raise MemorywebError("Nothing was changed.")


def _line(item: "Item") -> str:
    from memoryweb.connect.steps import State

    if item.error:
        return f"failed  {item.step.name}. {item.error}"
    if item.action:
        return f"{'done' if item.done else 'to do':<8}{item.step.name}: {item.action}"
    by_hand = ", which you set up by hand" if item.state is State.OWNERS else ""
    return f"kept    {item.step.name}{by_hand}"


def _notes(items: "list[Item]", with_service: bool) -> list[str]:
    from memoryweb.connect import plan, service
    from memoryweb.connect.agents import CONNECTIONS, installed

    notes, names = [], [item.step.name for item in items]
    if not installed():
        notes.append(f"No agent was found on the PATH: {', '.join(CONNECTIONS)}.")
    if with_service and service.NAME not in names:
        notes.append(f"Neither systemd nor launchd was found. {service.BY_HAND}")
    unread = [offer.place.name for offer in plan.unread_sessions()]
    if unread := [name for name in dict.fromkeys(unread) if f"{name}: sessions" not in names]:
        notes.append(
            f"The sessions of {', '.join(unread)} are not being read. Add them on the Sources "
            "page, or run `memoryweb connect --add-sessions`."
        )
    return notes
