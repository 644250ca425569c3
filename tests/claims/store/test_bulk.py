"""The quick ways to make, read and write rows give what Django's own do."""

from datetime import UTC, date, datetime, timedelta, timezone

import pytest

from claims.models import Project, Source, Turn
from claims.store.bulk import among, build, insert, load, once_each, update

pytestmark = pytest.mark.django_db


@pytest.fixture
def source():
    return Source.objects.create(key="s", path="/example/log.jsonl")


def turn(source, number, **columns):
    place = {"source_id": source.pk, "session": "s", "ref": "", "position": number}
    return build(Turn, key=f"k{number}", digest="", role="owner", **place, **columns)


def columns(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def test_a_built_row_has_the_defaults_of_a_constructed_one():
    assert columns(build(Source, key="a", path="/a")) == columns(Source(key="a", path="/a"))


def test_two_built_rows_share_no_list():
    one, other = (build(Source, key=key, path="/a") for key in "ab")
    one.problems.append("unreadable")
    assert other.problems == []


def test_each_inserted_row_gets_its_own_id_across_statements_and_gaps(source):
    insert([turn(source, 0, text="soon deleted")])
    Turn.objects.all().delete()
    rows = [turn(source, number, text=f"row {number}") for number in range(1500)]

    insert(rows)

    assert {row.pk: row.text for row in rows} == dict(Turn.objects.values_list("pk", "text"))


def test_an_inserted_row_is_updated_by_save_and_not_doubled(source):
    insert([row := turn(source, 1, text="first")])
    row.text = "second"
    row.save()
    assert list(Turn.objects.values_list("text", flat=True)) == ["second"]


@pytest.mark.parametrize(
    "values",
    [
        {"said_at": datetime(2026, 3, 29, 1, 30, tzinfo=timezone(timedelta(hours=5, minutes=45)))},
        {"said_at": datetime(2026, 1, 1, 0, 0, 0, 250, tzinfo=UTC)},
        {"said_on": date(1000, 1, 1), "entry_last": date(9000, 12, 31)},
        {"tool": {"name": "Bash", "details": {"é": "日本語 🌱", "quote": "\"'\\"}}},
        {"tool": ["a list", 1.5, None, True]},
        {"delegated": True},
        {"tool": None, "said_at": None},
    ],
    ids=["offset", "microseconds", "far days", "text", "list", "truth", "nulls"],
)
def test_a_value_reads_back_the_same_through_django_and_through_load(source, values):
    insert([turn(source, 1, **values)])

    (ours,), theirs = load(Turn.objects.all()), Turn.objects.get()

    assert columns(ours) == columns(theirs)
    assert {name: getattr(ours, name) for name in values} == values
    assert [type(value) for value in columns(ours).values()] == [
        type(value) for value in columns(theirs).values()
    ]


def test_an_inserted_instant_is_found_by_a_filter_in_any_zone(source):
    noon = datetime(2026, 6, 1, 12, tzinfo=UTC)
    insert([turn(source, 1, said_at=noon.astimezone(timezone(timedelta(hours=-7))))])
    assert Turn.objects.filter(said_at=noon).count() == 1


def test_a_null_is_stored_as_sql_null_and_not_as_json_null(source):
    insert([turn(source, 1, tool=None), turn(source, 2, tool={})])
    assert list(Turn.objects.filter(tool__isnull=True).values_list("key", flat=True)) == ["k1"]


def test_load_keeps_the_order_and_the_slice(source):
    insert(turn(source, number) for number in range(5))
    assert [row.position for row in load(Turn.objects.order_by("-position")[1:3])] == [3, 2]


def test_load_of_some_columns_fetches_another_when_it_is_asked_for(source):
    insert([turn(source, 1, text="left out")])
    (row,) = load(Turn.objects.all(), "id", "key")
    assert "text" in row.get_deferred_fields()
    assert row.text == "left out"


@pytest.mark.parametrize("rows", [Turn.objects.none(), Turn.objects.filter(pk__in=[])])
def test_load_of_a_query_that_can_match_nothing_is_empty(source, rows):
    insert([turn(source, 1)])
    assert load(rows) == []


def test_update_saves_the_named_columns_and_no_others(source):
    insert(rows := [turn(source, number, text="old", speaker="Ada") for number in range(2)])
    project = Project.objects.create(root="/srv/beds", name="beds")
    for row in rows:
        row.text, row.speaker, row.project_id = f"new {row.position}", "Bo", project.pk

    update(rows, ["text", "project"])

    assert list(Turn.objects.order_by("pk").values_list("text", "speaker", "project")) == [
        ("new 0", "Ada", project.pk),
        ("new 1", "Ada", project.pk),
    ]


def test_among_takes_more_values_than_a_statement_has_places_for(source):
    insert([turn(source, 39_999)])
    assert Turn.objects.filter(key__in=among([f"k{n}" for n in range(40_000)])).count() == 1


@pytest.mark.parametrize("key", ["it's", '"]) OR 1=1', "%s", "日本", "a\\b"])
def test_among_takes_any_text_as_a_value(key):
    for each in (key, "other"):
        Source.objects.create(key=each, path="/a")
    assert [source.key for source in Source.objects.filter(key__in=among([key]))] == [key]


def test_json_that_recurs_is_parsed_once_even_with_half_a_surrogate_pair():
    parsed = []
    cues_of = once_each(lambda data: parsed.append(data) or tuple(data["cues"]))
    cues = [cues_of({"cues": [cue]}) for cue in ("in May", "\ud800", "in May", "\ud800")]
    assert cues == [("in May",), ("\ud800",)] * 2
    assert len(parsed) == 2
