"""Every entry of every table reads its own example."""

from datetime import date

import pytest

from claims.dating.cues.clock import TIMES
from claims.dating.cues.dateless import DATELESS
from claims.dating.cues.finder import find_cues
from claims.dating.cues.lengths import AMOUNTS
from claims.dating.cues.phrases import PHRASES
from claims.dating.cues.prefixes import PREFIXES
from claims.dating.cues.prepositions import PREPOSITIONS
from claims.dating.explaining import REASONS
from claims.dating.expressions import find_expressions
from claims.dating.relation import Relation
from claims.dating.timing import Tense


def each(*tables):
    entries = [entry for table in tables for entry in table.entries]
    return pytest.mark.parametrize("entry", entries, ids=lambda entry: entry.example)


@each(PHRASES, PREFIXES)
def test_a_phrase_names_the_days_of_its_example(entry):
    (found,) = find_expressions(entry.example, date(2026, 10, 14), Tense.PAST)
    first, _, last = entry.means.partition("..")
    assert (found.cue, str(found.start), str(found.end)) == (entry.example, first, last or first)
    assert found.rule == (entry.rule or found.rule)
    assert found.rule in REASONS or found.rule == "year"


@each(DATELESS, PREPOSITIONS)
def test_a_phrase_has_its_relation(entry):
    assert [(c.text, c.relation) for c in find_cues(entry.example)] == [
        (entry.example, entry.relation)
    ]


@each(AMOUNTS)
def test_an_amount_is_a_duration(entry):
    (cue,) = find_cues(f"for {entry.example}")
    assert (cue.text, cue.relation) == (f"for {entry.example}", Relation.DURATION)


@each(TIMES)
def test_a_time_of_day_joins_its_day(entry):
    assert [cue.text for cue in find_cues(f"on Friday {entry.example}")] == [
        f"on Friday {entry.example}"
    ]
