"""What stands beside a word in its clause. No tagger is used, so a question loads none."""

import re
from collections.abc import Collection
from enum import Enum, auto
from itertools import takewhile

from claims.dating.lexicon import PARTS_OF_DAY, SEASONS, UNITS, WEEKDAYS, word_set
from claims.query.questions.sentences.reading import Sentence
from claims.query.questions.vocabulary import (
    LIGHT_WORDS,
    STOP_WORDS,
    has_past,
    is_among,
    is_past_form,
)

_REACH = 5  # tokens from a verb to its object
REFERS_BACK = word_set("it them this that these those one her him they she he there")
_OBJECTS = word_set("it them her him")
CLAUSE_ENDS = word_set(", ; : - – — ( ! ? . and but so because")
_BREAKS = CLAUSE_ENDS | word_set("to about from for with at on in off into")
_GOING = word_set("go come leave meet stop stay")  # "went for a run"
_TIMES = {*UNITS, *PARTS_OF_DAY, *WEEKDAYS, *SEASONS, "past", "time"}
_NO_OBJECT = word_set("yesterday today tonight tomorrow back night morning weekend lot bit great")
_BEFORE_A_VERB = CLAUSE_ENDS | word_set("i we to will 'll gonna just finally also n't not") | {""}
_DENIALS = word_set("not n't never didnt couldnt without instead unable forgot refused")
_SUPPOSING = word_set("if might maybe would 'd could should wish hope hoping perhaps unless")
_MUSING = word_set("think want need consider wonder dream almost")
_INTENDING = re.compile(
    r"(?:^| )(?:will|'ll|can|gonna|plan\w* on|"
    r"(?:going|plan\w*|about|meant|promised|wait|forward) to)(?: |$)"
)


class Stance(Enum):
    """What a sentence says of an act."""

    TOLD = auto()
    DENIED = auto()
    SUPPOSED = auto()  # a wish, a condition, a question or an open task
    INTENDED = auto()


def stance_at(sentence: Sentence, act: int) -> Stance:
    """ "I went" tells, "I didn't go" denies, "I might go" supposes, and "I'll go" intends."""
    clause = clause_before(sentence, act)
    near = clause[-4:]
    denies = not _DENIALS.isdisjoint(clause if "able" in clause else near)
    if denies and "wait" not in clause:  # "can't wait to go"
        return Stance.DENIED
    muses = any(is_among(word, _MUSING) for word in near) or not _SUPPOSING.isdisjoint(clause)
    if muses or near[-2:] == ["have", "to"] or sentence.undone or sentence.asks:
        return Stance.SUPPOSED
    is_past = act < len(sentence.words) and is_past_form(sentence.words[act]) and "be" not in near
    return Stance.INTENDED if _INTENDING.search(" ".join(clause)) and not is_past else Stance.TOLD


def refers_back(sentence: Sentence) -> bool:
    """Whether it has a word such as "it" or "this". "This month" points at nothing."""
    pairs = zip(sentence.words, [*sentence.words[1:], ""], strict=False)
    return any(word in REFERS_BACK and after not in _TIMES for word, after in pairs)


def clause_before(sentence: Sentence, at: int) -> list[str]:
    words = sentence.words[:at]
    start = max((n + 1 for n, word in enumerate(words) if word in CLAUSE_ENDS), default=0)
    return words[start:]


def clause_around(sentence: Sentence, at: int) -> list[str]:
    rest = takewhile(lambda word: word not in CLAUSE_ENDS, sentence.words[at:])
    return [*clause_before(sentence, at), *rest]


def is_elsewhere(sentence: Sentence, verb: int, thing: int) -> bool:
    """In "I bought milk and the bike is red", the bike is in a clause with a verb of its own."""
    clause = clause_around(sentence, thing)
    has_verb = has_past(clause) or not {"is", "are"}.isdisjoint(clause)
    return has_verb and has_object(sentence, verb) and not in_one_clause(sentence, verb, thing)


def in_one_clause(sentence: Sentence, one: int, other: int) -> bool:
    return CLAUSE_ENDS.isdisjoint(sentence.words[min(one, other) : max(one, other)])


def is_past_at(sentence: Sentence, at: int) -> bool:
    words = sentence.words
    return is_past_form(words[at]) or (
        (not at or words[at - 1] in ("i", "we")) and has_past([words[at]])
    )


def may_be_a_verb(sentence: Sentence, at: int) -> bool:
    """ "Train" may in "I train daily", and not in "the late train"."""
    before, word = ["", *sentence.words][at], sentence.words[at]
    return is_past_form(word) or word.endswith(("ing", "'ve")) or before in _BEFORE_A_VERB


def verb_before(sentence: Sentence, thing: int) -> int | None:
    """The past verb of the thing's clause. In "a used bike" there is none."""
    words = sentence.words
    for at in range(thing - 1, thing - 1 - len(clause_before(sentence, thing)), -1):
        describes = at and words[at - 1] in ("a", "an", "the", "my", "our", "so", "very")
        if is_past_at(sentence, at) and not describes:
            leads_on = at + 2 < thing and words[at + 1] == "to" and words[at + 2] not in STOP_WORDS
            return None if leads_on or thing - at > _REACH else at
    return None


def governs(sentence: Sentence, verb: int, thing: int) -> bool:
    """Whether the thing is the verb's own object: "got a red bike", not "got to ride a bike"."""
    between = sentence.words[verb + 1 : thing]
    return 0 < thing - verb <= _REACH + 1 and _BREAKS.isdisjoint(between)


def is_mentioned_only(sentence: Sentence, verb: int, thing: int) -> bool:
    """ "Read about Lisbon" and "packed for Lisbon" tell of no day in Lisbon."""
    before = [word for word in sentence.words[verb + 1 : thing] if word in _BREAKS]
    return before[-1:] in (["about"], ["for"]) and not is_among(sentence.words[verb], _GOING)


def takes_pronoun(sentence: Sentence, verb: int | None) -> bool:
    return verb is not None and not _OBJECTS.isdisjoint(sentence.words[verb + 1 : verb + 2])


def has_object(sentence: Sentence, verb: int) -> bool:
    """Whether a noun of its own follows the verb, and not "it" or a time."""
    for word in sentence.words[verb + 1 : verb + 5]:
        if word in CLAUSE_ENDS or word in ("it", "them", "one", "her", "him", "in", "on", "with"):
            return False
        if is_content(word):
            return True
    return False


def is_qualified(sentence: Sentence, noun: int, matched: Collection[int]) -> bool:
    """ "Kitchen" in "the kitchen renovation", where the question has the bathroom's."""
    word = sentence.words[noun - 1] if noun else ""
    return is_content(word) and noun - 1 not in matched and not is_past_form(word)


def qualifies(sentence: Sentence, at: int) -> bool:
    """ "Chocolate" in "chocolate cake", where the question has a chocolate tart."""
    return any(map(is_content, sentence.words[at + 1 : at + 2]))


def known_things(sentence: Sentence) -> set[str]:
    """The stems of the occasions that it takes as known: "at the fair", "during that trip"."""
    words = sentence.words
    return {
        sentence.stems[at]
        for at in range(2, len(words))
        if words[at - 2] in ("at", "during", "on") and words[at - 1] in ("the", "that", "my", "our")
        if is_content(words[at])
    }


def is_content(word: str) -> bool:
    is_slight = word in STOP_WORDS or word in LIGHT_WORDS or word in _NO_OBJECT
    return word.isalpha() and not is_slight
