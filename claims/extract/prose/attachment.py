"""Give each time phrase to the clause that it dates, or to none."""

import itertools

from claims.english import lexicon
from claims.english import time_phrases as when
from claims.english import word_classes as g
from claims.english.clause import Clause, inner_clause_start, names_any
from claims.english.tokens import Token
from claims.extract.prose.tenses import is_future, is_perfect
from claims.extract.prose.vetoes import veto_of

_TAKES_A_QUESTION = lexicon.ENQUIRING | lexicon.REPORTING | {"wonder"}  # "asked when it opened"


def own_cues(clause: Clause) -> list[Token]:
    """The time phrases in the clause that say when it happened or held."""
    cues = _in_front(clause) + [token for token in clause.verbs if token.tag == g.TIME]
    in_subject = [token for token in clause.subject if token.tag == g.TIME]
    if in_subject and _subject_is_the_event(clause):
        cues += [cue for cue in in_subject if not when.is_bound(cue)]
    reach = _reach(clause, bool(cues))
    for index, token in enumerate(clause.rest[:reach]):
        if token.tag == "PUQ":
            break  # a quotation that goes on into the next sentence
        if token.tag == g.TIME and not veto_of(clause, index):
            cues.append(token)
    if clause.finite.tag in g.PAST or (is_perfect(clause) and not clause.negated):
        cues = [cue for cue in cues if not when.is_time_taken(cue)]
    return _one_time(cues)


def _in_front(clause: Clause) -> list[Token]:
    front = clause.front
    cues = [token for token in front if token.tag == g.TIME]
    if front and front[-1].tag == "CJC":
        return []  # "Seven years now, and I…"
    if any(token.tag in g.FINITE for token in front):
        # "When I was in Paris last week, I…" is the same time; "After I…" is not.
        first = next(token for token in front if token.tag != g.TIME)
        if first.word not in ("when", "while") or clause.finite.tag not in g.PAST:
            return [cue for cue in cues if cue is front[0]]
    elif any(token.word in ("after", "before", "since", "despite", "unlike") for token in front):
        return [cue for cue in cues if cue is front[0] or cue is front[-1]]
    return cues


def _subject_is_the_event(clause: Clause) -> bool:
    """ "The trip last weekend was fun" dates the trip. "…on Friday was cancelled" dates nothing."""
    if any(token.tag in g.VERBS for token in clause.subject) or clause.negated:
        return False
    verb = clause.verb.lemma
    occurs = names_any(clause.subject, lexicon.OCCASIONS | lexicon.HAPPENINGS)
    called_off = verb in lexicon.BOOKING | lexicon.RESCHEDULING | {"call", "scrap"}
    went = (occurs and not called_off) or (
        verb in ("be", "go", "take", "last", "run") and not clause.passive
    )
    return went and (clause.finite.tag in g.PAST or is_future(clause))


def _reach(clause: Clause, already_dated: bool) -> int:
    """How far into the rest the main verb's time phrases can lie."""
    rest = clause.rest
    inner = inner_clause_start(rest)
    if inner == len(rest) or already_dated or clause.finite.tag not in g.PAST:
        return inner
    same_time = rest[inner].word in ("when", "while") and clause.verb.lemma not in _TAKES_A_QUESTION
    dated = any(token.tag == g.TIME for token in rest[:inner])
    return len(rest) if same_time and not dated else inner


def _one_time(cues: list[Token]) -> list[Token]:
    """A clause has one time. After "Yesterday…", a later "in March" belongs to something else."""
    if len(cues) < 2:
        return cues
    points = [cue for cue in cues if not when.is_bound(cue)]
    if len(points) < 2:
        return cues
    return [cue for cue in cues if cue is points[0] or when.is_bound(cue)]


def names_a_time(clause: Clause) -> bool:
    """Whether it holds any time phrase that says when, even one that dates something else."""
    return any(t.tag == g.TIME and not when.is_time_taken(t) for t in clause.tokens)


def share_cues(clauses: list[Clause]) -> None:
    """Let one time phrase date the neighbouring verbs that it plainly covers."""
    for before, clause in itertools.pairwise(clauses):
        if not clause.cues and before.cues and _follows_on(before, clause):
            clause.cues = before.cues
    for clause, after in reversed(list(itertools.pairwise(clauses))):
        if not clause.cues and after.cues and _leads_up(clause, after):
            clause.cues = after.cues


def _same_time_frame(first: Clause, second: Clause) -> bool:
    if is_future(first) or is_future(second):
        return is_future(first) and is_future(second)
    simple = all(c.finite.tag in g.PAST and not is_perfect(c) for c in (first, second))
    return simple or (second.shares_subject and second.finite is first.finite)


def _follows_on(before: Clause, clause: Clause) -> bool:
    as_of = when.opening(before.cues[0]) == "as" and before.finite.tag[2:] == clause.finite.tag[2:]
    if not (as_of or _same_time_frame(before, clause)) or names_a_time(clause):
        return False
    link = set(clause.link.split())
    if link & (g.REASONS | g.TIME_CONJUNCTIONS | {":"}) or (
        ";" in link and clause.subject[0].start >= 0 and not clause.shares_subject
    ):
        return False
    if clause.says(
        "later", "eventually", "once", "before", "earlier", "originally", "when", "used"
    ):
        return False
    cue = before.cues[0]
    fronted = not any(token is cue for token in before.verbs + before.rest)
    if when.opening(cue) == "as":
        return fronted and link <= {"and", ","}
    if when.is_short(cue):
        joined = clause.shares_subject or "and" in link
        return joined or fronted or clause.subject[0].word in ("i", "we")
    return not when.is_bound(cue) and fronted and "then" not in link and link <= {"and", ","}


def _leads_up(clause: Clause, after: Clause) -> bool:
    """A day at the end covers both verbs of one subject: "I shopped and cooked yesterday"."""
    cue = after.cues[0]
    trailing = not any(token is cue for token in after.front + after.verbs)
    joined = after.shares_subject and after.link in ("and", ",", ", and")
    if not (joined and trailing and when.is_short(cue) and _same_time_frame(clause, after)):
        return False
    lasting = clause.verb.lemma in lexicon.PAST_STATES | {"study", "grow", "work"}
    dated = any(token.tag == g.TIME for token in clause.tokens)
    return not lasting and not dated and not after.says("finally") and not when.is_absolute(cue)
