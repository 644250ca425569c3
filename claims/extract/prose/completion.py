"""Read what notes and chat leave out: the subject of "Sold the bike", the verb of a fragment.

What is supplied here serves to find tense, slots and endings. Of it only "I" reaches the claim's
text, and only before a verb that is surely active.
"""

from itertools import pairwise

from claims.english import lexicon
from claims.english import time_phrases as when
from claims.english import word_classes as g
from claims.english.clause import (
    NOTHING,
    Clause,
    head,
    inner_clause_start,
    made,
    noun_phrase,
    opens_clause,
)
from claims.english.tagging import can_be, is_known, lemma_of
from claims.english.tokens import Token
from claims.extract.prose.speaker import Speaker, is_name, is_person
from claims.sources.turns import Voice

_UNSAID_I = g.words("feel need have am live work want plan hope")
_ONLY_PARTICIPLES = g.words("been gone seen taken eaten written driven flown")
_FEELINGS = g.words(
    """excited tired exhausted stressed worried bored thrilled stoked married confused interested
    pleased annoyed frustrated scared surprised stuck blocked"""
)
# These open a phrase that describes something else: "Based on the survey", "Related to this".
_DESCRIBING = g.words(
    """based related inspired compared given according depending regarding following including
    assuming considering speaking something nothing everything anything during interesting amazing
    morning evening having being"""
)
# Before a bare noun, these are seldom verbs: "Distributed systems".
_ADJECTIVES = g.words(
    """advanced distributed related linked embedded supervised unsupervised suggested recommended
    featured detailed limited required expected nested estimated proposed unexpected mixed assorted
    desired preferred unrelated structured augmented managed"""
)
# What a log's "-ing" lines are about. Others are as often topics: "Scaling a team".
_DOING = g.words(
    """work meet debug read write fix try play watch review test pair set learn study continue start
    finish investigate look figure add refactor clean cook talk chat call visit listen prepare draft
    practise practice walk run help catch research explore update implement edit do go get make
    travel pack shop sort tidy paint draw code hack experiment attend wait think"""
)
_OBJECT_OPENERS = g.DETERMINERS | g.words("PRP AVP PNP NP0 CRD VVG TO0 AV0 TIME")
_MILESTONES = (["first", "day"], ["last", "day"], ["last", "shift"])
_WHEREABOUTS = ("back", "in", "at", "off", "on", "home", "sick", "ill", "down", "out")
_BEFORE_A_VERB = g.words("TIME AV0 PUN")
_DAYS_DO = g.words("be feel seem mark bring prove involve consist turn")  # "Today felt long"
_THIRD_PERSON = g.words("VVZ VBZ VHZ VDZ")


def retag_opening(tokens: list[Token], speaker: Speaker) -> None:
    """Find the verb with which a sentence opens, also after a label: "Progress: set up CI"."""
    _retag_first_word(tokens, speaker)
    for index, token in enumerate(tokens[:8]):
        if token.tag in g.FINITE:
            break
        if token.word in g.DASHES and index:
            _retag_first_word(tokens[index + 1 :], speaker)
            break


def _retag_first_word(tokens: list[Token], speaker: Speaker) -> None:
    """A first word that could be a noun or an adjective is a verb if an object follows.

    So "Fixed tap" and "Hit 10k steps today" open with a verb, and "Failed tests block merges" not.
    """
    skipped = g.ADVERBS | g.words("TIME PUN ITJ CJC CRD ASIDE")
    index = next((i for i, t in enumerate(tokens) if t.tag not in skipped or t.word.isdigit()), -1)
    if index < 0:
        return
    token, following = tokens[index], tokens[index + 1 :]
    word, after = token.word, (following or [NOTHING])[0]
    dated = any(t.tag == g.TIME and _may_be_past(t, speaker) for t in tokens)
    logs = (dated or speaker.entry) and speaker.voice is not Voice.CODING
    past = word in g.SAME_IN_THE_PAST or can_be(word, "VVD") or _is_regular_past(word)
    if word in _ADJECTIVES and after.tag in g.NOUNS | g.ADJECTIVES:
        token.tag = "AJ0"
        return
    if word in lexicon.ACTIVITIES and after.word == "with" and not word.endswith("ing"):
        token.tag = "NN1"  # "Call with the bank"
        return
    if later := _verb_after_phrase(following):
        noun = "NN2" if later.tag == "VVZ" else "NN1"
        takes_object = any(t.tag == "AT0" and t.start == later.end + 1 for t in following)
        if (
            past
            and logs
            and later.tag in ("VVZ", "VVB")
            and can_be(later.word, noun) > takes_object
        ):
            later.tag, later.lemma = noun, lemma_of(later.word, noun)
        elif past and logs and later.tag == "VVD" and word not in g.SAME_IN_THE_PAST:
            later.tag = "VVN"  # "Fixed bug reported by Sam"
        else:
            if token.tag in ("VVD", "VVB", "VVZ", "VVN") and after.tag in g.NOUNS | {"CRD"}:
                token.tag = "AJ0" if past else "NN1"
            return
    if word in ("work", "live") and after.word in ("at", "in", "as") and not dated:
        tag = "VVB" if speaker.voice is Voice.JOURNAL else token.tag
    elif word in g.SAME_IN_THE_PAST:
        told = logs or dated or (word == "quit" and speaker.voice is not Voice.CODING)
        tag = "VVD" if told and following and word not in ("let", "cost") else token.tag
    elif token.tag in g.VERBS - {"VVB", "VVI", "VVN"} or token.tag == "PNP":
        return
    elif past or word == "born":
        tag = "VVD" if word not in _FEELINGS and (following or logs) else token.tag
    elif word.endswith("ing") and can_be(word, "VVG") and after.tag in _OBJECT_OPENERS - {g.TIME}:
        tag = "VVG"
    elif speaker.stored or speaker.voice is Voice.MEMORY:
        inflected = word.endswith("s") and can_be(word, "VVZ") and after.word != "of"
        tag = "VVZ" if inflected and following else token.tag
    else:
        return
    if tag != token.tag:
        token.tag, token.lemma = tag, lemma_of(word, tag)


def _verb_after_phrase(tokens: list[Token]) -> Token | None:
    """A finite verb with only a bare noun phrase before it, which may be its subject."""
    for token, after in pairwise([*tokens, NOTHING]):
        if token.tag in g.FINITE:
            return token
        if token.tag == "VVI" and after.tag == "AT0":
            token.tag = "VVB"
            return token
        if token.tag not in g.NOUNS | g.ADJECTIVES | g.ADVERBS | {"CRD", "PRF", "POS"}:
            break
    return None


def _is_regular_past(word: str) -> bool:
    regular = len(word) > 4 and word.endswith("ed") and not word.endswith("eed")
    return (
        regular and word.replace("-", "").isalpha() and not (is_known(word) and can_be(word, "NN1"))
    )


def _may_be_past(phrase: Token, speaker: Speaker) -> bool:
    if speaker.voice is Voice.CODING:
        return when.is_behind(phrase) and when.opening(phrase) not in ("to", "for", "from")
    return not when.is_ahead(phrase) and when.opening(phrase) not in ("by", "before", "for")


def complete(clause: Clause, speaker: Speaker) -> bool:
    """Give the clause a subject and a verb. False if it is no statement, such as an order."""
    said = clause.tokens
    if not clause.verbs:
        clause.written = said
        return _complete_fragment(clause, speaker)
    first = clause.finite
    if clause.subject:
        if _is_done_to_a_thing(clause):
            clause.written, first.tag = said, "VVN"
            clause.verbs = [made("was", "VBD", "be"), *clause.verbs]
        return True
    time = clause.front[-1] if clause.front else NOTHING
    of_the_day = clause.verb.lemma in _DAYS_DO and first.start > time.end > 0
    if time.tag == g.TIME and (
        of_the_day
        or clause.says("be spent")
        or (first.tag in ("VBD", "VBZ") and not clause.progressive)
    ):
        # "Today was my first day" is read as "It was my first day today".
        clause.written, clause.subject = said, [made("it", "PNP")]
        return any(token.tag in g.NOUNS for token in clause.rest)
    auxiliary = _missing_auxiliary(clause, speaker)
    if auxiliary is None:
        return False
    third = first.tag in _THIRD_PERSON
    if auxiliary or not (third or _is_surely_active(clause)):
        clause.written = said
        inner = clause.rest[inner_clause_start(clause.rest) :]
        if inner and not (opens_clause(inner[0]) or inner[0].tag == "PNP") and first.tag != "VVB":
            return False  # "Buried in the data are some errors": the real verb came later
    elif first.text.istitle():
        first.text = first.text.lower()
    if first.tag in g.GERUNDS and speaker.entry and not _goes_on(clause):
        listed = clause.continues(",") or any(token.tag != g.TIME for token in clause.front)
        clause.jotted = clause.verb.lemma in _DOING and not listed
        if not (clause.jotted or any(token.tag == g.TIME for token in said)):
            return False
    clause.subject = [made("the", "AT0"), made("user", "NN1")] if third else [made("I", "PNP")]
    clause.verbs = auxiliary + clause.verbs
    return True


def _is_done_to_a_thing(clause: Clause) -> bool:
    """True of "Boiler serviced", where it was not the boiler that serviced anything."""
    verb = clause.verb
    bare = (
        all(token.tag in ("NN1", "NN2") for token in clause.subject) and not clause.shares_subject
    )
    done = verb is clause.finite and verb.tag == "VVD" and verb.lemma in lexicon.DONE_TO_THINGS
    return bare and done and not clause.object and clause.subject[0].lemma not in lexicon.KIN


def _is_surely_active(clause: Clause) -> bool:
    """False of "Built with Rust", which may describe a thing."""
    first, own = clause.finite, clause.own
    if (first.tag in ("VVB", "VHB", "VBD") and not clause.continues("at")) or any(
        t.tag not in _BEFORE_A_VERB for t in clause.front
    ):
        return False  # it may be an order, or go on from something else
    if first.tag != "VVD" or first.lemma in lexicon.INTRANSITIVE:
        return True
    if not (first.word.endswith("ed") or can_be(first.word, "VVN")):
        return True
    return bool(own) and own[0].tag not in g.PREPOSITIONS | {"PUN", "CJS"}


def _goes_on(clause: Clause) -> bool:
    """ "Meeting with Ravi" was that day's doing. "Still reading Ulysses" goes on."""
    ongoing = clause.says(*lexicon.NOWADAYS, *lexicon.FOR_NOW, "these days", "forward to")
    lasting = clause.verb.lemma in ("live", "stay", "rent", "take", "feel", "plan", "hope")
    return ongoing or lasting or (clause.verb.word == "going" and clause.continues("to"))


def _missing_auxiliary(clause: Clause, speaker: Speaker) -> list[Token] | None:
    """The words between the unsaid "I" and the verb, or None if no "I" was meant."""
    first, rest = clause.finite, clause.rest
    dated = any(token.tag == g.TIME for token in clause.tokens)
    if first.word in _DESCRIBING or (
        clause.continues("by")
        and first.tag in ("VVD", "VVN")
        and first.lemma not in ("stop", "come", "go", "drop", "walk", "drive", "finish")
        and first.word not in lexicon.DONE_TO_ONE
    ):
        return None
    seeming = (
        first.lemma in ("sound", "seem", "turn")
        and head(clause.object).tag not in g.NOUNS
        and not clause.continues("off", "on", "in", "down")
    )
    seeming = seeming or (
        first.lemma == "look" and not clause.continues("at", "into", "for", "through", "over", "up")
    )
    if seeming or (rest and rest[0].word in ("me", "us", "you")):
        return [made("am", "VBB", "be")] if first.word == "looking" and dated else None
    if (
        rest
        and rest[0].word == ":"
        and len(clause.verbs) == 1
        and rest[1:2]
        and rest[1].tag in (g.TIME, "CRD")
    ):
        return None  # a template's field: "Woke: 7am"
    if first.word == "was" and clause.continues("a", "an", "the", "good", "great", "fun", "nice"):
        return None  # it is "it" that was left out
    if first.word in _ONLY_PARTICIPLES:
        return [made("have", "VHB")]
    if first.word in _FEELINGS and not dated:
        return [made("am", "VBB", "be")]
    if first.word in lexicon.DONE_TO_ONE and (first.word == "prescribed" or not clause.object):
        first.tag = "VVN"
        return [made("was", "VBD", "be")]
    if first.tag in g.PAST | g.PARTICIPLES:
        first.tag = first.tag[:2] + "D"
        return []
    if first.tag in g.GERUNDS:
        past = any(t.tag == g.TIME and when.is_behind(t) and not when.is_bound(t) for t in rest)
        return [made("was", "VBD", "be") if past else made("am", "VBB", "be")]
    if first.tag in _THIRD_PERSON:
        return [] if speaker.voice is Voice.MEMORY or speaker.stored else None
    return None if speaker.voice is Voice.CODING else _before_bare_verb(clause, speaker)


def _before_bare_verb(clause: Clause, speaker: Speaker) -> list[Token] | None:
    """A bare verb is an order, but for "Will call tomorrow", "Need a new bike" and their like."""
    first = clause.finite
    helped = first.word == "have" and clause.verb is not first
    if first.word in ("will", "shall", "am", "must") or helped or clause.says("can not wait"):
        return []
    if clause.negated and (first.word == "could" or clause.says("no longer")):
        return []
    if speaker.voice is not Voice.JOURNAL:
        return None
    if first.word in _UNSAID_I and not (
        first.word in ("work", "plan") and not clause.continues("at", "in", "as", "to")
    ):
        return []
    ahead = [speaker.heading] if speaker.heading else clause.front[:1]
    for_later = any(t.tag == g.TIME and when.is_ahead(t) for t in ahead)
    return (
        [made("will", "VM0")] if for_later and first.tag != "VM0" else None
    )  # "Tomorrow: call Sam"


def _complete_fragment(clause: Clause, speaker: Speaker) -> bool:
    content = [token for token in clause.rest if token.tag not in (g.TIME, "PUN", g.ASIDE)]
    times = [token for token in clause.rest if token.tag == g.TIME]
    worded = any(t.word[0].isalpha() and t.word not in ("am", "pm", "utc") for t in content)
    if not worded or any(token.tag in g.FINITE for token in content):
        return False
    if [token.tag for token in clause.rest[:3]] == [g.TIME, "PUN", "PRP"] and not any(
        map(is_name, content)
    ):
        return False  # "Yesterday, on the third try" only adds to the sentence before
    if any(token.word in ("you", "your", "happy", "thanks") for token in content):
        return False
    verb = _verb_of_fragment(clause, content, times, speaker)
    if verb:
        clause.subject, clause.verbs = [made("I", "PNP")], [verb]
    return verb is not None


def _verb_of_fragment(
    clause: Clause, content: list[Token], times: list[Token], speaker: Speaker
) -> Token | None:
    """ "Off sick since Monday" is read with "am", and "Dinner with Sam last night" with "had"."""
    opening = next((t for t in content if t.word not in lexicon.NOWADAYS), NOTHING)
    noted = speaker.voice in (Voice.JOURNAL, Voice.MEMORY)
    past = any(when.is_behind(t) and not when.is_bound(t) for t in times)
    if opening.word in lexicon.LASTING_QUALITIES and opening.tag == "AJ0" and len(content) < 5:
        return made("am", "VBB", "be") if noted and not clause.object[1:] else None
    if opening.word in _WHEREABOUTS and len(content) > 1:
        plain = times or opening.word in ("back", "home") or opening is not content[0]
        if not (plain or (noted and is_name(content[1]))) or speaker.voice is Voice.CODING:
            return None
        if past and opening.word in ("back", "home"):
            return made("got", "VVD", "get")
        return made("was", "VBD", "be") if past else made("am", "VBB", "be")
    today = any(phrase.word in ("today", "this morning") for phrase in times)
    if [t.word for t in content[:2]] in _MILESTONES and (
        past or today or (speaker.entry and not times)
    ):
        clause.rest = [made("my", "DPS"), *clause.rest]
        return made("had", "VHD", "have")
    if opening.tag not in g.NOUN_PHRASE | {"VVG", "VVB", "VVI"} or not (times or noted):
        return None
    if _names_an_activity(content):
        clause.jotted = speaker.entry
        if past or (today and speaker.voice is Voice.JOURNAL):
            return made("had", "VHD", "have")
    if (
        len(content) < 2
        and not clause.jotted
        and any(map(_is_a_stamp, times))
        and opening.lemma not in lexicon.OCCASIONS
    ):
        return None  # a title: "Journal 2026-10-14"
    # In running text, a fragment with no time and no figure is an afterthought and not a fact.
    alone = (
        len(speaker.text) - (clause.span[1] - clause.span[0]) < 3 or speaker.voice is Voice.MEMORY
    )
    telling = len(content) > 2 and (alone or any(token.word[-1].isdigit() for token in content))
    if not (times or clause.jotted or telling) or opening.word == "good":
        return None
    return made("noted:", g.NOTED)


def _is_a_stamp(time: Token) -> bool:
    return when.is_absolute(time) and not time.text[0].islower()


def _names_an_activity(content: list[Token]) -> bool:
    """True of "Lunch with Sam", "5k run" and "Gym", and not of "Ideas for lunch"."""
    phrase = noun_phrase(content) or content[:1]
    if any(token.word in ("no", "next", "ideas", "idea") for token in phrase):
        return False
    following = content[len(phrase) : len(phrase) + 2]
    if following and following[0].word == "with":
        return (
            is_person(noun_phrase(content[len(phrase) + 1 :]))
            or head(phrase).lemma in lexicon.ACTIVITIES
        )
    if following and (head(phrase).word, following[0].word) in (("work", "on"), ("progress", "on")):
        return True
    described = following and following[0].word == ":"
    return head(phrase).lemma in lexicon.ACTIVITIES and not (described and len(content) < 3)
