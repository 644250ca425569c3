"""`memoryweb dates`."""

import json
import sys
from typing import Any

from claims.dating.conventions import Conventions
from claims.dating.said import parse_said
from claims.errors import InputError, MemorywebError
from claims.extract.explained import date_text
from claims.management.base import StoreCommand
from claims.models import Preferences


class Command(StoreCommand):
    help = 'Resolve and explain the dates in text. JSON Lines in, {"text", "said_at"}, and out.'
    examples = (
        """echo '{"text": "I moved on Friday.", "said_at": "2026-10-14"}' | memoryweb dates""",
        """echo '{"text": "Gym", "said_at": "2026-10-14", "entry": true}' | memoryweb dates""",
    )

    def handle(self, *args: Any, **options: Any) -> None:
        conventions, bad = Preferences.load().conventions, 0
        for number, line in enumerate(sys.stdin.buffer, 1):
            if not line.strip():
                continue
            try:
                self.emit_json(_resolve(line, conventions))
            except InputError as error:
                bad += 1
                self.warn(f"line {number}: {error}")
                self.emit_json({"expressions": [], "anchor": None, "error": str(error)})
            self.stdout.flush()
        if bad:
            raise MemorywebError(f"{bad} of the lines could not be read.")


def _resolve(line: bytes, conventions: Conventions) -> dict[str, Any]:
    try:
        asked = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(f"This is not JSON in UTF-8: {error}") from None
    if not (isinstance(asked, dict) and isinstance(asked.get("text"), str)):
        raise InputError('A line is an object with a string under "text".')
    said = asked.get("said_at")
    entry = asked.get("entry", False)
    if not isinstance(entry, bool) or (entry and not said):
        raise InputError('"entry" is true or false, and an entry needs its day under "said_at".')
    said = parse_said(str(said)) if said else None
    return date_text(asked["text"], said, conventions, entry=entry)
