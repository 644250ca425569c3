"""An answer's text as the lines of a page."""

import pytest
from django.template.loader import render_to_string

from claims.query.written.checking import REMOVED
from claims.views.ask.prose import lines_of
from tests.claims.views.showing import words

ONE, TWO = "c_" + "1" * 16, "c_" + "2" * 16


def outline(text):
    return [(line.kind, "".join(piece.text for piece in line.pieces)) for line in lines_of(text)]


@pytest.mark.parametrize(
    ("text", "kind", "shown"),
    [
        ("## Work in C#", "heading", "Work in C#"),
        ("**Monday:**", "heading", "Monday"),
        ("Work on tide\n- Dug", "heading", "Work on tide"),
        ("On Monday, in tide:\nDug.", "heading", "On Monday, in tide"),
        ("It ends with a colon:", "paragraph", "It ends with a colon:"),
        ("You dug. Then this:\n- Sowed", "paragraph", "You dug. Then this:"),
        ("#42 was merged", "paragraph", "#42 was merged"),
        ("12) Dug", "bullet", "Dug"),
        ("2026. A good year", "paragraph", "2026. A good year"),
        ("-5 degrees at night", "paragraph", "-5 degrees at night"),
        ("---\n```\n\n• Dug", "bullet", "Dug"),
    ],
)
def test_a_line_is_a_heading_a_bullet_or_a_paragraph(text, kind, shown):
    assert outline(text)[0] == (kind, shown)


@pytest.mark.parametrize(
    ("text", "styled"),
    [
        (
            "Run `a **b** c` *twice*, **now**",
            [("code", "a **b** c"), ("em", "twice"), ("strong", "now")],
        ),
        ("Delete src/*.py and lib/*.pyc", []),
        ("2 * 3 * 4 and a*b*c", []),
        ("One ` alone, and snake_case_name", []),
    ],
)
def test_only_real_emphasis_and_code_are_styled(text, styled):
    [line] = lines_of(text)
    assert [(piece.style, piece.text) for piece in line.pieces if piece.style] == styled
    assert styled or outline(text) == [("paragraph", text)]


def test_citations_are_numbered_as_they_first_appear():
    lines = lines_of(f"Dug [{TWO}].\nSowed [{ONE}] [{TWO}].", [ONE, TWO])
    assert [(p.claim, p.number) for line in lines for p in line.pieces if p.claim] == [
        (TWO, 1),
        (ONE, 2),
        (TWO, 1),
    ]


def test_an_id_that_is_only_quoted_and_an_index_stay_text():
    text = f"He pasted [{TWO}] and rows[p1] here."
    [line] = lines_of(text, [ONE])
    assert "".join(piece.text for piece in line.pieces) == text


def test_the_page_links_claims_and_passages_and_marks_a_removed_citation():
    lines = lines_of(f"<i>Dug</i> [{ONE}] [p2] {REMOVED}", [ONE])
    html = render_to_string("claims/ask/prose.html", {"lines": lines})
    assert f'href="/claims/{ONE}/"' in html and 'href="#passage-2"' in html
    assert words(html) == "<i>Dug</i>1¶2 citation removed"
