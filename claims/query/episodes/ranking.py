"""Read the shortlisted episodes, and judge whether each is about what the question asks."""

import re
from dataclasses import dataclass
from itertools import compress

from claims.english.tagging import is_known
from claims.query.episodes.shortlist import Listed
from claims.query.episodes.signals import CLAUSE, TELLING, Signals, Text, measured, texts_of
from claims.query.episodes.terms import Asked, Sort, Term
from claims.query.episodes.vocabulary import ALIKE, ANY_CHANGE
from claims.query.episodes.wants import CUES, Want
from claims.query.search.passages import Archived, archived

# Fitted by logistic regression and rounded, so that a score is the logarithm of the odds that the
# episode is the one. docs/searching.md has the method.
_WEIGHTS = Signals(
    near=3.6, title=2.7, opening=3.2, heading=2.2, rarity=4.2, pairs=1.5, size=-0.85,
    lacking=-1.8, elsewhere=-0.9,
)  # fmt: skip
_START = -10.5
_OTHER_TOPIC = -4  # for an episode that lacks a term which has no other wording
_CLAUSE_END = re.compile(r"[.;!?]\s|\n(?!\s*[-*] )")  # a list goes on from the line that opens it
_GIVEN_UP = re.compile(r"(?i)\b(?:instead of|no longer \w+|no need for) (?:the |an? )?\W?$")
_UNDONE = (Sort.NAME, Sort.THING, Sort.QUALITY)  # what may be the object of "remove"
_LOOSE = (Sort.FRAME, Sort.MANNER, Sort.QUOTATION)  # an episode need not have these
_ANY_WORK = ANY_CHANGE | {*ALIKE["add"], "set", "do"}
_PASTED = 4  # terms of an error that outweigh those that differ


@dataclass(frozen=True, slots=True, eq=False)
class Ranked:
    listed: Listed
    turn: Archived  # where the most terms stand together
    turns: list[Archived]  # all that were read
    signals: Signals
    lacking: list[Term]
    other_topic: bool

    @property
    def score(self) -> float:
        weighed = sum(
            weight * signal for weight, signal in zip(_WEIGHTS, self.signals, strict=True)
        )
        return _START + weighed + _OTHER_TOPIC * self.other_topic


def ranked(episodes: list[Listed], asked: Asked) -> list[Ranked]:
    """The best first."""
    stored = {turn.pk: turn for turn in archived([pk for one in episodes for pk in one.turns])}
    read = [
        (listed, [text for turn in turns for text in texts_of(turn, asked)])
        for listed in episodes
        if (turns := [stored[pk] for pk in listed.turns if pk in stored])
    ]
    # A prompt such as "yes, do it" is about what was said elsewhere in its session.
    in_session: dict[str, set[int]] = {}
    for _, texts in read:
        held = (number for text in texts if text.telling >= TELLING for _, number in text.hits)
        in_session.setdefault(texts[0].turn.session, set()).update(held)
    found = []
    for listed, texts in read:
        lacking = _lacking(listed, texts, asked, in_session[texts[0].turn.session])
        signals, turn = measured(listed, texts, asked, lacking)
        other_topic = _is_vital(lacking, asked) or _is_a_chance_word(texts, signals, asked)
        if asked.want is Want.WHY and lacking:  # then only a reason can show that it is the one
            other_topic = other_topic or not any(CUES[Want.WHY].search(one.text) for one in texts)
        turns = list({text.turn.pk: text.turn for text in texts}.values())
        found.append(Ranked(listed, turn, turns, signals, lacking, other_topic))
    return sorted(found, key=lambda one: -one.score)


def _is_vital(lacking: list[Term], asked: Asked) -> bool:
    """Whether an episode that lacks these terms must be about something else.

    A name has no other wording, to have added a thing is not to have removed it, and to have
    added something to a page is not to have added this.
    A pasted error is the same error though a path or a number in it differs.
    """
    if asked.want is Want.SEEN and _is_another_error(lacking, asked):
        return True
    if any(term in lacking for term in compress(asked.terms, asked.names_project)):
        return True  # it is another project's work
    pasted = asked.want is Want.SEEN and len(asked.terms) - 2 * len(lacking) >= _PASTED
    objects = [term for term in asked.terms if term.sort.is_object]
    acted_on = [term for term in asked.terms if term.acted_on and term.sort not in _LOOSE]
    if any(some and all(term in lacking for term in some) for some in (objects, acted_on)):
        return True
    undoes = any(term.sort is Sort.UNDOING and term.is_the_act for term in asked.terms)
    vital = (Sort.NAME, Sort.UNDOING, *[Sort.THING] * undoes)
    return not pasted and any(term.sort in vital for term in lacking)


def _is_another_error(lacking: list[Term], asked: Asked) -> bool:
    """ "database is locked" is not met without "locked". A long error may lack a word or two."""
    quoted = " ".join(term.typed for term in asked.terms if term.sort is Sort.QUOTATION).split()
    words = [term for term in asked.terms if term.typed.isalpha() and term.typed in quoted]
    return 3 * sum(term in lacking for term in words) >= len(words) > 0


def _is_a_chance_word(texts: list[Text], signals: Signals, asked: Asked) -> bool:
    """Whether the episode shares only one ordinary word, and was not for what that names.

    "When is my flight?" is not met by "the release is in flight".
    """
    met = {number for text in texts if text.telling >= TELLING for _, number in text.hits}
    terms = [asked.terms[n] for n in met if asked.terms[n].sort is not Sort.FRAME]
    if len(terms) != 1:
        return False
    acts = (term for term in asked.terms if term.is_the_act and term.sort is not Sort.FRAME)
    lacks_act = any(one is not terms[0] and one.typed.lower() not in _ANY_WORK for one in acts)
    if terms[0].sort is Sort.NAME or not is_known(terms[0].typed.lower()):
        return lacks_act and not signals.opening  # the name of a firm stands in every push
    if lacks_act:
        return True  # "When did I fix the table?" is not met by partitioning one
    repeated = sum(bool(text.hits) and text.telling == 1 for text in texts) > 1
    return terms[0].sort is Sort.MANNER or signals.title < 0.5 or not repeated


def _lacking(listed: Listed, texts: list[Text], asked: Asked, in_session: set[int]) -> list[Term]:
    """The telling terms that are nowhere in what its session said and did."""

    def has(number: int, term: Term) -> bool:
        if term.sort is Sort.UNDOING:
            return _is_undone(number, texts, asked)
        # Of a string, the index knows only that a turn has each of its words.
        indexed = term.stems and listed.in_session[number]
        return bool(number in in_session or listed.in_project[number] or indexed)

    return [term for n, term in enumerate(asked.terms) if not (term.sort in _LOOSE or has(n, term))]


def _is_undone(verb: int, texts: list[Text], asked: Asked) -> bool:
    """Whether one clause has both the verb and its object, the weightier of the next two terms.

    "Why did we remove the frost mode?" is met by "Use the timer instead of frost mode", but not by
    "Add frost mode. Remove the old flag."
    """
    terms = list(enumerate(asked.terms))
    things = [n for n, term in terms if term.sort in _UNDONE and not asked.names_project[n]]
    if not things:
        return True
    objects = {max([n for n in things if n > verb][:2] or things, key=lambda n: asked.weights[n])}
    objects.update(n for n, term in terms if term.sort is Sort.QUOTATION)
    for text in texts:
        verbs = [at for at, number in text.hits if number == verb]
        for there in (at for at, number in text.hits if number in objects):
            near = (sorted((at, there)) for at in verbs if abs(at - there) <= CLAUSE)
            if _GIVEN_UP.search(text.text, max(0, there - CLAUSE), there) or any(
                not _CLAUSE_END.search(text.text, *span) for span in near
            ):
                return True
    return False
