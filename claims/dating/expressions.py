"""The days that each time phrase in a text names."""

from dataclasses import dataclass
from datetime import date

from claims.dating.anchor import Precision
from claims.dating.conventions import Conventions
from claims.dating.cues.finder import Cue, find_cues
from claims.dating.days import DAY
from claims.dating.periods import Lean, UnplacedError, Viewpoint
from claims.dating.relation import Relation
from claims.dating.timing import Tense
from claims.dating.window import Origin, Window


@dataclass(frozen=True, slots=True)
class Expression:
    """`start` and `end` are the days named: all of June for "since June".

    `window` is what a question with this phrase asks about: from June to the reference date.
    """

    cue: str
    start: date
    end: date
    precision: Precision
    rule: str
    relation: Relation
    span: tuple[int, int]
    window: Window

    def to_json(self) -> dict[str, str]:
        return {
            "cue": self.cue,
            "start": self.start.isoformat(),
            "end": self.end.isoformat(),
            "precision": self.precision.value,
        }


def lean_of(cue: Cue, tense: Tense) -> Lean:
    if cue.relation is Relation.SINCE or tense in (Tense.PAST, Tense.PERFECT):
        return Lean.BACK
    if tense is Tense.NONE and cue.text.lower().startswith(("back in ", "way back ")):
        return Lean.BACK
    if cue.relation is Relation.AS_OF and tense is not Tense.FUTURE:
        return Lean.NEAREST
    if tense is not Tense.NONE or cue.relation in (Relation.UNTIL, Relation.BY, Relation.FROM):
        return Lean.AHEAD
    return Lean.NEAREST


_USUAL = Conventions()


def find_expressions(
    text: str,
    reference: date | None,
    tense: Tense = Tense.NONE,
    conventions: Conventions = _USUAL,
) -> list[Expression]:
    """With no tense, "Thursday" is the nearest one. What names no days is left out."""
    expressions = []
    cues = find_cues(text)
    for cue in cues:
        if not (period := cue.period):
            continue
        try:
            days = period.days(Viewpoint(reference, lean_of(cue, tense), conventions))
            first, last = days.start, days.end
            if period.rolling and reference:
                first, last = min(first, reference), max(last, reference)
            window = _window(cue.relation, first, last, reference)
        except (UnplacedError, OverflowError):
            continue
        span = (cue.start, cue.end)
        expressions.append(
            Expression(
                cue.text, days.start, days.end, period.precision, period.rule, cue.relation,
                span, window,
            )
        )  # fmt: skip
    return expressions or _now(cues, reference)


def _now(cues: list[Cue], reference: date | None) -> list[Expression]:
    """ "Now" names the day only where nothing else does, and not as an opening "Now, …"."""
    return [
        Expression(
            cue.text, reference, reference, Precision.DAY, "today", cue.relation,
            (cue.start, cue.end), Window(reference, reference, Origin.QUESTION),
        )
        for cue in cues
        if reference and len(cues) == 1 and cue.relation is Relation.NOW
        and (cue.text.lower() in _THIS_INSTANT or (cue.text == "now" and cue.start))
    ]  # fmt: skip


_THIS_INSTANT = ("right now", "as of now", "at the moment")


def _window(relation: Relation, first: date, last: date, reference: date | None) -> Window:
    start: date | None = first
    end: date | None = last
    if relation is Relation.SINCE:
        end = reference if reference and reference >= first else None
    elif relation is Relation.AFTER:
        start, end = last + DAY, None
    elif relation is Relation.BEFORE:
        start, end = None, first - DAY
    elif relation in (Relation.UNTIL, Relation.BY):
        start = None
    return Window(start, end, Origin.QUESTION)
