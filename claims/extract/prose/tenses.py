"""Read a clause's tense and aspect from its verb group, and how soon its state lapses."""

from claims.dating.timing import Aspect, Tense
from claims.english import lexicon
from claims.english import time_phrases as when
from claims.english import word_classes as g
from claims.english.clause import Clause, head
from claims.english.tokens import Token
from claims.extract.prose.speaker import is_name, is_person, is_speaker
from claims.extract.statement import Lapse

_FIXED_FACTS = g.words("birthday anniversary name reference number code id password birthplace")


def is_perfect(clause: Clause) -> bool:
    finite = clause.finite
    if finite.lemma != "have" or finite is clause.verb:
        return False
    return not (clause.verb.word == "got" and finite.tag != "VHD")


def is_future(clause: Clause) -> bool:
    """Whether the verbs alone put it in the future."""
    finite, verb = clause.finite, clause.verb
    if finite.word in ("will", "shall"):
        return True
    if finite.tag in g.PAST:
        return False
    infinitive = len(clause.own) > 1 and clause.own[1].tag in g.INFINITIVES | {"VVB"}
    if verb.word == "going" and clause.continues("to") and infinitive:
        return True
    if verb.lemma in lexicon.INTENDING and (clause.continues("to", "on") or clause.progressive):
        return True
    if clause.says("looking forward to", "can not wait for", "can not wait to", "excited for"):
        return any(token.tag == g.TIME and not when.is_behind(token) for token in clause.rest)
    if verb.lemma in ("need", "have") and clause.continues("to") and finite is verb:
        return any(when.is_ahead(token) for token in clause.rest if token.tag == g.TIME)
    return verb.lemma == "be" and clause.continues("about to", "due", "off to")


def tense_of(clause: Clause) -> Tense:
    finite = clause.finite
    if not finite.tag:
        return Tense.NONE
    if is_future(clause):
        return Tense.FUTURE
    if finite.tag in g.PAST or finite.word == "could":
        return Tense.PAST
    if is_perfect(clause):
        return Tense.PERFECT
    return Tense.FUTURE if _is_arranged(clause) else Tense.PRESENT


def _is_arranged(clause: Clause) -> bool:
    """A present tense with a time that is not now: "My flight is on Sunday"."""
    points = [cue for cue in clause.cues if when.names_days(cue) and not when.is_bound(cue)]
    if not points:
        return any(map(_starts_later, clause.cues))
    if not all(map(when.is_around_now, points)) or points[0].word.endswith(("tonight", "weekend")):
        return True
    verb = clause.verb.lemma
    if verb in ("be", "have"):
        noun = head(clause.object if verb == "have" else clause.subject)
        return noun.lemma in lexicon.OCCASIONS | {"flight", "train"}
    return verb in lexicon.APPOINTED or (verb not in lexicon.STATIVE and not clause.progressive)


def _starts_later(cue: Token) -> bool:
    """With a year, the resolver can see for itself which side of today it is."""
    settled = when.is_behind(cue) or when.is_around_now(cue) or when.is_absolute(cue)
    onset = when.is_onset(cue) and not settled
    return onset or (when.is_ahead(cue) and when.opening(cue) == "from")


def aspect_of(clause: Clause, tense: Tense) -> Aspect:
    verb = clause.verb.lemma
    bounded = any(when.is_bound(cue) and when.opening(cue) != "as" for cue in clause.cues)
    if (
        verb == "be"
        and head(clause.subject).lemma in ("birthday", "anniversary")
        and (tense is not Tense.PAST)
        and (not any(map(when.is_ahead, clause.cues)))
    ):
        return Aspect.TIMELESS
    if tense is Tense.NONE:
        return Aspect.STATE if bounded else Aspect.EVENT if clause.cues else Aspect.TIMELESS
    if tense is Tense.PRESENT:
        return Aspect.STATE if clause.cues or _is_current(clause) else Aspect.TIMELESS
    if tense is Tense.PERFECT:
        ongoing = clause.progressive or (verb == "be" and not clause.continues("to"))
        lasting = verb in lexicon.STATIVE or clause.passive or clause.negated
        return Aspect.STATE if ongoing or (bounded and lasting) else Aspect.EVENT
    if bounded and (verb in lexicon.STATIVE or clause.progressive):
        return Aspect.STATE
    return Aspect.STATE if verb in ("live", "reside") else Aspect.EVENT


def _is_current(clause: Clause) -> bool:
    """Whether a present tense tells how things stand now, as against how they always are."""
    subject, verb = clause.subject, clause.verb.lemma
    if clause.finite.tag == "VM0" or (verb in lexicon.MENTAL and not clause.progressive):
        return False
    if verb == "be" and _is_identity(clause):
        return False
    if subject[0].tag in ("PNP", "DT0", "EX0") and subject[0].word not in g.SUBJECT_PRONOUNS:
        return False
    if is_speaker(subject) or clause.progressive:
        return True
    if any(token.word in lexicon.NOWADAYS for token in clause.tokens) or _has_condition(clause):
        return True
    mine = subject[0].word in ("my", "our") or any(token.tag == "POS" for token in subject)
    if mine and verb in ("be", "have"):
        return True
    ours = mine or head(subject).lemma in lexicon.PROJECTS
    return ((is_person(subject) or ours) and verb in lexicon.PERSONAL) or (
        is_person(subject) and verb in ("be", "have") and _describes_person(clause)
    )


def _describes_person(clause: Clause) -> bool:
    said = {token.word for token in clause.own}
    known = lexicon.LASTING_QUALITIES | lexicon.ROLES | lexicon.TRIPS | {"leave"}
    return not said.isdisjoint(known) or head(clause.subject).lemma in lexicon.PEOPLE


def _is_identity(clause: Clause) -> bool:
    """Kinship, names and origins do not change."""
    complement = clause.object
    if head(complement).lemma in lexicon.KIN | {"friend"} or clause.continues("from", "originally"):
        return True
    noun = head(clause.subject).lemma
    named = bool(complement) and all(map(is_name, complement))
    return noun in _FIXED_FACTS or (noun in lexicon.KIN and named)


def _has_condition(clause: Clause) -> bool:
    if clause.verb.lemma not in ("be", "have") and not clause.passive:
        return clause.verb.lemma in ("hurt", "fail", "leak", "ache")
    said = {token.word for token in [clause.verb, *clause.own[:3]]}
    generic = clause.subject[0].tag in ("NN1", "NN2", "VVG") and len(clause.own) > 3
    return not generic and not said.isdisjoint(lexicon.STATUSES | lexicon.ILLNESSES)


def lapse_of(clause: Clause) -> Lapse:
    """For a state in no slot."""
    verb = clause.verb.lemma
    said = {token.word for token in clause.verbs + clause.own}
    if clause.says(*lexicon.FOR_NOW):
        return Lapse.FOR_NOW
    if said & lexicon.LASTING_QUALITIES or said & {"chronic", "always", "every", "daily"}:
        return Lapse.NEVER
    if (said | {verb}) & lexicon.ILLNESSES:
        return Lapse.FOR_NOW
    if clause.says("right now", "lately") or verb in ("feel", "fail"):
        return Lapse.STATUS
    if clause.progressive:
        if (is_perfect(clause) and clause.cues) or verb in lexicon.LASTING:
            return Lapse.NEVER
        return Lapse.STATUS if verb in lexicon.MOMENTARY else Lapse.FOR_NOW
    if verb in ("need", "want", "keep") or (clause.continues("to") and verb in ("have", "get")):
        return Lapse.FOR_NOW
    if verb == "be" or (clause.passive and is_person(clause.subject)):
        return _lapse_of_being(clause, said)
    reaction = verb in ("love", "like") and clause.continues("it", "that", "this", "how", "the")
    return Lapse.STATUS if reaction or (said & lexicon.STATUSES and clause.passive) else Lapse.NEVER


def _lapse_of_being(clause: Clause, said: set[str]) -> Lapse:
    if any(when.opening(cue) in ("since", "for") for cue in clause.cues):
        return Lapse.NEVER
    if said & (lexicon.TRIPS | {"away", "abroad"}):
        return Lapse.WHEREABOUTS
    if "leave" in said:
        return Lapse.FOR_NOW
    first = next((token for token in clause.own if token.tag != "AV0"), clause.verb)
    named = first.tag in ("AT0", "DPS", "NP0", "CRD") and not clause.continues("a bit", "a little")
    if clause.continues("on") and not said & {"call", "way", "duty"}:
        return Lapse.NEVER  # a team, a medicine, a plan
    return Lapse.NEVER if named and not clause.passive else Lapse.STATUS
