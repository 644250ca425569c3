import re

import pytest

from claims.errors import NotFoundError
from claims.ingest.pipeline import ingest
from claims.models.word_index import Segment
from memoryweb.mcp import archive, wording
from tests.claims.query.search.sessions import session
from tests.claims.sources.files import write

pytestmark = pytest.mark.django_db


@pytest.fixture
def grafting(tmp_path):
    steps = [
        {"ask": "Fix the <b>graft</b> ORC-12 check."},
        {"run": ["make scion", "3 scions taken"]},
        {"say": "The tape was loose."},
    ]
    return session(tmp_path, "2026-03-02", *steps)


def test_the_command_and_the_route_give_the_same_json(grafting, command, api):
    told = command("search", "orc-12", "--json").json
    (passage,) = told["passages"]
    assert (passage["session"], passage["said_at"]) == (grafting, "2026-03-02")
    assert (passage["role"], passage["marks"], told["next"]) == ("owner", [[21, 27]], None)
    for name in ("q", "text"):
        assert api.get("/api/v1/search", {name: "orc-12"}).json() == told
    assert "3 «scions» taken" in command("search", "scions").out


def test_wrong_calls_are_refused(command, api):
    assert command("search", "...").status == 2
    assert "empty" in api.get("/api/v1/search").json()["detail"]
    assert api.get("/api/v1/search", {"q": "a", "window": "b"}).status_code == 400


def test_the_page_marks_text_as_text_and_links_to_its_place(grafting, owner):
    page = owner.get("/search/", {"q": "graft</b>"}).text
    assert "&lt;b&gt;<mark>graft&lt;/b&gt;</mark>" in page and "<b>" not in page
    assert re.search(rf'href="/sessions/{grafting}/\?turn=(\w+)#t-\1"', page)
    assert "No passage holds" in owner.get("/search/", {"q": "graft", "during": "2020"}).text


def test_each_passage_has_its_place_on_the_page_that_it_opens(grafting, owner, tmp_path):
    ingest([write(tmp_path / "a b" / "2026-03-01 ?#.md", "Took a scion from the main tree.")])
    for text, count in (("scion", 2), ("main", 2), ("/demo/orchard", 1)):
        links = re.findall(
            r'href="(/sessions/[^"#]+)#(t-\w+)"', owner.get("/search/", {"q": text}).text
        )
        assert len(links) >= count
        for address, anchor in links:
            assert f'id="{anchor}"' in owner.get(address).text


def test_the_page_keeps_what_was_typed_beside_a_mistake(owner):
    reply = owner.get("/search/", {"q": "graft", "during": "whenever"})
    assert reply.status_code == 400 and 'role="alert"' in reply.text
    assert 'value="graft"' in reply.text and 'value="whenever"' in reply.text


def test_an_agent_reads_around_a_passage(grafting):
    turn = re.search(r"\[(\w{16})\]", archive.search("ORC-12"))[1]
    told = archive.read_around(turn)
    assert grafting in told and "The tape was loose." in told and "make scion" not in told
    assert "make scion" in archive.read_around(turn, calls=True)
    assert archive.read_around(turn, after=0).endswith("There are later turns.")
    with pytest.raises(NotFoundError):
        archive.read_around("0" * 16)


def test_replies_to_an_agent_are_bounded_and_leave_nothing_out_of_reach(tmp_path):
    steps = [{"say": f"{'Bark ' * 2000}needle {n} {'leaf ' * 300}end{n}."} for n in range(70)]
    session(tmp_path, "2026-03-02", {"ask": "Go."}, *steps)
    pages = [archive.search("needle", per_session=None, limit=70)]
    while cursor := re.search(r'cursor="(\S+)"', pages[-1]):
        pages.append(archive.search("needle", per_session=None, limit=70, cursor=cursor[1]))
    turns = re.findall(r"\[(\w{16})\]", "".join(pages))
    assert len(pages) > 1 and len(set(turns)) == len(turns) == 70
    read = archive.read_around(turns[35], before=20, after=20)
    assert read.count("\n--- ") == 41 and "start=8000" in read
    assert "end34." in archive.read_around(turns[35], before=0, after=0, start=8000)
    assert max(map(len, [*pages, read])) <= wording.LONGEST


@pytest.mark.django_db(transaction=True)
def test_what_is_forgotten_leaves_the_index(grafting, command):
    assert command("search", "scions", "--json").json["passages"]
    assert command("forget", "--project", "orchard", "--yes").status == 0
    assert not any(b"scions" in bytes(one.content) for one in Segment.objects.all())
    assert command("search", "scions", "--json").json["passages"] == []
