"""Quote a whole sentence in a claim. Nothing is reworded, and nothing is cut to fit."""

import re

from claims.extract.coding.wording import in_project
from claims.sources.turns import Turn
from claims.text import printable_line

MAX_QUOTE = 360

_LINK = re.compile(r"\[([^\[\]]{1,200})\]\([^()\s]{1,400}\)")
_BOLD = re.compile(r"(`[^`]*`)|\*\*")
_ORNAMENT = re.compile(r"^[^\w`\"'“.(/~@#$<\[-]+")
_LIST = re.compile(r"\s*\n((?:(?:[-*+•]|\d+[.)]) .*\n*)+)(?!.)")
_DANGLING = re.compile(
    r"(?i)\b(?:following .*|follows|these(?: \w+)?|this|way|like|including|to|with|by|for|of|in"
    r"|as|and|that|which"
    r"|is|are|was|were|has|have|will|now|because|so|it|both|\w+ing|(?:that|which|now|it) \w+"
    r"|(?:two|three|four|five|several|few|\d+) (?:\w+ )?(?:things|changes|fixes|issues|problems"
    r"|updates|improvements|ways|reasons))\W*:$"
)


def plain(text: str) -> str:
    """One line without Markdown's bold, links and leading emoji. Code keeps its backticks."""
    text = _LINK.sub(r"\1", text) if "](" in text else text
    text = _BOLD.sub(lambda found: found[1] or "", text) if "**" in text else text
    line = printable_line(text.replace("’", "'"))
    return _ORNAMENT.sub("", line).rstrip("\\ ")


def is_whole(sentence: str) -> bool:
    """Whether it is short enough to quote, and closes every bracket and quotation that it opens."""
    return (
        len(sentence) <= MAX_QUOTE
        and sentence.count("`") % 2 == sentence.count('"') % 2 == 0
        and sentence.count("(") <= sentence.count(")")
        and not sentence.endswith((",", ";", "…", "..."))
    )


def dangles(sentence: str) -> bool:
    """Whether it makes no sense without what its closing colon introduces."""
    return sentence.endswith(":") and bool(_DANGLING.search(sentence))


def with_its_list(sentence: str, text: str, end: int) -> tuple[str, int] | None:
    """ "I added a step that will:" together with the flat list that follows it, and their end."""
    found = _LIST.match(text, end)
    if found is None:
        return None
    items = [plain(item.partition(" ")[2]).rstrip(".") for item in found[1].split("\n") if item]
    is_nested = text[found.end() : found.end() + 4].lstrip("\n").startswith((" ", "\t"))
    if is_nested or any(item.endswith(":") for item in items):
        return None
    return f"{sentence} {'; '.join(items)}", found.start(1) + len(found[1].rstrip())


def quotation(sentence: str) -> str:
    return f"“{sentence.rstrip('.: ')}”"


def said(who_did: str, turn: Turn, sentence: str) -> str:
    """`The agent found in tidewatch: “The cache never expires”`."""
    return f"{who_did}{in_project(turn)}: {quotation(sentence)}"
