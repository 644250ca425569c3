"""Seed a store of any size, with the same mix of claims as the peer's baseline."""

import random
from collections.abc import Iterator
from datetime import date, timedelta

from claims.consolidate.rebuild import settle
from claims.dating.anchor import Anchor, Basis, Kind
from claims.dating.timing import Aspect, Placement, Tense, Timing
from claims.dating.window import Window
from claims.extract.rules import Finding
from claims.extract.statement import Statement, Topic
from claims.ingest.archive import archive
from claims.ingest.mentions import replace_mentions
from claims.keys import make_key
from claims.models import Extractor, Source
from claims.sources.turns import ProjectRef, Role, SourceKind, Turn
from claims.store.writing import batches, writing

WEEK = Window(date(2026, 10, 6), date(2026, 10, 12))
BUSY_WEEK = Window(date(2026, 10, 20), date(2026, 10, 26))
BEGAN_IN_WEEK = 429
BEGAN_IN_BUSY_WEEK = 2000
_LEFT_TO_BACKFILL = 0.42  # of the dated claims
_STANDING = 0.07  # of the earlier dated claims

VERBS = ("reviewed", "fixed", "moved", "renamed", "tested", "shipped", "removed", "documented")
NOUNS = (
    *("billing", "cache", "deploy", "draft", "export", "garden", "index", "invoice", "kitchen"),
    *("ledger", "meeting", "migration", "parser", "queue", "release", "report", "review"),
    *("schema", "ticket", "upgrade", "worker"),
)
_PROJECTS = [ProjectRef(f"/example/{name}", name) for name in NOUNS[:8]]

Row = tuple[Turn, Finding]


def seed_store(claims: int, dated_share: float) -> None:
    """`dated_share` of the claims are dated once the backfill has run."""
    rng, dated = random.Random(1), round(claims * dated_share)
    in_week = min(BEGAN_IN_WEEK, dated // 4)
    slots = rng.sample(range(claims), claims)

    def rows() -> Iterator[Row]:
        for slot in slots:
            offset = rng.randrange(7) if slot < in_week else -rng.randrange(1, 366)
            day = WEEK.first + timedelta(offset)
            standing = in_week <= slot < dated and rng.random() < _STANDING
            in_text = slot < dated and rng.random() < _LEFT_TO_BACKFILL
            yield _row(rng, f"claim {slot}", day, slot < dated, standing, in_text)

    _store("seeded", rows())


def seed_busy_week() -> None:
    rng = random.Random(2)
    days = (BUSY_WEEK.first + timedelta(n % 7) for n in range(BEGAN_IN_BUSY_WEEK))
    _store("busy", (_row(rng, f"busy {n}", day, True, False, False) for n, day in enumerate(days)))


def things(rng: random.Random) -> str:
    a, b, c, d, e, f = rng.choices(NOUNS, k=6)
    return f"the {a} {b} for the {c} {d} of the {e} {f}"


def _row(
    rng: random.Random, name: str, day: date, dated: bool, standing: bool, in_text: bool
) -> Row:
    anchor, timing, topic = None, Timing(), Topic.FACT
    text = f"The user {'has used' if standing else rng.choice(VERBS)} {things(rng)}"
    if in_text:
        # In front, because at the end it could be the date of "the meeting", and be declined.
        text = f"{'Since' if standing else 'On'} {day}, t{text[1:]}"
    elif standing:
        anchor = Anchor(Basis.STATED, Kind.STATE, start=day, sure_from=day, rule="since-state")
        timing = Timing(Tense.PERFECT, Aspect.STATE)
    elif dated:
        anchor = Anchor(Basis.SESSION, Kind.EVENT, start=day, end=day, rule="session-act")
        timing, topic = Timing(Tense.PAST, Aspect.ACT), Topic.COMMIT
    project, key = rng.choice(_PROJECTS), make_key(name)
    session = f"{day} {project.name}"
    turn = Turn(key, session, name, Role.OWNER, f"{text}.", day, project=project)
    statement = Statement(key, 0, len(turn.text), turn.text, timing, topic, (project.name,))
    return turn, Finding(statement, Placement(anchor))


def _store(name: str, rows: Iterator[Row]) -> None:
    for number, batch in enumerate(batches(rows)):
        with writing():
            path = f"/example/{name}-{number}.jsonl"
            source = Source.objects.create(
                key=make_key(path), path=path, kind=SourceKind.IMPORT, state=Source.State.DONE
            )
            positions = {turn.key: position for position, (turn, _) in enumerate(batch)}
            turns, _ = archive(source, [turn for turn, _ in batch], positions, "UTC")
            found = replace_mentions(turns, (finding for _, finding in batch), Extractor.IMPORT)
            settle({revision.after.thread for revision in found if revision.after})
