"""Test runners: how each is started, and how to read the summary that it prints."""

import re
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Tally:
    passed: int = 0
    failed: int = 0
    failing: bool = False  # some runners say so without a count
    empty: bool = False  # it found no test to run


@dataclass(frozen=True, slots=True)
class Summary:
    """A runner's closing line. `total`, `passed` and `failed` find the counts within it."""

    name: str
    line: str
    example: str
    expected: Tally
    passed: str = r"(\d{1,9}) passed"
    failed: str = r"(\d{1,9}) (?:failed|errors?)"
    total: str = ""
    skipped: str = r"(?i)(?:skipped[=:] ?(\d{1,9})|(\d{1,9}) (?:skipped|pending|skips))"
    adds_up: bool = False  # it prints one such line for each crate or project
    none: str = ""  # for a runner that counts nothing: its line for a package with no tests

    def read(self, output: str) -> Tally | None:
        lines = re.findall(self.line, output, re.MULTILINE)
        if not lines:
            return None
        text = "\n".join(lines) if self.adds_up else lines[-1]
        failed = _sum(self.failed, text)
        if self.total:
            passed = _sum(self.total, text) - failed - _sum(self.skipped, text)
        else:
            passed = _sum(self.passed, text)
        failing = failed > 0 or "FAIL" in text
        ran = any(self.none not in line for line in lines) if self.none else passed > 0
        return Tally(max(passed, 0), failed, failing, empty=not (ran or failing))


def _sum(pattern: str, text: str) -> int:
    return sum(int(n) for found in re.finditer(pattern, text) for n in found.groups() if n)


SUMMARIES = (
    Summary(
        "pytest",
        r"^=* ?\d+ (?:passed|failed|errors?)\b.{0,200} in [\d.]+ ?s.*",
        "===== 2 failed, 41 passed, 1 skipped in 3.20s =====",
        Tally(41, 2, True),
    ),
    Summary(
        "unittest",
        r"^Ran \d+ tests? in .*\n+(?:OK|FAILED).*",
        "Ran 9 tests in 0.1s\n\nFAILED (failures=1, errors=2, skipped=1)",
        Tally(5, 3, True),
        failed=r"(?<!expected )(?:failures|errors)=(\d{1,9})",
        total=r"Ran (\d{1,9})",
    ),
    Summary(
        "jest",
        r"^ {0,12}Tests:? +\d+ (?:passed|failed|skipped|todo).*",
        "Test Suites: 1 failed, 3 passed, 4 total\nTests:       1 failed, 30 passed, 31 total",
        Tally(30, 1, True),
        adds_up=True,
    ),
    Summary(
        "cargo",
        r"^test result: .*|^ {0,12}Summary \[.{0,200} tests? run: .*",
        "test result: ok. 12 passed; 0 failed; 0 ignored\ntest result: ok. 3 passed; 0 failed",
        Tally(15, 0),
        adds_up=True,
    ),
    Summary(
        "go",
        r"^(?:ok|FAIL)[ \t]+\S+[ \t]+(?:[\d.]+s|\(cached\)|\[build failed\]).*|^--- FAIL: |^FAIL$",
        "--- FAIL: TestTide (0.00s)\nFAIL\nFAIL\texample.com/tide\t0.01s\nok  \tx.io/x\t0.2s",
        Tally(0, 0, True),
        none="[no tests to run]",
        adds_up=True,
    ),
    Summary(
        "rspec",  # also Minitest and ExUnit
        r"^(?:\d+ doctests?, )?\d+ (?:examples?|runs?|tests?), (?:\d+ assertions?, )?\d+ fail.*",
        "18 examples, 1 failure, 2 pending",
        Tally(15, 1, True),
        failed=r"(\d{1,9}) (?:failures?|errors?)",
        total=r"(\d{1,9}) (?:example|run|test|doctest)",
    ),
    Summary(
        "maven",  # also PHPUnit
        r"^(?:\[\w+\] )?Tests(?: run)?: \d+, (?:Failures|Assertions): (?!.*Time elapsed).*"
        r"|^OK \(\d+ tests?",
        "[ERROR] Tests run: 20, Failures: 1, Errors: 1, Skipped: 0",
        Tally(18, 2, True),
        failed=r"(?:Failures|Errors): (\d{1,9})",
        total=r"(?:Tests(?: run)?: |OK \()(\d{1,9})",
        adds_up=True,
    ),
    Summary(
        "gradle",
        r"^\d+ tests? completed, .*",
        "14 tests completed, 2 failed",
        Tally(12, 2, True),
        total=r"(\d{1,9}) tests? completed",
    ),
    Summary(
        "dotnet",
        r"^(?:Passed|Failed)! +- .*",
        "Passed!  - Failed:     0, Passed:    27, Skipped:     0, Total:    27",
        Tally(27, 0),
        passed=r"Passed: +(\d{1,9})",
        failed=r"Failed: +(\d{1,9})",
        adds_up=True,
    ),
    Summary(
        "mocha",  # also Playwright and Bun
        r"^ {1,4}\d+ (?:pass|fail)(?:ing|ed)?(?: \(.*)?$",
        "  7 passing (41ms)\n  1 failing",
        Tally(7, 1, True),
        passed=r"(\d{1,9}) pass",
        failed=r"(\d{1,9}) fail",
        adds_up=True,
    ),
    Summary(
        "node",
        r"^[#ℹ] (?:pass|fail) \d+$",
        "# tests 5\n# pass 5\n# fail 0",
        Tally(5, 0),
        passed=r"pass (\d{1,9})",
        failed=r"fail (\d{1,9})",
        adds_up=True,
    ),
)

# The words that start a test run, and the summary that it prints ("" if it could be any).
RUNNERS = {
    **dict.fromkeys(("pytest", "py.test"), "pytest"),
    **dict.fromkeys(("unittest", "manage.py test"), "unittest"),
    **dict.fromkeys(("jest", "vitest"), "jest"),
    **dict.fromkeys(("cargo test", "cargo nextest"), "cargo"),
    **dict.fromkeys(("rspec", "rails test", "mix test"), "rspec"),
    **dict.fromkeys(("mvn test", "mvn verify", "mvnw test", "mvnw verify", "phpunit"), "maven"),
    **dict.fromkeys(("gradle test", "gradlew test"), "gradle"),
    **dict.fromkeys(("mocha", "playwright test", "bun test"), "mocha"),
    "go test": "go",
    "dotnet test": "dotnet",
    "node --test": "node",
    **dict.fromkeys(("npm test", "pnpm test", "yarn test", "make test", "just test"), ""),
    **dict.fromkeys(("pnpm vitest", "pnpm jest", "yarn vitest", "yarn jest"), "jest"),
    **dict.fromkeys(("rake test", "deno test", "swift test", "flutter test", "tox", "ctest"), ""),
    **dict.fromkeys(("mise test", "task test", "turbo test", "nx test", "composer test"), ""),
    **dict.fromkeys(("poe test", "hatch test", "bazel test", "dart test", "nox"), ""),
}


def read_tally(runner: str, output: str) -> Tally | None:
    summaries = (summary for summary in SUMMARIES if RUNNERS[runner] in ("", summary.name))
    return next(filter(None, (summary.read(output) for summary in summaries)), None)
