"""Rulings wait for a passage that left its file, and return with it. Call these in `writing`."""

from collections.abc import Collection

from django.db.models import Q, QuerySet

from claims.consolidate.effects import recompute_ruled
from claims.consolidate.threads import file_under, owners_merges, touch
from claims.ingest.holding import held_by
from claims.ingest.mentions import facet
from claims.keys import make_key
from claims.models import Extractor, Mention, Ruling, Source, Turn
from claims.models.mentions import AbsentMention
from claims.store.bulk import load
from claims.store.stale_sessions import mark_sessions

_OF_PART = ("key", "text", "topic", "timing", "meaning")


def sentence_key(mention: Mention) -> str:
    return make_key("sentence", mention.quote, *facet(mention))


def parts_of(mention: Mention) -> QuerySet[Mention]:
    """Those that the owner split its sentence into."""
    parts = Mention.objects.filter(turn=mention.turn_id, extractor=Extractor.OWNER)
    return parts.filter(start__lt=mention.end, end__gt=mention.start)


def withdraw(turns: QuerySet[Turn]) -> None:
    """Delete turns, whoever holds them."""
    mentions = Mention.objects.filter(turn__in=turns)
    ruled = mentions.exclude(rulings=None).exclude(extractor=Extractor.OWNER)
    for mention in ruled.select_related("turn__source"):
        turn = mention.turn
        columns = {
            "source": turn.source.key,
            "turn": turn.key,
            "said": turn.said,
            "start": mention.start,
            "end": mention.end,
            "sentence": sentence_key(mention),
            "parts": list(parts_of(mention).order_by("key").values(*_OF_PART)),
        }
        absent, _ = AbsentMention.objects.update_or_create(key=mention.key, defaults=columns)
        absent.rulings.add(*mention.rulings.all())
    touch(load(mentions))
    mark_sessions(turns.exclude(agent="").values_list("session", flat=True))
    turns.delete()


def welcome_back(source: Source) -> None:
    """Give their rulings back to the passages that have returned to this source."""
    turns = held_by([source.pk])
    waiting = AbsentMention.objects.filter(Q(source=source.key) | Q(turn__in=turns.values("key")))
    for absent in waiting.order_by("key"):
        near = Q(turn__key=absent.turn) | Q(turn__said=absent.said)
        found = Mention.objects.filter(near, turn__in=turns).exclude(extractor=Extractor.OWNER)
        ranked = [
            (m.key == absent.key, sentence_key(m) == absent.sentence, _is_at(m, absent), -m.pk, m)
            for m in found.select_related("turn")
            if m.ruled is None or m.key == absent.key or m.turn.key == absent.turn
        ]
        if ranked and any((best := max(ranked))[:3]):
            _revive(absent, best[-1])


def _is_at(mention: Mention, absent: AbsentMention) -> bool:
    overlaps = mention.start < absent.end and absent.start < mention.end
    return mention.turn.key == absent.turn and overlaps


def _revive(absent: AbsentMention, mention: Mention) -> None:
    taken = Mention.objects.filter(key__in=[absent.key, *(part["key"] for part in absent.parts)])
    keys = set(taken.values_list("key", flat=True))
    if absent.key not in keys and mention.ruled is None:
        touch([mention])
        mention.key, mention.claim_id = absent.key, f"c_{absent.key}"
        file_under(mention, owners_merges())
        mention.save()
    revived = [mention]
    for columns in absent.parts:
        if columns["key"] not in keys:
            span = {"start": mention.start, "end": mention.end, "quote": mention.quote}
            part = Mention(turn=mention.turn, extractor=Extractor.OWNER, **span, **columns)
            part.claim_id = f"c_{part.key}"
            file_under(part, owners_merges())
            part.save()
            revived.append(part)
    rulings = absent.rulings.all()
    # The owner may have dropped one in review meanwhile.
    for ruling in [*rulings, *Ruling.objects.filter(undoes__in=rulings)]:
        parts = (ruling.undoes or ruling).effect.get("parts", {})
        ruling.mentions.add(mention, *(part for part in revived if part.key in parts))
    absent.delete()
    recompute_ruled(revived)
    touch(revived)


def follow_dates(source: Source, dates: Collection[tuple[str, str]]) -> None:
    """A note that was renamed to another date awaits its absent passages on that date.

    `dates` are those that its sentences had, each with the one that they have now.
    """
    for before in {before for before, now in dates if before != now}:
        now, *others = (now for was, now in dates if was == before)
        if not (others or held_by([source.pk]).filter(said=before).exists()):
            AbsentMention.objects.filter(source=source.key, said=before).update(said=now)
