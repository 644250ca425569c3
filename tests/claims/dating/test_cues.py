"""Which words are a time phrase, and how they bear on their clause."""

import re

import pytest

from claims.dating.cues.finder import find_cues

# Each text marks its cues as [words|relation].
MARKED = """
We met [on Thursday at 3pm|at] in the office.
[At 3pm on Thursday|at] we met.
I've lived here [since June|since].
I've had them [for three years now|duration].
We were away [from 3 to 9 May|range].
[As of 2025-06-07|as-of], the user finished it.
I bought it [back in March|at].
I paid it back [in March|at].
I got back [on Monday|at].
I'll be back [in two weeks|at].
We moved in [last week|at].
We moved [in June|at].
I checked in [yesterday|at].
The parser I worked on [last week|at] is done.
Rohan stopped by [yesterday|at].
The payment went through [on Friday|at].
The payment went through [yesterday|at].
Meera came over [last night|at].
It must ship [by Friday|by].
It started [about a month ago|at].
I was there [this time last year|at].
I'm in Goa [for the weekend|throughout].
It rained [all week|throughout].
I'm on leave [from Monday|from].
I ran [on Monday and Tuesday|at].
I ran [on Monday|at] and [Tuesday|at] I rested.
[In 2019|at] Priya left.
[2019|at]: moved to Berlin
[Yesterday's|modifier] meeting went well.
The [2019|modifier] report is out.
The [Friday|modifier] deploy failed.
I have tickets [for next week|modifier].
Here is a photo [from last weekend|modifier].
We moved the meeting [from Monday to Friday|modifier].
I swim [every Monday|recurring] and [on Fridays|recurring].
It costs 349 rupees [a month|recurring].
Rent is due [on the 1st of every month|recurring].
I moved [recently|vague], not [years ago|vague].
[Two days later|relative] it broke.
I left [the week after the move|relative].
It broke [on Monday of the following week|relative].
It was [the last week of|relative] term.
[The next morning|relative] we left.
I live in Pune [right now|now].
We meet [at 3pm|time-of-day].
That was the fair I went to [a few weeks ago|at].
She is the one I talked to [last week|at].
We put it off [to tomorrow|modifier].
I handed it in [Monday|at].
I slept [all day|time-of-day], and worked [all morning|time-of-day].
The demo is scheduled [for next Friday|at].
I work there [from Monday onwards|from].
I swim [from June on|from].
The invoices [from March onwards|from] are paid.
The rule applies [from Monday|from].
We were in Goa [last year at this time|at].
It has rained [for the past two weeks now|throughout].
We met [on a Tuesday at noon|vague].
I swim [every Monday at 7pm|recurring].
It was a [Friday|modifier] deploy.
I spent [the summer|at] in Oslo.
I spent [Christmas|at] with Ana.
[Easter|at] was quiet.
We met [Sun evening|at].
It was [February|at] when we met.
Rent is due [the 15th|at].
The report is due [10/21|at].
We moved it [to the 20th|modifier].
[In May|at] Priya left.
[In 2019|at] prices rose.
I joined [in 2019|at] Anil's team.
I was there [in March|at] 3 times.
We met [on 3 May|at] 20 miles north.
I moved it [yesterday|at] [to Friday|modifier].
I read 3 [to Monday|modifier].
It ended [in March|at]. [Last year|at] was better.
We came [on Monday|at] the first time.
We met [on Monday 12|at], at last.
It came [on 3 May|at], 2000 words long.
I left [3 March 2206|at].
We met [on Tuesday (6 October)|at].
I fly [this 3 May|at].
It rained [the last day|relative].
It broke [two hours after|relative] [Friday|at].
[On the first evening|relative] we had dinner.
We left [on the second day|relative].
We left [on the second day of May|at].
We hiked [on the Wednesday morning|relative].
We hiked on the [Friday of last week|at].
The trip [this year|at] may not happen.
We sang at [the First Wednesday|relative] service.
We sang [on the first Wednesday of May|at].
She helped [through the past year|throughout].
I've rowed [for the last year and a half|throughout].
Wir zogen am 3. März um, also [2024-03-03|at].
"""

NOT_DATES = """
We shipped v2024.10.1 and 1.2.26 and Python 3.11.
We upgraded to 2024.10.1, which prints the current date.
It listens on port 2019 at 10.10.10.10.
See logs/2026-10-01.txt and `2026-10-01` and backup_2026-10-01.
See https://example.org/2026/10/01/post
It was fixed in #2019, and converged in 2000 steps.
It costs $2019, or $ 2019.
We won 3-1, and 8/10 tests pass on 1/2 of them.
Add 1/2 cup. We are open 24/7.
May said hi to April and June.
It was reviewed by June, as a gift for May.
We drove in April's car.
This may or may not be right.
These 3 may fail.
We march on, and we sat in the sun.
When we last sat down, it was fine.
It is written in Spring Boot.
The timeout went from 2000 to 2100.
The call came back in 2000 ms.
On second thought, it passed on the first try.
We live on the 3rd floor.
It was a 3-day trip with my 2 year old.
In my last year at school I read USA Today.
The temperature was in the 70s, with highs in the 80s.
That fall hurt, and the same sun shone.
We read all year end reports.
Two years old, and already running.
When we last sat, it broke.
He won on the first.txt run, and was voted in on second.
It fits in 2000 px, or in 1999 kb.
We wrote to April Jones and by June Smith.
Support runs on 24/7, on 13/13 too.
It is in week 60.
It costs $ 12 May said.
See `last week` in the log.
The ids are 10-2019-x, 2019/5/x and 3-day.
The fix went in at the last minute, this second.
I was thin in my early 20s, and she in her late 30s.
I love Christmas and Easter.
Good morning, and happy Friday!
Call 555-2019-11 about version 2024-01-05.
Ayer fui al mercado. Je pars demain.
"""


@pytest.mark.parametrize("marked", MARKED.strip().splitlines())
def test_a_cue_has_its_words_and_its_relation(marked):
    mark = re.compile(r"\[(.+?)\|(.+?)\]")
    text = mark.sub(r"\1", marked)
    cues = find_cues(text)
    assert [(cue.text, cue.relation) for cue in cues] == mark.findall(marked)
    assert all(text[cue.start : cue.end] == cue.text for cue in cues)


@pytest.mark.parametrize("text", NOT_DATES.strip().splitlines())
def test_a_lookalike_is_no_cue(text):
    assert find_cues(text) == []


def test_only_a_cue_with_its_year_is_absolute():
    cues = find_cues("In March 2024, then in June, then from 3 to 9 May 2025, then yesterday.")
    assert [cue.absolute for cue in cues] == [True, False, True, False]


def test_a_phrase_runs_over_a_wrapped_line_but_not_a_blank_one():
    assert [cue.text for cue in find_cues("We left last\nweek.\n")] == ["last\nweek"]
    assert find_cues("It came last\n\nWeek by week it grew.") == []


def test_offsets_survive_letters_that_grow_in_lower_case():
    text = "İİİ İzmir’e 😀 yesterday"
    assert [text[cue.start : cue.end] for cue in find_cues(text)] == ["yesterday"]
