"""Forgetting: what goes, what stays, and that nothing brings it back."""

import io
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.apps import apps
from django.db import connection

from claims.consolidate.rebuild import Consolidation, consolidate_all
from claims.errors import InputError
from claims.forget import requests as forget
from claims.ingest import watch
from claims.ingest.pipeline import ingest
from claims.ingest.redate import redate
from claims.ingest.remember import remember
from claims.models import Claim, Job, Project, Ruling, Source, Subject, Turn
from claims.models.questions import Question, Trace
from claims.query.listing.coverage import store_coverage
from tests.factories import FIXTURES, chat_line, claim, say, seed_claim

pytestmark = pytest.mark.django_db

SECRET = "Yesterday I visited the clinic in Zanzibar."
KEPT = "I adopted a cat on 3 October."
SAID = "2026-10-08T10:00:00Z"
TRANSCRIPTS = FIXTURES / "claude-code/projects"


def tables_holding(word):
    models = apps.get_models(include_auto_created=True)
    return [m.__name__ for m in models if word.lower() in str([*m.objects.values_list()]).lower()]


def texts():
    return set(Claim.objects.values_list("text", flat=True))


@pytest.fixture
def chat(tmp_path):
    path = tmp_path / "chat.jsonl"
    echo = chat_line(f"You said: {SECRET} Noted.", "2026-10-08T10:00:05Z", "assistant")
    path.write_text(chat_line(f"{SECRET} {KEPT}", SAID, id="1") + echo)
    ingest([path])
    return path


def forget_claim(command, *words):
    ran = command("forget", "--claim", claim(*words).key, "--yes", "--json")
    assert ran.status == 0, ran.err
    return ran.json


def test_a_claim_goes_from_every_table_and_its_neighbour_stays(command, chat):
    kept = claim("cat")
    assert {"Turn", "Mention", "Claim"} <= set(tables_holding("zanzibar"))
    assert forget_claim(command, "zanzibar")["claims"] == 1
    assert tables_holding("zanzibar") == []
    assert (claim("cat").key, claim("cat").anchor) == (kept.key, kept.anchor)
    assert store_coverage().active == Claim.objects.count() == 1
    assert consolidate_all() == Consolidation()


def test_no_ingest_copy_or_new_extraction_brings_a_claim_back(command, chat):
    forget_claim(command, "zanzibar")
    chat.write_text(chat.read_text() + chat_line("I sold the bike today.", "2026-10-09"))
    ingest([chat, shutil.copy(chat, chat.with_name("copy.jsonl"))])
    say(SECRET.upper(), SAID, session="another name")
    redate()
    assert tables_holding("zanzibar") == []
    assert Claim.objects.count() == 2


def test_the_same_words_on_another_day_are_news(command, chat):
    forget_claim(command, "zanzibar")
    say(SECRET, "2026-11-20")
    assert str(claim("zanzibar").start) == "2026-11-19"


def test_an_edited_and_renamed_note_does_not_bring_it_back(command, tmp_path):
    note = tmp_path / "a.md"
    note.write_text(f"# 2026-10-08\n\n{SECRET}\n\n{KEPT}\n")
    ingest([note])
    forget_claim(command, "zanzibar")
    (tmp_path / "b.md").write_text(f"# 2026-10-08\n\nI sold the bike. {SECRET}\n")
    note.write_text(f"{note.read_text()}\nI bought a lamp.\n")
    ingest([tmp_path])
    assert tables_holding("zanzibar") == []
    assert claim("bike") and claim("lamp") and claim("cat")


def test_a_forgotten_fact_cannot_be_remembered_again(command):
    remember("The user keeps a boat in Zanzibar.")
    forget_claim(command, "zanzibar")
    with pytest.raises(InputError, match="forgot"):
        remember("the user keeps a boat in Zanzibar")
    assert tables_holding("zanzibar") == []


def test_forgetting_a_move_reopens_the_home_that_it_ended(command):
    say("I live in Paris.", "2026-01-05")
    say("I moved to Zanzibar yesterday.", "2026-10-08")
    assert claim("paris").status == "retired"
    report = forget_claim(command, "moved", "zanzibar")
    assert all("Zanzibar" in text for text in report["texts"])
    assert claim("paris").status == "active"
    assert tables_holding("zanzibar") == []


def test_rulings_answers_questions_and_job_rows_go_too(command, chat):
    secret = claim("zanzibar")
    ruling = Ruling.objects.create(key="r", claim_key=secret.key, before={"text": SECRET}, after=[])
    ruling.mentions.set(secret.mentions.all())
    Job.objects.create(kind="validity", state="done", result={"examples": [SECRET]})
    for key, text in ("q1", "Where was I?"), ("q2", "When was I in Zanzibar?"):
        job = Job.objects.create(kind="question", state="done")
        asked = Question.objects.create(key=key, text=text, job=job, prose=SECRET)
        Trace.objects.create(question=asked, mention=secret.key[2:])
    forget_claim(command, "zanzibar")
    assert tables_holding("zanzibar") == []
    assert Question.objects.get().erased


def test_a_spelling_goes_though_its_subject_stays(command):
    seed_claim("The user met Dr. Quill.", subjects=("Dr. Quill",))
    seed_claim("The user wrote to Quill.", subjects=("Quill",))
    forget_claim(command, "met")
    assert tables_holding("Dr. Quill") == []
    assert Subject.objects.get().name == "Quill"


@pytest.mark.parametrize("topic", ["commit", "files", "task"])
def test_no_other_part_of_a_session_takes_the_place_of_a_forgotten_act(command, topic):
    ingest([TRANSCRIPTS])
    doomed = Claim.objects.filter(topic=topic).earliest("said_order")
    keys = set(Claim.objects.values_list("key", flat=True))
    foretold = command("forget", "--claim", doomed.key, "--dry-run", "--json").json["texts"]
    assert foretold[0] == doomed.text
    assert command("forget", "--claim", doomed.key, "--yes").status == 0
    left = texts()
    assert set(Claim.objects.values_list("key", flat=True)) < keys
    assert len(left) == len(keys) - len(foretold)
    Source.objects.update(state="pending")
    assert ingest([TRANSCRIPTS]).turns == 0
    redate()
    assert texts() == left


def test_a_source_goes_with_its_name_and_is_not_read_again(command, tmp_path):
    note = tmp_path / "zanzibar.md"
    note.write_text(f"# 2026-10-08\n\n{SECRET}\n")
    (tmp_path / "pets.md").write_text(f"# 2026-10-08\n\n{KEPT}\n")
    ingest([tmp_path])
    assert command("forget", "--source", note, "--yes").status == 0
    assert tables_holding("zanzibar") == []
    shutil.copy(note, tmp_path / "copy.md")
    report = ingest([tmp_path])
    assert (report.forgotten, report.problems) == (1, [])
    assert "was forgotten" in command("ingest", note).err
    assert tables_holding("zanzibar") == []
    assert claim("cat")

    assert command("forget", "--source", note, "--allow-again").status == 0
    ingest([note])
    assert claim("zanzibar")


def test_a_claim_that_was_also_made_elsewhere_stays_with_its_ruling(command, tmp_path):
    for name, said in ("a", "2026-10-01"), ("b", "2026-10-02"):
        text = "I live in Paris" + {"a": "!!", "b": "."}[name]
        (tmp_path / f"{name}.jsonl").write_text(chat_line(text, said, session=name))
    ingest([tmp_path])
    seen = claim("paris")
    snapshot = {"quote": seen.quote}
    ruling = Ruling.objects.create(key="r", before=snapshot, after=[snapshot])
    ruling.mentions.set(seen.mentions.all())
    assert (
        command("forget", "--source", tmp_path / "a.jsonl", "--yes", "--json").json["claims"] == 0
    )
    assert str(claim("paris").said_on) == "2026-10-02"
    assert Ruling.objects.values_list("before", "after").get() == ({"quote": ""}, [{"quote": ""}])


def test_a_transcript_takes_its_subagents_with_it(command):
    ingest([TRANSCRIPTS])
    (transcript,) = TRANSCRIPTS.glob("*/81e23c5d*.jsonl")
    command("forget", "--source", transcript, "--yes")
    assert tables_holding("81e23c5d") == []
    assert not Turn.objects.filter(delegated=True).exists()


def test_a_project_goes_and_stays_out_until_it_is_allowed_again(command, tmp_path):
    ingest([TRANSCRIPTS])
    everything, root = texts(), Project.objects.get(name="tidewatch").root
    others = set(Claim.objects.exclude(project__name="tidewatch").values_list("text", flat=True))
    assert command("forget", "--project", "Tidewatch", "--yes").status == 0
    ingest([TRANSCRIPTS])
    assert tables_holding("tidewatch") == []
    for number, path in enumerate(TRANSCRIPTS.glob("*tidewatch/*.jsonl")):
        shutil.copy(path, tmp_path / f"{number}.jsonl")
    ingest([tmp_path])
    assert (tables_holding("tidewatch"), texts()) == ([], others)

    assert command("forget", "--project", root, "--allow-again").status == 0
    ingest([TRANSCRIPTS])
    assert texts() == everything


def test_an_ingest_under_way_does_not_store_what_is_forgotten_meanwhile(tmp_path, monkeypatch):
    from claims.ingest import pipeline

    say(SECRET, SAID)
    path = tmp_path / "copy.jsonl"
    path.write_text(chat_line(f"{SECRET} {KEPT}", SAID, session="copy"))
    extract = pipeline.extract_episodes

    def forget_meanwhile(*arguments):
        if "Claim" in tables_holding("zanzibar"):
            forget.forget_claim(claim("zanzibar").key)
        return extract(*arguments)

    monkeypatch.setattr(pipeline, "extract_episodes", forget_meanwhile)
    ingest([path])
    assert tables_holding("zanzibar") == []
    assert claim("cat")


def test_a_forgotten_upload_is_deleted_and_refused(run_jobs, settings):
    content = [f"# 2026-10-08\n\n{SECRET}\n".encode()]
    forget.forget_sources([watch.add_upload("a.md", content)])
    run_jobs()
    with pytest.raises(InputError, match="forgotten"):
        watch.add_upload("a.md", content)
    assert tables_holding("zanzibar") == list(settings.MEMORYWEB_HOME.glob("uploads/*")) == []


def test_it_asks_first(command, chat, monkeypatch):
    key = claim("zanzibar").key
    unasked = command("forget", "--claim", key)
    assert (unasked.status, "--yes" in unasked.err, "backups" in unasked.err) == (2, True, True)
    monkeypatch.setattr("io.TextIOWrapper", _Terminal)
    assert command("forget", "--claim", key, stdin="no\n").status == 1
    assert claim("zanzibar")
    assert command("forget", "--claim", key, stdin="yes\n").status == 0
    assert tables_holding("zanzibar") == []


class _Terminal(io.TextIOWrapper):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--claim", "c_nothing"], "no claim"),
        (["--source", "/example/none"], "Nothing was ingested"),
        (["--source", ""], "Name what"),
        (["--project", "none"], "no project"),
        (["--project", "twin"], "Several projects"),
    ],
)
def test_what_is_unknown_or_ambiguous_is_refused(command, arguments, said):
    Project.objects.bulk_create(Project(root=f"/{up}/twin", name="twin") for up in "ab")
    ran = command("forget", *arguments, "--yes")
    assert ran.status != 0
    assert said in ran.err


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL's files are its own")
@pytest.mark.parametrize("what", ["claim", "source", "project"])
def test_no_byte_is_left_in_the_files_of_a_store_in_use(transactional_db, command, settings, what):
    for number in range(60):
        seed_claim(f"The user filed report {number}. " * 9, project="other")
        if number == 30:
            secret = seed_claim(SECRET * 200, project="quokka", session="quokka")
    store = Path(connection.settings_dict["NAME"])
    settings.MEMORYWEB_HOME.mkdir()
    copy = Path(shutil.copy(store, settings.MEMORYWEB_HOME / "before-migration.sqlite3"))

    def holding(word):
        files = [*store.parent.glob(f"{store.name}*"), *copy.parent.iterdir()]
        return [path.name for path in files if word in path.read_bytes().lower()]

    with closing(sqlite3.connect(store)) as server:  # while it is open, the log is not deleted
        server.execute("SELECT count(*) FROM claims_claim").fetchall()
        assert holding(b"anzibar")
        name = {"claim": secret.key, "source": "/example/quokka.jsonl", "project": "quokka"}[what]
        assert command("forget", f"--{what}", name, "--yes").status == 0
        assert holding(b"anzibar") == []
        assert what != "project" or holding(b"uokka") == []
    assert not copy.exists()
    assert Claim.objects.count() == 60
