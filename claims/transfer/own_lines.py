"""Store the lines of our own export."""

from collections.abc import Sequence
from typing import Any

from claims.consolidate.rebuild import consolidate, settle
from claims.models import Preferences
from claims.sources.turns import Role, Turn
from claims.store.tombstones import Tombstones, import_tombstones
from claims.store.writing import batches, writing
from claims.transfer import decisions
from claims.transfer.mentions import merge_mentions
from claims.transfer.places import Places
from claims.transfer.records import OwnLine, ProjectRecord, RulingRecord, SubjectRecord
from claims.transfer.report import Fate
from claims.transfer.turns import merge_turns


class OwnLines:
    """One file's. Call `finish` after the last."""

    def __init__(self) -> None:
        self._projects: list[ProjectRecord] = []
        self._subjects: list[SubjectRecord] = []
        self._rulings: list[RulingRecord] = []
        self._tombstones: list[dict[str, Any]] = []

    def store(self, own_lines: Sequence[OwnLine]) -> list[Fate]:
        """The fate of each claim."""
        with writing():
            for own_line in own_lines:
                self._merge_store_records(own_line)
            mentions = [
                m for own_line in own_lines for m in own_line.mentions + own_line.other_mentions
            ]
            alone = (turn for own_line in own_lines for turn in own_line.turns)
            turns = merge_turns(alone, mentions, Preferences.load().conventions.time_zone)
            fates, threads = merge_mentions(mentions, turns)
            # A claim's id is its first mention's, so a thread is settled afresh as more arrive.
            for batch in batches(threads):
                settle(batch)
        met = (
            {fates.get(m.key, Fate.SKIPPED) for m in p.mentions} for p in own_lines if p.mentions
        )
        return [next(fate for fate in Fate if fate in each) for each in met]

    def finish(self) -> None:
        """What bars turns comes last, since the file's own turns were stored beside it there."""
        forgotten = Tombstones()
        with writing():
            kept = [record for record in self._projects if not forgotten.has_project(record.root)]
            decisions.merge_project_records(kept)
            decisions.merge_rulings([(r, None) for r in self._rulings if _may_keep(r, forgotten)])
        consolidate()
        for subject in self._subjects:
            with writing():
                decisions.merge_subject_record(subject)
        for batch in batches(self._tombstones):
            with writing():
                import_tombstones(batch)

    def _merge_store_records(self, own_line: OwnLine) -> None:
        self._projects += own_line.projects
        self._subjects += own_line.subjects
        self._rulings += own_line.rulings
        self._tombstones += [stone.model_dump(mode="json") for stone in own_line.tombstones]
        for preferences in own_line.preferences:
            decisions.adopt_preferences(preferences)
        decisions.merge_runs(own_line.runs)
        decisions.merge_overrides(own_line.overrides)
        if own_line.sources:
            forgotten, places = Tombstones(), Places()
            for source in own_line.sources:
                if not forgotten.has_source(source.key):
                    places.source(source)


def _may_keep(ruling: RulingRecord, forgotten: Tombstones) -> bool:
    """A ruling whose mentions are gone still quotes its claim."""
    seen = ruling.before
    if forgotten.has_source(str(seen.get("source"))):
        return False
    text = " ".join(str(seen.get(name) or "") for name in ("text", "quote"))
    turn = Turn(str(seen.get("turn")), "", "", Role.OWNER, text)
    return forgotten.sift([turn]) == [turn]
