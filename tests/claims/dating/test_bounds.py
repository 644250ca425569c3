"""An anchor's bounds, for each way in which a cue can bear on a clause. Said on Wed 2026-10-14.

An anchor is written as its kind, any mood, `start..end`, and the sure days in brackets. Days of
2026 go without their year. A star marks an assumed end, and "as-of" a start that is no beginning.
"""

from datetime import date

import pytest

from claims.dating.anchor import Mood
from claims.dating.days import Days
from claims.dating.placing import place
from claims.dating.timing import Aspect, Logged, Tense, Timing
from tests.claims.dating.tables import TODAY, rows, run_of


def written(report, cues, today=TODAY, logged=None, entry=None):
    tense, aspect, *negated = report.split()
    phrases = tuple(filter(None, cues.split(" + ")))
    timing = Timing(Tense(tense), Aspect(aspect), phrases, "verb", bool(negated), logged)
    placement = place(timing, today, entry=entry)
    if (anchor := placement.anchor) is None:
        return "doubt" if placement.doubt else "none"
    words = [
        "as-of" * anchor.only_held,
        anchor.kind,
        anchor.mood * (anchor.mood is not Mood.ACTUAL),
        run_of(anchor.start, anchor.end) + "*" * anchor.end_assumed,
        f"[{run_of(anchor.sure_from, anchor.sure_until)}]" if anchor.sure_from else "",
    ]
    return " ".join(filter(None, words)).replace("2026-", "")


AT = """
past event     | this month             | event 10-01..10-14
past event     | this weekend           | event 10-10..10-11
past event     | next week              | none
future event   | this week              | event planned 10-14..10-18
future event   | today                  | event planned 10-14
future event   | on 3 March 2024        | none
present event  | today                  | event planned 10-14
present event  | on 3 March 2024        | event 2024-03-03
present event  | yesterday              | none
present state  | on 3 March 2024        | none
none event     | yesterday              | event 10-13
none event     | tomorrow               | event planned 10-15
none event     | back in March          | event 03-01..03-31
present state  | this week              | state 10-12..10-18 [10-14..10-16]
present state  | this year              | state 01-01..12-31 [10-14]
future state   | this weekend           | span planned 10-17..10-18 [10-17..10-18]
future state   | in March               | span planned 2027-03-01..2027-03-31
past result    | in March               | state 03-01.. [03-31..]
future result  | in March               | state planned 2027-03-01.. [2027-03-31..]
future event   | for Friday             | event planned 10-16
future event   | for Friday's           | none
past event     | for Friday             | none
past event     | on Monday the 10th     | doubt
past event     | in week 20             | doubt
past event     | in calendar week 20    | event 05-11..05-17
future event   | on 10 October          | doubt
"""
FILLING = """
past state     | all week               | span 10-12..10-14 [10-12..10-14]
past event     | all of last week       | span 10-05..10-11 [10-05..10-11]
future state   | all of next week       | span planned 10-19..10-25 [10-19..10-25]
present state  | for the weekend        | span planned 10-17..10-18 [10-17..10-18]
past state     | throughout 2019        | span 2019-01-01..2019-12-31 [2019-01-01..2019-12-31]
past state     | from March to June     | span 03-01..06-30 [03-31..06-01]
past state     | between March and June | span 03-01..06-30 [03-31..06-01]
past event     | between March and June | event 03-01..06-30
past state     | from 2028 to 2030      | none
past state     | since March + until June | span 03-01..06-30 [03-31..06-01]
present state  | from 2026-03-01 to 2026-09-30 | span 03-01..09-30 [03-01..09-30]
present state  | from 12 to 16 October  | span 10-12..10-16 [10-12..10-16]
present state  | from 20 to 23 October  | span planned 10-20..10-23 [10-20..10-23]
perfect state  | for the past 8 days    | state 10-06.. [10-08..]
past event     | in the past 8 days     | event 10-06..10-14
"""
SINCE_AND_FROM = """
perfect state  | since Monday           | state 10-12.. [10-12..]
perfect state  | since last week        | state 10-05.. [10-11..]
perfect state  | since this week        | state 10-12.. [10-14..]
perfect state  | since December         | state 2025-12-01.. [2025-12-31..]
perfect state  | since tomorrow         | none
future state   | since June             | none
present event  | since June             | state 06-01.. [06-30..]
past state     | since June             | state 06-01..10-14* [06-30]
perfect result | since June             | state 06-01.. [10-14..]
perfect state not | since June          | state negated 06-01.. [06-30..]
perfect event not | since Monday        | event negated 10-13..10-14
future state   | from November          | state planned 11-01.. [11-30..]
future event   | starting Monday        | event planned 10-19
future state   | from last week         | none
past state     | from next week         | none
past event     | from Monday            | none
past result    | starting last week     | state 10-05.. [10-11..]
present state  | from today             | state 10-14.. [10-14..]
"""
UNTIL_BY_BEFORE_AND_AFTER = """
past state     | until Monday           | state ..10-12 [10-12]
past state     | until March            | state ..03-31 [03-01]
past state     | until next week        | none
past event     | until tomorrow         | none
present state  | until December         | as-of state 10-14..12-31 [10-14..12-01]
present state  | until last week        | none
future state   | until Friday           | state planned 10-14..10-16 [10-16]
past event     | by Monday              | event ..10-12
past event     | by this week           | event ..10-14
past event     | by next week           | none
past result    | by March               | as-of state 03-31.. [03-31..]
future event   | by the end of the year | event planned 10-14..12-31
future event   | by yesterday           | none
future event   | before Friday          | event planned 10-14..10-15
past event     | before 2020            | event ..2019-12-31
past event     | after March            | event 04-01..10-14
past event     | after today            | none
past result    | after March            | state 04-01.. [10-14..]
future event   | after Friday           | none
"""
AS_OF = """
present state  | as of March 2024       | as-of state 2024-03-01.. [2024-03-31..]
present state  | as of this month       | as-of state 10-01.. [10-14..]
present state  | as of 2026-11-01       | state planned 11-01.. [11-01..]
present result | as of Monday           | state 10-12.. [10-12..]
past state     | as of 2026-06-07       | as-of state 06-07* [06-07]
past event     | as of March            | event ..03-31
future event   | as of 2026-06-07       | none
past event     | as of 2025-06-07 + yesterday | event 2025-06-06
"""
LENGTHS = """
perfect state  | for ten days           | state 10-04.. [10-04..]
perfect state  | for two weeks          | state 09-27.. [10-03..]
perfect state  | for a few months       | state 05-01.. [08-31..]
perfect state  | for less than a month  | state 09-01.. [10-14..]
perfect state  | for two hours          | state 10-14.. [10-14..]
perfect event  | for two weeks          | none
present event  | for two weeks now      | state 09-27.. [10-03..]
present state  | for a few days         | as-of state 10-14..10-19 [10-14]
present state  | for two hours          | as-of state 10-14.. [10-14..]
past state     | for two weeks          | none
future event   | for two weeks          | none
past state     | on Monday + for two days | span 10-12..10-13 [10-12..10-13]
past event     | on Monday + for a week | span 10-12..10-14 [10-12..10-14]
past event     | on Monday + for two hours | event 10-12
past state     | in March + for 3 months | span 03-01..06-29 [03-31..05-31]
future state   | from Monday + for 3 days | span planned 10-19..10-21 [10-19..10-21]
past event     | yesterday + in three weeks | event 10-13
future event   | in three days          | event planned 10-17
"""


@pytest.mark.parametrize(
    ("report", "cues", "expected"),
    rows(AT + FILLING + SINCE_AND_FROM + UNTIL_BY_BEFORE_AND_AFTER + AS_OF + LENGTHS),
)
def test_a_cue_and_a_tense_set_the_bounds(report, cues, expected):
    assert written(report, cues) == expected


NO_REFERENCE = """
past event     | in March               | none
past event     | in March 2024          | event 2024-03-01..2024-03-31
future event   | in March 2024          | event planned 2024-03-01..2024-03-31
perfect state  | since March 2024       | state 2024-03-01.. [2024-03-31..]
perfect event  | since March 2024       | none
perfect state  | for two years          | none
past state     | until March 2024       | state ..2024-03-31 [2024-03-01]
past event     | after March 2024       | none
future event   | by 2027-01-05          | event planned ..2027-01-05
"""


@pytest.mark.parametrize(("report", "cues", "expected"), rows(NO_REFERENCE))
def test_with_no_day_of_speaking_no_bound_is_made_up(report, cues, expected):
    assert written(report, cues, today=None) == expected


IN_AN_ENTRY = """
day  | past event     |                 | event 10-14
day  | past event not |                 | event negated 10-14
day  | past result    |                 | state 10-14.. [10-14..]
day  | past event     | at 3pm          | event 10-14
day  | past event     | yesterday       | event 10-13
day  | past event     | a while ago     | none
day  | past event     | two days later  | none
day  | past event     | when I was small | none
week | past event     |                 | event 10-08..10-14
week | past result    |                 | state 10-08.. [10-14..]
week | past event     | today           | event 10-08..10-14
week | future event   | tomorrow        | none
week | past event     | on 9 October    | event 10-09
"""


@pytest.mark.parametrize(("period", "report", "cues", "expected"), rows(IN_AN_ENTRY))
def test_an_entry_dates_what_points_to_no_other_time(period, report, cues, expected):
    entry = Days(date(2026, 10, 8), TODAY) if period == "week" else None
    assert written(report, cues, logged=Logged.ACT, entry=entry) == expected


@pytest.mark.parametrize(
    ("cues", "expected"), [("", "event 10-14"), ("2026-10-20", "event 10-20"), ("Friday", "none")]
)
def test_a_ticked_task_may_be_done_after_its_note_was_written(cues, expected):
    assert written("past event", cues, logged=Logged.TASK) == expected
