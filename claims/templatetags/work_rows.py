"""Pieces of work as the timeline lists them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from html import escape
from typing import Any

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString

from claims.dating.words import describe_days
from claims.english.plurals import counted
from claims.sources.table import agent_name
from claims.templatetags.claim_rows import claim_url
from claims.templatetags.pages import web_links
from claims.views.sessions.markdown import with_code
from claims.views.sessions.places import place_url
from claims.views.timeline.selection import Selection
from claims.work.minutes import METHOD, describe_minutes
from claims.work.pieces import Piece, Point, State

register = template.Library()

_STYLES = {State.MERGED: "good", State.OPEN: "warn", State.UNFINISHED: "warn"}
_CROWDED = 10  # pieces; in a longer list, a slight one shows its title alone
_SLIGHT = 15  # minutes
_MOST_SESSIONS = 5  # the piece's own page lists them all


@dataclass(frozen=True, slots=True)
class Row:
    piece: Piece
    url: str
    lead: str  # its first point, shown beside the title while it is folded
    badges: list[tuple[str, str]]  # style and word
    days: str
    took: str
    points: SafeString
    links: SafeString


@register.inclusion_tag("claims/work/row.html")
def piece_rows(
    pieces: Iterable[Piece],
    selection: Selection,
    name_agents: bool = False,
    elsewhere: bool = False,
    **shown: Any,
) -> dict[str, Any]:
    """`elsewhere` is for pieces that are not under their project, nor in the window's week."""
    rows = [piece_row(piece, selection, name_agents, elsewhere) for piece in pieces]
    if len(rows) > _CROWDED and not elsewhere:
        rows = [replace(row, lead="") if 0 < row.piece.minutes <= _SLIGHT else row for row in rows]
    return {"rows": rows, "selection": selection, **shown}


@register.simple_tag
def piece_row(
    piece: Piece, selection: Selection, name_agents: bool = True, elsewhere: bool = True
) -> Row:
    url = reverse("piece", args=[piece.id])
    points = [*map(_point, piece.points), *(_point(point, True) for point in piece.open)]
    lead = next(iter(piece.open if elsewhere and piece.open else piece.points), None)
    return Row(
        piece,
        url,
        lead.text if lead else "",
        list(_badges(piece, name_agents, elsewhere)),
        _dates(piece.days, selection.focus) if elsewhere else _days(piece.days, selection),
        describe_minutes(piece.minutes) if piece.minutes else "",
        SafeString("".join(points)),
        SafeString("".join(_links(piece, url))),
    )


@register.simple_tag
def time_method() -> str:
    return METHOD


@register.filter
def clock(minutes: int) -> str:
    return f"{minutes // 60}:{minutes % 60:02}"


def _badges(piece: Piece, name_agents: bool, elsewhere: bool) -> Iterator[tuple[str, str]]:
    if elsewhere and piece.project:
        yield "", piece.project
    if name_agents:
        yield from (("", agent_name(agent)) for agent in piece.agents)
    if _model_of(piece):
        yield "", "worded by a model"
    if piece.hidden:
        yield "", "hidden"
    if piece.state in _STYLES:
        yield _STYLES[piece.state], piece.state.value
    elif piece.open:
        yield "warn", f"{len(piece.open)} left"


def _model_of(piece: Piece) -> str:
    """The model whose words are shown, if any are."""
    authors = (piece.title_by, *(point.written_by for point in piece.points))
    return next((name for name in authors if name not in ("", "owner")), "")


def _point(point: Point, left_open: bool = False) -> str:
    """It opens its claim in place or, if it rests on a turn alone, leads to that."""
    mark = '<span class="badge warn">still open</span> ' * left_open
    words = f"<span>{mark}{with_code(point.text)}</span>"
    if point.claims and not left_open:
        link = f'href="{claim_url(point.claims[0])}" data-claim aria-expanded="false"'
    else:
        link = f'href="{escape(place_url(point.session, point.turn))}" data-stop'
    return f'<li class="claim plain"><a {link}>{words}</a></li>'


def _links(piece: Piece, url: str) -> Iterator[str]:
    for address, name in web_links(piece.links):
        yield f'<a href="{escape(address)}" rel="noreferrer">{escape(name)}</a>'
    if piece.branch:
        yield f'<span class="path">{escape(piece.branch)}</span>'
    if model := _model_of(piece):
        yield f"<span>Worded by {escape(model)}</span>"
    for number, session in enumerate(piece.sessions[:_MOST_SESSIONS], 1):
        name = f"Session {number}" if len(piece.sessions) > 1 else "Session"
        yield f'<a href="{escape(place_url(session))}">{name}</a>'
    rest = counted(piece.folded, "more point") if piece.folded else "Its page"
    yield f'<a href="{url}">{rest}</a>'


def _days(days: Sequence[date], selection: Selection) -> str:
    """As short as the window allows: nothing in a day, and weekdays in a week."""
    length = (selection.window.last - selection.window.first).days + 1
    if length == 1 or length > 7:
        return _dates(days, selection.focus) if length > 1 else ""
    names = [describe_days(day, day)[:3] for day in days]
    unbroken = len(days) > 2 and (days[-1] - days[0]).days == len(days) - 1
    return f"{names[0]}–{names[-1]}" if unbroken else ", ".join(names)


def _dates(days: Sequence[date], focus: date) -> str:
    said = describe_days(days[0], days[-1])
    return (said[4:] if len(days) == 1 else said).removesuffix(f" {focus.year}")
