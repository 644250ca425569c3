"""Find the verb that opens a sentence with no subject, which the tagger often misses."""

from itertools import pairwise, takewhile

from claims.english import lexicon
from claims.english import time_phrases as when
from claims.english import word_classes as g
from claims.english.clause import (
    NOTHING,
)
from claims.english.given_names import is_given_name
from claims.english.tagging import can_be, is_known, lemma_of
from claims.english.tokens import Token
from claims.extract.prose.speaker import Speaker
from claims.sources.turns import Voice

FEELINGS = g.words(
    """excited tired exhausted stressed worried bored thrilled stoked married confused interested
    pleased annoyed frustrated scared surprised stuck blocked"""
)
# Before a bare noun, these are seldom verbs: "Distributed systems".
_ADJECTIVES = g.words(
    """advanced distributed related linked embedded supervised unsupervised suggested recommended
    featured detailed limited required expected nested estimated proposed unexpected mixed assorted
    desired preferred unrelated structured augmented managed processed saturated undefined
    unhandled associated nominated"""
)
_NO_VERBS = g.words("sacred naked wicked rugged beloved talented skilled")
_LOGGED_VERBS = (
    lexicon.INTRANSITIVE
    | lexicon.TRANSITIVE
    | lexicon.DONE_TO_THINGS
    | g.words("add update complete improve change create implement close open watch visit attend")
)
_VERB_PREFIXES = ("re-", "un-", "co-", "pre-", "de-", "double-", "fine-", "cherry-", "set-")
_OBJECT_OPENERS = g.DETERMINERS | g.words("PRP AVP PNP NP0 CRD VVG TO0 AV0 TIME")
_BEFORE_A_VERB = g.ADVERBS | g.words("TIME PUN ITJ CJC CRD ASIDE")
_IN_A_BARE_PHRASE = g.NOUNS_AND_ADJECTIVES | g.ADVERBS | {"CRD", "PRF", "POS"}
_IN_A_LONG_PHRASE = g.NOUNS_AND_ADJECTIVES | g.PREPOSITIONS | {"AT0", "POS"}
_SURELY_VERBS = g.VERBS - {"VVB", "VVI", "VVN"}


def retag_opening(tokens: list[Token], speaker: Speaker) -> None:
    """Find the verb with which a sentence opens, also after a label: "Progress: set up CI"."""
    _retag_first_word(tokens, speaker)
    for token, after in pairwise([*tokens[1:4], NOTHING]) if speaker.entry else ():
        if token.word in ("fixes", "tweaks") and after.tag in ("", "PUN", "PRP", "CJC"):
            token.tag = "NN2"  # "Bug fixes"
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
    opening = (i for i, t in enumerate(tokens) if t.tag not in _BEFORE_A_VERB or t.word == "left")
    index = next(opening, -1)  # the tagger may take "Left Acme" for a direction
    if index < 0 or tokens[index].tag == "TO0":
        return
    token, following = tokens[index], tokens[index + 1 :]
    if token.text.istitle() and is_given_name(token.word):
        token.tag, token.lemma = "NP0", token.word  # "Matt" is no past form
        return
    word, after = token.word, (following or [NOTHING])[0]
    dated = any(t.tag == g.TIME and _may_be_past(t, speaker) for t in tokens)
    logs = (dated or speaker.entry) and speaker.voice is not Voice.CODING
    past = word in g.SAME_IN_THE_PAST or can_be(word, "VVD") or _is_regular_past(word)
    past = past and (token.text[1:].islower() or token.text.isupper())  # not "dsRed"
    compound = "-" in word and not word.startswith(_VERB_PREFIXES)  # "File-scoped names"
    if past and _is_a_term(token, following):
        token.tag = "AJ0"
        return
    if (word in _ADJECTIVES or (compound and past)) and after.tag in g.NOUNS_AND_ADJECTIVES:
        token.tag = "AJ0"
        return
    company = following[after.tag == "AV0" :][:1]
    if word in lexicon.ACTIVITIES and [t.word for t in company] == ["with"] and word[-3:] != "ing":
        token.tag = "NN1"  # "Call with the bank"
        return
    if word == "have" and after.tag == "AJ0" and _is_regular_past(after.word) and logs:
        after.tag, after.lemma = "VVN", lemma_of(after.word, "VVN")  # "Have added searching"
        return
    if (word, after.word) == ("made", "sure"):
        token.tag, token.lemma = "VVD", "make"
        return
    if token.tag == "AJ0" and token.text.istitle() and _opens_a_subject(following):
        return
    if later := _verb_after_phrase(following):
        noun = "NN2" if later.tag == "VVZ" else "NN1"
        takes_object = any(t.tag == "AT0" and t.start == later.end + 1 for t in following)
        if (
            past
            and logs
            and later.tag in ("VVZ", "VVB")
            and (later is after or can_be(later.word, noun)) > takes_object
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
    elif word in g.SAME_IN_THE_PAST and speaker.heading and when.is_ahead(speaker.heading):
        tag = "VVB"  # "Tomorrow: read the paper"
    elif word in g.SAME_IN_THE_PAST:
        told = logs or dated or (word == "quit" and speaker.voice is not Voice.CODING)
        an_order = word in ("set", "split", "reset") and after.word != "up" and not dated
        tag = (
            "VVD"
            if told and not an_order and following and word not in ("let", "cost")
            else token.tag
        )
    elif token.tag in _SURELY_VERBS or token.tag == "PNP":
        return
    elif past or word == "born":
        tag = "VVD" if word not in FEELINGS and (following or logs) else token.tag
    elif word.endswith("ing") and can_be(word, "VVG") and after.tag in _OBJECT_OPENERS - {g.TIME}:
        tag = "VVG"
    elif speaker.heading and when.is_ahead(speaker.heading) and after.tag in g.DETERMINERS:
        # "Tomorrow: paint the fence"
        tag = "VVB" if token.tag in g.NOUNS or can_be(word, "VVI") else token.tag
    elif speaker.stored or speaker.voice is Voice.MEMORY:
        inflected = word.endswith("s") and can_be(word, "VVZ") and after.word != "of"
        tag = "VVZ" if inflected and following else token.tag
    else:
        return
    if tag != token.tag:
        token.tag, token.lemma = tag, lemma_of(word, tag)


def _is_a_term(participle: Token, following: list[Token]) -> bool:
    """True of "Connected Components", and not of "Fixed Login Page" or "Connected the hose"."""
    said = list(takewhile(lambda token: token.tag not in ("PUN", g.ASIDE), following))
    if not said or not all(token.text.istitle() for token in said):
        return False
    noun = said[-1].word
    if is_given_name(noun) or not (is_known(noun) and (can_be(noun, "NN1") or can_be(noun, "NN2"))):
        return False
    is_logged = lemma_of(participle.word, "VVD") in _LOGGED_VERBS
    return can_be(participle.word, "AJ0") and not is_logged


def _verb_after_phrase(tokens: list[Token]) -> Token | None:
    """A finite verb with only a bare noun phrase before it, which may be its subject."""
    for token, after in pairwise([*tokens, NOTHING]):
        if token.tag in g.FINITE:
            return token
        if token.tag == "VVI" and after.tag == "AT0":
            token.tag = "VVB"
            return token
        if token.tag not in _IN_A_BARE_PHRASE:
            break
    return None


def _opens_a_subject(following: list[Token]) -> bool:
    """True after the "United" of "United States troops in the west would have…"."""
    phrase = list(takewhile(lambda token: token.tag in _IN_A_LONG_PHRASE, following))
    verb = following[len(phrase) : len(phrase) + 1]
    is_auxiliary = bool(verb) and verb[0].tag in g.FINITE and verb[0].tag[:2] != "VV"
    return is_auxiliary and bool(phrase) and phrase[0].tag == "NP0"


def _is_regular_past(word: str) -> bool:
    regular = len(word) > 4 and word.endswith("ed") and not word.endswith("eed")
    no_verb = is_known(word) and (can_be(word, "NN1") or word in _NO_VERBS)
    return regular and word.replace("-", "").isalpha() and not no_verb


def _may_be_past(phrase: Token, speaker: Speaker) -> bool:
    if speaker.voice is Voice.CODING:
        return when.is_behind(phrase) and when.opening(phrase) not in ("to", "for", "from")
    return not when.is_ahead(phrase) and when.opening(phrase) not in ("by", "before", "for")
