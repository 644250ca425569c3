"""Files changed: one claim for a batch of edits."""

from collections.abc import Iterator, Sequence

from claims.english.plurals import counted
from claims.extract.coding.act import Act, Deed
from claims.extract.coding.places import is_scratch, locate
from claims.extract.coding.steps import ShellCall, Step, enter, finished, is_set, read_options
from claims.extract.coding.wording import actor, in_project, listed, shorten
from claims.extract.statement import Topic
from claims.sources.turns import ToolCall, Turn
from claims.values import value

MAX_NAMED = 5
MAX_PATH = 60
# A plain `rm` mostly clears build output, so it counts only for a file that the batch edited.
_REMOVED = "removed"


@value
class Edit:
    turn: Turn
    start: int
    end: int
    path: str  # from the project's root
    verb: str  # "created", "changed", "deleted" or _REMOVED


def find_tool_edit(turn: Turn, tool: ToolCall) -> Iterator[Edit]:
    if finished(tool) and turn.text.strip():
        verb = next((verb for verb in ("deleted", "created") if is_set(tool, verb)), "changed")
        yield from _edit(turn, (0, len(turn.text)), turn.text, verb)


def find_shell_edits(call: ShellCall) -> Iterator[Edit]:
    for step in call.steps:
        verb, paths = _touched(step)
        if paths and call.went_well(step):
            for path in paths:
                yield from _edit(call.turn, (step.start, step.end), enter(step.folder, path), verb)


def sum_up(edits: Sequence[Edit]) -> Act | None:
    """The claim for a batch. It rests on the first edit, which later ones do not move."""
    verbs: dict[str, str] = {}
    for edit in edits:
        was = verbs.get(edit.path)
        if edit.verb not in ("deleted", _REMOVED):
            verbs[edit.path] = "created" if was == "created" else edit.verb
        elif was == "created":
            del verbs[edit.path]  # a throwaway
        elif was or edit.verb == "deleted":
            verbs[edit.path] = "deleted"
    if not verbs:
        return None
    first, paths = next(edit for edit in edits if edit.verb != _REMOVED), list(verbs)
    place = in_project(first.turn)
    if len(paths) > MAX_NAMED:
        named = listed([_name(path) for path in paths[: MAX_NAMED - 1]])
        what = f"changed {counted(len(paths), 'file')}{place}, among them {named}"
    else:
        groups = (
            (verb, [_name(path) for path in paths if verbs[path] == verb])
            for verb in ("created", "changed", "deleted")
        )
        clauses = [f"{verb} {listed(names)}" for verb, names in groups if names]
        joined = ", and ".join(clauses) if len(paths) > len(clauses) == 2 else listed(clauses)
        what = joined + place
    text = f"{actor(first.turn)} {what}"
    return Act(first.turn, first.start, first.end, Topic.FILES, Deed.CHANGED, text, " ".join(paths))


def _touched(step: Step) -> tuple[str, Sequence[str]]:
    """Only commands that plainly write source: a log redirected to a file is no edit."""
    if step.program == "cat" and step.stdin:
        return "changed", step.writes
    if step.program == "sed":
        options = read_options([arg for arg in step.args if arg], ("-e", "-f", "--expression"))
        if options.has("-i", "--in-place"):
            return "changed", options.operands[not options.has("-e", "-f", "--expression") :]
    if step.program == "rm":
        return _REMOVED, read_options(step.args).operands
    if step.program == "git" and step.args[:1] == ("rm",):
        options = read_options(step.args[1:])
        return "deleted", () if options.has("--cached", "-n", "--dry-run") else options.operands
    return "", ()


def _edit(turn: Turn, span: tuple[int, int], path: str, verb: str) -> Iterator[Edit]:
    located = locate(path, turn)
    if located and not is_scratch(located):
        yield Edit(turn, *span, located, verb)


def _name(path: str) -> str:
    return shorten(path if len(path) <= MAX_PATH else "…/" + path.rpartition("/")[2], MAX_PATH)
