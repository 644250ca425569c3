"""When, how often and in which sessions a file was edited, a command run or a project worked on.

The archive has each such call, so the answer is counted and not judged.
"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from claims.dating.words import describe_days
from claims.english.plurals import counted
from claims.query.episodes.commands import runs
from claims.query.episodes.lines import clipped, passage_of, whereabouts
from claims.query.episodes.standing import may_change
from claims.query.hits import project_names
from claims.query.questions.answers.quoting import scope_of
from claims.query.questions.answers.wording import answer_of
from claims.query.questions.case import Case
from claims.query.result import Answer, Passage, When
from claims.query.search.passages import Archived, archived
from claims.query.search.scope import Scope
from claims.sources.turns import ToolKind
from claims.store.word_index.documents import Part
from claims.store.word_index.index import current
from claims.store.word_index.words import words_in

_ORDERED = r"when did (?:i|we) (?:first|last)"
_COUNTED = r"how (?:many times|often) (?:did|have) (?:i|we)"
_SESSIONS = r"(?:in )?(?:which|what) sessions?(?: did (?:i|we))?"
ASKS = (
    rf"^\W*(?:(?:{_ORDERED}|{_COUNTED}|{_SESSIONS}) (?:edit|touch|chang|modif)\w* (?:the file )?"
    r"`?(?P<path>[\w./-]+\.\w+)"
    rf"|(?:{_ORDERED}|{_COUNTED}) (?:run `?(?P<command>[^`?]+?)|push)"
    rf"|{_ORDERED} work (?:on|in) (?:the )?(?P<project>\S+?)(?: project)?)\W*$"
)
_PUSH = "git push"
_MOST_READ = 1000  # turns from each end
_MOST_LISTED = 10
_LONGEST = 160  # characters of a command or a prompt


def history(case: Case) -> Answer | None:
    asked = re.search(ASKS, case.intent.text, re.IGNORECASE)
    if asked is None or case.filters_claims:
        return None
    scope, path, command = scope_of(case), asked["path"], asked["command"] or _PUSH
    if project := asked["project"]:
        if project.casefold() not in map(str.casefold, project_names().values()):
            return None
        turns, is_all = _turns(replace(scope, project=project), Part.PROMPT, "", bool)
    else:
        turns, is_all = _turns(
            scope, Part.ACT, path or command, _edits(path) if path else _runs(command)
        )
    if not turns:
        return None
    sessions = Counter(turn.session for turn in turns)
    tally = f"{counted(len(turns), 'time')} in {counted(len(sessions), 'session')}"
    tally = tally if is_all else f"at least {tally}"
    if case.intent.order:
        turn = turns[0 if case.intent.order == "earliest" else -1]
        return _dated(turn, "" if project else f"It is on record {tally}.")
    latest = [*{turn.session: turn for turn in turns}.values()][::-1][:_MOST_LISTED]
    opening = f"`{clipped(path or command, _LONGEST)}` was {'edited' if path else 'run'} {tally}"
    opening += ", the latest being" * (len(sessions) > len(latest))
    listed = (f"- {_place(turn)}: {counted(sessions[turn.session], 'time')}" for turn in latest)
    return answer_of([f"{opening}:", *listed], passages=[_passage(turn) for turn in latest])


def _edits(path: str) -> Callable[[Archived], bool]:
    def edits(turn: Archived) -> bool:
        is_edit = turn.call is not None and turn.call.kind is ToolKind.EDIT and may_change(turn)
        return is_edit and f"/{turn.text}".endswith(f"/{path.removeprefix('./')}")

    return edits


def _runs(command: str) -> Callable[[Archived], bool]:
    """A failing run is a run, but a push that failed pushed nothing."""
    return lambda turn: runs(turn, command) and (command != _PUSH or may_change(turn))


def _turns(
    scope: Scope, part: Part, words: str, fits: Callable[[Archived], bool]
) -> tuple[list[Archived], bool]:
    """The earliest first, and whether they are all."""
    index = current()
    rows = scope.admits(index) & (index.turns["part"] == part) & (index.turns["day"] > 0)
    rows &= index.holding_all(words_in(words))
    ids = index.turns["id"][rows][np.argsort(index.turns["day"][rows], kind="stable")].tolist()
    ends = _MOST_READ if words else _MOST_LISTED * 10
    is_all = len(ids) <= 2 * ends
    turns = filter(fits, archived(ids if is_all else ids[:ends] + ids[-ends:]))
    return sorted(turns, key=_moment), is_all


def _moment(turn: Archived) -> tuple[str, str]:
    return str(turn.said_on), str(turn.said_at or "")


def _dated(turn: Archived, tally: str) -> Answer:
    lines = [f"{_place(turn)}: {clipped(turn.text, _LONGEST)}", tally]
    when = When(turn.said_on, turn.said_on, "anchor")
    return answer_of([*filter(None, lines)], when=when, passages=[_passage(turn)])


def _place(turn: Archived) -> str:
    return f"{describe_days(turn.said_on, turn.said_on)}{whereabouts(turn)}"


def _passage(turn: Archived) -> Passage:
    return passage_of(turn, clipped(turn.text, _LONGEST))
