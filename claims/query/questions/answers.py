"""Writes the extractive answer: the evidence's own sentences, each with its citation."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from claims.dating.anchor import Kind, Mood
from claims.dating.readings import Reading, begins_by
from claims.dating.timing import Tense
from claims.dating.window import Window
from claims.dating.words import describe_days
from claims.query.listing.pages import day_of
from claims.query.questions.by_day import days_of, other_readings
from claims.query.questions.evidence import Evidence
from claims.query.questions.intent import Intent
from claims.query.questions.ranking import Ranked, is_outdated
from claims.query.questions.wording import statement
from claims.query.result import Answer, Event, Hit, When

_AS_GOOD = 0.8  # of the best score
_MOST_DIRECT = 3
_MOST_LISTED = 10
_CITATION = re.compile(r"\[(c_\w+)\]$", re.MULTILINE)
_ENDING = re.compile(r"\b(?:until|end(?:ed)?|stop(?:ped)?|no longer)\b", re.IGNORECASE)


def write(intent: Intent, evidence: Evidence, window: Window | None, today: date) -> Answer:
    best = _best(intent, evidence.ranked, today)
    if intent.when and evidence.ranked:
        return _when(intent, best or evidence.ranked[:1], today, sure=bool(best))
    if window and intent.is_overview:
        return _answer(_overview(intent, evidence, window, today))
    if window and is_wide(intent, evidence):
        pks = {claim.pk for claim in evidence.matching}
        hits = [hit for hit in evidence.hits if evidence.pks.get(hit.id) in pks]
        return _answer(days_of(hits, evidence.matching, today))
    if best:
        most = _MOST_LISTED if intent.many or window else _MOST_DIRECT
        return _answer(_direct([one.hit for one in best[:most]], window, today))
    where = f" for {describe_days(window.start, window.end)}" if window else ""
    lines = [f"The memory has no evidence that answers this{where}."]
    if closest := [one.hit for one in evidence.ranked[:_MOST_DIRECT]]:
        lines += ["The closest claims:", *_listed(closest, window, today, bullets=True)]
    elif window and evidence.began:
        lines += ["What did begin then:", *days_of(evidence.hits, evidence.began, today)]
    return replace(_answer(lines), found=False)


def is_wide(intent: Intent, evidence: Evidence) -> bool:
    """Whether a window is best answered day by day."""
    many = len(evidence.matching) > _MOST_DIRECT
    return intent.is_overview or (many and not intent.slots and not intent.when)


def unplaced(event: Event, today: date) -> Answer:
    """For a question that rests on an event which cannot be told or dated."""
    lines = [event_warning(event)]
    for candidate in event.candidates:
        window = candidate.window
        gives = f"{describe_days(window.start, window.end)}, from: " if window else ""
        lines.append(f"- {gives}{statement(candidate.claim, today, said=not window)}")
    return _answer(lines)


def event_warning(event: Event) -> str:
    if event.state == "ambiguous":
        return f"“{event.phrase}” fits more than one event. Say which, or give the window."
    return f"No dated event fits “{event.phrase}”, so it gives no window."


def _best(intent: Intent, ranked: Sequence[Ranked], today: date) -> list[Ranked]:
    """The claims that answer about equally well."""
    answering = [one for one in ranked if one.answers]
    current = [
        one for one in answering if one.hit.reading or not is_outdated(one.hit, intent, today)
    ]
    answering = current or answering
    if answering and answering[0].in_slot:
        answering = [one for one in answering if one.in_slot]
    best = [one for one in answering if one.score >= _AS_GOOD * answering[0].score]
    if intent.order and best:
        # "When did I last…" is about time, so any claim that holds the same words will do.
        alike = [one for one in answering if one.share >= best[0].share and _took_place(one.hit)]
        best = (
            sorted(alike, key=lambda one: day_of(one.hit), reverse=intent.order == "latest") or best
        )
    return best


def _took_place(hit: Hit) -> bool:
    return hit.anchor is not None and begins_by(hit.anchor) is not None


def _when(intent: Intent, best: Sequence[Ranked], today: date, *, sure: bool) -> Answer:
    hit = best[0].hit
    when = _days_of(hit, intent)
    if when is None:
        lines = ["The memory has no date for this.", statement(hit, today)]
    elif when.origin == "said":
        day = describe_days(when.start, when.end)
        lines = [f"The memory does not date this. It was said on {day}:", statement(hit, today)]
    else:
        lines = [statement(hit, today)]
    if not sure:
        lines.insert(0, "No claim matches the whole question. This is the closest.")
    others = [o.hit for o in best[1:] if _took_place(o.hit) and day_of(o.hit) != day_of(hit)]
    if others and not intent.order:
        lines += ["Also:", *(f"- {statement(other, today)}" for other in others[:_MOST_DIRECT])]
    return _answer(lines, when)


def _days_of(hit: Hit, intent: Intent) -> When | None:
    anchor = hit.anchor
    if anchor and anchor.mood is Mood.NEGATED:
        return None  # the day on which it did not happen is no answer
    if anchor and anchor.kind is not Kind.EVENT:
        closed = anchor.end is not None and not anchor.end_assumed
        if closed and _ENDING.search(intent.text):
            return When(anchor.sure_until or anchor.end, anchor.end, "anchor")
        if anchor.only_held:
            anchor = None
        elif anchor.kind is Kind.STATE and anchor.start and not closed:
            return When(anchor.start, anchor.sure_from or anchor.start, "anchor")
    if anchor:
        return When(anchor.start, anchor.end, "anchor")
    return When(hit.said_on, hit.said_on, "said") if hit.said_on else None


def _overview(intent: Intent, evidence: Evidence, window: Window, today: date) -> list[str]:
    hits, days = evidence.hits, describe_days(window.start, window.end)
    lines = days_of(hits, evidence.began, today)
    plans = other_readings(hits, today, [Reading.PLANNED])
    lines += other_readings(hits, today, [Reading.ENDED])
    lines = plans + lines if intent.tense is Tense.FUTURE else lines + plans
    if said := [hit for hit in hits if hit.reading is None]:
        lines += ["Said then:", *(f"- {statement(hit, today, said=True)}" for hit in said)]
    if lines:
        return lines
    standing = other_readings(hits, today, [Reading.POSSIBLE, Reading.HELD])
    return [
        f"The memory has no evidence of anything that began in this window ({days}).",
        *standing,
    ]


def _direct(hits: Sequence[Hit], window: Window | None, today: date) -> list[str]:
    """A claim that the window does not admit never passes for one that it does."""
    if window is None:
        return _listed(hits, window, today)
    lines = _listed([hit for hit in hits if hit.reading], window, today)
    if outside := [hit for hit in hits if not hit.reading]:
        heading = f"Not dated within the window ({describe_days(window.start, window.end)}):"
        lines += [heading, *_listed(outside, window, today, bullets=True)]
    return lines


def _listed(
    hits: Sequence[Hit], window: Window | None, today: date, *, bullets: bool = False
) -> list[str]:
    bullet = "- " if bullets or len(hits) > 1 else ""
    return [
        bullet + statement(hit, today, said=window is not None and hit.reading is None)
        for hit in hits
    ]


def _answer(lines: Sequence[str], when: When | None = None) -> Answer:
    text = "\n".join(lines)
    return Answer(text, tuple(dict.fromkeys(_CITATION.findall(text))), when=when)
