"""What holds for any jumble of time words, on any day."""

import random
from contextlib import suppress
from datetime import date, timedelta

import pytest

from claims.dating.anchor import Kind, Mood
from claims.dating.conventions import Conventions
from claims.dating.cues.dateless import DATELESS
from claims.dating.cues.finder import find_cues
from claims.dating.cues.lengths import AMOUNTS
from claims.dating.cues.phrases import PHRASES
from claims.dating.cues.prefixes import PREFIXES
from claims.dating.cues.prepositions import PREPOSITIONS
from claims.dating.explaining import REASONS
from claims.dating.expressions import find_expressions
from claims.dating.placing import place
from claims.dating.timing import Aspect, Tense, Timing
from claims.dating.typed import parse_window
from claims.dating.words import describe
from claims.errors import InputError

TABLES = (PHRASES, PREFIXES, PREPOSITIONS, DATELESS, AMOUNTS)
EXAMPLES = [e.example for t in TABLES for e in t.entries if getattr(e, "rule", "") != "holiday"]
WORDS = [word for example in EXAMPLES for word in example.split()]
LINKS = ["for", "since", "until", "from", "to", "-", ",", "(", "'s", "of", "ago", "0", "999", "and"]


def jumble(rng):
    pools = rng.choices([EXAMPLES, WORDS, LINKS], k=rng.randint(1, 4))
    return " ".join(rng.choice(pool) for pool in pools)


def any_day(rng):
    return date(2019, 1, 1) + timedelta(days=rng.randrange(3000))


@pytest.mark.parametrize("seed", range(3))
def test_cues_are_verbatim_and_apart_and_their_days_in_order(seed):
    rng = random.Random(seed)
    for _ in range(300):
        text, today, end = jumble(rng), any_day(rng), 0
        for cue in find_cues(text):
            assert end <= cue.start < cue.end and text[cue.start : cue.end] == cue.text
            end = cue.end
        for found in find_expressions(text, today, rng.choice(list(Tense))):
            assert found.start <= found.end, text
        with suppress(InputError):
            parse_window(text, today)


@pytest.mark.parametrize("seed", range(3))
def test_an_anchor_agrees_with_its_tense_and_its_own_bounds(seed):
    rng = random.Random(seed)
    for _ in range(500):
        today = any_day(rng) if rng.random() < 0.9 else None
        cues = tuple(jumble(rng) for _ in range(rng.choice([1, 1, 2])))
        tense, aspect = rng.choice(list(Tense)), rng.choice(list(Aspect))
        timing = Timing(tense, aspect, cues, "verb", rng.random() < 0.1)
        anchor = place(timing, today, Conventions(week_start=rng.choice([0, 6]))).anchor
        if anchor is None:
            continue
        bounds = [anchor.start, anchor.sure_from, anchor.sure_until, anchor.end]
        known = [day for day in bounds if day]
        assert known == sorted(known), timing
        assert anchor.rule in REASONS and describe(anchor), timing
        assert anchor.kind is not Kind.EVENT or bounds[1:3] == [None, None], timing
        if today and tense is Tense.PAST and anchor.mood is Mood.ACTUAL:
            assert known[0] <= today, timing
            assert anchor.kind is not Kind.EVENT or anchor.end <= today, timing
        counts_from_today = today and "as of" not in " ".join(cues)
        if counts_from_today and anchor.mood is Mood.PLANNED and anchor.end:
            assert anchor.end >= today, timing


@pytest.mark.parametrize("seed", range(2))
def test_no_stray_character_breaks_the_reading(seed):
    rng = random.Random(seed)
    strays = "\n\r\t\x00\u2028\ud83d\xa0'’`.:-/–~$#%()²٣İß😀019s"
    for _ in range(500):
        letters = list(jumble(rng))
        for _ in range(rng.randint(1, 5)):
            letters.insert(rng.randint(0, len(letters)), rng.choice(strays) * rng.randint(1, 2))
        text, today = "".join(letters), rng.choice([date(1000, 1, 1), date(9000, 12, 31)])
        for found in find_expressions(text, today):
            assert text[slice(*found.span)] == found.cue
        with suppress(InputError):
            parse_window(text, today)


def test_a_weekday_is_within_a_week_on_the_side_of_its_tense():
    rng = random.Random(0)
    for _ in range(200):
        today, number = any_day(rng), rng.randrange(7)
        name = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"][number]
        conventions = Conventions(week_start=rng.randrange(7))
        for tense, sign in ((Tense.PAST, -1), (Tense.FUTURE, 1)):
            (found,) = find_expressions(f"on {name}", today, tense, conventions)
            assert found.start.weekday() == number
            assert 1 <= sign * (found.start - today).days <= 7
