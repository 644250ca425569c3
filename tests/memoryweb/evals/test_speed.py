"""The benchmarks run, and their seeded stores hold what they should. Nothing here is timed."""

import pytest

pytestmark = pytest.mark.django_db(transaction=True)


def test_the_store_benchmark(command):
    ran = command("benchmark", "store", "--claims", 400, "--runs", 1, "--json")
    names = [figure["name"] for figure in ran.json["figures"]]
    assert {"timeline page, 60 began", "timeline page, 2,000 began"} <= set(names)


def test_the_ingest_benchmark(command):
    ran = command("benchmark", "ingest", "--scale", 0.002, "--runs", 1, "--json")
    assert [figure["unit"] for figure in ran.json["figures"] if figure["value"] > 0] == [
        *("MB/s", "MB/s", "sentences/s", "ms", "files/s", "s", "s", "s", "s")
    ]


def test_the_search_benchmark(command):
    ran = command("benchmark", "search", "--megabytes", 0.1, "--runs", 1, "--json")
    names = [figure["name"] for figure in ran.json["figures"] if figure["value"] > 0]
    assert {"search for a phrase", "question"} <= set(names)


def test_the_gateway_benchmark(command):
    figures = command("benchmark", "gateway", "--runs", 2, "--json").json["figures"]
    assert len([figure for figure in figures if figure["value"] > 0]) == 6


def test_a_share_above_one_is_a_wrong_call(command):
    assert command("benchmark", "store", "--dated", 60).status == 2
