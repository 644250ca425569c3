"""What the tools return: plain lines of a bounded length, which say what they leave out."""

from collections.abc import Sequence
from datetime import date

from django.db.models import F

from claims.dating.anchor import Mood
from claims.dating.explaining import explain
from claims.dating.words import describe, describe_days
from claims.models import Claim, Closure, Mention
from claims.query.hits import to_hits
from claims.query.result import Answer, Event, Hit, Result
from claims.query.written.evidence import awaits_choice
from claims.text import one_line

LONGEST = 16_000  # characters in one reply
_LONGEST_CLAIM = 400
_LONGEST_QUOTE = 1200
_CONTEXT = 240  # characters on each side of a quote
_MOST_MENTIONS = 5
_MOST_DAYS = 31


def listing(result: Result) -> str:
    lines = _window(result)
    by_day = result.coverage.by_day
    if result.next and 1 < len(by_day) <= _MOST_DAYS:
        lines.append("Began, by day: " + ", ".join(f"{on} ({n})" for on, n in by_day.items()))
    reading = None
    for hit in result.hits:
        if hit.reading and hit.reading is not reading:
            reading = hit.reading
            lines.append(f"{reading.value.capitalize()} ({result.coverage.by_reading[reading]}):")
        lines.append(f"- {_claim(hit)}")
    lines += _coverage(result)
    if result.next:
        lines.append(
            f'For the next page, call again with the same arguments and cursor="{result.next}".'
        )
    return "\n".join(lines)


def answer(result: Result) -> str:
    lines = _window(result)
    if awaits_choice(result):
        return "\n".join([*lines, "Ask the user which time is meant, and give it as `during`."])
    cited = result.answer.citations if result.answer else ()
    if result.answer:
        lines += [clipped(line, 3 * _LONGEST_CLAIM) for line in result.answer.text.splitlines()]
        lines += _places(result.answer)
    if others := [hit for hit in result.hits if hit.id not in cited]:
        lines += ["Other evidence:", *(f"- {_claim(hit)}" for hit in others)]
    lines += _coverage(result)
    if result.window and result.coverage.returned < result.coverage.admitted:
        lines.append(
            f'To page through them all, call with during="{result.window}" and no question.'
        )
    return "\n".join(lines)


def source(claim: Claim) -> str:
    lines = [_claim(to_hits([claim])[0], _LONGEST_QUOTE)]
    if anchor := claim.anchor:
        cue = f' from the words "{clipped(anchor.cue, 100)}"' if anchor.cue else ""
        lines.append(f"Date: basis {anchor.basis}{cue}. {explain(anchor)}")
    mentions = claim.mentions.select_related("turn__source").order_by(
        F("turn__said_at").asc(nulls_last=True), "turn__position", "start"
    )
    for mention in mentions[:_MOST_MENTIONS]:
        lines += _mention(mention)
    if (left := mentions.count() - _MOST_MENTIONS) > 0:
        lines.append(f"Left out: the later mentions ({left}).")
    if (
        closure := Closure.objects.select_related("mention__turn__source")
        .filter(claim=claim)
        .first()
    ):
        successor = f" Its successor is [{claim.successor}]." if claim.successor else ""
        lines.append(
            f"It was retired ({closure.reason}) by {closure.day}.{successor} That rests on:"
        )
        lines += _mention(closure.mention)
    return "\n".join(lines)


def remembered(hits: Sequence[Hit]) -> str:
    return "\n".join(["Remembered:", *(f"- {_claim(hit)}" for hit in hits)])


def bounded(text: str) -> str:
    """Every reply goes through this. It cuts what no smaller selection made short enough."""
    if len(text) <= LONGEST:
        return text
    notice = "\nThe rest is left out, to keep this short. Narrow the window or the question."
    kept = text[: LONGEST - len(notice)]
    return (kept.rpartition("\n")[0] or kept.rstrip()) + notice


def _claim(hit: Hit, longest: int = _LONGEST_CLAIM) -> str:
    notes = [describe(hit.anchor) if hit.anchor else f"undated; said on {day(hit.said_on)}"]
    if hit.status == "retired":
        notes.append("cancelled" if hit.retired_as == "cancelled" else "retired")
    elif hit.anchor and hit.anchor.mood is Mood.PLANNED:
        notes.append("not known to have happened")
    if hit.project and hit.project not in hit.text:
        notes.append(f"project {clipped(hit.project, 80)}")
    return f"{clipped(hit.text, longest)} ({'; '.join(notes)}) [{hit.id}]"


def _places(answer: Answer) -> list[str]:
    """Where to read on: the sessions, and the turns that were quoted."""
    lines = []
    if answer.sessions:
        label = "Sessions" if answer.found else "Closest sessions"
        lines.append(f"{label}: {', '.join(clipped(name, 80) for name in answer.sessions[:10])}")
    if answer.passages:
        turns = dict.fromkeys(f"[{passage.turn}]" for passage in answer.passages)
        lines.append(f"Turns, for `read_around`: {' '.join(turns)}")
    return lines


def _mention(mention: Mention) -> list[str]:
    turn = mention.turn
    place = clipped(turn.source.path, 300) + (f", line {turn.line}" if turn.line else "")
    before = turn.text[max(0, mention.start - _CONTEXT) : mention.start]
    after = turn.text[mention.end : mention.end + _CONTEXT]
    quote = clipped(turn.text[mention.start : mention.end], _LONGEST_QUOTE)
    return [
        f"Said on {day(turn.said_on)} by {clipped(turn.speaker or turn.role, 80)} "
        f"(session {clipped(turn.session, 80)}; {place}) [{turn.key}]:",
        one_line(f"> {before}«{quote}»{after}"),
    ]


def _window(result: Result) -> list[str]:
    window = result.window
    lines = [f"Window: {window} (origin: {window.origin})"] if window else []
    return lines + _event(result.event) if result.event else lines


def _event(event: Event) -> list[str]:
    if event.claim:
        return [f"It rests on: {_claim(event.claim)}"]
    lines = [f'The event in "{clipped(event.phrase, 200)}" is {event.state}.']
    for candidate in event.candidates:
        choice = f'For during="{candidate.window}"' if candidate.window else "No window"
        lines.append(f"- {choice}: {_claim(candidate.claim)}")
    return lines


def _coverage(result: Result) -> list[str]:
    coverage = result.coverage
    return [
        f"Shown: {coverage.returned} of {coverage.admitted} admitted claims. "
        f"{coverage.undated} of the store's {coverage.active} are undated, and in no window.",
        *(f"Note: {clipped(warning, _LONGEST_CLAIM)}" for warning in result.warnings),
    ]


def day(on: date | None) -> str:
    return describe_days(on, on) if on else "an unknown day"


def clipped(text: str, longest: int) -> str:
    text = one_line(text)
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"
