"""A plan's heading, and the items of a todo list."""

import re

from claims.extract.coding.gist import gist
from claims.work.telling.wording import capital, plain

_HEADING = re.compile(r"(?m)^#{1,3} +(.+)")
_CALLED_A_PLAN = re.compile(
    r"(?i)^(?:(?:implementation|revised|updated|final) )?plan(?: for| to)?\b[\s:—–-]*"
    r"|[\s:—–-]+(?:implementation )?plan$"
)
_SECTION = re.compile(r"(?i)(?:context|summary|overview|problem|goal|background|steps?)\b:?$")
_ITEM = re.compile(r"(?m)^(?:[-*] )?\[([ x~])\] +(.+)")
# Steps of any work, which nobody reports.
_ROUTINE = re.compile(
    r"(?i)(?:re-?)?(?:run|verify|check|read|explore|examine|look|understand|search|find|identify"
    r"|analy[sz]e|review|commit|push|format|lint|test|report|summari[sz]e|present|inspect|final"
    r"|phase|step|task|leave|keep|skip|ask|wait|investigate|confirm|propose)\b"
)


def heading_of(plan: str) -> str:
    """ "# Plan: Offline mode" gives "Offline mode". Empty if the heading says nothing."""
    heading = _HEADING.search(plan[:600])
    text = _CALLED_A_PLAN.sub("", plain(heading[1])).strip() if heading else ""
    return (
        capital(text)
        if len(gist(text)) > 1 and not _SECTION.match(text) and text[-1] != "?"
        else ""
    )


def items_of(todos: str) -> list[tuple[str, str]]:
    """Each item that names work of its own, after its mark: "x", "~" or " "."""
    items = ((mark, plain(text).rstrip(".")) for mark, text in _ITEM.findall(todos))
    return [(mark, text) for mark, text in items if gist(text) and not _ROUTINE.match(text)]
