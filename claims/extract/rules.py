"""The rules extractor: prose rules for what people say, act rules for what a session did."""

from collections.abc import Iterable, Sequence

from claims.dating.conventions import Conventions
from claims.dating.days import DAY, Days
from claims.dating.placing import place
from claims.dating.said import day_of
from claims.dating.timing import Placement, Timing
from claims.extract.coding import extract_acts, extract_remarks
from claims.extract.prose import extract_prose
from claims.extract.statement import Statement
from claims.sources.turns import Role, Turn, Voice
from claims.values import value


@value
class Finding:
    """A statement, and where the resolver put it."""

    statement: Statement
    placement: Placement


def extract(episode: Sequence[Turn], conventions: Conventions) -> list[Finding]:
    statements: list[Statement] = []
    for turn in episode:
        prompt = turn.role is Role.OWNER and turn.voice is Voice.CODING
        statements += extract_remarks(turn) if prompt else extract_prose(turn)
    if any(turn.voice is Voice.CODING or turn.tool for turn in episode):
        statements += extract_acts(episode, conventions.time_zone)
    return place_all(statements, episode, conventions)


def place_all(
    statements: Iterable[Statement], turns: Iterable[Turn], conventions: Conventions
) -> list[Finding]:
    """Resolve each statement against its own turn's day."""
    by_key = {turn.key: turn for turn in turns}
    return [Finding(s, place_in(by_key[s.turn], s.timing, conventions)) for s in statements]


def place_in(turn: Turn, timing: Timing, conventions: Conventions) -> Placement:
    day = turn.said and day_of(turn.said, conventions.time_zone)
    entry = Days(turn.entry.first, turn.entry.last) if turn.entry else None
    placement = place(timing, day, conventions, entry)
    anchor = placement.anchor
    if entry and anchor and anchor.rule == "weekday" and day and day >= entry.start:
        # In an entry that ends on Friday, "on Friday" is that day, and not the week before's.
        last = min(day, entry.end)
        later = place(timing, last + DAY, conventions, entry)
        is_before = anchor.start is not None and anchor.start < entry.start
        if is_before and later.anchor and later.anchor.start == last:
            return later
    return placement
