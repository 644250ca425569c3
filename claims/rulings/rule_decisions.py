"""The owner's word on many anchors at once: on a whole rule, or on a run of the backfill."""

from collections.abc import Collection
from dataclasses import asdict
from uuid import uuid4

from django.db.models import QuerySet
from django.utils import timezone

from claims.consolidate.overrides import IN_FOLDER, touch_covered
from claims.consolidate.rebuild import consolidate, settle_now
from claims.consolidate.recasting import Recast
from claims.dating.anchor import Basis
from claims.errors import NotFoundError
from claims.jobs import enqueue
from claims.models import Run
from claims.models.overrides import Override
from claims.progress import Progress
from claims.store.writing import writing
from claims.text import storable

_AT_ONCE = 1500  # threads; more are left to a worker, so that no request waits for them


def override(
    basis: str, rule: str, becomes: Recast, *, kind: str = "", pattern: str = "", grounds: str = ""
) -> Override:
    """Recast every anchor of a rule, now and in future. Asking twice gives one override."""
    covering = {"basis": basis, "rule": rule, "kind": kind, "pattern": pattern}
    with writing():
        made = Override.objects.filter(**covering, becomes=becomes, undone_at=None).first()
        if made is None:
            made = Override.objects.create(
                key=uuid4().hex, **covering, becomes=becomes.value, grounds=grounds
            )
            _settle(touch_covered([made]))
    return made


def undo_override(key: str) -> Override:
    with writing():
        found = Override.objects.filter(key=storable(key)).first()
        if found is None:
            raise NotFoundError(f"There is no generalisation or rollback {key[:40]!r}.")
        if found.undone_at is None:
            found.undone_at = timezone.now()
            found.save(update_fields=["undone_at"])
            _settle(touch_covered([found]))
    return found


def switch_entries(folder: str, *, on: bool) -> None:
    """Say whether the notes in a folder are a journal, whose entries date what they record."""
    if not on:
        override(Basis.ENTRY, IN_FOLDER, Recast.UNDATED, pattern=folder, grounds="Switched off")
        return
    for key in _switched_off().filter(pattern=folder).values_list("key", flat=True):
        undo_override(key)


def folders_switched_off() -> set[str]:
    return set(_switched_off().values_list("pattern", flat=True))


def _switched_off() -> QuerySet[Override]:
    return Override.objects.filter(basis=Basis.ENTRY, rule=IN_FOLDER, undone_at=None)


def find_run(key: str) -> Run:
    if run := Run.objects.filter(key=storable(key)).first():
        return run
    raise NotFoundError(f"There is no run {key[:40]!r}.")


def decide_run(key: str, state: Run.State) -> Run:
    """Accept a run, roll it back, or open it again. Single rulings on its anchors stand."""
    with writing():
        run = find_run(key)
        if run.state != state:
            moves_dates = Run.State.ROLLED_BACK in (run.state, state)
            run.state, run.decided_at = state, timezone.now()
            run.save(update_fields=["state", "decided_at"])
            if moves_dates:
                _settle(touch_covered(runs=[run]))
    return run


def consolidate_job(progress: Progress) -> dict[str, int]:
    return asdict(consolidate(progress))


def _settle(threads: Collection[str]) -> None:
    if len(threads) <= _AT_ONCE:
        settle_now(threads)
    else:
        enqueue("consolidate", unique=True)
