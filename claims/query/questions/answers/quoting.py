"""Chooses between two answers: from notes, chats and claims, or quoted from a coding session."""

import re
from dataclasses import replace

from claims.dating.anchor import Basis
from claims.extract.statement import Topic
from claims.query.episodes.answering import Quoted, quote_sessions
from claims.query.episodes.wants import Want
from claims.query.questions.answers.details import YES_OR_NO
from claims.query.questions.case import Case
from claims.query.result import Answer, When
from claims.query.search.scope import Scope

_OF_SESSIONS = (Want.COMMAND, Want.SEEN)  # what a session answers better than a note does
# No session says who someone is, or how long the owner has done a thing.
_OF_A_PERSON = re.compile(r"[Ww]ho(?: is| was|['’]s)(?: [A-Z]\w+)+\W*|(?i:how long have i) .*")
_OF_DAYS = (Want.WHEN, Want.FIRST, Want.LAST)


def or_quoted(case: Case, own: Answer, want: Want) -> Answer:
    """A note or a chat that tells of the very thing comes first, and then a session's episode.

    A session's claims only name its acts, so they answer only where no episode could be looked at.
    """
    from_sessions = _rests_on_sessions(case, own)
    if (own.found and not from_sessions and want not in _OF_SESSIONS) or case.filters_claims:
        return own
    is_of_a_deed = want in _OF_DAYS or YES_OR_NO.match(case.intent.text)
    if is_of_a_deed and any(lead.is_same and lead.sentence.undone for lead in case.leads[:1]):
        return own  # a note has it as a task that is still open
    if _OF_A_PERSON.fullmatch(case.intent.text):
        return own
    quoted = quote_sessions(case.asked, want, scope_of(case))
    if quoted is None:
        return own
    if quoted.found:
        return _as_answer(quoted)
    if own.found and (not from_sessions or _cites_a_decision(case, own, want)):
        return own
    closest = max((lead.agreement.share for lead in case.leads if not lead.is_coding), default=0)
    is_closer = quoted.confidence > closest
    return _as_answer(quoted) if own.found or is_closer else own


def or_else_quoted(case: Case, own: Answer, want: Want) -> Answer:
    """For what is worked out from claims, such as a count: a session is only the fallback."""
    is_personal = bool(case.intent.slots) and len(case.intent.terms) == 1  # "Where do I live?"
    return own if own.found or is_personal else or_quoted(case, own, want)


def _rests_on_sessions(case: Case, answer: Answer) -> bool:
    """Unless its claims know more than an episode: a day that was named, or a choice undone."""
    cited = [case.seen[key] for key in answer.citations if key in case.seen]
    is_stated = bool(cited and cited[0].anchor and cited[0].anchor.basis is Basis.STATED)
    if (answer.when and is_stated) or any(hit.status == "retired" for hit in cited):
        return False
    return bool(answer.sessions) and answer.sessions[0] in case.coding_sessions


def _cites_a_decision(case: Case, answer: Answer, want: Want) -> bool:
    """Unlike the claim of an act, that of a decision holds the owner's own words."""
    cited = (case.seen[key] for key in answer.citations[:1] if key in case.seen)
    return want is Want.DECIDED and any(hit.topic == Topic.DECISION for hit in cited)


def scope_of(case: Case) -> Scope:
    filters, window = case.filters, case.window
    scope = Scope(filters.said_since, filters.as_of, filters.project, filters.agent)
    if window is None or case.is_loose:
        return scope
    first = max(filter(None, (window.start, scope.first)), default=None)
    last = min(filter(None, (window.end, scope.last)), default=None)
    return replace(scope, first=first, last=last)


def _as_answer(quoted: Quoted) -> Answer:
    """An episode's day is that on which the work was done."""
    day = quoted.day if quoted.found else None
    return Answer(
        quoted.text,
        when=When(day, day, "anchor") if day else None,
        found=quoted.found,
        sessions=quoted.sessions,
        passages=quoted.passages,
    )
