"""Carry a day on from one sentence to the next, where the words say that it still holds."""

import re
from itertools import pairwise

from claims.dating.timing import Tense
from claims.english import time_phrases as when
from claims.english import word_classes as g
from claims.english.clause import NOTHING, Clause, inner_clause_start, opens_clause
from claims.english.tokens import Token
from claims.extract.prose import entries
from claims.extract.prose.attachment import names_a_time
from claims.extract.prose.respelling import (
    counted_from,
    date_by_bound,
    may_lie_in,
    since,
    spelt,
    weekday_of,
)
from claims.extract.prose.slots.medicines import medicines_in
from claims.extract.prose.speaker import Speaker, is_speaker
from claims.extract.prose.tenses import is_future, is_perfect, tense_of
from claims.sources.notes.labels import opening_label
from claims.sources.turns import Voice

_SEQUEL = re.compile(
    r"\W*(?:and )?(?:then|afterwards?|after that|(?:i |we )?also|in the (?:afternoon|evening))\b",
    re.IGNORECASE,
)
_HEADING_WORDS = g.words("i we done did what progress")
_AFTERTHOUGHT = re.compile(r"(?i)(?:and |but )?(?:that|this|it) was (?:all )?([^.!?]{3,40})[.!]*")


def heading_of(tokens: list[Token], sentence: str) -> Token | None:
    """The time of a line that opens "Yesterday:" or "Plan for tomorrow:"."""
    if ":" not in sentence:
        return None
    colon = next((i for i, token in enumerate(tokens[:7]) if token.word == ":"), 0)
    said = [t for t in tokens[:colon] if t.tag != "PUN" and t.word not in _HEADING_WORDS]
    if len(said) == 1 and when.names_days(said[0]) and not when.is_bound(said[0]):
        return said[0]
    return time_ahead(opening_label(sentence)[0].voice)


def time_ahead(voice: Voice) -> Token | None:
    """The time for which the lines under a label are plans."""
    return spelt(voice) if voice in (Voice.TOMORROW, Voice.NEXT_WEEK) else None


def afterthought_in(sentence: str) -> Token | None:
    """The time of "That was last Tuesday", which dates the sentence before it."""
    said = _AFTERTHOUGHT.fullmatch(sentence)
    time = spelt(said[1]) if said else None
    return time if time and not (when.is_bound(time) or when.is_ahead(time)) else None


def scene_of(clauses: list[Clause]) -> Token | None:
    """The time of "Last week was crazy", which what comes next explains."""
    first = clauses[0] if clauses else None
    if not first or first.subject or first.finite.tag != "VBD" or len(first.front) != 1:
        return None
    time = first.front[0]
    return time if when.names_days(time) and not when.is_bound(time) else None


def carry_day(clauses: list[Clause], scene: Token | None, sentence: str, speaker: Speaker) -> None:
    """Date the clauses that follow on from the last day named, and note this sentence's own."""
    last, speaker.day = speaker.day, None
    day = last if last and when.is_short(last) else None
    setting, speaker.scene = scene or speaker.scene, scene if len(clauses) < 2 else None
    for index, clause in enumerate(clauses):
        date_by_bound(clause)
        past = clause.finite.tag in g.PAST and not is_perfect(clause)
        timeless = not names_a_time(clause)
        counts = len(clause.cues) == 1 and not when.names_days(clause.cues[0])
        if index and timeless and _runs_on(clause):
            _since(clauses[index - 1], clause)
        elif counts and past and day:
            clause.cues = [counted_from(day, clause.cues[0])]
        elif counts and index and _plans_on(clauses[index - 1], clause):
            clause.cues = [counted_from(clauses[index - 1].cues[0], clause.cues[0])]
        elif past and setting and (whole := weekday_of(setting, clause.cues)):
            clause.cues, speaker.scene = [whole], setting
        elif past and last and may_lie_in(last, clause.cues, speaker.today):
            clause.cues, speaker.day = [], last
        elif timeless and not clause.cues and not clause.says("when", "used to", "once"):
            if past and speaker.afterthought:
                clause.cues = [speaker.afterthought]
            elif (
                past and day and not index and (_SEQUEL.match(sentence) or _is_prescribing(clause))
            ):
                clause.cues = [day]
            elif past and setting and is_speaker(clause.subject):
                clause.cues, speaker.scene = [setting], None
            elif speaker.heading and _fits(clause, speaker.heading, past):
                clause.cues = [speaker.heading]
        if clause.cues:
            cue = clause.cues[0]
            opens = any(token is cue for token in clause.front)
            day = cue if past and when.is_short(cue) else None
            last = speaker.day = day or (cue if past and opens else None)


def date_by_entry(clauses: list[Clause], scene: Token | None, speaker: Speaker) -> None:
    """Give what has no time its entry's period, or the day of the story that it goes on with."""
    if scene:
        speaker.story, speaker.story_opened = None if when.is_around_now(scene) else scene, True
        speaker.elsewhen = False
    for clause in clauses:
        background = not clause.label and entries.note_background(clause, speaker)
        if speaker.story and speaker.story.word == "last night" and entries.is_waking(clause):
            speaker.story = None
        if clause.cues:
            entries.note_time(clause.cues[0], clause, speaker)
        elif not (background or speaker.elsewhen or _may_be_dated_otherwise(clause)):
            logged = entries.logged_as(clause, speaker)
            if not speaker.story:
                clause.logged = logged
            # After "Finished the shelf yesterday", a bare "Painted it" may be today's news.
            elif (
                logged
                and not clause.jotted
                and (speaker.story_opened or clause.subject[0].start >= 0)
            ):
                clause.cues, speaker.story_opened = [speaker.story], True
        entries.note_retelling(clause, speaker)


def _may_be_dated_otherwise(clause: Clause) -> bool:
    """ "Booked a table for Friday" was done today. "Booked the flight on Monday" may not be."""
    # A time in an inner clause is that clause's, if a word shows that there is one.
    inner = inner_clause_start(clause.rest)
    marked = any(opens_clause(token) or token.tag == "PNP" for token in clause.rest[inner:][:1])
    learnt = marked and clause.rest[inner].word == "that"  # "Learned that it was built in 1891"
    if any(map(when.is_absolute, clause.rest[: inner if learnt else None])) and not clause.label:
        return True
    own = clause.front + clause.subject + clause.rest[: inner if marked else None]
    return any(
        token.tag == g.TIME
        and not (when.is_ahead(token) or when.is_time_taken(token) or when.is_around_now(token))
        and when.opening(token) not in ("for", "to", "until", "till", "by", "from")
        and before.tag not in g.PREPOSITIONS | {"CJS"}
        for before, token in pairwise([NOTHING, *own])
    )


def _plans_on(before: Clause, clause: Clause) -> bool:
    """True of "I leave on 3 July and start the Monday after that"."""
    planned = len(before.cues) == 1 and tense_of(before) is Tense.FUTURE
    return planned and when.is_short(before.cues[0]) and clause.finite.tag not in g.PAST


def _runs_on(clause: Clause) -> bool:
    return is_perfect(clause) and bool(clause.rest) and clause.rest[-1].word == "since"


def _since(before: Clause, clause: Clause) -> None:
    if len(before.cues) != 1 or when.is_bound(before.cues[0]) or before.finite.tag not in g.PAST:
        return
    if cue := since(before.cues[0]):
        clause.cues = [cue]


def _is_prescribing(clause: Clause) -> bool:
    """ "Saw the GP yesterday. She doubled my dose" was at that visit."""
    treats = clause.subject[0].word in ("he", "she", "they") and clause.says("me", "my", "the")
    return treats and bool(medicines_in(clause.own) or clause.says("dose"))


def _fits(clause: Clause, heading: Token, past: bool) -> bool:
    if past:
        return not when.is_ahead(heading)
    if not clause.verb.tag:
        return True
    return (is_future(clause) or clause.progressive) and not when.is_behind(heading)
