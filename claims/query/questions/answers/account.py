"""The account of a window: its pieces of work, what else happened, and what was only said."""

import re
from collections.abc import Sequence
from dataclasses import replace

from claims.dating.readings import Reading
from claims.dating.timing import Tense
from claims.dating.window import Window
from claims.dating.words import describe_days
from claims.english import names
from claims.english.plurals import counted
from claims.english.stems import stem
from claims.extract.statement import Topic
from claims.query.filters import Filters
from claims.query.listing.pages import said_undated
from claims.query.questions.answers.by_day import days_of, other_readings
from claims.query.questions.answers.wording import answer_of, statement
from claims.query.questions.case import Case
from claims.query.result import Answer, Hit, Passage
from claims.work.markdown import link_name
from claims.work.pieces import Piece, Point, State
from claims.work.report import report

_FEW = 3  # claims, which are better quoted than told day by day
_MOST_PIECES = 25
_POINTS_FOR = 8  # with more pieces than this, each has only its title
_MOST_POINTS = 2
_ENDING = 3  # letters. "Token" has the stem of "tokenizer", but is another word


def is_overview(case: Case) -> bool:
    return case.window is not None and case.intent.is_overview


def is_wide(case: Case) -> bool:
    """Whether the window is best answered day by day."""
    intent, many = case.intent, len(case.evidence.matching) > _FEW
    return is_overview(case) or (many and not intent.slots and not intent.when)


def account(case: Case) -> Answer:
    window, evidence, today = case.window or Window(None, None), case.evidence, case.today
    pieces = _pieces(case, window)
    told = {session for piece in pieces for session in piece.sessions}
    hits = [hit for hit in evidence.hits if hit.session not in told or hit.topic == Topic.FACT]
    projects = {piece.project for piece in pieces} | {
        hit.project for hit in evidence.hits if hit.session in told
    }
    began = [
        one for one in evidence.began if one.topic == Topic.FACT or one.project not in projects
    ]
    lines = _work(pieces, {hit.id for hit in evidence.hits}) + days_of(hits, began, today)
    plans = other_readings(hits, today, [Reading.PLANNED])
    lines += other_readings(hits, today, [Reading.ENDED])
    lines = plans + lines if case.intent.tense is Tense.FUTURE else lines + plans
    lines += _said_then(case, window, evidence.hits)
    if lines:
        points = [
            point_passage(p, piece) for piece in pieces[:_MOST_PIECES] for p in piece.points[:1]
        ]
        return answer_of(lines, passages=points)
    days = describe_days(window.start, window.end)
    nothing = f"The memory has no evidence of anything that began in this window ({days})."
    standing = other_readings(hits, today, [Reading.POSSIBLE, Reading.HELD])
    return answer_of([nothing, *standing], found=False)


def on_a_topic(case: Case) -> Answer:
    evidence = case.evidence
    pks = {claim.pk for claim in evidence.matching}
    hits = [hit for hit in evidence.hits if evidence.pks.get(hit.id) in pks]
    return answer_of(days_of(hits, evidence.matching, case.today))


def is_about(case: Case, text: str, asking: re.Pattern[str]) -> bool:
    """Whether the text has each of the question's words, but for those that only ask."""
    words = names.words(text)
    return all(
        any(stem(one) in word.stems and len(one) >= len(word.term.word) - _ENDING for one in words)
        for word in case.gist.words
        if not word.term.light and not asking.fullmatch(word.term.word)
    )


def point_passage(point: Point, piece: Piece) -> Passage:
    return Passage(point.session, point.turn, point.day, "work", point.text, project=piece.project)


def _pieces(case: Case, window: Window) -> Sequence[Piece]:
    """Pieces know nothing of the filters on claims, so with one of those the claims tell it all."""
    if replace(case.filters, project="", agent="") != Filters():
        return ()
    return report(window, case.filters.project, case.filters.agent, other=False).work


def _work(pieces: Sequence[Piece], citable: set[str]) -> list[str]:
    longest = sorted(pieces, key=lambda piece: -piece.minutes)[:_MOST_PIECES]
    kept = {piece.id for piece in longest}
    lines = []
    for project in dict.fromkeys(piece.project for piece in pieces):
        own = [piece for piece in pieces if piece.project == project]
        lines.append(f"Work on {project}:" if project else "Work:")
        for piece in sorted((one for one in own if one.id in kept), key=lambda one: one.days):
            facts = [] if piece.state is State.DONE else [piece.state.value]
            facts += [*map(link_name, piece.links), describe_days(piece.days[0], piece.days[-1])]
            points = [p.text for p in piece.points[:_MOST_POINTS] if len(pieces) <= _POINTS_FOR]
            cited = [key for point in piece.points for key in point.claims if key in citable]
            words = [
                f"- {piece.title} ({', '.join(facts)}).",
                *(f"{p.rstrip('.')}." for p in points),
            ]
            lines.append(" ".join([*words, *(f"[{key}]" for key in cited[:1])]))
        if smaller := sum(one.id not in kept for one in own):
            lines.append(f"- And {counted(smaller, 'smaller piece')}. The report has them all.")
    return lines


def _said_then(case: Case, window: Window, hits: Sequence[Hit]) -> list[str]:
    total = said_undated(window, case.filters).count()
    if not total:
        return []
    shown = [hit for hit in hits if hit.reading is None]
    lines = [f"- {statement(hit, case.today, said=True)}" for hit in shown]
    opening = f"Said then, and undated ({counted(total, 'claim')}):"
    if not shown:
        return [f"{opening} see the timeline."]
    more = [f"- {total - len(shown):,} more on the timeline."] * (total > len(shown))
    return [opening, *lines, *more]
