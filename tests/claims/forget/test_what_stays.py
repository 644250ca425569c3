"""Forgetting takes what was named, and leaves what was not."""

import json

import pytest

from claims.consolidate.rebuild import Consolidation, consolidate_all
from claims.forget import targets
from claims.forget.allow_again import allow_source
from claims.forget.requests import forget_claim, forget_project, forget_sources
from claims.ingest.pipeline import ingest
from claims.models import Claim, Job, Project, Ruling, Source, Subject, Turn
from claims.rulings.corrections import Correction
from claims.rulings.renames import merge_projects
from tests.claims.forget.test_forget import SECRET, tables_holding
from tests.claims.ingest.histories import BIKE, PIE, SHED, note, prompts, rule, save, texts
from tests.factories import claim, say, seed_claim

pytestmark = pytest.mark.django_db


@pytest.fixture
def finish(run_jobs):
    def run(job):
        run_jobs()
        job.refresh_from_db()
        assert (job.state, job.error) == (Job.State.DONE, "")
        assert consolidate_all() == Consolidation()

    return run


def test_every_telling_of_a_merged_claim_goes(finish):
    for day in ("2026-01-05", "2026-06-05"):
        say(f"I live in Zanzibar. {BIKE}", day)
    finish(forget_claim(claim("zanzibar").key))
    assert (tables_holding("zanzibar"), texts()) == ([], ["The user sold the bike."] * 2)


def test_forgetting_the_middle_home_joins_the_two_around_it(finish):
    for city, day in (("Delhi", "2025-01-05"), ("Oslo", "2025-06-05"), ("Delhi", "2026-01-05")):
        say(f"I live in {city}.", day)
    finish(forget_claim(claim("oslo").key))
    assert (tables_holding("oslo"), Claim.objects.get().status) == ([], "active")


def test_the_owners_own_wording_goes_and_is_kept_out_of_an_import(finish, command):
    say(BIKE, "2026-10-08")
    worded = "The user pawned the tandem in Zanzibar."
    finish(forget_claim(rule("bike", "correct", correction=Correction(text=worded))))
    command("import", "-", stdin=f'{{"text": "{worded}"}}')
    assert (tables_holding("zanzibar"), Ruling.objects.count()) == ([], 0)


def test_one_part_of_a_split_takes_the_sentence_and_so_the_other_part(finish):
    say(f"{BIKE} {PIE}", "2026-10-08")
    rule("bike", "split", parts=(Correction("The frame went."), Correction("The bell went.")))
    key = claim("frame").key
    assert sorted(targets.claim_loss(key).texts) == ["The bell went.", "The frame went."]
    finish(forget_claim(key))
    assert (tables_holding("bell"), texts()) == ([], ["The user baked a pie."])


def test_the_same_words_on_another_day_of_the_same_journal_stay(finish, tmp_path):
    ingest([note(tmp_path / "log.md", "# 2026-10-05", PIE, "# 2026-10-12", PIE)])
    finish(forget_claim(Claim.objects.earliest("start").key))
    assert str(Claim.objects.get().start) == "2026-10-12"


def test_a_subject_stays_as_long_as_another_claim_names_it(finish):
    first = seed_claim("The user met Ana at the lake.", subjects=("Ana",))
    second = seed_claim("The user rang Ana and Ravi.", subjects=("Ana", "Ravi"))
    finish(forget_claim(second.key))
    assert list(Subject.objects.values_list("name", flat=True)) == ["Ana"]
    finish(forget_claim(first.key))
    assert not Subject.objects.exists()


def test_a_project_goes_with_those_merged_into_it_whichever_is_named(finish, tmp_path):
    for number, (name, said) in enumerate({"beds": BIKE, "plots": SHED, "pond": PIE}.items()):
        ingest([prompts(tmp_path / f"{name}.jsonl", name, {number: said}, f"/srv/{name}")])
    beds, plots, _ = Project.objects.order_by("name")
    merge_projects(beds, plots)
    finish(forget_project(Project.objects.get(name="plots")))
    ingest([tmp_path])
    assert (Project.objects.get().name, texts()) == ("pond", ["The user baked a pie."])


def test_allowing_one_file_again_lets_no_other_back(finish, tmp_path):
    paths = [note(tmp_path / f"2026-10-0{day}.md", said) for day, said in ((5, BIKE), (6, SHED))]
    ingest(paths)
    finish(forget_sources(list(Source.objects.all())))
    assert allow_source(str(paths[1])) == 1
    ingest([tmp_path])
    assert (texts(), Turn.objects.count()) == (["The user painted the shed."], 1)


def test_allowing_a_file_again_does_not_bring_back_a_claim_forgotten_before_it(finish, tmp_path):
    path = note(tmp_path / "2026-10-05.md", BIKE, SHED)
    ingest([path])
    finish(forget_claim(claim("bike").key))
    finish(forget_sources(list(Source.objects.all())))
    allow_source(str(path))
    ingest([path])
    assert texts() == ["The user painted the shed."]


def session_with_output(path, prompt, output):
    """A transcript in which a command prints `output`, after any prompt."""
    call = {"type": "tool_use", "id": "t", "name": "Bash", "input": {"command": "cat notes.txt"}}
    result = {"type": "tool_result", "tool_use_id": "t", "content": output}
    said = [("user", prompt), ("assistant", [call]), ("user", [result])]
    about = {"sessionId": path.stem, "cwd": "/srv/beds", "timestamp": "2026-10-09T09:00:00Z"}
    records = (
        {"type": role, "uuid": f"{path.stem}{at}", "message": {"role": role, "content": content}}
        for at, (role, content) in enumerate(said)
    )
    return save(path, "".join(json.dumps(about | record) + "\n" for record in records))


def test_a_tool_call_that_printed_the_words_goes_here_and_is_named_elsewhere(finish, tmp_path):
    here = session_with_output(tmp_path / "a.jsonl", SECRET, SECRET)
    ingest([here, session_with_output(tmp_path / "b.jsonl", "Show the notes", SECRET)])
    calls = Turn.objects.filter(tool__icontains="zanzibar")
    assert calls.count() == 2
    key = claim("zanzibar").key
    assert [holder.path[-7:] for holder in targets.claim_loss(key).elsewhere] == ["b.jsonl"]
    finish(forget_claim(key))
    assert [call.session for call in calls.all()] == ["b"]
