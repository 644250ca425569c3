"""docs/commands.md, made from each command's own --help."""

import argparse

from django.core.management import get_commands, load_command_class

from memoryweb.cli import command_names

OPENING = """# Commands

`memoryweb COMMAND` and `python manage.py COMMAND` are the same, and `--help` adds examples. With
`--json`, standard output is one JSON document. The exit status is 0 for done, 1 for failed or done
in part, and 2 for a wrong call. [Reference](reference.md#windows) says how to write a window.
"""


def page():
    return "\n".join([OPENING, *(line for name in command_names() for line in _command(name))])


def _command(name):
    command = load_command_class(get_commands()[name], name)
    yield from _section(f"## {name}", command.help, command.create_parser("memoryweb", name))


def _section(heading, about, parser):
    yield from (heading, "", " ".join(about.split()), "")
    actions = [a for a in parser._actions if a.dest != "help" and a.help != argparse.SUPPRESS]
    branches = [a for a in actions if isinstance(a, argparse._SubParsersAction)]
    if rows := [_row(action) for action in actions if action not in branches]:
        yield from ("| argument | meaning |", "|---|---|", *rows, "")
    for branch in branches:
        for choice in branch._choices_actions:
            title = f"#{heading} {choice.dest}"
            yield from _section(title, choice.help, branch.choices[choice.dest])


def _row(action):
    assert action.help, f"{action.option_strings or action.dest} has no help"
    value = "" if action.nargs == 0 else action.metavar or action.dest.upper()
    names = ", ".join(f"`{name} {value}`".replace(" `", "`") for name in action.option_strings)
    meaning = action.help % vars(action)
    if action.choices:
        meaning += f". One of {', '.join(f'`{choice}`' for choice in action.choices)}"
    return f"| {names or f'`{value}`'} | {meaning.replace('|', '&#124;')} |"
