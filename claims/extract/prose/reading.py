"""Read a turn, or a stored claim, sentence by sentence."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from itertools import pairwise

from claims.dating.cues.finder import Cue, find_cues
from claims.dating.said import day_of
from claims.dating.timing import Aspect, Logged, Tense, Timing
from claims.english import lexicon
from claims.english import time_phrases as when
from claims.english import word_classes as g
from claims.english.clause import Clause
from claims.english.enclosures import join_enclosures, join_titles
from claims.english.language import is_english
from claims.english.markup import Plain, Task, plain
from claims.english.sentences import (
    CLOCK_STAMP,
    Span,
    is_open_checkbox,
    quotations,
    split_sentences,
)
from claims.english.tagging import tag
from claims.english.time_phrases import TimePhrase, join_time_phrases
from claims.english.tokens import Token
from claims.extract.prose import embedded, pronouns, ticked
from claims.extract.prose.assertion import asserted, joined_up
from claims.extract.prose.attachment import names_a_time, own_cues, share_cues
from claims.extract.prose.carrying import (
    afterthought_in,
    carry_day,
    date_by_entry,
    heading_of,
    scene_of,
    time_ahead,
)
from claims.extract.prose.clauses.openings import retag_opening
from claims.extract.prose.clauses.splitting import split_clauses
from claims.extract.prose.entries import turns_elsewhen
from claims.extract.prose.quotes import Spanned, in_raw_text
from claims.extract.prose.rejoining import Part, rejoined
from claims.extract.prose.speaker import Speaker
from claims.extract.prose.statements import statements_of
from claims.extract.prose.tenses import is_perfect
from claims.extract.statement import Statement
from claims.sources.notes.labels import NO_LABEL, opening_label
from claims.sources.turns import JOURNAL_VOICES, Role, Turn, Voice
from claims.text import one_line

_LONGEST_SENTENCE = 1200  # a longer one is a paste, and the clause rules are not linear in it
_ISO_DATE = re.compile(r"(?<![\w/.-])\d{4}-\d\d-\d\d(?![\w/-])", re.ASCII)
_LIST_ITEM = re.compile(r"[-*+•–]|\d[.)]\s")
_ONLY_TELLS = re.compile(
    r"(?i)(?:\w+, )?(?:did i (?:tell you|mention)|have i told you) (?:that )?(?:i|we|my)\b"
)
_TO_DO = re.compile(r"(?i)\W{0,3}(?:to.?do|fixme)\b\W{0,2}:")
_COUNTER = re.compile(r"Day #?\d{1,3}:? +(?=[A-Z✅]|[a-z]+ed )")  # "Day 68 Fixed the tap"
_MARKED_DONE = re.compile(r"(?<=\w)(?: [-–—]+>? | \()(?i:done|completed|finished)[.!)]*$")
_NOT_DONE = re.compile(
    r"(?i)no(?:t|ne|thing)?\b|n/a|zero|barely|hardly|.*(?:\?|:$|\b(?:i|will|would|should|could|maybe|if|needs?"
    r"|to-?do|later|next|tomorrow|wip|pending|etc)\b)"
)
_BREAK = re.compile(r"[,;–—]| - ")
_ADDRESSED = re.compile(r"(?<=[a-z]), [A-Z][a-z]+(?=[!.]*$)")
_REFERS_BACK = re.compile(r"(?i)\b(?:he|she|him|her|it|there|dose|dosage)s?\b")


def extract_prose(turn: Turn) -> list[Statement]:
    """The statements in what a person said or wrote, or in an agent's memory notes."""
    spoken = turn.role in (Role.OWNER, Role.PERSON) or turn.voice is Voice.MEMORY
    if not spoken or turn.voice is Voice.VERBATIM:
        return []
    speaker = Speaker(
        Voice.JOURNAL if turn.voice in JOURNAL_VOICES else turn.voice,
        turn.speaker if turn.role is Role.PERSON else "",
        turn.project.name if turn.project else "",
        entry=turn.entry is not None,
        looks_back=turn.entry is not None and turn.entry.first < turn.entry.last,
        lists_done=turn.voice is Voice.DONE,
        minutes=turn.voice is Voice.MINUTES,
        today=turn.said and day_of(turn.said, "UTC"),
        heading=time_ahead(turn.voice),
    )
    if speaker.voice not in (Voice.JOURNAL, Voice.MEMORY):
        return read_text(turn.text, speaker, turn.key)
    note = plain(turn.text)
    return in_raw_text(_read_text(note, speaker), note, turn)


def read_claim(text: str) -> list[Statement]:
    """One statement for each fact in a stored claim's own text."""
    return read_text(text, Speaker(Voice.MEMORY, stored=True))


def stored_clauses(text: str, cues: list[Cue]) -> tuple[list[Clause], bool]:
    """A stored claim's clauses with their cues, and whether they are all that it says."""
    speaker = Speaker(Voice.MEMORY, stored=True)
    spans = split_sentences(text)
    found: list[Clause] = []
    whole = True
    for start, end in spans:
        sentence = text[start:end]
        tokens = tokens_of(sentence, cues if sentence == text else find_cues(sentence))
        retag_opening(tokens, speaker)
        clauses = split_clauses(tokens, sentence)
        kept = asserted(clauses, speaker)
        share_cues(kept)
        whole = whole and sum(bool(clause.verb.tag) for clause in clauses) <= len(kept)
        for clause in kept:
            told = [] if clause.cues else asserted(embedded.reported(clause, sentence), speaker)
            found += told or [clause]
    return found, whole


def read_text(text: str, speaker: Speaker, turn: str = "") -> list[Statement]:
    found = _read_text(Plain(text, range(len(text))), speaker)
    return [replace(each, turn=turn, start=start, end=end) for start, end, each in found]


def _read_text(note: Plain, speaker: Speaker) -> list[Spanned]:
    found: list[Spanned] = []
    last = 0
    text, task = note.text, note.task
    speaker.text, speaker.refers_back = text, bool(_REFERS_BACK.search(text))
    spans = split_sentences(text, [*note.titles, *quotations(text)])
    for (start, end), following in pairwise([*spans, (0, 0)]):
        gap, first = text[last:start], not last
        if "\n" in gap and not first:
            _start_line(gap, speaker)
            task = None if _LIST_ITEM.search(gap) else task
        last = end
        is_open = task in (Task.OPEN, Task.CANCELLED) or is_open_checkbox(text, start)
        used = any(each.timing.cues for _, _, each in found[-1:])
        spent, speaker.afterthought = speaker.afterthought, afterthought_in(text[slice(*following)])
        if end - start > _LONGEST_SENTENCE or is_open or (spent and used):
            continue
        done = (first and task is Task.DONE) or "[x]" in gap[-8:].lower()
        if speaker.voice is not Voice.JOURNAL:
            found += _read_span(note, (start, end), speaker, done, first)
        else:
            opens = first or "\n" in gap
            found += _read_line(note, (start, end), speaker, done or "✅" in gap, first, opens)
    return found


def _read_line(
    note: Plain, span: Span, speaker: Speaker, done: bool, first: bool, opens_line: bool
) -> list[Spanned]:
    """Under "Progress:", even a topic or a bare verb tells of something done."""
    start, end = span
    label, length = opening_label(note.text[start:end]) if speaker.entry else (NO_LABEL, 0)
    if length:
        speaker.list_label = label if length == end - start else NO_LABEL
    elif opens_line:
        label = speaker.list_label
    if not (done or label.voice is not Voice.JOURNAL):
        speaker.elsewhen |= label.sets_aside(note.text[start + length : end], is_item=False)
    is_progress = label.voice is Voice.DONE and not label.is_yesterday
    if is_progress and length == end - start:
        return []
    start += length * is_progress
    for stamp in (CLOCK_STAMP, _COUNTER):
        start = found.end() if (found := stamp.match(note.text, start, end)) else start
    if speaker.entry and not done and (mark := _MARKED_DONE.search(note.text, start, end)):
        end, done = mark.start(), True
    read = _read_span(note, (start, end), speaker, done, first)
    untold = all(each.timing.tense is Tense.NONE and not each.timing.cues for _, _, each in read)
    listed = is_progress or (opens_line and speaker.lists_done)
    if listed and untold and not done and not _NOT_DONE.match(note.text, start, end):
        return _read_span(note, (start, end), speaker, True, first)
    return read


def _read_span(note: Plain, span: Span, speaker: Speaker, done: bool, first: bool) -> list[Spanned]:
    start, end = span
    titles = [(opens - start, closes - start) for opens, closes in note.titles if closes > start]
    done_on = note.done_on if first else None
    read = _read_sentence(note.text[start:end], speaker, titles, done, done_on)
    return [(start + opens, start + closes, each) for opens, closes, each in read]


def _start_line(gap: str, speaker: Speaker) -> None:
    """A list item stands under its heading, and tells a story of its own."""
    listed = bool(_LIST_ITEM.search(gap[-12:]))
    if not listed:
        speaker.heading = time_ahead(speaker.list_label.voice)
    if gap.count("\n") > 1:
        speaker.day = None
    if (listed and not speaker.heading) or gap.count("\n") > 1:
        speaker.story, speaker.elsewhen, speaker.retelling = None, False, False


def tokens_of(sentence: str, cues: list[Cue], titles: Sequence[Span] = ()) -> list[Token]:
    tokens = join_time_phrases(sentence, tag(sentence), cues)
    return join_enclosures(sentence, join_titles(sentence, tokens, titles))


def _read_sentence(
    sentence: str, speaker: Speaker, titles: list[Span], done: bool, done_on: date | None
) -> list[Spanned]:
    asks = sentence.rstrip("!\"')").endswith(("?", "？")) and not _ONLY_TELLS.match(sentence)
    if _TO_DO.match(sentence) or (asks and not _BREAK.search(sentence)):
        return []
    if not is_english(sentence):
        days = tuple(_ISO_DATE.findall(sentence))
        timing = Timing(aspect=Aspect.EVENT, cues=days) if len(days) == 1 else Timing()
        if done and speaker.entry and not (days or done_on):
            timing = Timing(Tense.PAST, Aspect.EVENT, logged=Logged.TASK)
        kept_whole = Statement("", 0, len(sentence), one_line(sentence), timing)
        return [] if asks else [(0, len(sentence), kept_whole)]
    tokens = tokens_of(sentence, find_cues(sentence), titles)
    tokens = _without_listener(tokens, sentence, speaker)
    if (heading := heading_of(tokens, sentence)) or sentence.rstrip("*_").endswith(":"):
        speaker.heading = heading
    if heading and sentence.endswith(":") and sentence.count(":") == 1:
        return []  # a label alone
    if speaker.entry and not heading and turns_elsewhen(tokens, sentence):
        speaker.elsewhen = True
    retag_opening(tokens, speaker)
    scene = None
    if done and not ticked.is_told_as_done(tokens):
        clauses = kept = list(filter(None, [ticked.as_done(tokens)]))
        for clause in kept:
            clause.cues = own_cues(clause)
    else:
        clauses = split_clauses(tokens, sentence, wary=speaker.voice is Voice.JOURNAL)
        scene = scene_of(clauses)
        kept = asserted(clauses[:-1] if asks else clauses, speaker)
    _date(kept, scene, sentence, speaker, done_on)
    if not done and _ends_in_a_bare_date(clauses):
        for clause in kept:
            clause.logged = None
    parts = _parts(clauses[:-1] if asks else clauses, kept, speaker, sentence, done)
    # A sentence that gives one fact is quoted whole, with its full stop.
    whole = len(clauses) == 1
    if speaker.voice is Voice.JOURNAL and not whole and parts:
        end = parts[-1].clause.span[1] if asks else len(sentence)
        found = rejoined(parts, [t for t in tokens if t.start < end], speaker, sentence)
    else:
        found = [each for part in parts for each in part.statements + part.embedded]
    return [(0, len(sentence), each) if whole else (each.start, each.end, each) for each in found]


def _parts(
    clauses: list[Clause], kept: list[Clause], speaker: Speaker, sentence: str, done: bool
) -> list[Part]:
    """What each clause gives, in the sentence's order. One that was not `kept` states nothing."""
    stating = joined_up(kept)
    silent = [c for c in clauses if not any(k.span[0] <= c.span[0] < k.span[1] for k in stating)]
    parts = []
    for clause in sorted(stating + silent, key=lambda clause: clause.span):
        if any(clause is other for other in silent):
            shows = _shows_something(clause)
            parts.append(Part(clause, [], _relatives(clause, speaker, sentence) if shows else []))
            # In "Tom was meant to run but he fell", it still says who "he" is.
            leads = any(clause.span[1] <= other.span[0] for other in stating)
            if speaker.refers_back and clause.subject and leads:
                pronouns.remember(clause, speaker)
            if shows:
                pronouns.remember_greeted(clause, speaker)
            continue
        if done and (clause.logged or (speaker.entry and not names_a_time(clause))):
            clause.logged = Logged.TASK
        pronouns.resolve_pronouns(clause, speaker)
        parts.append(_with_embedded(clause, speaker, sentence))
        if speaker.refers_back:
            pronouns.remember(clause, speaker)
    return parts


def _ends_in_a_bare_date(clauses: list[Clause]) -> bool:
    """ "Planning session - 2026-11-27" was, or will be, on a day other than its entry's."""
    last = clauses[-1].tokens if len(clauses) > 1 else []
    return len(last) == 1 and when.is_absolute(last[0])


def _without_listener(tokens: list[Token], sentence: str, speaker: Speaker) -> list[Token]:
    """In a chat, a lone name after the last comma is whom it is said to, and no part of a fact."""
    named = speaker.name and speaker.voice is Voice.CHAT and _ADDRESSED.search(sentence)
    kept = [token for token in tokens if token.start < named.start()] if named else tokens
    return (
        kept if kept and kept[-1].tag != "NP0" and kept[-1].lemma not in lexicon.PEOPLE else tokens
    )


def _date(
    clauses: list[Clause],
    scene: Token | None,
    sentence: str,
    speaker: Speaker,
    done_on: date | None,
) -> None:
    """Date the clauses that name no time of their own, by what stands around them."""
    if done_on:
        day = done_on.isoformat()
        for clause in clauses:
            told = clause.finite.tag in g.PAST or is_perfect(clause)
            if told and (clause.label or not clause.cues):
                clause.cues = [TimePhrase(day, day, g.TIME, -1, -1, day, absolute=True)]
                clause.logged = Logged.TASK
        return
    carry_day(clauses, scene, sentence, speaker)
    share_cues(clauses)
    if speaker.entry:
        date_by_entry(clauses, scene, speaker)


def _with_embedded(clause: Clause, speaker: Speaker, sentence: str) -> Part:
    if clause.label:
        return Part(clause, statements_of(clause, speaker, sentence), [])
    told = asserted(embedded.reported(clause, sentence), speaker)
    dated = bool(clause.cues or clause.logged)
    if dated:  # what was said on that day may not hold on this one
        told = [each for each in told if each.cues]
    if clause.logged:  # "Learned that it was built in 1991" is the day's learning
        told = [each for each in told if when.is_short(each.cues[0])]
    reports = [each for inner in told for each in statements_of(inner, speaker, sentence)]
    found = [] if reports and not clause.cues else statements_of(clause, speaker, sentence)
    inside = reports or _relatives(clause, speaker, sentence)
    if kin := embedded.kinship(clause):
        facts = statements_of(kin, speaker, sentence)
        inside += [each if each.slot else replace(each, timing=Timing()) for each in facts]
    return Part(clause, found, inside)


def _shows_something(clause: Clause) -> bool:
    """Whether it is no statement itself, but takes what it points at for true."""
    pointing = clause.says("here is", "check out", "look at", "take a look", "thinking about")
    greeting = any(token.word in lexicon.GREETINGS for token in clause.tokens[:2])
    return pointing or greeting or clause.says("hi to", "hello to") or clause.tokens[0].word == "to"


def _relatives(clause: Clause, speaker: Speaker, sentence: str) -> list[Statement]:
    found = []
    for inner in embedded.dated_relatives(clause):
        inner.cues = own_cues(inner)
        if inner.subject and any(map(when.names_days, inner.cues)):
            found += statements_of(inner, speaker, sentence)
    return found
