"""A note's words without their markup, with the way back to where each was written.

`- [x] Met [[People/Oskar|Oskar]] #cycling ✅ 2026-10-14` is "Met Oskar", a task that was done on
14 October, about Oskar and cycling. The archive keeps the markup, so spans count in the raw text.
"""

import html
import re
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import lru_cache


class Task(StrEnum):
    OPEN = "open"  # to do, under way, put off or waiting
    DONE = "done"
    CANCELLED = "cancelled"


@dataclass(frozen=True, slots=True)
class Subject:
    name: str
    start: int  # in the raw text


@dataclass(frozen=True, slots=True)
class Plain:
    text: str
    offsets: Sequence[int]  # where each character stands in the raw text
    subjects: tuple[Subject, ...] = ()  # from wikilinks and tags
    task: Task | None = None  # if it opens with a checkbox or a word such as DONE
    done_on: date | None = None  # the task's own completion date
    titles: tuple[tuple[int, int], ...] = ()  # spans of `text` that name a linked page or article

    def raw_span(self, start: int, end: int) -> tuple[int, int]:
        """The raw text that `text[start:end]` was made from."""
        if start >= end or start >= len(self.offsets):
            at = self.offsets[min(start, len(self.offsets) - 1)] if self.offsets else 0
            return at, at
        return self.offsets[start], self.offsets[min(end, len(self.offsets)) - 1] + 1


@dataclass(frozen=True, slots=True)
class Markup:
    """What the pattern matches is dropped, but for its group `words`."""

    name: str
    signs: tuple[str, ...]  # it is looked for only in text that holds one of these
    pattern: str
    example: str
    reads_as: str


_DAY = r"\d{4}-\d\d-\d\d"
_LINKED_DAY = rf"(?:\[\[)?({_DAY})"
_BULLET = r"(?:[-*+•◦▪–]|\d{1,3}[.)])[ \t]+|[-•*](?=[^\W\d_])(?![^\n]*\*)"
_TAG = r"#(?:\[\[[^\[\]\n]{1,200}\]\]|[^\W\d_](?:[\w/-]|:\d){0,80})"
_NO_OBJECT = "".join(f"(?<! {word} )" for word in ("to", "with", "on", "at", "for", "in", "of"))
_ADDRESS = r"\((?:[^()\n]|\([^()\n]{0,300}\)){0,2000}\)"
_OPEN_WORDS = "TODO|DOING|NOW|LATER|NEXT|WAIT(?:ING)?|IN-PROGRESS|STARTED|STRT|HOLD|SOMEDAY|PROJ"
_CANCELLED_WORDS = "CANCELL?ED|KILL"
_MARK = (
    r"\[(?P<box>[^\[\]\n]?)\](?![(\[])|(?P<tick>[✅✔✓☑☒]\ufe0f?)|(?P<square>[☐⬜])"
    rf"|(?:\{{\{{\[\[)?(?P<word>DONE|{_OPEN_WORDS}|{_CANCELLED_WORDS})(?:\]\]\}}\}}|:|(?=[ \t]))"
)
_LEAD = re.compile(
    rf"(?m)^[ \t]*(?:>[ \t]*\[![\w-]+\][^\n]*(?:\n[ \t]*|\Z))?(?:>[ \t]?)*(?:{_BULLET})?"
    rf"(?:(?:{_MARK})[ \t]*)?(?:\[#[A-C]\][ \t]*)?"
)
_DONE_ON = re.compile(
    rf"(?i)(?:✅\ufe0f? ?|\b(?:completion|completed|done):: ?|CLOSED: \[|@done\(){_LINKED_DAY}"
)
_A_DAY = re.compile(r"-\d\d-\d\d")
_CLOCK_STOPPED = re.compile(rf"CLOCK: \[[^\]\n]*\]--\[({_DAY})")
_SUBJECT = re.compile(
    r"(?<!!)\[\[(?![a-z]+:)(?P<link>[^\[\]|#^\n]{1,200})[^\[\]\n]{0,200}\]\]"
    r"|(?<!\S)#(?P<tag>[^\W\d_][\w/-]{0,80})"
)
_NO_SUBJECT = re.compile(r"(?i).*(?:\d{4}|\.\w{2,4}$)|(?:todo|done|task|[0-9a-f]{6})$|[\W\d]*$")
_QUERIES = ("`= ", "`$= ")  # Dataview's, whose results only Obsidian can show

# In order: each sees what those above it left.
MARKUP = (
    Markup(
        "comment",
        ("%%", "<!--", "<%"),
        r"(?s)%%.*?%%|<!--.*?-->|<%.*?%>",
        "Ran %%too slow%%",
        "Ran",
    ),
    Markup("inline query", _QUERIES, r"`\$?= [^`\n]{1,500}`", "Ran `= this.km`", "Ran"),
    Markup(
        "drawer",
        (":LOGBOOK:", ":PROPERTIES:"),
        r"(?ms)^[ \t]*:(?:LOGBOOK|PROPERTIES):.*?(?::END:|\Z)",
        "Ran\n:LOGBOOK:\nCLOCK: [2026-10-14 Wed 09:00]\n:END:",
        "Ran",
    ),
    Markup(
        "property",
        (":",),
        r"(?m)^[ \t]*(?:[\w.-]{1,40}::(?: |$)|(?:SCHEDULED|DEADLINE|CLOSED|CLOCK): [<\[]).*$",
        "Ran\ncollapsed:: true",
        "Ran",
    ),
    Markup(
        "inline field",
        ("::", "@"),
        r"[\[(][\w -]{1,40}:: ?(?:\[\[[^\]\n]{0,200}\]\]|[^\])\n]){0,200}[\])]|@\w+\([^)\n]{0,40}\)"
        r"|(?<=\S) +[\w-]{1,40}:: .*",
        "Pay [due:: 2026-10-14]",
        "Pay",
    ),
    Markup(
        "task field",
        tuple("📅📆🗓⏳⌛🛫➕✅❌🔁🆔⛔⏫🔼🔽⏬🔺"),
        rf"[📅📆🗓⏳⌛🛫➕✅❌]\ufe0f? ?(?:\[\[)?{_DAY}(?:\]\])?"
        rf"|🔁[\w ,]{{0,60}}|[🆔⛔] ?[\w,-]+|[⏫🔼🔽⏬🔺]",
        "Pay ⏫ 📅 2026-10-14",
        "Pay",
    ),
    Markup(
        "org target",
        ("<<", "["),
        r"<<[^<>\n]{1,100}>>|\[\d+(?:%|/\d+)\]",
        "Pack <<trip>> [2/3]",
        "Pack",
    ),
    Markup("struck out", ("~~",), r"~~[^~\n]{1,500}~~", "Ran ~~ten~~ five laps", "Ran five laps"),
    Markup(
        "caption",
        ("{{",),
        r'\{\{[<%] ?figure [^{}\n]{0,300}?caption="(?P<words>[^"\n]{1,600})"[^{}\n]{0,300}\}\}',
        '{{< figure src="pier.jpg" caption="We swam here." >}}',
        "We swam here.",
    ),
    Markup(
        "embed",
        ("![", "{", "(("),
        rf"!\[\[[^\]\n]{{0,300}}\]\]|!\[[^\]\n]{{0,500}}\]{_ADDRESS}(?:\{{:[^}}\n]{{0,100}}\}})?"
        r"|\{\{[^{}\n]{0,300}\}\}|\{%[^{}]{0,300}%\}|\(\([0-9a-f-]{36}\)\)",
        "Drew this ![[heron.png]]",
        "Drew this",
    ),
    Markup(
        "footnote", ("^",), r"(?m)\[\^[\w-]{1,40}\]:?|(?<= )\^[\w-]{1,40}$", "Ran[^1] ^a1b2", "Ran"
    ),
    Markup(
        "closing tags",
        ("#", ":"),
        rf"(?m)(?<=\S)(?<! to)(?<! with)(?<! on)(?<! at)(?<! for)(?<! the)(?<! in)(?<! about)"
        rf"(?<! and)(?<! of)(?:[ \t]+{_TAG}){{1,20}}[ \t]*$|(?<=\S)[ \t]+:(?:[\w@]+:){{1,20}}$",
        "Ran #health #outdoors",
        "Ran",
    ),
    Markup(
        "filing tag",
        ("#",),
        rf"(?<!\S){_NO_OBJECT}#[^\W\d_][\w-]{{0,40}}/(?:[\w/-]|:\d){{1,80}}|(?<!\S)#\d+[A-Z][a-z]\w+"
        r"|\A#[a-z][\w-]{0,40}(?= +(?:I|[A-Za-z]+ed) )",
        "#blog/ideas Ran",
        "Ran",
    ),
    Markup(
        "heading in a bullet",
        ("# ",),
        r"\A#{1,6} (?=\w+(?: \w+)? with )",
        "- ## Call with Jo",
        "Call with Jo",
    ),
    Markup("task filter", ("#task",), r"(?<!\S)#task ", "#task Ring Jo", "Ring Jo"),
    Markup("tag", ("#",), r"(?<!\S)#(?=\[\[|[^\W\d_])", "Met #Nadia today", "Met Nadia today"),
    Markup(
        "org link",
        ("][",),
        r"\[\[[^\[\]\n]{1,2000}\]\[(?P<words>[^\[\]\n]{1,500})\]\]",
        "Read [[https://example.org][the paper]]",
        "Read the paper",
    ),
    Markup(
        "wikilink",
        ("[[",),
        r"\[\[(?:[^\[\]|\n]{0,200}\||(?![a-z]+:|\d+/)[^\[\]|\n#]{0,200}/(?!\d\d?\]))?"
        r"(?P<words>[^\[\]\n#^]{1,200})[^\[\]\n]{0,200}\]\]",
        "Saw [[People/Oskar]] at [[Town Library|the library]]",
        "Saw Oskar at the library",
    ),
    Markup(
        "link",
        ("](", "]["),
        rf"\[(?P<words>(?:[^\[\]]|\[[^\[\]\n]{{0,100}}\]){{0,500}})\]"
        rf"(?:{_ADDRESS}|\[[\w -]{{0,40}}\])",
        "Met [Oskar](https://example.org/o)",
        "Met Oskar",
    ),
    Markup(
        "shortcut link",
        (" [",),
        r"(?<=[a-z,] )\[(?!REDACTED)"
        r"(?P<words>[A-Z][\w .'’&-]{1,60}|(?:the|an?|our|its) [^\[\]\n]{1,80})\]",
        "Met Jo at [Space Four]",
        "Met Jo at Space Four",
    ),
    Markup(
        "time stamp",
        ("<", "["),
        rf"[<\[](?P<words>{_DAY})(?: [^\W\d]{{2,3}}\.?)?(?: [\d:-]{{4,11}})?"
        rf"(?: [.+]{{1,2}}\d+\w)?[>\]]",
        "Flying on <2026-10-14 Wed>",
        "Flying on 2026-10-14",
    ),
    Markup(
        "autolink",
        ("<http",),
        r"<(?P<words>https?://[^\s<>]+)>",
        "See <https://a.org>",
        "See https://a.org",
    ),
    Markup(
        "html",
        ("<",),
        r"(?i)</?(?:a|b|i|u|s|p|em|br|hr|ul|ol|li|img|div|sub|sup|kbd|span|font|mark|code|small"
        r"|aside|strong|center|details|summary|figure|figcaption|iframe|video"
        r"|t[dhr]|table|thead|tbody|h[1-6]|dl|dt|dd|section)(?:\s[^<>]{0,1000})?/?>",
        "Ran <b>far</b>",
        "Ran far",
    ),
    Markup(
        "bare label",
        ("**",),
        r"(?m)^\*\*(?:Thoughts?|Notes?|Summary|Update|Reflections?)\*\* +(?=\w)",
        "**Thoughts** ran far",
        "ran far",
    ),
    *(
        Markup(
            f"emphasis by {mark}",
            (mark,),
            rf"(?<![\w\\{mark[0]}]){re.escape(mark)}(?=[^\s{mark[0]}])"
            rf"(?P<words>(?:[^\n]|\n(?=\w)){{1,500}}?)"
            rf"(?<![\s\\]){re.escape(mark)}(?![\w{mark[0]}])",
            f"Ran {mark}very far{mark} again",
            "Ran very far again",
        )
        for mark in ("***", "**", "__", "*", "_", "==", "=", "~")
    ),
    Markup("escape", ("\\",), r"(?m)\\(?=[!-/:-@\[\]_`{-~]|$)", r"Ran 5\-6 km\.", "Ran 5-6 km."),
    Markup("double spaces", ("  ", "\t"), r"(?<=[ \t])[ \t]+", "Ran  far", "Ran far"),
    Markup(
        "outer spaces", ("",), r"(?m)[ \t]$|^[ \t]|\A\s+|(?<!\s)\s+\Z", "Ran \n far ", "Ran\nfar"
    ),
)
_PATTERNS = tuple((markup.signs, re.compile(markup.pattern)) for markup in MARKUP)
_CODE = re.compile(r"`[^`\n]{1,300}`|(?<![(<\[])\bhttps?://[^\s<>\])}]+")
_LINK = re.compile(
    rf"\[\[[^\n]{{1,2000}}?\]\]|\[(?:[^\[\]]|\[[\w. -]{{1,30}}\]){{1,500}}\]"
    rf"(?:{_ADDRESS}|\[\w{{0,40}}\])"
)
_DESCRIPTION = re.compile(r"(?: [-–—]|:) (?![^\n]*\b(?:I|[Mm]y|[Ww]e)\b)([^\n]+)")
_LOGGED = re.compile(
    r"[A-Za-z][a-z]+ed (?!and |by )[a-z]"
)  # "Added a dark mode", linked to its commit
_BREAK = re.compile(r"(?i)(?P<code>`[^`\n]{1,300}`)|<(?:br ?/?|/(?:p|li|div|h[1-6]))>(?=[^\s|])")
_ENTITY = re.compile(r"&(?:[a-z]{2,8}|#\d{2,5});")
_MAY_BE_MARKED = re.compile(r"[^\w \n.,;?!'’\"“”()/$+–—-]|_|  |\(\(|\s$")
_CALLOUT = re.compile(r"(?i)\s*>\s*\[!(?!quote|cite)")
_SHIELD = "\ue000"


@lru_cache(maxsize=2048)
def plain(raw: str) -> Plain:
    """One paragraph or list item. Line breaks stay, and so do `code` and bare addresses."""
    raw = _BREAK.sub(_as_line_break, raw) if "<" in raw else raw
    lead = _LEAD.match(raw)
    assert lead  # every part of it is optional
    task = _task(lead)
    if not _MAY_BE_MARKED.search(raw, lead.end()) and "\n" not in raw and ">" not in raw:
        return Plain(raw[lead.end() :], range(lead.end(), len(raw)), task=task)
    shielded = _CODE.sub(_shielded, raw) if "`" in raw or "://" in raw else raw
    text, offsets = _without_lead(raw, shielded, lead)
    for signs, pattern in _PATTERNS:
        for sign in signs:
            if sign in text:
                text, offsets = _without(pattern, text, offsets)
                break
    if _SHIELD in text:
        text = "".join([raw[at] for at in offsets])
    for entity in reversed([*_ENTITY.finditer(text)]):
        if len(character := html.unescape(entity[0]).replace("\xa0", " ")) == 1:
            text = text[: entity.start()] + character + text[entity.end() :]
            offsets = [*offsets[: entity.start() + 1], *offsets[entity.end() :]]
    done_on = _done_on(raw, task)
    task = task or (Task.DONE if done_on else None)
    done_on = done_on if task is Task.DONE else None
    return Plain(
        text, offsets, _subjects(shielded), task, done_on, _titles(shielded, text, offsets)
    )


def _as_line_break(found: re.Match[str]) -> str:
    """Of the same length, so that offsets hold."""
    return found["code"] or "\n".rjust(len(found[0]))


def _shielded(code: re.Match[str]) -> str:
    return code[0] if code[0].startswith(_QUERIES) else _SHIELD * len(code[0])


def _titles(raw: str, text: str, offsets: Sequence[int]) -> tuple[tuple[int, int], ...]:
    """In `[How I Quit My Job](…)` the words are another's, but not in `I [fixed it](…)`."""
    found = []
    for link in _LINK.finditer(raw) if "[" in raw else ():
        start, end = bisect_left(offsets, link.start()), bisect_left(offsets, link.end())
        words = text[start:end]
        names_a_page = link[0].startswith("[[") and not re.search(r"\||\]\[", link[0])
        is_title = not words[:1].islower() or words == text
        described = not start and not link[0].startswith("[[") and _DESCRIPTION.match(text, end)
        if described and not _LOGGED.match(described[1]):
            return ((0, described.end()),)  # a bookmark: "[Tides](…) - Charts for any coast"
        if words.count(" ") > 1 and (names_a_page or (is_title and not _LOGGED.match(words))):
            found.append((start, end))
    return tuple(found)


def _without_lead(raw: str, shielded: str, lead: re.Match[str]) -> tuple[str, Sequence[int]]:
    """A quotation keeps its `>`, since it is someone else's, but a callout is the writer's.

    Bullets and boxes after the first line stay too: they tell where the next item starts.
    """
    if _CALLOUT.match(raw):
        return _without(_LEAD, shielded, range(len(raw)))
    start = 0 if lead[0].lstrip().startswith(">") else lead.end()
    return shielded[start:], range(start, len(raw))


def _without(
    pattern: re.Pattern[str], text: str, offsets: Sequence[int]
) -> tuple[str, Sequence[int]]:
    kept: list[tuple[int, int]] = []
    position = 0
    for match in pattern.finditer(text):
        kept.append((position, match.start()))
        if "words" in pattern.groupindex:
            kept.append(match.span("words"))
        position = match.end()
    if not kept:
        return text, offsets
    kept.append((position, len(text)))
    left: list[int] = []
    for start, end in kept:
        left += offsets[start:end]
    return "".join([text[start:end] for start, end in kept]), left


def _task(lead: re.Match[str]) -> Task | None:
    mark = lead["word"] or lead["box"]
    if lead["tick"] or mark in ("DONE", "x", "X", "✓", "✔"):
        return Task.DONE
    if mark is not None and re.fullmatch(rf"{_CANCELLED_WORDS}|[-~]", mark):
        return Task.CANCELLED
    return Task.OPEN if mark is not None or lead["square"] else None


def _done_on(raw: str, task: Task | None) -> date | None:
    """Logseq writes no completion date, but it stops the task's clock when it is ticked."""
    stopped = sorted(_CLOCK_STOPPED.findall(raw))[-1:] if task is Task.DONE else []
    for written in (_DONE_ON.findall(raw)[:1] if _A_DAY.search(raw) else []) or stopped:
        with suppress(ValueError):
            return date.fromisoformat(written)
    return None


def _subjects(raw: str) -> tuple[Subject, ...]:
    """Links to days and to files name no subject."""
    named = (
        Subject(
            (found["link"] or found["tag"]).rstrip("/").rpartition("/")[2].strip(), found.start()
        )
        for found in (_SUBJECT.finditer(raw) if "[[" in raw or "#" in raw else ())
    )
    return tuple(subject for subject in named if not _NO_SUBJECT.match(subject.name))
