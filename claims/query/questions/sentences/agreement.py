"""The one test of an answer: whether a clause has the question's actor, act and object.

Each clause of a sentence that has the act or the object is tried, and the best one counts.
"""

from dataclasses import dataclass, replace

from claims.english import word_classes as g
from claims.extract.statement import OWNER
from claims.query.questions.sentences.actors import is_actor, is_anothers, is_of_a_thing, is_owner
from claims.query.questions.sentences.acts import GENERAL, act_at
from claims.query.questions.sentences.clauses import Clause
from claims.query.questions.sentences.differences import Fit, Trial, difference
from claims.query.questions.sentences.gist import SETTINGS
from claims.query.questions.sentences.placing import Placed
from claims.query.questions.sentences.stance import Stance, stance_of
from claims.query.questions.vocabulary import is_among, is_past_form

_ELSEWHERE = 0.9  # of a share, if the setting is only in another sentence
_NEED_AN_OBJECT = GENERAL | {"have", "do", "take"}


@dataclass(frozen=True, slots=True)
class Agreement:
    fit: Fit
    share: float  # of the question's words, by weight and nearness
    clause: Clause
    focus: int  # the token of the act, or else of the object
    thing: int | None  # the token of the object
    differs: str = ""  # why it is not the same, to follow "it"
    by_actor: bool = True
    has_act: bool = False
    stance: Stance = Stance.TOLD


def compare(placed: Placed) -> Agreement | None:
    """None if the sentence has no telling word of the question."""
    found = [*map(_agreement, _trials(placed)), *_in_its_setting(placed)]
    return max(found, key=lambda a: (a.fit, a.stance is Stance.TOLD, a.has_act), default=None)


def _trials(placed: Placed) -> list[Trial]:
    if not placed.bears_on_it:
        return []
    parsed = placed.sentence.parsed
    things = placed.places[placed.thing] if placed.thing else []
    trials = [Trial(placed, parsed.telling_of(thing), None, thing) for thing in things]
    for act in placed.acts:
        clause = parsed.clause_at(act)
        thing = next((at for at in things if at != act and at in parsed.reach(clause)), None)
        if thing is None and placed.takes_pronoun(act):  # "The seat was high, so I lowered it"
            thing = next((at for at in things if at < act and not parsed.preposition(at)), None)
        trial = Trial(placed, clause, act, thing)
        is_own = act in placed.own_acts and not (placed.gist.has_light_act and clause.verb != act)
        describes = is_past_form(parsed.words[act]) and parsed.tag(act - 1) in ("AT0", "DPS")
        if ((is_own and not describes) or _stands_in(trial)) and (thing is not None or not things):
            trials = [*(one for one in trials if one.act is not None or one.thing != thing), trial]
    is_reply = any(map(placed.says, placed.gist.things)) or placed.own_acts or not placed.acts
    return trials or ([Trial(placed, parsed.clause_at(0), None, None)] if is_reply else [])


def _stands_in(trial: Trial) -> bool:
    """ "Got" stands for "bought" in "got a red bike", and not in "got tired" or "got on a bike"."""
    parsed, clause, verb, thing = trial.parsed, trial.clause, trial.focus, trial.thing
    is_reversed = parsed.is_passive(clause) and not (trial.gist.passive or thing in clause.subject)
    if clause.verb != verb or is_reversed:
        return False
    if act_at(parsed.words, verb)[1] > verb:
        return True
    if not is_among(parsed.words[verb], _NEED_AN_OBJECT):
        # With no object to go by, "When did we launch?" is not met by "Started the week".
        is_bare = trial.gist.when and not trial.gist.things
        return not (is_bare and parsed.tag(verb + 1) in (g.DETERMINERS | {"NP0"}) - {"DPS"})
    if thing is None:
        return bool(trial.gist.things)  # "I got it"
    return thing in clause.antecedent or (thing in clause.rest and not parsed.preposition(thing))


def _agreement(trial: Trial) -> Agreement:
    placed, clause, thing = trial.placed, trial.clause, trial.thing
    share = placed.share(has_act=any(at in clause.tokens for at in placed.acts))
    found = Agreement(Fit.OTHER, share, clause, trial.focus, thing, "is about someone else", False)
    by_actor = _is_by_actor(trial)
    is_anybodys = is_of_a_thing(placed.sentence, clause) and thing not in clause.subject
    if not by_actor and (trial.gist.owns or not is_anybodys):
        return found
    fit, differs = difference(trial)
    if fit is Fit.SAME and not by_actor:
        fit, differs = Fit.NEAR, f"is about “{placed.sentence.words[clause.subject[-1]]}”"
    stance, has_act = stance_of(placed.sentence, clause, thing), trial.act is not None
    return replace(found, fit=fit, differs=differs, by_actor=True, has_act=has_act, stance=stance)


def _is_by_actor(trial: Trial) -> bool:
    placed, gist, clause, thing = trial.placed, trial.gist, trial.clause, trial.thing
    sentence = placed.sentence
    if not gist.actor or (not gist.act and placed.thing and placed.thing.term.word == gist.actor):
        return True  # "Who is Meera?" is about her wherever she stands
    if gist.owns:
        owned = next((placed.places[word] for word in gist.object if word in placed.places), [])
        nearest = min(owned, key=lambda at: abs(at - (thing or 0)), default=thing)
        return is_owner(gist, sentence, clause, nearest)
    if trial.act is not None and trial.parsed.is_noun(trial.act):
        return is_owner(gist, sentence, clause, trial.act)  # who marries has a wedding of their own
    is_theirs = gist.is_theirs or gist.is_of_having
    if is_theirs and thing is not None and is_anothers(gist, sentence, thing):
        return False
    return is_actor(gist, sentence, clause, thing)


def _in_its_setting(placed: Placed) -> list[Agreement]:
    """For "…share a room in Laredo?", the town may be named anywhere in the entry."""
    gist, sentence, parsed = placed.gist, placed.sentence, placed.sentence.parsed
    entry = sentence.turn.entry  # one of several days has as many settings
    mates = [sentence.turn] if entry and entry[0] < entry[1] else sentence.turn.mates
    known = (placed.says(w) or any(map(w.is_in, mates)) for w in gist.setting)
    if not (gist.setting and all(known)):
        return []
    rest = Placed(gist.without(gist.setting), sentence)
    is_slight = gist.has_light_act and gist.actor == OWNER and not rest.gist.things
    if is_slight and not all(map(placed.says, gist.setting)):
        return []  # too little is left to tell one time from another

    def is_another_setting(at: int) -> bool:
        governs = parsed.preposition(at) if parsed.is_noun(at) and at not in placed.taken else ""
        return governs in (SETTINGS if parsed.tags[at] == "NP0" else gist.setting.values())

    found = (_agreement(one) for one in _trials(rest) if one.act is not None)
    return [
        replace(one, share=one.share * _ELSEWHERE)
        for one in found
        if one.fit is Fit.SAME and not any(map(is_another_setting, one.clause.tokens))
    ]
