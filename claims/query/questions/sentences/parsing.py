"""Reads a question's gist from its word order: an auxiliary, the subject, then the verb."""

import re
from collections.abc import Sequence
from typing import Literal

from claims.dating.lexicon import word_set
from claims.english.stems import stem
from claims.extract.statement import OWNER
from claims.query.questions.intent import WHEN
from claims.query.questions.ranking.matching import Match
from claims.query.questions.sentences.acts import ENDS, act_at, is_verb
from claims.query.questions.sentences.gist import OF_THINGS, SETTINGS, Gist, Word
from claims.query.questions.sentences.reading import folded, tokens
from claims.query.questions.terms import Term
from claims.query.questions.vocabulary import (
    PEOPLE,
    STOP_WORDS,
    forms_of,
    is_among,
    is_past_form,
)

_BE = word_set("is are am was were 's")
_AUXILIARIES = _BE | word_set("did do does will would has have had can could should")
_ADVERBS = word_set("ever last first not n't just finally really still recently been most actually")
_LEADS_TO_ACT = word_set("start begin plan go try decide manage get finish stop")
_BEGINS = word_set("start begin")
_OPENERS = word_set("when why where since")
_PREPOSITIONS = word_set("to from at in on with for about into by")
_WHO_DOES = re.compile(r"who (?:ha[sd](?= (?:an?|the|my|our) )|(?:is|'s) going to (?!the )\w+)")
_OPEN_NOUN = word_set("the a an my our his her their this that 's")


def read_gist(question: str, matches: Sequence[Match]) -> Gist:
    spelt = tokens(question)
    words = [folded(token) for token in spelt]
    lacks_name = any(match.term.name and not match.found for match in matches)
    known = [Word(m.term, m.weight, not m.found or (lacks_name and m.term.name)) for m in matches]

    def word_at(at: int) -> Word | None:
        own = (one for one in known if one.term.word == words[at])
        return next(own, None) or next((w for w in known if words[at] in w.term.forms), None)

    auxiliary = next((at for at, word in enumerate(words) if word in _AUXILIARIES), -1)
    actor, owns, start, end = _actor(spelt, words, auxiliary)
    is_copular = auxiliary >= 0 and words[auxiliary] in _BE
    verbs = _verbs(spelt, end, is_copular) if actor and not owns else []
    if asked := _WHO_DOES.match(" ".join(words)):
        actor, owns, start, end, verbs = "", False, 0, 0, [asked[0].count(" ")]
    elif not actor and words[:1] == ["who"] and auxiliary != 1:
        verbs = _verbs(spelt, 1, is_copular=False)
    elif is_copular and not verbs and (participle := _participle(words, max(end, auxiliary + 1))):
        verbs = [participle]
    elif not verbs and auxiliary >= 0 and words[auxiliary] in ("did", "does", "will"):
        verbs = _verb_after_noun(words, max(end, auxiliary + 1) + 1)
    if actor != OWNER and verbs and words[verbs[-1]] in OF_THINGS and _ends_at(words, verbs[-1]):
        actor, start, end = "", 0, 0  # "How long did Blogrid take?"

    named = {word_at(at) for at in range(start, end)}
    # "Which database" names the sort of answer, which the answer itself need not name.
    asks_sort = words[:1] in (["what"], ["which"]) or words[:2] in (
        ["how", "many"],
        ["how", "much"],
    )
    sort = {word_at(at) for at in range(auxiliary)} if asks_sort and auxiliary <= 4 else set()
    if asks_sort and words[2:4] in (["of", "the"], ["of", "my"]) and word_at(1):
        sort = {word_at(1)}  # "Which version of the app"
    if named.issuperset(known):
        named = set()  # "Who is Meera?" has nothing else to look for
    act, phrase = None, ""
    if verbs:
        verb = words[verbs[-1]]
        phrase, last = act_at(words, verbs[-1])
        if (particle := word_at(last)) and last > verbs[-1]:
            named.add(particle)  # "take part" is about no part
        act = word_at(verbs[-1]) or Word(Term(forms_of(verb), light=True), 0)
    apart = {act, *named, *(word_at(at) for at in verbs)}
    topical = [one for one in known if not one.term.light and one not in apart]
    things = [one for one in topical if one not in sort]
    if not things and (act is None or act.term.light):
        things = topical
    places = [word_at(at) for at in range(len(words))]
    object_ = _first_run(
        places[verbs[-1] + 1 :] if verbs and actor and not owns else places, things
    )
    follows = places.index(object_[0]) if object_ else 0
    between = words[act_at(words, verbs[-1])[1] + 1 : follows] if verbs else []
    preposition = next((word for word in between if word in _PREPOSITIONS), "")
    when = bool(WHEN.search(question))
    pair = words[start:end] if "and" in words[start:end] else []
    is_participle = bool(verbs) and is_past_form(words[verbs[-1]])
    return Gist(
        words=tuple(one for one in known if one not in named),
        things=tuple(things),
        object=object_,
        actor=actor,
        aliases=frozenset(OWNER if word == "i" else word for word in pair if word != "and"),
        owns=owns,
        passive=is_participle and (is_copular or words[verbs[0]] in ("get", "got")),
        act=act,
        phase=_phase([words[at] for at in verbs] or words[-3:]),
        verb=phrase,
        preposition=preposition,
        is_direct=bool(verbs) and follows > verbs[-1] and not preposition,
        is_theirs=actor == OWNER and not {"my", "our"}.isdisjoint(between) and "'s" not in between,
        is_of_having=phrase == "have" and words[auxiliary] in ("do", "does"),
        when=when,
        setting=_setting(words, places, things, verbs[-1], when) if verbs else {},
        sort=tuple(one for one in topical if one in sort),
    )


def _actor(spelt: list[str], words: list[str], auxiliary: int) -> tuple[str, bool, int, int]:
    """Who it is, whether as an owner, and which tokens name them."""
    at = auxiliary + 1 + (words[auxiliary + 1 : auxiliary + 2] == ["n't"])
    if words[at : at + 3] in (["it", "take", "me"], ["it", "take", "us"]):
        return OWNER, False, at, at + 3
    # In "When Jon has left" and "tell me when I left", the subject follows the question word.
    opening = next((n + 1 for n, word in enumerate(words) if word in _OPENERS), 0)
    if opening and (auxiliary < 0 or opening < auxiliary):
        at = opening
    if words[at : at + 2] == ["the", "user"]:
        owns = words[at + 2 : at + 3] == ["'s"]
        return OWNER, owns, at, at + 2
    if at >= len(words) or not at:
        return "", False, 0, 0
    word, end = words[at], at + 1
    if word in ("i", "we"):
        return OWNER, False, at, end
    if word in ("my", "our"):
        if words[end:] and is_among(words[end], PEOPLE) and words[end + 1 :] not in ([], ["?"]):
            return stem(words[end]), words[end + 1] == "'s", at, end + 1
        return OWNER, True, at, end
    is_lower_case = "".join(spelt[1:]).islower() and words[auxiliary] in ("did", "does")
    if not (spelt[at][0].isupper() or is_lower_case) or word in STOP_WORDS - {"will", "may", "don"}:
        return "", False, 0, 0
    while end < len(words) and not is_lower_case and _continues_name(spelt, end):
        end += 1
    return word, words[end : end + 1] == ["'s"], at, end


def _continues_name(spelt: list[str], at: int) -> bool:
    """A surname, or the second of "Jon and Gina"."""
    following = spelt[at + 1] if spelt[at] == "and" and spelt[at + 1 :] else spelt[at]
    return following[0].isupper()


def _verbs(spelt: list[str], at: int, is_copular: bool) -> list[int]:
    """Where the verbs after the subject stand. The last is the act: "start to go", "plan on"."""
    words, verbs = [folded(token) for token in spelt], list[int]()
    for place in range(at, len(words)):
        word = words[place]
        if word in _ADVERBS or (word in ("has", "is", "to") and not verbs):
            continue
        if verbs:
            if not is_among(words[verbs[-1]], _LEADS_TO_ACT) or place > verbs[-1] + 2:
                break
            infinitive = words[place - 1] == "to" and words[verbs[-1]] not in ("go", "get")
            is_passive = words[place - 1] in ("get", "got") and is_past_form(word)
            if (
                (word.endswith("ing") or infinitive or is_passive)
                and spelt[place].islower()
                and word not in STOP_WORDS
            ):
                verbs.append(place)
        elif word.isalpha() and (not is_copular or word.endswith("ing") or is_past_form(word)):
            verbs.append(place)
        else:
            break
    return verbs


def _verb_after_noun(words: list[str], first: int) -> list[int]:
    """In "When did the lease end?", the word that is known as a verb, or else the last one."""
    for at in range(first, len(words)):
        is_act = words[at] in OF_THINGS or is_verb(words[at])
        if words[at - 1] not in _OPEN_NOUN and (is_act or _ends_at(words, at)):
            return [at] if words[at].isalpha() else []
        if words[at] in STOP_WORDS and words[at - 1] not in _OPEN_NOUN:
            break
    return []


def _participle(words: list[str], subject: int) -> int | None:
    """ "Delivered", in "When was my furniture delivered?". "Called" only asks for a name."""
    ending = (at for at in range(subject + 1, len(words)) if is_past_form(words[at]))
    at = next((at for at in ending if words[at - 1] not in STOP_WORDS), None)
    return at if at and words[at] not in ("called", "named") else None


def _ends_at(words: list[str], at: int) -> bool:
    return not any(word.isalnum() and word not in ("place", "me") for word in words[at + 1 :])


def _first_run(places: Sequence[Word | None], things: Sequence[Word]) -> tuple[Word, ...]:
    run: list[Word] = []
    for word in places:
        if word and word in things:
            run.append(word)
        elif run:
            break
    return tuple(run)


def _setting(
    words: list[str], places: list[Word | None], things: list[Word], verb: int, when: bool
) -> dict[Word, str]:
    """In "When did I swim in the lake?" there is none: the lake is all that tells which time."""
    start = next((at for at in range(verb + 1, len(words)) if words[at] in SETTINGS), len(words))
    if when and not any(word in things for word in places[:start]):
        return {}
    found, governs = {}, ""
    for word, known in zip(words[start:], places[start:], strict=True):
        governs = word if word in _PREPOSITIONS | SETTINGS else governs
        if known and known in things and governs != "with":
            found[known] = governs
    return found


def _phase(words: Sequence[str]) -> Literal["", "start", "end"]:
    if any(is_among(word, ENDS) for word in words):
        return "end"
    return "start" if any(is_among(word, _BEGINS) for word in words) else ""
