"""Read the fields at the top of a note: its date, title and tags."""

import re

Fields = dict[str, str]

_FIELD = re.compile(r"\s*(?:#\+)?([A-Za-z][\w -]{0,40})(?:::|[:=])(.*)")
_HEADERS = frozenset(
    {
        "title",
        "date",
        "modified",
        "category",
        "tags",
        "slug",
        "author",
        "authors",
        "summary",
        "status",
    }
)
_LISTED = re.compile(r"\s*- (.+)")


def split_front_matter(lines: list[str]) -> tuple[Fields, int]:
    """The fields by lower-case name, and the index of the body's first line.

    No YAML parser is used: people's front matter is often not valid YAML, and its date counts.
    """
    start = next((index for index, line in enumerate(lines) if line.strip()), 0)
    fence = lines[start].strip()
    if fence not in ("---", "+++"):
        return _headers(lines, start) or (_unfenced(lines[start:]), 0)
    fields: Fields = {}
    name = ""
    for index in range(start + 1, len(lines)):
        line = lines[index]
        if line.strip() in (fence, "..."):
            return fields, index + 1
        if match := _FIELD.match(line):
            name = _add(fields, match)
        elif name and (listed := _LISTED.match(line)):
            fields[name] = f"{fields[name]} {listed[1]}".strip()
        elif line.strip() and not (fields or _is_a_comment(lines, index)):
            break  # a rule above the text
    return {}, 0


def _is_a_comment(lines: list[str], index: int) -> bool:
    """It would be a heading, but that a field in lower case follows at once."""
    following = next((line for line in lines[index:] if not line.startswith("#")), "")
    return (
        lines[index].startswith("#") and following[:1].islower() and bool(_FIELD.match(following))
    )


def _headers(lines: list[str], start: int) -> tuple[Fields, int] | None:
    """Pelican's `Title: x` and `Date: y`, up to the first empty line."""
    fields: Fields = {}
    end = start
    while end < len(lines) and lines[end].strip():
        match = _FIELD.match(lines[end])
        if not match or "::" in lines[end] or _add(fields, match) not in _HEADERS:
            return None
        end += 1
    return (fields, end) if {"title", "date"} <= fields.keys() and lines[start][0] != "#" else None


def _unfenced(lines: list[str]) -> Fields:
    """org's `#+TITLE: x`, Logseq's `title:: x` and a site generator's `title = x`."""
    fields: Fields = {}
    for line in lines:
        match = _FIELD.match(line)
        if not match or not (line.startswith("#+") or re.match(r"\w+(?:::| = )", line)):
            break
        _add(fields, match)
    return fields


def _add(fields: Fields, match: re.Match[str]) -> str:
    name = match[1].strip().lower()
    fields.setdefault(name, match[2].strip().strip("\"'"))
    return name
