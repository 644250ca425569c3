"""Remember one fact that comes with no file: archive it as a turn, extract and consolidate."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from claims.consolidate.rebuild import settle_now
from claims.dating.said import Said, day_of
from claims.dating.timing import Placement, Timing
from claims.english.sentences import split_sentences
from claims.errors import InputError
from claims.extract.rules import Finding
from claims.extract.statement import Statement
from claims.ingest.archive import Projects, archive
from claims.ingest.mentions import replace_mentions
from claims.ingest.steps import extract_episodes
from claims.keys import make_key
from claims.models import Claim, Extractor, Preferences, Source, StaleThread
from claims.models import Turn as StoredTurn
from claims.sources.redaction import redact
from claims.sources.turns import ProjectRef, Role, SourceKind, Turn, Voice
from claims.store.tombstones import Tombstones
from claims.store.writing import writing
from claims.text import one_line

LONGEST_FACT = 2000
SESSION = "remembered"


def remember(fact: str, said: Said | None = None, project: ProjectRef | None = None) -> list[Claim]:
    """The claims that the fact gave or joined. The same words on the same day are stored once."""
    conventions = Preferences.load().conventions
    now = datetime.now(ZoneInfo(conventions.time_zone))
    day = day_of(said or now, conventions.time_zone)
    text = _checked(fact, day, now.date())
    key = make_key(SESSION, day, project and project.root, text)
    if not StoredTurn.objects.filter(key=key).exists():
        turn = Turn(key, SESSION, key, Role.AGENT, text, said or now, "", Voice.MEMORY, project)
        found = extract_episodes([[turn]], conventions).findings
        _store(turn, found, _unread(turn, found), conventions.time_zone)
    claims = list(Claim.objects.filter(mentions__turn__key=key).distinct().order_by("pk"))
    if not claims:
        raise InputError("The owner discarded or forgot this very fact, so it is not stored again.")
    return claims


def _checked(fact: str, day: date, today: date) -> str:
    if len(fact) > LONGEST_FACT:
        raise InputError(f"A fact has at most {LONGEST_FACT} characters. Give one at a time.")
    text = redact(fact).strip()
    if not any(character.isalnum() for character in text):
        raise InputError("The fact is empty.")
    if day > today:
        raise InputError(
            f"It cannot have been said on {day}: today is {today}. "
            "The day of a plan belongs in the fact's own words."
        )
    return text


def _unread(turn: Turn, found: list[Finding]) -> list[Finding]:
    """A sentence in which the rules see no statement is still wanted: word for word, undated."""
    spans = [
        (start, end)
        for start, end in split_sentences(turn.text)
        if not any(f.statement.start < end and start < f.statement.end for f in found)
    ]
    if not (found or spans):
        spans = [(0, len(turn.text))]
    return [
        Finding(
            Statement(turn.key, start, end, one_line(turn.text[start:end]), Timing()),
            Placement(),
        )
        for start, end in spans
    ]


def _store(turn: Turn, found: list[Finding], unread: list[Finding], time_zone: str) -> None:
    # Marked as imported, a turn is left alone by `redate`, which would withdraw what is unread.
    extractor = Extractor.IMPORT if unread else Extractor.RULES
    with writing():
        if Tombstones().sift([turn]) != [turn]:
            raise InputError("The owner forgot this fact or its project, so it is not stored.")
        if Projects().excludes(turn):
            raise InputError("The owner excluded this project, so nothing about it is stored.")
        source, _ = Source.objects.get_or_create(
            key=make_key(SESSION),
            defaults={"path": SESSION, "kind": SourceKind.MEMORY.value, "state": Source.State.DONE},
        )
        owed = set(StaleThread.objects.values_list("thread", flat=True))
        rows, _ = archive(source, [turn], {turn.key: source.turns.count()}, time_zone)
        StoredTurn.objects.filter(key=turn.key).update(extractor=extractor)
        revisions = replace_mentions(rows, found + unread, extractor)
        # What an ingest under way still owes is left to it.
        threads = set(StaleThread.objects.values_list("thread", flat=True)) - owed
        settle_now(threads | {revision.after.thread for revision in revisions if revision.after})
