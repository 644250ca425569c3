"""What every reader of coding sessions must do."""

import json
import random
from datetime import date

import pytest

from claims.dating.said import day_of
from claims.ingest.pipeline import ingest
from claims.models import Claim, Source, Turn
from claims.sources.finding import find_files
from claims.sources.reading import UnknownFormatError
from claims.sources.turns import Role, SourceError, SourceKind
from tests.claims.sources.agents.samples import AGENTS, SAMPLES, of_kind
from tests.claims.sources.files import read, texts, write
from tests.claims.sources.test_reading import damaged, mistyped

SECRET = "ghp_" + "a1B2" * 9


@pytest.fixture(params=SAMPLES)
def sample(request):
    return SAMPLES[request.param]


@pytest.fixture
def text(sample, tmp_path):
    return sample.text(tmp_path)


@pytest.fixture
def path(sample, tmp_path):
    return tmp_path / "home" / sample.name


def claims():
    return sorted(Claim.objects.values_list("text", flat=True))


def test_it_tells_who_said_and_did_what(sample, path, text):
    document = read(path, text)
    assert (document.kind, document.problems, document.remarks) == (SourceKind.TRANSCRIPT, (), ())
    assert texts(document, Role.OWNER)[0] == "Add a pump timer"
    assert len(texts(document, Role.OWNER)) == 2
    first, last = texts(document, Role.AGENT)
    assert (first[:20], last) == ("I added a pump timer", "It runs for 30 seconds.")
    assert {(t.agent, t.project.name, day_of(t.said, "UTC")) for t in document.turns} == {
        (sample.agent, "beds", date(2026, 12, 25))
    }
    assert len({turn.session for turn in document.turns}) == 1
    [edit], [folder] = of_kind(document, "edit"), of_kind(document, "folder")
    assert edit.text == f"{folder.text}/timer.py"
    assert ("created" in edit.tool.details) == (sample.agent != "pi")  # which does not say
    if sample.agent != "aider":  # which keeps no exit status
        assert [turn.tool.outcome for turn in of_kind(document, "shell")] == [
            "done",
            "failed",
            "done",
        ]
    if sample.agent not in ("aider", "pi"):  # which keep no list
        assert of_kind(document, "todo")[-1].text == "[x] Write the timer\n[ ] Document the timer"


def test_it_becomes_a_session_with_a_title_a_commit_and_nothing_injected(
    sample, path, text, command
):
    write(path, text)
    assert command("ingest", path.parents[len(sample.name.split("/")) - 2]).status == 0
    [session] = command("sessions", "--during", "2026-12-25", "--json").json["sessions"]
    assert (session["agent"], session["id"]) == (sample.agent, read(path, text).turns[0].session)
    assert "timer" in session["title"]
    assert (session["resume"] is None) == (sample.agent == "cursor")
    assert any("committed" in claim and "Add a pump timer" in claim for claim in claims())
    assert not Turn.objects.filter(text__contains="Lisbon").exists()


def test_the_start_of_a_file_gives_only_turns_that_the_whole_gives(sample, path, text):
    whole = [turn.key for turn in read(path, text).turns]
    for start in starts(sample, text):
        document = read(path, start)
        keys = [turn.key for turn in document.turns]
        assert (keys, document.problems) == (whole[: len(keys)], ())


@pytest.mark.django_db
def test_growing_equals_reading_once_and_reading_twice_adds_nothing(sample, path, text, tmp_path):
    def stored():
        return claims(), list(Turn.objects.order_by("position").values_list("key", "text", "tool"))

    stages = starts(sample, text)
    for start in [*stages[:: max(len(stages) // 5, 1)], text]:
        assert ingest([write(path, start)]).failed == 0
    grown = stored()
    assert ingest([write(path, text + "\n")]).turns == 0
    assert stored() == grown
    Claim.objects.all().delete()
    Source.objects.all().delete()
    ingest([path])
    assert stored() == grown


def test_secrets_are_redacted_wherever_they_stand(path, text):
    for words in ("pump timer", "missing.txt", "timer.py", "the timer", "30 seconds", "Pump timer"):
        text = text.replace(words, f"{words} {SECRET} ")
    document = read(path, text)
    assert sum("[redacted]" in turn.text for turn in document.turns) >= 5
    assert SECRET not in repr(document)


def test_a_cut_file_keeps_what_is_whole_or_names_its_cause(sample, path, text):
    cut = text[: len(text) * 3 // 4]
    if not sample.is_appended_to:
        with pytest.raises(SourceError, match="is cut short or damaged: not valid JSON"):
            read(path, cut)
        return
    assert texts(read(path, cut), Role.OWNER)[0] == "Add a pump timer"
    if path.suffix == ".jsonl":
        [problem] = read(path, cut.rstrip("\n")[:-1] + "\n").problems
        assert problem.message.startswith("not valid JSON")


@pytest.mark.parametrize("name", ["rollout.jsonl", "session-1.json", "events.jsonl", "opencode.db"])
def test_a_foreign_file_of_a_familiar_name_is_refused(tmp_path, name):
    with pytest.raises(UnknownFormatError, match=r"no known format.*Codex.*Gemini.*aider"):
        read(tmp_path / name, '{"type": "module", "messages": []}\n')


@pytest.mark.parametrize(("encoding", "ending"), [("utf-8-sig", "\r\n"), ("utf-16", "\n")])
def test_any_way_of_saving_gives_the_clean_result(path, text, encoding, ending):
    assert read(path, text.replace("\n", ending).encode(encoding)) == read(path, text)


def test_damage_gives_storable_turns_or_a_clear_error(sample, path, text, rounds=40):
    chance = random.Random(sample.name)
    for attempt in range(rounds):
        content = damaged(text.encode(), chance)
        if attempt % 2 and path.suffix != ".md":
            values = text.splitlines() if sample.is_appended_to else [text]
            content = [mistyped(json.loads(value), chance) for value in values]
        try:
            document = read(path, content)
        except SourceError as error:
            assert str(error).encode()
            continue
        stored = [*document.remarks, *(problem.message for problem in document.problems)]
        for turn in document.turns:
            stored += [turn.text, turn.session]
            stored += [turn.tool.output, *turn.tool.details.values()] if turn.tool else []
        assert b"\x00" not in "".join(stored).encode()


def test_of_a_clients_folder_only_the_sessions_are_looked_at(tmp_path):
    kept = [
        ".codex/archived_sessions/a.jsonl .codex/sessions/2026/b.jsonl",
        ".gemini/tmp/beds/chats/session.json",
        ".copilot/session-state/s/events.jsonl",
        "opencode/opencode.db opencode/storage/session/p/ses_1.json",
        "beds/.aider.chat.history.md beds/.specstory/history/a.md",
    ]
    others = """.codex/history.jsonl .codex/skills/a.md .gemini/GEMINI.md .gemini/tmp/beds/logs.json
        .gemini/tmp/beds/plans/a.md .copilot/config.json .copilot/session-state/s/plan.md
        opencode/auth.json opencode/log/a.txt opencode/storage/message/a.json
        opencode/storage/part/a.json beds/.specstory/cli/a.md beds/.aider.conf.md beds/app.db"""
    for name in " ".join([*kept, others]).split():
        write(tmp_path / name, "x")
    for names in kept:
        found = find_files(tmp_path / names.partition("/")[0])
        assert [file.path.relative_to(tmp_path).as_posix() for file in found] == names.split()


@pytest.mark.django_db
def test_the_least_files_are_read_with_the_right_speakers():
    report = ingest([AGENTS / "minimal"])
    assert (report.read, report.problems) == (4, [])
    assert sorted(Turn.objects.filter(role="owner").values_list("agent", "text")) == [
        ("aider", "add a pump timer"),
        ("codex", "Add a pump timer"),
        ("gemini", "Add a pump timer"),
        ("specstory", "Tidy the pump module."),
    ]
    assert any("committed" in claim and "add pump timer" in claim for claim in claims())
    assert not [c for c in claims() if c.startswith("The user") and ("rewrote" in c or "need" in c)]


def starts(sample, text):
    """The file as it stood at each step of the session."""
    if sample.is_appended_to:
        lines = text.splitlines(keepends=True)
        return ["".join(lines[:count]) for count in range(2, len(lines))]
    export = json.loads(text)
    counts = range(len(export["messages"]))
    return [json.dumps(export | {"messages": export["messages"][:n]}, indent=2) for n in counts]
