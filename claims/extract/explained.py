"""What the `dates` command says about one text: its dates, and the reasons for them."""

from datetime import date
from typing import Any

from claims.dating.conventions import Conventions
from claims.dating.cues.finder import Relation, find_cues
from claims.dating.explaining import explain
from claims.dating.expressions import find_expressions
from claims.dating.placing import place
from claims.dating.said import Said, day_of
from claims.dating.timing import Aspect, Placement, Tense
from claims.english import word_classes as g
from claims.english.clause import inner_clause_start
from claims.extract.backfill import date_claim
from claims.extract.prose.reading import read_text, stored_clauses
from claims.extract.prose.speaker import Speaker
from claims.extract.prose.vetoes import veto_of
from claims.extract.statement import Statement
from claims.sources.turns import Voice


def date_text(
    text: str, said: Said | None, conventions: Conventions, *, entry: bool = False
) -> dict[str, Any]:
    """`entry` reads it as a line of the journal entry for the day on which it was said."""
    reference = day_of(said, conventions.time_zone) if said else None
    speaker = Speaker(Voice.JOURNAL, stored=not entry, entry=entry, today=reference)
    statements = read_text(text, speaker)
    placed = [(each, place(each.timing, reference, conventions)) for each in statements]
    backfilled = date_claim(text, reference, conventions).anchor
    line: dict[str, Any] = {
        "expressions": _expressions(text, statements, reference, conventions),
        "anchor": next((each.anchor.to_json() for _, each in placed if each.anchor), None),
        "claims": [
            {
                "text": statement.text,
                "anchor": placement.anchor and placement.anchor.to_json(),
                "why": _why(statement, placement, reference),
            }
            for statement, placement in placed
        ],
        "set_aside": _set_aside(text, {cue for each in statements for cue in each.timing.cues}),
        "backfill": backfilled and backfilled.to_json(),
    }
    if doubt := next((each.doubt for _, each in placed if each.doubt), ""):
        line["doubt"] = doubt
    return line


def _expressions(
    text: str, statements: list[Statement], reference: date | None, conventions: Conventions
) -> list[dict[str, str]]:
    """Each is read with the tense of the clause that it dates."""
    tenses = {cue: each.timing.tense for each in reversed(statements) for cue in each.timing.cues}
    readings = {
        expression.span: expression
        for tense in dict.fromkeys([Tense.NONE, *tenses.values()])
        for expression in find_expressions(text, reference, tense, conventions)
        if tenses.get(expression.cue, Tense.NONE) is tense
    }
    return [each.to_json() for _, each in sorted(readings.items())]


def _why(statement: Statement, placement: Placement, reference: date | None) -> str:
    timing = statement.timing
    if placement.anchor:
        return explain(placement.anchor)
    if placement.doubt:
        return placement.doubt
    if timing.aspect is Aspect.TIMELESS:
        return "It is said as a general fact, which takes no date."
    if not timing.cues:
        return "No time phrase dates it."
    if reference is None:
        return "Its time counts from the day on which it was said, and that is not known."
    return "Its time phrase names no days, or none that go with its tense."


def _set_aside(text: str, used: set[str]) -> list[dict[str, str]]:
    """The phrases that name days and date no claim, each with the reason."""
    cues = find_cues(text)
    unused = [cue for cue in cues if cue.period and not any(u in cue.text for u in used)]
    reasons = {}
    for clause in stored_clauses(text, cues)[0] if unused else ():
        inner = inner_clause_start(clause.rest)
        for index, token in enumerate(clause.rest):
            if token.tag == g.TIME and index >= inner:
                reasons[token.text] = "It dates a clause inside the sentence."
            elif token.tag == g.TIME and (veto := veto_of(clause, index)):
                reasons[token.text] = veto.reason
    return [
        {"cue": cue.text, "why": reasons.get(cue.text) or _why_unused(cue.relation)}
        for cue in unused
    ]


def _why_unused(relation: Relation) -> str:
    if relation is Relation.MODIFIER:
        return "It describes a thing, and not when something happened."
    return "It is not the time of anything that the text states."
