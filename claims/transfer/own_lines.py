"""Store the lines of our own export."""

from collections.abc import Sequence
from typing import Any

from claims.consolidate.rebuild import consolidate, settle
from claims.forget import imported
from claims.ingest.redate import redate
from claims.models import Source, Turn
from claims.models.tombstones import ImportedForgetting
from claims.sources import turns as read
from claims.store.bulk import among
from claims.store.tombstones import Tombstones, bury, checked
from claims.store.writing import batches, writing
from claims.transfer import decisions, records
from claims.transfer.decision_records import RulingRecord
from claims.transfer.editions import Editions
from claims.transfer.fields import Json
from claims.transfer.mentions import merge_mentions
from claims.transfer.records import OwnLine
from claims.transfer.report import Fate
from claims.transfer.turns import Turns
from claims.work.edits import import_edits


class OwnLines:
    """Stores the lines of one export. Call `finish` after the last."""

    def __init__(self) -> None:
        self.notes: list[str] = []  # for the owner: what was not taken over, and why
        self._editions = Editions()
        self._turns = Turns(self._editions)
        self._was_empty = not Turn.objects.exists()
        self._wordings: set[int] = set()  # a hash of each turn's key and text
        self._unread: set[int] = set()  # turns that lost a mention to another, or never got it
        self._version = records.VERSION
        self._projects: list[records.ProjectRecord] = []
        self._subjects: list[records.SubjectRecord] = []
        self._rulings: list[RulingRecord] = []
        self._absent: list[records.AbsentRecord] = []
        self._work_edits: list[Json] = []
        self._tombstones: list[dict[str, Any]] = []

    def store(self, lines: Sequence[OwnLine]) -> list[Fate]:
        """The fate of each claim."""
        mentions = [m for line in lines for m in line.mentions + line.other_mentions]
        alone = [turn for line in lines for turn in line.turns]
        if not self._was_empty:
            turns = (*alone, *(mention.turn for mention in mentions))
            self._wordings.update(hash((turn.key, turn.text)) for turn in turns)
        with writing():
            self._editions.check()
            for line in lines:
                self._merge_store_records(line)
            stored = self._turns.merge(alone, mentions)
            fates, threads = merge_mentions(mentions, stored, self._editions, self._unread)
            # A claim's id is its first mention's, so a thread is settled afresh as more arrive.
            for batch in batches(threads):
                settle(batch)
        met = ({fates.get(m.key, Fate.SKIPPED) for m in p.mentions} for p in lines if p.mentions)
        return [next(fate for fate in Fate if fate in each) for each in met]

    def finish(self, whole: bool) -> None:
        """`whole` is false if lines were unreadable.

        Exclusions and tombstones come last, so that they keep out none of the export's own turns.
        """
        forgotten = Tombstones()
        with writing():
            kept = [record for record in self._projects if not forgotten.has_project(record.root)]
            decisions.merge_project_records(kept, self._version)
            decisions.merge_rulings([(r, None) for r in self._rulings if _may_keep(r, forgotten)])
            decisions.merge_absent([r for r in self._absent if not forgotten.has_source(r.source)])
        if self._was_empty:
            with writing():
                bury(map(checked, self._tombstones))
        else:
            imported.propose(self._tombstones, lambda t: hash((t.key, t.text)) in self._wordings)
        proposed = ImportedForgetting.objects.values_list("turns", flat=True)
        self._editions.finish(whole, spared={key for keys in proposed for key in keys})
        unfit = among(self._unread | self._turns.rewritten)
        if sources := list(Source.objects.filter(turns__in=unfit).distinct()):
            redate(sources)
        decisions.welcome_back_all()
        consolidate()
        for subject in self._subjects:
            with writing():
                decisions.merge_subject_record(subject)
        # The title of a forgotten piece of work would tell what it was.
        named = Turn.objects.filter(key__in=among([edit["turn"] for edit in self._work_edits]))
        here = set(named.values_list("key", flat=True))
        import_edits(edit for edit in self._work_edits if edit["turn"] in here)

    def _merge_store_records(self, line: OwnLine) -> None:
        self._version = line.version
        self._projects += line.projects
        self._subjects += line.subjects
        self._rulings += line.rulings
        self._absent += line.absent_mentions
        self._work_edits += line.work_edits
        self._tombstones += [stone.model_dump(mode="json") for stone in line.tombstones]
        for preferences in line.preferences:
            self.notes += decisions.adopt_preferences(preferences)
        decisions.merge_runs(line.runs)
        decisions.merge_overrides(line.overrides)
        if line.sources:
            forgotten = Tombstones()
            for source in line.sources:
                if not source.was_forgotten(forgotten):
                    self._editions.listed(source)


def _may_keep(ruling: RulingRecord, forgotten: Tombstones) -> bool:
    """A ruling whose mentions are gone still quotes its claim."""
    seen = ruling.before
    if forgotten.has_source(str(seen.get("source"))):
        return False
    text = " ".join(str(seen.get(name) or "") for name in ("text", "quote"))
    turn = read.Turn(str(seen.get("turn")), "", "", read.Role.OWNER, text)
    return forgotten.sift([turn]) == [turn]
