"""Tell the news of an entry's own day from what its writer read or has long known of others."""

import re
from functools import lru_cache
from itertools import pairwise

from claims.english import lexicon
from claims.english import word_classes as g
from claims.english.clause import Clause, head
from claims.english.given_names import is_given_name
from claims.english.tagging import can_be, is_known
from claims.extract.prose.speaker import Speaker, is_name, is_person
from claims.extract.prose.tenses import is_perfect

_MINUTED = g.words("agree decide resolve confirm announce report note suggest propose")
_DONE_IN_MEETINGS = g.words("meet discuss review decide agree approve vote")
_WEATHER = g.words("rain snow hail pour")
_ORIGINS = g.words("found invent introduce discover develop design name write create establish")
_HAPPENS_TO_THINGS = lexicon.DONE_TO_THINGS | g.words(
    """fail break crash die arrive come go pass land ship work start stop finish end open close leak
    freeze hang succeed complete decline reject agree discuss release launch resolve solve add
    update time turn run carry implement improve refactor rename upgrade publish push"""
)
_COMPANY = (lexicon.PEOPLE - {"user"}) | g.words(
    """team client customer plumber electrician builder vet nurse everyone everybody board
    committee group council chair"""
)
_EVERYDAY = (
    lexicon.INTRANSITIVE
    | lexicon.REPORTING
    | _MINUTED
    | g.words("spend visit send give make do attend take get receive add show present join")
)
_OF_SCRIPTURE = g.words("god jesus christ lord allah buddha moses")
_TRENDS = g.words("rise fall grow shrink become emerge evolve spread remain lead cause")
_ONCE_OR_EVER = g.words("be see hear meet read try")
_ENJOYED = g.words("good great nice lovely fun wonderful")  # "It was good to see Sam"
_LONGEST_SUBJECT = 7
_NOT_IN_A_SUBJECT = g.words("VVB VVI VVD VVZ PUN")  # with one of these, the clause was misread
_A_LOGGED_LINE = 240  # characters
_WRITER = re.compile(r"(?i)\b(?:i|me|my|we|our)\b")
_SCHOLARLY = re.compile(
    r"\b(?:(?:[Ii]n|[Bb]y|from|since|until|the) 1\d{3}s?|the [1-9]0s|centur(?:y|ies)|\d+th c|et al"
    r"|BCE?|ancient|[Aa]ccording to)\b|[.,]\[\d+\]"
)


def is_the_days_news(clause: Clause, speaker: Speaker) -> bool:
    """Whether what another person or a thing did is news of the day, and not what was read.

    "Sam called", "My parcel arrived" and "The deploy failed" are news. "Latencies rose with the
    new chip" and "Carthage fell" may be a paper's finding or history, so they get no date.
    """
    subject, verb = clause.subject, clause.verb
    noun = head(subject)
    subject = [token for token in subject if token.word != "," or not is_name(subject[-1])]
    misread = subject[0].tag == "VVG" or subject[-1].tag == "CJC"
    if (
        misread
        or len(subject) > _LONGEST_SUBJECT
        or any(t.tag in _NOT_IN_A_SUBJECT for t in subject[:-1])
    ):
        return False
    if noun.word == "it":
        enjoyed = any(a.word in _ENJOYED and b.tag == "TO0" for a, b in pairwise(clause.own[:4]))
        return (
            (enjoyed and clause.finite.tag == "VBD")
            or verb.lemma in _WEATHER
            or (clause.passive and verb.lemma in _MINUTED)
        )
    occasion = noun.lemma in lexicon.ACTIVITIES
    mine = any(token.word in g.FIRST_PERSON for token in subject + clause.object)
    if (speaker.retelling or _is_copied(speaker.text)) and not mine:
        return False
    if is_perfect(clause):  # "Sam has been elected" says that it is so, and not when
        return _is_known_to_the_writer(clause) and not (
            clause.passive or verb.lemma in _ONCE_OR_EVER
        )
    if verb.lemma in ("be", "have", "feel", "look", "sound"):
        had_one = verb.lemma == "have" and any(
            t.lemma in lexicon.ACTIVITIES for t in clause.own[:4]
        )
        return had_one or (occasion and clause.finite.tag in g.PAST)
    if noun.tag in ("PNP", "DT0", "EX0", "DTQ") and noun.word not in ("he", "she"):
        return False
    if (
        verb.word == "named"
        or (clause.passive and verb.lemma in _ORIGINS)
        or (verb.lemma in _TRENDS and not mine)
    ):
        return False
    is_a_body = any(map(is_name, subject)) or noun.text.isupper()  # "The SC", "Ops Group"
    if is_a_body and verb.lemma in _DONE_IN_MEETINGS and not clause.passive:
        return True
    is_logged = len(speaker.text) <= _A_LOGGED_LINE and verb.lemma in _HAPPENS_TO_THINGS
    is_logged = is_logged and not any(token.tag == "PRP" for token in clause.front)
    return mine or occasion or is_logged or _is_known_to_the_writer(clause)


@lru_cache(maxsize=8)
def _is_copied(paragraph: str) -> bool:
    """Whether it tells of history or cites a source, and its writer is nowhere in it."""
    return not _WRITER.search(paragraph) and bool(_SCHOLARLY.search(paragraph))


def _is_known_to_the_writer(clause: Clause) -> bool:
    """A writer calls friends by their given names. Another name may be a firm's or a king's."""
    first = clause.subject[0]
    if first.word in _OF_SCRIPTURE:
        return False
    if first.word in ("he", "she") or is_given_name(first.word):
        return True
    people = [token for token in clause.subject if token.word != ","]
    if is_person(people) and any(is_given_name(token.word) for token in people):
        return True  # "Ed, Noor and Petra"
    if any(token.lemma in _COMPANY for token in clause.subject):
        return True
    is_a_word = is_known(first.word) and can_be(first.word, "NN1")  # Cook, Apple
    everyday = (clause.verb.lemma in _EVERYDAY and not is_a_word) or not is_known(first.word)
    return everyday and first.text.istitle() and is_person(clause.subject)
