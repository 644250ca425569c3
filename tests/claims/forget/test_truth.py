"""Forgetting says what stays, reaches what was made from the words, and checks itself."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from django.db import connection

from claims.forget import requests as forget
from claims.ingest.pipeline import ingest
from claims.models import Claim, Embedding, Folder, Job, Project, Ruling, Source, Subject, Turn
from claims.models.mentions import AbsentMention
from claims.models.overrides import Override
from claims.models.questions import Question, Trace
from claims.models.word_index import Segment
from claims.models.work import WorkEdit, WorkPiece, WorkSession
from claims.rulings.renames import exclude_project
from claims.work.edits import retitle
from tests.claims.forget.test_forget import SECRET, TRANSCRIPTS, tables_holding
from tests.claims.ingest.histories import BIKE, PIE, SHED, note, prompts, rule, save, texts
from tests.factories import chat_line, claim, say, seed_claim

pytestmark = pytest.mark.django_db


@pytest.fixture
def forked(tmp_path):
    parent = prompts(tmp_path / "parent.jsonl", "parent", {1: SECRET, 2: SHED})
    fork = prompts(tmp_path / "fork.jsonl", "fork", {1: SECRET, 9: PIE})
    ingest([tmp_path])
    return {"parent": parent, "fork": fork}


@pytest.mark.parametrize(("gone", "other"), [("parent", "fork"), ("fork", "parent")])
def test_what_another_file_holds_stays_with_its_ruling_and_is_named(command, forked, gone, other):
    key = rule("zanzibar", "reject")
    foretold = command("forget", "--source", forked[gone], "--dry-run")
    assert f"{forked[other]} (1 of its" in foretold.out and "--everywhere" in foretold.out
    done = command("forget", "--source", forked[gone], "--yes")
    assert (done.status, "same words stay" in done.out) == (0, True)
    stays = claim("zanzibar")
    assert (stays.key, stays.verdict, stays.session) == (key, "reject", other)
    assert (len(texts()), tables_holding(f"{gone}.jsonl")) == (2, [])
    assert [row.session for row in WorkSession.objects.exclude(session=other)] == []
    assert command("forget", "--source", forked[other], "--yes", "--json").json["elsewhere"] == []
    assert tables_holding("zanzibar") == []


def test_everywhere_takes_the_same_turns_out_of_other_files_and_no_more(command, forked, tmp_path):
    shutil.copy(forked["parent"], tmp_path / "backup.jsonl")
    ingest([tmp_path])
    report = command("forget", "--source", forked["parent"], "--everywhere", "--yes", "--json").json
    assert (report["claims"], report["sources"], report["elsewhere"]) == (2, 2, [])
    prompts(forked["fork"], "fork", {1: SECRET, 9: PIE, 10: BIKE})
    ingest([tmp_path])
    assert tables_holding("zanzibar") == []
    assert texts() == ["The user baked a pie.", "The user sold the bike."]


def test_a_note_under_another_name_is_named_and_then_survives_its_own_rename(command, tmp_path):
    one, other = (note(tmp_path / name, "# 2026-10-08", SECRET) for name in ("a.md", "b.md"))
    ingest([tmp_path])
    report = command("forget", "--source", one, "--yes", "--json").json
    assert (report["claims"], [h["path"] for h in report["elsewhere"]]) == (0, [str(other)])
    ingest([other.rename(tmp_path / "c.md")])
    assert claim("zanzibar")


def test_a_renamed_note_is_forgotten_by_its_new_name(command, tmp_path):
    ingest([old := note(tmp_path / "2026-10-08.md", SECRET)])
    ingest([new := old.rename(tmp_path / "2026-10-09.md")])
    assert f"has moved. Name it as '{new}'" in command("forget", "--source", old, "--yes").err
    assert command("forget", "--source", new, "--yes").status == 0
    assert tables_holding("zanzibar") == []


@pytest.mark.parametrize("what", ["claim", "source"])
def test_a_rename_to_another_date_brings_nothing_back(command, tmp_path, what):
    ingest([path := note(tmp_path / "2026-10-08.md", SECRET, BIKE)])
    command("forget", f"--{what}", claim("zanzibar").key if what == "claim" else path, "--yes")
    ingest([path := path.rename(tmp_path / "2026-10-20.md")])
    ingest([note(path, SECRET, BIKE, PIE)])
    assert (tables_holding("zanzibar"), len(texts())) == ([], 2 if what == "claim" else 0)
    if what == "source":
        command("forget", "--source", path, "--allow-again")
        ingest([path])
        assert len(texts()) == 3


@pytest.mark.parametrize("other_exists", [True, False])
def test_the_forgotten_files_wording_of_a_shared_turn_does_not_stay(
    command, tmp_path, other_exists
):
    fuller = save(tmp_path / "a", chat_line(SECRET, "2026-10-09", id="1") + chat_line(PIE, None))
    other = save(tmp_path / "b", chat_line(BIKE, "2026-10-09", id="1"))
    ingest([fuller, other])
    if not other_exists:
        other.unlink()
    assert command("forget", "--source", fuller, "--yes").status == 0
    assert (tables_holding("zanzibar"), len(texts())) == ([], other_exists)


def test_a_claims_words_in_other_files_are_named_and_can_go_too(command, tmp_path):
    say(SECRET, "2026-10-08")
    reply = chat_line(f"Hello. You wrote: {SECRET.lower()} Bye.", "2026-11-01", "assistant")
    ingest([echo := save(tmp_path / "echo.jsonl", reply + chat_line(PIE, "2026-11-01"))])
    asked = "forget", "--claim", claim("zanzibar").key, "--json"
    assert [h["path"] for h in command(*asked, "--dry-run").json["elsewhere"]] == [str(echo)]
    assert command(*asked, "--everywhere", "--yes").json["elsewhere"] == []
    assert tables_holding("zanzibar") == []
    assert Turn.objects.get(role="agent").text.startswith("Hello.") and claim("pie")


def test_a_question_that_names_the_claim_is_announced_and_goes(command):
    say("I started therapy yesterday.", "2026-10-08")
    say("I started the novel yesterday.", "2026-10-08")
    asked = ["When did I begin therapy?", "What did I do in October?", "What have I started?"]
    for key, text in enumerate(asked):
        Question.objects.create(key=key, text=text, job=Job.objects.create(state="done"))
    Trace.objects.create(question=Question.objects.get(key=1), mention=claim("therapy").key[2:])
    ran = command("forget", "--claim", claim("therapy").key, "--yes")
    assert asked[0] in ran.out and "1 saved answer" in ran.out
    left = Question.objects.order_by("key").values_list("text", "erased")
    assert list(left) == [(asked[1], True), (asked[2], False)]


def test_an_answer_that_quotes_a_turn_goes_with_that_turn_and_no_other(command, tmp_path):
    ingest([one := note(tmp_path / "a.md", "Why Zanzibar?"), note(tmp_path / "b.md", "Why not?")])
    for turn in Turn.objects.all():
        job = Job.objects.create(state="done")
        asked = Question.objects.create(key=turn.key, text="Why?", prose=turn.text, job=job)
        Trace.objects.create(question=asked, mention=turn.key)
    assert command("forget", "--source", one, "--yes", "--json").json["answers"] == 1
    assert sorted(question.prose for question in Question.objects.all()) == ["", "Why not?"]


def test_rulings_on_a_passage_that_had_left_the_note_go_with_the_note(command, tmp_path):
    ingest([path := note(tmp_path / "2026-10-08.md", SECRET, BIKE)])
    rule("zanzibar", "reject")
    ingest([note(path, BIKE)])
    command("forget", "--source", path, "--yes")
    assert (tables_holding("zanzibar"), Ruling.objects.count()) == ([], 0)
    assert not AbsentMention.objects.exists()


def test_a_ruling_on_another_claim_stays_without_the_words_that_it_quoted(command):
    say(SECRET, "2026-10-08")
    say(BIKE, "2026-10-08")
    rule("bike", "reject", reason=f"Not then: {SECRET}")
    command("forget", "--claim", claim("zanzibar").key, "--yes")
    assert (tables_holding("zanzibar"), claim("bike").verdict) == ([], "reject")


def test_sessions_pieces_and_their_titles_go(command):
    command("ingest", TRANSCRIPTS)
    piece = WorkPiece.objects.filter(project__name="tidewatch").earliest("key")
    retitle(piece.key, "The Zanzibar job")
    assert {"WorkPiece", "WorkSession"} <= set(tables_holding("causeway"))
    command("forget", "--project", "tidewatch", "--yes")
    assert tables_holding("causeway") == tables_holding("zanzibar") == []
    assert not WorkEdit.objects.exists() and WorkPiece.objects.exists()


def test_a_forgotten_commit_leaves_its_piece_and_its_session(command):
    command("ingest", TRANSCRIPTS)
    subject = "Warn when the causeway floods"
    commit = Claim.objects.get(topic="commit", text__contains=subject)
    assert command("forget", "--claim", commit.key, "--everywhere", "--yes").status == 0
    assert tables_holding(subject) == []


def test_it_does_not_report_success_while_the_words_are_somewhere(command, owner, run_jobs):
    say(SECRET, "2026-10-08")
    left = Override.objects.create(key="o", rule="x", becomes="undated", grounds=SECRET)
    forget.forget_claim(claim("zanzibar").key)
    run_jobs()
    page = owner.get("/forget/").text
    assert "still in the table claims_override" in page and "is gone" not in page
    assert "Job" not in tables_holding("zanzibar")
    left.delete()
    owner.post("/forget/")
    run_jobs()
    assert "All that you asked to forget is gone" in owner.get("/forget/").text


def test_a_forgotten_projects_name_does_not_return_among_the_files(command, tmp_path):
    own = tmp_path / "-srv-quokka"
    prompts(own / "a.jsonl", "a", {1: BIKE}, "/srv/quokka")
    save(own / "empty.jsonl", "")
    ingest([tmp_path])
    Folder.objects.create(path=own)
    exclude_project(Project.objects.get(), True)
    ingest([prompts(tmp_path / "quokka-withheld.jsonl", "w", {2: SHED}, "/srv/quokka")])
    command("forget", "--project", "quokka", "--yes")
    assert tables_holding("quokka") == []
    save(own / "later.jsonl", "")
    prompts(tmp_path / "quokka-copy.jsonl", "c", {3: PIE}, "/srv/quokka")
    assert ingest([tmp_path]).forgotten == 5
    assert tables_holding("quokka") == []
    command("forget", "--project", "/srv/quokka", "--allow-again")
    ingest([tmp_path])
    assert len(texts()) == 3


def test_the_pages_say_what_stays_and_offer_to_forget_it_there_too(owner, forked, run_jobs):
    url = f"/forget/sources/{Source.objects.get(path=forked['parent']).pk}/"
    assert str(forked["fork"]) in owner.get(url).text
    wider = owner.get(url, {"everywhere": "yes"}).text
    assert "2 claims" in wider and str(forked["fork"]) not in wider
    owner.post(url)
    assert "Waiting" in owner.get("/forget/", headers={"HX-Request": "true"}).text
    run_jobs()
    page = owner.get("/forget/").text
    assert "other files hold" in page and str(forked["fork"]) in page

    url = f"/forget/claims/{claim('zanzibar').key}/"
    assert "Zanzibar" in owner.get(url).text
    owner.post(url, {"everywhere": "yes"})
    url = f"/forget/projects/{Project.objects.get().pk}/"
    assert "1 claim," in owner.get(url).text
    owner.post(url)
    run_jobs()
    assert "is gone" in owner.get("/forget/").text and texts() == []


@pytest.mark.parametrize(
    "arguments",
    [["--project", "x", "--everywhere"], ["--imported"], ["--claim", "c_1", "--allow-again"]],
)
def test_flags_that_do_not_go_together_are_a_wrong_call(command, arguments):
    assert command("forget", *arguments).status == 2


def test_a_project_that_stays_does_not_fail_the_check_by_its_path(command, tmp_path):
    ingest([path := prompts(tmp_path / "a.jsonl", "a", {1: BIKE}, "/home/dev/code/garden/beds")])
    assert command("forget", "--source", path, "--yes").status == 0


@pytest.mark.parametrize("what", ["claim", "source"])
def test_the_search_index_and_the_vectors_let_go_of_it(command, tmp_path, what):
    ingest([path := note(tmp_path / "2026-10-08.md", SECRET)])
    say(BIKE, "2026-10-08")
    Embedding.objects.bulk_create(Embedding(claim=c, vector=b"v") for c in Claim.objects.all())
    assert command("search", "zanzibar", "--json").json["passages"]
    indexed = {bytes(segment.content) for segment in Segment.objects.all()}
    name = claim("zanzibar").key if what == "claim" else path
    assert command("forget", f"--{what}", name, "--yes").status == 0
    assert indexed and indexed.isdisjoint(bytes(s.content) for s in Segment.objects.all())
    assert command("search", "zanzibar", "--json").json["passages"] == []
    assert Embedding.objects.get().claim == claim("bike")


def test_a_templates_lines_are_not_the_same_words(command, tmp_path):
    template = "What went well today?"
    first, *_ = (note(tmp_path / f"2026-10-0{day}.md", template) for day in range(1, 5))
    ingest([note(first, template, SECRET).parent])
    report = command("forget", "--source", first, "--everywhere", "--yes", "--json").json
    assert (report["sources"], Turn.objects.filter(text=template).count()) == (1, 3)


def test_a_paragraph_taken_out_of_a_copy_stays_out_when_that_is_renamed(command, tmp_path):
    one = note(tmp_path / "a/2026-10-08.md", SECRET)
    other = note(tmp_path / "b/2026-10-08.md", SECRET, BIKE)
    ingest([tmp_path])
    command("forget", "--source", one, "--everywhere", "--yes")
    ingest([other.rename(tmp_path / "b/2026-10-20.md")])
    assert (tables_holding("zanzibar"), texts()) == ([], ["The user sold the bike."])


def test_a_question_about_a_person_who_is_no_longer_known_goes(command):
    seed_claim("The user met the doctor.", subjects=("Quill",))
    Question.objects.create(key="q", text="Who is Quill?", job=Job.objects.create(state="done"))
    command("forget", "--claim", claim("doctor").key, "--yes")
    assert tables_holding("quill") == []


def test_a_name_that_only_the_forgotten_claim_used_goes_from_its_subject(command):
    seed_claim("The user rang them.", subjects=("Brightwater Insurance",))
    seed_claim("The user wrote to them.", subjects=("Brightwater",))
    assert Subject.objects.get().name == "Brightwater Insurance"
    command("forget", "--claim", claim("rang").key, "--yes")
    assert (tables_holding("insurance"), Subject.objects.get().name) == ([], "Brightwater")


def test_an_untraced_answer_and_a_detached_ruling_that_quote_the_words_go(command):
    say(SECRET, "2026-10-08")
    Question.objects.create(
        key="q", text="Why?", prose=SECRET, job=Job.objects.create(state="done")
    )
    Ruling.objects.create(key="r", before={"quote": SECRET}, after=[])
    assert command("forget", "--claim", claim("zanzibar").key, "--yes").status == 0
    assert tables_holding("zanzibar") == []


def test_nothing_is_let_back_in_unless_it_was_forgotten_to_the_end(command, tmp_path):
    ingest([path := note(tmp_path / "a.md", SECRET)])
    assert "was forgotten" in command("forget", "--source", path, "--allow-again").err
    forget.forget_sources(Source.objects.all())
    assert "still being forgotten" in command("forget", "--source", path, "--allow-again").err


def test_a_claim_whose_turn_keeps_changing_is_not_half_forgotten(command, monkeypatch):
    say(SECRET, "2026-10-08")
    monkeypatch.setattr("claims.forget.plan.Excision.still_holds", lambda _: False)
    ran = command("forget", "--claim", claim("zanzibar").key, "--yes")
    assert (ran.status, "keeps changing" in ran.err, len(texts())) == (1, True, 1)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL's files are its own")
def test_it_is_not_called_done_while_a_reader_holds_the_old_bytes(
    transactional_db, command, monkeypatch
):
    monkeypatch.setattr("claims.forget.overwrite._READERS_WAIT", 0.2)
    say(SECRET, "2026-10-08")
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as reader:
        reader.execute("BEGIN").execute("SELECT count(*) FROM claims_claim").fetchall()
        ran = command("forget", "--claim", claim("zanzibar").key, "--yes")
    assert (ran.status, "not yet overwritten" in ran.err) == (1, True)
    assert Job.objects.filter(kind="forget", state="queued").exists()
