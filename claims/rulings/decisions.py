"""What the owner asks for in a ruling, checked before anything is stored. Pure."""

import json
from dataclasses import asdict, dataclass, field, replace

from claims.errors import InputError
from claims.keys import make_key
from claims.models import Ruling
from claims.rulings.corrections import Correction
from claims.sources.redaction import redact
from claims.text import is_storable, one_line

LONGEST_TEXT = 4000
LONGEST_REASON = 500
MOST_PARTS = 8

Verdict = Ruling.Verdict


@dataclass(frozen=True, slots=True)
class Decision:
    verdict: Verdict
    reason: str = ""
    correction: Correction = field(default_factory=Correction)
    parts: tuple[Correction, ...] = ()  # of a split

    @property
    def digest(self) -> str:
        return make_key(json.dumps(asdict(self), default=str))

    def checked(self) -> "Decision":
        """The same, tidied and with secrets redacted, if its fields suit its verdict."""
        verdict, corrects = self.verdict, self.correction != Correction()
        if verdict == Verdict.CORRECT and self.parts and not corrects:
            verdict = Verdict.SPLIT
        if verdict == Verdict.CORRECT and not corrects:
            raise InputError("A correction needs a new text, kind, mood or date.")
        if corrects and verdict != Verdict.CORRECT:
            raise InputError(f"A text, kind or date goes with 'correct', not with '{verdict}'.")
        if self.parts and verdict != Verdict.SPLIT:
            raise InputError("Parts go with 'split', and each carries its own text and date.")
        parts = tuple(_tidy(replace(part, text=part.text or "")) for part in self.parts)
        if verdict == Verdict.SPLIT and not 2 <= len(set(parts)) == len(parts) <= MOST_PARTS:
            raise InputError(f"A split needs from 2 to {MOST_PARTS} parts, all different.")
        reason = _words(self.reason, "reason", LONGEST_REASON)
        return Decision(verdict, reason, _tidy(self.correction), parts)


def _tidy(correction: Correction) -> Correction:
    if correction.text is None:
        return correction
    if text := _words(correction.text, "text", LONGEST_TEXT):
        return replace(correction, text=text)
    raise InputError("A claim's text cannot be empty. If it is no claim at all, discard it.")


def _words(typed: str, name: str, longest: int) -> str:
    if len(typed) > longest:
        raise InputError(f"The {name} is longer than {longest:,} characters.")
    if not is_storable(typed):
        raise InputError(f"The {name} holds a NUL character or half of a surrogate pair.")
    return one_line(redact(typed))
