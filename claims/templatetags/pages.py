"""Tags and filters that any page may use."""

from datetime import date
from zlib import crc32

from django import template
from django.urls import reverse
from django.utils.html import format_html

from claims.dating.window import Window
from claims.dating.words import describe_days
from claims.english import plurals
from claims.views.timeline.selection import Selection

register = template.Library()
_HUES = 7


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, name: str, label: str) -> str:
    """A link to a section, marked as current on every page under it."""
    url, request = reverse(name), getattr(context, "request", None)
    path = request.path if request else ""
    current = path.startswith(url) or (path == "/" and name == "timeline")
    link = '<a href="{}" aria-current="page">{}</a>' if current else '<a href="{}">{}</a>'
    return format_html(link, url, label)


@register.filter
def counted(number: int, noun: str) -> str:
    return plurals.counted(number, noun)


@register.filter
def thousands(number: int) -> str:
    return f"{number:,}"


@register.filter
def day(value: date | None) -> str:
    return describe_days(value, value) if value else "an unknown day"


@register.filter
def hue(name: str) -> str:
    """A project keeps its colour from day to day."""
    return f"hue-{crc32(name.encode()) % _HUES}" if name else ""


@register.filter
def link_to_day(value: date, selection: Selection) -> str:
    return selection.url(Window(value, value))
