"""Ways to fill a test's store."""

import itertools
import json
import tempfile
from datetime import date
from pathlib import Path

from claims.consolidate.rebuild import consolidate
from claims.dating.anchor import Anchor, Basis, Kind
from claims.dating.said import parse_said
from claims.dating.timing import Aspect, Placement, Tense, Timing
from claims.dating.typed import parse_window
from claims.extract.rules import Finding
from claims.extract.statement import Statement, Topic
from claims.ingest.archive import archive
from claims.ingest.mentions import replace_mentions
from claims.ingest.pipeline import ingest
from claims.keys import make_key
from claims.models import Claim, Mention, Preferences, Source
from claims.query.filters import Filters
from claims.query.listing.pages import listing
from claims.sources.turns import ProjectRef, Role, Turn

FIXTURES = Path(__file__).parent / "fixtures"
_numbers = itertools.count(1)


def chat_line(text, said_at, speaker="user", session="chat", id=None):
    turn = {"session": session, "id": id or make_key(text, said_at), "said_at": said_at}
    return json.dumps({**turn, "speaker": speaker, "text": text}) + "\n"


def say(text, said_at, speaker="user", session="chat"):
    """Put one turn through the real pipeline. Its file is gone afterwards."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "chat.jsonl")
        path.write_text(chat_line(text, said_at, speaker, session))
        return ingest([path])


def event(start, end=None, basis=Basis.STATED, **fields):
    days = date.fromisoformat(start), date.fromisoformat(end or start)
    return Anchor(basis, Kind.EVENT, start=days[0], end=days[1], **fields)


def state(start, sure_from=None, basis=Basis.STATED, **fields):
    days = date.fromisoformat(start), date.fromisoformat(sure_from or start)
    return Anchor(basis, Kind.STATE, start=days[0], sure_from=days[1], **fields)


def seed_claim(
    text, anchor=None, *, said_at=None, project=None, session="seeded", topic=Topic.FACT, **meaning
):
    """Store a statement with a given anchor, past the extractor. Returns its claim."""
    key = seed_mention(
        text, anchor, said_at=said_at, project=project, session=session, topic=topic, **meaning
    )
    consolidate()
    return Claim.objects.get(mentions__key=key)


def seed_mention(
    text, anchor, *, said_at=None, project=None, session="seeded", timing=None, key=None, **meaning
):
    """Like `seed_claim`, but leaves consolidation to the caller. Returns the mention's key."""
    number = next(_numbers)
    said = parse_said(said_at) if said_at else anchor and (anchor.start or anchor.end)
    ref = project and ProjectRef(f"/example/{project}", project)
    key = key or make_key("seeded", number)
    turn = Turn(key, session, str(number), Role.OWNER, text, said, project=ref)
    source, _ = Source.objects.get_or_create(
        key=make_key("seeded", session), path=f"/example/{session}.jsonl", state="done", kind="chat"
    )
    rows, _ = archive(source, [turn], {key: 0}, Preferences.load().conventions.time_zone)
    statement = Statement(key, 0, len(text), text, timing or _timing_of(anchor), **meaning)
    replace_mentions(rows, [Finding(statement, Placement(anchor))])
    return Mention.objects.get(turn__key=key).key


def _timing_of(anchor):
    if anchor is None:
        return Timing()
    if anchor.basis is Basis.SESSION:
        return Timing(Tense.PAST, Aspect.ACT)
    if anchor.kind is Kind.STATE:
        return Timing(Tense.PRESENT, Aspect.STATE)
    return Timing(Tense.PAST, Aspect.EVENT)


def window(text):
    preferences = Preferences.load()
    return parse_window(text, preferences.today(), preferences.conventions)


def hits(during, **filters):
    return listing(window(during), Filters(**filters)).hits


def readings(during, *words, **filters):
    """The readings, in a window, of the claims that hold all these words."""
    found = hits(during, **filters)
    return [hit.reading for hit in found if all(word in hit.text.lower() for word in words)]


def claim(*words):
    """The one claim that holds all these lower-case words."""
    (found,) = (c for c in Claim.objects.all() if all(word in c.text.lower() for word in words))
    return found
