"""The address of a session, and of a turn in it."""

from urllib.parse import quote

from django.urls import get_script_prefix


def place_url(session: str, turn: str = "") -> str:
    """A note's session is its file's name, so it may hold anything."""
    # A browser would resolve "." and "..". The turn says which session is meant.
    name = quote(session, safe="") if session.strip(".") and session.isprintable() else "-"
    page = f"{get_script_prefix()}sessions/{name}/"
    return f"{page}?turn={quote(turn)}#t-{quote(turn)}" if turn else page
