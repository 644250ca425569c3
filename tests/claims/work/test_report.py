"""The report and the list of sessions, through their commands and routes; and active time."""

import random
from datetime import UTC, date, datetime

import pytest
from django.urls import reverse

from claims.errors import InputError
from claims.work.markdown import as_text
from claims.work.minutes import IDLE, active_spans, by_day, minutes_by_day, minutes_in
from claims.work.report import report
from claims.work.sessions import sessions
from tests.claims.work.sessions import PULL, ROOT, Session, shipped, titles, work
from tests.factories import say, window

pytestmark = pytest.mark.django_db

WEEK = "2026-03-02..2026-03-08"


@pytest.fixture
def week():
    figs = shipped("a", "Add a ripeness table", branch="ada/figs").propose("Figs by variety")
    figs.say("The fig importer still needs a size limit.").save()
    shipped("b", "Oil the pump bearings", "2026-03-04T10:00", root="/example/shed").save()
    say("I visited Lisbon yesterday.", "2026-03-06")


def test_the_markdown(week, command):
    assert command("report", "--during", WEEK).out == (
        "# Work, 2–8 Mar 2026\n\n"
        "## orchard (5 min)\n\n"
        f"- **Figs by variety** (open, [#7]({PULL}/7), Mon, 5 min)\n"
        "  - Add a ripeness table\n"
        "  - Left open: The fig importer still needs a size limit\n\n"
        "## shed (3 min)\n\n"
        "- **Oil the pump bearings** (Wed, 3 min)\n\n"
        "## Outside coding work\n\n"
        "- I visited Lisbon. (Thu)\n"
    )


def test_a_brief_report_keeps_three_points_of_a_piece_and_what_is_open(command, api, owner):
    subjects = ["Sort figs by ripeness", "Store pruning dates", "Draw the wall", "Export weights"]
    figs = shipped("a", "Add a variety table", branch="ada/figs")
    for subject in subjects:
        figs.commit(subject)
    figs.propose("Fig records").say("The fig importer still needs a size limit.").save()

    (whole,) = command("report", "--during", WEEK, "--json").json["work"]
    (brief,) = command("report", "--during", WEEK, "--json", "--brief").json["work"]
    assert (len(whole["points"]), len(brief["points"])) == (5, 3)
    assert brief | {"points": []} == whole | {"points": []}
    printed = command("report", "--during", WEEK, "--brief").out
    assert api.get("/api/v1/report.md", {"during": WEEK, "brief": "true"}).text == printed
    assert owner.get(reverse("timeline-markdown"), {"during": WEEK, "brief": 1}).text == printed


@pytest.mark.parametrize("name", ["report", "sessions"])
def test_a_route_gives_what_its_command_does(week, command, api, name):
    asked = {"during": WEEK, "project": "orchard"}
    printed = command(name, "--during", WEEK, "--project", "orchard", "--json").json
    assert api.get(f"/api/v1/{name}", asked).json() == printed
    assert "Figs by variety" in str(printed) and "pump" not in str(printed)
    for wrong in ({"during": "soonish"}, {"project": "nowhere"}, {"colour": "red"}):
        assert api.get(f"/api/v1/{name}", wrong).status_code == 400
    assert command(name, "--project", "nowhere").status == 2


def test_a_sessions_facts(week, command):
    assert command("sessions", "--during", "2026-03-02", "--json").json == {
        "sessions": [
            {
                "id": "a",
                "agent": "claude-code",
                "project": "orchard",
                "title": "Figs by variety",
                "start": "2026-03-02T10:00:00+00:00",
                "end": "2026-03-02T10:05:00+00:00",
                "minutes": 5,
                "branch": "ada/figs",
                "files": ["a.py"],
                "resume": f"cd {ROOT} && claude --resume a",
                "links": [f"{PULL}/7"],
            }
        ]
    }


def test_edits_through_the_routes(week, api):
    figs, pump = (f"/api/v1/work/{its.id}" for its in work())

    def post(address, **body):
        return api.post(address, body, content_type="application/json")

    assert post(f"{figs}/title", title="Figs").json()["title_by"] == "owner"
    assert post(f"{figs}/merge", other=pump.rpartition("/")[2]).json()["sessions"] == ["a", "b"]
    turn = api.get(pump).json()["points"][-1]["turn"]
    assert post(f"{figs}/split", turn=turn).json()["sessions"] == ["b"]
    assert post(f"{pump}/hide").status_code == 200
    assert "**Figs**" in api.get("/api/v1/report.md", {"during": WEEK}).text
    assert titles() == ["Figs"] and api.get("/api/v1/work/w_0").status_code == 404


def test_an_empty_window_says_so(command):
    assert "No coding work" in command("report").out
    assert "No coding session" in command("sessions").out


def test_text_cannot_become_markup():
    assert as_text("# [x](y) <b> *z*\n`a[*]` snake_case _i_\x1b") == (
        r"\# \[x\](y) \<b> \*z\* `a[*]` snake_case \_i\_"
    )


def test_clones_with_one_name_are_told_apart(command):
    shipped("a", "Add a rain gauge", root="/work/beds").save()
    shipped("b", "Add a compost tracker", root="/spare/beds").save()
    assert sorted(its.project for its in work(project="beds")) == ["spare/beds", "work/beds"]
    assert titles(project="work/beds") == ["Add a rain gauge"]
    out = command("digest", "--project", "beds").out
    assert "[work/beds] Add a rain gauge" in out and "[spare/beds] Add a compost tracker" in out


def test_the_digest_opens_with_open_work(week, command):
    out = command("digest", "--project", "orchard").out
    assert out.splitlines()[2:4] == [
        "Open work:",
        "- 2026-03-02: Figs by variety — The fig importer still needs a size limit; "
        f"pull request {PULL}/7 not known to be merged",
    ]
    hooked = command("digest", "--project", "orchard", "--hook").json
    assert hooked["hookSpecificOutput"]["additionalContext"] == out.strip()


def test_idle_gaps_are_left_out_and_parallel_sessions_count_once():
    Session("a").ask("go").wait(7).edit().wait(60).edit().say("Done.").save()
    Session("b", "2026-03-02T10:04").ask("go").wait(7).edit("b.py").save()
    found = report(window(WEEK))
    assert sorted(its.minutes for its in found.work) == [8, 9]
    assert found.minutes == 13
    assert minutes_by_day(found.work) == {date(2026, 3, 2): 13}


def test_work_across_midnight_falls_on_both_days():
    Session(at="2026-03-02T23:56").ask("go").wait(5).edit().save()
    assert [its.minutes for day in (2, 3) for its in work(f"2026-03-0{day}..2026-03-0{day}")] == [
        4,
        2,
    ]


def test_a_week_takes_the_same_few_queries_however_much_it_holds(week, django_assert_num_queries):
    work()
    with django_assert_num_queries(8):
        report(window(WEEK))


@pytest.mark.parametrize("zone", ["UTC", "America/Sao_Paulo", "Australia/Lord_Howe"])
def test_cutting_time_into_days_loses_and_adds_none(zone):
    rng = random.Random(4)
    for _ in range(100):
        start = int(datetime(2018, rng.choice((2, 4, 10, 11)), 1, tzinfo=UTC).timestamp())
        start += rng.randrange(20 * 86400)
        moments = [start := start + rng.choice((5, IDLE, IDLE + 1)) for _ in range(300)]
        spans = active_spans(moments)
        cut = [span for its in by_day(spans, zone).values() for span in its]
        assert sum(b - a for a, b in cut) == sum(b - a for a, b in spans)
        assert minutes_in(cut + spans) == minutes_in(spans)
        assert all(any(a <= moment <= b for a, b in spans) for moment in moments[::40])


@pytest.mark.parametrize("find", [report, sessions])
def test_an_unknown_agent_is_refused_with_the_choices(find):
    with pytest.raises(InputError, match=r"no agent named 'clod'.*claude-code, codex"):
        find(window("2026-03-02..2026-03-08"), agent="clod")


def test_an_agent_may_be_called_by_its_shown_name():
    shipped("a", "Add the fig table").save()
    assert [its.title for its in work(agent="Claude Code")] == ["Add the fig table"]


def test_what_is_only_known_to_its_week_is_not_given_a_day(command):
    say("I visited Lisbon last week.", "2026-03-11")
    printed = command("report", "--during", WEEK).out
    assert "- I visited Lisbon. (some time from Mon to Sun)" in printed
    (point,) = command("report", "--during", WEEK, "--json").json["other"]
    assert (point["day"], point["latest_day"]) == ("2026-03-02", "2026-03-08")


def test_days_that_lie_apart_are_listed(command):
    for day in "236":
        shipped(day, f"Net bed {day}", f"2026-03-0{day}T10:00", "ada/nets").save()
    assert "Mon, Tue and Fri" in command("report", "--during", "2026-03-02..2026-03-08").out
