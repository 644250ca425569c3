"""Date one stored claim, or decline. A wrong date is worse than none."""

import itertools
import re
from dataclasses import replace
from datetime import date

from claims.dating.anchor import Anchor, Basis, Kind, Mood
from claims.dating.conventions import Conventions
from claims.dating.cues.finder import Cue, find_cues
from claims.dating.placing import place
from claims.dating.relation import Relation
from claims.dating.timing import Aspect, Placement, Tense, Timing
from claims.english import word_classes as g
from claims.english.language import is_english
from claims.english.tokens import Token
from claims.extract.backfill import lexicon
from claims.extract.backfill.attachment import is_time, names_any, own_times
from claims.extract.backfill.outline import Outline, outline_of
from claims.extract.backfill.phrases import When, tokens_of
from claims.extract.backfill.timing import is_plan, timing_of

TWO_CLAIMS = (
    "It holds more than one claim, and the date may belong to only one. Split it to date it."
)
TWO_TIMES = "It names more than one time."

_USUAL = Conventions()
_LONGEST = 600  # characters; a longer text is no one claim
_UNSURE = g.words("if unless whether maybe perhaps possibly supposedly allegedly almost nearly")
_LATER = g.words("then later now afterwards subsequently eventually previously earlier since still")
_APPOINTED = g.words("scheduled planned booked due set")
_TWO_YEARS = re.compile(r"(?:in|during) \d{4} (?:and|or) \d{4}")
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
    tokens = tokens_of(text, cues)
    if _is_unsure(tokens):
        return Placement()
    outline = _reported(outline_of(tokens))
    claims = _claims_in(outline)
    placed = _place(claims[0], said_on, conventions)
    if len(claims) == 1 or (placed.anchor and _covers_all(claims)):
        return placed
    others = (_place(claim, said_on, conventions) for claim in claims[1:])
    return Placement(doubt=TWO_CLAIMS) if placed.anchor or any(p.anchor for p in others) else placed


def _is_unsure(tokens: list[Token]) -> bool:
    for before, token, after in zip([tokens[0], *tokens], tokens, tokens[1:], strict=False):
        if token.word in ("almost", "nearly"):
            if after.tag in g.VERBS:
                return True
        elif token.word in _UNSURE and not before.word.startswith(("ask", "check", "wonder")):
            return True
    return False


def _reported(outline: Outline) -> Outline:
    """ "The user said that X" is a claim of X, unless the saying has a date of its own."""
    verbs, inner = outline.verbs, outline.inner
    if not (verbs and verbs.lemma in lexicon.REPORTING and inner) or verbs.negated:
        return outline
    if outline.own and outline.own[0].word == "that":
        outline = replace(outline, own=[], inner=(inner := outline.own + inner))
    if outline.own or own_times(outline) or names_any(outline.subject, lexicon.DOCUMENTS):
        return outline
    told = outline_of(inner[inner[0].word == "that" :])
    return replace(told, link=outline.link, second=outline.second) if told.verbs else outline


def _claims_in(outline: Outline) -> list[Outline]:
    """Two verbs with one object are one claim: "designed and built a shed"."""
    second = outline.second
    if second is None:
        return [outline]
    bare = outline.link == ["and"] and not (outline.own or second.subject or second.front)
    if bare and outline.verbs and second.verbs and outline.verbs.tense is not Tense.PRESENT:
        return _claims_in(replace(second, front=outline.front, subject=outline.subject))
    if outline.verbs is None and outline.link == [":"] and not own_times(outline):
        return _claims_in(second)  # a label: "Work: joined Acme in 2019"
    return [outline, *_claims_in(second)]


def _covers_all(claims: list[Outline]) -> bool:
    """A date that opens the sentence covers the verbs that follow in the same tense."""
    first = claims[0]
    times = own_times(first)
    if not (first.verbs and all(any(t is time for t in first.front) for time in times)):
        return False
    as_of = times[0].relation is Relation.AS_OF
    for before, claim in itertools.pairwise(claims):
        words = {token.word for token in claim.front + claim.own} | set(before.link)
        if claim.verbs is None or own_times(claim) or set(before.link) - {",", "and"}:
            return False
        if words & _LATER or (claim.subject and not as_of):
            return False
        if timing_of(claim, times) != timing_of(first, times):
            return False
    return True


def _place(outline: Outline, said_on: date | None, conventions: Conventions) -> Placement:
    outline = _with_appointment(outline)
    times = own_times(outline) or _planned_for(outline)
    timing = timing_of(outline, times) if times else None
    if timing is None:
        return Placement()
    placed = place(timing, said_on, conventions)
    if placed.anchor is None:
        return placed
    if _names_another_time(outline, times):
        return Placement(doubt=TWO_TIMES)
    return Placement(_as_prose(placed.anchor, timing))


def _with_appointment(outline: Outline) -> Outline:
    """ "Has a scan booked for 3 May" dates the scan, and that is the claim."""
    verbs, inner = outline.verbs, outline.inner
    if not (verbs and inner and verbs.lemma in ("have", "get")):
        return outline
    if verbs.tense is Tense.PAST and inner[0].tag == "VVN" and outline.own[:1]:
        ours = outline.own[0].tag in ("DPS", "AT0") and outline.own[0].word not in ("a", "an")
        if ours and inner[0].word not in _APPOINTED:  # "had the cast removed on 3 May"
            return replace(outline, own=outline.own + inner, inner=[])
    at = next((i for i, token in enumerate(inner[:4]) if token.word in _APPOINTED), None)
    if at is None or verbs.tense is not Tense.PRESENT or verbs.lemma != "have":
        return outline
    as_plan = replace(verbs, lemma="schedule", passive=True)
    return replace(outline, verbs=as_plan, own=inner[at + 1 :], inner=[])


def _planned_for(outline: Outline) -> list[When]:
    """ "Is planning a trip for June 2027"."""
    verbs, own = outline.verbs, outline.own
    if not (verbs and own and verbs.tense is Tense.PRESENT and is_plan(outline, verbs)):
        return []
    last = own[-1]
    if not (is_time(last) and last.word.startswith("for ")):
        return []
    return [] if last.cue and last.cue.length else [last]


def _names_another_time(outline: Outline, times: list[When]) -> bool:
    """ "In 2019 and 2021", or "in 2019, which she sold in 2023"."""
    own = outline.own
    if any(_TWO_YEARS.fullmatch(time.word) for time in times):
        return True
    for at, token in enumerate(own):
        if any(token is time for time in times):
            rest = own[at + 1 :]
            listed = len(rest) > 1 and rest[0].word in ("and", "or", ",")
            years = (t for t in rest[1:3] if len(t.word) == 4 and t.word[:2] in ("19", "20"))
            if listed and any(years):
                return True
    inner = outline.inner
    aside = (
        bool(own and inner) and own[-1].word == "," and inner[0].word in ("which", "who", "where")
    )
    return aside and any(is_time(token) and token.cue and token.cue.absolute for token in inner)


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
