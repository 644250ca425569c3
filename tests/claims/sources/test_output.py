"""Long text is cut to its ends, with the lines between that report an act."""

import random

import pytest

from claims.sources import limits
from claims.sources.output import stored_glimpse, stored_output
from claims.sources.shortening import CUT, cut_middle, stored_name, stored_text

KEY = "ghp_" + "Zq7" * 12


def noise(lines):
    return "".join(f"compiling module {number}\n" for number in range(lines))


def middle(output):
    return output.split(CUT)[1].strip().splitlines() if output.count(CUT) == 2 else []


def test_output_that_fits_is_kept_as_it_is():
    output = "  indented\n" + "x" * (limits.MAX_OUTPUT_CHARS - 12) + "\n"
    assert stored_output(output) == output


@pytest.mark.parametrize("lines", [200, 5000])
def test_long_output_keeps_whole_lines_at_both_ends(lines):
    kept = stored_output(noise(lines)).splitlines()
    assert (kept[0], kept[-1]) == ("compiling module 0", f"compiling module {lines - 1}")
    assert set(kept) - set(noise(lines).splitlines()) == {CUT}
    assert sum(map(len, kept)) < limits.MAX_OUTPUT_CHARS


@pytest.mark.parametrize(
    "line",
    [
        "[fix/pump 1a2b3c4] Stop the pump at night",
        "[main (root-commit) 1a2b3c4] Begin",
        "===== 2 failed, 41 passed in 3.20s =====",
        "  18 passing (2s)",
        "12 examples, 0 failures",
        "Ran 7 tests in 0.004s",
        "FAILED (errors=1)",
        "ok  \texample.org/beds\t0.2s",
        "Tests run: 9, Failures: 0",
        "https://example.org/ada/beds/pull/12",
        "https://example.org/ada/beds/-/merge_requests/3",
    ],
)
def test_a_line_that_reports_an_act_is_kept_from_a_commands_middle(line):
    output = f"{noise(900)}{line}\n{noise(900)}"
    assert middle(stored_output(output)) == [line.strip()]
    assert line not in stored_output(output, of_command=False)


@pytest.mark.parametrize(
    "line", ["see https://example.org/ada/beds/pull/12 for why", "OK then", "[warn] deadbee is old"]
)
def test_a_line_that_only_looks_like_one_goes(line):
    assert line not in stored_output(f"{noise(900)}{line}\n{noise(900)}")


def test_of_many_reports_the_first_and_the_last_are_kept():
    reports = [f"{number} passed" for number in range(100)]
    output = noise(900) + "\n".join(reports) + "\n" + noise(900)
    assert middle(stored_output(output)) == reports[:10] + reports[-10:]


def test_a_kept_line_is_redacted_too():
    output = f"{noise(900)}[main 1a2b3c4] Use {KEY} in CI\n{noise(900)}"
    assert middle(stored_output(output)) == ["[main 1a2b3c4] Use [redacted] in CI"]


@pytest.mark.parametrize(
    "cut", [stored_output, stored_glimpse, stored_name, lambda text: stored_text(text, 1000)]
)
def test_no_cut_leaves_a_part_of_a_secret(cut):
    rng = random.Random(4)
    for _ in range(40):
        words = [rng.choice([KEY, "x" * rng.randint(1, 60)]) for _ in range(rng.randint(5, 500))]
        assert "Zq7" not in cut(" ".join(words))


def test_a_glimpse_is_the_opening_lines():
    *kept, mark = stored_glimpse(noise(500)).splitlines()
    assert (kept, mark) == (noise(len(kept)).splitlines(), CUT)
    assert 300 < sum(map(len, kept)) <= 400


def test_text_with_no_line_ends_is_cut_where_the_limit_falls():
    assert cut_middle("abcdefghij", 10) == "abcdefghij"
    assert cut_middle("abcdefghijk", 10) == f"abcde\n{CUT}\nghijk"
