"""The days on which org or Logseq clocked time on a task."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from claims.english.markup import plain

_CLOCK = re.compile(r"(?m)^CLOCK: \[(\d{4}-\d\d-\d\d)")


def clocked(text: str) -> Iterator[tuple[date, str]]:
    """Each day on which a clock was started, and a sentence for it.

    The day on which the task was done is left out, because the task itself tells of that.
    """
    if "CLOCK: " not in text:
        return
    task = plain(text)
    title = task.text.partition("\n")[0]
    for written in sorted(set(_CLOCK.findall(text))) if title else ():
        with suppress(ValueError):
            if (day := date.fromisoformat(written)) != task.done_on:
                yield day, f'Clocked time on "{title}".'
