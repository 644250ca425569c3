"""Says that the memory does not know, and offers what is closest, labelled as such."""

from collections.abc import Sequence
from datetime import date

from claims.dating.timing import Tense
from claims.dating.words import describe_days
from claims.query.questions.answers.by_day import days_of
from claims.query.questions.answers.wording import answer_of, around, statement, told
from claims.query.questions.case import Case, Lead
from claims.query.questions.sentences.stance import Stance
from claims.query.result import Answer, Event

_MOST_OFFERED = 2
_WORTH_OFFERING = 0.2  # of the question's words, by weight


def decline(case: Case, leads: Sequence[Lead], lack: str = "") -> Answer:
    """`lack` says what is wrong with a lead that does tell of the same thing."""
    lines = [does_not_know(case)]
    offered = [lead for lead in leads if lead.agreement.share >= _WORTH_OFFERING][:_MOST_OFFERED]
    for number, lead in enumerate(offered):
        opening = "Next closest" if number else "The closest"
        lines += [f"{opening}, which {difference(lead) or lack or 'does not say'}:", told(lead)]
        lines += [] if number else around(lead, offered)
    if not offered and (related := case.evidence.ranked[:_MOST_OFFERED]):
        lines += ["The closest claims:", *(f"- {statement(r.hit, case.today)}" for r in related)]
    elif not offered and case.evidence.began:
        evidence = case.evidence
        lines += ["What did begin then:", *days_of(evidence.hits, evidence.began, case.today)]
    return answer_of(lines, offered, found=False)


def does_not_know(case: Case) -> str:
    window = case.window
    where = f" for {describe_days(window.start, window.end)}" if window else ""
    return f"The memory does not know: it has no evidence that answers this{where}."


def difference(lead: Lead) -> str:
    agreement = lead.agreement
    if agreement.differs:
        return agreement.differs
    if agreement.stance is Stance.DENIED and not lead.case.intent.denies:
        return "says that it did not happen"
    if lead.dating and lead.dating.planned and lead.case.intent.tense is Tense.PAST:
        return "is only planned"
    if agreement.stance in (Stance.SUPPOSED, Stance.INTENDED):
        return "does not say that it happened"
    return "" if lead.is_in_window else "is not dated within those days"


def unplaced(event: Event, today: date) -> Answer:
    """For a question that rests on an event which cannot be told or dated."""
    lines = [event_warning(event)]
    for candidate in event.candidates:
        window = candidate.window
        gives = f"{describe_days(window.start, window.end)}, from: " if window else ""
        lines.append(f"- {gives}{statement(candidate.claim, today, said=not window)}")
    return answer_of(lines, found=False)


def event_warning(event: Event) -> str:
    if event.state == "ambiguous":
        return f"“{event.phrase}” fits more than one event. Say which, or give the window."
    return f"No dated event fits “{event.phrase}”, so it gives no window."
