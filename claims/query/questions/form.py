"""Answers a question from the store, with no language model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from claims.dating.conventions import Conventions
from claims.dating.readings import read
from claims.dating.timing import Tense
from claims.dating.window import Window
from claims.dating.words import describe_days
from claims.english.plurals import counted
from claims.query.filters import Filters
from claims.query.hits import project_names
from claims.query.listing.coverage import store_warnings
from claims.query.questions.answers.account import is_wide
from claims.query.questions.answers.declining import event_warning, unplaced
from claims.query.questions.case import Case
from claims.query.questions.intent import Intent, read_intent
from claims.query.questions.kinds import answer_by_kind, is_about_its_events
from claims.query.questions.ranking.evidence import Evidence, best_of, covering
from claims.query.questions.ranking.matching import match_terms
from claims.query.questions.ranking.scope import Scope
from claims.query.questions.ranking.search import Ranked, Search, as_claims_speak
from claims.query.questions.ranking.similarity import meaning_of
from claims.query.questions.windows.framing import Frame, frame, time_words, without_time
from claims.query.questions.windows.outside import is_topic, said_in, with_outsiders
from claims.query.result import Answer, Hit, Result
from claims.text import printable_line

_IN_PROJECT = re.compile(r"\b(?:in|on|for) (?:the )?(?P<name>[\w./-]*\w)(?: project)?\W*$", re.I)


@dataclass(frozen=True, slots=True)
class Asked:
    text: str
    filters: Filters
    today: date
    conventions: Conventions
    top_k: int
    window: Window | None = None
    infer_window: bool = True
    with_retired: bool = False
    catch_up: bool = False


def answer(asked: Asked) -> Result:
    question = printable_line(asked.text)
    if asked.window:
        framed = _within(asked, question, asked.window)
    elif asked.infer_window and not is_about_its_events(question):
        framed = frame(question, asked.today, asked.filters.as_of, asked.conventions)
    else:
        framed = Frame(question)
    if framed.window and (narrowed := _to_one_project(asked, framed)):
        asked, framed = narrowed
    return _answer(asked, question, framed)


def _to_one_project(asked: Asked, framed: Frame) -> tuple[Asked, Frame] | None:
    """ "What did I do in tidewatch?" is the account of that project."""
    named = None if asked.filters.project else _IN_PROJECT.search(framed.rest)
    if not named or named["name"].casefold() not in map(str.casefold, project_names().values()):
        return None
    rest = framed.rest.replace(named[0], "")
    if not read_intent(rest).is_overview:
        return None
    filters = replace(asked.filters, project=named["name"])
    return replace(asked, filters=filters), replace(framed, rest=rest)


def _answer(asked: Asked, question: str, framed: Frame) -> Result:
    window, event, intent = framed.window, framed.event, read_intent(framed.rest)
    scope, warnings = Scope(asked.filters, window), list(framed.warnings)
    search, ranked = None, []
    if window and intent.is_overview:
        said = said_in(window, asked.filters, asked.top_k // (2 if intent.saying else 4))
        evidence = covering(window, scope, intent, said, (), asked.top_k)
    else:
        search = _search(asked, intent, warnings)
        ranked = search.rank(scope, asked.top_k)
        if window and not asked.window:
            # Nothing can match better than a claim with every word. Only what was said then counts.
            settled = any(one.answers and one.share > 0.999 for one in ranked)
            anywhere = search.rank(Scope(asked.filters), asked.top_k, window if settled else None)
            if is_topic(framed, ranked, anywhere):
                return _answer(asked, question, _unframed(question, framed))
            ranked = with_outsiders(framed, ranked, anywhere, ahead=intent.tense is not Tense.PAST)
        evidence = _evidence(asked, window, scope, search, ranked)

    matches = search.matches if search else ()
    case = Case(
        intent, window, asked.filters, asked.today, asked.conventions, evidence, matches, ranked
    )
    case.loose_question = question if framed.loose else ""
    written = answer_by_kind(case)
    evidence = _with_cited(case, written, asked.top_k)
    if event and event.state != "found":
        is_quoted = written.found and bool(written.passages) and written.when is not None
        if _rests_on_event(question, framed) and not (is_quoted and framed.loose):
            citable = replace(event, candidates=event.candidates[: asked.top_k])
            written = unplaced(citable, asked.today)
            evidence = _with_candidates(evidence, framed, asked.top_k)
        if not framed.loose or event.state == "ambiguous" or _rests_on_event(question, framed):
            warnings.append(event_warning(event))
        else:
            event = None
    outside = sum(hit.reading is None for hit in evidence.hits) if window and search else 0
    if outside:
        warnings.append(
            f"The evidence includes {counted(outside, 'claim')} that the window does not admit: "
            "undated, or dated at another time."
        )
    if written.citations or not written.passages or is_wide(case):  # else it rests on no claim
        warnings += evidence.warnings
    warnings += store_warnings(evidence.coverage)
    return Result(
        window,
        evidence.coverage,
        tuple(evidence.hits),
        tuple(warnings),
        answer=_citing(written, evidence.hits),
        event=event,
        wide=is_wide(case),
        ranked_by=None if search is None else "fused" if search.meaning else "full-text",
    )


def _within(asked: Asked, question: str, window: Window) -> Frame:
    rest = without_time(question, asked.today, asked.conventions)
    if rest == question or not (words := time_words(question, asked.today, asked.conventions)):
        return Frame(rest, window)
    days = describe_days(window.start, window.end)
    return Frame(
        rest, window, warnings=(f"The window was set to {days}, so “{words}” is not used.",)
    )


def _search(asked: Asked, intent: Intent, warnings: list[str]) -> Search:
    meaning, about_model = meaning_of(as_claims_speak(intent.text), catch_up=asked.catch_up)
    warnings += about_model
    return Search(intent, match_terms(intent.terms), meaning, asked.today, asked.with_retired)


def _evidence(
    asked: Asked, window: Window | None, scope: Scope, search: Search, ranked: list[Ranked]
) -> Evidence:
    if window is None:
        return best_of(ranked, asked.top_k)
    return covering(window, scope, search.intent, ranked, search.matches, asked.top_k)


def _unframed(question: str, framed: Frame) -> Frame:
    if not framed.date_words:
        return Frame(question)
    warning = f"“{framed.date_words}” is read as the question's topic, not as its window."
    return Frame(question, warnings=(warning,))


def _rests_on_event(question: str, framed: Frame) -> bool:
    """Whether the question means nothing without the event's date."""
    if framed.event is None or framed.window:
        return False
    rest = read_intent(question.replace(framed.event.phrase, ""))
    return not framed.loose or rest.is_overview or bool(rest.slots)


def _with_candidates(evidence: Evidence, framed: Frame, top_k: int) -> Evidence:
    """The answer cites the candidates, so they lead the hits."""
    candidates = [one.claim for one in framed.event.candidates] if framed.event else []
    return _led_by(candidates, evidence, top_k)


def _with_cited(case: Case, written: Answer, top_k: int) -> Evidence:
    """A claim that was found through its sentence may not be among those that were ranked."""
    evidence, window = case.evidence, case.window
    cited = [case.seen[key] for key in written.citations if key in case.seen]
    if window:
        cited = [hit._replace(reading=read(hit.anchor, window)) for hit in cited]
    return _led_by(cited, evidence, top_k)


def _led_by(leading: Sequence[Hit], evidence: Evidence, top_k: int) -> Evidence:
    hits = [*{hit.id: hit for hit in [*leading, *evidence.hits]}.values()]
    kept, coverage = hits[:top_k], evidence.coverage
    admitted = coverage.admitted if coverage.by_reading else max(coverage.admitted, len(hits))
    coverage = replace(coverage, returned=len(kept), admitted=admitted)
    return replace(evidence, hits=kept, coverage=coverage)


def _citing(written: Answer, hits: Sequence[Hit]) -> Answer:
    """Without the citations for which `top_k` left no room, and with the sessions of the rest."""
    sessions = {hit.id: hit.session for hit in hits}
    text = written.text
    for key in written.citations:
        if key not in sessions:
            text = text.replace(f" [{key}]", "")
    citations = tuple(key for key in written.citations if key in sessions)
    rests_on = dict.fromkeys([*written.sessions, *(sessions[key] for key in citations)])
    return replace(written, text=text, citations=citations, sessions=tuple(filter(None, rests_on)))
