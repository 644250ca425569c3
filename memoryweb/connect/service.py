"""The user service that runs `memoryweb watch`: a systemd unit, or on macOS a launchd agent."""

import os
import plistlib
import shlex
import shutil
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from claims.errors import MemorywebError
from claims.keys import make_key
from claims.sources.formats import configured_folder
from memoryweb import watching
from memoryweb.connect.steps import OwnFile, State, run

NAME = "Service"
START_WAIT = 20  # seconds
_UNIT = "memoryweb.service"
_LABEL = "app.memoryweb.watch"
_RESTART_AFTER = 30  # seconds

Commands = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Service:
    file: OwnFile
    start: Commands
    stop: tuple[str, ...]
    log: str  # where to look if it does not run
    name: str = NAME

    def state(self) -> State:
        state = self.file.state()
        return State.STALE if state is State.SET and not watching.is_running() else state

    def describe(self, undo: bool) -> str:
        if undo:
            return f"run {shlex.join(self.stop)}, and {self.file.describe(undo)}"
        commands = "; ".join(map(shlex.join, self.start))
        return (
            f"{self.file.describe(undo)}, which keeps reading from each login, and run {commands}"
        )

    def apply(self) -> None:
        if self.file.state() is not State.MISSING:
            with suppress(MemorywebError):  # it may not have been started
                run(self.stop)
        self.file.apply()
        try:
            for command in self.start:
                run(command)
        except MemorywebError as error:
            raise MemorywebError(f"{error} {BY_HAND}") from None
        deadline = time.monotonic() + START_WAIT
        while not watching.is_running():
            if time.monotonic() > deadline:
                raise MemorywebError(f"It was started, but is not running. See {self.log}.")
            time.sleep(0.1)

    def undo(self) -> None:
        try:
            run(self.stop)
        except MemorywebError:
            if watching.is_running():
                raise
        self.file.undo()


BY_HAND = "Without a service, have `memoryweb watch` started in some other way."


def service(launcher: OwnFile) -> Service | None:
    """None where there is no service manager that we know."""
    if sys.platform == "darwin":
        return _launchd(launcher)
    return _systemd(launcher) if shutil.which("systemctl") else None


def _systemd(launcher: OwnFile) -> Service:
    # Through the shell, because systemd refuses a program whose own path holds a quote.
    unit = f"""\
# Written by `memoryweb connect`, for launcher {make_key(launcher.content)}.
[Unit]
Description=Memoryweb keeps reading your sessions and notes

[Service]
ExecStart=/bin/sh {_quoted(str(launcher.path))} watch
Restart=on-failure
RestartSec={_RESTART_AFTER}
KillMode=mixed
Nice=10

[Install]
WantedBy=default.target
"""
    path = configured_folder("XDG_CONFIG_HOME", ".config") / "systemd" / "user" / _UNIT
    manager = ("systemctl", "--user")
    return Service(
        OwnFile(NAME, path, unit),
        start=((*manager, "daemon-reload"), (*manager, "enable", "--now", _UNIT)),
        stop=(*manager, "disable", "--now", _UNIT),
        log="`journalctl --user -u memoryweb`",
    )


def _launchd(launcher: OwnFile) -> Service:
    log = launcher.path.parent.parent / "watch.log"
    agent = {
        "Label": _LABEL,
        "Comment": f"Written by `memoryweb connect`, for launcher {make_key(launcher.content)}.",
        "ProgramArguments": [str(launcher.path), "watch"],
        "RunAtLoad": True,
        "KeepAlive": {"SuccessfulExit": False},
        "ThrottleInterval": _RESTART_AFTER,
        "Nice": 10,
        "StandardErrorPath": str(log),
    }
    path, domain = Path.home() / "Library/LaunchAgents" / f"{_LABEL}.plist", f"gui/{os.getuid()}"
    return Service(
        OwnFile(NAME, path, plistlib.dumps(agent).decode()),
        start=(("launchctl", "bootstrap", domain, str(path)),),
        stop=("launchctl", "bootout", f"{domain}/{_LABEL}"),
        log=str(log),
    )


def _quoted(word: str) -> str:
    """One word of a unit's command line, in which % and $ would otherwise be expanded."""
    for character, escape in (
        ("\\", "\\\\"),
        ('"', '\\"'),
        ("\n", "\\n"),
        ("%", "%%"),
        ("$", "$$"),
    ):
        word = word.replace(character, escape)
    return f'"{word}"'
