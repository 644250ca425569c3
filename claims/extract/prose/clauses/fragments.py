"""Read a clause that has no verb: "Lunch with Sam", "Off sick since Monday"."""

from claims.dating.lexicon import WEEKDAYS
from claims.english import lexicon
from claims.english import time_phrases as when
from claims.english import word_classes as g
from claims.english.clause import (
    NOTHING,
    Clause,
    head,
    made,
    noun_phrase,
)
from claims.english.given_names import is_given_name
from claims.english.tagging import can_be, is_known
from claims.english.tokens import Token
from claims.extract.prose.speaker import Speaker, is_name, is_person
from claims.sources.turns import Voice

_MILESTONES = (["first", "day"], ["last", "day"], ["last", "shift"])
_LONGEST_RECORD = 8  # words
# In a log, these name work that was done: "Bug fixes", "More cleanup".
_WORK = g.words("fix bugfix tweak cleanup clean-up refactor refactoring")
_DOINGS = lexicon.ACTIVITIES | _WORK
_BEFORE_AN_OPENING = lexicon.NOWADAYS | {"just", "finally"}
# In the plural these head a section or name things: "Meetings", "Spare drives".
_ALSO_THINGS = g.words(
    "meeting call session review lesson drive run class operation scan demo visit flight practice"
)
_KINDS_OF_DAY = g.words("long busy quiet slow lazy productive rough tough hectic")
_WHEREABOUTS = ("back", "in", "at", "off", "on", "home", "sick", "ill", "down", "out")


def complete_fragment(clause: Clause, speaker: Speaker) -> bool:
    content = [token for token in clause.rest if token.tag not in (g.TIME, "PUN", g.ASIDE)]
    times = [token for token in clause.rest if token.tag == g.TIME]
    worded = any(t.word[0].isalpha() and t.word not in ("am", "pm", "utc") for t in content)
    if not worded or any(token.tag in g.FINITE for token in content):
        return False
    if [token.tag for token in clause.rest[:3]] == [g.TIME, "PUN", "PRP"] and not any(
        map(is_name, content)
    ):
        return False  # "Yesterday, on the third try" only adds to the sentence before
    if any(token.word.startswith("http") for token in content) or _is_a_date_line(clause, speaker):
        return False  # a bookmark, or a stamp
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
    opening = next((t for t in content if t.word not in _BEFORE_AN_OPENING), NOTHING)
    noted = speaker.voice in (Voice.JOURNAL, Voice.MEMORY)
    past = any(when.is_behind(t) and not when.is_bound(t) for t in times)
    past = past or (speaker.looks_back and any(map(_is_a_weekday, times)))
    if opening.word in lexicon.LASTING_QUALITIES and opening.tag == "AJ0" and len(content) < 5:
        return made("am", "VBB", "be") if noted and not clause.object[1:] else None
    if opening.word in _WHEREABOUTS and len(content) > 1 and content[1].word != "day":
        plain = times or opening.word in ("back", "home") or opening is not content[0]
        named = is_name(content[1]) and content[1].word.isalpha() and len(content) < 7
        named = named and not any(token.tag == "PNP" for token in content)
        if not (plain or (noted and named)) or speaker.voice is Voice.CODING:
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
    nominal = opening.tag in g.NOUN_PHRASE | {"VVG", "VVB", "VVI"} or opening.word in (
        "more",
        "lots",
    )
    if not nominal or not (times or noted):
        return None
    if _names_an_activity(content):
        clause.jotted = speaker.entry
        if past or (today and speaker.voice is Voice.JOURNAL):
            return made("had", "VHD", "have")
    if (
        (len(content) < 2 or any(":" in time.text for time in times))
        and not clause.jotted
        and any(map(_is_a_stamp, times))
        and opening.lemma not in lexicon.OCCASIONS
    ):
        return None  # a title or a time stamp: "Journal 2026-10-14"
    telling = len(content) > 2 and (
        speaker.voice is Voice.MEMORY or (not clause.link and _is_a_record(clause.rest))
    )
    if not (times or clause.jotted or telling) or (opening.word == "good" and len(content) < 3):
        return None
    return made("noted:", g.NOTED)


def _is_a_date_line(clause: Clause, speaker: Speaker) -> bool:
    """True of "Wed, 14 Oct 2026 / 9 °C / Leeds", and of the links "Yesterday | Tomorrow"."""
    marks = sum(token.word in ("/", "|", "·", "•", "@") for token in clause.rest)
    times = [token for token in clause.rest if token.tag == g.TIME]
    return speaker.entry and marks > 0 and (len(times) > 1 or any(map(_is_a_stamp, times)))


def _is_a_record(tokens: list[Token]) -> bool:
    """True of "Resting pulse 58" and "Plumber: Ade Obi". A bare topic or title states nothing."""
    said = [token for token in tokens if token.tag != "PUN"]
    plain = sum(token.word.isalpha() for token in said) * 2 > len(said) and said[0].word.isalpha()
    labelled = any(token.word == ":" for token in tokens[1:4])
    measured = any(token.tag == "CRD" and token.word[0] in "0123456789$€£₹" for token in said)
    return plain and (labelled or measured) and len(said) <= _LONGEST_RECORD


def _is_a_weekday(time: Token) -> bool:
    return time.word.removeprefix("on ").partition(" ")[0] in WEEKDAYS


def _is_a_stamp(time: Token) -> bool:
    return when.is_absolute(time) and not time.text[0].islower()


def _names_an_activity(content: list[Token]) -> bool:
    """True of "Lunch with Sam", "5k run" and "Gym", and not of "Ideas for lunch"."""
    if " ".join(token.word for token in content[:2]) in ("day off", "sick day", "rest day"):
        return True
    if len(content) > 2 and [token.word for token in content[:2]] == ["lots", "of"]:
        return _names_an_activity(content[2:])
    phrase = noun_phrase(content) or content[:1]
    if any(token.word in ("no", "next", "upcoming", "future", "ideas", "idea") for token in phrase):
        return False
    following = content[len(phrase) : len(phrase) + 2]
    if following and following[0].word == "with":
        other = noun_phrase(content[len(phrase) + 1 :])
        met = is_person(other) and not _is_a_thing(other[0])
        return met or head(phrase).lemma in lexicon.ACTIVITIES
    if phrase[0].tag in g.ADJECTIVES and head(phrase).word in ("day", "morning", "evening"):
        return phrase[0].word in _KINDS_OF_DAY
    if following and (head(phrase).word, following[0].word) in (("work", "on"), ("progress", "on")):
        return True
    if following and following[0].word in ("required", "needed", "tbc", "tbd", "etc"):
        return False
    if head(phrase).tag == "NN2" and head(phrase).lemma in _ALSO_THINGS:
        return False
    return not _DOINGS.isdisjoint((head(phrase).lemma, head(phrase).word))


def _is_a_thing(name: Token) -> bool:
    """True of the "Express" of "Routing with Express": a common word, though it has a capital."""
    common = can_be(name.word, "NN1") or can_be(name.word, "VVI") or can_be(name.word, "AJ0")
    known = is_given_name(name.word) or name.lemma in lexicon.PEOPLE or name.tag == "DPS"
    return is_known(name.word) and common and not known
