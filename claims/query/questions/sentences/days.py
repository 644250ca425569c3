"""The day of what a sentence tells: from its own words, its story, or the turn beside it."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from enum import StrEnum
from itertools import filterfalse, takewhile

from claims.dating.anchor import Anchor, Basis, Kind, Mood
from claims.dating.conventions import Conventions
from claims.dating.cues.finder import find_cues
from claims.dating.expressions import Expression, find_expressions
from claims.dating.lexicon import word_set
from claims.dating.placing import place
from claims.dating.relation import Relation
from claims.dating.timing import Aspect, Tense, Timing
from claims.english import names
from claims.english.stems import stem
from claims.query.questions.sentences import story
from claims.query.questions.sentences.actors import is_first_person
from claims.query.questions.sentences.agreement import Agreement
from claims.query.questions.sentences.gist import Gist, Word
from claims.query.questions.sentences.reading import Sentence, tokens
from claims.query.questions.sentences.stance import Stance
from claims.query.questions.vocabulary import OBJECT_PRONOUNS, is_among, is_content
from claims.query.result import Hit, When
from claims.sources.turns import Role, Voice

_NAMING_DAYS = (
    *(Relation.AT, Relation.THROUGHOUT, Relation.RANGE),
    *(Relation.SINCE, Relation.FROM, Relation.MODIFIER),
)
_AHEAD = re.compile(
    r"\b(?:will|going to|gonna|plan(?:s|ning)?|next|tomorrow|upcoming)\b|['’]ll\b", re.IGNORECASE
)
_UP_TO_NOW = re.compile(r"\b(?:been|ha(?:ve|s) \w+)\b|['’]ve\b|\bnow\b", re.IGNORECASE)
# A sentence with one of these has a time of its own, however vague, and borrows none.
_ELSEWHEN = re.compile(
    r"\b(?:used to|when (?:i|we) w\w+|as a (?:kid|child)|back then|a while back|ago|recently"
    r"|lately|(?:day|week|weekend|month|year)s? later)\b",
    re.IGNORECASE,
)
# What goes on for years is background, and takes no day from the story around it.
_LASTING = word_set("study live grow believe always never")
_TODAY = re.compile(r"(?i)\b(?:today|tonight|this|now)\b")  # "in the afternoon" may be any day's
_ARRANGED_FOR = re.compile(
    r"(?i)\b(?:booked|reserved|(?:re)?scheduled|arranged|planned|set|tickets?)\b[^,.;]{0,60}?\bfor "
)
_ASKS_TIME = re.compile(r"\b(?:when|how long)\b[^.!?]*\?", re.IGNORECASE)
_STORY = 3  # sentences for which a day that was named still holds
_LONGEST_STORY = timedelta(days=366)
_OTHER_CLAUSE = 6  # tokens that each comma or conjunction counts as


class Origin(StrEnum):
    """Where the day was taken from."""

    CLAIM = "claim"
    SENTENCE = "sentence"
    STORY = "story"
    BESIDE = "beside"
    ENTRY = "entry"
    SAID = "said"  # nothing dates it: this is only the day of the mention


@dataclass(frozen=True, slots=True)
class Dating:
    start: date | None
    end: date | None
    origin: Origin
    cue: str = ""
    source: Sentence | None = None  # that holds the cue
    hit: Hit | None = None  # whose anchor it is
    planned: bool = False
    # The day of an earlier paragraph, whose story this may go on with.
    doubt: "Dating | None" = None

    @property
    def when(self) -> When:
        return When(self.start, self.end, "said" if self.origin is Origin.SAID else "anchor")

    @property
    def first(self) -> date:
        return self.start or self.end or date.min

    @property
    def last(self) -> date:
        return self.end or self.start or date.max

    def overlaps(self, other: "Dating") -> bool:
        return self.first <= other.last and other.first <= self.last


def main_hit(gist: Gist, sentence: Sentence) -> Hit | None:
    """Of a sentence's claims, the one with most of the question's words; then an event."""

    def worth(hit: Hit) -> tuple[float, bool]:
        stems = {stem(word) for word in names.words(hit.text)}
        held = sum(word.weight for word in gist.words if not word.stems.isdisjoint(stems))
        return held, hit.anchor is not None and hit.anchor.kind is Kind.EVENT

    return max(sentence.hits, key=worth, default=None)


def date_of(
    gist: Gist, sentence: Sentence, found: Agreement, tense: Tense, conventions: Conventions
) -> Dating | None:
    """`tense` is the question's."""
    said_on = sentence.turn.said_on
    said = Dating(said_on, said_on, Origin.SAID) if said_on else None
    dating = _date_of(sentence, found, _Reader(gist, tense, conventions), said)
    is_told = tense is Tense.PAST and found.has_act and found.stance is Stance.TOLD
    is_done = is_told and not sentence.is_claim and sentence.parsed.is_past(found.clause)
    if not (is_done and dating and dating.planned):
        return dating
    # "I booked a trip for July" does not date the booking, but its entry may.
    logged = (hit for hit in sentence.hits if hit.anchor and hit.anchor.basis is Basis.ENTRY)
    return next((_from_anchor(hit, gist) for hit in logged), said)


def _date_of(
    sentence: Sentence, found: Agreement, reader: "_Reader", said: Dating | None
) -> Dating | None:
    hit, focus = main_hit(reader.gist, sentence), found.focus
    claimed = _from_anchor(hit, reader.gist) if hit else None
    if sentence.turn.voice == Voice.CODING or any(one.ruled for one in sentence.claimed):
        return claimed or said
    is_logged = hit is not None and hit.anchor is not None and hit.anchor.basis is Basis.ENTRY
    within = set() if sentence.is_claim else sentence.parsed.timed_with(found.clause)
    if within and sentence.parsed.is_background(found.clause):
        return reader.own(sentence, focus, within) or said
    if claimed and within and not is_logged and _stands_apart(claimed.cue, sentence, within):
        claimed = None
    if claimed and not is_logged:
        return claimed
    if sentence.is_claim:
        return claimed or said  # the backfill, which the owner reviews, dates those
    if own := reader.own(sentence, focus, within):
        return own
    act = sentence.words[max(0, focus - 2) : focus + 1]
    if _ELSEWHEN.search(sentence.text) or any(is_among(word, _LASTING) for word in act):
        return claimed or said
    told = reader.told(sentence)
    entry, anchor = sentence.turn.entry, hit and hit.anchor
    if entry and anchor and anchor.only_held and found.clause.verb is None and not told:
        return Dating(*entry, Origin.ENTRY)  # "Back at the dentist" logs a visit
    if claimed and (told is None or told.when == claimed.when):
        return claimed if told else replace(claimed, doubt=reader.earlier_day(sentence))
    return told or reader.beside(sentence) or said


def _is_in_main(sentence: Sentence, at: int) -> bool:
    return sentence.parsed.is_main(sentence.parsed.clause_at(at))


def _stands_apart(cue: str, sentence: Sentence, within: Collection[int]) -> bool:
    """Whether a claim's time phrase is in this sentence, but in a clause about another time."""
    start = sentence.text.find(cue) if cue else -1
    return start >= 0 and len(tokens(sentence.text[:start])) not in within


def _from_anchor(hit: Hit, gist: Gist) -> Dating | None:
    anchor = hit.anchor
    if anchor is None or anchor.mood is Mood.NEGATED:
        return None
    days = _days(anchor, ending=gist.phase == "end")
    planned = anchor.mood is Mood.PLANNED
    return Dating(*days, Origin.CLAIM, anchor.cue, hit=hit, planned=planned) if days else None


def _days(anchor: Anchor, *, ending: bool) -> tuple[date | None, date | None] | None:
    """An event's range. Of a state, the range in which it began, or with `ending`, ended."""
    if anchor.kind is Kind.EVENT:
        return anchor.start, anchor.end
    closed = anchor.end is not None and not anchor.end_assumed
    if closed and ending:
        return anchor.sure_until or anchor.end, anchor.end
    if anchor.only_held:
        return None
    if anchor.kind is Kind.STATE and anchor.start:
        return anchor.start, anchor.sure_from or anchor.start
    return anchor.start, anchor.end


@dataclass(frozen=True, slots=True)
class _Reader:
    gist: Gist
    tense: Tense
    conventions: Conventions

    def own(self, sentence: Sentence, focus: int, within: Collection[int]) -> Dating | None:
        """The time phrase that stands nearest to the act, `within` these tokens."""

        def distance(found: tuple[int, Dating]) -> int:
            between = sentence.words[min(found[0], focus) : max(found[0], focus)]
            return len(between) + _OTHER_CLAUSE * sum(w in (",", "and", "but") for w in between)

        phrases = (one for one in self._phrases(sentence) if one[0] in within)
        found = min(phrases, key=distance, default=None)
        return found[1] if found else None

    def told(self, sentence: Sentence) -> Dating | None:
        """ "Last Sunday was great. We took a class.", and "We took a class. It was on Sunday." """
        is_past = _tense(sentence, Tense.NONE) is Tense.PAST
        for other in filterfalse(self._is_anothers, story.leading_up(sentence)):
            is_beside = other.turn is not sentence.turn
            if is_beside and (not is_past or "just" in sentence.words):
                break
            linked = _has_any(other, self.gist.things) or sentence.refers_back
            for at, dating in self._phrases(other, lengths=linked):
                is_aside = not is_beside and other.turn.mates and not _is_in_main(other, at)
                if is_aside or dating.last - dating.first > _LONGEST_STORY:
                    continue
                if (is_past and not dating.planned) or (linked and not is_past):
                    return replace(dating, origin=Origin.BESIDE if is_beside else Origin.STORY)
        return self._taken_up(sentence.later[: _STORY - 1], Origin.STORY)

    def earlier_day(self, sentence: Sentence) -> Dating | None:
        """The past day that an earlier paragraph opened with, or at which the last one left off."""
        turn = sentence.turn
        is_item = turn.text.lstrip()[:1] in "-*+" or not any(
            clause.subject for clause in turn.sentences[0].parsed.clauses
        )  # a log's line stands alone
        if is_item or not turn.said_on or turn.entry != (turn.said_on, turn.said_on):
            return None
        mates = {one.pk: one for one in turn.mates}
        told = [*sentence.earlier]
        for back in takewhile(lambda n: turn.pk - n in mates, range(1, story.PARAGRAPHS + 1)):
            told += mates[turn.pk - back].sentences[::-1]
        for other in told:
            for at, dating in [*self._phrases(other, lengths=False)][::-1]:
                if not _is_in_main(other, at) or dating.first != dating.last:
                    continue
                if dating.last >= turn.said_on and _TODAY.search(dating.cue):
                    return None
                if dating.last < turn.said_on and (
                    other.turn.pk >= turn.pk - 1 or not other.number
                ):
                    return dating
        return None

    def beside(self, sentence: Sentence) -> Dating | None:
        """ "I got a guitar." "Since when?" "I've been playing it for a month." """
        turn = sentence.turn
        # "At the fair I met Sam" has the day of "I went to a fair on Sunday", some turns before,
        # and "I'll bring a cake" that of "I'll come tomorrow" in the speaker's last turn.
        known = _known_things(sentence) if sentence.is_past else set()
        for distance, before in sorted(turn.beside.items(), reverse=True):
            for other in filterfalse(self._is_anothers, before.sentences if distance < 0 else ()):
                is_own = before.author == turn.author and not known.isdisjoint(other.stems)
                goes_on = distance == -2 and _tense(sentence, Tense.NONE) is Tense.FUTURE
                if is_own or goes_on or (distance >= -2 and self._shares_words(other)):
                    for _, dating in self._phrases(other):
                        if dating.planned != sentence.is_past:
                            return replace(dating, origin=Origin.BESIDE)
        between, after = turn.beside.get(1), turn.beside.get(2)
        if not (between and after and after.author == turn.author):
            return None
        asked = bool(_ASKS_TIME.search(between.text))
        return self._taken_up(after.sentences[:_STORY], Origin.BESIDE, asked=asked)

    def _taken_up(
        self, following: list[Sentence], origin: Origin, *, asked: bool = False
    ) -> Dating | None:
        """A later sentence dates the thing only if it speaks of it again, or was `asked` when."""
        for other in (one for one in following if not (one.asks or self._is_anothers(one))):
            for at, dating in self._phrases(other, bare=asked):
                again = self._shares_words(other) or not OBJECT_PRONOUNS.isdisjoint(
                    other.words[:at]
                )
                if (again or asked) and not (dating.planned and self.tense is Tense.PAST):
                    return replace(dating, origin=origin)
        return None

    def _is_anothers(self, sentence: Sentence) -> bool:
        """What someone else tells of themselves has its own day."""
        gist, author = self.gist, sentence.turn.author
        is_other = sentence.turn.role == Role.PERSON and author.isdisjoint(
            {gist.actor, *gist.aliases}
        )
        return bool(gist.actor) and is_other and is_first_person(sentence)

    def _shares_words(self, sentence: Sentence) -> bool:
        return _has_any(sentence, self.gist.telling)

    def _expressions(self, text: str, said_on: date | None, tense: Tense) -> list[Expression]:
        """What was booked "for 14 March" lies ahead, though the sentence is in the past."""
        found = find_expressions(text, said_on, tense, self.conventions)
        if not (arranged := _ARRANGED_FOR.search(text)):
            return found
        ahead = find_expressions(text, said_on, Tense.FUTURE, self.conventions)
        at = arranged.end()
        return [o for o in found if not o.span[0] <= at < o.span[1]] + [
            one for one in ahead if one.span[0] <= at < one.span[1]
        ]

    def _phrases(
        self, sentence: Sentence, *, lengths: bool = True, bare: bool = False
    ) -> Iterator[tuple[int, Dating]]:
        """Each time that the sentence names, with its place among the tokens.

        A length that runs up to now names its start. In a `bare` reply any length does.
        """
        text, said_on = sentence.text, sentence.turn.said_on
        if bare and not find_cues(text):
            text = f"for {text}"
        cues = [] if any(one.ruled for one in sentence.claimed) else find_cues(text)
        if not cues:
            return
        tense = _tense(sentence, self.tense)
        for one in self._expressions(text, said_on, tense):
            if one.relation in _NAMING_DAYS:
                is_ahead = tense is Tense.FUTURE and said_on is not None and one.end >= said_on
                planned = is_ahead or (said_on is not None and one.start > said_on)
                dating = Dating(
                    one.start, one.end, Origin.SENTENCE, one.cue, sentence, None, planned
                )
                yield len(tokens(text[: one.span[0]])), dating
        for cue in cues:
            if lengths and cue.length and (bare or _UP_TO_NOW.search(text)):
                lasted = Timing(Tense.PERFECT, Aspect.STATE, (cue.text,))
                anchor = place(lasted, said_on, self.conventions).anchor
                if anchor and (days := _days(anchor, ending=False)):
                    dating = Dating(*days, Origin.SENTENCE, cue.text, sentence)
                    yield len(tokens(text[: cue.start])), dating


def _known_things(sentence: Sentence) -> set[str]:
    """The stems of the occasions that it takes as known: "at the fair", "during that trip"."""
    words = sentence.words
    return {
        sentence.stems[at]
        for at in range(2, len(words))
        if words[at - 2] in ("at", "during", "on") and words[at - 1] in ("the", "that", "my", "our")
        if is_content(words[at])
    }


def _has_any(sentence: Sentence, words: Iterable[Word]) -> bool:
    return any(not word.stems.isdisjoint(sentence.stems) for word in words)


def _tense(sentence: Sentence, otherwise: Tense) -> Tense:
    """Which way "on Friday" points."""
    is_past = sentence.is_past
    if _AHEAD.search(sentence.text) and not (is_past and otherwise is Tense.PAST):
        return Tense.FUTURE
    return Tense.PAST if is_past else otherwise
