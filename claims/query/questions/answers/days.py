"""Answers "when": the event is found first, and then dated."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from claims.dating.timing import Tense
from claims.dating.words import describe_days
from claims.query.questions.answers.declining import decline, difference, does_not_know
from claims.query.questions.answers.elapsed import elapsed
from claims.query.questions.answers.wording import answer_of, said_by, told
from claims.query.questions.case import Case, Lead
from claims.query.questions.sentences.agreement import Fit
from claims.query.questions.sentences.days import Dating, Origin
from claims.query.questions.sentences.reading import shortened
from claims.query.questions.vocabulary import is_past_form
from claims.query.result import Answer
from claims.sources.turns import Voice

_PLANNING = re.compile(r"\bplan(?:ned|ning)? (?:to|on)\b|\bw(?:as|ere) \w+ going to\b", re.I)
_CONSIDERED = 25  # leads that are dated
_IN_ORDER = 150  # turns that are read to find the first time or the last
_MOST_OTHERS = 3
_AS_GOOD = 0.8  # of the best score
_BY_ORIGIN = {
    **dict.fromkeys((Origin.CLAIM, Origin.SENTENCE), 1.5),
    Origin.STORY: 1.3,
    Origin.BESIDE: 1.15,
    Origin.SAID: 1,
}
_ONLY_PLANNED = 0.75  # for "when did"
_ALREADY_PAST = 0.5  # for "when is"
_ONLY_REFERS = 0.75
_OUTSIDE_WINDOW = 0.5
_NEAR_ENOUGH = 0.25  # of the question's words, for the closest to be given its day


def when(case: Case) -> Answer:
    order = case.intent.order
    leads = case.find(case.gist, case.matches, _IN_ORDER) if order else case.leads
    if order and (times := occasions(leads)):
        return _dated(times[0] if order == "earliest" else times[-1])
    leads = sorted(leads[:_CONSIDERED], key=lambda lead: -_worth(lead))
    if not leads:
        return decline(case, leads)
    best = leads[0]
    if not _tells_of_it(best):
        return _closest(case, leads)
    others = [one for one in leads if one.is_dated and _worth(one) >= _AS_GOOD * _worth(best)]
    return _dated(best, [one for one in occasions(others) if _is_another_time(one, best)])


def how_long_ago(case: Case) -> Answer:
    """ "How long since" means the last time."""
    times = [one for one in occasions(case.leads) if one.is_dated or _is_logged(one)]
    answer = _dated(times[-1]) if times else when(case)
    days = answer.when
    if not (answer.found and days and days.start and days.end and days.end <= case.today):
        return answer
    ago = elapsed((days.start, days.end), (case.today, case.today))
    of = "It was mentioned " if days.origin == "said" else ""
    line = f"{of}{ago} ago, counted to {describe_days(case.today, case.today)}."
    return replace(answer, text=f"{line[0].upper()}{line[1:]}\n{answer.text}")


def occasions(leads: Sequence[Lead]) -> list[Lead]:
    """One lead for each separate time that it happened, earliest first.

    A chat comes back to an event for months, so there only a dated mention is a time of its own.
    """
    same = [one for one in leads if one.is_same and one.happened and one.dating]
    same = [one for one in same if one.is_dated or _is_logged(one)]
    kept: list[tuple[Dating, Lead]] = []
    dated = [(one.dating, one) for one in same if one.dating and not one.dating.planned]
    for dating, lead in sorted(
        dated, key=lambda pair: (pair[0].last - pair[0].first, -pair[1].score)
    ):
        if not any(dating.overlaps(other) for other, _ in kept):
            kept.append((dating, lead))
    return [lead for _, lead in sorted(kept, key=lambda pair: pair[0].first)]


def day_and_words(lead: Lead) -> str:
    dating = lead.dating
    days = describe_days(dating.start, dating.end) if dating else "Undated"
    return f"{days if lead.is_dated or not dating else f'Mentioned on {days}'}: {told(lead)}"


def _is_logged(lead: Lead) -> bool:
    return lead.sentence.turn.voice == Voice.JOURNAL and not _only_held(lead)


def _only_held(lead: Lead) -> bool:
    """ "I work at Kestrel". A line with no verb, such as "Back at the dentist", logs a visit."""
    anchor = lead.hit and lead.hit.anchor
    return bool(anchor and anchor.only_held and anchor.cue and not lead.is_dated)


def _looks_ahead(case: Case) -> bool:
    intent = case.intent
    return intent.tense in (Tense.FUTURE, Tense.PRESENT) or bool(_PLANNING.search(intent.text))


def _only_refers(lead: Lead) -> bool:
    """ "That cake looks good" has the thing, but neither the act nor any time for it."""
    act, sentence = lead.gist.act, lead.sentence
    if act is None or lead.is_dated or lead.case.intent.saying or _is_logged(lead):
        return False
    return act.place_in(sentence.stems) is None and not any(map(is_past_form, sentence.words))


def _worth(lead: Lead) -> float:
    dating = lead.dating
    worth = lead.score * (_BY_ORIGIN[dating.origin] if dating else 1)
    if dating and lead.is_dated and dating.planned != _looks_ahead(lead.case):
        worth *= _ONLY_PLANNED if dating.planned else _ALREADY_PAST
    if lead.hit and lead.hit.retired_as == "cancelled":
        worth *= _ONLY_PLANNED
    if _only_refers(lead):
        worth *= _ONLY_REFERS
    return worth * (1 if lead.is_in_window else _OUTSIDE_WINDOW)


def _tells_of_it(lead: Lead) -> bool:
    """ "I work at Kestrel" does not tell of starting there. A dated intention is a plan."""
    is_plan = lead.dating is not None and lead.dating.planned and not lead.agreement.denied
    if (
        not lead.is_same
        or _only_refers(lead)
        or not (lead.happened or (is_plan and _looks_ahead(lead.case)))
    ):
        return False
    return not (lead.gist.phase == "start" and _only_held(lead))


def _closest(case: Case, leads: Sequence[Lead]) -> Answer:
    """A sentence that only lacks a word may be a paraphrase, so its day is offered with it."""
    best = leads[0]
    lack = "says that it held then, not when it began" if _only_held(best) else "only refers to it"
    agreement = best.agreement
    is_near = (
        agreement.fit >= Fit.NEAR and agreement.share >= _NEAR_ENOUGH and not _only_refers(best)
    )
    if not (is_near and best.happened and best.is_in_window and best.dating):
        return decline(case, leads, lack)
    lines = [does_not_know(case), f"The closest, which {difference(best) or lack}:"]
    lines += [day_and_words(best), *_basis(best)]
    return answer_of(lines, [best], best.dating.when, found=False)


def _dated(lead: Lead, others: Sequence[Lead] = ()) -> Answer:
    dating, others = lead.dating, others[-_MOST_OTHERS:]
    if dating is None:
        return answer_of(["The memory has no date for this.", told(lead)], [lead])
    days = describe_days(dating.start, dating.end)
    if dating.origin is Origin.SAID:
        lines = [f"The memory does not date this. It was said on {days}:", told(lead)]
    else:
        lines = [f"{_headline(dating, days, lead.case.today)}.", told(lead), *_basis(lead)]
    if others:
        lines += ["Also:", *(f"- {day_and_words(other)}" for other in others)]
    source = dating.source
    beside = [source.passage()] if source and source is not lead.sentence else []
    return answer_of(lines, [lead, *others], dating.when, passages=beside)


def _headline(dating: Dating, days: str, today: date) -> str:
    if dating.planned:
        return f"Planned for {days}" + ", and not known to have happened" * (dating.last < today)
    if dating.start is None or dating.end is None:
        return days[0].upper() + days[1:]
    return days if dating.start == dating.end else f"Some time in {days}"


def _basis(lead: Lead) -> list[str]:
    """Where the day is from."""
    dating = lead.dating
    if dating is None or dating.origin is Origin.SAID:
        return []
    if dating.source and dating.source is not lead.sentence:
        where = "the same story" if dating.origin is Origin.STORY else "the turn beside it"
        words = f"“{shortened(dating.source.text)}” ({said_by(dating.source)})"
        return [f"The date is from “{dating.cue}”, in {where}: {words}"]
    basis = dating.hit.anchor.basis.value if dating.hit and dating.hit.anchor else ""
    whence = {
        "owner": "The date is the one that you set.",
        "entry": "The date is that of the journal entry that logs it.",
        "session": "The date is that of the session in which it was done.",
    }
    if basis in whence:
        return [whence[basis]]
    if dating.cue.casefold() in lead.sentence.text.casefold():
        return [f"The date is from “{dating.cue}”, in its own sentence."] if dating.cue else []
    return [f"The date is from “{dating.cue}”, in the same story."]


def _is_another_time(lead: Lead, best: Lead) -> bool:
    return bool(lead.dating and best.dating and not lead.dating.overlaps(best.dating))
