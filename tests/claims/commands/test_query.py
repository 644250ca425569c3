"""`query` and `search`: each flag reaches the request, and the text is fit for a terminal."""

import re

import pytest

from claims.consolidate.rebuild import consolidate
from claims.dating.anchor import Basis
from claims.management.commands import query
from claims.query.request import Query
from tests.factories import event, seed_mention, state


@pytest.mark.parametrize(
    ("flags", "asked"),
    [
        ("", Query()),
        ("Why? --no-window --top-k 3", Query("Why?", infer_window=False, top_k=3)),
        ("--on 2020 --as-of 2021 --said-within 7", Query(on="2020", as_of="2021", said_within=7)),
        ("--only-current --no-include-retired", Query(only_current=True, include_retired=False)),
        ("--include-retired --subject 7", Query(include_retired=True, subject="7")),
    ],
)
def test_flags_become_the_fields_of_a_query(flags, asked):
    options = vars(query.Command().create_parser("memoryweb", "query").parse_args(flags.split()))
    assert {name: options[name] for name in Query.__dataclass_fields__} == {
        name: getattr(asked, name) for name in Query.__dataclass_fields__
    }


@pytest.fixture
def week(db):
    seed_mention("Sam rowed.", event("2020-10-07"), subjects=("Sam",))
    seed_mention("The agent dug.", event("2020-10-06", basis=Basis.SESSION), project="tide")
    seed_mention("Ana sailed.", event("2020-10-10", "2020-10-11"))
    seed_mention("Ana keeps bees.", state("2019-03-01"))
    seed_mention("Ana studied law.", None)
    consolidate()


def test_the_listing_goes_by_day_and_then_by_reading_and_counts_what_it_cannot_place(command, week):
    assert command("query", "--during", "2020-W41").out.split("\n\n") == [
        "Tue 6 Oct 2020\n  The agent dug.",
        "Wed 7 Oct 2020\n  Sam rowed.",
        "Began, on no one known day\n  Ana sailed. (happened some time in 10–11 Oct 2020)",
        "Held\n  Ana keeps bees. (has held since Fri 1 Mar 2019)",
        "4 of 4 admitted claims. 1 of the store's 5 active claims are undated.\n",
    ]


def test_filters_narrow_the_listing_and_combine(command, week):
    def listed(flags):
        hits = command("query", "--during", "2020-W41", "--json", *flags.split()).json["hits"]
        return [hit["text"] for hit in hits]

    assert listed("--project tide") == listed("--basis session") == ["The agent dug."]
    assert listed("--subject Sam") == listed("--text rowing") == ["Sam rowed."]
    assert listed("--subject Sam --project tide") == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("query --during 2020 --on 2020", "not allowed with"),
        ("query --during soonish", "'soonish' cannot be read"),
        ("query --during 2020 --top-k many", "invalid int value: 'many'"),
        ("query --during 2020 --basis hunch", "hunch"),
        ("search valve --limit 0", "limit"),
        ("search valve --during soonish", "'soonish' cannot be read"),
        ("sessions --agent hal", "'hal'"),
        ("report --during 2020-02-30", "2020-02-30"),
        ("redate --said-at 2020-10-06", "--said-at needs --source"),
        ("ingest . --estimate", "need --extractor model"),
        ("ingest . --git --again", "--git takes repositories"),
        ("ingest . --said-at soonish", "soonish"),
        ("export - --json", "needs a file"),
        ("export .", "is a folder"),
        ("backup nowhere/", "no folder for 'nowhere/'"),
        ("forget --project tide --everywhere", "--everywhere goes with"),
        ("forget --claim c_1 --allow-again", "takes --source or --project"),
        ("forget --source=", "Name what is to be forgotten"),
    ],
)
def test_a_wrong_call_names_its_cause_and_prints_no_result(
    command, monkeypatch, tmp_path, arguments, cause
):
    monkeypatch.chdir(tmp_path)
    ran = command(*arguments.split())
    assert (ran.status, ran.out) == (2, "") and cause in ran.err


def test_search_takes_bare_words_as_one_phrase_and_says_how_to_go_on(command):
    for day in (1, 2, 3):
        seed_mention(
            f"Push --force-with-lease {day}.", None, said_at=f"2020-10-0{day}", session=f"s{day}"
        )
    first = command("search", "--limit", "2", "--", "push", "--force-with")
    cursor = re.fullmatch(r"There is more\. Add --cursor (\S+)\n", first.err)[1]
    rest = command("search", "--limit", "2", "--cursor", cursor, "--", "push", "--force-with")
    assert (re.findall(r"lease (\d)", first.out + rest.out), rest.err) == (["3", "2", "1"], "")
