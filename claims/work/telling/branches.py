"""What a branch's name says: whether it is one piece of work, its words and its ticket."""

import re

_SHARED = re.compile(
    r"(?i)(?:main|master|trunk|dev|devel|develop|development|next|staging|prod|production|head"
    r"|gh-pages|(?:release|releases|stable|temp|tmp|wip)\b.*|worktree-.*|v?[\d.x]+|)$"
)
_TICKET = re.compile(r"(?i)(?:^|[/_-])([a-z]{2,10}-\d{1,6})(?![\d.a-z])")
_NO_TRACKER = re.compile(
    r"(?i)(?:fix|bug|feat|feature|patch|pr|phase|step|part|round|try|test|v|utf|sha|iso|rfc|cve|gpt"
    r"|to|top|python|node|go|http|base|md|day|week|es|claude|opus|sonnet|aes|x)-"
)
_NOISE = re.compile(r"(?i)^(?:[a-z]{2,10}-\d+|\d+)[-_]|[-_](?=[a-z]*\d)[0-9a-z]{4,}$")


def is_topic(branch: str) -> bool:
    """A branch made for one piece of work, unlike `main`, `next` or a person's own name."""
    return not _SHARED.match(branch) and bool(re.search(r"[/_-]|[a-z][A-Z]", branch))


def branch_words(branch: str) -> str:
    """ "sam/BED-412-frost-alerts" gives "frost alerts"."""
    if not is_topic(branch):
        return ""
    name = _NOISE.sub("", branch.rpartition("/")[2])
    return " ".join(re.split(r"[-_]+", name)).strip()


def tickets_in(name: str) -> list[str]:
    """The ticket that opens a branch's last name or a title: "BED-412"."""
    found = _TICKET.match(
        name.rpartition("/")[2].lstrip("[") if " " not in name else name.lstrip("[")
    )
    if not found or _NO_TRACKER.match(found[1]) or (" " in name and not found[1].isupper()):
        return []
    return [found[1].upper()]
