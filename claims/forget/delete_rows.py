"""Delete mentions and turns with everything that repeats their words. Call it inside `writing`."""

import re
from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import Q

from claims.consolidate.rebuild import settle_now
from claims.consolidate.threads import touch
from claims.models import Alias, Job, Mention, Naming, Ruling, Subject, Tally, Turn
from claims.models.mentions import AbsentMention
from claims.models.questions import Question, Trace
from claims.query.asking import delete_question, forget_claims
from claims.store.bulk import among
from claims.store.stale_sessions import mark_sessions


def erase_turns(turns: Collection[int]) -> None:
    erase_mentions(list(Mention.objects.filter(turn__in=among(turns))))
    rows = Turn.objects.filter(pk__in=among(turns))
    forget_claims(rows.values_list("key", flat=True))
    mark_sessions(rows.exclude(agent="").values_list("session", flat=True))
    rows.delete()


def erase_absent(sources: Collection[str]) -> None:
    """The rulings on passages that had left these sources, which are given by their keys."""
    absent = AbsentMention.objects.filter(source__in=among(sources))
    ruled = list(absent.values_list("rulings", flat=True).exclude(rulings=None))
    absent.delete()
    detached = Ruling.objects.filter(mentions=None, absent_mentions=None)
    theirs = [
        pk
        for pk, before in detached.values_list("pk", "before")
        if pk in ruled or before.get("source") in sources
    ]
    Ruling.objects.filter(pk__in=among(theirs)).delete()


def erase_mentions(mentions: Collection[Mention]) -> None:
    """Their claims go too, or are made anew from the mentions that are left."""
    if not mentions:
        return
    ids = among([mention.pk for mention in mentions])
    forget_claims({key for m in mentions for key in (f"c_{m.key}", m.claim_id)})
    rulings = list(Ruling.objects.filter(mentions__in=ids).distinct())
    threads = touch(mentions)
    Mention.objects.filter(pk__in=ids).delete()
    _erase_rulings(rulings, {mention.quote for mention in mentions})
    settle_now(threads)
    _erase_names({name for m in mentions for name in m.meaning.get("subjects", ())})


def erase_leftovers() -> None:
    """What may repeat forgotten words, and cannot be traced to them."""
    untraced = Trace.objects.exclude(mention__in=Mention.objects.values("key"))
    untraced = untraced.exclude(mention__in=Turn.objects.values("key"))
    forget_claims({f"c_{key}" for key in untraced.values_list("mention", flat=True)})
    # A job's result and error may name files and quote claims. A question's job holds neither.
    ended = Job.objects.exclude(state__in=Job.UNFINISHED).filter(question=None)
    ended.filter(~Q(kind="forget") | Q(state=Job.State.DONE)).delete()
    Subject.objects.filter(namings=None, renamed=False).exclude(aliases__merged=True).delete()
    Tally.objects.filter(count=0).delete()
    AbsentMention.objects.filter(rulings=None).delete()


def _erase_rulings(rulings: Iterable[Ruling], quotes: Collection[str]) -> None:
    for ruling in rulings:
        stored = Ruling.objects.filter(pk=ruling.pk)
        if ruling.mentions.exists():
            before, after = (_unquoted(seen, quotes) for seen in (ruling.before, ruling.after))
            stored.update(before=before, after=after)
        else:
            stored.delete()


def _unquoted(snapshot: Any, quotes: Collection[str]) -> Any:
    """A claim that was also said elsewhere keeps its ruling, but not the words of this source."""
    if isinstance(snapshot, list):
        return [_unquoted(item, quotes) for item in snapshot]
    if isinstance(snapshot, dict):
        return {
            name: "" if name == "quote" and value in quotes else _unquoted(value, quotes)
            for name, value in snapshot.items()
        }
    return snapshot


def _erase_names(names: Collection[str]) -> None:
    """Subjects that nothing names any more, and spellings that only these mentions used."""
    gone: list[str] = []
    for subject in Subject.objects.filter(aliases__name__in=among(names)).distinct():
        namings = Naming.objects.filter(subject=subject)
        if not namings.exists():
            gone += subject.aliases.values_list("name", flat=True)
            subject.delete()
        elif subject.aliases.count() > 1:
            naming = Mention.objects.filter(claim__id__in=namings.values("claim"))
            unused = set(subject.aliases.filter(merged=False).values_list("name", flat=True))
            unused.intersection_update(names)
            for meaning in naming.values_list("meaning", flat=True).iterator():
                unused.difference_update(meaning.get("subjects", ()))
                if not unused:
                    break
            _erase_spellings(subject, unused)
    _erase_questions(gone)


def _erase_questions(names: Collection[str]) -> None:
    """Those that ask by name about someone or something that the store no longer knows."""
    if names:
        named = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)", re.IGNORECASE)
        for question in Question.objects.only("text", "knobs", "job_id"):
            if any(named.search(str(text)) for text in (question.text, *question.knobs.values())):
                delete_question(question)


def _erase_spellings(subject: Subject, spellings: Collection[str]) -> None:
    aliases = Alias.objects.filter(subject=subject)
    left = list(aliases.filter(~Q(name__in=spellings)).values_list("name", flat=True))
    if left:
        aliases.filter(name__in=spellings).delete()
        if subject.name in spellings and not subject.renamed:
            Subject.objects.filter(pk=subject.pk).update(name=max(left, key=len))
