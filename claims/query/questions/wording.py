"""Words one claim for an answer, so that none passes for more than it is."""

from datetime import date

from claims.dating.anchor import Kind, Mood
from claims.dating.words import describe, describe_days
from claims.query.result import Hit


def statement(hit: Hit, today: date, *, day: date | None = None, said: bool = False) -> str:
    """The claim, its time and its citation. `day` is that of the heading that it stands under.

    With `said`, it also tells when the claim was said.
    """
    anchor, notes = hit.anchor, []
    if anchor and not (day and anchor.start == day and _only_began(hit)):
        notes.append(describe(anchor))
    if said:
        when = f"said on {describe_days(hit.said_on, hit.said_on)}" if hit.said_on else ""
        notes += filter(None, ["" if anchor else "undated", when])
    text = " ".join(hit.text.split())
    if notes:
        text = f"{text.removesuffix('.')} ({'; '.join(notes)})."
    return f"{_standing(hit, today)}{text} [{hit.id}]"


def _only_began(hit: Hit) -> bool:
    """Whether its day says all that there is to say of its time."""
    anchor = hit.anchor
    if anchor is None or anchor.mood is not Mood.ACTUAL:
        return False
    if anchor.kind is Kind.EVENT:
        return anchor.start == anchor.end
    return anchor.end is None and anchor.start == anchor.sure_from


def _standing(hit: Hit, today: date) -> str:
    anchor = hit.anchor
    if anchor and anchor.mood is Mood.PLANNED:
        if hit.status == "retired":
            return "Cancelled: " if hit.retired_as == "cancelled" else "An earlier plan: "
        past = anchor.end is not None and anchor.end < today
        return "Planned, not confirmed: " if past else "Planned: "
    if hit.status == "retired":
        return "Cancelled: " if hit.retired_as == "cancelled" else "No longer true: "
    return ""
