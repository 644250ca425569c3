"""The three files that Particles writes: its bundle, its JSON Lines and its API's list.

`asserted_at` is when a claim was stored, so no claim from here has a said-at.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from claims.dating.anchor import Anchor, Basis, Kind, Precision
from claims.sources.fields import Record, as_record, as_records, as_text
from claims.transfer.anchors import complete_anchor
from claims.transfer.foreign.plain import PlainClaim, claim_text, short_name, short_names

_BASES = {"operator": Basis.OWNER, **{basis.value: basis for basis in Basis}}
_MARKS = ("asserted_at", "assertedAt", "particle_type", "particleType", "valid_from", "validFrom")


def is_particle(record: Record) -> bool:
    return "content" in record and any(mark in record for mark in _MARKS)


def is_about_the_bundle(record: Record) -> bool:
    """Its manifest, or a subject. Each claim names its subjects itself."""
    return record.get("@type") == "Subject" or ("formatVersion" in record and "members" in record)


def is_claim(record: Record) -> bool:
    """Not a reviewer's note, not withdrawn as untrue, and not something declined or supposed."""
    properties = as_record(record.get("properties"))
    if _field(properties, "extraction:polarity", "polarity") in ("DECLINED", "HYPOTHETICAL"):
        return False
    kind = _field(record, "particle_type", "particleType")
    return kind not in ("REVIEW", "ANNOTATION") and record.get("status") != "RETRACTED"


def read_particle(record: Record, successors: Mapping[str, PlainClaim]) -> PlainClaim:
    """`successors` has, for a particle's id, the claim that supersedes it."""
    ref = short_name(_field(record, "id", "sourceParticleId"))
    retired = record.get("status") in ("SUPERSEDED", "PROVENANCE_STALE")
    successor = successors.get(ref) if retired else None
    anchor = _anchor(record)
    if retired and anchor and anchor.kind is Kind.STATE and anchor.end is None:
        anchor = _closed(anchor, successor.anchor if successor else None)
    return PlainClaim(
        claim_text(record["content"], "content"),
        anchor=anchor,
        ref=ref,
        subjects=short_names([s.get("canonicalName") for s in as_records(record.get("subjects"))]),
        retired=retired,
        successor=successor.key if successor else "",
    )


def _field(record: Record, name: str, other: str) -> Any:
    return record.get(name, record.get(other))


def _anchor(record: Record) -> Anchor | None:
    start = _field(record, "valid_from", "validFrom")
    end = _field(record, "valid_until", "validUntil")
    if not (start or end):
        return None
    properties = as_record(record.get("properties"))
    basis, cue, granularity, rule = (
        as_text(properties.get(f"extraction:valid_from_{name}"))
        for name in ("basis", "cue", "granularity", "rule")
    )
    return complete_anchor(
        {
            # Only its backfill records a rule, and "coarse" says nothing of where a date came from.
            "basis": _BASES.get(basis, Basis.PROSE if rule else Basis.STATED),
            "kind": _field(record, "valid_kind", "validKind") or Kind.STATE,
            "start": start,
            "end": end,
            "precision": granularity if granularity in tuple(Precision) else None,
            "cue": cue,
        }
    )


def _closed(state: Anchor, successor: Anchor | None) -> Anchor:
    """Particles gives a replaced state no end. Left open, it would hold for ever."""
    held = state.sure_from
    assert held is not None
    latest = successor and (successor.sure_from or successor.end)
    if not (successor and latest) or latest < held:
        return replace(state, end=held, sure_until=held, end_assumed=True)
    began = successor.start if successor.basis is not Basis.AS_OF else None
    return replace(state, end=latest, sure_until=max(held, began or held))
