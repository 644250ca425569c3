"""What every page does with a request: read its fields, and tell htmx from a browser."""

from django.http import HttpRequest

from claims.errors import ConflictError, InputError, MemorywebError, NotFoundError

PLAIN_TEXT = "text/plain; charset=utf-8"


def wants_fragment(request: HttpRequest) -> bool:
    return request.headers.get("HX-Request") == "true"


def status_of(error: MemorywebError) -> int:
    statuses = {InputError: 400, NotFoundError: 404, ConflictError: 409}
    return next((status for kind, status in statuses.items() if isinstance(error, kind)), 500)


def typed(request: HttpRequest, name: str) -> str:
    """A form's field or a query's parameter, without what no database can hold."""
    fields = request.POST if request.method == "POST" else request.GET
    return fields.get(name, "").replace("\0", "").strip()


def only_parameters(request: HttpRequest, *known: str) -> None:
    """Any other is an error, never ignored."""
    for name in request.GET:
        if name not in known:
            raise InputError(f"{name[:40]!r} is not a parameter. Use {', '.join(known)}.")


def number(request: HttpRequest, name: str) -> int:
    text = typed(request, name) or "0"
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise InputError(f"{name} must be a whole number, not {text[:40]!r}.")
    return int(text)
