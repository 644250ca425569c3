"""The saved questions that name something which is being forgotten."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from claims.english.stems import stem
from claims.models import Mention, Turn
from claims.models.questions import Question, Trace
from claims.query.questions.vocabulary import LIGHT_WORDS, STOP_WORDS
from claims.store.tombstones import words_of


def answered_from(mentions: QuerySet[Mention], turns: QuerySet[Turn]) -> set[int]:
    """The questions whose saved answers rest on these."""
    traces = Trace.objects.filter(
        Q(mention__in=mentions.values("key"))
        | Q(mention__in=mentions.values("turn__key"))
        | Q(mention__in=turns.values("key"))
    )
    return set(traces.values_list("question", flat=True))


def naming(mentions: QuerySet[Mention], turns: QuerySet[Turn]) -> list[Question]:
    """Those whose own words would tell what was forgotten.

    For "I began therapy": "When did I start therapy?" goes if its answer rested on that claim,
    or if no other claim speaks of therapy. "What did I do in May?" only loses its answer.
    """
    questions = list(Question.objects.only("text", "knobs", "job_id"))
    if not questions:
        return []
    forgotten = _topics(mentions.values_list("text", flat=True).iterator())
    answered, others = answered_from(mentions, turns), Mention.objects.exclude(pk__in=mentions)
    known: dict[str, bool] = {}

    def is_still_known(topic: str) -> bool:
        if topic not in known:
            root = topic.removesuffix("i")  # the stem of "therapy" is "therapi"
            known[topic] = others.filter(text__icontains=root).exists()
        return known[topic]

    return [
        question
        for question in questions
        if (shared := forgotten & _topics(map(str, (question.text, *question.knobs.values()))))
        and (question.pk in answered or not all(map(is_still_known, shared)))
    ]


def _topics(texts: Iterable[str]) -> set[str]:
    words = {word for text in texts for word in words_of(text.casefold())}
    return {stem(w) for w in words - STOP_WORDS - LIGHT_WORDS if len(w) > 2 and not w.isdigit()}
