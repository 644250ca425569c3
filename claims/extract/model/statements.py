"""Turn one of the model's claims into a statement, believing only what the turn bears out."""

from dataclasses import replace

from claims.dating.cues.finder import find_cues, read_cue
from claims.dating.timing import Aspect, Tense, Timing
from claims.english import names
from claims.english.sentences import split_sentences
from claims.english.tagging import tag
from claims.extract.model.reply import Reported, find_words
from claims.extract.prose.terms import ending_terms, terms_of
from claims.extract.statement import OWNER, Ending, Lapse, Slot, SlotName, Statement, Topic
from claims.sources.turns import Role, Turn

_NEAR = 300  # how many characters from its quote a cue may stand
_ASPECTS = {
    "event": Aspect.EVENT,
    "state": Aspect.STATE,
    "decision": Aspect.ACT,
    "timeless": Aspect.TIMELESS,
}
_TENSES = {tense.value: tense for tense in Tense}
_HOLDING = {
    SlotName.RESIDENCE: "{holder} lives in {value}.",
    SlotName.LODGING: "{holder} is staying at {value}.",
    SlotName.WHEREABOUTS: "{holder} is in {value}.",
    SlotName.EMPLOYER: "{holder} works at {value}.",
    SlotName.ROLE: "{holder}'s role is {value}.",
    SlotName.MANAGER: "{holder}'s manager is {value}.",
    SlotName.TEAM: "{holder}'s team is {value}.",
    SlotName.HOST: "{holder} is hosted on {value}.",
    "tool": "{holder} uses {value} for {purpose}.",
}
_AWAY = (SlotName.LODGING, SlotName.WHEREABOUTS)


def statement_of(reported: Reported, turn: Turn) -> Statement:
    """An event may come back with a slot: see `state_after`."""
    claim, slot = reported.claim, _slot(reported)
    ends = tag(reported.ends) if _says(claim, reported.ends) else []
    ended = ending_terms(ends) if ends else ()
    return Statement(
        turn.key,
        reported.start,
        reported.end,
        claim,
        _timing(reported, turn),
        Topic.DECISION if reported.kind == "decision" else Topic.FACT,
        subjects=tuple(
            name for name in reported.subjects if _says(claim, name) and not _is_owner(name)
        ),
        holder=_holder(reported, turn),
        terms=terms_of(tag(claim)),
        slot=slot,
        ending=Ending(ended, cancels=True) if ended else None,
        lapse=Lapse.WHEREABOUTS if slot and slot.name in _AWAY else Lapse.NEVER,
    )


def state_after(change: Statement, slot: Slot) -> Statement:
    """The state that an event brings about: "moved to Tartu" gives "lives in Tartu"."""
    name, _, purpose = slot.name.partition(":")
    holder = "The user" if change.holder == OWNER else change.holder
    text = _HOLDING[name].format(holder=holder, value=slot.value, purpose=purpose)
    timing = change.timing
    if timing.aspect is Aspect.ACT:
        timing = replace(timing, tense=Tense.PERFECT)  # what is decided now holds as of now
    return replace(
        change,
        text=text,
        timing=replace(timing, aspect=Aspect.RESULT),
        topic=Topic.FACT,
        subjects=tuple(subject for subject in change.subjects if _says(text, subject)),
        terms=terms_of(tag(text)),
        slot=slot,
        ending=None,
    )


def cues_in(turn: Turn, start: int, end: int, cue: str) -> tuple[str, ...]:
    """The turn's own words for a cue given for this span. None, if the turn lacks it.

    The resolver reads the cue in its sentence: that restores the "since" of a bare "June", and
    declines the "2019" of "port 2019".
    """
    text = turn.text
    low, high = max(0, start - _NEAR), end + _NEAR
    # A cue in another sentence is the time of another fact.
    sentences = [(low + a, low + b) for a, b in split_sentences(text[low:high])]
    spans = [(start, end), *((a, b) for a, b in sentences if a < end and start < b)]
    low, high = min(a for a, _ in spans), max(b for _, b in spans)
    found = find_words(cue, text, start, end) or find_words(cue, text, low, high)
    if found is None:
        return ()
    first, last = found[0] - low, found[1] - low
    if whole := [c.text for c in find_cues(text[low:high]) if c.start < last and first < c.end]:
        return tuple(whole)
    # "When I was small" names no days, but it tells the resolver that the time is not now.
    return () if read_cue(cue) else (text[found[0] : found[1]],)


def _timing(reported: Reported, turn: Turn) -> Timing:
    cues = cues_in(turn, reported.start, reported.end, reported.cue)
    tense = _TENSES.get(reported.tense, Tense.NONE)
    unsaid = Aspect.STATE if tense is Tense.PRESENT else Aspect.EVENT if cues else Aspect.TIMELESS
    aspect = _ASPECTS.get(reported.kind, unsaid)
    if aspect is Aspect.ACT and reported.cue:
        aspect = Aspect.EVENT  # it was decided at another time
    opening = " ".join(turn.text[reported.start : reported.end].split(" ")[:3])
    return Timing(tense, aspect, cues, opening, reported.negated)


def _slot(reported: Reported) -> Slot | None:
    name, value = reported.slot, reported.slot_value
    if name not in _HOLDING or not _says(reported.claim, value):
        return None
    if name != "tool":
        return Slot(name, value)
    purpose = " ".join(names.words(reported.tool_purpose)[:3])
    return Slot(f"tool:{purpose}", value) if purpose else None


def _holder(reported: Reported, turn: Turn) -> str:
    """Empty if the one given is neither the speaker nor in the claim."""
    holder = reported.holder
    if _is_owner(holder):
        mistaken = turn.role is Role.PERSON and not _says(reported.claim, "user")
        return turn.speaker if mistaken else OWNER
    known = (turn.speaker, turn.project.name if turn.project else "")
    return holder if holder in known or _says(reported.claim, holder) else ""


def _is_owner(name: str) -> bool:
    return name.casefold() in (OWNER, "the user")


def _says(text: str, words: str) -> bool:
    return words != text and find_words(words, text, 0, len(text)) is not None
