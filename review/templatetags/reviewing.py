"""The pieces of a review card, and the words for what the owner decided."""

from datetime import date
from typing import Any

from django import template
from django.utils.html import escape, format_html

from claims.consolidate.drafts import MAY_HAVE_ENDED
from claims.consolidate.overrides import EVERY_RULE, IN_FOLDER
from claims.consolidate.recasting import Recast, cue_of
from claims.dating.anchor import Anchor
from claims.dating.words import describe
from claims.models import Claim, Folder, Ruling, Source, Turn
from claims.models.overrides import Override
from claims.rulings.detached import can_move, detached_rulings
from claims.rulings.record import in_force
from claims.rulings.rule_decisions import folders_switched_off
from claims.rulings.snapshots import revision_of
from claims.sources.turns import SourceKind
from claims.views.evidence import find_cue
from review.time_bar import time_bar
from review.views.desk import doubted
from review.views.forms import filled

register = template.Library()
register.filter(can_move)
register.filter("in_words", describe)

USUAL_REASONS = ("dates something else", "not a date", "the wrong day", "too vague to place")
_DONE = {
    "confirm": "Confirmed",
    "reject": "Date rejected",
    "correct": "Corrected",
    "discard": "No claim at all",
    "split": "Split",
    "reopen": "Still holds",
    "uphold": "Ending confirmed",
    "undo": "Undo",
}
_BECOMES = {
    Recast.EVENT: "are read as events",
    Recast.DONE_BY: "are read as events that had happened by then",
    Recast.SPAN: "are read as spans",
    Recast.STATE: "are read as states",
    Recast.UNDATED: "are left undated",
}


@register.inclusion_tag("review/ruling/controls.html", takes_context=True)
def ruling_controls(context: template.Context, claim: Claim) -> dict[str, Any]:
    """On a card of one of the queues, or else in place under an opened claim."""
    place = context.get("place", "")
    own = in_force().filter(mentions__claim_id=claim.key)
    return {
        **{name: context.get(name) for name in ("sitting", "at", "alone", "again")},
        "claim": claim,
        "place": place,
        "asks_ending": place != "sample"
        and (may_have_ended(claim) or (place and claim.retired_as)),
        "seen": revision_of(claim),
        "filled": filled(claim),
        "reasons": USUAL_REASONS,
        "last": None if place else own.last(),
    }


@register.inclusion_tag("review/ruling/reading.html")
def reading(anchor: Anchor, said_on: date | None) -> dict[str, Any]:
    return {"anchor": anchor, "bar": time_bar(anchor, said_on, date.today())}


@register.inclusion_tag("review/tabs.html")
def review_tabs(current: str) -> dict[str, Any]:
    return {"current": current}


@register.inclusion_tag("review/entry_switch.html")
def entry_switch(folder: Folder) -> dict[str, Any]:
    """The switch for a watched folder. One that holds no journal shows none."""
    off = folder.path in folders_switched_off()
    notes = Source.objects.filter(path__startswith=folder.path, kind=SourceKind.NOTE)
    entries = Turn.objects.filter(source__in=notes, entry_first__isnull=False)
    return {"folder": folder, "on": not off, "shown": off or entries.exists()}


@register.simple_tag
def waiting_count() -> int:
    return doubted().count() + detached_rulings().count()


@register.filter
def may_have_ended(claim: Claim) -> bool:
    return claim.doubt.startswith(MAY_HAVE_ENDED)


@register.filter
def with_cue(claim: Claim) -> str:
    text = claim.text
    start, end = find_cue(text, cue_of(claim.anchor, text) if claim.anchor else "", (0, len(text)))
    if start == end:
        return escape(text)
    return format_html("{}<mark>{}</mark>{}", text[:start], text[start:end], text[end:])


@register.filter
def done(ruling: Ruling) -> str:
    return _DONE[ruling.verdict]


@register.filter
def effect(override: Override) -> str:
    if override.rule == IN_FOLDER:
        return f"The entries in {override.pattern} date nothing by themselves"
    if override.rule == EVERY_RULE:
        return f"All anchors with the basis {override.basis} are left undated"
    which = f"{override.kind or 'anchor'}s of the rule {override.rule or '(none)'}"
    wording = f"“{override.pattern}” " if override.pattern else ""
    return f"All {wording}{which} ({override.basis}) {_BECOMES[Recast(override.becomes)]}"


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"
