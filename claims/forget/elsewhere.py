"""Find the words of something that is being forgotten in the rest of the archive."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet

from claims.ingest.holding import held_by
from claims.ingest.uploads import shown_path
from claims.models import Mention, Source, Turn
from claims.models.sources import Copy
from claims.sources import turns as read
from claims.sources.turns import Role, Voice
from claims.store.bulk import among
from claims.store.tombstones import DISTINCTIVE, words_of

_LONG_PROMPT = 80  # characters; many sessions say "run the tests and commit"
_TEMPLATE_DAYS = 3
_MOST_SOUGHT = 50  # phrases in one query


@dataclass(frozen=True, slots=True)
class Holder:
    """Another file that has some of the same words."""

    id: int
    path: str
    turns: int  # that have them
    of: int  # all its turns


def echo_of(phrases: Iterable[str]) -> re.Pattern[str] | None:
    """Finds any of the phrases, in any case and spacing. A very short one is no echo."""
    spelt = {
        r"[\W_]+".join(map(re.escape, words))
        for phrase in phrases
        if len(words := words_of(phrase)) >= DISTINCTIVE
    }
    either = "|".join(sorted(spelt, key=lambda pattern: (-len(pattern), pattern)))
    return re.compile(rf"(?<![^\W_])(?:{either})(?![^\W_])", re.IGNORECASE) if spelt else None


def texts_of(turn: read.Turn) -> tuple[str, ...]:
    tool = turn.tool
    return (turn.text, tool.output, *tool.details.values()) if tool else (turn.text,)


def turns_with(phrases: Collection[str]) -> Iterator[tuple[Turn, list[tuple[int, int]]]]:
    """The turns that hold one of the phrases, each with the spans. A tool call counts whole."""
    if not (echo := echo_of(phrases)):
        return
    # Every database folds the case of ASCII, and JSON leaves it as it is.
    clues = {tuple(sorted(re.findall(r"[A-Za-z0-9]+", p), key=len)[-2:]) for p in phrases}
    sought = Q(pk__in=[])
    for clue in clues:
        both = [Q(text__icontains=word) | Q(tool__icontains=word) for word in clue]
        sought |= Q(*both) if both else Q(pk__gt=0)
    rows = Turn.objects.filter(sought) if len(clues) <= _MOST_SOUGHT else Turn.objects.all()
    for row in rows.select_related("project").order_by("pk").iterator():
        if row.tool:
            if any(map(echo.search, texts_of(row.as_read()))):
                yield row, [(0, 0)]
        elif spans := [found.span() for found in echo.finditer(row.text)]:
            yield row, spans


def twins_of(turns: QuerySet[Turn]) -> list[int]:
    """The other turns whose whole text is that of one of these, as in a note under another name."""
    spoken = turns.exclude(role__in=[Role.TOOL, Role.SIGNAL])
    twins = Turn.objects.filter(text__in=spoken.values("text")).exclude(pk__in=turns.values("pk"))
    return [
        pk
        for pk, text, voice in twins.values_list("pk", "text", "voice").iterator()
        if len(text) >= _LONG_PROMPT or (voice != Voice.CODING and len(text.split()) >= DISTINCTIVE)
    ]


def without_template_lines(twins: Collection[int]) -> list[int]:
    """A template's line gives no claim, and stands under many dates."""
    rows = Turn.objects.filter(pk__in=among(twins))
    claimed = Exists(Mention.objects.filter(turn=OuterRef("pk")))
    found = list(rows.values_list("pk", "text", "said_on", claimed))
    days = Counter(text for text, _ in {(text, day) for _, text, day, _ in found})
    return [pk for pk, text, _, has_claim in found if has_claim or days[text] < _TEMPLATE_DAYS]


def holders_of(turns: Collection[int], but: Collection[int] = ()) -> tuple[Holder, ...]:
    """The sources that hold these turns, those with the most first."""
    counts = Counter(Turn.objects.filter(pk__in=among(turns)).values_list("source", flat=True))
    counts.update(Copy.objects.filter(turn__in=among(turns)).values_list("source", flat=True))
    holders = (
        Holder(source.pk, shown_path(source), counts[source.pk], held_by([source.pk]).count())
        for source in Source.objects.filter(pk__in=among(counts.keys() - {*but}))
    )
    return tuple(sorted(holders, key=lambda holder: (-holder.turns, holder.path)))
