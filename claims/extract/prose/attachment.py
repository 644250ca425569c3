"""Give each time phrase to the clause that it dates, or to none."""

import itertools

from claims.english import lexicon
from claims.english import time_phrases as when
from claims.english import word_classes as g
from claims.english.clause import NOTHING, Clause, inner_clause_start
from claims.english.tokens import Token
from claims.extract.prose.plans import appointed_time
from claims.extract.prose.tenses import is_future, is_perfect

_MAKES_CONTENT = g.words("of about for to than dated regarding like")
_SCHEDULED = g.words("start begin end expire leave depart arrive run open close date cover say")
_RANGED = g.words("to until till through - – —")


def own_cues(clause: Clause) -> list[Token]:
    """The time phrases in the clause that say when it happened or held."""
    cues = _in_front(clause) + [token for token in clause.verbs if token.tag == g.TIME]
    in_subject = [token for token in clause.subject if token.tag == g.TIME]
    if in_subject and _subject_is_the_event(clause):
        cues += [cue for cue in in_subject if not when.is_bound(cue)]
    reach = _reach(clause, bool(cues))
    depth = 0
    for index, token in enumerate(clause.rest[:reach]):
        depth ^= token.tag == "PUQ"
        if token.tag == g.TIME and not depth and _dates_the_verb(clause, index):
            cues.append(token)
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
    if any(token.tag in g.FINITE for token in clause.subject) or clause.passive:
        return False
    return clause.verb.lemma in ("be", "go", "take", "last", "run") and (
        clause.finite.tag in g.PAST or is_future(clause)
    )


def _reach(clause: Clause, already_dated: bool) -> int:
    """How far into the rest the main verb's time phrases can lie."""
    rest = clause.rest
    inner = inner_clause_start(rest)
    if inner == len(rest) or already_dated or clause.finite.tag not in g.PAST:
        return inner
    same_time = rest[inner].word in ("when", "while")
    dated = any(token.tag == g.TIME for token in rest[:inner])
    return len(rest) if same_time and not dated else inner


def _dates_the_verb(clause: Clause, index: int) -> bool:
    phrase, before = clause.rest[index], clause.rest[:index]
    previous = before[-1] if before else NOTHING
    verb, opening = clause.verb.lemma, when.opening(phrase)
    past = clause.finite.tag in g.PAST or is_perfect(clause)
    anchored_now = when.is_behind(phrase) or when.is_around_now(phrase)
    if (previous.word in _MAKES_CONTENT and previous.tag != "AV0") or opening in ("to", "of"):
        return False
    if verb in lexicon.COVERING and not past:
        return False
    if phrase is appointed_time(clause):
        return False
    if when.is_bound(phrase):
        return _bounds_the_verb(clause, phrase, previous)
    if past and not is_future(clause):
        if when.is_ahead(phrase) or (opening in ("by", "before") and not when.is_absolute(phrase)):
            return False
        arranged = verb in lexicon.ARRANGING and any(token.tag == "TO0" for token in before)
        booked = verb in lexicon.BOOKING and (verb != "call" or clause.continues("off"))
        if arranged or (booked and previous.tag in g.NOUNS and not when.is_absolute(phrase)):
            return when.is_behind(phrase) or (anchored_now and "tonight" not in phrase.word)
        reduced = any(
            (lead.tag in g.NOUNS and _describes_noun(token, verb)) or token.word == "due"
            for lead, token in itertools.pairwise(before)
        )
        return not reduced or anchored_now
    if is_future(clause):
        return not when.is_behind(phrase)
    if verb in ("want", "need", "like", "love", "remember", "miss", "wait", "think", "look"):
        return clause.progressive and verb == "think" and not when.is_behind(phrase)
    return not when.is_behind(phrase) or not clause.verb.tag


def _describes_noun(token: Token, verb: str) -> bool:
    """True of "a book published in 1965", but not of "had the cast removed on Monday"."""
    if token.tag == "VVN":
        return verb not in ("have", "get")
    return token.tag == "VVG" and token.lemma in _SCHEDULED


def _bounds_the_verb(clause: Clause, phrase: Token, previous: Token) -> bool:
    """Whether "since…", "for…", "from…" or "until…" bounds the verb and not a noun."""
    verb, opening = clause.verb.lemma, when.opening(phrase)
    if opening == "as":
        return True
    if verb in lexicon.COVERING:
        return False
    lasting = verb in lexicon.STATIVE or clause.progressive or clause.passive
    if opening == "since":
        return is_perfect(clause) or not clause.verb.tag or (lasting and _is_personal(clause))
    if verb in lexicon.BOOKING:
        return clause.passive and not is_perfect(clause) and clause.finite.tag not in g.PAST
    if opening == "for":
        return when.is_duration(phrase)
    if when.is_onset(phrase) and opening != "from":
        return clause.finite.tag not in g.PAST or lasting
    if opening == "from" and _RANGED.isdisjoint(phrase.word.split()):
        return lasting and not when.is_behind(phrase) and clause.finite.tag not in g.PAST
    after_object = previous.tag in ("NN2", "NN0") and clause.finite.tag in g.PAST
    return lasting or not after_object


def _is_personal(clause: Clause) -> bool:
    return clause.finite.tag not in g.PAST or clause.verb.lemma in lexicon.PAST_STATES


def _one_time(cues: list[Token]) -> list[Token]:
    """A clause has one time. After "Yesterday…", a later "in March" belongs to something else."""
    if len(cues) < 2:
        return cues
    points = [cue for cue in cues if not when.is_bound(cue)]
    if len(points) < 2:
        return cues
    return [cue for cue in cues if cue is points[0] or when.is_bound(cue)]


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
    if not _same_time_frame(before, clause) or any(t.tag == g.TIME for t in clause.tokens):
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
    if when.is_short(cue):
        joined = clause.shares_subject or "and" in link
        return joined or fronted or clause.subject[0].word in ("i", "we")
    return not when.is_bound(cue) and fronted and "then" not in link and link <= {"and", ","}


def _leads_up(clause: Clause, after: Clause) -> bool:
    """In "I accepted the transfer and moved today", both were today."""
    cue = after.cues[0]
    trailing = not any(token is cue for token in after.front + after.verbs)
    joined = after.shares_subject and after.link in ("and", ",", ", and")
    if not (joined and trailing and when.is_short(cue) and _same_time_frame(clause, after)):
        return False
    lasting = clause.verb.lemma in lexicon.PAST_STATES | {"study", "grow", "work"}
    dated = any(token.tag == g.TIME for token in clause.tokens)
    return not lasting and not dated and not after.says("finally") and not when.is_absolute(cue)
