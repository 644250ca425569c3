"""What the owner typed about a claim's time -> its new anchor. Pure."""

import re
from dataclasses import dataclass, replace
from datetime import date

from claims.consolidate.recasting import Recast, recast
from claims.dating.anchor import Anchor, Basis, Kind, Mood, Precision
from claims.dating.conventions import Conventions
from claims.dating.days import precision_of
from claims.dating.typed import parse_window
from claims.dating.window import Window
from claims.errors import InputError

OWNERS_RULE = "owner"

_SINCE = re.compile(r"since\s+", re.IGNORECASE)
_OPENING = re.compile(r"^(?:since|from)\s+", re.IGNORECASE)
_TWO_ENDS = re.compile(r"\.\.|\s(?:to|until|till|-)\s|–|(?<=^\d{4})-(?=\d{4}$)", re.IGNORECASE)

Days = tuple[date, date]


@dataclass(frozen=True, slots=True)
class Correction:
    """None leaves a part as it is, and "" clears a date. Dates are typed as for `--during`."""

    text: str | None = None
    kind: Kind | None = None
    mood: Mood | None = None
    when: str | None = None  # the whole time in one phrase: "since March 2024", "by 7 June"
    start: str | None = None
    end: str | None = None
    sure_from: date | None = None
    sure_until: date | None = None
    precision: Precision | None = None

    @property
    def redates(self) -> bool:
        return replace(self, text=None) != Correction()


@dataclass(frozen=True, slots=True)
class Setting:
    """What a correction is read against."""

    text: str
    said_on: date | None
    today: date
    conventions: Conventions

    def window(self, typed: str) -> Window:
        return parse_window(typed, self.today, self.conventions)


def corrected(current: Anchor | None, correction: Correction, setting: Setting) -> Anchor:
    """A state "since March 2024", given the end "June 2025", holds from the one to the other.

    It returns `current` itself if nothing changes.
    """
    asked = _spelt_out(_without_echoes(correction, current), current, setting)
    kind = asked.kind or (current.kind if current else Kind.EVENT)
    base = current
    if current and kind is not current.kind:
        base = recast(current, Recast(kind.value), setting.text, setting.said_on)
    anchor = base
    if asked.start is not None or asked.end is not None:
        anchor = _from_days(kind, *_bounds(base, kind, asked, setting), setting.said_on)
    if anchor is None:
        raise InputError("This claim has no date yet, so the correction must give one.")
    anchor = replace(
        anchor,
        mood=asked.mood or (current.mood if current else Mood.ACTUAL),
        sure_from=asked.sure_from or anchor.sure_from,
        sure_until=asked.sure_until or anchor.sure_until,
        precision=asked.precision or anchor.precision,
    )
    _check_inner_bounds(anchor)
    # "Since 7 June" is news even of a state that was known to hold on 7 June.
    gains_a_start = current and current.only_held and _SINCE.match(correction.when or "")
    if current and not gains_a_start and _same_days(current, anchor):
        return current
    # A day on which a state only held must not turn into the day on which it began.
    only_held = current and current.only_held and kind is Kind.STATE and asked.start is None
    basis = Basis.AS_OF if only_held else Basis.OWNER
    return replace(anchor, basis=basis, cue=current.cue if current else "", rule=OWNERS_RULE)


def _same_days(current: Anchor, new: Anchor) -> bool:
    return current == replace(new, basis=current.basis, cue=current.cue, rule=current.rule)


def _without_echoes(asked: Correction, current: Anchor | None) -> Correction:
    """A client may send a hit's whole anchor back with one field changed."""
    if current is None:
        return asked
    same_start = asked.start == str(current.start or "")
    flips = asked.kind not in (None, current.kind)
    if same_start and asked.end == str(current.end or "") and (flips or asked.precision):
        asked = replace(asked, start=None, end=None)
    return replace(
        asked,
        sure_from=None if asked.sure_from == current.sure_from else asked.sure_from,
        sure_until=None if asked.sure_until == current.sure_until else asked.sure_until,
        precision=None if asked.precision is current.precision else asked.precision,
    )


def _spelt_out(asked: Correction, current: Anchor | None, setting: Setting) -> Correction:
    """`when` as a start and an end."""
    if asked.when is None:
        return asked
    if asked.start is not None or asked.end is not None:
        raise InputError("Give either `when`, or `start` and `end`, but not both.")
    whole = setting.window(asked.when)  # first, so that an error quotes all that was typed
    so_far = current.kind if current else None
    kind = asked.kind or (Kind.STATE if _SINCE.match(asked.when) else so_far)
    start, end = asked.when, ""
    if kind is Kind.STATE and len(sides := _TWO_ENDS.split(asked.when)) == 2:
        start, end = (side.strip() for side in sides)
        # In "3 to 9 May" and "March to June 2019", the start takes words from the end.
        if whole.start and _alone(start, setting).start != whole.start:
            start = str(whole.start)
        if whole.end and _alone(end, setting).end != whole.end:
            end = str(whole.end)
    return replace(asked, kind=kind, when=None, start=start, end=end)


def _alone(side: str, setting: Setting) -> Window:
    try:
        return setting.window(_OPENING.sub("", side))
    except InputError:
        return Window(None, None)


def _bounds(
    base: Anchor | None, kind: Kind, asked: Correction, setting: Setting
) -> tuple[Days | None, Days | None]:
    """The days in which it began, and those in which it ended."""
    began, ended = _own_bounds(base) if base else (None, None)
    if asked.start is not None:
        began = None
        if asked.start.strip():
            typed = _OPENING.sub("", asked.start.strip())
            window = setting.window(typed if not _TWO_ENDS.search(typed) else asked.start)
            if window.start is None:  # "by 7 June"
                return None, (window.last, window.last)
            began = window.first, window.end or max(window.first, setting.said_on or setting.today)
        if kind is Kind.EVENT or (began and ended and ended[1] < began[0]):
            ended = ended if began is None else None
    if asked.end is not None:
        ended = None
        if asked.end.strip():
            window = setting.window(asked.end)
            if window.end is None:
                raise InputError(f"The end, {asked.end!r}, names no last day.")
            ended = window.start or window.end, window.end
    if began and ended and began[0] > ended[1]:
        raise InputError(f"The start, {began[0]}, is after the end, {ended[1]}.")
    return began, ended


def _own_bounds(anchor: Anchor) -> tuple[Days | None, Days | None]:
    start, end = anchor.start, None if anchor.end_assumed else anchor.end
    latest_start = (end if anchor.kind is Kind.EVENT else anchor.sure_from) or start
    began = (start, latest_start) if start and latest_start else None
    return began, (anchor.sure_until or end, end) if end else None


def _from_days(kind: Kind, began: Days | None, ended: Days | None, said_on: date | None) -> Anchor:
    named = began or ended
    if named is None:
        raise InputError("A correction needs a start or an end. To leave it undated, reject it.")
    start, end = began[0] if began else None, (ended or named)[1]
    if kind is Kind.EVENT:
        precision = precision_of(start, end) if start else precision_of(*named)
        return Anchor(Basis.OWNER, kind, start=start, end=end, precision=precision)
    bare = Anchor(Basis.OWNER, kind, start=start, end=end, precision=precision_of(*named))
    if began is None:
        return replace(bare, sure_from=named[0], sure_until=named[0])
    if ended is None and kind is Kind.STATE:
        # "Since 2026", said in October, cannot have begun in December.
        by_then = said_on and began[0] <= said_on < began[1]
        return replace(bare, end=None, sure_from=said_on if by_then else began[1])
    if ended is None or ended[0] < began[1]:
        return replace(bare, sure_from=start, sure_until=end)
    return replace(bare, sure_from=began[1], sure_until=ended[0])


def _check_inner_bounds(anchor: Anchor) -> None:
    if anchor.kind is Kind.EVENT and (anchor.sure_from or anchor.sure_until):
        raise InputError("An event has no `sure_from` or `sure_until`: only spans and states do.")
    days = [day for day in (anchor.start, anchor.sure_from, anchor.sure_until, anchor.end) if day]
    if days != sorted(days):
        raise InputError("The days must be in the order start, sure_from, sure_until, end.")
