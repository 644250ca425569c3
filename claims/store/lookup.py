"""Find a claim by its id."""

from claims.errors import NotFoundError
from claims.models import Claim, Mention, Ruling


def find_claim(key: str) -> Claim:
    """The claim with this id. The id of a claim that was merged leads to the merged one."""
    if key.isascii() and key.isprintable():
        now = Mention.objects.filter(key=key.removeprefix("c_")).values("claim_id")
        if claim := Claim.objects.filter(key__in=now).first():
            return claim
        # A part of a split that was undone leads back to the whole.
        splits = Ruling.objects.filter(verdict="split", mentions__key=key.removeprefix("c_"))
        undone = splits.exclude(undone_by=None).exclude(claim_key=key)
        if whole := undone.values_list("claim_key", flat=True).first():
            return find_claim(whole)
    raise NotFoundError(f"There is no claim {key[:40]!r}.")
