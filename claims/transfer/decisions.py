"""Merge what the owner decided: rulings, runs, overrides, names and settings.

Call these inside `writing`. Where two stores differ, the later decision stands; where neither
has a time, this store's does.
"""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from zoneinfo import available_timezones

from django.db.models import Q

from claims.consolidate.effects import recompute_ruled
from claims.consolidate.overrides import touch_covered
from claims.consolidate.subjects import subjects_for
from claims.ingest.files.absences import welcome_back
from claims.models import Mention, Preferences, Project, Ruling, Run, Source, Subject, Turn
from claims.models.mentions import AbsentMention
from claims.models.overrides import Override
from claims.rulings.renames import merge_projects, merge_subjects
from claims.store.bulk import among
from claims.store.writing import writing
from claims.transfer import records
from claims.transfer.decision_records import OverrideRecord, RulingRecord, RunRecord
from claims.transfer.places import Places

_LAST = datetime.max.replace(tzinfo=UTC)
_SETTINGS = {
    "time_zone": "time zone",
    "week_start": "first day of the week",
    "date_order": "date order",
}


def merge_runs(incoming: Iterable[RunRecord]) -> dict[str, Run]:
    runs = {}
    for key, record in {record.key: record for record in incoming}.items():
        run, _ = Run.objects.get_or_create(key=key, defaults=record.model_dump())
        if record.decided_at and (run.decided_at is None or run.decided_at < record.decided_at):
            run.state, run.decided_at = record.state, record.decided_at
            run.save(update_fields=["state", "decided_at"])
            touch_covered(runs=[run])
        runs[key] = run
    return runs


def merge_overrides(incoming: Iterable[OverrideRecord]) -> None:
    for record in incoming:
        columns = {**record.model_dump(), "becomes": record.becomes.value}
        override, changed = Override.objects.get_or_create(key=record.key, defaults=columns)
        if record.undone_at and record.undone_at < (override.undone_at or _LAST):
            override.undone_at, changed = record.undone_at, True
            override.save(update_fields=["undone_at"])
        if changed:
            touch_covered([override])


def merge_rulings(incoming: Sequence[tuple[RulingRecord, Mention | None]]) -> set[str]:
    """Each ruling comes with a stored mention that it is on, if any. Returns the stale threads."""
    if not incoming:
        return set()
    unique = {record.key: record for record, _ in incoming}
    keys = [*unique, *(record.undoes for record in unique.values() if record.undoes)]
    stored = {ruling.key: ruling for ruling in Ruling.objects.filter(key__in=among(keys))}
    for key, record in unique.items():
        if key not in stored:
            stored[key] = Ruling.objects.create(**record.model_dump(exclude={"undoes"}))
    for key, record in unique.items():
        undone = stored.get(record.undoes or "")
        # Both stores may have undone one ruling. The second undo then has nothing left to undo.
        if undone and not Ruling.objects.filter(undoes=undone).exists():
            Ruling.objects.filter(key=key, undoes=None).update(undoes=undone)
    link = Ruling.mentions.through
    ruled = [(stored[record.key], mention) for record, mention in incoming if mention]
    link.objects.bulk_create(
        [link(ruling_id=ruling.pk, mention_id=mention.pk) for ruling, mention in ruled],
        ignore_conflicts=True,
    )
    return recompute_ruled({mention.pk: mention for _, mention in ruled}.values())


def merge_absent(incoming: Iterable[records.AbsentRecord]) -> None:
    """Call it once the rulings are stored. One whose rulings were kept out is left out too."""
    for record in incoming:
        if rulings := list(Ruling.objects.filter(key__in=record.rulings)):
            columns = record.model_dump(exclude={"rulings"})
            absent, _ = AbsentMention.objects.get_or_create(key=record.key, defaults=columns)
            absent.rulings.add(*rulings)


def welcome_back_all() -> None:
    """A passage that one store lacks may be in the other."""
    absent = AbsentMention.objects.all()
    theirs = Turn.objects.filter(key__in=absent.values("turn"))
    homes = Q(key__in=absent.values("source")) | Q(pk__in=theirs.values("source"))
    for source in Source.objects.filter(homes):
        with writing():
            welcome_back(source)


def adopt_preferences(record: records.PreferencesRecord) -> list[str]:
    """Take those that are unset here, while no turn's day depends on them. Names the others."""
    own, usual = Preferences.load(), Preferences()
    theirs = record.model_dump(mode="json")
    if theirs["time_zone"] not in available_timezones():
        theirs["time_zone"] = ""
    is_new = not Turn.objects.exists()
    if is_new:
        for name, value in theirs.items():
            if getattr(own, name) == getattr(usual, name):
                setattr(own, name, value)
        own.save()
    in_force = own.conventions
    return [
        f"The export's {label} ({theirs[name]}) was not taken over: this store's is "
        f"{getattr(in_force, name) or 'not set'}. Change it in Settings if that is wrong."
        for name, label in _SETTINGS.items()
        if theirs[name] not in (getattr(usual, name), getattr(in_force, name))
    ]


def merge_project_records(incoming: Sequence[records.ProjectRecord], version: int) -> None:
    """Call it last: an excluded project's stored turns come with the file all the same."""
    places = Places()
    for record in incoming:
        places.project(record)
    excluded = {record.root for record in incoming if record.excluded}
    for record in incoming:
        project = Project.objects.get(root=record.root)
        # In version 1, an exclusion also covered the folders that were merged into the project.
        if record.excluded or (version == 1 and record.merged_into in excluded):
            Project.objects.filter(pk=project.pk).update(excluded=True)
        keep = Project.objects.filter(root=record.merged_into or None).first()
        keep = keep and (keep.merged_into or keep)
        if keep is None or project.merged_into_id or keep.pk == project.pk:
            continue
        if project.turns.exists() or project.merged.exists():
            merge_projects(keep, project)
        else:
            Project.objects.filter(pk=project.pk).update(merged_into=keep)


def merge_subject_record(record: records.SubjectRecord) -> None:
    """Call it once claims are settled, since a merge finds its mentions by their claims."""
    subjects = Subject.objects.in_bulk(subjects_for(record.aliases).values())
    keep = next((s for s in subjects.values() if s.stem == record.stem), subjects[min(subjects)])
    for other in subjects.values():
        if other.pk != keep.pk:
            merge_subjects(keep, other)
    if record.renamed and not keep.renamed:
        Subject.objects.filter(pk=keep.pk).update(name=record.name, renamed=True)
