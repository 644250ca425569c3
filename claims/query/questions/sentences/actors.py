"""Whom a sentence is about, at one of its words."""

from collections.abc import Iterable

from claims.dating.lexicon import MONTHS, WEEKDAYS, word_set
from claims.english.stems import stem
from claims.extract.statement import OWNER
from claims.query.questions.sentences.clauses import clause_before
from claims.query.questions.sentences.gist import Gist
from claims.query.questions.sentences.reading import Sentence
from claims.query.questions.vocabulary import (
    PEOPLE,
    STOP_WORDS,
    forms_of,
    has_past,
    is_among,
    is_past_form,
)
from claims.sources.turns import Voice

Actors = frozenset[str]

_YOU = frozenset(["you"])
_SOMEONE = frozenset(["someone"])
_FIRST_PERSON = word_set("i me my mine we us our")
_ADDRESSING = word_set("you your yours congrats congratulations")
_FINITE = word_set("is are has have will does can would might 'll 're 've")
_BEFORE_YOU_AS_OBJECT = word_set("tell told to with for thank what")  # and "did what you said"
_BEFORE_VERB = word_set("just finally also recently already even still never both then actually")
_NO_NAMES = STOP_WORDS | word_set(
    "yesterday today tonight tomorrow last next finally later life work everything yeah wow oh"
)
_CLAUSE_OPENERS = word_set(
    ", ; : - – — ( and but so that when because while after then said heard think"
)


def is_actor(gist: Gist, sentence: Sentence, act: int | None, thing: int | None) -> bool:
    """Whether the question's actor does the act, or has the thing, that stands at these places.

    In "Rohan visited me and brought a fern", the one who brought it is Rohan, not the speaker.
    """
    if not gist.actor:
        return True
    owners = _owners(sentence, thing) if thing is not None else None
    at = act if act is not None else thing if thing is not None else len(sentence.words)
    is_named_there = sentence.words[at : at + 1] == [gist.actor]
    subjects = _subjects(sentence, at + is_named_there)
    if act and _is_someone(sentence, act - 1) and sentence.words[act - 2] in ("my", "our"):
        subjects = _called(sentence, act - 1)  # "when my parents come down"
    actors = (owners or subjects) if gist.owns else (subjects or owners)
    actors = actors or (_YOU if _reacts(sentence, thing) else sentence.turn.author)
    gets = gist.verb in ("get", stem("receive"))
    if gets and thing and not {"me", "us"}.isdisjoint(sentence.words[act or 0 : thing][-3:]):
        actors = sentence.turn.author  # who "got a medal" in "They gave me a medal"
    if gist.owns and actors != _YOU and any(is_among(one.term.word, PEOPLE) for one in gist.object):
        actors |= sentence.turn.author  # "Jo's friend", where Jo says "a friend of mine"
    if actors == _YOU:
        return any(gist.actor in other.author for other in sentence.turn.beside.values()) and (
            gist.actor not in sentence.turn.author
        )
    if not (actors | _companions(sentence)).isdisjoint({gist.actor, *gist.aliases}):
        return True
    return gist.passive and gist.actor != OWNER and gist.actor in sentence.words


def _reacts(sentence: Sentence, thing: int | None) -> bool:
    """ "Sounds like the parade was fun!" has no subject, and is about the one who was there."""
    before = sentence.turn.beside.get(-1)
    if sentence.turn.voice != Voice.CHAT or is_first_person(sentence):
        return False
    if not _ADDRESSING.isdisjoint(sentence.words) and sentence.words[:2] != ["thank", "you"]:
        return True
    if thing is None or before is None or before.author == sentence.turn.author:
        return False
    told = (one for one in before.sentences if is_first_person(one))
    return not is_past_form(sentence.words[0]) and any(
        sentence.stems[thing] in o.stems for o in told
    )


def is_first_person(sentence: Sentence) -> bool:
    return not _FIRST_PERSON.isdisjoint(sentence.words)


def _subjects(sentence: Sentence, at: int) -> Actors | None:
    """The nearest subject before the place. None in "Went for a run" and "The lease ended"."""
    words = sentence.words
    for place in range(min(at, len(words)) - 1, -1, -1):
        word = words[place]
        if word in ("i", "we"):
            return sentence.turn.author | _joined_to(sentence, place)
        if word == "user":
            return frozenset([OWNER])
        if word == "you" and (not place or words[place - 1] not in _BEFORE_YOU_AS_OBJECT):
            return _YOU
        if word in ("he", "she"):
            return _last_named(sentence, place) or _SOMEONE
        if word == "they" and (named := _last_named(sentence, place)):
            return named
        if word in ("someone", "somebody") and _acts(sentence, place):
            return _SOMEONE
        if _is_someone(sentence, place) and _acts(sentence, place):
            return _called(sentence, place) | _joined_to(sentence, place)
    return None


def _joined_to(sentence: Sentence, at: int) -> Actors:
    """Ines, in "Ines and I". In "I met Ines and Tom left", she is nobody's companion."""
    is_pair = sentence.words[at - 1 : at] == ["and"] and _is_someone(sentence, at - 2)
    is_object = is_pair and has_past(clause_before(sentence, at - 2))
    return _called(sentence, at - 2) if is_pair and not is_object else frozenset()


def _owners(sentence: Sentence, at: int) -> Actors | None:
    """From the possessive that opens the thing's phrase: "my", "her", "Ines's"."""
    words = sentence.words
    for place in range(at - 1, max(at - 4, -1), -1):
        word = words[place]
        if word in ("my", "our"):
            return sentence.turn.author
        if word == "your":
            return _YOU
        if word in ("his", "her", "their"):
            return _subjects(sentence, place) or _last_named(sentence, place) or _SOMEONE
        if word == "'s" and words[place - 1] == "user":
            return frozenset([OWNER])
        if word == "'s" and _is_someone(sentence, place - 1):
            return _called(sentence, place - 1)
        if word in STOP_WORDS or not word.isalnum():
            break
    return None


def _companions(sentence: Sentence) -> set[str]:
    """ "With Priya", "with my sister"."""
    words, found = sentence.words, set[str]()
    for at in (at for at, word in enumerate(words) if word == "with"):
        place = at + 1 + (words[at + 1 : at + 2] in (["my"], ["our"]))
        if place < len(words) and _is_someone(sentence, place):
            found |= _called(sentence, place)
    return found


def _last_named(sentence: Sentence, before: int) -> Actors | None:
    """Whom a pronoun means: the last subject in its turn, or else the last one named at all."""
    places = [(sentence, at) for at in range(before - 1, -1, -1)]
    for earlier in sentence.earlier[:2]:
        places += [(earlier, at) for at in range(len(earlier.words) - 1, -1, -1)]
    named = [(one, at) for one, at in places if is_named(one, at)]
    listeners = {name for other in sentence.turn.beside.values() for name in other.author}
    named = [(one, at) for one, at in named if one.words[at] not in listeners]  # "Hi Jo!"
    acting = [(one, at) for one, at in named if _acts(one, at)]
    return _called(*(acting or named)[0]) if named else None


def is_named(sentence: Sentence, at: int) -> bool:
    """A sentence's first word has a capital anyway, so that is a name only if a verb follows."""
    return _is_someone(sentence, at) and (at > 0 or _acts(sentence, at))


def _is_someone(sentence: Sentence, at: int) -> bool:
    if at < 0:
        return False
    word = sentence.words[at]
    if is_among(word, PEOPLE):
        return True
    is_other = word in _NO_NAMES or word in WEEKDAYS or word.endswith("ing") or is_past_form(word)
    is_month = word in MONTHS and any(map(str.isdigit, sentence.words[max(0, at - 1) : at + 2]))
    return sentence.spelt[at].istitle() and not (is_other or is_month)


def _acts(sentence: Sentence, at: int) -> bool:
    """Whether the name that ends here opens a clause, and a verb follows it."""
    words = sentence.words
    first = at
    while first and (_is_someone(sentence, first - 1) or words[first - 1] in ("my", "our", "a")):
        first -= 1
    if first and words[first - 1] not in _CLAUSE_OPENERS | _NO_NAMES - STOP_WORDS | {*WEEKDAYS}:
        return False
    verb = next((word for word in words[at + 1 :] if word not in _BEFORE_VERB), "")
    is_present = verb.endswith("s") and verb not in STOP_WORDS and verb.isalpha() and len(verb) > 3
    return verb in _FINITE or is_past_form(verb) or (is_present and (first > 0 or at > 0))


def _called(sentence: Sentence, at: int) -> Actors:
    """Every word for the one who is named here: "sister" and "ines" of "my sister Ines"."""
    first = last = at
    while _is_someone(sentence, first - 1):
        first -= 1
    while last + 1 < len(sentence.words) and _is_someone(sentence, last + 1):
        last += 1
    words = sentence.words[first : last + 1]
    kin = (form for word in words if is_among(word, PEOPLE) for form in forms_of(word))
    return frozenset([*words, *map(stem, kin)])


def names_for(relative: str, sentences: Iterable[Sentence]) -> Actors:
    """The name that goes with a word such as "sister", if the owner uses only one."""
    found = set[str]()
    for sentence in sentences:
        words = sentence.words
        for at in range(1, len(words)):
            if sentence.stems[at] == relative and words[at - 1] == "my":
                before = at - 3 if words[at - 2 : at - 1] in ([","], ["is"]) else -1
                after = at + 1 + (words[at + 1 : at + 2] == [","])
                places = (place for place in (before, after) if place < len(words))
                found |= {words[place] for place in places if _is_someone(sentence, place)}
    return frozenset(found if len(found) == 1 else ())
