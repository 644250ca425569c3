"""Recognise a meeting's minutes, where a line with no subject is not its writer's own act."""

import re
from dataclasses import replace
from pathlib import Path

from claims.sources.notes.blocks import Block
from claims.sources.notes.labels import read_label
from claims.sources.notes.paragraphs import DIARIST, Paragraph
from claims.sources.turns import Voice

_MEETING = re.compile(r"(?i)(?<![a-z])(?:meetings?|minutes)(?![a-z])")
_LENGTH = re.compile(r"(?i)(?<![\d./_-])\d{1,3}[ _-]minutes")  # and not a date's last number
_OWN = re.compile(r"(?i)journal|diary|daily|dailies|(?:work|dev|lab)[ _-]?(?:log|notebook)")
_OPENING = 6  # blocks


def with_minutes_marked(
    paragraphs: list[Paragraph], path: Path, blocks: list[Block]
) -> list[Paragraph]:
    """A note is minutes if it is so named or filed, or opens with who was there.

    A journal's entry may tell of a meeting and of the rest of the day too, so it never is.
    """
    title = blocks[0].text if blocks and blocks[0].level else ""
    about = _LENGTH.sub("", " ".join([*path.absolute().parent.parts[-2:], path.stem, title]))
    labels = (read_label(block.text.partition(":")[0]) for block in blocks[:_OPENING])
    if _OWN.search(about) or not (
        _MEETING.search(about) or any(each.is_attendance for each in labels)
    ):
        return paragraphs
    minuted = replace(DIARIST, voice=Voice.MINUTES)
    return [
        replace(each, speaker=minuted) if each.speaker == DIARIST else each for each in paragraphs
    ]
