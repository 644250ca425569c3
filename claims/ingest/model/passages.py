"""Which text the model has still to read, and how it is packed into requests."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet

from claims.extract.model.prompt import Excerpt, speaker_of
from claims.keys import make_key
from claims.models import Extractor, Project, Turn
from claims.models.ledger import Passage, SentRequest
from claims.sources.turns import Role, SourceKind, Voice
from claims.store.bulk import among
from claims.store.tombstones import Tombstones

ROOM = 5000  # characters of turns in one request
LEAST_ROOM = 300
MOST_PASSAGES = 30  # in one request
CONTEXT = 400  # characters before a passage
_GAP = 200  # a longer run of code or logs inside a long turn is not sent

Scope = Collection[int] | None  # the ids of some sources, or None for all

_SPOKEN = Q(role__in=[Role.OWNER, Role.PERSON]) | Q(voice=Voice.MEMORY)


@dataclass(frozen=True, slots=True)
class PassageGroup:
    """The passages of one request, all from one source. They may not be stored yet."""

    passages: list[Passage]

    @property
    def size(self) -> int:
        return sum(passage.end - passage.start for passage in self.passages)


def of_excluded() -> Q:
    """A merge moves turns to the kept project, so one excluded part withholds the whole."""
    parts = Project.objects.filter(excluded=True, merged_into__isnull=False).values("merged_into")
    own = Q(project__excluded=True) | Q(project__merged_into__excluded=True)
    return own | Q(project__in=parts)


def not_excluded(turns: QuerySet[Turn]) -> QuerySet[Turn]:
    return turns.exclude(of_excluded())


def readable(scope: Scope) -> QuerySet[Turn]:
    """What people said, and memory notes. What a session did is left to the rules."""
    turns = Turn.objects.filter(_SPOKEN, extractor__in=[Extractor.RULES, Extractor.CLAUDE])
    turns = not_excluded(turns).exclude(source__kind=SourceKind.IMPORT).exclude(text="")
    turns = turns.exclude(voice=Voice.VERBATIM)
    return turns if scope is None else turns.filter(source__in=among(scope))


def owed(scope: Scope) -> QuerySet[Turn]:
    """The turns with text that the model is yet to be sent."""
    passages = Passage.objects.filter(turn=OuterRef("pk"))
    uncut = Q(extractor=Extractor.RULES) & ~Exists(passages)
    return readable(scope).filter(uncut | Exists(passages.filter(request=None)))


def unread(scope: Scope) -> QuerySet[Turn]:
    """The turns that are owed, or will be once what failed is retried."""
    failed = in_scope(scope).filter(request__state=SentRequest.State.FAILED).values("turn")
    return readable(scope).filter(Q(pk__in=owed(scope).values("pk")) | Q(pk__in=failed))


def in_scope(scope: Scope) -> QuerySet[Passage]:
    passages = Passage.objects.all()
    return passages if scope is None else passages.filter(turn__source__in=among(scope))


def groups(scope: Scope, most_room: int = ROOM) -> Iterator[PassageGroup]:
    """Newest source first, and in the order of its turns."""
    newest = owed(scope).order_by("-source__mtime_ns", "source")
    for source, _ in list(newest.values_list("source", "source__mtime_ns").distinct()):
        turns = owed([source]).order_by("position").select_related("project")
        group: list[Passage] = []
        for turn in turns.prefetch_related("passages"):
            for passage in _unsent(turn):
                grown = PassageGroup([*group, passage])
                room = min(each.room or most_room for each in grown.passages)
                if group and (grown.size > room or len(group) >= most_passages(most_room)):
                    yield PassageGroup(group)
                    group = []
                group.append(passage)
        if group:
            yield PassageGroup(group)


def most_passages(room: int) -> int:
    """Each has its tags and context too, so a smaller request holds fewer."""
    return max(1, MOST_PASSAGES * room // ROOM)


def cut(turn: Turn) -> list[Passage]:
    """A short turn goes whole. Of a long one only the prose goes, in whole sentences."""
    text = turn.text
    spans = [(0, len(text))] if len(text) <= ROOM else split(text, 0, len(text), ROOM)
    key = text_key(turn)
    return [Passage(turn=turn, text_key=key, start=start, end=end) for start, end in spans]


def split(text: str, start: int, end: int, room: int) -> list[tuple[int, int]]:
    from claims.english.sentences import split_sentences

    spans: list[tuple[int, int]] = []
    for first, last in split_sentences(text[start:end]):
        first, last = start + first, start + last
        if spans and first - spans[-1][1] <= _GAP and last - spans[-1][0] <= room:
            spans[-1] = spans[-1][0], last
        else:
            spans += [(at, min(at + room, last)) for at in range(first, last, room)]
    return spans or [(start, min(end, start + CONTEXT))]


def text_key(turn: Turn) -> str:
    return make_key(turn.text)


def excerpts(passages: Sequence[Passage], *, with_context: bool = False) -> list[Excerpt]:
    """Without what was forgotten, and without passages whose turn was rewritten since."""
    tombstones = Tombstones()
    current = [passage for passage in passages if passage.text_key == text_key(passage.turn)]
    turns = {turn.key: turn for turn in tombstones.sift([p.turn.as_read() for p in current])}
    shown: list[Excerpt] = []
    for passage in current:
        if (turn := turns.get(passage.turn.key)) is None:
            continue
        before, last = ("", ""), shown[-1].turn.key if shown else ""
        if with_context and passage.start and last != turn.key:
            before = turn.text[: passage.start][-CONTEXT:], speaker_of(turn)
        elif with_context and not passage.start:
            earlier = tombstones.sift([row.as_read() for row in _previous(passage.turn)])
            if earlier and earlier[0].key != last:
                before = earlier[0].text[-CONTEXT:], speaker_of(earlier[0])
        shown.append(Excerpt(passage.number, turn, passage.start, passage.end, *before))
    return shown


def _unsent(turn: Turn) -> list[Passage]:
    stored = sorted(turn.passages.all(), key=lambda passage: passage.start)
    return [passage for passage in stored if not passage.request_id] if stored else cut(turn)


def _previous(turn: Turn) -> QuerySet[Turn]:
    same = Turn.objects.filter(source=turn.source_id, session=turn.session, project=turn.project)
    spoken = same.filter(position__lt=turn.position).filter(tool__isnull=True)
    return spoken.select_related("project").order_by("-position")[:1]
