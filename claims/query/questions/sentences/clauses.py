"""What stands beside a word in its clause. No tagger is used, so a question loads none."""

from collections.abc import Collection

from claims.dating.lexicon import PARTS_OF_DAY, SEASONS, UNITS, WEEKDAYS, word_set
from claims.query.questions.sentences.reading import Sentence
from claims.query.questions.vocabulary import LIGHT_WORDS, STOP_WORDS, is_past_form

_REACH = 5  # tokens from a verb to its object
REFERS_BACK = word_set("it them this that these those one her him they she he there")
_OBJECTS = word_set("it them her him")
CLAUSE_ENDS = word_set(", ; : - – — ( ! ? . and but so because")
_TIMES = {*UNITS, *PARTS_OF_DAY, *WEEKDAYS, *SEASONS, "past", "time"}
_NO_OBJECT = word_set("yesterday today tonight tomorrow back night morning weekend lot bit great")


def refers_back(sentence: Sentence) -> bool:
    """Whether it has a word such as "it" or "this". "This month" points at nothing."""
    pairs = zip(sentence.words, [*sentence.words[1:], ""], strict=False)
    return any(word in REFERS_BACK and after not in _TIMES for word, after in pairs)


def clause_before(sentence: Sentence, at: int) -> list[str]:
    words = sentence.words[:at]
    start = max((n + 1 for n, word in enumerate(words) if word in CLAUSE_ENDS), default=0)
    return words[start:]


def in_one_clause(sentence: Sentence, one: int, other: int) -> bool:
    return CLAUSE_ENDS.isdisjoint(sentence.words[min(one, other) : max(one, other)])


def verb_before(sentence: Sentence, thing: int) -> int | None:
    """The past verb of the thing's clause. In "a used bike" there is none."""
    words = sentence.words
    for at in range(thing - 1, thing - 1 - len(clause_before(sentence, thing)), -1):
        describes = at and words[at - 1] in ("a", "an", "the", "my", "our", "so", "very")
        if is_past_form(words[at]) and not describes:
            leads_on = at + 2 < thing and words[at + 1] == "to" and words[at + 2] not in STOP_WORDS
            return None if leads_on or thing - at > _REACH else at
    return None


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


def is_content(word: str) -> bool:
    is_slight = word in STOP_WORDS or word in LIGHT_WORDS or word in _NO_OBJECT
    return word.isalpha() and not is_slight
