"""What the owner types about a claim's time, on Wed 2026-10-14, and the anchor that it gives."""

from dataclasses import replace
from datetime import date

import pytest

from claims.dating.anchor import Basis, Kind, Mood, Precision
from claims.dating.conventions import Conventions
from claims.dating.words import describe
from claims.errors import InputError
from claims.rulings.corrections import Correction, Setting, corrected
from claims.rulings.decisions import Decision, Verdict
from claims.rulings.rewording import redated_by_words, without_old_date
from tests.claims.dating.tables import TODAY, rows
from tests.factories import event, state

SETTING = Setting("The user did it.", date(2026, 10, 1), TODAY, Conventions())
CURRENT = {
    "undated": None,
    "event": event("2026-05-03"),
    "plan": event("2026-11-03", mood=Mood.PLANNED),
    "state": state("2024-03-01", "2024-03-31", precision=Precision.MONTH),
    "as-of": state("2026-06-07", basis=Basis.AS_OF),
    "span": replace(
        state("2026-05-03"), kind=Kind.SPAN, end=date(2026, 5, 9), sure_until=date(2026, 5, 9)
    ),
}


def typed(fields):
    """ "kind=state; when=May" as a correction."""
    given = dict(field.split("=") for field in fields.split("; "))
    types = {"kind": Kind, "mood": Mood, "precision": Precision}
    types |= dict.fromkeys(["sure_from", "sure_until"], date.fromisoformat)
    return Correction(**{name: types.get(name, str)(value) for name, value in given.items()})


CORRECTED = """
undated | when=last week                   | happened some time in 5–11 Oct 2026
undated | when=by 7 June                   | happened by Sun 7 Jun 2026
undated | end=June                         | happened by Tue 30 Jun 2026
undated | when=since March 2024            | has held since March 2024
undated | kind=span; when=2019             | lasted from Tue 1 Jan 2019 until Tue 31 Dec 2019
undated | kind=span; start=2015; end=2018  | lasted from 2015 until 2018
event   | when=3 to 9 June                 | happened some time in 3–9 Jun 2026
event   | start=April                      | happened some time in April 2026
event   | end=9 May                        | happened some time in 3–9 May 2026
event   | start=                           | happened by Sun 3 May 2026
event   | mood=negated                     | did not happen on Sun 3 May 2026
event   | kind=state                       | has held since Sun 3 May 2026
plan    | when=2026-11-10                  | planned for Tue 10 Nov 2026
plan    | mood=actual; when=yesterday      | happened on Tue 13 Oct 2026
state   | kind=event                       | happened some time in March 2024
state   | start=from May 2024              | has held since May 2024
state   | when=2026                        | has held since 1 Jan – 1 Oct 2026  # it was said then
state   | end=June 2025                    | held from March 2024 until June 2025
state   | when=2015..2018                  | held from 2015 until 2018
state   | when=from 2015 to 2018           | held from 2015 until 2018
state   | when=2015-2018                   | held from 2015 until 2018
state   | when=from 3 to 9 May             | held from Sun 3 May 2026 until Sat 9 May 2026
state   | when=March to June 2019          | held from Fri 1 Mar 2019 until June 2019
state   | when=until June                  | held until Tue 30 Jun 2026
as-of   | when=since 2019                  | has held since 2019
as-of   | kind=event                       | happened by Sun 7 Jun 2026
as-of   | end=1 August                     | held from Sun 7 Jun 2026 until Sat 1 Aug 2026
span    | start=1 May                      | lasted from Fri 1 May 2026 until Sat 9 May 2026
span    | start=June                       | lasted from Mon 1 Jun 2026 until Tue 30 Jun 2026
span    | kind=event                       | happened some time in 3–9 May 2026
"""
REFUSED = """
undated | kind=state                       | must give one
event   | when=May; end=June               | not both
event   | start=; end=                     | To leave it undated, reject it
event   | end=April                        | is after the end
event   | end=since June                   | names no last day
event   | when=2026-02-30                  | no such day
event   | sure_from=2026-05-03             | only spans and states
state   | sure_from=2024-02-01             | in the order
span    | sure_until=2026-05-10            | in the order
"""


@pytest.mark.parametrize(("current", "fields", "expected"), rows(CORRECTED))
def test_a_correction_changes_what_it_names_and_keeps_the_rest(current, fields, expected):
    assert describe(corrected(CURRENT[current], typed(fields), SETTING)) == expected


@pytest.mark.parametrize(("current", "fields", "cause"), rows(REFUSED))
def test_a_correction_that_cannot_hold_says_why(current, fields, cause):
    with pytest.raises(InputError, match=cause):
        corrected(CURRENT[current], typed(fields), SETTING)


def test_an_end_alone_never_makes_a_beginning_of_the_day_that_a_state_was_said():
    assert corrected(CURRENT["as-of"], typed("end=1 August"), SETTING).only_held
    assert corrected(CURRENT["as-of"], typed("when=since 7 June"), SETTING).basis is Basis.OWNER


def test_typing_the_date_that_it_has_leaves_it_the_machines():
    assert corrected(CURRENT["event"], typed("when=3 May"), SETTING) is CURRENT["event"]


def test_a_whole_anchor_sent_back_with_another_kind_is_a_flip():
    echoed = typed("kind=event; start=2024-03-01; end=; sure_from=2024-03-31; precision=month")
    assert describe(corrected(CURRENT["state"], echoed, SETTING)).endswith("time in March 2024")


SHORTENED = """
The user swam in 2019.            | 2018-05-01 | The user swam.
The user swam in 2019.            | 2019-05-01 | The user swam in 2019.
In 2019, the user swam.           | 2018-05-01 | The user swam.
The user swam in 2019 with Ana.   | 2020-01-01 | The user swam with Ana.
The wedding was in 2019.          | 2018-05-01 | The wedding was in 2019.
The user swam.                    | 2018-05-01 | The user swam.
"""


@pytest.mark.parametrize(("text", "new", "expected"), rows(SHORTENED))
def test_a_time_that_the_new_date_contradicts_leaves_the_text(text, new, expected):
    old = event("2019-01-01", "2019-12-31", cue="in 2019")
    assert without_old_date(text, old, event(new)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The user swam in 2018.", "happened some time in 2018"),
        ("The user swam yesterday.", "happened on Wed 30 Sep 2026"),  # from the day it was said
        ("The user dived in 2019.", "undated"),
        ("The user swims.", "undated"),
    ],
)
def test_new_words_move_the_date_only_if_they_name_another_time(text, expected):
    setting = replace(SETTING, text="The user swam in 2019.")
    assert describe(redated_by_words(text, event("2019-05-03"), setting)) == expected


ONE, TWO = Correction(text="One."), Correction(text="Two.")


@pytest.mark.parametrize(
    ("decision", "cause"),
    [
        (Decision(Verdict.CORRECT, correction=Correction(text=" \n")), "cannot be empty"),
        (Decision(Verdict.CORRECT, correction=Correction(text="x" * 4001)), "longer than 4,000"),
        (Decision(Verdict.REJECT, "why\0"), "reason holds a NUL"),
        (Decision(Verdict.REJECT, parts=(ONE, TWO)), "Parts go with 'split'"),
        (Decision(Verdict.CORRECT, correction=ONE, parts=(ONE, TWO)), "Parts go with 'split'"),
        (Decision(Verdict.SPLIT, parts=(ONE, Correction(text=" One. "))), "all different"),
        (Decision(Verdict.SPLIT, parts=(ONE, Correction(when="May"))), "cannot be empty"),
    ],
)
def test_a_decision_whose_fields_do_not_fit_is_refused(decision, cause):
    with pytest.raises(InputError, match=cause):
        decision.checked()


def test_what_the_owner_types_is_stored_on_one_line_and_without_secrets():
    words = "The key\n is DB_PASSWORD=hunter2hunter2"
    checked = Decision(Verdict.CORRECT, words, parts=(Correction(text=words), TWO)).checked()
    assert checked.verdict == Verdict.SPLIT
    for text in (checked.reason, checked.parts[0].text):
        assert text.startswith("The key is DB_PASSWORD=") and "hunter2" not in text
