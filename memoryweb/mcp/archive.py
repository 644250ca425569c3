"""The tools that read the archive and the account of work, each within the size of one reply."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from claims.errors import InputError
from claims.query.search import finding
from claims.query.search.around import around
from claims.query.search.passages import Archived
from claims.query.search.plain import passage_lines
from claims.query.search.request import Found, Search
from claims.sources.shortening import cut_middle
from claims.work import report as work
from claims.work.markdown import report_markdown
from memoryweb.mcp.arguments import taking
from memoryweb.mcp.wording import LONGEST, clipped, day

_LONGEST_TURN = 8000  # characters of the turn that was asked for; its neighbours share the rest
_MOST_NEIGHBOURS = 20  # on each side
_FRAME = 150  # characters that a turn's heading may take


@taking(Search, per_session=3, limit=24)
def search(asked: Search) -> str:
    """Find exact text in everything that was said or run: an error, identifier, path or ticket.

    It also finds parts of words. Each passage ends in its [turn], for `read_around`.
    """
    found = finding.search(asked)
    # Asked again for fewer, so that the cursor leads to the first passage that did not fit.
    while len(told := _passages(asked, found)) > LONGEST and len(found.passages) > 1:
        fitting = max(1, min(asked.limit - 1, len(found.passages) * LONGEST // len(told)))
        cap = asked.per_session and min(asked.per_session, fitting)
        asked = replace(asked, limit=fitting, per_session=cap)
        found = finding.search(asked)
    return told


def _passages(asked: Search, found: Found) -> str:
    lines = list(passage_lines(asked, found))
    if found.next:
        lines.append(f'For more, call again with the same arguments and cursor="{found.next}".')
    return "\n".join(lines)


def read_around(
    turn: Annotated[str, Field(description="A passage's [turn], from `search` or `query`")],
    before: Annotated[int, Field(ge=0, le=_MOST_NEIGHBOURS, description="Turns before it")] = 2,
    after: Annotated[int, Field(ge=0, le=_MOST_NEIGHBOURS, description="Turns after it")] = 4,
    calls: Annotated[bool, Field(description="Also show tool calls and their output")] = False,
    start: Annotated[int, Field(ge=0, description="Where to go on in a long turn")] = 0,
) -> str:
    """Read a passage's whole turn, with what was said before and after it in its session."""
    near = around(turn.strip().strip("[]"), before, after, calls=calls)
    text = near.turn.searched
    if start and start >= len(text):
        raise InputError(f"`start` is past the end: the turn has {len(text):,} characters.")
    shown = text[start : start + _LONGEST_TURN]
    if (end := start + len(shown)) < len(text):
        shown += f"\n[It goes on: call again with start={end}.]"
    neighbours = len(near.before) + len(near.after)
    share = (LONGEST - len(shown) - 5 * _FRAME) // max(neighbours, 1) - _FRAME
    blocks = [
        f"Session {clipped(near.turn.session, 200)}"
        + (f" ({clipped(near.turn.project, 80)})" if near.turn.project else ""),
        *(["There are earlier turns."] if near.earlier else []),
        *(_turn(other, cut_middle(other.searched, share)) for other in near.before),
        _turn(near.turn, shown),
        *(_turn(other, cut_middle(other.searched, share)) for other in near.after),
        *(["There are later turns."] if near.later else []),
    ]
    return "\n\n".join(blocks)


def _turn(turn: Archived, text: str) -> str:
    return f"--- {day(turn.said_on)}, {clipped(turn.author, 80)} [{turn.key}]\n{text}"


def report(
    during: Annotated[
        str | None, Field(description="yesterday, 2026-10-05..2026-10-11. Default: last-week")
    ] = None,
    project: Annotated[str, Field(description="A project's name or folder")] = "",
    agent: Annotated[str, Field(description="claude-code, codex, gemini and so on")] = "",
    brief: Annotated[bool, Field(description="Only the surest few points of each piece")] = False,
) -> str:
    """What the user worked on in a window, as Markdown: each piece of work, and what is open."""
    return report_markdown(work.report(work.window_of(during), project, agent, brief=brief))
