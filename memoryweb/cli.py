"""The `memoryweb` command: finds a subcommand and runs it."""

import atexit
import gc
import io
import os
import sys

from claims.errors import InputError
from memoryweb import __version__, inherited

# Django's own commands that a developer needs. They work, but --help leaves them out.
_FOR_DEVELOPERS = {"check", "dbshell", "makemigrations", "migrate", "shell", "showmigrations"}

_HELP = """\
usage: memoryweb COMMAND [ARGUMENTS]

Memoryweb turns your transcripts, chats and notes into claims placed in time.

commands:
{commands}

examples:
  memoryweb serve --demo
  memoryweb ingest ~/.claude/projects
  memoryweb query --during last-week

`memoryweb COMMAND --help` describes a command. `memoryweb --version` prints the version."""


def main(arguments: list[str] | None = None) -> int:
    match sys.argv[1:] if arguments is None else arguments:
        case ["--version"]:
            print(f"memoryweb {__version__}")
            return 0
        case [] | ["help" | "--help" | "-h"]:
            name, rest = "--help", []
        case ["help", name]:
            rest = ["--help"]
        case [name, *rest]:
            pass
    try:
        _start_django(name)
        return _run(name, rest)
    except InputError as error:
        print(f"memoryweb: {error}", file=sys.stderr)
        return 2


def command_names() -> list[str]:
    from django.core.management import get_commands

    return sorted(name for name, app in get_commands().items() if app != "django.core")


def _start_django(command: str) -> None:
    import django
    from django.apps import apps
    from django.conf import settings

    if apps.ready:
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Not setdefault: the owner's shell may name the settings of some other Django project.
    os.environ["DJANGO_SETTINGS_MODULE"] = "memoryweb.settings"
    if command in inherited.STARTED_BY_AGENTS:
        inherited.ignore_foreign_addresses()
    # What is imported lasts, so looking through it for garbage, now or at the exit, finds none.
    gc.disable()
    django.setup(set_prefix=False)
    gc.freeze()
    gc.enable()
    atexit.register(gc.freeze)
    inherited.hide_celerys_variables(settings.CELERY_BROKER_URL)


def _run(name: str, arguments: list[str]) -> int:
    from django.core.management import execute_from_command_line, get_commands, load_command_class

    from claims.management.base import StoreCommand
    from claims.store.home import make_home

    if name == "--help":
        print(_help())
        return 0
    if name in _FOR_DEVELOPERS:
        make_home()
        execute_from_command_line(["memoryweb", name, *arguments])
        return 0
    if name not in command_names():
        from difflib import get_close_matches

        guess = "".join(f" Did you mean {n}?" for n in get_close_matches(name, command_names(), 1))
        raise InputError(f"There is no command {name!r}.{guess} See `memoryweb --help`.")
    command = load_command_class(get_commands()[name], name)
    assert isinstance(command, StoreCommand)
    return command.run(name, arguments, on_open=inherited.remember_addresses)


def _help() -> str:
    from django.core.management import get_commands, load_command_class

    lines = []
    for name in command_names():
        first_sentence = load_command_class(get_commands()[name], name).help.partition(". ")[0]
        lines.append(f"  {name:<13}{first_sentence.rstrip('.')}")
    return _HELP.format(commands="\n".join(lines))
