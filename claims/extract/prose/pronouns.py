"""Replace "he", "she", "it" and "there" where the turn leaves one thing they can mean."""

from dataclasses import replace

from claims.english import lexicon
from claims.english import word_classes as g
from claims.english.clause import Clause, head, noun_phrase
from claims.english.tokens import Token
from claims.extract.prose.slots.medicines import medicines_in
from claims.extract.prose.speaker import Speaker, is_name, is_person, is_speaker
from claims.sources.turns import Voice

_IDLE_IT = g.words("make get take find call mean nail do believe appreciate love like feel be")
_THINGS_DO = g.words(
    "arrive break die expire start end open close ship launch clear heal fail sell"
)
_GOING = (lexicon.TRAVELLING - {"arrive"}) | g.words("get walk ride cycle sail rush")
_WITH_PEOPLE = g.words("meet see call visit phone ring tell ask email text marry hire invite")


def resolve_pronouns(clause: Clause, speaker: Speaker) -> None:
    """In a journal's loose paragraphs a guess may serve a slot, but it stays out of the text."""
    if speaker.voice is Voice.JOURNAL and clause.written is None:
        clause.written = clause.tokens
    if len(clause.subject) == 1 and (person := _person(clause.subject[0], speaker)):
        clause.subject = person
    elif _is_that_thing(clause) and speaker.thing:
        clause.subject = speaker.thing
    for index, token in enumerate(clause.rest):
        if token.tag in g.FINITE or is_name(token):
            break
        if meant := _meant(token, clause, index, speaker):
            clause.rest = [*clause.rest[:index], *meant, *clause.rest[index + 1 :]]
            break


def _is_that_thing(clause: Clause) -> bool:
    """True of "it arrived today", and not of "it rained" or "it was fun"."""
    acts = clause.passive or clause.verb.lemma in _THINGS_DO
    return acts and [token.word for token in clause.subject] == ["it"]


def _meant(token: Token, clause: Clause, index: int, speaker: Speaker) -> list[Token]:
    if token.word in ("him", "her") and token.tag == "PNP" and is_speaker(clause.subject):
        return _person(token, speaker)
    if token.word == "it" and not index and clause.verb.lemma not in _IDLE_IT:
        return speaker.thing
    if token.word == "there" and not index and speaker.place:
        moves = clause.verb.lemma in _GOING
        word = "to" if moves else "at" if clause.verb.lemma in ("work", "start") else "in"
        return [Token(word, word, "PRP", -1, -1, word), *speaker.place]
    return []


def _person(pronoun: Token, speaker: Speaker) -> list[Token]:
    if pronoun.word not in ("he", "she", "him", "her"):
        return []
    other = lexicon.MEN if pronoun.word in ("she", "her") else lexicon.WOMEN
    candidates = [person for person in speaker.people if head(person).lemma not in other]
    if len(candidates) != 1:
        return []
    return [token for token in candidates[0] if is_name(token)] or candidates[0]


def remember(clause: Clause, speaker: Speaker) -> None:
    """Note what the clause mentions, for the pronouns of the next."""
    people = [clause.subject] if is_person(clause.subject) else []
    met = clause.object if clause.verb.lemma in _WITH_PEOPLE | {"be"} else []
    for phrase in (met, clause.after("with"), clause.object):
        known = head(phrase).lemma in lexicon.PEOPLE
        if is_person(phrase) and (known or phrase is met or phrase == clause.after("with")):
            people.append(phrase)
    distinct = {
        head([t for t in person if is_name(t)] or person).word: _detached(person)
        for person in reversed(people)
        if not is_speaker(person) and person[0].tag != "PNP" and head(person).tag != "NN2"
    }
    if distinct:
        speaker.people = list(distinct.values())
    thing = _thing(clause, speaker)
    # After "I had the tooth out and am on penicillin", "it" may be either.
    rivals = bool(clause.link and thing and speaker.thing) and thing != speaker.thing
    speaker.thing = [] if rivals else thing
    speaker.medicine = next(iter(medicines_in(clause.tokens)), speaker.medicine)
    places = [
        phrase
        for index, token in enumerate(clause.own)
        if token.word in ("in", "to", "at")
        and (phrase := noun_phrase(clause.own[index + 1 :]))
        and all(map(is_name, phrase))
    ]
    speaker.place = _detached(places[0]) if len(places) == 1 else []


def remember_greeted(clause: Clause, speaker: Speaker) -> None:
    """After "Welcome Dana!", "she" is Dana."""
    names = [t for t in clause.tokens if is_name(t) and t.word not in lexicon.GREETINGS]
    if len(names) == 1:
        speaker.people = [_detached(names)]


def _thing(clause: Clause, speaker: Speaker) -> list[Token]:
    """What "it" would mean next: the object, or with none the subject, if it is one thing."""
    thing = clause.object if is_person(clause.subject) else clause.subject
    if thing and thing[0].word == "it":
        return speaker.thing
    if names := medicines_in(clause.own):
        return _detached(names) if len(names) == 1 else []
    one = bool(thing) and thing[0].tag in ("AT0", "DPS") and thing[-1].tag in ("NN1", "NP0")
    if not one or is_person(thing) or (clause.verb.lemma == "be" and thing is not clause.subject):
        return []
    return [] if thing is clause.subject and clause.object else _definite(thing)


def _detached(phrase: list[Token]) -> list[Token]:
    """A copy with no place in the sentence, so that it widens no quote."""
    return [replace(token, start=-1, end=-1) for token in phrase]


def _definite(phrase: list[Token]) -> list[Token]:
    copy = _detached(phrase)
    if copy[0].word in ("a", "an", "the"):
        copy[0] = Token("the", "the", "AT0", -1, -1, "the")
    return copy
