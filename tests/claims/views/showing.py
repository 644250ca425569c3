"""What pages are made from, with no store; and ways to read a page."""

import re
from datetime import date
from html import unescape

from claims.dating.typed import parse_window
from claims.query.filters import Filters
from claims.query.result import Hit
from claims.views.timeline.selection import Selection
from claims.work.pieces import Piece, State

TODAY = date(2026, 10, 14)  # a Wednesday
HTMX = {"HX-Request": "true"}


def selection(during="2026-W41", week_start=0, time_zone="UTC", **filters):
    return Selection(parse_window(during, TODAY), Filters(**filters), TODAY, week_start, time_zone)


def hit(text="Sam called.", anchor=None, **fields):
    blank = Hit(
        "c_1", text, "active", "fact", "", "", "", "chat", "1", None, text, 0, "", anchor, None
    )
    return blank._replace(**fields)


def piece(*days, **fields):
    """`days` are of October 2026."""
    on = tuple(date(2026, 10, day) for day in days or [6])
    usual = {"id": "w_1", "title": "Prime the pump", "project": "tide", "project_id": 1}
    return Piece(**usual | {"days": on, "state": State.DONE, "minutes": 30} | fields)


def words(html):
    """What a reader sees of it, on one line."""
    inline = re.sub(r"</?(?:a|b|code|em|mark|strong|wbr)\b[^>]*>", "", html)
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", inline)).split())


def link(html, name):
    """The address of the first link whose words start with `name`."""
    links = re.findall(r'<a [^>]*?href="([^"]*)"[^>]*>(.*?)</a>', html, re.DOTALL)
    return next(unescape(address) for address, inside in links if words(inside).startswith(name))
