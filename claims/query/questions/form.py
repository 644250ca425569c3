"""Answers a question from the store, with no language model."""

import re
from dataclasses import dataclass, replace
from datetime import date

from claims.dating.conventions import Conventions
from claims.dating.timing import Tense
from claims.dating.window import Window
from claims.query.filters import Filters
from claims.query.listing.coverage import store_warnings
from claims.query.questions import answers
from claims.query.questions.evidence import Evidence, best_of, covering
from claims.query.questions.framing import Frame, frame, without_time
from claims.query.questions.intent import Intent, read_intent
from claims.query.questions.matching import match_terms
from claims.query.questions.outside import is_topic, said_in, with_outsiders
from claims.query.questions.ranking import Ranked, Search, as_claims_speak
from claims.query.questions.scope import Scope
from claims.query.questions.similarity import meaning_of
from claims.query.result import Result

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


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
    question = " ".join(_UNSTORABLE.sub(" ", asked.text).split())
    if asked.window:
        framed = Frame(without_time(question, asked.today, asked.conventions), asked.window)
    elif asked.infer_window:
        framed = frame(question, asked.today, asked.filters.as_of, asked.conventions)
    else:
        framed = Frame(question)
    return _answer(asked, question, framed)


def _answer(asked: Asked, question: str, framed: Frame) -> Result:
    window, event, intent = framed.window, framed.event, read_intent(framed.rest)
    scope, warnings = Scope(asked.filters, window), list(framed.warnings)
    search = None
    if window and intent.is_overview:
        said = said_in(window, asked.filters, asked.top_k // 2) if intent.saying else []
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

    written = answers.write(intent, evidence, window, asked.today)
    if event and event.state != "found":
        if _rests_on_event(question, framed):
            citable = replace(event, candidates=event.candidates[: asked.top_k])
            written = answers.unplaced(citable, asked.today)
            evidence = _with_candidates(evidence, framed, asked.top_k)
        if not framed.loose or event.state == "ambiguous" or _rests_on_event(question, framed):
            warnings.append(answers.event_warning(event))
        else:
            event = None
    if window and (outside := sum(hit.reading is None for hit in evidence.hits)):
        warnings.append(f"Undated or outside the window, and kept with no reading: {outside}.")
    warnings += [*evidence.warnings, *store_warnings(evidence.coverage)]
    return Result(
        window,
        evidence.coverage,
        tuple(evidence.hits),
        tuple(warnings),
        answer=written,
        event=event,
        wide=window is not None and answers.is_wide(intent, evidence),
        ranked_by=None if search is None else "fused" if search.meaning else "full-text",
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
    hits = [*{hit.id: hit for hit in [*candidates, *evidence.hits]}.values()]
    kept = hits[:top_k]
    admitted = max(evidence.coverage.admitted, len(hits))
    coverage = replace(evidence.coverage, returned=len(kept), admitted=admitted)
    return replace(evidence, hits=kept, coverage=coverage)
