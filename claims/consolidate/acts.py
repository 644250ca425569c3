"""One claim for a commit, a push or a rerun, however many turns and sources tell of it."""

from collections.abc import Iterable

from claims.consolidate.assertions import Assertion, Merged
from claims.extract.statement import Echo

_LONGEST_WAIT = 90  # days between a commit and its squash or cherry-pick


def settle_acts(assertions: Iterable[Assertion]) -> list[Merged]:
    """The claims of one thread, whose assertions all name the same act.

    A session commits "Add figs" on Monday, the repository records it that day, and a squash
    repeats it on Wednesday: one claim, on Monday. A new "Add figs" on Friday is a second claim.
    """
    by_day: dict[object, list[Merged]] = {}
    claims: list[Merged] = []
    for assertion in sorted(assertions, key=lambda each: (each.meaning.echo, each.order)):
        anchor, echo = assertion.anchor, assertion.meaning.echo
        same_day = by_day.setdefault(anchor and (anchor.start, anchor.end), [])
        if echo == Echo.NONE:
            # Other words say something more: a pull request was opened, or the tests now fail.
            repeats = same_day and same_day[-1].assertions[0].text == assertion.text
            home = same_day[-1] if repeats else None
        else:
            home = same_day[0] if same_day else None
        if home is None and echo == Echo.COPY:
            earlier = (claim for claim in claims if _may_be_copied(claim, assertion))
            home = max(earlier, key=lambda claim: claim.first.order, default=None)
        if home is None:
            claims.append(home := Merged([], anchor))
            same_day.append(home)
        home.assertions.append(assertion)
    return claims


def _may_be_copied(claim: Merged, copy: Assertion) -> bool:
    """Two squashes called "Bump dependencies" are two pieces of work, and so are two far apart."""
    original = claim.assertions[0]
    if original.meaning.echo == Echo.COPY or not (original.said_on and copy.said_on):
        return False
    return 0 <= (copy.said_on - original.said_on).days <= _LONGEST_WAIT
