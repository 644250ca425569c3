"""Split Markdown or plain text into headings, paragraphs, list items and code.

markdown-it says which lines are code. The rest is read more leniently than CommonMark would:
people write `##Monday`, `-did this`, and dates that start an entry in mid-paragraph.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from markdown_it import MarkdownIt

from claims.dating.lexicon import ANY_MONTH

_HEADING = re.compile(
    r" {0,3}(#{1,6})(?:[ \t\xa0]+|$|(?=\d{4}\W|\d\d?[./-]\d"
    rf"|(?=[A-Z])(?i:day|{ANY_MONTH}) \d)|(?<=##))(.*)"
)
# The line that a fold shows, which heads what the fold holds.
_SUMMARY = re.compile(r"(?i)(?:<details[^<>]*>\s*)?<summary[^<>]*>(.+)</summary>")
_FOLD_LEVEL = 2
_HTML_HEADING = re.compile(r"(?i)\s*<h([1-6])(?: [^<>]*)?>(.*)</h\1>\s*")
_UNDERLINE = re.compile(r" {0,3}(?:={3,}|-{3,})\s*")
_RULE = re.compile(r"[-*_=~ ]{3,}")
_WAVY_RULE = re.compile(r"(?m)^ *~{8,} *$")
_NAMED_FENCE = re.compile(r"(?m)^ *~{8,}+ *[\w{]")
# Indented code cannot go on from a paragraph, so a line of text is never right above it.
_MAY_HOLD_CODE = re.compile(
    r"(?m)```|~~~|(?:\A|^[ \t]*+(?:[-=*_ ]*+|#.*)\n)(?: {4}|\t)[ \t]*+(?![-*+] )"
)
_CALLOUT = re.compile(r">\s*\[![\w-]+\]")
# A list under such a label stays in one paragraph with it, because the label dates each item.
_DAY_LABEL = re.compile(
    r"(?i)[*_]*(?:(?:done|did|progress) )?(?:yesterday|today|tomorrow|(?:last|this|next) \w+)"
    r"[*_]*:[*_]*"
)
ITEM = re.compile(
    r"\s*(?:(?:[-*+•◦▪]|\d{1,3}[.)])\s+|-$|[-•](?=[^\W\d_])|(?=\[.?\] |[✅✔✓☑☐]|(?:DONE|TODO) ))"
)

Opens = Callable[[str], bool]


@dataclass(frozen=True, slots=True)
class Block:
    text: str
    line: int
    level: int = 0  # of a heading; 0 for anything else
    indent: int = 0  # in columns, which tells whose child a list item is
    is_code: bool = False


def split_markdown(lines: list[str], start: int, opens: Opens, is_text: bool) -> Iterator[Block]:
    """A line for which `opens` is true starts a paragraph. Plain text has no indented code."""
    position = start
    for first, end in _code(lines, start, is_text):
        yield from split_prose(lines[position:first], position + 1, opens)
        yield code_block(lines[first:end], first + 1)
        position = end
    yield from split_prose(lines[position:], position + 1, opens)


def code_block(lines: list[str], line: int) -> Block:
    return Block("\n".join(lines).strip("\n"), line, indent=_indent(lines[0]), is_code=True)


def split_prose(
    lines: list[str], first_line: int, opens: Opens, has_headings: bool = True
) -> Iterator[Block]:
    held: list[str] = []
    first = indent = 0

    def flush() -> Iterator[Block]:
        if held:
            yield Block("\n".join(held), first, indent=indent)
            held.clear()

    for number, line in _without_comments(lines, first_line):
        text = line.strip()
        heading = has_headings and _HEADING.match(line)
        underlined = has_headings and len(held) == 1 and _UNDERLINE.fullmatch(line)
        if underlined and _may_be_title(held[0], opens):
            yield Block(held.pop(), first, 1 if "=" in line else 2)
        elif heading:
            yield from flush()
            yield Block(heading[2].strip("# \t"), number, len(heading[1]))
        elif text[:1] == "<" and (tagged := _HTML_HEADING.fullmatch(line)):
            yield from flush()
            yield Block(tagged[2].strip(), number, int(tagged[1]))
        elif "<summary" in text and (folded := _SUMMARY.fullmatch(text)):
            yield from flush()
            yield Block(folded[1].strip(), number, _FOLD_LEVEL)
        elif not text or _RULE.fullmatch(text):
            yield from flush()
        else:
            is_item = ITEM.match(line) and not (held and _DAY_LABEL.fullmatch(held[0]))
            if is_item or _CALLOUT.match(text) or opens(text):
                yield from flush()
            if not held:
                first, indent = number, _indent(line)
            held.append(text)
    yield from flush()


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark").disable(["inline", "html_block", "reference"])


def _code(lines: list[str], start: int, is_text: bool) -> Iterator[tuple[int, int]]:
    """The ranges of lines that are code. An indented list is a list, whatever CommonMark says."""
    body = "\n".join(line.replace("\r", " ") for line in lines[start:])
    if "~~~" in body and not _NAMED_FENCE.search(body):
        body = _WAVY_RULE.sub("", body)
    if not _MAY_HOLD_CODE.search(body):
        return
    for token in _parser().parse(body):
        is_indented = token.type == "code_block" and not (is_text or ITEM.match(token.content))
        if token.map and (token.type == "fence" or is_indented):
            yield start + token.map[0], start + token.map[1]


def _indent(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs(4))


def _may_be_title(text: str, opens: Opens) -> bool:
    """People also put `---` right under a sentence, as a rule."""
    return not ITEM.match(text) and not text.endswith((".", "!", "?")) and not opens(text)


def _without_comments(lines: list[str], first_line: int) -> Iterator[tuple[int, str]]:
    closing = ""  # of the comment that we are in
    for number, line in enumerate(lines, first_line):
        text = line.strip()
        if not closing and text.startswith("<!--"):
            closing = "-->"
        elif not closing and text == "%%":  # Obsidian's
            closing, line = "%%", ""
        if not closing:
            yield number, line
        elif closing in line:
            yield number, line.partition(closing)[2]
            closing = ""
        else:
            yield number, ""
