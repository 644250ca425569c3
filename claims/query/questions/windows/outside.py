"""Keeps a window that was only inferred from hiding the answer."""

from collections.abc import Sequence
from datetime import date

from claims.dating.readings import read
from claims.dating.window import Window
from claims.query.filters import Filters
from claims.query.hits import to_hits
from claims.query.listing.pages import said_undated
from claims.query.questions.ranking.search import Ranked
from claims.query.questions.terms import Term
from claims.query.questions.windows.framing import Frame
from claims.query.result import Hit

_MOST = 10


def is_topic(framed: Frame, inside: Sequence[Ranked], anywhere: Sequence[Ranked]) -> bool:
    """Whether the best answer lies outside the window, and itself holds the date's words.

    "What did I budget for 2027?" is answered by "The user set aside 900 euros for 2027", said and
    done in 2026.
    """
    if not framed.date_words or not framed.window:
        return False
    words, window = Term((framed.date_words.lower(),)), framed.window
    best_inside = max((one.share for one in inside if one.answers), default=0)
    return any(
        one.answers
        and one.share > best_inside
        and not read(one.hit.anchor, window)
        and words.is_spelt_in(one.hit.text)
        for one in anywhere
    )


def with_outsiders(
    framed: Frame, inside: Sequence[Ranked], anywhere: Sequence[Ranked], *, ahead: bool
) -> list[Ranked]:
    """Add the claims that the window does not rule out, and that it would be a loss to hide.

    An undated claim that was said in the window only has to match. Any other has to match better
    than all inside, and be said after the window unless the question looks `ahead`. One that is
    dated elsewhere and was said at another time stays out.
    """
    window = framed.window
    if window is None:
        return list(inside)
    best_inside = max((one.share for one in inside if one.answers), default=0)
    outsiders = []
    for one in anywhere:
        hit = one.hit
        if read(hit.anchor, window):
            continue
        said_then = hit.said_on is not None and window.first <= hit.said_on <= window.last
        unplaced = hit.anchor is None or hit.anchor.only_held
        if said_then and unplaced:
            outsiders.append(one)
        elif one.answers and one.share > best_inside:
            may_fit = hit.anchor is None and (ahead or (hit.said_on or date.max) > window.last)
            if said_then or may_fit or _said_with_event(hit, framed):
                outsiders.append(one)
    return sorted([*inside, *outsiders[:_MOST]], key=lambda one: -one.score)


def said_in(window: Window, filters: Filters, most: int) -> list[Ranked]:
    """For "What did I say on Monday?": the undated claims that were said then."""
    claims = said_undated(window, filters)[:most]
    pks = claims.values_list("pk", flat=True)
    return [
        Ranked(pk, hit, 1, 1, answers=False, in_slot=False)
        for pk, hit in zip(pks, to_hits(claims), strict=False)
    ]


def _said_with_event(hit: Hit, framed: Frame) -> bool:
    """ "How did I feel after the race?" may be answered on the race's own day."""
    event = framed.event.claim if framed.event and framed.loose else None
    return event is not None and (event.session, event.said_on) == (hit.session, hit.said_on)
