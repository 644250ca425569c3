import random
import shlex

import pytest

from claims.extract.coding.shell import split_commands


def words(script):
    return [command.words for command in split_commands(script)]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("a && b || c; d | e & f\ng", [[name] for name in "abcdefg"]),
        ("echo '&&' \";\" a\\ b # && c", [["echo", "&&", ";", "a b"]]),
        ("a 2>&1 >log b \\\n c", [["a", "b", "c"]]),
        ("(cd x && a) | b", [["cd", "x"], ["a"], ["b"]]),
        ('a "$(cat <<\'E\'\nit\'s 1) "so"\nE\n)" b', [["cat"], ["a", 'it\'s 1) "so"', "b"]]),
        ('a "$(cat <<E\ntext\nE)" b', [["cat"], ["a", "text", "b"]]),
        ("cat <<E >f; b\ngit commit\nE\nc", [["cat"], ["b"], ["c"]]),
        ("M='x y'; a \"$M\" ${M}", [["M=x y"], ["a", "x y", "x y"]]),
        ("a $'x\\ny'", [["a", "x\ny"]]),
        ("a 'never closed", [["a", "never closed"]]),
    ],
)
def test_splits_a_script_into_commands(script, expected):
    assert words(script) == expected


def test_reads_quoted_words_as_shlex_does():
    rng = random.Random(1)
    for _ in range(500):
        args = ["".join(rng.choices("ab '\"\\$`;&|<>()#\n", k=rng.randrange(6))) for _ in range(3)]
        script = shlex.join(["run", *args])
        assert words(script) == [shlex.split(script)]


def test_any_text_is_read_with_spans_inside_it():
    rng = random.Random(2)
    pieces = [
        "$(",
        ")",
        "<<E",
        "\n",
        "E",
        '"',
        "'",
        "\\",
        "`",
        "${",
        " ",
        "&&",
        ">",
        "$'",
        "a",
        "#",
    ]
    for _ in range(3000):
        script = "".join(rng.choices(pieces, k=rng.randrange(30)))
        assert all(0 <= c.start <= c.end <= len(script) for c in split_commands(script))


def test_nesting_and_variables_are_bounded():
    assert split_commands('"$(' * 5000)
    assert len(words("A=aa;" + "A=$A$A;" * 100 + "echo $A")[-1][1]) <= 1000
