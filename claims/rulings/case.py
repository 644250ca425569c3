"""A claim laid out for a ruling: its mentions, and the one that gives it its date."""

from dataclasses import dataclass, replace

from claims.consolidate.drafts import anchor_of
from claims.consolidate.meaning import Ruled
from claims.consolidate.overrides import load_overrides
from claims.dating.anchor import Anchor, Kind
from claims.errors import ConflictError, NotFoundError
from claims.models import Claim, Mention, Preferences, Ruling
from claims.rulings.corrections import Setting
from claims.rulings.snapshots import Snapshot
from claims.store.lookup import find_claim
from claims.text import storable


@dataclass(frozen=True, slots=True)
class Case:
    claim: Claim
    mentions: list[Mention]
    dating: Mention  # the first, if the claim has no date
    anchor: Anchor | None  # that mention's, so with no end that a closure or a lapse brought

    def setting(self) -> Setting:
        preferences, said_on = Preferences.load(), self.dating.turn.said_on
        return Setting(self.claim.text, said_on, preferences.today(), preferences.conventions)

    def snapshot(self) -> Snapshot:
        mention = self.dating
        return replace(
            Snapshot.of(self.claim),
            quote=mention.quote,
            said_at=mention.turn.said_on,
            proposed=self.anchor,
            run=mention.run.key if mention.run else "",
            source=mention.turn.source.key,
            turn=mention.turn.key,
        )


def open_case(key: str) -> Case:
    if Ruled.from_json(_mention(key).ruled).discarded:
        raise ConflictError("This claim was discarded or split. Undo that to rule on it again.")
    claim, overrides = find_claim(key), load_overrides()
    stored = claim.mentions.select_related("turn").defer("turn__text", "turn__tool")
    ruled = {m: Ruled.from_json(m.ruled) for m in stored.order_by("turn__said_at", "key")}
    anchors = {m: anchor_of(m, said, overrides) for m, said in ruled.items() if not said.discarded}
    shown = claim.anchor
    dating = max(anchors, key=lambda mention: _likeness(anchors[mention], shown))
    own = anchors[dating]
    if own and shown and own.kind is not Kind.EVENT and own.start == shown.start:
        own = replace(own, sure_from=own.sure_from and shown.sure_from)
    return Case(claim, list(anchors), dating, own)


def rulings_on(key: str) -> list[Ruling]:
    """Every ruling on the claim with this id, even if one of them discarded it."""
    return list(Ruling.objects.filter(mentions__claim_id=_mention(key).claim_id).distinct())


def _mention(key: str) -> Mention:
    mentions = Mention.objects.filter(key=storable(key).removeprefix("c_"))
    if mention := mentions.only("claim_id", "ruled").first():
        return mention
    raise NotFoundError(f"There is no claim {key[:40]!r}.")


def _likeness(own: Anchor | None, shown: Anchor | None) -> list[bool]:
    names = ("start", "basis", "rule", "kind", "end", "cue")
    return [getattr(own, name, None) == getattr(shown, name, None) for name in names]
