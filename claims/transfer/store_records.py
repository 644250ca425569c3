"""The records that belong to no claim. An export spreads them evenly over its lines."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Count, Exists, OuterRef, Q

from claims.models import Claim, Mention, Preferences, Project, Ruling, Run, Source, Subject, Turn
from claims.models.mentions import AbsentMention
from claims.models.overrides import Override
from claims.models.sources import Copy
from claims.models.tombstones import Tombstone
from claims.models.work import WorkEdit
from claims.store.bulk import among, load
from claims.store.tombstones import export_tombstones
from claims.store.writing import batches
from claims.transfer import records
from claims.transfer.decision_records import OverrideRecord, RunRecord
from claims.transfer.fields import Json
from claims.transfer.packing import Packer, columns, project_json, ruling_json
from claims.work.edits import export_edits

_TURNS = 200  # held at once


class StoreRecords:
    """Each comes with the name of its list in a `OwnLine`."""

    def __init__(self, packer: Packer) -> None:
        self._packer = packer
        decided = Q(renamed=True) | Q(aliases__merged=True)
        self._subjects = Subject.objects.filter(decided).distinct()
        # A file that gave nothing is this machine's business.
        read = Q(state=Source.State.DONE) | Exists(Turn.objects.filter(source=OuterRef("pk")))
        self._sources = Source.objects.filter(read)
        self._turns = Turn.objects.filter(~Exists(Mention.objects.filter(turn=OuterRef("pk"))))
        claimed = Exists(Claim.objects.filter(key=OuterRef("claim_id")))
        self._mentions = Mention.objects.filter(~claimed)
        self._rulings = Ruling.objects.filter(mentions=None)

    def count(self) -> int:
        whole = (Preferences, Project, Run, Override, AbsentMention, WorkEdit, Tombstone)
        parts = (self._subjects, self._sources, self._turns, self._mentions, self._rulings)
        return sum(m.objects.count() for m in whole) + sum(rows.count() for rows in parts)

    def __iter__(self) -> Iterator[tuple[str, Json]]:
        for preferences in Preferences.objects.all():
            yield "preferences", columns(preferences, records.PreferencesRecord)
        for run in Run.objects.order_by("key"):
            yield "runs", columns(run, RunRecord)
        for override in Override.objects.order_by("key"):
            yield "overrides", columns(override, OverrideRecord)
        for project in sorted(Project.objects.select_related("merged_into"), key=lambda p: p.root):
            yield "projects", project_json(project)
        for subject in sorted(self._subjects.prefetch_related("aliases"), key=lambda s: s.stem):
            aliases = sorted(alias.name for alias in subject.aliases.all())
            yield "subjects", columns(subject, records.SubjectRecord, aliases=aliases)
        held = Counter(dict(Turn.objects.values_list("source").annotate(Count("pk"))))
        held.update(dict(Copy.objects.values_list("source").annotate(Count("pk"))))
        for source in self._sources.order_by("key").iterator():
            yield "sources", columns(source, records.SourceRecord, held=held[source.pk])
        yield from self._unclaimed()
        for ruling in self._rulings.select_related("undoes").order_by("ruled_at", "key"):
            yield "rulings", ruling_json(ruling)
        for absent in AbsentMention.objects.order_by("key").prefetch_related("rulings"):
            rulings = sorted(ruling.key for ruling in absent.rulings.all())
            yield "absent_mentions", columns(absent, records.AbsentRecord, rulings=rulings)
        for edit in export_edits():
            yield "work_edits", edit
        for stone in export_tombstones():
            yield "tombstones", stone

    def _unclaimed(self) -> Iterator[tuple[str, Json]]:
        ids = self._mentions.order_by("key").values_list("pk", flat=True)
        for batch in batches(ids.iterator(), _TURNS):
            for _, mention in self._packer.mentions(Mention.objects.filter(pk__in=among(batch))):
                yield "other_mentions", mention
        in_order = self._turns.order_by("source__key", "position", "key")
        for batch in batches(in_order.values_list("pk", flat=True).iterator(), _TURNS):
            turns = self._packer.turns(load(Turn.objects.filter(pk__in=among(batch))))
            yield from (("turns", turns[pk]) for pk in batch)
