"""What a sentence must add to a question's own words, to answer it: a name, a number, a place."""

import re
from collections.abc import Callable
from functools import partial

from claims.dating.lexicon import NUMBERS, word_set
from claims.english.stems import stem
from claims.query.questions.case import Lead
from claims.query.questions.sentences.actors import is_named
from claims.query.questions.sentences.clauses import is_content, is_qualified
from claims.query.questions.sentences.story import question_before
from claims.query.questions.vocabulary import forms_of

YES_OR_NO = re.compile(r"\W*(?:did|do|does|is|are|am|was|were|have|has|can|will)\b", re.IGNORECASE)
_ASKS_WHAT = re.compile(r"\b(?:what|which|where|how)\b", re.IGNORECASE)
_ASKS_NAME = re.compile(r"\b(?:called|named?)\b", re.IGNORECASE)
_ASKS_NUMBER = re.compile(r"\bhow (?:much|many|old|far)\b|\b(?:number|price|cost)\b", re.IGNORECASE)
_ASKS_COUNT = re.compile(r"\bhow many (\w+)", re.IGNORECASE)
_ASKS_SORT = re.compile(
    r"\b(?:what|which) (?!d(?:id|o|oes) )(?:(?:kind|sort|type)s? of )?(?:\w+ )??(\w+) "
    r"(?:did|do|does|ha[sd]|have)\b",
    re.IGNORECASE,
)
_ASKS_PLACE = re.compile(r"\W*where\b", re.IGNORECASE)
_PLACING = word_set("in at to from near on along around by inside under behind visited")
_DESCRIBING = word_set("is was are were : - , like called named about of for on")
_NUMBER = re.compile(
    rf"\d|\b(?:{'|'.join(NUMBERS)}|dozen|hundred|thousand|free|both)\b(?<!the one)(?<!only one)"
    r"(?!(?<=one) of)",
    re.IGNORECASE,
)
_NEAR_ITS_NOUN = 3  # tokens, as in "two old red bikes"


def detail_asked(question: str) -> tuple[Callable[[Lead], bool], str]:
    """A test for the detail, and what to say of a sentence that fails it."""
    if _ASKS_NAME.search(question):
        return adds_a_name, "gives no name"
    if counted := _ASKS_COUNT.search(question):
        return partial(_counts, counted[1]), "does not say how many"
    if _ASKS_NUMBER.search(question):
        return _has_a_number, "has no number"
    if sort := _ASKS_SORT.search(question):
        return partial(_says_which, sort[1]), "does not say which"
    if _ASKS_PLACE.match(question):
        return _adds_a_place, "names no place"
    if YES_OR_NO.match(question) or not _ASKS_WHAT.search(question):
        return lambda lead: True, ""
    return _adds_a_word, "says no more than the question"


def _has_a_number(lead: Lead) -> bool:
    return any(_NUMBER.search(one.text) for one in lead.sentences)


def _counts(noun: str, lead: Lead) -> bool:
    """ "I took 40 photos" counts them, and "I took photos for two hours" does not."""
    nouns = {stem(form) for form in forms_of(noun.lower())}
    if (asked := question_before(lead.sentence)) and not nouns.isdisjoint(asked.stems):
        return _has_a_number(lead)
    return any(
        _NUMBER.search(" ".join(one.words[max(0, at - _NEAR_ITS_NOUN) : at + 1]))
        for one in lead.sentences
        for at, word in enumerate(one.stems)
        if word in nouns
    )


def _says_which(noun: str, lead: Lead) -> bool:
    """For "What kind of bread?", "I baked rye bread" and "I baked a bagel" do; "bread" does not."""
    sentence, own = lead.sentence, stem(noun.lower())
    if own not in sentence.stems or lead.continued:
        return _adds_a_word(lead)
    at = sentence.stems.index(own)
    is_described = not _DESCRIBING.isdisjoint(sentence.words[at + 1 : at + 2])
    said = [lead.agreement.focus, *(word.place_in(sentence) or 0 for word in lead.gist.words)]
    return is_described or is_qualified(sentence, at, said) or adds_a_name(lead)


def _adds_a_place(lead: Lead) -> bool:
    asked = lead.case.intent.text.casefold()
    return adds_a_name(lead) or any(
        is_content(word) and word not in asked and not _PLACING.isdisjoint(one.words[:at][-3:])
        for one in lead.sentences
        for at, word in enumerate(one.words)
    )


def _adds_a_word(lead: Lead) -> bool:
    asked = lead.case.intent.text.casefold()
    words = [word for one in lead.sentences for word in one.words]
    if lead.gist.actor and lead.agreement.has_act and not lead.gist.things:
        words = words[lead.agreement.focus + 1 :]  # what was baked follows "baked"
    new = [word for word in words if word not in asked]
    return any(is_content(word) or any(map(str.isdigit, word)) for word in new)


def adds_a_name(lead: Lead) -> bool:
    """Whether it has a name, or a word such as "sister", that the question does not."""
    asked = lead.case.intent.text.casefold()
    return any(
        word not in asked and (word in ("called", "named") or is_named(sentence, at))
        for sentence in lead.sentences
        for at, word in enumerate(sentence.words)
    )
