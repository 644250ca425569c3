"""Claims and pieces of work appear while an ingest goes on, and equal those made at its end."""

import os
import pickle
from concurrent.futures import Executor, Future

import pytest

from claims.consolidate.rebuild import Consolidation, consolidate_all
from claims.forget import requests as forget
from claims.ingest.pipeline import ingest
from claims.ingest.scheduling import alongside, pace
from claims.models import Claim, Source
from claims.models.sources import StaleSession
from claims.models.word_index import Segment
from claims.models.work import WorkPart, WorkPiece, WorkSession
from claims.progress import unwatched
from claims.store.stale_sessions import mark_sessions
from claims.store.word_index.ahead import Ahead
from claims.store.word_index.building import build_missing
from claims.work.ahead import TellingAhead
from claims.work.rebuild import refresh
from tests.claims.ingest.histories import note, prompts
from tests.claims.sources.files import call, record, result, write
from tests.factories import FIXTURES, claim

pytestmark = pytest.mark.django_db


class Elsewhere(Executor):
    """Works at once, on a copy of the task that has been through a pipe."""

    def submit(self, function, *arguments):
        function, arguments = pickle.loads(pickle.dumps((function, arguments)))
        future = Future()
        future.set_result(pickle.loads(pickle.dumps(function(*arguments))))
        return future


def committing(folder, name, subject, day=2):
    records = [
        record("user", f"{name}-1", f"{subject}."),
        call(f"{name}-2", "Bash", command=f"git commit -m '{subject}'"),
        result(f"{name}-2", f"[main 1a2b3c{day}] {subject}\n 1 file changed"),
    ]
    place = {"sessionId": name, "timestamp": f"2026-03-0{day}T10:00:00Z"}
    return write(folder / f"{name}.jsonl", [each | place for each in records])


def work():
    return [sorted(model.objects.values_list(), key=str) for model in (WorkSession, WorkPiece)]


def told():
    return sorted(WorkSession.objects.values_list("pk", flat=True))


def test_sessions_told_in_another_process_equal_those_told_here():
    ingest([FIXTURES / "claude-code/projects"])
    TellingAhead(Elsewhere()).finish()
    assert refresh() == 0
    ahead = work()

    mark_sessions(told())
    assert refresh() > 3

    assert work() == ahead


def test_the_session_that_is_still_being_stored_waits(tmp_path):
    ingest([committing(tmp_path, "first", "Add a pump timer")])
    ingest([committing(tmp_path, "growing", "Add a frost alarm")])
    telling = TellingAhead(Elsewhere())

    telling.advance()
    telling.advance()
    assert told() == ["first"]

    telling.finish()
    assert told() == ["first", "growing"]


def test_once_the_archive_is_complete_nothing_is_held_back(tmp_path):
    ingest([committing(tmp_path, "first", "Add a pump timer")])
    ingest([committing(tmp_path, "last", "Add a frost alarm")])
    Segment.objects.all().delete()

    for follower in (Ahead(Elsewhere()), TellingAhead(Elsewhere())):
        follower.advance(complete=True)
        follower.advance()

    assert told() == ["first", "last"]
    assert build_missing() == 0


def test_a_session_that_grew_meanwhile_is_told_again(tmp_path):
    ingest([prompts(tmp_path / "a.jsonl", "a", {1: "Add a pump timer."})])
    ingest([prompts(tmp_path / "b.jsonl", "b", {2: "Add a frost alarm."})])
    telling = TellingAhead(Elsewhere())
    telling.advance()

    ingest([prompts(tmp_path / "a.jsonl", "a", {1: "Add a pump timer.", 59: "Now test it."})])
    telling.finish()
    assert list(StaleSession.objects.values_list("pk", flat=True)) == ["a"]

    refresh()
    assert WorkSession.objects.get(pk="a").end.minute == 59


def test_a_session_that_was_forgotten_meanwhile_does_not_come_back(tmp_path):
    ingest([secret := committing(tmp_path, "secret", "Add the zanzibar ledger")])
    ingest([committing(tmp_path, "other", "Add a frost alarm", day=3)])
    telling = TellingAhead(Elsewhere())
    telling.advance()

    job = forget.forget_sources([Source.objects.get(path=secret)])
    forget.forget_job(unwatched, **job.args)
    telling.finish()

    assert told() == ["other"]
    assert "zanzibar" not in str([*work(), *WorkPart.objects.values_list()])


def test_the_newest_commit_is_a_claim_before_the_oldest_file_is_stored(tmp_path, monkeypatch):
    monkeypatch.setattr(alongside, "_EVERY", 0)
    monkeypatch.setattr(pace, "_FEWEST_ROWS", 1)
    committing(tmp_path, "old", "Add a pump timer", day=2)
    committing(tmp_path, "new", "Add a frost alarm", day=9)
    seen = []

    def look(done, total):
        seen.append([each.start.day for each in Claim.objects.filter(topic="commit")])

    report = ingest([tmp_path], progress=look)

    assert seen[0] == [9]
    assert report.claims.added == Claim.objects.count()


def test_the_newest_note_gives_claims_early_and_the_counts_are_those_of_the_end(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(alongside, "_EVERY", 0)
    monkeypatch.setattr(pace, "_FEWEST_ROWS", 1)
    monkeypatch.setattr(pace, "_TRANSACTION_SECONDS", 0)
    for day in (5, 6, 7):
        path = note(tmp_path / f"2026-10-0{day}.md", f"I live in Leeds. I baked {day} pies.")
        os.utime(path, (day, day))
    seen = []

    def look(done, total):
        seen.append(dict(Claim.objects.values_list("text", "said_on__day")))

    report = ingest([tmp_path], progress=look)

    assert seen[0] == {"The user lives in Leeds.": 7, "The user baked 7 pies.": 7}
    assert seen[-1]["The user lives in Leeds."] == 7  # a thread that grows waits for the end
    assert claim("leeds").said_on.day == 5
    assert (report.claims.added, report.claims.removed) == (4, 0)
    assert consolidate_all(dry_run=True) == Consolidation()


def test_the_other_processes_pack_the_last_segment_too(tmp_path):
    ingest([note(tmp_path / "2026-10-08.md", "I baked a pie.")])
    (packed,) = Segment.objects.values_list("content", flat=True)
    Segment.objects.all().delete()
    ahead = Ahead(Elsewhere())

    ahead.advance()
    assert not Segment.objects.exists()  # it may still grow

    ahead.finish()
    assert build_missing() == 0
    assert bytes(Segment.objects.get().content) == bytes(packed)


def test_a_fork_that_is_stored_with_its_parent_doubles_no_turn(tmp_path):
    prompts(tmp_path / "parent.jsonl", "parent", {1: "Add a timer.", 2: "Test the timer."})
    prompts(tmp_path / "fork.jsonl", "fork", {1: "Add a timer.", 9: "Remove the timer."})
    ingest([tmp_path])
    homes = Source.objects.filter(turns__role="owner").values_list("turns__ref", "turns__session")
    assert sorted(homes) == [("u1", "parent"), ("u2", "parent"), ("u9", "fork")]


def test_what_is_forgotten_during_an_ingest_stays_out_of_the_files_still_to_come(
    tmp_path, monkeypatch
):
    ingest([note(tmp_path / "first/2026-10-08.md", "I pawned the zanzibar ring.")])
    monkeypatch.setattr(pace, "_FEWEST_ROWS", 1)
    note(tmp_path / "more/a/2026-10-08.md", "I pawned the zanzibar ring. I sold the bike.")
    note(tmp_path / "more/b/2026-10-09.md", "I baked a pie.")  # the newest, so it is read first
    waiting = [claim("zanzibar").key]

    def forget_once(done, total):
        if waiting:
            forget.forget_claim(waiting.pop())

    ingest([tmp_path / "more"], progress=forget_once)

    texts = sorted(Claim.objects.values_list("text", flat=True))
    assert texts == ["The user baked a pie.", "The user sold the bike."]
