"""Which of a session's turns are shown and which are folded, and the address of each."""

from urllib.parse import unquote

import pytest
from django.urls import resolve

from claims.views.sessions import outline
from claims.views.sessions.markdown import as_html, with_code
from claims.views.sessions.outline import Place, blocks_of
from claims.views.sessions.places import place_url

KINDS = {
    "prompt": ("owner", None, 20),
    "remark": ("agent", None, 20),
    "essay": ("agent", None, 400),
    **{kind: ("tool", kind, 20) for kind in ("shell", "edit", "read", "plan", "question", "todo")},
    **{kind: ("signal", kind, 20) for kind in ("branch", "recap")},
}


def blocks(session):
    """A name that ends in a digit is a turn of the subagent with that number."""
    places = []
    for pk, name in enumerate(session.split()):
        role, kind, size = KINDS[name.rstrip("12")]
        source = int(name[-1]) if name[-1].isdigit() else 0
        places.append(Place(pk, name, role, kind, bool(source), size, None, source, "codex"))
    return blocks_of(places)


@pytest.mark.parametrize(
    "drawn",
    [
        "prompt (remark shell remark edit) remark",
        "prompt (shell) essay (shell) remark",
        "prompt (read) remark prompt (edit)",
        "prompt (remark remark shell)",
        "prompt (read) remark plan (edit) question",
        "(branch) prompt (remark branch shell) remark recap",
        "prompt (shell essay1 plan1) remark",
    ],
)
def test_steps_are_folded_between_what_was_said(drawn):
    made = []
    for block in blocks(drawn.replace("(", "").replace(")", "")):
        names = " ".join(place.key for place in block.places)
        made.append(f"({names})" if block.folded else names)
    assert " ".join(made) == drawn


def test_subagents_that_ran_side_by_side_are_read_one_after_the_other():
    [fold] = blocks("shell read2 read1 edit2 edit1")
    assert [place.key for place in fold.places] == ["shell", "read1", "edit1", "read2", "edit2"]


def test_a_fold_counts_its_calls_and_a_long_one_is_cut(monkeypatch):
    monkeypatch.setattr(outline, "MOST_STEPS", 6)
    first, second = blocks("edit remark shell shell branch todo read")
    assert (first.summary, second.summary) == ("2 commands, 1 edit, 1 other call", "1 look-up")


@pytest.mark.parametrize("name", ["2026-10-06", "a/b", "50% off?#", "東京 trip", "...and more"])
def test_a_sessions_address_leads_back_to_its_name(name):
    assert resolve(unquote(place_url(name))).kwargs == {"session_id": name}


@pytest.mark.parametrize("name", ["", ".", "..", "two\nlines"])
def test_a_name_that_no_address_can_hold_is_left_to_its_turn(name):
    assert place_url(name, "k1") == "/sessions/-/?turn=k1#t-k1"


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        (
            "[docs](HTTPS://example.org/?a=1&b=2)",
            '<a href="HTTPS://example.org/?a=1&amp;b=2" rel="noreferrer">docs</a>',
        ),
        ("[pump.py](src/pump.py)", '<a title="src/pump.py">pump.py</a>'),
        ("one\ntwo", "one<br />\ntwo"),
        ("Vec<String> and ~~old~~", "Vec&lt;String&gt; and <s>old</s>"),
    ],
)
def test_a_reply_keeps_its_lines_and_links_only_to_the_web(markdown, html):
    assert as_html(markdown) == f"<p>{html}</p>\n"


@pytest.mark.parametrize("line", ["```python", "``a``", "`a` and `b"])
def test_a_fence_or_an_odd_backtick_is_no_code(line):
    assert with_code(line) == line
