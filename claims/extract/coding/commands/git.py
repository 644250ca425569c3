"""A git command's own arguments, and the repository that it worked on."""

from dataclasses import dataclass

from claims.extract.coding.places import is_outside, is_scratch, locate
from claims.extract.coding.steps import ShellCall, Step, enter
from claims.extract.coding.wording import in_project, known

_VALUED = ("-C", "-c", "--git-dir", "--work-tree", "--namespace")


@dataclass(frozen=True, slots=True)
class Git:
    step: Step
    command: str  # "commit"
    args: tuple[str, ...]
    place: str  # " in tidewatch"
    at_home: bool  # it worked on the session's own repository


def find_git(call: ShellCall) -> list[Git]:
    """The call's git commands, less those in a throwaway repository that it made itself."""
    found: list[Git] = []
    throwaway = False
    for step in call.steps:
        if step.program != "git":
            continue
        at, folder = 0, step.folder
        while at < len(step.args) - 1 and step.args[at].startswith("-"):
            if step.args[at] == "-C":
                folder = enter(folder, step.args[at + 1])
            at += 2 if step.args[at] in _VALUED else 1
        command, args = "".join(step.args[at : at + 1]), step.args[at + 1 :]
        located = locate(folder, call.turn)
        throwaway = throwaway or command == "init"
        if (throwaway and is_scratch(located)) or "--help" in args or "-h" in args:
            continue
        place = _place(call, located)
        found.append(Git(step, command, args, place, place == in_project(call.turn)))
    return found


def _place(call: ShellCall, located: str) -> str:
    project, name = call.turn.project, known(located.rpartition("/")[2])
    if not is_outside(located) or not name or (project and name == project.name):
        return in_project(call.turn)
    return f" in {name}" + (f", while working on {project.name}" if project else "")
