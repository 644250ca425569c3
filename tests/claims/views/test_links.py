"""Every kind of link on every page leads to a page, and no stored text on it becomes markup."""

import re
from collections import deque
from html import unescape
from urllib.parse import parse_qs, unquote, urljoin, urlsplit

from django.urls import resolve

from claims.dating.anchor import Mood
from claims.ingest.pipeline import ingest
from claims.models import Folder, Source
from tests.claims.sources.files import write
from tests.claims.views.showing import HTMX
from tests.claims.work.sessions import Session
from tests.factories import event, seed_claim

MARKUP = "<q9 a='\"&#{{"


def fill(folder):
    work = Session(at="2026-03-02T10:00", branch=f"b{MARKUP}", root=f"/example/p{MARKUP}")
    work.ask(f"Fix the valve {MARKUP} please").edit(f"f{MARKUP}.py").run(f"make {MARKUP}", MARKUP)
    work.commit("Seal the <q9> valve").propose("Seal the <q9> valve").say(
        f"I fixed it. {MARKUP}"
    ).save()
    ingest([write(folder / f"n{MARKUP}.txt", f"I sold the {MARKUP} bike yesterday.")])
    planned = event("2026-03-03", mood=Mood.PLANNED, cue=MARKUP)
    seed_claim(
        f"Ana will sail {MARKUP}.", planned, subjects=(f"Ana {MARKUP}",), session=f"s{MARKUP}"
    )
    Folder.objects.create(path=f"/example/{MARKUP}", error=MARKUP)
    problems = [{"line": 1, "message": MARKUP}]
    Source.objects.create(
        key="bad", path=f"/{MARKUP}", state="failed", problems=problems, remarks=[MARKUP]
    )


def test_every_kind_of_link_works_and_stored_text_stays_text(owner, tmp_path):
    fill(tmp_path)
    owner.post("/review/samples/")
    asked = owner.post("/ask/", {"question": f"Where did I fix the valve {MARKUP}?"}).url
    starts = [
        "/timeline/?during=2026-W10",
        "/sessions/?during=2026-03&page=1",
        "/search/?q=valve",
        asked,
    ]
    waiting, kinds = deque((address, False) for address in starts), set()
    while waiting:
        address, by_htmx = waiting.popleft()
        parts = urlsplit(address)
        kind = resolve(unquote(parts.path)).url_name, by_htmx, *sorted(parse_qs(parts.query))
        if kind in kinds:
            continue
        kinds.add(kind)
        answer = owner.get(address, headers=HTMX if by_htmx else {})
        assert answer.status_code in (200, 204), address
        if answer["Content-Type"].startswith("text/html"):
            assert "<q9" not in answer.text and "a='\"" not in answer.text, address
            for name, target in re.findall(r' (href|hx-get)="([/?][^"]*)"', answer.text):
                if not target.startswith("/static/"):
                    waiting.append((urljoin(address, unescape(target)), name == "hx-get"))
    reached = {kind[0] for kind in kinds}
    assert reached >= {
        "claim",
        "piece",
        "session",
        "subject",
        "source-date",
        "forget-project",
        "ledger",
    }
