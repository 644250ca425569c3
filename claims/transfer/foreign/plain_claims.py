"""Store claims that came with no turns: each becomes a turn of its own, with one mention."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property

from django.db.models import QuerySet
from django.utils import timezone

from claims.consolidate.meaning import Meaning
from claims.consolidate.rebuild import settle
from claims.consolidate.threads import file_under, owners_merges, touch
from claims.dating.said import day_of
from claims.dating.timing import Timing
from claims.ingest.archive import Projects, archive
from claims.ingest.files.absences import withdraw
from claims.keys import make_key
from claims.models import Claim, Extractor, Mention, Project, Source, Turn
from claims.sources import turns as read
from claims.store.bulk import among, build, insert, load, update
from claims.store.tombstones import Tombstones
from claims.store.writing import writing
from claims.transfer.foreign.meanings import meaning_of
from claims.transfer.foreign.plain import PlainClaim
from claims.transfer.report import Fate

_NO_TIMING = Timing().to_json()


class PlainClaims:
    """Stores the claims of one file. A claim's key names both its turn and its mention."""

    def __init__(self, path: str, session: str, time_zone: str) -> None:
        self._path, self._session, self._time_zone = path, session, time_zone
        self._source_key = make_key("import", path)
        self._newest_before = Claim.objects.order_by("pk").values_list("pk", flat=True).last() or 0

    def store(self, lines: Sequence[tuple[int, PlainClaim]]) -> list[Fate]:
        keyed = [(claim.key, line, claim) for line, claim in lines]
        stored = set(_mentions([key for key, _, _ in keyed]).values_list("key", flat=True))
        new: dict[str, tuple[read.Turn, PlainClaim, Meaning]] = {}
        for key, line, claim in keyed:
            if not (key in stored or key in new or self._is_known(claim)):
                new[key] = self._turn(key, line, claim), claim, meaning_of(claim)
        with writing():
            wanted = self._wanted([turn for turn, _, _ in new.values()])
            threads = self._add([new[turn.key] for turn in wanted])
            threads |= _retire({key: c for key, _, c in keyed if key in stored and c.retired})
            settle(threads)
        added = {turn.key for turn in wanted}
        fates = {key: Fate.ADDED if key in added else Fate.SKIPPED for key in new}
        return [fates.pop(key, Fate.KNOWN) for key, _, _ in keyed]

    def _is_known(self, claim: PlainClaim) -> bool:
        """Whether the store had the claim, and all that the line says of it, from elsewhere."""
        said_on = claim.said and day_of(claim.said, self._time_zone)
        anchor = claim.anchor
        days = (anchor.kind.value, anchor.start or anchor.end) if anchor else None
        return hash((claim.text, said_on, days)) in self._known

    @cached_property
    def _known(self) -> set[int]:
        known: set[int] = set()
        earlier = Claim.objects.filter(pk__lte=self._newest_before)
        rows = earlier.values_list("text", "said_on", "kind", "start", "end")
        for text, said_on, kind, start, end in rows.iterator():
            days: set[tuple[str, date | None] | None] = {
                None,
                (kind and (kind, start or end)) or None,
            }
            known.update(hash((text, said, each)) for said in {said_on, None} for each in days)
        return known

    def _turn(self, key: str, line: int, claim: PlainClaim) -> read.Turn:
        return read.Turn(
            key,
            claim.session or self._session,
            claim.ref or str(line),
            read.Role.AGENT,
            claim.text,
            claim.said,
            voice=read.Voice.MEMORY,
            project=_project_called(claim.project) if claim.project else None,
            line=line,
        )

    def _wanted(self, turns: list[read.Turn]) -> list[read.Turn]:
        forgotten, projects = Tombstones(), Projects()
        if not turns or forgotten.has_source(self._source_key):
            return []
        texts = {turn.key: turn.text for turn in turns}
        raced = set(_mentions(list(texts)).values_list("key", flat=True))
        return [
            turn
            for turn in forgotten.sift(turns)
            if turn.text == texts[turn.key] and turn.key not in raced
            if not projects.excludes(turn)
        ]

    def _add(self, claims: list[tuple[read.Turn, PlainClaim, Meaning]]) -> set[str]:
        if not claims:
            return set()
        columns = {"path": self._path, "kind": read.SourceKind.IMPORT.value}
        source, _ = Source.objects.get_or_create(
            key=self._source_key,
            defaults={**columns, "state": Source.State.DONE, "read_at": timezone.now()},
        )
        turns = [turn for turn, _, _ in claims]
        rows, _ = archive(source, turns, {turn.key: turn.line for turn in turns}, self._time_zone)
        ids = {row.key: row.pk for row in rows}
        Turn.objects.filter(pk__in=among(list(ids.values()))).update(extractor=Extractor.IMPORT)
        mentions = [_mention(t.key, ids[t.key], claim, meaning) for t, claim, meaning in claims]
        merges = owners_merges()
        for mention in mentions:
            file_under(mention, merges)
        insert(mentions)
        self._drop_undated_twins([claim for _, claim, _ in claims if claim.anchor])
        return touch(mentions)

    def _drop_undated_twins(self, dated: list[PlainClaim]) -> None:
        """So that two files give the same claims, whichever of them comes first."""
        if dated and self._newest_before:
            twins = _mentions([claim.undated_key for claim in dated]).filter(
                ruled__isnull=True, claim__id__lte=self._newest_before
            )
            if turns := list(twins.values_list("turn", flat=True)):
                withdraw(Turn.objects.filter(pk__in=among(turns)))


def _mentions(keys: list[str]) -> QuerySet[Mention]:
    return Mention.objects.filter(key__in=among(keys))


def _project_called(name: str) -> read.ProjectRef:
    root = Project.objects.filter(name=name).order_by("pk").values_list("root", flat=True).first()
    return read.ProjectRef(root or f"import:{name}", name)


def _mention(key: str, turn: int, claim: PlainClaim, meaning: Meaning) -> Mention:
    return build(
        Mention,
        key=key,
        claim_id=f"c_{key}",
        turn_id=turn,
        start=0,
        end=len(claim.text),
        quote=claim.text,
        text=claim.text,
        extractor=Extractor.IMPORT.value,
        timing=_NO_TIMING,
        anchor=claim.anchor and claim.anchor.to_json(),
        meaning=meaning.to_json(),
    )


def _retire(claims: dict[str, PlainClaim]) -> set[str]:
    """Follow the other store, where it has retired a claim since an earlier import."""
    mentions = [m for m in load(_mentions(list(claims))) if not m.meaning.get("retired")]
    for mention in mentions:
        claim = claims[mention.key]
        meaning = Meaning.from_json(mention.meaning)
        mention.meaning = replace(meaning, retired=True, successor=claim.successor).to_json()
        mention.anchor = claim.anchor.to_json() if claim.anchor else mention.anchor
    update(mentions, ["meaning", "anchor"])
    return touch(mentions)
