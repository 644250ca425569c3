"""A short way to write what a statement comes to, when said on Wed 2026-10-14.

`10-13` is an event, `10-13>` a state since then, `now` a state that held when said, `span`, `plan`
and `not` what they say, and `-` no date. `residence=Oslo` is a slot and `ends` an ending.
"""

from datetime import date

from claims.dating.anchor import Kind, Mood
from claims.dating.placing import place
from claims.extract.prose import extract_prose, read_claim
from claims.sources.turns import Entry, ProjectRef, Role, Turn, Voice

TODAY = date(2026, 10, 14)


def read(text, voice="chat"):
    """`voice` is a Voice, "entry" for a daily note, "stored" for a claim, or a speaker's name."""
    if voice == "stored":
        return read_claim(text)
    if voice.istitle():
        return extract_prose(Turn("k", "s", "1", Role.PERSON, text, TODAY, speaker=voice))
    if voice == "entry":
        entry = Entry(TODAY, TODAY)
        return extract_prose(
            Turn("k", "s", "1", Role.OWNER, text, TODAY, voice=Voice.JOURNAL, entry=entry)
        )
    project = ProjectRef("/example/widgets", "widgets") if voice == "coding" else None
    turn = Turn("k", "s", "1", Role.OWNER, text, TODAY, voice=Voice(voice), project=project)
    return extract_prose(turn)


def outline(statement):
    slot = statement.slot
    parts = [_days(place(statement.timing, TODAY).anchor)]
    parts += [f"{slot.name}={slot.value}"] if slot else []
    return " ".join(parts + ["ends"] * bool(statement.ending))


def _days(anchor):
    if anchor is None:
        return "-"
    start, end = (str(day or "").removeprefix("2026-") for day in (anchor.start, anchor.end))
    if anchor.only_held:
        start = "now" if anchor.start == TODAY else f"held {start}"
    if anchor.kind is Kind.STATE:
        days = f"{start}>{end}" if end or not anchor.only_held else start
    else:
        days = "span " * (anchor.kind is Kind.SPAN) + (start if start == end else f"{start}..{end}")
    return {Mood.ACTUAL: "", Mood.PLANNED: "plan ", Mood.NEGATED: "not "}[anchor.mood] + days
