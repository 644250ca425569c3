"""Recognise a line that dates a journal entry without being a Markdown heading."""

import re
from functools import lru_cache

from claims.dating.cues.titles import TitleDate, find_title_date
from claims.dating.lexicon import ANY_WEEKDAY
from claims.sources.notes.blocks import ITEM

_LOOKED_AT = 80
_DIGIT_EARLY = re.compile(r"\D{0,30}\d")
_CLOCK = r"\d\d?(?::\d\d){1,2}(?:\ ?[ap]m)?"
_LABEL = r"""(?P<label> (?:(?:meeting|entry|log)\ )?date(?:\ (?:and|&)\ time|/time)?
    | (?P<weak>when|(?:date\ )?created(?:\ (?:at|on|time))?) )"""
_BEFORE = re.compile(
    rf"""(?ix) [\s*_=~\[(<|📅🗓\ufe0f-]* (?: {_LABEL} [*_\s]* (?:::?|\||-) [\s*_\[<@]*
    | (?:\w+\ )?(?:log|notes?|entry|journal|minutes)(?:\ for|\ of|:|\ -)?\ +
    | (?P<week>week\ (?:beginning|commencing|starting|ending|of):?\ )
    | (?:posted|written)(?:\ on|:)?\ | day\ \#?\d{{1,4}} [\s*_:,.(–—-]+ )?
    (?: {_CLOCK} (?:\ [·•–-]|,|\ on)? \ )? (?:the\ )?"""
)
_ZONE = r"(?:z|\ ?[+-]\d\d:?\d\d|\ (?-i:[A-Z]{1,3}[TC]))?"
_TIME = rf"(?:[t,]|\ at|\ [-–])?\ ?{_CLOCK}(?:-{_CLOCK})?{_ZONE}"
_REMARK = r"\ \([^()\n]{1,30}\)"  # "(2 hours)"
_AFTER = re.compile(
    rf"""(?ix) (?:[,\ (–-]{{1,3}}{ANY_WEEKDAY}\b\)?)? (?P<time>{_TIME})? (?:{_REMARK})?
    (?P<closed>[*_\])>]{{0,4}})
    (?: [\s*_=~:.,|-]*$ | (?P<mark>:[*_]{{0,2}}|\ [-–—|]|—)?\s* )"""
)
_BOLD = re.compile(r"\*\*[^*]+\*\*:?")
_UNTIL = re.compile(r" ?[-–—] ?| to ")
# Links to the day before and the day after, or an item in a table of contents.
_LINKS_ALONE = re.compile(r"(?:[\W_]*\[\[[^\]]*\]\]){2,}[\W_]*|[-*+] \[[^\]]*\]\([^)]*\)?")


def split_date_line(text: str) -> tuple[str, str] | None:
    """The date that leads the first line, and the entry that follows it."""
    if not (found := _leading_date(text)):
        return None
    line, before, match = found
    below = text.partition("\n")[2].strip()
    if run := _run_of_days(line, before.end() + len(match.text)):
        return line[before.end() : run], below
    after = _AFTER.match(line, before.end() + len(match.text))
    if after is None or _LINKS_ALONE.fullmatch(line):
        return None
    is_whole = after.end() == len(line) < _LOOKED_AT
    if before["week"]:
        week = line[before.start("week") : before.end() + len(match.text)]
        return (week, below) if is_whole else None
    if is_whole and line.rstrip().endswith(".") and not before["label"]:
        return None  # the wrapped end of a sentence
    if before["label"]:
        return match.text, below
    # "7 October was a good day" is a sentence, and "7 October: dentist" may be a diary's plan.
    is_led = match.has_year and (after["mark"] or after["time"] or after["closed"])
    if match.has_year and not is_led and _BOLD.fullmatch(text.partition("\n")[0]):
        return match.text, below  # "**20261014 Plating**" is a heading
    return (match.text, text[after.end() :].strip()) if is_whole or is_led else None


def _run_of_days(line: str, at: int) -> int:
    """Where the second date ends, on a line such as `12/04/2025 - 22/04/2025`. Else 0."""
    dash = _UNTIL.match(line, at)
    last = dash and find_title_date(line[dash.end() :])
    if not (dash and last) or last.span[0] or line[dash.end() + last.span[1] :].strip(" :*_"):
        return 0
    return dash.end() + last.span[1]


def date_label(text: str) -> str:
    """The kind of label before a leading date, if any: "date" for `Date: 3/18/25`.

    "created" is for `Created:` and `When:`, which yield to any other date that the note has.
    """
    found = _leading_date(text)
    if not found or not found[1]["label"]:
        return ""
    return "created" if found[1]["weak"] else "date"


@lru_cache(maxsize=2048)
def _leading_date(text: str) -> tuple[str, re.Match[str], TitleDate] | None:
    """The first line, what stands before its date, and the date."""
    if not _DIGIT_EARLY.match(text):
        return None
    line = text[:_LOOKED_AT].partition("\n")[0]
    item = ITEM.match(line)
    skipped = item.end() if item and not line[0].isdigit() else 0
    match = find_title_date(line[skipped:])
    before = match and _BEFORE.fullmatch(line, skipped, skipped + match.span[0])
    return (line, before, match) if match and before else None
