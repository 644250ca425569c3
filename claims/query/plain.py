"""A result as plain text, for a terminal."""

from itertools import groupby

from claims.dating.readings import Reading, begins_by
from claims.dating.words import describe, describe_days
from claims.query.result import Answer, Hit, Result


def plain_text(result: Result) -> str:
    if result.answer:
        return _answered(result, result.answer)
    lines = []
    for heading, hits in groupby(result.hits, _heading):
        lines += [heading, *(f"  {plain_hit(hit)}" for hit in hits), ""]
    coverage = result.coverage
    lines.append(
        f"{coverage.returned} of {coverage.admitted} admitted claims. "
        f"{coverage.undated} of the store's {coverage.active} active claims are undated."
    )
    return "\n".join(lines)


def plain_hit(hit: Hit) -> str:
    notes = []
    if hit.anchor and not _began_on_one_day(hit):
        notes.append(describe(hit.anchor))
    if hit.status == "retired":
        notes.append("cancelled" if hit.retired_as == "cancelled" else "retired")
    return f"{hit.text} ({'; '.join(notes)})" if notes else hit.text


def _answered(result: Result, answer: Answer) -> str:
    """The answer with its citations numbered, and then where each was said."""
    lines = []
    if window := result.window:
        rests_on = result.event and result.event.claim
        reason = f", from: {rests_on.text}" if rests_on else ""
        lines += [f"Window: {describe_days(window.start, window.end)}{reason}", ""]
    hits = {hit.id: hit for hit in result.hits}
    text, sources = answer.text, []
    for number, key in enumerate(answer.citations, 1):
        text = text.replace(f"[{key}]", f"[{number}]")
        hit = hits[key]
        said = f", said {describe_days(hit.said_on, hit.said_on)}" if hit.said_on else ""
        sources.append(f"[{number}] {key}, session {hit.session}{said}")
    places = dict.fromkeys(passage.session for passage in answer.passages)
    if unnamed := [one for one in places if not any(one in line for line in (text, *sources))]:
        sources.append(
            f"Also from: {', '.join(unnamed)}" if sources else f"From: {', '.join(unnamed)}"
        )
    return "\n".join([*lines, text, *([""] if sources else []), *sources])


def _heading(hit: Hit) -> str:
    if hit.anchor and _began_on_one_day(hit):
        return describe_days(hit.anchor.start, hit.anchor.start)
    if hit.reading is Reading.BEGAN:
        return "Began, on no one known day"
    return hit.reading.value.capitalize() if hit.reading else "Claims"


def _began_on_one_day(hit: Hit) -> bool:
    anchor = hit.anchor
    return hit.reading is Reading.BEGAN and anchor is not None and anchor.start == begins_by(anchor)
