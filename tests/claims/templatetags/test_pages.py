"""The tags that any page may use."""

import re
from datetime import date

import pytest
from django.template import RequestContext, Template

from claims.templatetags.pages import breakable, day_link
from tests.claims.views.showing import link, selection, words


@pytest.mark.parametrize(
    ("path", "current"),
    [
        ("/", "Timeline"),
        ("/timeline/search/", "Timeline"),
        ("/work/w_1/", "Timeline"),
        ("/claims/c_1/", "Timeline"),
        ("/search/", "Search"),
        ("/sessions/timeline/", "Sessions"),
        ("/review/history/", "Review"),
        ("/recall/", "Settings"),
    ],
)
def test_one_section_of_the_masthead_is_current(rf, path, current):
    page = Template('{% extends "base.html" %}').render(RequestContext(rf.get(path)))
    assert re.findall(r'aria-current="page">(\w+)', page) == [current]


def test_a_days_heading_leads_to_that_day_through_the_same_filters():
    html = day_link(date(2026, 10, 6), selection(text="a b"))
    assert words(html) == "Tue 6 Oct 2026"
    assert link(html, "Tue") == "/timeline/?during=2026-10-06..2026-10-06&text=a+b"


def test_a_path_may_wrap_after_each_slash_and_stays_text():
    assert breakable("a/<b>/c") == "a/<wbr>&lt;b&gt;/<wbr>c"
