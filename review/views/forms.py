"""The ruling forms: how they are filled in, and what their fields ask for."""

import re
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import TypeVar

from django.http import HttpRequest

from claims.dating.anchor import Kind, Mood, Precision
from claims.dating.days import precision_of
from claims.dating.words import describe_days
from claims.errors import InputError
from claims.models import Claim
from claims.rulings.corrections import Correction
from claims.rulings.decisions import Decision, Verdict
from claims.views.answering import typed

E = TypeVar("E", bound=StrEnum)

_JOINTS = (re.compile(r"; |,? (?:but|and then) |, and "), re.compile(r" and "))


@dataclass(frozen=True, slots=True)
class Filled:
    """The forms as they open. A date goes back with its first value, to show if it was changed."""

    start: str
    end: str
    halves: tuple[str, str]


def filled(claim: Claim) -> Filled:
    anchor, start, end = claim.anchor, "", ""
    if anchor and anchor.kind is not Kind.EVENT and anchor.sure_from:
        start = _typeable(anchor.start, anchor.sure_from) if anchor.start else ""
        if anchor.end and not (anchor.end_assumed or claim.retired_as):
            end = _typeable(anchor.sure_until or anchor.end, anchor.end)
    elif anchor and anchor.start:
        start = _typeable(anchor.start, anchor.end or anchor.start)
    elif anchor:
        start = f"by {anchor.end}"
    return Filled(start, end, _halves(claim.text))


def decision_of(request: HttpRequest) -> Decision:
    verdict = _choice(request, "verdict", Verdict)
    if verdict is None:
        raise InputError("The ruling has no verdict.")
    reason = typed(request, "usual_reason") or typed(request, "reason")
    if verdict == Verdict.SPLIT:
        parts = tuple(
            Correction(typed(request, f"text{n}"), when=typed(request, f"when{n}") or None)
            for n in (1, 2)
        )
        return Decision(verdict, reason, parts=parts)
    if verdict == Verdict.CORRECT:
        return Decision(verdict, reason, correction_of(request))
    return Decision(verdict, reason)


def correction_of(request: HttpRequest) -> Correction:
    def changed(name: str) -> str | None:
        value = typed(request, name)
        return None if value == typed(request, f"first_{name}") else value

    start, end = changed("start"), changed("end")
    kind, mood = _choice(request, "kind", Kind), _choice(request, "mood", Mood)
    text = typed(request, "text") if "text" in request.POST else None
    if start and start.lower().startswith("since "):
        kind = Kind.STATE
    if start is not None and end is None:
        end = typed(request, "end") or None  # it is still in the form, so it still counts
    if start is None and end is None and typed(request, "undated"):
        return Correction(text)
    return Correction(text, kind, mood, start=start, end=end)


def _choice(request: HttpRequest, name: str, choices: type[E]) -> E | None:
    value = typed(request, name)
    try:
        return choices(value) if value else None
    except ValueError:
        raise InputError(f"The {name} cannot be {value[:40]!r}.") from None


def _typeable(first: date, last: date) -> str:
    if first == last:
        return first.isoformat()
    whole = precision_of(first, last) in (Precision.MONTH, Precision.YEAR)
    return describe_days(first, last) if whole else f"{first}..{last}"


def _halves(text: str) -> tuple[str, str]:
    """A first cut of a sentence in two. A half that opens with a verb borrows the subject."""
    joint = next(filter(None, (pattern.search(text) for pattern in _JOINTS)), None)
    if joint is None:
        return text, ""
    first, second = text[: joint.start()], text[joint.end() :]
    opening = second.partition(" ")[0]
    is_verb = opening in ("is", "was", "has", "had", "now") or opening.endswith(("ed", "s"))
    if subject := is_verb and opening.islower() and re.match(r"The user |The agent ", first):
        second = subject[0] + second
    return f"{first}.", second[:1].upper() + second[1:]
