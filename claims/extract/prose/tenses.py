"""Read a clause's tense and aspect from its verb group, and how soon its state lapses."""

from claims.dating.timing import Aspect, Tense, Timing
from claims.english import lexicon
from claims.english import time_phrases as when
from claims.english import word_classes as g
from claims.english.clause import NOTHING, Clause, head, names_any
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
    obliged = verb.lemma in ("need", "have", "want", "hope") and clause.continues("to")
    if (obliged and finite is verb) or finite.word in ("must", "should"):
        times = [token for token in clause.tokens if token.tag == g.TIME]
        wished = verb.lemma in ("want", "hope")
        return any(_is_to_come(time) and not (wished and when.is_long(time)) for time in times)
    return verb.lemma == "be" and clause.continues("about to", "due", "off to")


def _is_to_come(time: Token) -> bool:
    due = when.opening(time) in ("by", "before") or when.is_absolute(time)
    return due or when.is_ahead(time) or (when.is_short(time) and not when.is_behind(time))


def timing_of(clause: Clause, verb: str = "") -> Timing:
    """`verb` is the verb group as it was written."""
    tense = tense_of(clause)
    cues = tuple(cue.text for cue in clause.cues)
    aspect = Aspect.EVENT if clause.logged else aspect_of(clause, tense)
    if clause.logged and tense is not Tense.PERFECT:
        tense = Tense.PAST
    negated = clause.negated or any(token.word == "longer" for token in clause.verbs)
    return Timing(tense, aspect, cues, verb, negated, clause.logged)


def tense_of(clause: Clause) -> Tense:
    finite = clause.finite
    if not finite.tag:
        due = any(when.opening(cue) == "by" for cue in clause.cues) or clause.says("due")
        return Tense.FUTURE if due and clause.cues else Tense.NONE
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
    verb = clause.verb.lemma
    if when.is_ahead(points[0]) or points[0].word.endswith(("tonight", "weekend")):
        return True
    if not all(map(when.is_around_now, points)):
        return _is_timetabled(clause, points[0])
    if verb in ("be", "have"):
        noun = head(clause.object if verb == "have" else clause.subject)
        return noun.lemma in lexicon.OCCASIONS - {"day", "date", "goal", "room", "table"}
    if clause.says("still"):  # "It still works today"
        return False
    return verb in lexicon.APPOINTED or (verb not in lexicon.STATIVE and not clause.progressive)


def _is_timetabled(clause: Clause, time: Token) -> bool:
    """True of "The lease ends in June", and not of "I usually ski in February"."""
    verb = clause.verb.lemma
    if clause.finite.tag == "VM0" or clause.says("usually", "always", "often", "every", "each"):
        return False
    if clause.progressive:
        return verb not in lexicon.PONDERING or when.is_short(time)
    if verb == "have":
        return names_any(clause.own, lexicon.OCCASIONS) or when.is_short(time)
    if verb == "be":
        away = not clause.own or clause.continues("in", "at", "away", "off", "back", "out", "on")
        return away and (names_any(clause.subject, lexicon.OCCASIONS) or when.is_short(time))
    if clause.passive:
        return clause.says("getting") or verb in ("hold", "book", "invite", "register")
    return verb in lexicon.TIMETABLED | lexicon.APPOINTED


def _starts_later(cue: Token) -> bool:
    """With a year, the resolver can see for itself which side of today it is."""
    settled = when.is_behind(cue) or when.is_around_now(cue) or when.is_absolute(cue)
    onset = when.is_onset(cue) and not settled
    return onset or (when.is_ahead(cue) and when.opening(cue) == "from")


def aspect_of(clause: Clause, tense: Tense) -> Aspect:
    """ "Moved in May" is an event, "have lived here since May" a state, "is my sister" timeless."""
    verb = clause.verb.lemma
    as_of = any(when.opening(cue) == "as" for cue in clause.cues)
    bounded = any(when.is_bound(cue) and when.opening(cue) != "as" for cue in clause.cues)
    yearly = names_any(clause.subject[-1:] if verb else clause.rest, lexicon.ANNIVERSARIES)
    if yearly and tense is not Tense.PAST and not any(map(when.has_direction, clause.cues)):
        return Aspect.TIMELESS
    if tense is Tense.NONE:
        lasting = bounded or as_of
        return Aspect.STATE if lasting else Aspect.EVENT if clause.cues else Aspect.TIMELESS
    if tense is Tense.PRESENT:
        if not clause.cues:
            return Aspect.STATE if _is_current(clause) else Aspect.TIMELESS
        near = any(when.is_around_now(cue) or not when.names_days(cue) for cue in clause.cues)
        if as_of or near or (bounded and not _measures_a_change(clause)):
            return Aspect.STATE
        logged = clause.front and clause.subject[0].start < 0  # "3 March 2024: joins Acme"
        return Aspect.EVENT if logged and verb not in lexicon.STATIVE else Aspect.TIMELESS
    if tense is Tense.PERFECT:
        ongoing = clause.progressive or (verb == "be" and not clause.continues("to"))
        lasting = bounded or (as_of and verb in lexicon.STATIVE)
        return Aspect.STATE if ongoing or (lasting and _goes_on(clause)) else Aspect.EVENT
    lasting = verb in lexicon.STATIVE or clause.progressive
    if as_of and not bounded and tense is Tense.PAST:
        done = clause.continues("complete", "done", "finished") or verb in ("attend", "run", "take")
        return Aspect.STATE if (lasting and not done) or clause.negated else Aspect.EVENT
    return Aspect.STATE if (bounded and lasting) or verb in ("live", "reside") else Aspect.EVENT


def _measures_a_change(clause: Clause) -> bool:
    """ "Sales are up 4% since May" measures from May. It has not held since then."""
    first, second = [*clause.own[:2], NOTHING, NOTHING][:2]
    compared = first.tag == "AJC" or (first.word in ("up", "down") and second.tag == "CRD")
    return clause.verb.lemma == "be" and compared


def _goes_on(clause: Clause) -> bool:
    """True of "has run the club since", and false of "has run three marathons since"."""
    verb = clause.verb.lemma
    if clause.negated or clause.says("every") or verb in ("own", "know", "hold", "manage", "have"):
        return True
    opening = [token for token in clause.own if token.word not in ("over", "about", "in", "at")]
    counted = bool(opening) and opening[0].tag == "CRD" and opening[0].word != "one"
    if counted or clause.says("twice", "once", "times", "several", "many", "few") or verb == "be":
        return False
    return verb not in lexicon.ACHIEVEMENTS or clause.passive


def _is_current(clause: Clause) -> bool:
    """Whether a present tense tells how things stand now, as against how they always are."""
    subject, verb = clause.subject, clause.verb.lemma
    verb = "have" if clause.verb.word == "got" else verb  # "have got"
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
    is_a_stay = verb in ("visit", "stay") and clause.progressive
    if is_a_stay or (verb == "be" and said & {"hospital", "away"}):
        return Lapse.FOR_NOW if is_perfect(clause) else Lapse.WHEREABOUTS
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
