"""Small files with a history, for the tests of holding, forgetting and import."""

import itertools
import json
import os

from claims.models import Claim, Ruling
from claims.rulings.decisions import Decision
from claims.rulings.record import rule_on
from tests.factories import claim

BIKE, SHED, PIE = "I sold the bike today.", "I painted the shed today.", "I baked a pie today."
_seconds = itertools.count(1_700_000_000)


def save(path, text):
    """Each write has a time of its own, however coarse the clock is."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    os.utime(path, (second := next(_seconds), second))
    return path


def note(path, *paragraphs):
    return save(path, "".join(f"{paragraph}\n\n" for paragraph in paragraphs))


def prompts(path, session, by_minute, folder="/srv/beds"):
    """A Claude Code transcript. A prompt's minute names it, as its id does in a fork."""
    records = (
        {
            "type": "user",
            "sessionId": session,
            "uuid": f"u{minute}",
            "cwd": folder,
            "timestamp": f"2026-10-09T{minute // 60:02}:{minute % 60:02}:00Z",
            "message": {"role": "user", "content": text},
        }
        for minute, text in by_minute.items()
    )
    return save(path, "".join(json.dumps(record) + "\n" for record in records))


def rule(word, verdict, **fields):
    """Returns the claim's id."""
    key = claim(word).key
    rule_on(key, Decision(Ruling.Verdict(verdict), **fields))
    return key


def texts():
    return sorted(Claim.objects.values_list("text", flat=True))
