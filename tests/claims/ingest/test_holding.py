"""Files that are copied, forked, renamed, emptied, rotated and deleted."""

import json
import os
import shutil
from datetime import date
from itertools import permutations

import pytest

from claims.consolidate.rebuild import Consolidation, consolidate_all
from claims.errors import ConflictError, InputError
from claims.ingest import changes, watch
from claims.ingest.files import missing
from claims.ingest.pipeline import ingest
from claims.models import Claim, Folder, Mention, Project, Ruling, Source, Subject, Turn
from claims.models.mentions import AbsentMention
from claims.models.sources import Copy, StaleSession
from claims.rulings.corrections import Correction
from claims.rulings.decisions import Decision
from claims.rulings.detached import detached_rulings
from claims.rulings.preferences import save_preferences
from claims.rulings.record import rule_on, undo
from claims.rulings.renames import exclude_project, merge_projects, rename_project
from memoryweb.evals.scratch import scratch_store
from tests.claims.ingest.histories import BIKE, PIE, SHED, note, prompts, rule, texts
from tests.factories import FIXTURES, chat_line, claim, say

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def claims_follow_from_mentions(db):
    yield
    assert consolidate_all() == Consolidation()


def test_a_paragraph_stays_while_any_copy_of_its_note_has_it(tmp_path):
    one, other = (note(tmp_path / name / "2026-10-09.md", BIKE, SHED) for name in "ab")
    ingest([tmp_path])
    key = rule("bike", "reject")
    note(one, SHED)
    ingest([tmp_path])
    assert (claim("bike").key, claim("bike").verdict) == (key, "reject")
    assert claim("bike").mentions.get().turn.source.path == str(other)
    note(other, SHED)
    ingest([tmp_path])
    assert texts() == ["The user painted the shed."]


def test_a_paragraph_that_leaves_one_copy_as_another_copy_arrives_stays(tmp_path):
    first = note(tmp_path / "a/2026-10-09.md", BIKE, SHED)
    ingest([tmp_path])
    key = rule("bike", "reject")
    os.utime(note(tmp_path / "b/2026-10-09.md", BIKE), (1, 1))  # so that it is read last
    note(first, SHED)
    ingest([tmp_path])
    assert (claim("bike").key, claim("bike").verdict) == (key, "reject")


@pytest.mark.parametrize("order", [*permutations(["parent", "fork", "backup"]), ("",)])
def test_the_parent_gets_the_credit_in_any_order(tmp_path, order):
    prompts(tmp_path / "backup/z.jsonl", "z", {1: BIKE})
    prompts(tmp_path / "parent/z.jsonl", "z", {1: BIKE, 2: SHED, 3: "I fed the hens today."})
    prompts(tmp_path / "fork/a.jsonl", "a", {1: BIKE, 2: SHED, 9: PIE})
    for name in order:
        ingest([tmp_path / name])
    homes = [claim(word).mentions.get().turn.source.path for word in ("bike", "shed", "pie")]
    assert [home.split("/")[-2] for home in homes] == ["parent", "parent", "fork"]
    assert [claim(word).session for word in ("bike", "shed", "pie")] == ["z", "z", "a"]


def test_both_sessions_are_rebuilt_when_the_credit_moves(tmp_path):
    ingest([prompts(tmp_path / "fork.jsonl", "fork", {1: BIKE, 9: PIE})])
    StaleSession.objects.all().delete()
    ingest([prompts(tmp_path / "parent.jsonl", "parent", {1: BIKE})])
    assert {stale.session for stale in StaleSession.objects.all()} == {"fork", "parent"}


@pytest.mark.parametrize("order", ["ab", "ba"])
def test_where_two_files_word_a_turn_differently_the_fuller_stands(tmp_path, order):
    (tmp_path / "a").write_text(chat_line(BIKE, "2026-10-09", id="1"))
    rewritten = chat_line("I sold the canoe today.", "2026-10-09", id="1")
    (tmp_path / "b").write_text(rewritten + chat_line(PIE, "2026-10-09"))
    for name in order:
        ingest([tmp_path / name])
    assert texts() == ["The user baked a pie.", "The user sold the canoe."]


@pytest.mark.parametrize("edited", [False, True])
def test_a_renamed_note_is_the_same_source_and_its_claims_move_to_the_new_day(tmp_path, edited):
    old = note(tmp_path / "2026-12-22 run.md", BIKE, SHED)
    ingest([tmp_path])
    keys = claim("bike").key, rule("shed", "reject")
    new = old.rename(tmp_path / "2026-12-24 run.md")
    if edited:
        note(new, BIKE, SHED, PIE)
    report = ingest([new])
    assert (report.moved, report.missing) == (1, [])
    assert (claim("bike").key, claim("shed").key) == keys
    assert (claim("bike").start, claim("shed").verdict) == (date(2026, 12, 24), "reject")
    assert [source.path for source in Source.objects.all()] == [str(new)]
    assert Ruling.objects.get().before["source"] == Source.objects.get().key


def test_a_moved_folder_keeps_its_sources_and_the_dates_given_for_them(tmp_path):
    prompts(tmp_path / "old/s.jsonl", "s", {1: BIKE})
    note(tmp_path / "old/loose.txt", "I painted the shed yesterday.")
    ingest([tmp_path], said_at=date(2026, 5, 2))
    shutil.move(tmp_path / "old", tmp_path / "new")
    report = ingest([tmp_path])
    assert (report.moved, report.turns, report.claims) == (2, 0, Consolidation())
    assert {source.path.split("/")[-2] for source in Source.objects.all()} == {"new"}
    assert claim("shed").start == date(2026, 5, 1)


def test_a_new_note_from_the_same_template_is_not_a_deleted_one(tmp_path):
    template = ["Questions for the evening:", "What went well?", "What could be better?"]
    old = note(tmp_path / "2026-10-09.md", *template, BIKE)
    ingest([tmp_path])
    old.unlink()
    note(tmp_path / "2026-10-10.md", *template, PIE)
    assert ingest([tmp_path]).missing == [str(old)]
    assert claim("bike").start == date(2026, 10, 9)


def test_a_renamed_chat_with_no_session_is_not_doubled(tmp_path):
    line = {"speaker": "user", "text": BIKE, "said_at": "2026-10-09"}
    (old := tmp_path / "a.jsonl").write_text(json.dumps(line) + "\n")
    ingest([tmp_path])
    key = claim("bike").key
    old.rename(tmp_path / "b.jsonl")
    ingest([tmp_path])
    assert (Turn.objects.get().session, claim("bike").key) == ("b", key)


def test_what_a_model_found_follows_a_rename_and_is_placed_again(tmp_path):
    old = note(tmp_path / "2026-12-22.md", BIKE)
    ingest([tmp_path])
    Turn.objects.update(extractor="claude")
    Mention.objects.update(extractor="claude", text="The user parted with the bike.")
    old.rename(tmp_path / "2026-12-24.md")
    ingest([tmp_path])
    assert (Turn.objects.get().extractor, claim("parted").start) == ("claude", date(2026, 12, 24))


def test_an_edited_note_that_is_dropped_again_replaces_the_first(run_jobs):
    for text in (BIKE, "I sold the old canoe today."):
        watch.add_upload("2026-10-09.md", [text.encode()])
        run_jobs()
    assert texts() == ["The user sold the old canoe."]
    watch.add_upload("2026-10-09.md", [b"Meera flew to Oslo yesterday."])  # another's note
    run_jobs()
    assert len(texts()) == Source.objects.count() == 2


def test_a_missing_note_waits_for_a_choice_and_comes_back_with_its_ruling(tmp_path, command):
    path = note(tmp_path / "2026-10-09.md", BIKE)
    ingest([tmp_path])
    key = rule("bike", "reject")
    with pytest.raises(ConflictError, match="no missing note"):
        missing.withdraw_notes(Source.objects.all())
    path.unlink()
    ran = command("ingest", tmp_path, "--json")
    assert (ran.status, ran.json["missing"], "--missing" in ran.err) == (0, [str(path)], True)
    assert claim("bike")
    assert command("ingest", tmp_path, "--missing", "withdraw", "--json").json["claims"]["removed"]
    assert (texts(), Source.objects.count()) == ([], 0)
    ingest([note(path, BIKE)])
    assert (claim("bike").key, claim("bike").verdict) == (key, "reject")


def test_a_kept_note_is_not_asked_about_again(tmp_path, command):
    path = note(tmp_path / "2026-10-09.md", BIKE)
    ingest([tmp_path])
    path.unlink()
    command("ingest", tmp_path, "--missing", "keep")
    assert (ingest([tmp_path]).missing, len(texts())) == ([], 1)


@pytest.mark.parametrize("ids", [False, True], ids=["no ids", "ids that start over"])
def test_a_rotated_log_loses_nothing(tmp_path, ids):
    def log(day, *said):
        turns = ({"speaker": "user", "text": text, "said_at": day} for text in said)
        lines = (turn | ({"id": n} if ids else {}) for n, turn in enumerate(turns, 1))
        (tmp_path / "chat.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
        ingest([tmp_path])

    log("2026-10-09", BIKE, SHED)
    log("2026-10-10", PIE)
    assert [t.text for t in Turn.objects.order_by("position")] == [BIKE, SHED, PIE]
    log("2026-10-10", PIE, "I fed the hens today.")
    assert len(texts()) == 4


@pytest.mark.parametrize("verdict", ["confirm", "reject", "discard", "correct", "split"])
def test_a_ruling_survives_a_note_that_is_briefly_empty(tmp_path, verdict):
    path = note(tmp_path / "2026-10-09.md", BIKE, SHED)
    ingest([path])
    halves = Correction("The user sold the frame."), Correction("The user sold the wheels.")
    fields = {"correct": {"correction": Correction(when="2019")}, "split": {"parts": halves}}
    rule("bike", verdict, **fields.get(verdict, {}))
    before = sorted(Claim.objects.values_list("key", "text", "verdict", "start"))
    ingest([note(path)])
    assert (texts(), detached_rulings().count()) == ([], 1)
    ingest([note(path, f"{PIE[:-1]}? {BIKE}", SHED)])
    assert sorted(Claim.objects.values_list("key", "text", "verdict", "start")) == before
    assert (detached_rulings().count(), AbsentMention.objects.count()) == (0, 0)


def test_a_ruling_that_was_dropped_meanwhile_does_not_come_back(tmp_path):
    ingest([path := note(tmp_path / "2026-10-09.md", BIKE)])
    made = rule_on(claim("bike").key, Decision(Ruling.Verdict.REJECT)).ruling
    ingest([note(path)])
    undo(made.key)
    ingest([note(path, BIKE)])
    assert (claim("bike").verdict, claim("bike").start) == ("", date(2026, 10, 9))


def test_a_claim_keeps_its_id_through_an_edit_and_its_reversal(tmp_path):
    ingest([path := note(tmp_path / "2026-10-09.md", BIKE)])
    key = claim("bike").key
    for paragraphs in ([f"{BIKE} {SHED}"], [f"{BIKE} {SHED}", BIKE], [BIKE]):
        ingest([note(path, *paragraphs)])
        assert Mention.objects.filter(key=key[2:]).exists() or paragraphs == [BIKE]
    assert texts() == ["The user sold the bike."]


def test_a_ruling_does_not_jump_to_the_same_sentence_on_another_day(tmp_path):
    days = ["# 2026-10-08", BIKE, "# 2026-10-09", BIKE]
    ingest([path := note(tmp_path / "journal.md", *days)])
    rule_on(Claim.objects.get(start="2026-10-08").key, Decision(Ruling.Verdict.REJECT))
    for paragraphs in (days[2:], [*days[2:], SHED]):
        ingest([note(path, *paragraphs)])
        assert (claim("bike").start, claim("bike").verdict) == (date(2026, 10, 9), "")


def test_a_new_date_order_dates_headings_and_names_again(tmp_path, run_jobs):
    ingest([note(tmp_path / "log.md", "# 03/04/2026", BIKE), note(tmp_path / "05-06-2026.md", PIE)])
    keys = claim("bike").key, claim("pie").key
    for order, days in ("dmy", ["2026-04-03", "2026-06-05"]), ("mdy", ["2026-03-04", "2026-05-06"]):
        save_preferences(date_order=order)
        watch.tend()
        run_jobs()
        assert [str(claim(word).start) for word in ("bike", "pie")] == days
        assert (claim("bike").key, claim("pie").key) == keys


def test_an_upgrade_reads_no_new_text_that_nobody_asked_for(tmp_path):
    ingest([path := note(tmp_path / "2026-10-09.md", BIKE)])
    note(path, BIKE, SHED)
    Source.objects.update(reading=1)
    assert say(PIE, "2026-10-10").read_again == 1
    assert texts() == ["The user baked a pie.", "The user sold the bike."]


def test_two_records_on_one_line_are_both_read(tmp_path):
    first, second = chat_line(BIKE, "2026-10-09"), chat_line(PIE, "2026-10-09")
    (tmp_path / "chat.jsonl").write_text(first.strip() + second + first.strip() + '{"cut\n')
    assert [problem.line for problem in ingest([tmp_path]).problems] == [2]
    assert len(texts()) == 2


@pytest.mark.parametrize("excluded", ["kept", "merged"])
def test_a_merge_neither_lifts_an_exclusion_nor_spreads_it(tmp_path, excluded):
    kept, merged = (Project.objects.create(root=f"/srv/{n}", name=n) for n in ("kept", "merged"))
    exclude_project(Project.objects.get(name=excluded), True)
    merge_projects(kept, merged)
    rename_project(kept, "both")
    prompts(tmp_path / "a.jsonl", "a", {1: BIKE}, "/srv/kept")
    prompts(tmp_path / "b.jsonl", "b", {2: PIE}, "/srv/merged")
    ingest([tmp_path])
    assert texts() == ["The user baked a pie." if excluded == "kept" else "The user sold the bike."]
    assert Claim.objects.get().project.name == "both"


def test_a_project_renamed_to_a_persons_name_and_back_does_not_swallow_her(tmp_path, run_jobs):
    ingest([prompts(tmp_path / "a.jsonl", "a", {1: "We decided to use SQLite for the cache."})])
    say("I met Meera yesterday.", "2026-10-09")
    for name in ("Meera", "garden"):
        rename_project(Project.objects.get(), name)
        run_jobs()
    named = Claim.objects.filter(namings__subject=Subject.objects.get(name="Meera"))
    assert [each.text for each in named] == ["The user met Meera."]
    assert Project.objects.get().former_names == ["Meera", "beds"]


def test_what_cannot_be_read_is_not_watched(tmp_path, command):
    (tmp_path / "paper.pdf").write_bytes(b"%PDF-1.7\n")
    os.mkfifo(tmp_path / "pipe")
    ingest([note(tmp_path / "secret.md", BIKE)])
    command("forget", "--source", tmp_path / "secret.md", "--yes")
    causes = {"paper.pdf": "no known format", "pipe": "regular file", "secret.md": "was forgotten"}
    for name, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            watch.add_folder(str(tmp_path / name))
    assert not Folder.objects.exists()


def test_one_bad_folder_does_not_stop_the_others(tmp_path, run_jobs):
    os.mkfifo(tmp_path / "pipe")
    for name in ("empty", "notes"):
        (tmp_path / name).mkdir()
    for name in ("pipe", "empty", "notes"):
        Folder.objects.create(path=tmp_path / name)
    note(tmp_path / "notes/2026-10-09.md", BIKE)
    changes.Changes().look()
    watch.tend()
    run_jobs()
    pipe, empty, notes = (folder.error for folder in Folder.objects.order_by("pk"))
    assert ("regular file" in pipe, "holds no" in empty, notes) == (True, True, "")
    assert claim("bike")


def test_an_upgrade_drops_what_a_reader_now_passes_over_but_not_what_a_file_lost(tmp_path):
    said = {1: BIKE, 2: SHED, 3: "I fed the hens today.", 4: PIE}
    ingest([path := prompts(tmp_path / "s.jsonl", "s", said)])
    Source.objects.update(reading=1)
    ingest([prompts(path, "s", {2: SHED, 4: PIE})])
    assert [turn.text for turn in Turn.objects.filter(role="owner").order_by("position")] == [
        BIKE,
        SHED,
        PIE,
    ]


@pytest.mark.parametrize("rekeyed", [False, True])
@pytest.mark.parametrize(("verdict", "stays"), [("confirm", True), ("reject", False)])
def test_a_confirmed_claim_outlasts_rules_that_no_longer_find_it(
    tmp_path, monkeypatch, verdict, stays, rekeyed
):
    ingest([path := note(tmp_path / "2026-10-09.md", BIKE)])
    key = rule("bike", verdict)
    Source.objects.update(reading=1)
    monkeypatch.setattr("claims.extract.rules.extract", lambda *_: [])
    ingest([note(path, f"Well. {BIKE}") if rekeyed else path])
    assert [c.key for c in Claim.objects.all()] == [key] * stays
    assert detached_rulings().exists() != stays
    assert all(m.turn.text[m.start : m.end] == m.quote for m in Mention.objects.all())


@pytest.mark.parametrize(
    ("opening", "left"), [("_**Assistant**_", 1), ("> aider\n> Aider v0.82.0", 1), ("> Hello", 2)]
)
def test_a_misread_transcript_that_is_gone_is_known_by_its_marks(tmp_path, opening, left):
    ingest([path := note(tmp_path / "2026-10-09.md", "Why?", BIKE)])
    path.unlink()
    Turn.objects.filter(position=0).update(text=opening)
    Source.objects.update(reading=1)
    say(PIE, "2026-10-10")
    assert len(texts()) == left


def test_a_real_fork_gives_the_same_mentions_in_either_order():
    files = sorted(FIXTURES.glob("claude-code/projects/*tidewatch/[68]*.jsonl"))
    stores = []
    for order in (files, files[::-1]):
        with scratch_store():
            assert [ingest([path]).read_again for path in order] == [0, 0]
            assert Copy.objects.exists()
            columns = ("key", "text", "meaning", "claim_id", "turn__session", "turn__position")
            stores.append(list(Mention.objects.order_by("key").values_list(*columns)))
    assert stores[0] == stores[1]


@pytest.mark.parametrize("cut_first", [True, False])
def test_a_ruling_awaits_its_passage_through_a_rename_to_another_date(tmp_path, cut_first):
    ingest([path := note(tmp_path / "2026-10-01.md", SHED, PIE, BIKE)])
    key = rule("bike", "reject")
    note(path, SHED, PIE)
    if cut_first:
        ingest([tmp_path])
    path = path.rename(tmp_path / "2026-10-03.md")
    ingest([tmp_path])

    ingest([note(path, SHED, PIE, BIKE)])

    assert (claim("bike").key, claim("bike").verdict) == (key, "reject")
