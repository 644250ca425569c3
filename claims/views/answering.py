"""What every page does with a request: read its fields, and tell htmx from a browser."""

from django.http import HttpRequest

from claims.errors import InputError
from claims.text import storable

PLAIN_TEXT = "text/plain; charset=utf-8"


def wants_fragment(request: HttpRequest) -> bool:
    return request.headers.get("HX-Request") == "true"


def typed(request: HttpRequest, name: str) -> str:
    """A form's field or a query's parameter, trimmed and fit for the database."""
    fields = request.POST if request.method == "POST" else request.GET
    return storable(fields.get(name, "")).strip()


def number(request: HttpRequest, name: str) -> int:
    text = typed(request, name) or "0"
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise InputError(f"{name} must be a whole number, not {text[:40]!r}.")
    return int(text)
