"""One claim, opened: its quote, why it has its date, and what became of it."""

from typing import Any

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from claims.dating.anchor import Basis
from claims.dating.explaining import explain
from claims.dating.words import describe
from claims.models import Claim, Closure, Preferences, Subject
from claims.query.hits import to_hits
from claims.query.listing.sections import caveat
from claims.store.lookup import find_claim
from claims.views.answering import wants_fragment
from claims.views.evidence import evidence_of
from claims.views.timeline.periods import week_of
from claims.views.wording import page_text

MOST_MENTIONS = 20
_CLOSINGS = {
    "replaced": "Something else took its place",
    "ended": "It was said to be over",
    "cancelled": "The plan was called off",
    "followed": "It ended with another change",
}


@require_safe
def claim(request: HttpRequest, key: str) -> HttpResponse:
    found = find_claim(key)
    if found.key != key:
        return redirect("claim", found.key)
    template = "detail" if wants_fragment(request) else "page"
    return render(request, f"claims/claim/{template}.html", claim_context(found))


def claim_context(claim: Claim) -> dict[str, Any]:
    """What `claims/claim/detail.html` needs."""
    preferences, anchor = Preferences.load(), claim.anchor
    zone = preferences.conventions.time_zone
    mentions = claim.mentions.select_related("turn__source").order_by(
        F("turn__said_at").asc(nulls_last=True), "turn__position", "start"
    )
    evidence = [evidence_of(mention, zone, claim.cue) for mention in mentions[:MOST_MENTIONS]]
    closure = Closure.objects.select_related("mention__turn__source").filter(claim=claim).first()
    day = claim.first or claim.said_on
    return {
        "claim": claim,
        "words": page_text(claim.text, claim.quote, claim.cue, claim.topic),
        "anchor": anchor,
        "when": anchor and describe(anchor),
        "why": anchor and explain(anchor),
        "caveat": caveat(to_hits([claim], projects={})[0], preferences.today()),
        "first": evidence[0] if evidence else None,
        "cued": next((said for said in evidence if said.cue), None),
        # The cue of any other basis is a verb, which says nothing of the date when quoted alone.
        "names_a_time": claim.basis in (Basis.STATED, Basis.PROSE),
        "others": evidence[1:],
        "other_count": mentions.count() - 1,
        "closure": closure,
        "closing": closure and _CLOSINGS.get(closure.reason, "It ended"),
        "closed_by": closure and evidence_of(closure.mention, zone),
        "successor": claim.successor and Claim.objects.filter(key=claim.successor).first(),
        "subjects": Subject.objects.filter(namings__claim=claim).order_by("name"),
        "week": day and week_of(day, preferences.week_start),
    }
