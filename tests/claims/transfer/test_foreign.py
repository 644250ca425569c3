"""Claims from other stores: no day is worked out that their file did not give."""

import io
import json
from datetime import date

import pytest

from claims.dating.conventions import Conventions
from claims.dating.words import describe
from claims.sources.turns import Problem
from claims.transfer.anchors import complete_anchor
from claims.transfer.foreign.meanings import meaning_of
from claims.transfer.foreign.mem0 import read_mem0
from claims.transfer.foreign.particles import is_claim, read_particle
from claims.transfer.foreign.plain import PlainClaim, read_plain
from claims.transfer.values import read_values
from tests.claims.dating.tables import TODAY, rows, run_of
from tests.factories import event, state


def anchor(fields):
    """ "event start=2019" as the anchor that a file gives."""
    kind, *named = fields.split()
    given = {name: value or None for name, value in (each.split("=") for each in named)}
    return complete_anchor({"basis": "stated", "kind": kind, **given})


COMPLETED = """
event start=2020-02                       | 2020-02-01..2020-02-29 |            | month
event start=2019/3/7T23:59:00-11:00       | 2019-03-07             |            | day
event start=2019-01-01 precision=year     | 2019-01-01..2019-12-31 |            | year
event start=2019-10-01 precision=quarter  | 2019-10-01..2019-12-31 |            | quarter
event start=2019-03-07 precision=month    | 2019-03-07             |            | month
event start=2018 end=2019                 | 2018-01-01..2019-12-31 |            | years
event end=2019                            | ..2019-12-31           |            | year
STATE start=2019                          | 2019-01-01..           | 2019-12-31.. | year
state start=2019 sure_from=2019-06        | 2019-01-01..           | 2019-06-30.. | year
state start=2018 end=2020                 | 2018-01-01..2020-12-31 | 2018-12-31..2020-01-01 | year
state start=2019 end=2019                 | 2019-01-01..2019-12-31 |            | year
state end=2019-03                         | ..2019-03-31           | 2019-03-01 | month
span start=2019-03                        | 2019-03-01..2019-03-31 | 2019-03-01..2019-03-31 | month
span start=2019-03-03 end=2019-03-09      | 2019-03-03..2019-03-09 | 2019-03-03..2019-03-09 | day
span start=2019-03 sure_from= sure_until= | 2019-03-01..2019-03-31 |            | month
"""
REFUSED = """
event start=2019-02-29                    | "start" is not a day
event start=0000                          | "start" is not a day
event start=07/03/2019                    | "start" is not a day
event start=1551916800                    | "start" is not a day
event start=2019 end=9999-12-31           | "end" is not a day
event start=2020 end=2019                 | is after its end
event start=2019 mood=maybe               | "mood" must be one of actual, planned, negated
state start=2019 sure_from=2018           | outside its start and end
state start=2019 end=2020 sure_until=2021 | outside its start and end
"""


@pytest.mark.parametrize(("fields", "days", "sure", "precision"), rows(COMPLETED))
def test_a_coarse_day_stands_for_all_of_its_period(fields, days, sure, precision):
    made = anchor(fields)
    assert (run_of(made.start, made.end), made.precision) == (days, precision)
    assert (run_of(made.sure_from, made.sure_until) if made.sure_from else "") == sure


@pytest.mark.parametrize(("fields", "cause"), rows(REFUSED))
def test_an_anchor_that_cannot_be_is_refused(fields, cause):
    with pytest.raises(ValueError, match=cause):
        anchor(fields)


def test_a_claim_is_the_same_one_when_its_end_comes_to_be_known():
    def key(**fields):
        return read_plain({"text": "Rows.", **fields}, Conventions()).key

    since = {"basis": "stated", "kind": "state", "start": "2019"}
    assert key(anchor=since) == key(anchor=since | {"end": "2021"}, status="Retired", id="other")
    others = [key(), key(said_at="2026-10-14"), key(anchor=since | {"start": "2020"})]
    assert len({key(anchor=since), key(anchor=since | {"kind": "event"}), *others}) == 5


def particle(**fields):
    return {"id": "a", "content": "Lives in Delft.", "asserted_at": "2026-01-01", **fields}


@pytest.mark.parametrize(
    ("properties", "basis", "words"),
    [
        ({}, "stated", "has held since Wed 1 Jan 2020"),
        ({"granularity": "year", "rule": "in-year"}, "prose", "has held since 2020"),
        ({"granularity": "coarse", "basis": "operator"}, "owner", "has held since Wed 1 Jan 2020"),
        ({"basis": "as-of"}, "as-of", "held as of Wed 1 Jan 2020"),
    ],
)
def test_a_particles_start_keeps_its_basis_and_its_coarseness(properties, basis, words):
    named = {f"extraction:valid_from_{name}": value for name, value in properties.items()}
    found = read_particle(particle(validFrom="2020-01-01T00:00:00Z", properties=named), {}).anchor
    assert (found.basis, describe(found)) == (basis, words)


@pytest.mark.parametrize(
    ("successor", "sure_until", "end", "assumed"),
    [
        (anchor("state start=2021-06"), "2021-06-01", "2021-06-30", False),
        (anchor("state start=2021-06-05 basis=as-of"), "2020-01-01", "2021-06-05", False),
        (anchor("event end=2021-06-05"), "2020-01-01", "2021-06-05", False),
        (anchor("state start=2018"), "2020-01-01", "2020-01-01", True),
    ],
)
def test_a_superseded_state_is_sure_no_longer_than_its_successor_shows(
    successor, sure_until, end, assumed
):
    record = particle(valid_from="2020-01-01", status="SUPERSEDED")
    old = read_particle(record, {"a": PlainClaim("Lives in Leiden.", anchor=successor)}).anchor
    assert (str(old.sure_until), str(old.end), old.end_assumed) == (sure_until, end, assumed)


@pytest.mark.parametrize(
    "mark", [{"status": "RETRACTED"}, {"particleType": "REVIEW"}, {"particle_type": "ANNOTATION"}]
)
def test_a_retraction_or_a_reviewers_note_is_no_claim(mark):
    assert (is_claim(particle()), is_claim(particle(**mark))) == (True, False)


@pytest.mark.parametrize(
    ("expiry", "retired"),
    [("2026-10-13T09:00", True), ("2026-10-14", False), (None, False), ("01/02/2030", False)],
)
def test_a_memory_that_mem0_let_expire_is_retired_and_still_undated(expiry, retired):
    record = {"memory": "Likes tea", "created_at": "2026-01-01", "expiration_date": expiry}
    assert read_mem0(record, TODAY) == PlainClaim("Likes tea", retired=retired)


@pytest.mark.parametrize(
    ("text", "subjects"),
    [
        ("The user met Ana Silva at Marks&Co on Monday 3 May.", ("Ana Silva", "Marks&Co")),
        ("Meera is the user's sister.", ("Meera",)),
        ("Meera's dog bit Ravi. Later it bit Ravi again.", ("Meera", "Ravi")),
        ("Prefers tea. She is vegetarian.", ()),
        ("Name is Zoë", ("Zoë",)),
    ],
)
def test_an_imported_claims_subjects_are_the_names_in_it(text, subjects):
    assert meaning_of(PlainClaim(text)).subjects == subjects
    assert meaning_of(PlainClaim(text, subjects=("Given",))).subjects == ("Given",)


def test_only_a_state_that_is_open_there_can_be_retired_here():
    def slot(anchor, **fields):
        return meaning_of(PlainClaim("The user lives in Delft.", anchor=anchor, **fields)).slot

    assert slot(state("2020-01-01")).value == "Delft"
    closed = state("2020-01-01", end=date(2021, 1, 1))
    assert slot(closed) is slot(event("2020-01-01")) is slot(None) is None
    assert slot(state("2020-01-01"), retired=True) is None


RECORDS = [{"text": 'Café "} ] ['}, {"text": "Two", "anchor": {"start": "2019"}}]
LINES = "".join(f"{json.dumps(record, ensure_ascii=False)}\n" for record in RECORDS)


def values(data):
    found = read_values(io.BytesIO(data))
    return [each.line if isinstance(each, Problem) else each.value for each in found]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        LINES.rstrip(),
        "\r\n" + LINES.replace("\n", "\r\n\r\n") + "\x1a",
        json.dumps(RECORDS, ensure_ascii=False),
        json.dumps({"count": 2, "next": None, "results": RECORDS}, indent=2),
        "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    ],
    ids=["lines", "windows", "list", "page", "indented"],
)
def test_the_same_records_are_read_however_they_were_saved(text, encoding):
    assert values(text.encode(encoding)) == RECORDS


def test_a_file_that_is_cut_anywhere_gives_its_whole_records_and_names_the_broken_one():
    data = LINES.encode()
    first_ends = data.index(b"\n")
    for size in range(first_ends + 2, len(data) - 1):
        assert values(data[:size]) == [RECORDS[0], 2]
