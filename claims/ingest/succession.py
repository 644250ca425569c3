"""Take turns out of a source, and keep what the owner decided. Call these inside `writing`.

Fix a typo in a paragraph, or rename its note, and it is a new turn. Each sentence that the new
turn still has hands over its claim's id and its rulings. The rulings on any other wait, as an
`AbsentMention`, for the passage to return.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from django.db.models import Exists, OuterRef, Q, QuerySet

from claims.consolidate.threads import file_under, owners_merges, touch
from claims.ingest.files.absences import follow_dates, parts_of, sentence_key, withdraw
from claims.ingest.holding import held_by, let_go
from claims.ingest.mentions import CONTENT, facet, inherit, is_vouched_for, likeness
from claims.models import Extractor, Mention, Source, Turn
from claims.store.bulk import among, load, update

_MOST_SEARCHED = 200  # turns of one date, in which a sentence is sought that is now cut otherwise


def release(source: Source, turns: Collection[int]) -> None:
    """The source no longer has these turns. One that another source holds stays."""
    if not turns:
        return
    leaving = {turn.pk: turn for turn in load(Turn.objects.filter(pk__in=among(turns)))}
    gone = set(let_go([source.pk], turns))
    rest = {turn.pk: turn for turn in load(_possible_heirs(source, leaving))}
    _keep_what_a_model_found([leaving[pk] for pk in sorted(gone)], rest, source)
    old = _extracted(Mention.objects.filter(turn__in=among(turns)))
    heirs = _extracted(Mention.objects.filter(turn__in=among(rest), ruled__isnull=True))
    dates = set()
    for mention, heir in _pair(old, leaving, heirs, rest, source):
        dates.add((leaving[mention.turn_id].said, rest[heir.turn_id].said))
        if mention.turn_id in gone and _is_new(heir, source):
            _take_over(mention, heir)
        elif mention.ruled and (mention.turn_id in gone or not parts_of(mention).exists()):
            _move_parts(mention, heir)
            inherit(heir, mention)
            touch([heir])
    ruled = Mention.objects.filter(turn__in=among(gone), ruled__isnull=False)
    for mention in filter(is_vouched_for, _extracted(ruled)):
        _keep_with_its_words(mention, leaving[mention.turn_id], source, turns)
    withdraw(Turn.objects.filter(pk__in=among(gone)))
    follow_dates(source, dates)


def _keep_with_its_words(mention: Mention, old: Turn, source: Source, but: Collection[int]) -> None:
    """The owner confirmed it, so it stays while its words do, though the rules now pass them by."""
    turns = held_by([source.pk]).exclude(pk__in=among(but)).order_by("position")
    near = turns.filter(said=old.said) if old.said else turns
    for turn in near.filter(text__contains=mention.quote):
        start = turn.text.find(mention.quote)
        end = start + len(mention.quote)
        taken = turn.mentions.filter(start__lt=end, end__gt=start, ruled__isnull=False)
        if start >= 0 and not taken.filter(text=mention.text).exists():
            touch([mention])
            Mention.objects.filter(pk=mention.pk).update(turn=turn, start=start, end=end)
            return


def _keep_what_a_model_found(gone: Sequence[Turn], rest: dict[int, Turn], source: Source) -> None:
    """A turn that has only a new key is not sent to the model again."""
    paid = [turn for turn in gone if turn.extractor == Extractor.CLAUDE]
    twins: dict[tuple[str, str, str], list[Turn]] = defaultdict(list)
    for turn in sorted(rest.values(), key=lambda turn: turn.position) if paid else ():
        if turn.extractor == Extractor.RULES and turn.source_id == source.pk:
            twins[turn.role, turn.speaker, turn.text].append(turn)
    for turn in paid:
        if not (same := twins[turn.role, turn.speaker, turn.text]):
            continue
        twin = next((each for each in same if each.said == turn.said), same[0])
        by_rules = load(Mention.objects.filter(turn=twin.pk))
        if any(mention.ruled or not _is_new(mention, source) for mention in by_rules):
            continue
        same.remove(twin)
        touch([*by_rules, *load(Mention.objects.filter(turn=turn.pk))])
        Mention.objects.filter(turn=twin.pk).delete()
        Mention.objects.filter(turn=turn.pk).update(turn=twin.pk)
        Turn.objects.filter(pk=twin.pk).update(extractor=Extractor.CLAUDE)


def _possible_heirs(source: Source, leaving: dict[int, Turn]) -> QuerySet[Turn]:
    """The source's other turns that have the date of one that leaves, or are new."""
    rest = held_by([source.pk]).exclude(pk__in=among(leaving))
    if source.read_at is None:
        return rest
    older = Mention.objects.filter(turn=OuterRef("pk"), recorded_at__lte=source.read_at)
    newer = Mention.objects.filter(turn=OuterRef("pk"), recorded_at__gt=source.read_at)
    wanted = Q(said__in=among({turn.said for turn in leaving.values()})) | Q(Exists(newer))
    if any(turn.extractor == Extractor.CLAUDE for turn in leaving.values()):
        wanted |= ~Q(Exists(older))  # The rules may find nothing where the model did.
    return rest.filter(wanted)


def _extracted(mentions: QuerySet[Mention]) -> list[Mention]:
    found = mentions.exclude(extractor=Extractor.OWNER)
    return load(found.order_by("turn__position", "start", "key"))


def _is_new(mention: Mention, source: Source) -> bool:
    return source.read_at is None or mention.recorded_at > source.read_at


def _pair(
    old: Sequence[Mention],
    leaving: dict[int, Turn],
    heirs: Sequence[Mention],
    rest: dict[int, Turn],
    source: Source,
) -> Iterator[tuple[Mention, Mention]]:
    """Each old mention with the one that now stands for its sentence, the surest pairs first.

    "Went to the gym." may stand under many days. Only a new one can be the old one redated.
    """
    by_sentence, by_said = defaultdict(list), defaultdict(list)
    for heir in heirs:
        by_sentence[sentence_key(heir)].append(heir)
        if _is_new(heir, source):
            by_said[rest[heir.turn_id].said].append(heir)

    def same_day(mention: Mention) -> list[Mention]:
        said = leaving[mention.turn_id].said
        return [h for h in by_sentence[sentence_key(mention)] if rest[h.turn_id].said == said]

    def redated(mention: Mention) -> list[Mention]:
        return [heir for heir in by_sentence[sentence_key(mention)] if _is_new(heir, source)]

    def cut_otherwise(mention: Mention) -> list[Mention]:
        found = [
            heir
            for heir in by_said[leaving[mention.turn_id].said][:_MOST_SEARCHED]
            if facet(heir) == facet(mention)
            and (at := rest[heir.turn_id].text.find(mention.quote)) >= 0
            and heir.start < at + len(mention.quote)
            and at < heir.end
        ]
        return sorted(found, key=lambda heir: likeness(mention, heir)[:2], reverse=True)

    paired: set[int] = set()
    for candidates in (same_day, redated, cut_otherwise):
        for mention in old:
            if mention.pk in paired:
                continue
            if free := next((h for h in candidates(mention) if h.pk not in paired), None):
                paired |= {mention.pk, free.pk}
                yield mention, free


def _take_over(mention: Mention, heir: Mention) -> None:
    """The old row takes the new one's content, so all that points to it stays true."""
    _move_parts(mention, heir)
    touch([heir])
    Mention.objects.filter(pk=heir.pk).delete()
    if mention.run_id and heir.anchor is None:  # the backfill's, which only the backfill changes
        heir.anchor, heir.run_id = mention.anchor, mention.run_id
    move_mention(mention, heir)


def move_mention(mention: Mention, to: Mention) -> None:
    """Give a stored mention another's turn and content. Its key and its rulings stay."""
    touch([mention])
    for name in (*CONTENT, "turn_id"):
        setattr(mention, name, getattr(to, name))
    file_under(mention, owners_merges())
    update([mention], [*CONTENT, "turn_id"])
    touch([mention])


def _move_parts(mention: Mention, heir: Mention) -> None:
    if mention.ruled:
        parts = parts_of(mention)
        touch(parts)
        parts.update(turn=heir.turn_id, start=heir.start, end=heir.end, quote=heir.quote)
