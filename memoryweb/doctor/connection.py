"""Check what `connect` sets up: the agents' entries, and the service that keeps reading."""

from claims.errors import MemorywebError
from claims.models import Folder
from memoryweb import watching
from memoryweb.connect import service
from memoryweb.connect.agents import installed
from memoryweb.connect.launcher import launcher
from memoryweb.connect.plan import plan
from memoryweb.connect.steps import State, run
from memoryweb.doctor.findings import Finding, Health

_CONNECT = "Run `memoryweb connect`."


def check_agents() -> Finding:
    if not installed():
        return Finding(Health.OK, "No coding agent was found on the PATH.")
    own, *items = plan(with_service=False)
    if faults := [item.error for item in items if item.error]:
        return Finding(
            Health.WARNING, " ".join(faults), "Mend the file, and run `memoryweb connect`."
        )
    if any(item.state is State.SET for item in items):
        try:
            run([str(launcher().path), "--version"])
        except MemorywebError as error:
            return Finding(Health.FAILED, f"Agents cannot start Memoryweb. {error}", _CONNECT)
    if due := [item.step.name for item in items if item.action]:
        return Finding(Health.WARNING, f"Not connected to this store: {'; '.join(due)}.", _CONNECT)
    if own.state is State.STALE:
        detail = "Agents start another installation of Memoryweb, or one with other variables."
        return Finding(Health.WARNING, detail, _CONNECT)
    return Finding(Health.OK, f"Connected: {'; '.join(item.step.name for item in items)}.")


def check_service() -> Finding:
    if watching.is_running():
        return Finding(Health.OK, "`memoryweb watch` is running.")
    manager = service.service(launcher())
    if manager and manager.state() is not State.MISSING:
        detail = "The service is set up, but is not running on this store."
        return Finding(Health.WARNING, detail, f"{_CONNECT} If that fails, see {manager.log}.")
    if not Folder.objects.exists():
        return Finding(Health.OK, "There is none, and no folder is watched.")
    detail = "Folders are read only while `memoryweb serve` runs, and agents delete old sessions."
    return Finding(Health.WARNING, detail, _CONNECT if manager else service.BY_HAND)
