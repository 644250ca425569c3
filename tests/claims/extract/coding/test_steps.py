"""Which programs a shell call ran, where, and whether its exit status speaks for them."""

import pytest

from claims.extract.coding.places import is_scratch, locate
from claims.extract.coding.steps import read_call, read_options
from tests.claims.extract.coding.episodes import DENIED, FAILED, ROOT, bash, edit


def call(script, output="", **how):
    turn = bash(script, output, **how)
    return read_call(turn, turn.tool)


@pytest.mark.parametrize(
    ("script", "run"),
    [
        ("CI=1 timeout -s KILL 60 uv run --with rich .venv/bin/pytest -q", ("pytest", "-q")),
        ("sudo -u ada env -u HOME python3.12 -X dev manage.py test", ("manage.py", "test")),
        ("docker-compose exec -u ada web bundle exec rspec", ("rspec",)),
        ("npx --package jest jest.exe --ci", ("jest", "--ci")),
        ("bash -lc 'git push'", ("git", "push")),
        ("node --test", ("node", "--test")),
        ("python -c 'import pytest'", ("",)),
        ("bash -n deploy.sh", ("",)),
    ],
)
def test_a_program_is_found_inside_its_wrappers(script, run):
    (step,) = call(script).steps
    assert (step.program, *step.args) == run


@pytest.mark.parametrize(
    ("script", "proven"),
    [
        ("a && b && c", "abc"),
        ("a; b", "b"),
        ("set -e; a; b", "ab"),
        ("a | b", "b"),
        ("set -o pipefail; a | b", "ab"),
        ("a || b", ""),
        ("a & b", "b"),
        ("a && b || c", ""),
        ("if a; then b; fi; c", "c"),
        ("! a", ""),
    ],
)
def test_success_speaks_only_for_what_must_have_succeeded(script, proven):
    steps = [step for step in call(script).steps if len(step.program) == 1]
    assert "".join(step.program for step in steps if step.proven) == proven


@pytest.mark.parametrize("how", [{"outcome": FAILED}, {"background": "true"}, {"no_status": "1"}])
def test_nothing_is_proven_without_an_exit_status_of_success(how):
    assert not call("a", **how).steps[0].proven


@pytest.mark.parametrize(
    ("script", "output", "went_well"),
    [
        ("a; b", "", True),
        ("a; b", "fatal: no such tag", False),
        ("a | b", "", True),
        ("a | b", "anything", False),
        ("a 2>/dev/null; b", "", False),
    ],
)
def test_a_silent_program_went_well_unless_it_could_have_complained(script, output, went_well):
    found = call(script, output)
    assert found.went_well(found.steps[0]) == went_well


def test_each_step_knows_its_folder():
    steps = call("cd web && a; cd ../api; b; cd ~/shed; c").steps
    folders = [step.folder for step in steps if step.program != "cd"]
    assert folders == [f"{ROOT}/web", f"{ROOT}/api", "~/shed"]


def test_output_has_no_colours_and_a_denied_call_has_none():
    assert call("a", "\x1b[32mok\x1b[0m\r\n").output == "ok\n"
    assert call("a", "[main 1a2b3c4] Never made", outcome=DENIED).output == ""


@pytest.mark.parametrize(
    ("args", "message", "operands"),
    [
        (["-qam", "Prune", "a.py"], "Prune", ("a.py",)),
        (["-mPrune"], "Prune", ()),
        (["--message=Prune", "-"], "Prune", ("-",)),
        (["--message", "--amend"], "--amend", ()),
        (["--", "-m", "a.py"], "", ("-m", "a.py")),
        (["-m"], "", ()),
    ],
)
def test_options_are_read_as_getopt_reads_them(args, message, operands):
    options = read_options(args, ("-m", "--message"))
    assert (options.value("-m", "--message"), options.operands) == (message, operands)


@pytest.mark.parametrize(
    ("path", "place"),
    [
        ("web/../pump.py", "pump.py"),
        (f"{ROOT}/.claude/worktrees/figs/pump.py", "pump.py"),
        (f"{ROOT}-old/pump.py", "~/orchard-old/pump.py"),
        ("C:\\Users\\ada\\shed\\pump.py", "~/shed/pump.py"),
        ("/etc/hosts", "/etc/hosts"),
    ],
)
def test_where_a_path_lies(path, place):
    assert locate(path, edit()) == place


@pytest.mark.parametrize(
    ("place", "scratch"),
    [
        ("/private/tmp/try.py", True),
        ("~/.claude/plans/figs.md", True),
        (".git/COMMIT_EDITMSG", True),
        ("tmp/seed.py", False),
        ("/tmpl/seed.py", False),
        (".claude/settings.json", False),
        (".github/ci.yml", False),
    ],
)
def test_the_agents_scratch_files_are_no_work(place, scratch):
    assert is_scratch(place) == scratch
