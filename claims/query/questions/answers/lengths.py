"""Answers "how long": from a length that was stated, or from the days of a start and an end."""

import re
from collections.abc import Sequence
from datetime import date

from claims.dating.anchor import Kind
from claims.dating.lexicon import word_set
from claims.dating.timing import Tense
from claims.dating.words import describe_days
from claims.english.stems import stem
from claims.query.questions.answers.days import day_and_words
from claims.query.questions.answers.declining import decline
from claims.query.questions.answers.details import has_a_length
from claims.query.questions.answers.elapsed import elapsed
from claims.query.questions.answers.occasions import occasions
from claims.query.questions.answers.wording import answer_of, statement, told
from claims.query.questions.case import Case, Lead
from claims.query.questions.sentences.acts import ENDS, STARTS, act_at
from claims.query.questions.sentences.days import Origin
from claims.query.questions.vocabulary import is_among
from claims.query.result import Answer

_TWO_EVENTS = (
    re.compile(r"\bbetween (?P<first>.+?) and (?P<second>.+)", re.IGNORECASE),
    re.compile(r"\bafter (?P<first>.+?),? (?P<second>did .+)", re.IGNORECASE),
    re.compile(r"\bbefore (?P<second>.+?),? (?P<first>did .+)", re.IGNORECASE),
)
_BEGINNING = STARTS | word_set("get buy adopt move become marry meet hire")
_UP_TO_NOW = word_set("since been 've")
_TURNS = 100


def how_long(case: Case) -> Answer:
    if two := next(filter(None, (one.search(case.intent.text) for one in _TWO_EVENTS)), None):
        return _between(case, two["first"], two["second"])
    leads = case.find(case.gist.whatever_the_act(), case.matches, _TURNS)
    same = [lead for lead in leads if lead.is_same and lead.happened]
    # What was done to the thing matters, unless the sentence only tells of its start or its end.
    exact = [lead for lead in case.leads if lead.is_same and lead.happened]
    ongoing = case.intent.tense in (Tense.PERFECT, Tense.PRESENT)
    starts, ends = _in_phase(same, STARTS), _ends(same)
    answer = (
        (_so_far(case, [*exact, *starts], ends) if ongoing else None)
        or _stated(exact)
        or _start_to_end(starts, ends)
        or _while_it_held(case, exact)
    )
    return answer or decline(case, leads, "does not give both a start and an end")


def _between(case: Case, first: str, second: str) -> Answer:
    ends = []
    for words in (first, second):
        leads = case.about(words)
        times = occasions(leads)
        if len(times) != 1:
            return decline(
                case, times or leads, "is one of several times" if times else "is undated"
            )
        ends += times
    start, end = sorted(ends, key=lambda lead: lead.dating.first if lead.dating else case.today)
    return _worked_out(start, end) or decline(case, ends)


def _stated(leads: Sequence[Lead]) -> Answer | None:
    for lead in leads[:5]:
        if has_a_length(lead):
            return answer_of([told(lead)], [lead])
    return None


def _start_to_end(beginnings: Sequence[Lead], ends: Sequence[Lead]) -> Answer | None:
    """The last end, from the first start that no earlier end has closed."""
    if not ends or not (ended := ends[-1].dating):
        return None
    starts = [
        lead
        for lead in occasions(beginnings)
        if lead is not ends[-1] and lead.dating and lead.dating.first <= ended.last
    ]
    closed = max((lead.dating.last for lead in ends[:-1] if lead.dating), default=date.min)
    still_open = [lead for lead in starts if lead.dating and lead.dating.first > closed]
    return _worked_out((still_open or starts)[0], ends[-1]) if starts else None


def _ends(leads: Sequence[Lead]) -> list[Lead]:
    """ "Left the choir" is one, and "left for Oslo" is none."""

    def leaves_it(lead: Lead) -> bool:
        found, parsed = lead.agreement, lead.sentence.parsed
        act = act_at(parsed.words, found.clause.verb)[0] if found.clause.verb is not None else ""
        is_left = act == stem("leave") and found.thing == parsed.object_of(found.clause)
        return is_left or act == "give up"

    return occasions([*_in_phase(leads, ENDS), *filter(leaves_it, leads)])


def _worked_out(start: Lead, end: Lead) -> Answer | None:
    if not (start.dating and end.dating):
        return None
    length = elapsed((start.dating.first, start.dating.last), (end.dating.first, end.dating.last))
    lines = [
        f"{_opening(length)}, worked out from:",
        *(f"- {day_and_words(o)}" for o in (start, end)),
    ]
    return answer_of(lines, [start, end])


def _so_far(case: Case, leads: Sequence[Lead], ends: Sequence[Lead]) -> Answer | None:
    ended = max((end.dating.first for end in ends if end.dating), default=date.min)
    for lead in leads:
        dating, hit = lead.dating, lead.hit
        is_over = (hit is not None and hit.status == "retired") or (dating and dating.last <= ended)
        if dating and _is_a_beginning(lead) and not is_over and dating.last <= case.today:
            length = elapsed((dating.first, dating.last), (case.today, case.today))
            today = describe_days(case.today, case.today)
            lines = [f"{_opening(length)}, if it still holds on {today}. It began:"]
            return answer_of([*lines, day_and_words(lead)], [lead])
    return None


def _is_a_beginning(lead: Lead) -> bool:
    """ "Got a dog in May" and "have had it since May" are. "Walked the dog in May" is not."""
    dating, anchor = lead.dating, lead.hit and lead.hit.anchor
    if dating is None or not lead.is_dated:
        return False
    is_state = dating.origin is Origin.CLAIM and bool(anchor and anchor.kind is not Kind.EVENT)
    is_stated = dating.cue and dating.origin is not Origin.STORY and _in_phase([lead], _UP_TO_NOW)
    return bool(is_state or is_stated or _in_phase([lead], _BEGINNING))


def _while_it_held(case: Case, leads: Sequence[Lead]) -> Answer | None:
    """From a span, or a state that has been closed."""
    for lead in leads:
        hit = lead.hit
        anchor = hit and hit.anchor
        if not (hit and anchor and anchor.kind is not Kind.EVENT and anchor.start and anchor.end):
            continue
        if anchor.end_assumed or not anchor.sure_from:
            continue
        last = anchor.end if anchor.only_held else anchor.sure_until or anchor.end
        length = elapsed((anchor.start, anchor.sure_from), (last, anchor.end))
        if anchor.only_held:
            length = f"it was known to hold for {length}, and may have begun earlier"
        return answer_of([f"{_opening(length)}:", statement(hit, case.today)], [lead])
    return None


def _in_phase(leads: Sequence[Lead], verbs: frozenset[str]) -> list[Lead]:
    clauses = ((lead, lead.sentence.parsed.spell(lead.agreement.clause.around)) for lead in leads)
    return [lead for lead, words in clauses if any(is_among(word, verbs) for word in words)]


def _opening(text: str) -> str:
    return text[0].upper() + text[1:]
