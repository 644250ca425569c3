"""Test runs and their outcomes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from claims.english.plurals import counted
from claims.extract.coding.act import Act, Deed
from claims.extract.coding.commands.runners import RUNNERS, Tally, read_tally
from claims.extract.coding.steps import ShellCall, Step, read_options
from claims.extract.coding.wording import actor, in_project, known, listed
from claims.extract.statement import Topic
from claims.sources.turns import Outcome

MAX_TARGETS = 2
TEST_PROGRAMS = frozenset(runner.split()[0] for runner in RUNNERS)
_NO_RUN = {
    *("--help", "-h", "--version", "--collect-only", "--co", "--fixtures", "--no-run", "--list"),
    *("-list", "--listTests", "--dry-run", "-DskipTests"),
}
_FILTERS = ("-k", "-m", "-t", "--testNamePattern", "--filter", "--tests", "--grep")
_VALUED = (*_FILTERS, "-c", "-C", "-p", "-n", "-s", "-o", "-W", "--config", "--ignore", "--cov")
_NO_TESTS = ("no tests ran", "No tests found", "No tests were found", "Ran 0 tests")
_SUITE_FAILED = re.compile(r"Test (?:Suites:|Files) +\d+ failed")
_TEST_SCRIPT = re.compile(r"test(?:s|[:_-](?:unit|e2e|integration|all|fast|ci|run|cov(?:erage)?))")
_PATH = re.compile(r"\w(?:[./]|::)\w|\w/(?:$|\.\.\.)")


def find_test_runs(call: ShellCall) -> Iterator[Act]:
    """The call's last run of each runner. With no outcome to read, a run is not done."""
    runs = {runner: step for step in call.steps if (runner := _runner(step))}
    for runner, step in runs.items():
        stopped = call.tool.outcome is Outcome.INTERRUPTED
        tally = None if stopped else read_tally(runner, call.output)
        if tally is None and step.proven and not _ran_none(call):
            tally = Tally()
        elif tally and not tally.failing and (tally.empty or _contradicted(call, step)):
            tally = None
        ran = f"{actor(call.turn)} ran {runner}{_scope(step)}{in_project(call.turn)}"
        yield Act(
            call.turn,
            step.start,
            step.end,
            Topic.TESTS,
            Deed.TESTED,
            f"{ran}, and {_outcome(tally)}" if tally else ran,
            about=runner,
            done=tally is not None,
            failing=bool(tally and tally.failing),
            partial=bool(_scope(step)),
        )


def latest_outcome(runs: Sequence[Act]) -> Act:
    """One claim for a day's runs. A few tests passing does not undo a full run that failed."""
    last = runs[-1]
    full = next((run for run in reversed(runs) if not run.partial), last)
    text = last.text
    if full.failing and not last.failing:
        text += f"; in its last full run, {full.text.rpartition(', and ')[2]}"
    return replace(
        runs[0], text=text, failing=last.failing, partial=last.partial and text == last.text
    )


def _runner(step: Step) -> str:
    if step.program not in TEST_PROGRAMS or _NO_RUN.intersection(step.args):
        return ""
    if step.program in RUNNERS:
        return step.program
    for at, arg in enumerate(step.args[:6]):
        if step.program.startswith("gradle"):
            arg = arg.rpartition(":")[2]
        script = "test" if _TEST_SCRIPT.fullmatch(arg) else arg
        if f"{step.program} {script}" in RUNNERS:
            return f"{step.program} {script}"
        valued = at > 0 and step.args[at - 1].startswith("-")
        if not (valued or arg.startswith(("-", "+")) or arg in ("run", "clean", "lint", "build")):
            break
    return ""


def _ran_none(call: ShellCall) -> bool:
    untested = "[no test files]" in call.output and not re.search(r"(?m)^ok\s", call.output)
    return untested or any(sign in call.output for sign in _NO_TESTS)


def _contradicted(call: ShellCall, step: Step) -> bool:
    """No test failed, yet none ran, or the run did fail: a suite that would not load, say."""
    last = step is call.steps[-1] and call.tool.outcome is Outcome.FAILED
    return last or _ran_none(call) or bool(_SUITE_FAILED.search(call.output))


def _scope(step: Step) -> str:
    """A run of some tests must not read as a run of them all."""
    # Go's options are words after one dash, so `-count=1` holds no `-t`.
    args = [f"-{arg}" if step.program == "go" and arg[:1] == "-" else arg for arg in step.args]
    options = read_options(args, (*_VALUED, "--run") if step.program == "go" else _VALUED)
    paths = [known(word) for word in options.operands if _PATH.search(word) and "=" not in word]
    paths = [path for path in paths if path and path not in ("tests/", "test/", "spec/")]
    named = counted(len(paths), "path") if len(paths) > MAX_TARGETS else listed(paths)
    filtered = options.has(*_FILTERS) or (step.program == "go" and options.has("--run"))
    return (f" on {named}" if paths else "") + (" with a filter" if filtered else "")


def _outcome(tally: Tally) -> str:
    total = tally.passed + tally.failed
    if total == 1:
        return f"the one test {'failed' if tally.failing else 'passed'}"
    if tally.failed:
        return f"{tally.failed:,} of {total:,} tests failed"
    if tally.failing:
        return "tests failed"
    return {0: "the tests passed", 2: "both tests passed"}.get(total, f"all {total:,} tests passed")
