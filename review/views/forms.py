"""The ruling form: how it is filled in, and the decision that its fields ask for."""

import re
from dataclasses import dataclass
from datetime import date
from typing import Any

from django import forms

from claims.dating.anchor import Kind, Mood, Precision
from claims.dating.days import precision_of
from claims.dating.typed import parse_window
from claims.dating.words import describe_days
from claims.errors import InputError
from claims.models import Claim, Preferences
from claims.rulings.corrections import Correction
from claims.rulings.decisions import LONGEST_REASON, LONGEST_TEXT, Decision, Verdict

_NO_VERBS = ("his", "its", "this", "as", "afterwards", "perhaps", "sometimes")
_JOINTS = (re.compile(r"; |,? (?:but|and then) |, and "), re.compile(r" and "))


class WhenField(forms.CharField):
    """A time as the owner types it: "March 2024", "since last Friday"."""

    def __init__(self) -> None:
        super().__init__(required=False, max_length=200)

    def validate(self, value: str) -> None:
        if value:
            preferences = Preferences.load()
            try:
                parse_window(value, preferences.today(), preferences.conventions)
            except InputError as error:
                raise forms.ValidationError(str(error)) from None


def _choice(choices: type[Kind | Mood | Verdict], name: str, *, required: bool) -> forms.Field:
    return forms.TypedChoiceField(
        choices=[(choice.value, choice.value) for choice in choices],
        coerce=choices,
        empty_value=None,
        required=required,
        error_messages={
            "required": f"The ruling has no {name}.",
            "invalid_choice": f"That is no {name} of a ruling.",
        },
    )


class CorrectionForm(forms.Form):
    """`first_start` and `first_end` are the dates as the form opened, to tell a changed one."""

    text = forms.CharField(required=False, max_length=LONGEST_TEXT)
    kind = _choice(Kind, "kind", required=False)
    mood = _choice(Mood, "mood", required=False)
    start = WhenField()
    end = WhenField()
    first_start = forms.CharField(required=False)
    first_end = forms.CharField(required=False)
    undated = forms.BooleanField(required=False)

    def correction(self) -> Correction:
        data = self.cleaned_data
        start, end = (None if data[n] == data[f"first_{n}"] else data[n] for n in ("start", "end"))
        text = data["text"] if "text" in self.data else None
        kind = Kind.STATE if start and start.lower().startswith("since ") else data["kind"]
        if start is not None and end is None:
            end = data["end"] or None  # it is still in the form, so it still counts
        if start is None and end is None and data["undated"]:
            return Correction(text)
        return Correction(text, kind, data["mood"], start=start, end=end)


class RulingForm(CorrectionForm):
    verdict = _choice(Verdict, "verdict", required=True)
    reason = forms.CharField(required=False, max_length=LONGEST_REASON)
    usual_reason = forms.CharField(required=False, max_length=LONGEST_REASON)
    text1 = forms.CharField(required=False, max_length=LONGEST_TEXT)
    text2 = forms.CharField(required=False, max_length=LONGEST_TEXT)
    when1 = WhenField()
    when2 = WhenField()

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        texts = ("text1", "text2") if data.get("verdict") == Verdict.SPLIT else ("text",)
        for name in texts:
            if name in self.data and data.get(name) == "":
                self.add_error(name, "A claim's text cannot be empty.")
        return data

    def decision(self) -> Decision:
        data = self.cleaned_data
        verdict, reason = data["verdict"], data["usual_reason"] or data["reason"]
        if verdict == Verdict.SPLIT:
            parts = (Correction(data[f"text{n}"], when=data[f"when{n}"] or None) for n in (1, 2))
            return Decision(verdict, reason, parts=tuple(parts))
        if verdict == Verdict.CORRECT:
            return Decision(verdict, reason, self.correction())
        return Decision(verdict, reason)


def problems(form: forms.Form) -> dict[str, str]:
    """What is wrong with each field, by its name."""
    return {name: " ".join(map(str, errors)) for name, errors in form.errors.items()}


@dataclass(frozen=True, slots=True)
class Filled:
    """What the forms to correct and to split a claim hold when they open."""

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


def _typeable(first: date, last: date) -> str:
    if first == last:
        return first.isoformat()
    whole = precision_of(first, last) in (Precision.MONTH, Precision.YEAR)
    return describe_days(first, last) if whole else f"{first}..{last}"


def _halves(text: str) -> tuple[str, str]:
    """A first cut: "The user left and ran." gives "The user left." and "The user ran."."""
    joint = next(filter(None, (pattern.search(text) for pattern in _JOINTS)), None)
    if joint is None:
        return text, ""
    first, second = text[: joint.start()], text[joint.end() :]
    opening = second.partition(" ")[0]
    is_verb = opening in ("had", "now") or (
        opening.endswith(("ed", "s")) and opening not in _NO_VERBS
    )
    if subject := is_verb and opening.islower() and re.match(r"The user |The agent ", first):
        second = subject[0] + second
    return f"{first}.", second[:1].upper() + second[1:]
