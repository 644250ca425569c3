"""The work at the top of the timeline, its plot, and the owner's edits."""

import re
from dataclasses import replace
from datetime import UTC, date, datetime
from html import unescape

import pytest

from claims.dating.typed import parse_window
from claims.query.filters import Filters
from claims.views.timeline import glance as glancing
from claims.views.timeline.plot import hues, plot
from claims.views.timeline.selection import Selection
from claims.work.markdown import report_markdown
from claims.work.pieces import Piece, State
from claims.work.report import Report, report
from tests.claims.views.scripted_work import fix, session
from tests.claims.views.showing import piece, selection
from tests.factories import window

WEEK = "during=2026-W41"
HTMX = {"HX-Request": "true"}


@pytest.fixture
def week(db, tmp_path):
    """The ids of two pieces, the pump's and the gate's."""
    pump = session(tmp_path, "2026-10-06T09:00", *fix("pump", "Prime the pump"), minutes=30)
    session(tmp_path, "2026-10-08T14:00", *fix("gate", "Oil the gate"))
    pieces = report(window("2026-W41")).work
    return [p.id for p in sorted(pieces, key=lambda piece: pump not in piece.sessions)]


def listed(owner, query=WEEK):
    shown = owner.get(f"/timeline/?{query}").context["glance"]
    return [piece.id for project in shown.projects for piece in project.pieces]


def edit(owner, piece, **fields):
    return owner.post(f"/work/{piece}/?{WEEK}", fields, headers=HTMX)


def test_the_work_comes_first_and_every_claim_is_still_listed(owner, api, week):
    shown = owner.get(f"/timeline/?{WEEK}").text
    assert shown.index(f'id="{week[0]}"') < shown.index(f'id="{week[1]}"') < shown.index("Day by")
    hits = api.get(f"/api/v1/query?{WEEK}").json()["hits"]
    beneath = re.findall(r'/claims/(c_\w+)/"', shown[shown.index("Day by") :])
    assert sorted(beneath) == sorted(hit["id"] for hit in hits) != []


def test_copy_gives_the_report(owner, week):
    copied = owner.get(f"/timeline/markdown/?{WEEK}").text
    assert copied == report_markdown(report(window("2026-W41"))) and "pump" in copied
    assert "pump" not in owner.get(f"/timeline/markdown/?{WEEK}&text=gate").text


def test_filters_narrow_the_work_and_the_days_alike(owner, week):
    assert listed(owner, f"{WEEK}&text=gate") == week[1:]
    assert listed(owner, f"{WEEK}&agent=claude-code") == week
    other = owner.get(f"/timeline/?{WEEK}&agent=codex").context
    assert (other["glance"].count, other["days"]) == (0, [])
    assert "text=gate&amp;project=tide" in owner.get(f"/timeline/?{WEEK}&text=gate").text


def test_two_projects_of_one_name_stay_apart(owner, tmp_path):
    for hour, project in (("09", "work/api"), ("11", "personal/api")):
        session(tmp_path, f"2026-10-06T{hour}:00", *fix("pump", "Prime the pump"), project=project)
    context = owner.get(f"/timeline/?{WEEK}").context
    assert [name for name, _ in context["days"][0].projects] == ["work/api", "personal/api"]
    assert len(listed(owner, f"{WEEK}&project=api")) == 2
    assert len(listed(owner, f"{WEEK}&project=work/api")) == 1


def test_smaller_pieces_are_one_step_away(owner, tmp_path, monkeypatch):
    monkeypatch.setattr(glancing, "MOST_ROWS", 3)
    for day, thing in enumerate(("pump", "gate", "fence", "shed", "hose"), 1):
        session(tmp_path, f"2026-10-{day * 5:02}T09:00", *fix(thing, f"Mend the {thing}"))
    shown = owner.get("/timeline/?during=2026-Q4").text
    more = unescape(re.search(r'hx-get="([^"]+)"[^>]*>Show 2 smaller pieces', shown)[1])
    ids = re.findall(r'id="(w_\w+)"', shown + owner.get(more, headers=HTMX).text)
    assert sorted(ids) == sorted(piece.id for piece in report(window("2026-Q4")).work)


def test_open_work_of_earlier_weeks_is_at_hand(owner, tmp_path):
    session(tmp_path, "2026-09-15T09:00", *fix("pump", "Prime it"), {"pull": [7, "Prime the pump"]})
    session(tmp_path, "2026-09-17T09:00", *fix("gate", "Oil the gate"))
    (earlier,) = owner.get(f"/timeline/?{WEEK}").context["glance"].earlier
    assert earlier.links == ("https://github.com/kestrel-demo/tide/pull/7",)


def test_a_piece_is_retitled_hidden_and_shown_in_place(owner, week):
    answer = edit(owner, week[0], action="retitle", title="Water <b>again</b>")
    assert answer["HX-Retarget"] == "#work" and "Water &lt;b&gt;again" in answer.text
    edit(owner, week[0], action="hide")
    assert listed(owner) == week[1:]
    assert "Water" not in owner.get(f"/timeline/markdown/?{WEEK}").text
    assert "Show again" in owner.get(f"/work/{week[0]}/").text
    assert owner.post(f"/work/{week[0]}/", {"action": "show"}).url == f"/work/{week[0]}/"
    assert listed(owner) == week


def test_pieces_are_merged_and_split_at_an_offered_prompt(owner, week):
    assert [other.id for other in owner.get(f"/work/{week[0]}/").context["others"]] == week[1:]
    edit(owner, week[0], action="merge", other=week[1])
    (merged,) = listed(owner)
    ((prompt, label),) = owner.get(f"/work/{merged}/").context["cuts"]
    assert label == "8 Oct, 14:00 Fix the gate."
    edit(owner, merged, action="split", turn=prompt)
    assert len(listed(owner)) == 2


def test_a_refused_edit_keeps_what_was_typed(owner, week):
    refused = edit(owner, week[0], action="retitle", title="long " * 50)
    assert "at most 200 characters" in refused.text and 'value="long long' in refused.text
    assert "HX-Retarget" not in refused
    assert "no piece of work" in edit(owner, week[0], action="merge", other="w_gone").text
    assert edit(owner, week[0], action="burn").status_code == 400
    assert owner.get("/work/w_gone/").status_code == 404


def worked(project, *stretches):
    spans = {}
    for start, minutes in stretches:
        began = datetime.fromisoformat(start).replace(tzinfo=UTC)
        at = int(began.timestamp())
        spans.setdefault(began.date(), []).append((at, at + 60 * minutes))
    return Piece("w_1", "", project, None, tuple(spans), State.DONE, 0, spans=spans)


@pytest.mark.parametrize(
    ("during", "rows", "busy"),
    [
        ("2026-W41", 7, {"Tue 6": 90, "Wed 7": 30}),
        ("2026-10", 5, {"5 Oct": 120}),
        ("2026-Q4", 14, {"5 Oct": 120}),
        ("2026", 12, {"Oct ’26": 120}),
        ("0001-01-01..9999-12-31", 1, {"5 Oct": 120}),
    ],
)
def test_the_plot_stays_small_and_counts_parallel_work_once(during, rows, busy):
    today = date(2026, 10, 14)
    selection = Selection(parse_window(during, today), Filters(), today, 0, "Europe/Berlin")
    tide = worked("tide", ("2026-10-06T10:00", 60), ("2026-10-07T10:00", 30))
    made = plot(
        [tide, worked("yard", ("2026-10-06T10:30", 60))], selection, {"tide": "", "yard": ""}
    )
    assert len(made.rows) == rows
    assert [row.minutes for row in made.rows if row.minutes] == list(busy.values())
    if rows > 1:
        assert [row.label for row in made.rows if row.minutes] == list(busy)
    if made.by_clock:
        assert 'x="50.0%" width="4.2%"' in made.rows[1].shapes  # from noon in Berlin


def test_a_project_keeps_its_colour_unless_it_would_share_it():
    tide, yard, shed = (replace(worked(f"p{n}"), project_id=n) for n in (1, 2, 8))
    assert hues([yard]) == {"p2": "hue-1"}
    assert hues([shed, yard, tide]) == {"p8": "hue-0", "p2": "hue-1", "p1": "hue-2"}


def test_the_longest_pieces_are_listed_and_each_project_has_at_least_one(monkeypatch):
    def rows(keep=""):
        found = glancing.glance(selection("..2026-10"), keep).projects
        return [([its.id for its in project.pieces], project.left) for project in found]

    lengths = {"tide": (90, 80, 70, 9, 8, 7), "yard": (30, 6, 5), "shed": (4, 3)}
    work = [
        piece(id=f"w{n}", project=name, minutes=n) for name, its in lengths.items() for n in its
    ]
    whole = Report(selection().window, tuple(work))
    monkeypatch.setattr(glancing, "MOST_ROWS", 3)
    monkeypatch.setattr(glancing, "work_in", lambda *_, **__: whole)
    assert sorted(rows()) == [(["w30"], 2), (["w4", "w3"], 0), (["w90", "w80", "w70"], 3)]
    assert (["w90", "w80", "w70", "w9"], 2) in rows(keep="w9")
