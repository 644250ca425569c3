"""Generalisations and rollbacks, applied over the machine's anchors when claims are drafted.

They change no mention. So they bind whatever a later backfill writes, and undoing one is exact.
"""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace

from django.db.models import Q

from claims.consolidate.recasting import Recast, pattern_of, recast
from claims.consolidate.threads import mark_stale, touch
from claims.dating.anchor import Anchor, Basis
from claims.models import Mention, Run, Source
from claims.models.overrides import Override
from claims.store.bulk import among

GENERALISED = "generalised"  # the rule of an anchor that an override recast
EVERY_RULE = "*"  # of an override that rolls back a whole basis
IN_FOLDER = "folder"  # of one that does so for the notes in the folder that its `pattern` names


@dataclass(frozen=True, slots=True)
class Overrides:
    in_force: tuple[Override, ...] = ()  # oldest first
    rolled_back: frozenset[int] = frozenset()  # runs
    switched_off: frozenset[int] = frozenset()  # sources whose entries date nothing

    def apply(self, anchor: Anchor, mention: Mention) -> Anchor | None:
        """What stands in for the machine's anchor of a mention on which there is no verdict."""
        if mention.run_id in self.rolled_back:
            return None
        if anchor.basis is Basis.ENTRY and mention.turn.source_id in self.switched_off:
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
    in_force = tuple(Override.objects.filter(undone_at=None).order_by("made_at", "key"))
    rolled_back = Run.objects.filter(state=Run.State.ROLLED_BACK).values_list("pk", flat=True)
    switched_off = (
        pk
        for override in in_force
        if override.rule == IN_FOLDER
        for pk in _sources_in(override.pattern)
    )
    return Overrides(in_force, frozenset(rolled_back), frozenset(switched_off))


def _sources_in(folder: str) -> list[int]:
    # SQLite's LIKE ignores case, and folders may not.
    inside = folder.rstrip(os.sep) + os.sep
    found = Source.objects.filter(path__startswith=inside).values_list("pk", "path")
    return [pk for pk, path in found if path.startswith(inside)]


def covers(override: Override, anchor: Anchor, text: str) -> bool:
    return (
        override.basis == anchor.basis
        and override.rule in (anchor.rule, EVERY_RULE)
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
        elif override.rule == IN_FOLDER:
            notes = among(_sources_in(override.pattern))
            covered.append(Q(anchor__basis=override.basis, turn__source__in=notes))
        elif override.rule == EVERY_RULE:
            covered.append(Q(anchor__basis=override.basis))
        else:
            covered.append(Q(anchor__rule=override.rule, anchor__basis=override.basis))
    if not covered:
        return set()
    mentions = Mention.objects.filter(Q(*covered, _connector=Q.OR))
    threads = set(mentions.values_list("thread", flat=True))
    mark_stale(threads)
    return threads | touch(mentions.filter(ends=True).only("thread", "ends", "holder", "meaning"))
