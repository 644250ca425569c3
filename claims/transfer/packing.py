"""Stored rows -> the JSON of `claims.transfer.records`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Model, QuerySet
from pydantic import BaseModel

from claims.models import Mention, Project, Ruling, Run, Source, Turn
from claims.models.sources import Copy
from claims.store.bulk import among, load
from claims.transfer import records
from claims.transfer.decision_records import RulingRecord, RunRecord
from claims.transfer.fields import Json

_LONG_TURN = 4000  # characters; repeating one with each of its claims would be quadratic


def columns(row: Model, record: type[BaseModel], **instead: Any) -> Json:
    """The row's value for each of the record's fields, but for those given."""
    return {
        name: instead[name] if name in instead else getattr(row, name)
        for name in record.model_fields
    }


def project_json(project: Project) -> Json:
    merged_into = project.merged_into and project.merged_into.root
    return columns(project, records.ProjectRecord, merged_into=merged_into)


def ruling_json(ruling: Ruling) -> Json:
    return columns(ruling, RulingRecord, undoes=ruling.undoes and ruling.undoes.key)


class Packer:
    """Packs the rows of one export, and remembers which long turns it has written."""

    def __init__(self) -> None:
        projects = Project.objects.select_related("merged_into")
        self._projects = {project.pk: project_json(project) for project in projects}
        self._runs = {run.pk: columns(run, RunRecord) for run in Run.objects.all()}
        self._written: set[str] = set()

    def mentions(self, rows: QuerySet[Mention]) -> list[tuple[Mention, Json]]:
        mentions = sorted(load(rows), key=lambda mention: mention.key)
        turn_ids = {mention.turn_id for mention in mentions}
        turns = self.turns(load(Turn.objects.filter(pk__in=among(turn_ids))))
        rulings, spans = _rulings_on(mentions), defaultdict(list)
        neighbours = Mention.objects.filter(turn__in=among(turn_ids))
        for turn, *span in neighbours.values_list("turn", "key", "start", "end"):
            spans[turn].append(span)
        return [
            (
                mention,
                columns(
                    mention,
                    records.MentionRecord,
                    turn=turns[mention.turn_id],
                    run=self._runs.get(mention.run_id or 0),
                    rulings=rulings[mention.pk],
                    overlaps=_overlaps(mention, spans[mention.turn_id]),
                ),
            )
            for mention in mentions
        ]

    def turns(self, rows: Sequence[Turn]) -> dict[int, Json]:
        copies = load(Copy.objects.filter(turn__in=among([turn.pk for turn in rows])))
        holders = {turn.source_id for turn in rows} | {copy.source_id for copy in copies}
        used = Source.objects.filter(pk__in=among(holders))
        # A source's problems are listed once, among the sources.
        sources = {
            s.pk: columns(s, records.SourceRecord, problems=[], held=None) for s in load(used)
        }
        elsewhere = defaultdict(list)
        for copy in sorted(copies, key=lambda copy: sources[copy.source_id]["key"]):
            packed = columns(copy, records.CopyRecord, source=sources[copy.source_id])
            elsewhere[copy.turn_id].append(packed)
        return {
            turn.pk: columns(
                turn,
                records.TurnRecord,
                source=sources[turn.source_id],
                copies=elsewhere.get(turn.pk, []),
                project=self._projects.get(turn.project_id or 0),
            )
            for turn in rows
        }

    def without_repeats(self, mention: Json) -> Json:
        """Call it on mentions in the order in which they are written."""
        turn = mention["turn"]
        if len(turn["text"]) < _LONG_TURN:
            return mention
        if turn["key"] in self._written:
            return mention | {"turn": turn | {"text": None, "tool": None}}
        self._written.add(turn["key"])
        return mention


def _overlaps(mention: Mention, spans: Iterable[list[Any]]) -> list[str]:
    return sorted(
        key for key, start, end in spans if start < mention.end and mention.start < end
        if key != mention.key
    )  # fmt: skip


def _rulings_on(mentions: Sequence[Mention]) -> dict[int, list[Json]]:
    links = Ruling.mentions.through.objects.filter(mention__in=among([m.pk for m in mentions]))
    found = defaultdict(list)
    for link in links.select_related("ruling__undoes").order_by("ruling__ruled_at", "ruling__key"):
        found[link.mention_id].append(ruling_json(link.ruling))
    return found
