"""A claim as it stood at one moment: the before and after of a ruling."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields
from datetime import date
from typing import Any, Self

from claims.dating.anchor import Anchor
from claims.keys import make_key
from claims.models import Claim


@dataclass(frozen=True, slots=True)
class Snapshot:
    id: str = ""
    text: str = ""
    status: str = ""
    quote: str = ""
    said_at: date | None = None
    anchor: Anchor | None = None

    # Only before a ruling: about the mention that gave the claim its date.
    proposed: Anchor | None = None  # its own anchor, with no end that a later mention brought
    run: str = ""
    source: str = ""
    turn: str = ""

    @classmethod
    def of(cls, claim: Claim) -> Self:
        return cls(claim.key, claim.text, claim.status, claim.quote, claim.said_on, claim.anchor)

    def to_json(self) -> dict[str, Any]:
        return {
            **{field.name: getattr(self, field.name) for field in fields(self)},
            "said_at": self.said_at and self.said_at.isoformat(),
            "anchor": self.anchor and self.anchor.to_json(),
            "proposed": self.proposed and self.proposed.to_json(),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        known = {field.name: data[field.name] for field in fields(cls) if data.get(field.name)}
        for name in known.keys() & {"anchor", "proposed"}:
            known[name] = Anchor.from_json(known[name])
        if "said_at" in known:
            known["said_at"] = date.fromisoformat(known["said_at"])
        return cls(**known)


def revision_of(claim: Claim) -> str:
    """It changes whenever what the owner sees of the claim does."""
    return make_key(json.dumps(Snapshot.of(claim).to_json()), claim.verdict, claim.doubt)
