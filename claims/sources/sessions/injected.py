"""Take out of a prompt the elements that a client, an editor or a plugin put into it."""

import re

_OPENING = re.compile(
    r"^[ \t]*<([a-z][a-z0-9]*(?:[-_][a-z0-9]+)+)(?: [^<>\n]{0,300})?>", re.M | re.I
)
_CONTEXT_NAME = re.compile(
    r"(?i)(?:system|ide)[-_].*|.*[-_](?:context|reminder|instructions?|notification|snapshot)"
)


def without_injected(text: str, *tags: str) -> str:
    """Drops `<system-reminder>`, `<editor_context>` and their like, and the given tags.

    An element counts only where it opens a line, so that a tag which is talked about stays.
    """
    kept, position = [], 0
    while match := _OPENING.search(text, position):
        if match[1] not in tags and not _CONTEXT_NAME.fullmatch(match[1]):
            kept.append(text[position : match.end()])
            position = match.end()
            continue
        kept.append(text[position : match.start()])
        closing = f"</{match[1]}>"
        end = text.find(closing, match.end())
        position = end + len(closing) if end >= 0 else len(text)
    return "".join([*kept, text[position:]]).strip()


def element(text: str, tag: str) -> str:
    """The content of the first such element, or nothing."""
    return text.partition(f"<{tag}>")[2].partition(f"</{tag}>")[0].strip()
