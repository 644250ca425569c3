"""Tells a date from what only looks like one, by the words around it."""

from collections.abc import Sequence
from dataclasses import dataclass

from claims.dating import lexicon
from claims.dating.cues.grammar import ends_phrase
from claims.dating.cues.patterns import match, word_at
from claims.dating.cues.tokens import Token
from claims.dating.periods import Period

_BOUNDS = "since until through before after by from"
_WHEN = f"in during throughout around of starting beginning effective than to for {_BOUNDS}"
# The prepositions that make a weak phrase a date, by its rule.
_LICENSED_BY = {
    rule: lexicon.word_set(words)
    for rule, words in {
        "year": f"in during throughout around starting prior than {_BOUNDS}",
        "decade": "in during throughout since until",
        "month": f"{_WHEN} over",
        "quarter": _WHEN,
        "half-year": "in during since until",
        "season": f"in during throughout over for all {_BOUNDS}",
        "week-number": "in during for",
        "weekend": f"at on over during for all throughout {_BOUNDS}",
        "weekday": f"on for starting {_BOUNDS}",
        "holiday": f"on at over for during around {_BOUNDS}",
        "day-of-month": f"on for starting {_BOUNDS}",
        "numeric-date": "on since until by before after starting",
        "calendar-date": f"on around {_WHEN}",
        "range": "in on during for",
    }.items()
}
_FINISHING = lexicon.word_set("finished completed needed expected delivered shipped fixed closed")
_OWNED = lexicon.DETERMINERS - {"her"}
_QUANTITIES = lexicon.LABELS | lexicon.word_set("lines ports rows pages ids range")
# Near these, a number that could be a year is an amount.
_AMOUNTS = lexicon.word_set(
    "increased decreased raised lowered reduced grew rose fell dropped up down off multiplied "
    "divided cut bumped changed timeout limit size price budget rent salary cost costs paid count"
)
_WEATHER = lexicon.word_set("temperature temperatures temps highs lows weather humidity forecast")
_POSSESSIVES = lexicon.word_set("my our your his her their")
_CALENDAR = lexicon.word_set("year date")
_RESCHEDULING = lexicon.word_set(
    "move moved moving reschedule rescheduled pushed postponed changed shifted switched slipped"
)


@dataclass(frozen=True, slots=True)
class Candidate:
    """`at` is the index of its first token, and `start` the index after its preposition."""

    text: str
    tokens: Sequence[Token]
    at: int
    start: int
    end: int
    period: Period

    @property
    def preposition(self) -> list[str]:
        return [token.word for token in self.tokens[self.at : self.start]]

    @property
    def before(self) -> str:
        return word_at(self.tokens, self.at - 1)

    @property
    def after(self) -> str:
        return word_at(self.tokens, self.end)

    @property
    def last(self) -> Token:
        return self.tokens[self.end - 1]

    @property
    def is_closed(self) -> bool:
        return ends_phrase(self.tokens, self.end)

    @property
    def opens_sentence(self) -> bool:
        return self.before in ("", ".", "!", "?", "-", "*")

    def follows(self, *prepositions: str) -> bool:
        return self.start > self.at and self.tokens[self.start - 1].word in prepositions

    def is_near(self, words: frozenset[str], reach: int = 4) -> bool:
        return any(token.word in words for token in self.tokens[max(self.at - reach, 0) : self.at])

    def is_capital(self, token: Token) -> bool:
        return self.text[token.start].isupper()


def is_date(it: Candidate) -> bool:
    """True of "in May" and "on the 3rd"; false of "May said", "port 2019" and "the 3rd floor".

    A weak phrase is one whose words have other uses. It needs a fitting preposition, or another
    sign in the words beside it.
    """
    if not it.preposition and _is_part_of_a_name(it):
        return False
    if "DECADE" in it.last.tags and (it.is_near(_WEATHER, 6) or it.before in _POSSESSIVES):
        return False  # "highs in the 80s", "in my early 20s"
    if not it.period.weak:
        return True
    if it.period.rule.endswith("-named"):
        return _is_picked(it)
    if _is_plain_alone(it):
        return True
    first = it.tokens[it.at].word
    licensed = _LICENSED_BY.get(it.period.rule, frozenset())
    if licensed.isdisjoint(it.preposition) and first not in ("as", "from", "between"):
        return False
    if "YEAR" in it.last.tags and _is_amount(it):
        return False
    return _reads_as_time(it) if it.is_closed else _may_precede_word(it)


def _is_part_of_a_name(it: Candidate) -> bool:
    """True of "version 2024-01-05", "USA Today" and "happy Friday"."""
    first = it.tokens[it.at]
    if first.word[0].isdigit():
        return it.before in lexicon.LABELS
    if first.word in ("last", "next"):
        return it.before in _OWNED - {"the"}  # "my last year at school"
    if first.word == "today" and it.is_capital(first) and it.before.isalpha():
        return it.is_capital(it.tokens[it.at - 1]) and it.text[first.end - 1].islower()
    return it.before in ("good", "happy", "merry")


def _is_picked(it: Candidate) -> bool:
    """False of "this may fail" and "when we last sat down"."""
    word, capital = it.last.word, it.is_capital(it.last)
    if word == "may" and it.tokens[it.start].word == "this":
        return capital or bool(it.preposition) or not it.after[:1].isalpha()
    if word == "sat" and it.before in ("i", "we", "you", "he", "she", "they"):
        return False
    plain = word in ("march", "sat", "sun", "fall", "spring")
    return capital or not plain or it.is_closed or it.opens_sentence


def _is_plain_alone(it: Candidate) -> bool:
    """The weak phrases that need no preposition: "May 3.", "2019: moved", "due the 15th"."""
    rule, word, core = it.period.rule, it.last.word, it.tokens[it.start : it.end]
    if rule == "calendar-date":
        named = any("MONTH" in token.tags and it.is_capital(token) for token in core)
        ends = not it.after[:1].isalnum() and word not in lexicon.NUMBERS
        return ends or (named and (word not in lexicon.NUMBERS or it.is_closed))
    if rule == "year" and (
        it.follows("for", "of") or (not it.preposition and it.before in ("is", "was"))
    ):
        named = bool(it.preposition) or it.is_near(_CALENDAR, 2)
        return named and _is_surely_a_year(it) and it.is_closed and not _is_amount(it)
    if it.preposition:
        moved = rule == "day-of-month" and it.follows("to") and it.is_near(_RESCHEDULING, 6)
        return moved and it.is_closed and word[0].isdigit() and it.after != "of"
    if rule in ("weekend", "season", "holiday") and it.before in ("spent", "spend", "spending"):
        return it.after != "of"
    if it.opens_sentence and it.after in (":", "-") and rule in ("year", "month", "weekday"):
        return word not in lexicon.PEOPLE  # the head of an entry in a log
    if rule == "holiday":
        subject = it.opens_sentence and it.after in ("was", "is")
        full_name = len(core) > 1 and not any(token.word in ("and", "or") for token in core)
        return subject or (it.is_closed and (full_name or it.before in ("is", "was")))
    if rule == "weekday":
        timed = bool(match("PART|CLOCK", it.tokens, it.end))
        return timed and (it.is_capital(it.last) or word != "sat")
    if rule == "month":
        named = "MONTH" in it.last.tags and word not in lexicon.PLAIN_WORDS
        return named and it.is_capital(it.last) and it.is_closed and it.before not in _OWNED
    if rule == "range":
        years = "YEAR" in core[0].tags and not it.is_near(_QUANTITIES - {"range"}, 2)
        return years and it.is_closed and not _is_amount(it)
    if rule == "day-of-month" and core[0].word == "the" and word[:2].isdigit():
        return not it.after[:1].isalnum() and it.before not in lexicon.FUNCTION_WORDS - {"is"}
    if rule in ("numeric-date", "day-of-month") and word[0].isdigit():
        return it.before in ("due", "back", "dated") and it.is_closed and it.after != "of"
    return False


def _is_surely_a_year(it: Candidate) -> bool:
    """Only a recent year, and no round number, is likelier to be a year than an amount."""
    year = it.last.tags.get("YEAR", 0)
    return bool(1950 < year < 2040 and year != 2000)


def _is_amount(it: Candidate) -> bool:
    loose = not it.follows("in", "since", "until", "during", "of")
    return it.after == "%" or it.last.word == "2048" or (loose and it.is_near(_AMOUNTS))


def _reads_as_time(it: Candidate) -> bool:
    """For a weak phrase that no noun follows: true of "in June", false of "a gift for June"."""
    word, rule = it.last.word, it.period.rule
    if word in lexicon.PEOPLE and rule == "month" and it.preposition[:1] != ["as"]:
        # "reviewed by June", "a gift for May", "in April's car"
        if it.after == "'s" or it.follows("to", "for", "of", "from"):
            return it.follows("from") and it.after in ("on", "onwards", "onward")
        if it.follows("by"):
            return it.before in _FINISHING or not it.before.endswith(("ed", "en"))
    if rule in ("day-of-month", "numeric-date") and it.after in ("of", "to"):
        return it.after == "to" and it.follows("on")
    if rule == "day-of-month" and word in ("first", "second", "third"):
        return it.tokens[it.start].word == "the" and it.follows("on")
    return not (rule == "decade" and it.tokens[it.start].word != "the" and len(word) < 5)


def _may_precede_word(it: Candidate) -> bool:
    """A weak phrase runs on into a word: "in 2019 Priya left", but not "in 2000 steps"."""
    word, rule = it.after, it.period.rule
    capital = it.is_capital(it.tokens[it.end])
    if lexicon.is_measure(word):
        return False
    if rule in ("day-of-month", "numeric-date", "weekend", "holiday", "season", "week-number"):
        timed = word in lexicon.PARTS_OF_DAY and rule != "season"
        subject = capital and it.opens_sentence and rule != "season"
        return timed or subject or word.endswith("ed") or word in lexicon.PAST_FORMS
    if rule in ("year", "range", "decade"):
        if capital:
            return it.opens_sentence or it.follows("in", "since")
        if it.opens_sentence and it.follows("in") and _is_surely_a_year(it):
            return True  # "In 2019 prices rose"
        return not word.endswith("s") and (it.follows("in", "since", "until") or rule == "range")
    if it.last.word in lexicon.PEOPLE:
        return it.follows("in", "during") or (it.follows("since") and it.opens_sentence)
    return rule != "calendar-date" or not word.endswith("s")


def is_modifier(it: Candidate) -> bool:
    """True of "the Friday deploy", "the notes from Monday" and "moved it from Monday to Friday"."""
    first = it.tokens[it.at]
    if first.word == "from":
        if it.period.rule == "range":
            return it.is_near(_RESCHEDULING, 5)
        if it.after in ("on", "onwards", "onward"):
            return False
        plural = it.before.endswith("s") and it.before not in lexicon.FUNCTION_WORDS
        starting = it.before in ("starts", "runs", "applies", "begins", "works")
        return not starting and (plural or it.is_near(_OWNED, 3))
    counted = "YEAR" in first.tags and (it.after.endswith("s") or lexicon.is_measure(it.after))
    return not it.preposition and it.before in _OWNED and not it.is_closed and not counted


def is_weak_modifier(it: Candidate) -> bool:
    """True of "the 2019 report", whose "2019" alone would be no date."""
    return it.before == "the" and it.period.rule in ("year", "month", "quarter") and is_modifier(it)
