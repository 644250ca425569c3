"""Tell the sentences that the owner typed in a prompt from those that were pasted into it."""

import re
from functools import lru_cache

from claims.english.sentences import split_sentences
from claims.extract.coding.quoting import plain
from claims.values import value

MAX_PROMPT = 6_000  # characters read: what the owner wants stands near the start
MAX_SENTENCES = 40
MAX_SENTENCE = 700
_LONG_PROMPT = 1_200  # past this, later paragraphs are more often pasted than typed

_MACHINE = re.compile(r"\b[0-9a-f]{12,}\b|\d:\d\d:\d\d|\S {3,}\S|\t|^\w[\w-]*: +\S+$")
_MARKERS = re.compile(r"(?m)^\s*(?:[-*+•–]|\d{1,3}[.)]|#{1,6} .*)?\s*(?:\[[ xX-]\])?|[\s\\]+")
_LIST_ITEM = re.compile(r"\n\s*(?:[-*+•–]|\d{1,3}[.)]) ")
_TAGGED_PASTE = re.compile(r"(?s)<pasted_content.*?(?:</pasted_content[^>]*>|\Z)|```.*?(?:```|\Z)")


@value
class Sentence:
    start: int
    end: int
    text: str  # plain
    surely_typed: bool  # it stands before anything that looks pasted


@lru_cache(maxsize=2)  # a prompt is read for tasks, decisions and remarks in turn
def typed_sentences(prompt: str) -> tuple[Sentence, ...]:
    """The sentences that a person may have typed.

    In "Make --list the default. Its help says:\\n\\nDelete old records." the last is not surely
    typed, because a colon introduces it. Nor is anything after a line of a log. A paste between
    tags or fences has a known end, so it casts no doubt on what follows.
    """
    text = prompt[:MAX_PROMPT]
    spans = split_sentences(text)
    if len(prompt) > MAX_PROMPT:
        spans = spans[:-1]
    found: list[Sentence] = []
    sure, position = True, 0
    for index, (start, end) in enumerate(spans[:MAX_SENTENCES]):
        gap, raw = text[position:start], text[start:end]
        introduced = "\n" in gap and text[:position].rstrip("\\").endswith(":")
        sure = sure and not _holds_output(gap)
        sure = sure and not (introduced and not _LIST_ITEM.search(gap) and len(gap) < 8)
        sure = sure and not (position and "\n\n" in gap and len(prompt) > _LONG_PROMPT)
        position = end
        after = text[end : spans[index + 1][0] if index + 1 < len(spans) else None]
        # A log's first line looks like any other, but the log goes on right beneath it.
        heads_log = raw[-1] not in ".?!:" and _holds_output(after.partition("\n\n")[0])
        is_indented = "\n" in gap and gap.endswith("  ")
        is_title = (
            not index and raw.istitle() and " " in raw and raw[-1].isalpha() and "\n" in after
        )
        if is_title or _MACHINE.search(raw) or len(raw) > MAX_SENTENCE:
            sure = False
        else:
            found.append(Sentence(start, end, plain(raw), sure and not (heads_log or is_indented)))
    return tuple(found)


def _holds_output(gap: str) -> bool:
    """Whether the text between two sentences has a line of a log, of code or of a quotation."""
    return len(gap) > 2 and bool(_MARKERS.sub("", _TAGGED_PASTE.sub("", gap)))
