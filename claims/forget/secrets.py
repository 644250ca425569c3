"""Take out of the store the secrets that a new pattern recognises, and the old ones did not."""

from collections.abc import Iterable
from typing import Any

from django.db import models

from claims.consolidate.rebuild import consolidate
from claims.consolidate.threads import file_under, owners_merges, touch
from claims.forget.checking import strings_in
from claims.forget.delete_rows import erase_leftovers
from claims.forget.overwrite import scrub
from claims.ingest.steps import digest_of
from claims.models import Alias, Ruling, Subject, Turn
from claims.models.ledger import Passage
from claims.models.mentions import AbsentMention
from claims.models.preferences import Redaction
from claims.models.questions import Question
from claims.models.work import WorkEdit
from claims.query.asking import forget_claims
from claims.sources.redaction import REDACTED, redact, secret_spans
from claims.store.stale_sessions import mark_sessions
from claims.store.writing import batches, writing
from claims.text import map_strings
from claims.work.rebuild import refresh

# What the owner typed or saw, which can repeat a turn or hold a secret of its own.
_BY_THE_OWNER: dict[Any, tuple[str, ...]] = {
    Ruling: ("before", "after", "effect", "reason"),
    Question: ("text",),
    WorkEdit: ("title",),
    AbsentMention: ("parts",),
}


def redact_again() -> int:
    """Returns how many rows held a secret. It can be stopped anywhere, and run again."""
    turns = Turn.objects.values_list("pk", "text", "tool").iterator(2000)
    leaking = [pk for pk, *said in turns if _redacted(said) != said]
    for batch in batches(leaking, 100):
        with writing():
            Redaction.objects.update_or_create(pk=1, defaults={"must_overwrite": True})
            for turn in Turn.objects.filter(pk__in=batch).select_related("project"):
                _clean_turn(turn)
    with writing():
        typed = sum(_clean(model.objects.all(), names) for model, names in _BY_THE_OWNER.items())
    if typed or Redaction.objects.filter(must_overwrite=True).exists():
        consolidate()
        with writing():
            erase_leftovers()
        refresh()
        scrub()
    return len(leaking) + typed


def _clean_turn(turn: Turn) -> None:
    spans = secret_spans(turn.text)
    found = (
        text[a:b] for text in strings_in([turn.text, turn.tool]) for a, b in secret_spans(text)
    )
    secrets = sorted(set(found), key=len, reverse=True)
    turn.text, turn.tool = redact(turn.text), _redacted(turn.tool)
    turn.digest = turn.digest and digest_of(turn.as_read())
    turn.save(update_fields=["text", "tool", "digest"])
    mentions, merges = list(turn.mentions.all()), owners_merges()
    touch(mentions)
    for mention in mentions:
        mention.start, mention.end = _moved(mention.start, spans), _moved(mention.end, spans)
        mention.quote = turn.text[mention.start : mention.end]
        for name in ("text", "meaning", "timing", "anchor", "ruled"):
            setattr(mention, name, _redacted(getattr(mention, name), secrets))
        file_under(mention, merges)
        mention.save()
    touch(mentions)
    _clean(Ruling.objects.filter(mentions__in=mentions), _BY_THE_OWNER[Ruling], secrets)
    Alias.objects.filter(name__in=secrets).delete()
    Subject.objects.filter(name__in=secrets).delete()
    Passage.objects.filter(turn=turn).delete()
    forget_claims([turn.key, *(mention.claim_id for mention in mentions)])
    mark_sessions([turn.session] if turn.agent else [])


def _moved(offset: int, spans: list[tuple[int, int]]) -> int:
    """Where an offset lies once the spans are redacted. One inside a span goes to its end."""
    before = [(start, min(end, offset)) for start, end in spans if start < offset]
    return offset + sum(len(REDACTED) - (end - start) for start, end in before)


def _clean(rows: models.QuerySet[Any], names: Iterable[str], secrets: Iterable[str] = ()) -> int:
    changed = 0
    for row in list(rows.values("pk", *names)):
        clean = {name: _redacted(row[name], secrets) for name in names}
        if any(clean[name] != row[name] for name in names):
            changed += rows.model.objects.filter(pk=row["pk"]).update(**clean)
    return changed


def _redacted(value: Any, secrets: Iterable[str] = ()) -> Any:
    """A claim can repeat a secret without the words that showed it to be one."""

    def clean(text: str) -> str:
        for secret in secrets:
            text = text.replace(secret, REDACTED).replace(secret.lower(), REDACTED)
        return redact(text) if text and secret_spans(text) else text

    return map_strings(value, clean)
