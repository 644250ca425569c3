import pytest

from claims.query.episodes.commands import command_quotes, only_looks
from claims.query.episodes.wants import Want
from claims.sources.turns import Outcome, ToolCall, ToolKind
from tests.claims.query.episodes.turns import agent, asked, plan, ran, turn, you

SEED = "How did I seed the frost table?"


def commands(question, *turns, others=(), room=1000):
    episodes = [turns, others] if others else [turns]
    return [quote.text for quote in command_quotes(asked(question, Want.COMMAND), episodes, room)]


@pytest.mark.parametrize(
    ("command", "looks"),
    [
        ("grep -rn frost src 2>/dev/null", True),
        ("cd src && git log --oneline; ls", True),
        ("sed -n '1,80p' valve.py", True),
        ("gh pr view 12 2>&1", True),
        ("sed -i s/a/b/ valve.py", False),
        ("echo on > valve.conf", False),
        ("echo on >/etc/valve.conf", False),
        ("cat <<EOF\nopen\nEOF", False),
        ("find . -name '*.tmp' -delete", False),
        ("ls *.tmp | xargs rm", False),
        ("git status && git push", False),
        ("catalog build", False),
    ],
)
def test_whether_a_command_only_looks(command, looks):
    assert only_looks(command) is looks


def test_the_command_that_worked_comes_before_one_that_failed():
    failed = ran("seed --table frost", outcome=Outcome.FAILED)
    assert commands(SEED, failed, ran("make seed TABLE=frost"))[0] == "make seed TABLE=frost"


def test_a_search_for_the_words_is_not_the_command():
    search = ran("grep -rn 'seed frost table' .")
    assert commands(SEED, search, ran("make seed TABLE=frost"))[0] == "make seed TABLE=frost"


def test_a_commit_that_tells_of_it_is_not_the_command():
    commit = ran('git commit -m "Seed the frost table"')
    assert commands(SEED, commit, ran("./seed.sh --table frost"))[0] == "./seed.sh --table frost"


def test_a_command_is_known_by_its_description():
    wanted = ran("psql -f f.sql", description="Seed the frost table")
    assert commands(SEED, ran("make lint"), wanted) == ["psql -f f.sql"]


def test_the_sentence_before_a_command_tells_two_apart():
    turns = [agent("First the hail table."), ran("seed a.csv")]
    turns += [agent("Now the frost table."), ran("seed b.csv")]
    assert commands(SEED, *turns)[0] == "seed b.csv"


def test_a_comment_says_what_an_advised_command_is_for():
    advice = plan("```sh\n# Seed the frost table\npsql -f f.sql\n# Lint\nmake lint\n```")
    assert commands(SEED, advice) == ["psql -f f.sql"]


@pytest.mark.parametrize(
    "code",
    [
        *("name: seed frost table", "table = seed(frost)", "- run: seed frost", "seed(frost)"),
        *("if seedFrostTable {", 'return fmt.Errorf("seed frost table")'),
    ],
)
def test_other_code_is_no_command(code):
    assert commands(SEED, agent(f"```\n{code}\n```")) == []


@pytest.mark.parametrize(
    "code", ["$ make seed", "TABLE=frost make all", "./bin/seed", "Invoke-Seed -Table frost"]
)
def test_an_advised_command_may_have_any_shape(code):
    assert commands(SEED, agent(f"```\n{code}\n```")) == [code]


def test_a_command_within_a_sentence_is_given_with_it():
    sentence = "Run `make seed TABLE=frost` once."
    assert commands(SEED, you("How?"), agent(f"It is empty. {sentence}")) == [sentence]


def test_a_branch_is_no_command():
    branch = ToolCall("", Outcome.DONE, kind=ToolKind.BRANCH)
    assert commands(SEED, turn("signal", "seed-frost", branch)) == []


def test_variants_of_one_command_are_given_once():
    runs = [ran(f"make seed TABLE=frost 2>&1 | tail -{n}") for n in (5, 20, 40)]
    assert commands(SEED, *runs) == ["make seed TABLE=frost 2>&1 | tail -5"]


def test_of_a_long_chain_only_the_step_is_given():
    chain = " && ".join([*(f"mkdir -p build/stage{n}" for n in range(12)), "make seed TABLE=frost"])
    assert commands(SEED, ran(chain)) == ["make seed TABLE=frost"]


def test_a_loop_is_not_cut_into_steps():
    loop = f"for t in frost {'hail ' * 40}; do make seed TABLE=$t; done"
    assert commands(SEED, ran(loop))[0].startswith("for t in frost")


def test_the_episode_that_was_found_comes_before_its_neighbours():
    found = commands(SEED, ran("seed frost --rows 9"), others=[ran("bin/seed frost")])
    assert found == ["seed frost --rows 9", "bin/seed frost"]


def test_a_command_that_does_not_fit_is_left_out_and_not_cut():
    assert commands(SEED, ran("make seed TABLE=frost"), room=15) == []
