"""Find the episode that a question is about, and quote it or decline."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from claims.dating.words import describe_days
from claims.query.episodes.commands import command_lines
from claims.query.episodes.lines import Line, author_of, clipped
from claims.query.episodes.quoting import Asked, answering_lines, told
from claims.query.episodes.ranking import Ranked, ranked
from claims.query.episodes.shortlist import rows_of, shortlist
from claims.query.episodes.terms import Sort, terms_of
from claims.query.episodes.wants import Want
from claims.query.result import Passage
from claims.query.search.passages import Archived, archived
from claims.query.search.scope import Scope
from claims.store.word_index.documents import Part
from claims.store.word_index.index import Mask, WordIndex, current

__all__ = ["Quoted", "Want", "quote_sessions"]

LONGEST_ANSWER = 1200  # characters
_BRIEF = 600  # where the day or the session is the answer, or there is none
_MOST_SESSIONS = 3
_MOST_TURNS = 60  # that are read of an episode
_DATED = (Want.WHEN, Want.FIRST, Want.LAST)
_EVERYWHERE = Scope()


@dataclass(frozen=True, slots=True)
class Quoted:
    """If it is not `found`, the text says so, and the rest describes the closest episode."""

    found: bool
    confidence: float  # the weighted share of the question's terms that the episode holds
    text: str
    day: date | None
    sessions: tuple[str, ...]
    passages: tuple[Passage, ...]


def quote_sessions(question: str, want: Want, scope: Scope = _EVERYWHERE) -> Quoted | None:
    """None if no coding session has any of the question's telling words."""
    index = current()
    admitted = scope.admits(index) & (index.turns["part"] != Part.PROSE)
    terms = terms_of(question) if admitted.any() else []
    if all(term.sort is Sort.FRAME for term in terms):
        return None
    listed = shortlist(index, terms, want, admitted)
    episodes = ranked(listed, terms, want)
    if not episodes:
        return None
    best = _chosen(episodes, want)
    found = _answers(best)
    heading = _heading(best, want, found)
    room = (LONGEST_ANSWER if found and want not in (*_DATED, Want.WHICH) else _BRIEF) - len(
        heading
    )
    others = [one for one in episodes if one is not best and one.turn.session == best.turn.session]
    numbers = [best.listed.number, *(one.listed.number for one in others[:2])]
    read = [_turns(index, admitted, number, episodes) for number in numbers]
    asked = Asked(terms, listed.weights, want)
    lines = command_lines(asked, read, room) if want is Want.COMMAND else []
    groups = told(lines or answering_lines(asked, read, room))
    sessions = dict.fromkeys(one.turn.session for one in (best, *episodes))
    return Quoted(
        found,
        round(best.held, 2),
        "\n".join([heading, *(f"{author_of(line)}: {text}" for line, text in groups)]),
        best.turn.said_on,
        tuple(sessions)[:_MOST_SESSIONS],
        tuple(_passage(line, text) for line, text in groups),
    )


def _answers(episode: Ranked) -> bool:
    if any(term.sort is Sort.NAME for term in episode.lacking):
        return False
    return episode.held >= 0.65 and episode.together >= 0.4


def _chosen(episodes: Sequence[Ranked], want: Want) -> Ranked:
    close = [one for one in episodes if one.score >= 0.8 * episodes[0].score and _answers(one)]
    dated = [one for one in close if one.turn.said_at]
    if dated and want in (Want.FIRST, Want.LAST):
        return (min if want is Want.FIRST else max)(dated, key=lambda one: one.turn.said_at or 0)
    return (close or episodes)[0]


def _turns(
    index: WordIndex, admitted: Mask, number: int, ranked: Sequence[Ranked]
) -> list[Archived]:
    """What was said in an episode and what was run. Of a long one, the start and the end."""
    rows = rows_of(index, number)
    rows = rows[admitted[rows]]
    ids, parts = index.turns["id"][rows], index.turns["part"][rows]
    wanted = np.isin(ids, [pk for one in ranked for pk in one.listed.turns]) & (parts != Part.LOOK)
    wanted[np.flatnonzero(parts <= Part.ACT)[-_MOST_TURNS:]] = True
    wanted[:1] |= parts[:1] <= Part.OUTLINE
    return archived(ids[wanted].tolist())


def _heading(episode: Ranked, want: Want, found: bool) -> str:
    turn = episode.turn
    day = f"on {describe_days(turn.said_on, turn.said_on)}" if turn.said_on else "on an unknown day"
    project = f", in {clipped(turn.project, 60)}" if turn.project else ""
    place = f"{day}{project} (session {clipped(turn.session, 60)})"
    if found:
        return f"{place[0].upper()}{place[1:]}:"
    lacks = ", ".join(f"“{clipped(term.typed, 30)}”" for term in episode.lacking[:3])
    gap = f", and says nothing of {lacks}" if lacks else ""
    return f"The memory does not know. The closest is {place}{gap}:"


def _passage(line: Line, text: str) -> Passage:
    turn = line.turn
    return Passage(turn.session, turn.key, turn.said_on, turn.role, text, project=turn.project)
