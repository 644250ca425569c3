"""Find the paragraphs that tell of other days than their entry's."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from claims.dating.lexicon import WEEKDAY_NAMES
from claims.sources.notes.labels import Label
from claims.sources.notes.paragraphs import DIARIST, Paragraph
from claims.sources.turns import Entry

_OPENS = re.compile(r"(?i)(?:so,? )?(?:yesterday|last night)\b(?!['’:*])")
_OPENS_ELSEWHEN = re.compile(
    rf"(?i)(?:so,? )?(?:(?:on|last|this past) (?:{'|'.join(WEEKDAY_NAMES)})|last (?:week|weekend"
    r"|month|year)|(?:over|at) the weekend|the other day|(?:\w+ ){1,4}ago|back in)\b(?!['’:*])"
)
_GOES_ON = re.compile(
    r"(?i)(?:and )?(?:then|after(?:wards?)?|later|next,|eventually|from there|once|when|while|we"
    r"|on the way|by the time|(?:in|for|at) (?:the )?(?:afternoon|evening|night|lunch|dinner))\b"
)
_BACK = re.compile(r"(?i)\b(?:today|tonight|tomorrow|now|this (?:morning|afternoon|evening))\b")
_OF_WRITING = re.compile(
    r"(?i)\b(?:today|tonight|yesterday|last night|this (?:morning|afternoon|evening))\b"
)
_YESTERDAY = Label(is_yesterday=True)


def with_late_days(paragraphs: Iterable[Paragraph]) -> Iterator[Paragraph]:
    """In weeknotes that came out after their week, "today" may be any day until they did.

    In a post that records several days, it is the day of the post.
    """
    for paragraph in paragraphs:
        section = paragraph.section
        told, late = section.entry, section.published
        if told and (late or section.is_post) and _OF_WRITING.search(paragraph.text):
            entry = Entry(told.first, late) if late else Entry(told.last, told.last)
            paragraph = replace(paragraph, section=replace(section, entry=entry))
        yield paragraph


def with_stories_carried(paragraphs: Iterable[Paragraph]) -> Iterator[Paragraph]:
    """After "Yesterday we drove to the coast", "Then we swam" is in yesterday's entry.

    After "Last week we drove to the coast" it is in none, since it was not on the entry's day.
    """
    story = None  # the section in which it is being told
    of_yesterday = False
    for paragraph in paragraphs:
        text, section = paragraph.text, paragraph.section
        goes_on = story is not None and section == story and _GOES_ON.match(text)
        opens_yesterday = bool(_OPENS.match(text))
        opens = opens_yesterday or (section.is_one_day and _OPENS_ELSEWHEN.match(text))
        of_yesterday = of_yesterday if goes_on else opens_yesterday
        tells = (goes_on or opens) and paragraph.speaker == DIARIST
        story = section if tells and not _BACK.search(text) else None
        if goes_on:  # one that comes back to today is of two days, and so of no entry
            entry = _YESTERDAY.shifted(section.entry) if story and of_yesterday else None
            paragraph = replace(paragraph, section=replace(section, entry=entry))
        yield paragraph
