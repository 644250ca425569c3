"""Answers "what is open": pieces of work that are not finished, and tasks that are not ticked."""

import re
from collections.abc import Iterator

from django.db.models import Q

from claims.dating.words import describe_days
from claims.english import markup, names
from claims.models import Source
from claims.query.questions.answers.account import is_about, point_passage
from claims.query.questions.answers.wording import answer_of
from claims.query.questions.case import Case
from claims.query.questions.sentences.finding import passing
from claims.query.questions.sentences.reading import shortened
from claims.query.result import Answer, Passage
from claims.sources.turns import SourceKind
from claims.work.markdown import link_name
from claims.work.pieces import Piece, State
from claims.work.report import open_work

_ASKS_LIST = re.compile(
    r"\W*(?:what|which|list|show|any|are there|is there|is (?:any|pull|pr\b|#)|do i|how many)", re.I
)
_PULL_REQUESTS = re.compile(r"\b(?:pull requests?|merge requests?|prs?|unmerged|merged)\b", re.I)
_OF_OPENNESS = re.compile(
    r"open|left|remains?|unfinished|outstanding|pending|unmerged|merged?|undone|todos?|tasks?|items?"
    r"|work|loose|ends|pull|requests?|prs?|need|project"
)
_TASK_MARKS = ("[", "TODO", "DOING", "LATER", "NOW", "WAITING", "DONE", "CANCEL")
_OPEN_PULL_REQUESTS = "Pull requests that no session shows as merged or closed:"
_OPEN_WORK = "Work that no session shows as finished:"
_MOST_PIECES = 200  # that are looked through
_MOST_LISTED = 15


def asks_for_a_list(case: Case) -> bool:
    return bool(_ASKS_LIST.match(case.intent.text))


def what_is_open(case: Case) -> Answer:
    only_pull_requests = bool(_PULL_REQUESTS.search(case.intent.text))
    pieces = [
        piece
        for piece in open_work(case.filters.project, limit=_MOST_PIECES)
        if piece.state is State.OPEN or not only_pull_requests
        if _is_in_time(case, piece) and case.filters.agent in ("", *piece.agents)
        if _is_about(case, piece.title, piece.project, *piece.links, *(p.text for p in piece.open))
    ]
    tasks = [] if only_pull_requests else [t for t in _open_tasks(case) if _is_about(case, t.text)]
    lines, passages = [], []
    if pieces:
        lines.append(_OPEN_PULL_REQUESTS if only_pull_requests else _OPEN_WORK)
    for piece in pieces[:_MOST_LISTED]:
        days = describe_days(piece.days[-1], piece.days[-1])
        facts = [piece.project, piece.state.value, *map(link_name, piece.links), days]
        left = [] if only_pull_requests else [point.text for point in piece.open]
        lines.append(" ".join([f"- {piece.title} ({', '.join(filter(None, facts))}).", *left]))
        passages += [point_passage(point, piece) for point in (*piece.open, *piece.points)[:1]]
    if tasks:
        lines.append("Tasks that your notes do not show as done:")
    for task in tasks[:_MOST_LISTED]:
        day = f" ({describe_days(task.said_at, task.said_at)})" if task.said_at else ""
        lines.append(f"- {task.text}{day}")
        passages.append(task)
    if more := len(pieces[_MOST_LISTED:]) + len(tasks[_MOST_LISTED:]):
        lines.append(f"And {more:,} older.")
    if not lines:
        what = "pull request" if only_pull_requests else "work or task"
        return answer_of([f"The memory knows of no such {what} that is open."], found=False)
    return answer_of(lines, passages=passages)


def _is_in_time(case: Case, piece: Piece) -> bool:
    window, as_of = case.window, case.filters.as_of
    if as_of and piece.days[0] > as_of:
        return False
    return window is None or any(window.first <= day <= window.last for day in piece.days)


def _is_about(case: Case, *texts: str) -> bool:
    return is_about(case, " ".join(texts), _OF_OPENNESS)


def _open_tasks(case: Case) -> list[Passage]:
    """Newest first. A task that is copied from day to day counts once, as it last stood."""
    latest: dict[str, Passage | None] = {}
    for words, task in _tasks(case):
        latest.pop(words, None)
        latest[words] = task
    window = case.window
    return [
        task
        for task in reversed(latest.values())
        if task
        and (window is None or (task.said_at and window.first <= task.said_at <= window.last))
    ]


def _tasks(case: Case) -> Iterator[tuple[str, Passage | None]]:
    """Each task's words in the order written, with its passage if it is open there."""
    notes = Source.objects.filter(kind=SourceKind.NOTE)
    marked = Q(*(Q(text__contains=mark) for mark in _TASK_MARKS), _connector=Q.OR)
    turns = passing(case.filters).filter(marked, source__in=notes).order_by("said_on", "pk")
    for session, key, day, role, text in turns.values_list(
        "session", "key", "said_on", "role", "text"
    ):
        for line in text.splitlines():
            if (plain := markup.plain(line.strip())).task and plain.text.strip():
                passage = Passage(session, key, day, role, shortened(plain.text.strip()))
                yield (
                    " ".join(names.words(plain.text)),
                    passage if plain.task is markup.Task.OPEN else None,
                )
