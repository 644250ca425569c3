import pytest

from claims.query.episodes.question import terms_of
from claims.query.episodes.terms import Sort
from tests.claims.query.episodes.turns import asked


def term(question, typed):
    return next(one for one in terms_of(question) if one.typed == typed)


def finds(question, typed, text):
    found = asked(question)
    return any(found.terms[number].typed == typed for _, number in found.hits(text))


@pytest.mark.parametrize(
    ("question", "typed", "sort"),
    [
        ("When did I move the alerts to Pushover?", "Pushover", Sort.NAME),
        ("When did I start at Kestrel Freight?", "Kestrel Freight", Sort.NAME),
        ("What did I do on BED-412?", "BED-412", Sort.NAME),
        ("Which session changed src/pump.py?", "src/pump.py", Sort.NAME),
        ("When did I review PR 227?", "227", Sort.NAME),
        ("When did I review PR 227?", "PR", Sort.THING),
        ("When did the map come to iOS?", "iOS", Sort.NAME),
        ("Why do the URLs differ in CI?", "URLs", Sort.THING),
        ("Why did the e2e run fail?", "e2e", Sort.THING),
        ("Why did the post-commit hook fail?", "post-commit", Sort.THING),
        ("When did I strip the pointless comments?", "pointless", Sort.MANNER),
        ("When did the weather app get a map?", "app", Sort.MANNER),
        ("Why could Claude not attach the log?", "Claude", Sort.MANNER),
        ("When did I turn off the pump?", "turn", Sort.MANNER),
        ("When did we revert the timer?", "revert", Sort.UNDOING),
        ("When did we encrypt the backups?", "encrypt", Sort.ACT),
        ("What did we decide about caching?", "caching", Sort.THING),
        ("What did we decide about caching?", "decide", Sort.FRAME),
        ("What broke on Tuesday?", "Tuesday", Sort.FRAME),
        ('Have I seen "relay is stuck" before?', "relay is stuck", Sort.QUOTATION),
    ],
)
def test_a_terms_sort(question, typed, sort):
    assert term(question, typed).sort is sort


@pytest.mark.parametrize(
    "question", ["WHEN DID I PRUNE THE QUINCE?", "When Did I Prune The Quince?"]
)
def test_capitals_throughout_make_no_names(question):
    assert [one.typed for one in terms_of(question)] == ["prune", "quince"]
    assert term(question, "quince").sort is Sort.THING


@pytest.mark.parametrize(
    ("question", "typed", "text"),
    [
        ("Why do we copy rows?", "copy", "It copies each row."),
        ("When did we break the timer?", "break", "The timer was broken."),
        ("Why is the import slow?", "slow", "It imports slowly."),
        ("Why is the import slow?", "slow", "It got slower."),
        ("When did I normalise the names?", "normalise", "Normalized all names."),
        ("Which colours do we use?", "colours", "Pick a color."),
        ("When did I fix the homepage?", "homepage", "the home page"),
        ("When did I fix the tide table?", "tide", "in pkg/tidetable"),
        ("When did I fix the tide table?", "table", "in pkg/tidetable"),
        ("Why is the head missing?", "head", "call getHeadRef first"),
        ("Why is the reader slow?", "reader", "class JSONReader:"),
        ("Why did the post-commit hook fail?", "post-commit", "the postcommit hook"),
        ("Why did the post-commit hook fail?", "post-commit", "the post commit hook"),
        ("When did we release 1.49?", "1.49", "Bump to v1.49.0"),
        ("When did we release v1.49?", "v1.49", "version 1.49"),
        ("When did we move to pumplib 6?", "6", "pumplib/v6"),
        ("When did I add Vim-style keys?", "Vim", "Keys as in vim."),
        ("Which PRs did I merge?", "PRs", "Opened a PR."),
        ("When did I hide the date picker?", "picker", "The date selector is hidden."),
        ("When did I fix the café page?", "café", "CAFE hours"),
    ],
)
def test_a_term_is_found_in_another_form(question, typed, text):
    assert finds(question, typed, text)


@pytest.mark.parametrize(
    ("question", "typed", "text"),
    [
        ("Why is the store empty?", "store", "We restore it."),
        ("Why is the cat missing?", "cat", "the catalogue"),
        ("What did I do on BED-41?", "BED-41", "Fixes BED-412"),
        ("When did I review PR 22?", "22", "PR 227"),
        ("When did we release 1.4?", "1.4", "v1.49.0"),
        ("What does --force do?", "--force", "Do not force it."),
        ("When did I move to Drop?", "Drop", "Removed the cache."),
    ],
)
def test_a_term_is_not_found_in_a_lookalike(question, typed, text):
    assert not finds(question, typed, text)


def test_a_word_that_is_repeated_counts_once():
    terms = terms_of("Why do valve tests test the valves?")
    assert [one.typed for one in terms] == ["valve", "tests"]


@pytest.mark.parametrize(
    ("question", "acted_on"),
    [
        ("When did I add hail alerts to the home page?", ["hail", "alerts"]),
        ("Which session implemented paging in the frost table?", ["paging"]),
        ("When did I set up backups for the pump?", ["backups"]),
        ("Why did the valve stay open in March?", []),
    ],
)
def test_what_was_added_is_told_from_where_it_was_added(question, acted_on):
    assert [one.typed for one in terms_of(question) if one.acted_on] == acted_on


def test_of_a_pasted_page_the_names_are_kept():
    plain = " ".join(f"{a}{b}berry" for a in "bcdfgh" for b in "aeiou")
    terms = terms_of(f"{plain} ERR_SCION_7")
    assert len(terms) == 24 and terms[-1].typed == "ERR_SCION_7"


def test_a_term_that_every_line_has_does_not_tell_them_apart():
    question = asked("Which valve timer?")
    held = [question.held_in(line) for line in ("valve", "valve", "valve", "valve timer")]
    valve, timer = question.telling_apart(held)
    assert timer > valve > 0 and valve + timer == pytest.approx(1)
