"""Turn one asserted clause into its statements: the fact, and any state that it brings about."""

import re
from dataclasses import replace

from claims.dating.lexicon import MONTHS, SEASONS, WEEKDAYS
from claims.dating.placing import place
from claims.dating.timing import Aspect, Tense, Timing
from claims.english import time_phrases as when
from claims.english import word_classes as g
from claims.english.clause import NOTHING, Clause, inner_clause_start
from claims.english.parsing import parse_clause
from claims.english.tagging import lemma_of
from claims.english.tokens import Token
from claims.extract.prose import assertion, endings, plans, slots, tenses
from claims.extract.prose.slots.places import is_doubtful_move
from claims.extract.prose.speaker import Speaker, holder_of, is_speaker, names_in
from claims.extract.prose.terms import state_terms, terms_of
from claims.extract.prose.wording import is_quoted, phrase, write
from claims.extract.statement import Ending, Lapse, Slot, SlotName, Statement, Topic
from claims.sources.turns import Voice

_PLAINLY_PAST = re.compile(r"(?:to|yester|on \w+)day|this morning|last (?:night|week)|\w+ days ago")
_BYGONE = ("when", "once", "originally", "back then", "at the time", "as a child", "as a kid")
# "I moved to Berlin" and "I joined Acme" are as often a life story as they are news.
_LIFE_STORY = frozenset(SlotName) - {SlotName.HOST, SlotName.MANAGER, SlotName.TEAM}
_DANGLING = g.words("CJT PRF AT0 VBI")  # "It follows from the fact that", with a list below
_NAMED_TIMES = {*SEASONS, *MONTHS, *WEEKDAYS}
_TAKES_A_TIME = g.words("take enjoy love start end finish")
_OF_DEGREE = g.words("nearly almost about around roughly only even especially mostly")
_CONTRADICTS = (Tense.FUTURE, Tense.NONE)


def statements_of(clause: Clause, speaker: Speaker, sentence: str) -> list[Statement]:
    """ "I moved to Oslo today" gives the move, and the state "The user lives in Oslo".

    Spans are offsets into the sentence, and `turn` is left empty.
    """
    fact = _fact(clause, speaker, sentence)
    timing = fact.timing
    if endings.is_no_longer(clause) and timing.tense is not Tense.PAST:
        over = replace(timing, aspect=Aspect.EVENT, negated=True)
        holder = endings.whose(clause, speaker) or fact.holder
        return [
            replace(fact, timing=over, holder=holder, ending=endings.no_longer(clause, speaker))
        ]
    if arranged := plans.with_plan(fact, clause, speaker):
        return arranged
    if assertion.is_decision(clause, speaker):
        return _decision(fact, clause, speaker)
    if called_off := endings.called_off(clause):
        return [replace(fact, timing=Timing(Tense.PERFECT, Aspect.EVENT), ending=called_off)]
    if not timing.negated and timing.tense not in _CONTRADICTS:
        happened = timing.tense is not Tense.PRESENT
        clause = _carried_out(clause)
        if happened or clause.verb.lemma in ("be", "feel") or clause.passive:
            fact = _with_ending(fact, clause, speaker)
        if happened and not (clause.progressive or timing.aspect is Aspect.STATE):
            changes = slots.fillings(slots.CHANGES, clause, speaker)
            if (
                changes
                and changes[0].slot == SlotName.RESIDENCE
                and is_doubtful_move(clause, speaker)
            ):
                return [replace(fact, ending=Ending((), SlotName.RESIDENCE, unsure=True))]
            if changes:
                return [fact, *_results(fact, changes, clause, speaker)]
        holds = timing.tense is Tense.PRESENT or (
            timing.tense is Tense.PERFECT and timing.aspect is Aspect.STATE
        )
        if holds and not fact.ending and (found := slots.fillings(slots.STATES, clause, speaker)):
            return _states(fact, found, clause, speaker)
    if fact.ending and timing.aspect is Aspect.STATE:
        fact = replace(fact, lapse=Lapse.STATUS)
    dated = any(when.names_days(cue) for cue in clause.cues)
    dated = dated and clause.subject[0].word != "you"
    dated = dated and not assertion.is_about_the_code(clause, speaker)
    no_statement = speaker.voice is Voice.JOURNAL and (
        _leads_into_a_list(clause, sentence) or _is_a_title(clause)
    )
    if no_statement and not (dated or clause.logged or clause.label):
        return []
    keep = (
        dated
        or clause.logged
        or clause.label
        or fact.ending
        or assertion.is_worth_keeping(clause, speaker)
    )
    return [fact] if keep else []


def _carried_out(clause: Clause) -> Clause:
    """ "Had to cancel", "managed to sell" and "ended up moving" say that it was done."""
    own = [token for token in clause.rest if token.tag != g.TIME]
    frame = (clause.verb.word, own[0].word if own else "")
    if len(own) < 2 or frame not in (("had", "to"), ("managed", "to"), ("ended", "up")):
        return clause
    verb = replace(
        own[1], tag="VVD", lemma=lemma_of(own[1].word, "VVG" if frame[1] == "up" else "VVI")
    )
    return replace(clause, verbs=[verb], rest=own[2:])


def _fact(clause: Clause, speaker: Speaker, sentence: str) -> Statement:
    spoken = [token for token in clause.verbs if token.start >= 0 and token.tag != g.TIME]
    start = spoken[0].start if spoken else 0
    if clause.subject[-1].end == start:
        start = clause.subject[-1].start  # "I'm staying"
    timing = tenses.timing_of(clause, sentence[start : spoken[-1].end] if spoken else "")
    said = (clause.written or clause.tokens) + clause.comment
    return Statement(
        "",
        *clause.span,
        _text(said, clause, timing, speaker, sentence),
        timing,
        subjects=_subjects(said + clause.subject, speaker),
        holder=holder_of(clause, speaker),
        terms=state_terms(clause),
        lapse=tenses.lapse_of(clause) if timing.aspect is Aspect.STATE else Lapse.NEVER,
    )


def _text(
    said: list[Token], clause: Clause, timing: Timing, speaker: Speaker, sentence: str
) -> str:
    stale = [c for c in clause.cues if _goes_stale(c, said, clause) and not _is_hedged(c, said)]
    if stale and not speaker.stored and _is_placed(timing, stale, speaker):
        said = [
            kept
            for token in said
            for kept in (_left_of(token, said) if any(token is cue for cue in stale) else [token])
        ]
    text = write(said, speaker)
    if _leads_into_a_list(clause, sentence) and text.endswith("."):
        text = f"{text[:-1]}…"
    if clause.label:
        text = f"{clause.label}: {text[text.index('“') :] if is_quoted(text) else text}"
    # With its subject left out, a line under someone's name would read as the owner's.
    unnamed = speaker.name and clause.subject[0].start < 0 and is_speaker(clause.subject)
    return f"{speaker.name}: {text}" if unnamed and speaker.name not in text else text


def _is_hedged(cue: Token, said: list[Token]) -> bool:
    """True of the time in "over the last month or two", whose "or two" could not stand alone."""
    after = [token.word for token in said if token.start >= cue.end][:2]
    return cue.start >= 0 and after in (["or", "two"], ["or", "so"], ["or", "three"])


def _left_of(cue: Token, said: list[Token]) -> list[Token]:
    """The "late" of "worked late on Monday" says how, and stays when the day is dropped."""
    word = when.opening(cue)
    if word not in ("early", "late") or cue is said[0] or not when.is_short(cue):
        return []
    return [Token(word, word, "AV0", cue.start, cue.start + len(word), word)]


def _is_a_title(clause: Clause) -> bool:
    """True of "Rest Teaches Us To Work"."""
    said = [token.text for token in clause.tokens if token.text.isalpha() and token.start >= 0]
    return len(said) > 3 and all(map(str.istitle, said))


def _leads_into_a_list(clause: Clause, sentence: str) -> bool:
    """True of "Added links to:"."""
    last = (clause.comment or clause.written or clause.tokens)[-1]
    return sentence.endswith(f"{last.text}:") or (
        last.tag in _DANGLING and last.end == len(sentence)
    )


def _is_placed(timing: Timing, cues: list[Token], speaker: Speaker) -> bool:
    """A cue that dates nothing stays in the text. Most are too plain to need resolving twice."""
    plain = (
        timing.tense is Tense.PAST
        and len(timing.cues) == 1
        and _PLAINLY_PAST.fullmatch(cues[0].word)
    )
    return bool(speaker.today and plain) or place(timing, speaker.today).anchor is not None


def _subjects(tokens: list[Token], speaker: Speaker) -> tuple[str, ...]:
    speaks = speaker.name and any(token.word in g.FIRST_PERSON for token in tokens)
    return tuple(dict.fromkeys([speaker.name] * bool(speaks) + names_in(tokens)))


def _goes_stale(cue: Token, said: list[Token], clause: Clause) -> bool:
    """A relative cue leaves the text, unless the sentence needs it: "The flight is on Sunday"."""
    at = next((index for index, token in enumerate(said) if token is cue), None)
    if at is None or not when.names_days(cue) or when.is_absolute(cue):
        return False
    before, after = said[at - 1] if at else NOTHING, [*said, NOTHING][at + 1]
    if after.start == cue.end and after.tag == "AT0":
        return False  # "Thursday's scan"
    supplied = clause.subject[0].word == "it" and clause.subject[0].start < 0
    modified = (
        after.tag in g.PREPOSITIONS and clause.subject[-1].tag != "PNP"
    )  # "This week at work"
    is_before_its_verb = after is clause.finite and before.tag in ("PUN", "CJC")
    is_subject = (not at and (supplied or modified)) or (is_before_its_verb and after.lemma == "be")
    takes_it = before.lemma in _TAKES_A_TIME and when.opening(cue) in ("the", "this")
    is_object = before.tag in g.VERBS and (takes_it or before.lemma in ("spend", "miss", "skip"))
    # "Took today off", "hosting Christmas".
    named = cue.text[0].isupper() and (when.opening(cue) not in WEEKDAYS or before.tag == "VVG")
    is_object = is_object or (before.tag[:2] == "VV" and (named or _is_taken_off(said[at:])))
    is_complement = (
        clause.verb.lemma == "be"
        and before.tag in g.VERBS | g.ADVERBS
        and all(t.tag in g.ADVERBS for t in clause.own)
    )
    governed = (
        before.tag in g.PREPOSITIONS | {"CJS"}
        or before.word in ("either", "both")
        or (after.word in ("of", "and", "or") and when.opening(cue) == "the")
        or (after.word in ("and", "or") and [*said, NOTHING][at + 2].word in _NAMED_TIMES)
    )
    # Taken from the middle of a phrase, it would leave words side by side that do not belong so.
    inside = before.tag not in ("", "PUN", "CJC") and after.tag in g.NOUNS_AND_ADJECTIVES
    # "A rainy Saturday", "nearly all of Sunday".
    inside = inside or before.word in _OF_DEGREE or _ends_a_noun_phrase(said[:at])
    undirected = clause.verb is NOTHING and not when.has_direction(cue)
    limits = when.is_bound(cue) and (clause.finite.tag in g.PAST or clause.negated)
    # "Essays are due in May", "on Monday and most of today", "Shipped on Monday".
    stranded = before.word in ("due", "not") or after.tag in (g.TIME, "CRD") or len(said) < 3
    stranded = stranded or any(map(_is_another_day, said[at + 1 :]))
    needed = is_subject or is_object or is_complement or stranded
    return not (needed or governed or inside or undirected or limits)


def _ends_a_noun_phrase(before: list[Token]) -> bool:
    return len(before) > 1 and before[-2].tag in ("AT0", "DPS") and before[-1].tag == "AJ0"


def _is_another_day(token: Token) -> bool:
    return token.word in ("today", "tomorrow") or (token.tag == g.TIME and not when.is_bound(token))


def _is_taken_off(tokens: list[Token]) -> bool:
    return next((t.word for t in tokens if t.tag not in (g.TIME, "CJC")), "") == "off"


def _with_ending(fact: Statement, clause: Clause, speaker: Speaker) -> Statement:
    ending = endings.ending_of(clause, speaker)
    if ending is None:
        return fact
    if _is_bygone(clause) and not clause.says("used to"):
        return fact  # "I quit my job when I was twenty" is not about this job
    return replace(fact, ending=ending, holder=endings.whose(clause, speaker) or fact.holder)


def _is_bygone(clause: Clause) -> bool:
    """Whether it is told as long ago, with no date."""
    if any(map(when.names_days, clause.cues)) or clause.says("just", "recently", "finally"):
        return False
    long_ago = any("ago" in cue.word and "while" not in cue.word for cue in clause.cues)
    return long_ago or clause.says(*_BYGONE)


def _in_slot(fact: Statement, filling: slots.Filling, speaker: Speaker) -> Statement:
    value = phrase(filling.value[filling.value[0].tag == "AT0" :], speaker)
    return replace(
        fact,
        text=write(filling.wording, speaker),
        topic=Topic.FACT,
        subjects=_subjects(filling.wording, speaker),
        holder=filling.holder,
        terms=terms_of(filling.wording[1:]),
        slot=Slot(str(filling.slot), value),
        ending=None,
        lapse=filling.lapse,
    )


def _states(
    fact: Statement, found: list[slots.Filling], clause: Clause, speaker: Speaker
) -> list[Statement]:
    # In talk, "as of Monday" tells of a change. In a stored claim it only says when it was true.
    begins = not speaker.stored and any(
        when.opening(cue) == "as" and not when.is_absolute(cue) for cue in clause.cues
    )
    aspect = Aspect.RESULT if begins and fact.timing.tense is Tense.PRESENT else Aspect.STATE
    fact = replace(fact, timing=replace(fact.timing, aspect=aspect))
    states = [_in_slot(fact, filling, speaker) for filling in found]
    if len(states) > 1:
        return states
    return [replace(states[0], text=fact.text, terms=fact.terms, subjects=fact.subjects)]


def _results(
    fact: Statement, found: list[slots.Filling], clause: Clause, speaker: Speaker
) -> list[Statement]:
    timing = replace(fact.timing, aspect=Aspect.RESULT)
    if not (clause.logged or any(when.names_days(cue) for cue in clause.cues)):
        # An undated change says what holds now only if it is told as news.
        news = clause.says("just", "recently", "finally", "now", "new")
        if _is_bygone(clause) or clause.finite.tag == "VHD":
            return []
        if timing.tense is Tense.PAST and not news:
            found = [filling for filling in found if filling.slot not in _LIFE_STORY]
        timing = replace(timing, tense=Tense.PERFECT)
    return [_in_slot(replace(fact, timing=timing), filling, speaker) for filling in found]


def _decision(fact: Statement, clause: Clause, speaker: Speaker) -> list[Statement]:
    elsewhen = clause.cues or inner_clause_start(clause.front) < len(clause.front)
    # Outside a working session, "I decided to study law" may be told years later.
    here = speaker.voice is Voice.CODING or clause.finite.start < 0 or clause.says("we", "just")
    here = here and not speaker.entry  # where the entry dates it, if anything does
    aspect = Aspect.ACT if here and not elsewhen and not speaker.stored else Aspect.EVENT
    timing = replace(fact.timing, tense=Tense.PAST, aspect=aspect)
    decision = replace(fact, topic=Topic.DECISION, timing=timing, lapse=Lapse.NEVER)
    choice = clause
    if clause.continues("to") and len(clause.own) > 2:
        choice = parse_clause([*clause.subject, replace(clause.own[1], tag="VVB"), *clause.own[2:]])
    found = slots.fillings(slots.CHANGES + slots.STATES, choice, speaker)
    tools = [f for f in found if f.slot.startswith((SlotName.HOST, "tool:"))]
    if not tools or (aspect is not Aspect.ACT and not (clause.cues or clause.logged)):
        return [decision]
    tense = Tense.PAST if clause.cues or clause.logged else Tense.PERFECT
    state = replace(decision, timing=replace(timing, tense=tense, aspect=Aspect.RESULT))
    return [decision, *(_in_slot(state, filling, speaker) for filling in tools)]
