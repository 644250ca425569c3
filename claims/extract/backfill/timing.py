"""A stored claim's tense and aspect, given the time phrases that date it."""

from collections.abc import Sequence

from claims.dating.relation import Relation
from claims.dating.timing import Aspect, Tense, Timing
from claims.english import word_classes as g
from claims.extract.backfill import lexicon
from claims.extract.backfill.attachment import names_any
from claims.extract.backfill.outline import Outline
from claims.extract.backfill.phrases import When
from claims.extract.backfill.verbs import Verbs, is_adverb, word_at

Form = tuple[Tense, Aspect]

_PLAN = Tense.FUTURE, Aspect.EVENT
_HOLDS = Tense.PRESENT, Aspect.STATE
_LASTING = {Relation.SINCE, Relation.UNTIL, Relation.FROM, Relation.RANGE, Relation.THROUGHOUT}
_ONGOING = {Relation.SINCE, Relation.DURATION}
_COUNTS = g.words("twice once times several many few multiple")


def timing_of(outline: Outline, times: Sequence[When]) -> Timing | None:
    """None where the words assert nothing of that time: a wish, a birthday, a habit."""
    verbs = outline.verbs
    others = [time for time in times if time.relation is not Relation.AS_OF]
    relations = {time.relation for time in others}
    if verbs is None:
        lasting = not others or relations & (_LASTING | _ONGOING)
        due = relations == {Relation.BY} or any(token.word == "due" for token in outline.own)
        form: Form | None = (Tense.NONE, Aspect.STATE if lasting else Aspect.EVENT)
        form = _PLAN if due else form
    elif verbs.modal in ("may", "might", "could", "would") and others:
        form = None
    elif verbs.tense is Tense.PRESENT:
        form = _present(outline, verbs, others) if others else _HOLDS
    elif verbs.tense is Tense.FUTURE:
        form = Tense.FUTURE, Aspect.STATE if relations & _LASTING else Aspect.EVENT
    else:
        form = _bygone(outline, verbs, others)
    if form is None:
        return None
    negated = bool(verbs and verbs.negated)
    return Timing(*form, tuple(time.text for time in times), negated=negated)


def is_plan(outline: Outline, verbs: Verbs) -> bool:
    """Whether its verb alone looks ahead: "plans to", "is due", "must"."""
    own = [token for token in outline.own if not is_adverb(token)]
    first, second = word_at(own, 0), word_at(own, 1)
    if verbs.modal in ("must", "should") or verbs.lemma in lexicon.INTENDING:
        return True
    if verbs.lemma in lexicon.OBLIGED:
        return first.word == "to" and second.tag not in g.DETERMINERS
    if verbs.lemma == "set" and first.tag == g.TIME and first.word.startswith("in "):
        return False  # a story's setting
    if verbs.lemma == "be":
        aim = names_any(outline.subject[-1:], g.words("goal plan aim target deadline"))
        return first.word in ("due", "set") or (first.word, second.word) == ("about", "to") or aim
    return verbs.lemma in lexicon.ARRANGED and (verbs.passive or verbs.progressive)


def _present(outline: Outline, verbs: Verbs, times: Sequence[When]) -> Form | None:
    relations, verb = {time.relation for time in times}, verbs.lemma
    if verb in lexicon.WISHING or names_any(outline.subject[-1:], lexicon.ANNIVERSARIES):
        return None
    if relations & _ONGOING and not relations - _ONGOING:
        return None if is_plan(outline, verbs) or _is_a_change(outline, verbs) else _HOLDS
    if is_plan(outline, verbs):
        return Tense.FUTURE, Aspect.STATE if relations & _LASTING else Aspect.EVENT
    if relations & _LASTING:
        travels = verbs.progressive and verb in lexicon.TIMETABLED | {"visit"}
        return (
            (Tense.FUTURE, Aspect.STATE) if travels and Relation.UNTIL not in relations else _HOLDS
        )
    if any(isinstance(t, When) and t.relation is Relation.RECURRING for t in outline.own):
        return None
    if _is_timetabled(outline, verbs):
        return _PLAN
    if all(g.words("today this").intersection(time.word.split()) for time in times):
        return _HOLDS
    logged = any(token is times[0] for token in outline.front) and not outline.subject
    return (Tense.PAST, Aspect.EVENT) if logged and verb not in lexicon.STATIVE else None


def _is_a_change(outline: Outline, verbs: Verbs) -> bool:
    """ "Sales are up 4% since May" measures from May. It has not held since then."""
    first = word_at(outline.own, 0)
    compared = first.word in ("up", "down") and word_at(outline.own, 1).tag == "CRD"
    return verbs.lemma == "be" and (compared or first.tag == "AJC")


def _is_timetabled(outline: Outline, verbs: Verbs) -> bool:
    verb = verbs.lemma
    if verbs.modal:
        return False
    if verbs.progressive:
        return verb not in lexicon.PONDERING
    if verb == "have":
        return names_any(outline.own, lexicon.OCCASIONS)
    if verb == "be":
        opens = word_at(outline.own, 0)
        away = (
            opens.word in ("in", "at", "away", "off", "back", "out")
            and outline.own[-1].tag == g.TIME
        )
        dated = opens.tag == g.TIME or away
        return dated and (
            names_any(outline.subject, lexicon.OCCASIONS) or opens.word.startswith("on ")
        )
    if verbs.passive:
        return verb in ("hold", "book", "invite", "register")
    return verb in lexicon.TIMETABLED


def _bygone(outline: Outline, verbs: Verbs, times: Sequence[When]) -> Form | None:
    relations, verb = {time.relation for time in times}, verbs.lemma
    stative = verb in lexicon.STATIVE and not (verbs.passive and verb in ("hold", "run"))
    lasting = verbs.progressive or stative
    if times and verb == "be" and word_at(outline.own, 0).word in ("due", "supposed", "meant"):
        return None
    if verbs.tense is Tense.PERFECT and relations & _ONGOING:
        return verbs.tense, Aspect.STATE if _goes_on(outline, verbs) else Aspect.EVENT
    if not times:  # as of
        visited = verb in ("attend", "run", "lead", "serve", "speak") and not verbs.progressive
        if verbs.tense is Tense.PERFECT and not verbs.progressive:
            lasting = stative and not _is_counted(outline)
        done = verb == "be" and word_at(outline.own, 0).word in ("complete", "done", "finished")
        holds = (lasting and not (visited or done)) or verbs.negated
        return verbs.tense, Aspect.STATE if holds else Aspect.EVENT
    if relations & _LASTING:
        if Relation.SINCE in relations and not lasting:
            return None
        between = "between" in times[0].word.split()[:3] or Relation.UNTIL in relations
        return verbs.tense, Aspect.STATE if lasting or not between else Aspect.EVENT
    return verbs.tense, Aspect.STATE if verb in ("live", "reside") else Aspect.EVENT


def _goes_on(outline: Outline, verbs: Verbs) -> bool:
    """True of "has run the club since", and false of "has run three marathons since"."""
    verb = verbs.lemma
    habit = any(isinstance(t, When) and t.relation is Relation.RECURRING for t in outline.own)
    if verbs.progressive or verbs.negated or habit or verb in ("own", "know", "hold", "manage"):
        return True
    if _is_counted(outline) or (verb == "be" and word_at(outline.own, 0).word == "to"):
        return False
    return verb not in lexicon.ACHIEVEMENTS or (
        verbs.passive and verb in ("close", "break", "retire", "open", "fix")
    )


def _is_counted(outline: Outline) -> bool:
    opening = [token for token in outline.own if token.word not in ("over", "about", "in", "at")]
    counted = word_at(opening, 0).tag == "CRD" and word_at(opening, 0).word != "one"
    return counted or any(token.word in _COUNTS for token in outline.own)
