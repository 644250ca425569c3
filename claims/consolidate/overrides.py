"""Generalisations and rollbacks, applied over the machine's anchors when claims are drafted.

They change no mention. So they bind whatever a later backfill writes, and undoing one is exact.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from django.db.models import Q

from claims.consolidate.recasting import Recast, pattern_of, recast
from claims.consolidate.threads import mark_stale, touch
from claims.dating.anchor import Anchor
from claims.models import Mention, Run
from claims.models.overrides import Override

GENERALISED = "generalised"  # the rule of an anchor that an override recast


@dataclass(frozen=True, slots=True)
class Overrides:
    in_force: tuple[Override, ...] = ()  # oldest first
    rolled_back: frozenset[int] = frozenset()  # runs

    def apply(self, anchor: Anchor, mention: Mention) -> Anchor | None:
        """What stands in for the machine's anchor of a mention on which there is no verdict."""
        if mention.run_id in self.rolled_back:
            return None
        for override in self.in_force:
            if covers(override, anchor, mention.text):
                becomes = Recast(override.becomes)
                changed = recast(anchor, becomes, mention.text, mention.turn.said_on)
                if changed is None:
                    return None
                anchor = replace(changed, rule=GENERALISED)
        return anchor


def load_overrides() -> Overrides:
    in_force = Override.objects.filter(undone_at=None).order_by("made_at", "key")
    rolled_back = Run.objects.filter(state=Run.State.ROLLED_BACK).values_list("pk", flat=True)
    return Overrides(tuple(in_force), frozenset(rolled_back))


def covers(override: Override, anchor: Anchor, text: str) -> bool:
    return (
        (override.rule, override.basis) == (anchor.rule, anchor.basis)
        and override.kind in ("", anchor.kind)
        and (not override.pattern or override.pattern == pattern_of(anchor, text))
    )


def touch_covered(overrides: Iterable[Override] = (), runs: Iterable[Run] = ()) -> set[str]:
    """Mark the threads that these bear on as stale. Call it inside `writing`, after a change."""
    covered = [Q(run=run) for run in runs]
    for override in overrides:
        if override.rule == GENERALISED:
            earlier = Override.objects.exclude(rule=GENERALISED).values_list("rule", flat=True)
            covered.append(Q(anchor__rule__in=list(earlier)))
        else:
            covered.append(Q(anchor__rule=override.rule, anchor__basis=override.basis))
    if not covered:
        return set()
    mentions = Mention.objects.filter(Q(*covered, _connector=Q.OR))
    threads = set(mentions.values_list("thread", flat=True))
    mark_stale(threads)
    return threads | touch(mentions.filter(ends=True).only("thread", "ends", "holder", "meaning"))
