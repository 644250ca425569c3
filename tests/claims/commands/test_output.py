"""What every command shares: its exit status, and output that is safe to print and to parse."""

import json
from datetime import date

import pytest
from django.db import DatabaseError

from claims.errors import ConflictError, InputError, MemorywebError, NotFoundError
from claims.management.base import StoreCommand


@pytest.fixture
def run(capsys):
    def run(work, *arguments):
        class Command(StoreCommand):
            needs_store = False

            def handle(self, *args, **options):
                work(self)

        status = Command().run("dig", list(arguments))
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("error", "status", "told"),
    [
        (InputError("No such day."), 2, "memoryweb dig: No such day."),
        (NotFoundError("No such \x1b[2Jclaim."), 1, "memoryweb dig: No such \\u001b[2Jclaim."),
        (ConflictError("It changed."), 1, "memoryweb dig: It changed."),
        (OSError(28, "No space left on device"), 1, "disk is full"),
        (DatabaseError("no such table"), 1, "The store cannot be used: no such table"),
        (KeyboardInterrupt(), 130, "Interrupted."),
    ],
)
def test_a_failure_is_one_line_and_its_own_status(run, error, status, told):
    def fail(command):
        raise error

    ended, out, err = run(fail)
    assert (ended, out, err.count("\n")) == (status, "", 1) and told in err


def test_work_done_in_part_still_prints_one_whole_document(run):
    def partly(command):
        command.warn("One file was skipped.")
        command.emit({date(2026, 10, 6): 1}, lambda: pytest.fail("The text is not needed."))
        raise MemorywebError("Not everything could be read.")

    status, out, err = run(partly, "--json")
    assert (status, json.loads(out)) == (1, {"2026-10-06": 1}) and "skipped" in err


def test_a_file_name_that_is_not_utf8_is_printed_in_both_forms(run):
    def name(command):
        command.emit({"file": "caf\udce9.md"}, "Read caf\udce9.md")

    assert run(name)[1] == "Read caf\\udce9.md\n"
    assert json.loads(run(name, "--json")[1]) == {"file": "caf\udce9.md"}


@pytest.mark.parametrize("flag", ["--js", "--verbosity=2", "--settings=other"])
def test_an_abbreviation_or_one_of_djangos_flags_is_a_wrong_call(run, flag):
    status, _, err = run(lambda command: pytest.fail("It ran."), flag)
    assert status == 2 and f"unrecognized arguments: {flag}" in err
