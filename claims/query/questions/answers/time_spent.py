"""Answers "how much time did I spend": the minutes of the pieces of work that it names."""

import re

from claims.dating.window import Window
from claims.dating.words import describe_days
from claims.english.plurals import counted
from claims.query.questions.answers.account import is_about, point_passage
from claims.query.questions.answers.lengths import how_long
from claims.query.questions.answers.wording import answer_of
from claims.query.questions.case import Case
from claims.query.result import Answer
from claims.work.minutes import METHOD, describe_minutes, minutes_of
from claims.work.report import report

_OF_SPENDING = re.compile(r"spen[dt]|work(?:ed|ing)?|hours|minutes|coding|project|total")
_MOST_LISTED = 10


def time_spent(case: Case) -> Answer:
    filters = case.filters
    window = case.window or Window(None, filters.as_of)
    pieces = [
        piece
        for piece in report(window, filters.project, filters.agent, other=False).work
        if piece.minutes and is_about(case, f"{piece.title} {piece.project}", _OF_SPENDING)
    ]
    if not pieces:
        return how_long(case)
    longest = sorted(pieces, key=lambda piece: -piece.minutes)[:_MOST_LISTED]
    lines = [f"{describe_minutes(minutes_of(pieces))} in coding sessions, on:"]
    for piece in longest:
        days = describe_days(piece.days[0], piece.days[-1])
        facts = filter(None, (piece.project, days, describe_minutes(piece.minutes)))
        lines.append(f"- {piece.title} ({', '.join(facts)}).")
    if smaller := len(pieces) - len(longest):
        lines.append(f"- And {counted(smaller, 'smaller piece')}.")
    passages = [point_passage(point, piece) for piece in longest for point in piece.points[:1]]
    return answer_of([*lines, METHOD], passages=passages)
