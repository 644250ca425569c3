"""The record of rulings, as JSON and as labelled cases."""

from collections.abc import Iterator
from typing import Any

from claims.models import Ruling
from claims.query.hits import to_hits
from claims.rulings.record import Outcome, in_force
from claims.rulings.snapshots import Snapshot
from review.judgements import is_right

_PUBLIC = ("id", "text", "status", "anchor")


def ruling_json(ruling: Ruling) -> dict[str, Any]:
    return {
        "id": ruling.key,
        "verdict": str(ruling.verdict),
        "claim": ruling.claim_key,
        "reason": ruling.reason,
        "drawn": ruling.drawn,
        "ruled_at": ruling.ruled_at.isoformat(),
        "undoes": ruling.undoes.key if ruling.undoes else None,
        "before": _public(ruling.before) if ruling.before else None,
        "after": [_public(claim) for claim in ruling.after],
    }


def outcome_json(outcome: Outcome) -> dict[str, Any]:
    claims = [hit.to_json() for hit in to_hits(outcome.claims)]
    return {**ruling_json(outcome.ruling), "created": outcome.created, "claims": claims}


def cases() -> Iterator[dict[str, Any]]:
    """One for each claim whose date or words were ruled on: as first seen, and as last left.

    `text` and `said_at` are what `memoryweb dates` reads, so the lines can be piped into it.
    """
    by_claim: dict[str, list[Ruling]] = {}
    for ruling in in_force().exclude(verdict__in=(Ruling.Verdict.REOPEN, Ruling.Verdict.UPHOLD)):
        by_claim.setdefault(ruling.claim_key, []).append(ruling)
    for rulings in by_claim.values():
        before, last = Snapshot.from_json(rulings[0].before).to_json(), rulings[-1]
        judged = [ruling for ruling in rulings if is_right(ruling) is not None]
        yield {
            "id": last.claim_key,
            "text": before["text"],
            "quote": before["quote"],
            "said_at": before["said_at"],
            "proposed": before["proposed"],
            "verdict": last.verdict,
            "right": is_right(judged[-1]) if judged else None,
            "anchor": judged[-1].effect["change"]["anchor"] if judged else None,
            "claims": [{"text": claim["text"], "anchor": claim["anchor"]} for claim in last.after],
            "reason": last.reason,
            "drawn": rulings[0].drawn,
            "ruled_at": last.ruled_at.isoformat(),
        }


def _public(snapshot: dict[str, Any]) -> dict[str, Any]:
    whole = Snapshot.from_json(snapshot).to_json()
    return {name: whole[name] for name in _PUBLIC}
