"""From an extractor's report to an anchor, said on Wed 2026-10-14."""

from dataclasses import replace
from datetime import date

import pytest

from claims.dating.anchor import Basis, Kind, Mood
from claims.dating.explaining import REASONS
from claims.dating.placing import explain, place
from claims.dating.timing import Aspect, Placement, Tense, Timing
from claims.dating.words import describe
from tests.claims.dating.tables import TODAY, rows

UNCUED = ("present-state", "session-act")


def placed(report, cues="", today=TODAY):
    tense, aspect, *negated = report.split()
    phrases = tuple(cues.split(" + ")) if cues else ()
    return place(Timing(Tense(tense), Aspect(aspect), phrases, "verb", bool(negated)), today)


ANCHORED = """
past event | yesterday | stated | happened on Tue 13 Oct 2026
past event | In 2019 | stated | happened some time in 2019
past event | this year | stated | happened some time in 1 Jan – 14 Oct 2026
past event | last week + on Tuesday | stated | happened on Tue 6 Oct 2026
past event | in 2019 + in March | stated | happened some time in March 2019
past event | this year + yesterday | stated | happened on Tue 13 Oct 2026
past event | yesterday + this year | stated | happened on Tue 13 Oct 2026
past event | May | stated | happened some time in May 2026
past event | we got there late on Sat | stated | happened on Sat 10 Oct 2026
past event | between 3 and 9 May | stated | happened some time in 3–9 May 2026
past event | As of 2025-06-07 | stated | happened by Sat 7 Jun 2025
past event | before June | stated | happened by Sun 31 May 2026
past event | after Sunday | stated | happened some time in 12–14 Oct 2026
past event not | on Monday | stated | did not happen on Mon 12 Oct 2026
perfect event | since June | stated | happened some time in 1 Jun – 14 Oct 2026
perfect event not | since June | stated | did not happen in 1 Jul – 14 Oct 2026
perfect event not | in three years | stated | has not held since 2023
future event | on Sunday | stated | planned for Sun 18 Oct 2026
present event | tomorrow at 9 | stated | planned for Thu 15 Oct 2026
future event | this month | stated | planned for some time in 14–31 Oct 2026
future event | by Friday | stated | planned for some time in 14–16 Oct 2026
past state | in 2019 | stated | happened some time in 2019
past state | from 3 to 9 May | stated | lasted from Sun 3 May 2026 until Sat 9 May 2026
past state | from 2015 to 2018 | stated | lasted from 2015 until 2018
past state | from March + until June | stated | lasted from March 2026 until June 2026
past state | for a week + in 2019 | stated | lasted for a time in 2019
past state | until March | stated | held until March 2026
perfect state | since March 2024 | stated | has held since March 2024
perfect state | for three years now | stated | has held since 2023
perfect state | As of 2025-06-07 + for two years | stated | has held since 2023
perfect state | for ages | as-of | held as of Wed 14 Oct 2026
present state | | as-of | held as of Wed 14 Oct 2026
present state | right now | as-of | held as of Wed 14 Oct 2026
present state | every Monday | as-of | held as of Wed 14 Oct 2026
present state | in 5 minutes | as-of | held as of Wed 14 Oct 2026
present state | As of 2025-06-07 | as-of | held as of Sat 7 Jun 2025
present state | until Friday | as-of | held from Wed 14 Oct 2026 until Fri 16 Oct 2026
present state | for two weeks | as-of | held from Wed 14 Oct 2026 until Wed 28 Oct 2026
present state | today | stated | held on Wed 14 Oct 2026
present state | next week | stated | planned for a time in 19–25 Oct 2026
present state | from Monday | stated | planned from Mon 19 Oct 2026
past result | last month | stated | has held since September 2026
past result | this week | stated | has held since 12–14 Oct 2026
perfect result | | as-of | held as of Wed 14 Oct 2026
past act | | session | happened on Wed 14 Oct 2026
past act | in 3 seconds | session | happened on Wed 14 Oct 2026
present act | today | stated | happened on Wed 14 Oct 2026
past act | yesterday | stated | happened on Tue 13 Oct 2026
"""
UNDATED = """
past event |
past state |
past result |
present timeless | in 2019
past event | recently
past act | a while ago
past event | two days later
past event | that week + on Tuesday
past event | tomorrow
future event | last week
past event | as of 2030-01-01 + in 2028
present state | yesterday
past event | for three years
past event | yesterday's
past event not | until Monday
past result not | last week
present state | soon
present state | two days later + on Tuesday
future event | by 2020
past event | on 30 February
"""
DOUBTED = """
past event | on 03/04/2026
none event | on Thursday
past event | on 20 October
past event | yesterday + in 2019
future event | next Sunday
perfect state | since October
past event | in winter 2024
"""


@pytest.mark.parametrize(("report", "cues", "basis", "words"), rows(ANCHORED))
def test_a_clause_is_anchored(report, cues, basis, words):
    anchor = placed(report, cues).anchor
    assert (anchor.basis, describe(anchor)) == (basis, words)
    assert anchor.cue in (["verb"] if anchor.rule in UNCUED else cues.split(" + "))
    assert explain(anchor) == REASONS[anchor.rule]


@pytest.mark.parametrize(("report", "cues"), rows(UNDATED))
def test_nothing_falls_back_to_the_day_it_was_said(report, cues):
    assert placed(report, cues) == Placement()


@pytest.mark.parametrize(("report", "cues"), rows(DOUBTED))
def test_an_ambiguous_cue_is_flagged_and_not_guessed(report, cues):
    placement = placed(report, cues)
    assert placement.anchor is None
    assert cues.split(" + ")[0] in placement.doubt


@pytest.mark.parametrize(
    ("report", "cue", "doubted", "clear"),
    [
        ("past event", "in October", date(2026, 10, 5), date(2026, 10, 6)),
        ("future event", "next weekend", date(2026, 10, 13), date(2026, 10, 14)),
        ("future event", "next Friday", date(2026, 10, 12), date(2026, 10, 13)),
        ("past event", "on 20 October", date(2026, 10, 6), date(2026, 10, 5)),
    ],
)
def test_some_cues_are_ambiguous_only_on_certain_days(report, cue, doubted, clear):
    assert (placed(report, cue, doubted).anchor, placed(report, cue, clear).doubt) == (None, "")
    assert placed(report, cue, doubted).doubt and placed(report, cue, clear).anchor


@pytest.mark.parametrize(("aspect", "rule"), [("state", "past-state"), ("event", "last-period")])
def test_the_owner_is_told_why_a_past_state_is_not_taken_to_have_lasted(aspect, rule):
    anchor = placed(f"past {aspect}", "last week").anchor
    assert explain(anchor) == REASONS[rule]
    assert explain(replace(anchor, basis=Basis.OWNER)) == "You set this date yourself."


def test_a_present_state_holds_from_the_day_it_was_said():
    anchor = placed("present state").anchor
    assert (anchor.basis, anchor.kind, anchor.mood) == (Basis.AS_OF, Kind.STATE, Mood.ACTUAL)
    assert (anchor.start, anchor.sure_from, anchor.end) == (TODAY, TODAY, None)
    assert (anchor.rule, anchor.cue) == ("present-state", "verb")


def test_since_a_month_is_sure_only_from_its_last_day():
    anchor = placed("perfect state", "since March 2024").anchor
    assert (anchor.start, anchor.sure_from) == (date(2024, 3, 1), date(2024, 3, 31))


def test_with_no_reference_only_an_absolute_cue_anchors():
    assert placed("past event", "on 4 March 2025", None).anchor.start == date(2025, 3, 4)
    assert placed("past event", "yesterday", None) == Placement()
    assert placed("present state", "", None) == Placement()
    assert placed("past act", "", None) == Placement()
