"""Work out what must leave the archive for a claim to be gone. It writes nothing."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from claims.dating.conventions import Conventions
from claims.dating.timing import Aspect
from claims.english.sentences import split_sentences
from claims.extract.rules import Finding
from claims.forget.elsewhere import echo_of, texts_of
from claims.ingest.steps import Episode, episodes_of, extract_episodes
from claims.models import Mention, Preferences, Source, Turn
from claims.models.sources import Copy
from claims.models.tombstones import Tombstone
from claims.sources import turns as read
from claims.sources.turns import SourceKind
from claims.store.bulk import among
from claims.store.tombstones import BLANK, Tombstones, for_passage, for_turn, is_void

_QUOTED = re.compile(r'["“]([^"“”]+)["”]')

Span = tuple[int, int]


@dataclass(slots=True)
class Excision:
    stones: list[Tombstone] = field(default_factory=list)
    digests: dict[str, str] = field(default_factory=dict)  # of the turns as they were found, by key
    edits: dict[str, read.Turn | None] = field(default_factory=dict)  # what is left of each turn
    mentions: list[Mention] = field(default_factory=list)  # those that go
    reread: set[str] = field(default_factory=set)  # the turns of the episodes that change
    findings: list[Finding] = field(default_factory=list)  # and what the rules now find in those

    def still_holds(self) -> bool:
        """False if one of its turns has changed since it was worked out."""
        stored = Turn.objects.filter(key__in=among(self.digests))
        return dict(stored.values_list("key", "digest")) == self.digests


def excise(mentions: Collection[Mention], cuts: Mapping[int, Sequence[Span]]) -> Excision:
    """Take out these mentions, and these spans of turns, which are given by their ids.

    Whole sentences go, because half of one can mean something else; so do whole tool calls.
    """
    excision, conventions = Excision(), Preferences.load().conventions
    turns = Turn.objects.filter(pk__in=among([*cuts, *(mention.turn_id for mention in mentions)]))
    for source in Source.objects.filter(pk__in=turns.values("source")):
        _SourceCut(source, mentions, cuts, conventions).add_to(excision)
    return excision


def phrases_of(mentions: Iterable[Mention]) -> set[str]:
    """The words that would give these away. A command recurs; a commit's subject is its own."""
    return {
        phrase
        for mention in mentions
        for phrase in (_QUOTED.findall(mention.text) if mention.turn.tool else [mention.quote])
    }


class _SourceCut:
    def __init__(
        self,
        source: Source,
        doomed: Collection[Mention],
        cuts: Mapping[int, Sequence[Span]],
        conventions: Conventions,
    ):
        self._source, self._conventions = source, conventions
        rows = source.turns.select_related("project").order_by("position")
        if source.kind == SourceKind.IMPORT:  # its turns have nothing to do with each other
            rows = rows.filter(pk__in=among([*cuts, *(mention.turn_id for mention in doomed)]))
        self._rows = {row.pk: row for row in rows}
        self._turns = {row.key: row.as_read() for row in self._rows.values()}
        self._stones: list[Tombstone] = []
        self._dropped: set[str] = set()
        self._mentions = Mention.objects.filter(turn__source=source)
        self._doomed = [mention for mention in doomed if mention.turn_id in self._rows]
        self._cuts = {self._rows[pk].key: spans for pk, spans in cuts.items() if pk in self._rows}

    def add_to(self, excision: Excision) -> None:
        for mention in self._doomed:
            turn = self._turn_of(mention)
            self._cut(turn, mention.start, mention.end)
            self._bury_wording(mention, turn)
        for key, spans in self._cuts.items():
            for span in spans:
                self._cut(self._turns[key], *span)
        self._cut_echoes()
        if self._source.kind != SourceKind.IMPORT:
            for episode in episodes_of(self._turns.values()):
                self._read_again(episode, excision)
        left = {turn.key: turn for turn in self._left(list(self._turns.values()))}
        changed = {
            pk: row
            for pk, row in self._rows.items()
            if left.get(row.key) != self._turns[row.key] or row.key in excision.reread
        }
        for row in changed.values():
            excision.digests[row.key] = row.digest
            if left.get(row.key) != self._turns[row.key]:
                excision.edits[row.key] = left.get(row.key)
        doomed = {mention.pk for mention in self._doomed}
        for mention in self._mentions.filter(turn__in=among({*changed, *self._doomed_turns()})):
            rest = left.get(self._rows[mention.turn_id].key)
            if mention.pk in doomed or not rest or BLANK in rest.text[mention.start : mention.end]:
                excision.mentions.append(mention)
        excision.stones += self._stones

    def _doomed_turns(self) -> list[int]:
        return [mention.turn_id for mention in self._doomed]

    def _turn_of(self, mention: Mention) -> read.Turn:
        return self._turns[self._rows[mention.turn_id].key]

    def _cut(self, turn: read.Turn, start: int, end: int) -> None:
        if turn.tool:
            self._dropped.add(turn.key)
            self._stones += for_turn(turn)
            return
        for first, last in split_sentences(turn.text):
            if first < end and start < last:
                start, end = min(start, first), max(end, last)
        own_date = not turn.said or turn.said.isoformat() != self._source.said
        copies = Copy.objects.filter(turn__key=turn.key).values_list("source__key", flat=True)
        sources = [self._source.key, *copies]
        self._stones += for_passage(turn, start, end, own_date=own_date, sources=sources)

    def _bury_wording(self, mention: Mention, turn: read.Turn) -> None:
        """An import may bring the claim's own sentence, with its day or with none."""
        day = self._rows[mention.turn_id].said_on
        for text in {mention.text, (mention.ruled or {}).get("text", "")}:
            for said in {turn.said, day}:
                worded = replace(turn, text=text, said=said, tool=None)
                self._stones += for_passage(worded, 0, len(text), own_date=True)

    def _cut_echoes(self) -> None:
        """The same words elsewhere in the source, unless they make a claim of their own there."""
        if not (echo := echo_of(phrases_of(self._doomed))):
            return
        for pk, row in self._rows.items():
            turn, others = self._turns[row.key], self._mentions.filter(turn=pk)
            if turn.tool:
                if any(map(echo.search, texts_of(turn))) and not others.exists():
                    self._cut(turn, 0, 0)
                continue
            for found in echo.finditer(turn.text):
                if not others.filter(start__lt=found.end(), end__gt=found.start()).exists():
                    self._cut(turn, *found.span())

    def _read_again(self, episode: Episode, excision: Excision) -> None:
        """Extract the episode again, and cut any act that newly appears in the claim's place.

        Without its commit, a prompt would give a task in the same words.
        """
        left = self._left(episode)
        if left == list(episode):
            return
        known = {_place(f) for f in extract_episodes([episode], self._conventions).findings}
        while True:
            extracted = extract_episodes(episodes_of(left), self._conventions)
            for finding in extracted.findings:
                statement = finding.statement
                if statement.timing.aspect is Aspect.ACT and _place(finding) not in known:
                    self._cut(self._turns[statement.turn], statement.start, statement.end)
            before, left = left, self._left(episode)
            if left == before:
                break
        excision.reread.update(turn.key for turn in left if turn.key not in extracted.failed)
        excision.findings += extracted.findings

    def _left(self, turns: Sequence[read.Turn]) -> list[read.Turn]:
        """What a later ingest will make of these turns."""
        stones = Tombstones(self._stones)
        kept = (stones.blanked(turn) for turn in turns if turn.key not in self._dropped)
        return [turn for turn in kept if not is_void(turn)]


def _place(finding: Finding) -> tuple[str, int]:
    return finding.statement.turn, finding.statement.start
