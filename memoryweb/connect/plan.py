"""What `connect` would do or undo on this machine, and the doing of it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from claims.errors import MemorywebError
from claims.ingest import watch
from claims.ingest.offers import Offer, offers
from memoryweb.connect.agents import CONNECTIONS, installed
from memoryweb.connect.launcher import launcher
from memoryweb.connect.service import service
from memoryweb.connect.steps import State, Step


@dataclass(frozen=True)
class Item:
    step: Step
    state: State | None  # None if it could not be told; `error` then says why
    action: str = ""  # empty if there is nothing to do
    done: bool = False
    error: str = ""

    def to_json(self) -> dict[str, object]:
        fields = {"state": self.state, "action": self.action, "done": self.done}
        return {"name": self.step.name, **fields, "error": self.error}


@dataclass(frozen=True)
class _Watching:
    """An agent's folder, added as the sources page would add it. `--undo` leaves it watched."""

    offer: Offer

    @property
    def name(self) -> str:
        return f"{self.offer.place.name}: sessions"

    def state(self) -> State:
        return State.MISSING

    def describe(self, undo: bool) -> str:
        return f"watch and read {self.offer.place.path} ({self.offer.counted})"

    def apply(self) -> None:
        watch.add_folder(str(self.offer.place.path))

    def undo(self) -> None:
        raise MemorywebError("Stop watching a folder on the Sources page.")


def unread_sessions() -> list[Offer]:
    return [offer for offer in offers() if offer.place.agent]


def plan(*, with_service: bool = True, with_sessions: bool = False) -> list[Item]:
    own = launcher()
    steps = _of_agents(own.path, installed())
    steps += map(_Watching, unread_sessions() if with_sessions else ())
    if with_service and (manager := service(own)):
        steps.append(manager)
    return [_item(step, undo=False) for step in (own, *steps)] if steps else []


def plan_undoing(*, with_service: bool = True) -> list[Item]:
    """An agent that has been uninstalled may still have our entries."""
    own = launcher()
    steps = _of_agents(own.path, CONNECTIONS)
    manager = service(own)
    if with_service and manager:
        steps.append(manager)
    if with_service or not manager or manager.state() is State.MISSING:  # else it is still needed
        steps.append(own)
    items = (_item(step, undo=True) for step in steps)
    return [item for item in items if item.state is not State.MISSING]


def carry_out(items: list[Item], *, undo: bool) -> list[Item]:
    """One step that fails does not stop the rest, but no entry may point at a missing launcher.

    So nothing is set up if the launcher failed, and it is not deleted if an entry still stands.
    """
    results: list[Item] = []
    name = launcher().name
    for item in items:
        failed = [result.step.name for result in results if result.error]
        is_held = (item.step.name == name and failed) if undo else name in failed
        if item.action and not is_held:
            try:
                (item.step.undo if undo else item.step.apply)()
                item = replace(item, done=True)
            except (MemorywebError, OSError, UnicodeError) as error:
                item = replace(item, error=str(error))
        results.append(item)
    return results


def _of_agents(path: Path, commands: Iterable[str]) -> list[Step]:
    return [step for command in commands for step in CONNECTIONS[command](path)]


def _item(step: Step, *, undo: bool) -> Item:
    try:
        state = step.state()
    except (MemorywebError, OSError) as error:
        return Item(step, None, error=str(error))
    is_due = state in (State.STALE, State.SET if undo else State.MISSING)
    return Item(step, state, step.describe(undo) if is_due else "")
