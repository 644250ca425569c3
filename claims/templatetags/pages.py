"""Tags and filters that any page may use."""

from collections.abc import Iterable
from datetime import date

from django import template
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from claims.dating.window import Window
from claims.dating.words import describe_days
from claims.english.plurals import counted
from claims.models import prices
from claims.sources.table import agent_name
from claims.views.sessions.markdown import with_code
from claims.views.sessions.places import place_url
from claims.views.timeline.selection import Selection
from claims.work.markdown import link_name
from claims.work.minutes import describe_minutes

register = template.Library()

_ALSO_UNDER = {"timeline": ("/work/", "/claims/"), "settings": ("/recall/",)}


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, name: str, label: str) -> str:
    """A link to a section, marked as current on every page under it."""
    url, request = reverse(name), getattr(context, "request", None)
    path = request.path if request else ""
    current = path.startswith((url, *_ALSO_UNDER.get(name, ()))) or (name, path) == (
        "timeline",
        "/",
    )
    link = '<a href="{}" aria-current="page">{}</a>' if current else '<a href="{}">{}</a>'
    return format_html(link, url, label)


@register.filter
def thousands(number: int) -> str:
    return f"{number:,}"


@register.filter
def dollars(micros: int | None) -> str:
    return prices.dollars(micros or 0)


@register.filter
def day(value: date | None) -> str:
    return describe_days(value, value) if value else "an unknown day"


@register.simple_tag
def day_link(value: date, selection: Selection) -> SafeString:
    """The heading beside a day's rows, which leads to that day alone."""
    weekday, number, month = day(value).split(" ", 2)
    return SafeString(
        f'<a href="{escape(selection.url(Window(value, value)))}">'
        f'<span class="eyebrow">{weekday}</span> <span class="number">{number}</span> '
        f'<span class="hint">{month}</span></a>'
    )


@register.filter
def web_links(addresses: Iterable[str]) -> list[tuple[str, str]]:
    """Each with its short name. They come from transcripts, so any other scheme is left out."""
    return [(a, link_name(a)) for a in addresses if a.startswith(("https://", "http://"))]


@register.filter
def breakable(path: str) -> SafeString:
    """A long path wraps after a slash, not within a name."""
    return SafeString(escape(path).replace("/", "/<wbr>"))


register.filter("counted", counted)
register.filter("only_project", Selection.project_url)
register.filter("place", place_url)
register.filter("code", with_code)
register.filter("minutes", describe_minutes)
register.filter("agent", agent_name)
