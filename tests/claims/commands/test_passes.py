"""What `validity`, `redate`, `consolidate`, `ingest`, `import` and `export` tell the owner."""

import json
import os
import threading

from claims.management.commands import validity
from claims.models import Claim
from tests.claims.sources.files import write
from tests.factories import claim, event, seed_claim, seed_mention


def test_validity_shows_its_first_changes_and_a_dry_run_makes_none(command, monkeypatch):
    monkeypatch.setattr(validity, "_SHOWN", 1)
    lines = [{"text": f"In {year} the user interned at a lab."} for year in (2018, 2019)]
    imported = command("import", "-", stdin="".join(json.dumps(line) + "\n" for line in lines))
    assert (
        imported.out.startswith("Claims added: 2. Already in the store: 0.")
        and "validity" in imported.out
    )
    text, when, more, rule, summary = command("validity", "--dry-run").out.splitlines()
    assert (text[3:7], more, rule.split()[0]) == (when[-4:], "These are the first 1 changes.", "2")
    assert summary.startswith("Dry run. Examined: 2. Dated: 2.")
    assert not Claim.objects.exclude(basis="").exists()


def test_redate_shows_each_move_and_a_dry_run_makes_none(command, tmp_path):
    note = write(tmp_path / "loose.txt", "I sold the bike yesterday.")
    assert "No date was found in" in command("ingest", note).err
    flags = "--source", note, "--said-at", "2020-10-07"
    assert command("redate", *flags, "--dry-run").out.splitlines()[1:] == [
        "  undated -> happened on Tue 6 Oct 2020",
        "Dry run of 1 turn. Anchors moved: 1. Mentions added: 0, withdrawn: 0.",
    ]
    assert claim("bike").anchor is None


def test_consolidate_counts_what_it_would_do_and_then_does_it(command):
    seed_mention("Sam rowed.", event("2020-10-06"))
    assert command("consolidate", "--dry-run").out.startswith("Dry run, claims: 1 added")
    assert not Claim.objects.exists()
    assert [command("consolidate", "--json").json["added"] for _ in range(2)] == [1, 0]


def test_ingest_names_five_undated_files_and_counts_the_rest(command, tmp_path):
    for name in "abcdefg":
        write(tmp_path / f"{name}.txt", f"Notes on {name}.")
    ran = command("ingest", tmp_path)
    assert (ran.status, ran.err.count(".txt")) == (0, 5) and " and 2 more. Give one with" in ran.err
    assert ran.out.startswith("Files: 7 read, 0 unchanged, 0 skipped, 0 failed.")


def test_an_import_with_a_bad_line_keeps_the_rest_and_fails(command):
    ran = command(
        "import",
        "-",
        "--json",
        stdin='{"text": "Sam rowed."}\n{"text": \n{"text": "Ana sailed."}\n',
    )
    assert (ran.status, ran.json["added"], Claim.objects.count()) == (1, 2, 2)
    assert ", line 2: " in ran.err


def test_an_export_goes_through_a_named_pipe_and_leaves_it_a_pipe(command, tmp_path):
    seed_claim("Sam rowed.")
    pipe, received = tmp_path / "pipe", []
    os.mkfifo(pipe)
    reader = threading.Thread(target=lambda: received.append(pipe.read_text()), daemon=True)
    reader.start()
    assert command("export", pipe).status == 0
    reader.join(10)
    assert pipe.is_fifo() and "Sam rowed." in received[0]
