"""Export and import, between stores and from other products."""

import json
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from claims.extract.backfill import RULES_VERSION
from claims.models import Claim, Closure, Mention, Preferences, Turn
from memoryweb.evals.scratch import scratch_store
from tests.factories import FIXTURES, claim, readings, say

EXPORTS = FIXTURES / "exports"
two_stores = pytest.mark.django_db(transaction=True)


def contents():
    claims = [
        (c.key, c.text, c.status, c.successor, c.anchor) for c in Claim.objects.order_by("key")
    ]
    return claims, [model.objects.count() for model in (Turn, Mention, Closure)]


def write(path, *lines):
    path.write_text("".join(f"{x if isinstance(x, str) else json.dumps(x)}\n" for x in lines))
    return path


@two_stores
def test_nothing_is_lost_and_a_second_import_adds_nothing(command, tmp_path):
    command("ingest", FIXTURES / "stories/trip-vs-move/sessions", FIXTURES / "claude-code/projects")
    command("import", EXPORTS / "particles-api.json")
    command("validity")
    Preferences(pk=1).save()  # as a scratch store has
    before, first, second = contents(), tmp_path / "1.jsonl", tmp_path / "2.jsonl"
    assert Claim.objects.filter(status="retired").exists()
    assert command("export", first).status == 0
    with scratch_store():
        assert command("import", first, "--json").json["added"] == len(before[0])
        assert command("import", first, "--json").json["added"] == 0
        assert contents() == before
        assert command("redate", "--json").status == 0 and contents() == before
        command("export", second)
    once, again = ([*map(json.loads, f.read_bytes().splitlines())] for f in (first, second))
    assert once == again


@two_stores
def test_two_machines_come_to_share_one_memory(command, tmp_path):
    say("I live in Delhi.", "2026-01-05")
    say("I met Ana yesterday.", "2026-03-03")
    command("export", tmp_path / "laptop.jsonl")
    with scratch_store():
        say("I met Ana yesterday.", "2026-03-03")
        say("I moved to Mumbai today.", "2026-10-09")
        command("import", tmp_path / "laptop.jsonl")
        command("export", tmp_path / "desktop.jsonl")
        theirs = contents()
    command("import", tmp_path / "desktop.jsonl")
    assert contents() == theirs
    assert (claim("delhi").status, claim("delhi").end) == ("retired", date(2026, 10, 9))
    assert claim("ana").mentions.count() == 1


def test_import_dates_nothing_and_the_backfill_leaves_other_anchors_alone(command, tmp_path):
    as_of = {"basis": "as-of", "kind": "state", "start": "2026-02-01"}
    lines = write(
        tmp_path / "in.jsonl",
        {"text": "In 2019 the user interned at a lab."},
        {"text": "The user swam yesterday.", "said_at": "2026-10-14"},
        {"text": "The user has rowed since 2020.", "anchor": as_of},
    )
    command("import", lines)
    assert command("validity", "--dry-run", "--json").json["dated"] == 2
    assert Claim.objects.exclude(basis="").count() == 1
    report = command("validity", "--json").json
    assert (report["dated"], report["rules_version"]) == (2, RULES_VERSION)
    assert readings("2026-10-13", "swam") == readings("2019", "interned") == ["began"]
    assert (claim("rowed").basis, claim("interned").basis) == ("as-of", "prose")
    assert command("validity", "--json").json["changes"] == []


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("particles-bundle", 11),
        ("particles.jsonl", 11),
        ("particles-api.json", 12),
        ("mem0.json", 12),
    ],
)
def test_another_products_time_of_storing_is_no_said_at(command, name, count):
    assert command("import", EXPORTS / name).status == 0
    assert Claim.objects.count() == count
    assert not Turn.objects.exclude(said_on=None).exists()
    assert claim("ålesund").status == "active"


def test_the_forms_of_one_particles_store_merge(command):
    for name in ("particles-bundle", "particles.jsonl", "particles-api.json"):
        command("import", EXPORTS / name)
    assert Claim.objects.count() == 12 and claim("utrecht").status == "retired"


def test_a_bad_line_is_named_and_the_rest_go_in(command, tmp_path):
    bad_anchor = {"text": "Two.", "anchor": {"basis": "prose", "kind": "era", "start": "2020"}}
    ran = command("import", write(tmp_path / "in.jsonl", {"text": "One."}, "{oops", bad_anchor, []))
    assert ran.status == 1 and Claim.objects.count() == 1
    assert "line 2" in ran.err and "line 3" in ran.err and "kind" in ran.err


def test_a_newer_format_is_refused_before_anything_is_stored(command, tmp_path):
    newer = {"text": "Two.", "memoryweb": {"version": 99}}
    ran = command("import", write(tmp_path / "in.jsonl", {"text": "One."}, newer))
    assert ran.status == 1 and "version 99" in ran.err and not Claim.objects.exists()


def test_the_sources_page_imports_and_exports(owner, run_jobs, settings):
    def upload(name, content):
        owner.post("/sources/import/", {"file": SimpleUploadedFile(name, content)})
        assert "Importing" in owner.get("/sources/import/state/").text
        run_jobs()
        assert list((settings.MEMORYWEB_HOME / "imports").iterdir()) == []
        return owner.get("/sources/import/state/").text

    assert "added 12 claims" in upload("mem0.json", (EXPORTS / "mem0.json").read_bytes())
    assert "No claim was found in &lt;b&gt;.txt" in upload("<b>.txt", b"Hello.")
    download = b"".join(owner.post("/sources/export/").streaming_content)
    assert "the store had 12 already" in upload("again.jsonl", download)
    assert owner.post("/sources/import/").status_code == 400
