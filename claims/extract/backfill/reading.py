"""Date one stored claim, or decline. It is read by the same grammar as any other sentence."""

import re
from dataclasses import replace
from datetime import date

from claims.dating.anchor import Anchor, Basis, Kind, Mood
from claims.dating.conventions import Conventions
from claims.dating.cues.finder import Cue, find_cues
from claims.dating.placing import place
from claims.dating.timing import Aspect, Placement, Tense, Timing
from claims.english import time_phrases as when
from claims.english import word_classes as g
from claims.english.clause import Clause, inner_clause_start
from claims.english.language import is_english
from claims.extract.prose.plans import planned_timing
from claims.extract.prose.reading import stored_clauses
from claims.extract.prose.tenses import timing_of

TWO_CLAIMS = (
    "It holds more than one claim, and the date may belong to only one. Split it to date it."
)
TWO_TIMES = "It names more than one time."

_USUAL = Conventions()
_LONGEST = 600  # characters; a longer text is no one claim
_TWO_YEARS = re.compile(r"\b\d{4}(?:,| and| or) (?:in )?(?:19|20)\d\d\b")
_FOREIGN_DAY = re.compile(
    r"(?:^|\b(?:am|le|el|em|il|op|den) )(\d{4}-\d\d-\d\d)(?![\w/-])", re.IGNORECASE
)


def date_claim(
    text: str, said_on: date | None = None, conventions: Conventions = _USUAL
) -> Placement:
    """Without `said_on`, only a phrase that names its year resolves."""
    cues = find_cues(text) if len(text) <= _LONGEST else []
    if not any(cue.absolute or (said_on and (cue.period or cue.length)) for cue in cues):
        return Placement()
    if text.rstrip().endswith("?"):
        return Placement()
    if not is_english(text):
        return _foreign(text, cues, conventions)
    clauses, whole = stored_clauses(text, cues)
    placed = [_place(clause, text, said_on, conventions) for clause in clauses]
    if not any(each.anchor for each in placed):
        return placed[0] if placed else Placement()
    # One claim has one anchor, so every clause must come to the same.
    same = all(each == placed[0] for each in placed)
    return (
        placed[0]
        if whole and same and _opens_with_its_time(clauses)
        else Placement(doubt=TWO_CLAIMS)
    )


def _opens_with_its_time(clauses: list[Clause]) -> bool:
    """In "On 3 May, fixed the bug and deployed it" the date covers both. At the end it may not."""
    first = clauses[0]
    return len(clauses) == 1 or all(any(t is cue for t in first.front) for cue in first.cues)


def _place(clause: Clause, text: str, said_on: date | None, conventions: Conventions) -> Placement:
    timing = planned_timing(clause) or timing_of(clause)
    if not timing.cues:
        return Placement()
    placed = place(timing, said_on, conventions)
    if placed.anchor is None:
        return placed
    if _names_another_time(clause, text):
        return Placement(doubt=TWO_TIMES)
    return Placement(_as_prose(placed.anchor, timing))


def _names_another_time(clause: Clause, text: str) -> bool:
    """ "In 2019 and 2021", or "a flat in 2019, which she sold in 2023"."""
    listed = _TWO_YEARS.search(text)
    if listed and "between" not in text.lower():
        return True
    at = inner_clause_start(clause.rest)
    inner = clause.rest[at:]
    aside = at and inner and clause.rest[at - 1].word == "," and inner[0].word in g.RELATIVES
    return bool(aside) and any(map(when.is_absolute, inner))


def _as_prose(anchor: Anchor, timing: Timing) -> Anchor | None:
    if anchor.basis is Basis.AS_OF and anchor.rule != "as-of-state":
        if anchor.rule != "until-state":
            return None  # its date is the said-at, and not in the text
        anchor = replace(anchor, start=None)
    if anchor.rule == "until-past-state" and timing.tense is Tense.FUTURE:
        anchor = replace(anchor, mood=Mood.NEGATED if timing.negated else Mood.PLANNED)
    return replace(anchor, basis=Basis.PROSE, rule=_rule(anchor, timing))


def _rule(anchor: Anchor, timing: Timing) -> str:
    """The review queue samples by rule, so readings that can fail apart have names apart."""
    if anchor.rule == "until-past-state" and timing.tense is not Tense.PAST:
        return "valid-until"
    if anchor.kind is Kind.EVENT and anchor.start and anchor.rule != "deadline":
        if timing.tense is Tense.FUTURE:
            return "scheduled-event"
        if timing.tense is Tense.NONE:
            return "dated-note"
    return anchor.rule


def _foreign(text: str, cues: list[Cue], conventions: Conventions) -> Placement:
    days = _FOREIGN_DAY.findall(text)
    if len(days) != 1 or len(cues) != 1:
        return Placement()
    timing = Timing(aspect=Aspect.EVENT, cues=(days[0],))
    anchor = place(timing, None, conventions).anchor
    return Placement(anchor and _as_prose(anchor, timing))
