"""Finds the claim that an event phrase means, or says that it cannot tell."""

import re
from collections.abc import Sequence
from datetime import date

from claims.dating.anchor import Anchor, Kind, Mood
from claims.dating.conventions import Conventions
from claims.dating.days import Days
from claims.dating.expressions import find_expressions
from claims.dating.readings import begins_by, reach
from claims.dating.timing import Tense
from claims.dating.window import Window
from claims.extract.statement import SlotName
from claims.query.filters import Filters
from claims.query.questions.ranking.matching import Match, holds, match_terms, summed
from claims.query.questions.ranking.scope import Found, Scope, as_ids
from claims.query.questions.terms import Term, terms_of
from claims.query.questions.windows.event_phrases import EventPhrase, Side
from claims.query.result import Candidate, Event, Hit

_SHORTLIST = 300
_MOST_CANDIDATES = 8
_ALL_TIME = Window(None, None)
_ORDER = re.compile(r"\b(?:(?P<latest>last|latest|most recent)|first)\b", re.IGNORECASE)
_SUBJECT = re.compile(r"(?:(?P<owner>(?i:i|we|my|our|the user))|(?P<name>[A-Z]\w+))\b")
_ENDS = re.compile(r"\b(?:end(?:ed)?|left|leav(?:e|ing)|quit(?:ting)?|stopp(?:ed|ing))\b", re.I)
# Words that only say that it took place: "the migration happened", "I started at Kestrel".
_OCCURRING = re.compile(r"start\w*|beg[aiu]n\w*|join\w*|end(?:ed)?|big|job|work\w*|house")
# "The move" is a change of home, although sofas and meetings are moved too.
_MILESTONES = {
    SlotName.RESIDENCE: re.compile(r"\b(?:mov(?:e|ed|ing)|relocat\w+)\b(?! (?:the|my|an?|our) )"),
    SlotName.EMPLOYER: re.compile(r"\b(?:start\w* (?:at|work\w*)|join\w*|job)\b"),
}


def resolve(
    phrase: EventPhrase, as_of: date | None, today: date, conventions: Conventions
) -> tuple[Window | None, Event]:
    """A window only if one event fits best: a wrong date is worse than none."""
    words, when = phrase.event, _ALL_TIME
    if dates := find_expressions(words, today, Tense.PAST, conventions):
        start, end = dates[0].span
        words, when = words[:start] + words[end:], dates[0].window
    matches = match_terms(terms_of(f"the {words}"))
    needed = _needed(matches)
    rows, weights = [match.claims for match in matches], [match.weight for match in matches]
    dated = Scope(Filters(as_of=as_of), when)
    claims = dated.fetch(dated.best(*summed(rows, weights), _SHORTLIST))
    fitting = _best_fitting(phrase, words, claims, matches, needed)

    def candidate(hit: Hit) -> Candidate:
        days = hit.anchor and _days(hit.anchor, phrase, today)
        try:
            window = phrase.window(days, today, conventions.week_start) if days else None
        except (OverflowError, ValueError):  # beyond the calendar
            window = None
        return Candidate(hit._replace(reading=None), window)

    occasions = [one for one in map(candidate, _occasions(fitting)) if one.window]
    if (order := _ORDER.search(words)) and occasions:
        occasions = [occasions[0 if order["latest"] else -1]]
    if len(occasions) == 1:
        return occasions[0].window, Event(phrase.text, "found", occasions[0].claim)
    if occasions:
        return None, Event(phrase.text, "ambiguous", None, tuple(occasions[:_MOST_CANDIDATES]))
    anywhere = Scope(Filters(as_of=as_of))
    telling = summed([match.claims for match in needed], [match.weight for match in needed])
    nearest = anywhere.fetch(anywhere.best(*telling, _MOST_CANDIDATES))
    return None, Event(phrase.text, "unknown", None, tuple(candidate(c.hit) for c in nearest))


def _needed(matches: Sequence[Match]) -> list[Match]:
    """The terms that the event's claim must hold."""
    telling = [m for m in matches if not m.term.light and not _OCCURRING.fullmatch(m.term.word)]
    return telling or [match for match in matches if not match.term.light] or list(matches)


def _best_fitting(
    phrase: EventPhrase,
    words: str,
    claims: Sequence[Found],
    matches: Sequence[Match],
    needed: Sequence[Match],
) -> list[Hit]:
    pks = as_ids(claim.pk for claim in claims)
    held = {match.term: holds(match.claims, pks) for match in matches}
    subject = _SUBJECT.match(words)
    fits = {}
    for at, claim in enumerate(claims):
        hit, anchor = claim.hit, claim.hit.anchor
        if anchor is None or not _can_date(hit, anchor, phrase):
            continue
        if not all(held[match.term][at] for match in needed):
            continue
        if not all(term.is_spelt_in(hit.text) for term in held if term.exact):
            continue
        is_theirs = _is_about(hit, subject["name"] if subject else None)
        alone = subject and (subject["owner"] or "we").lower() not in ("we", "our")
        if alone and not (is_theirs or "the user" in hit.text.lower()):
            continue
        fits[hit] = (
            is_theirs or not subject,
            anchor.mood is Mood.ACTUAL,
            sum(bool(held[term][at]) for term in held),
            phrase.side is Side.DURING and phrase.is_open and anchor.kind is not Kind.EVENT,
            is_theirs and _is_milestone(words, claim),
            _is_central(hit, [match.term for match in needed]),
        )
    best = max(fits.values(), default=None)
    return [hit for hit, fit in fits.items() if fit == best]


def _can_date(hit: Hit, anchor: Anchor, phrase: EventPhrase) -> bool:
    if anchor.mood is Mood.NEGATED or hit.retired_as == "cancelled":
        return False
    if phrase.side is Side.DURING and phrase.is_open:
        return True
    # Having been seen to hold on a day does not tell when a state began.
    return not anchor.only_held or (anchor.end is not None and not anchor.end_assumed)


def _is_about(hit: Hit, name: str | None) -> bool:
    if name:
        return name.lower() in hit.text.lower().split()[:4]
    return re.match(r"(?:[^,]{1,30}[, ] ?)??[Tt]he (?:user|agent) ", hit.text) is not None


def _is_milestone(words: str, claim: Found) -> bool:
    """Whether the phrase names a change of home or of job, and the claim tells of one."""
    if _MILESTONES[SlotName.RESIDENCE].search(words.lower()):
        moved = (
            r"\b(?:moved|relocated) (?:(?:back|away|over) )?(?:to|into|from|house|home|in|out)\b"
        )
        return re.search(rf"^[^,]*?\w+(?<!ed) {moved}", claim.hit.text) is not None
    if _MILESTONES[SlotName.EMPLOYER].search(words.lower()):
        return claim.slot == SlotName.EMPLOYER
    return False


def _is_central(hit: Hit, terms: Sequence[Term]) -> bool:
    """ "Ran the migration" tells of it; "wrote a note about the migration" only refers to it."""
    core = re.split(r" (?:about|for|on|before|after|since|of|that|because) ", hit.text.lower())[0]
    return any(form[:5] in core for term in terms for form in term.forms)


def _occasions(hits: Sequence[Hit]) -> list[Hit]:
    """One claim for each separate time, latest first. Of those that overlap, the most exact."""
    ranges = {hit: _start_range(hit.anchor) for hit in hits if hit.anchor}
    kept: list[Hit] = []
    for hit in sorted(ranges, key=lambda hit: (len(ranges[hit]), hit.said_order, len(hit.text))):
        days = ranges[hit]
        if not any(ranges[o].start <= days.end and days.start <= ranges[o].end for o in kept):
            kept.append(hit)
    return sorted(kept, key=lambda hit: ranges[hit].start, reverse=True)


def _start_range(anchor: Anchor) -> Days:
    first, last = reach(anchor)
    return Days(first, last if anchor.kind is Kind.EVENT else begins_by(anchor) or first)


def _days(anchor: Anchor, phrase: EventPhrase, today: date) -> Days | None:
    """The range of the moment that the phrase counts from, or of the time that it fills."""
    first, last = reach(anchor)
    if anchor.mood is Mood.NEGATED:
        return None
    if anchor.kind is Kind.EVENT:
        return Days(first, last)
    if phrase.side is Side.DURING and phrase.is_open:
        return Days(first, anchor.end or max(first, today))
    starts = re.search(r"\b(?:start|beg[aiu]n|join|mov)", phrase.event, re.IGNORECASE)
    from_end = phrase.side in (Side.AFTER, Side.SINCE) or _ENDS.search(phrase.event)
    if from_end and not starts and anchor.end and not anchor.end_assumed:
        return Days(min(anchor.sure_until or last, last), last)
    return None if anchor.only_held and starts else _start_range(anchor)
