"""Find the episode that a question is about, and quote it or decline."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from claims.dating.words import describe_days
from claims.query.episodes.commands import command_quotes
from claims.query.episodes.lines import Quote, clipped
from claims.query.episodes.quoting import answering_quotes
from claims.query.episodes.ranking import Ranked, ranked
from claims.query.episodes.shortlist import Listed, rows_of, shortlist
from claims.query.episodes.terms import Sort, Term, terms_of
from claims.query.episodes.wants import BRIEF, Want
from claims.query.result import Passage
from claims.query.search.passages import Archived, archived
from claims.query.search.scope import Scope
from claims.store.word_index.documents import Part
from claims.store.word_index.index import Mask, WordIndex, current

__all__ = ["Quoted", "Want", "quote_sessions"]

LONGEST_ANSWER = 1200  # characters
_LONGEST_BRIEF = 600
_MOST_SESSIONS = 3
_CLOSE = 0.8  # of the best episode's score
# How close to the best score counts as equal, and whether the earliest or the latest is wanted.
_AMONG_EQUALS: dict[Want, tuple[float, Callable[..., Ranked]]] = {
    Want.WHEN: (0.95, min),
    Want.FIRST: (_CLOSE, min),
    Want.LAST: (_CLOSE, max),
    Want.DECIDED: (0.95, max),
}
_UNRELATED = 0.15  # a score below which an episode is not worth offering
_MOST_TURNS = 60  # that are read of an episode
_UNKNOWN = "The memory does not know."
_EVERYWHERE = Scope()


@dataclass(frozen=True, slots=True)
class Quoted:
    """If it is not `found`, the text says so, and the rest describes the closest episode."""

    found: bool
    confidence: float  # from 0 to 1: how much of the question the episode holds, and how closely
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
    asked, listed = shortlist(index, terms, want, admitted)
    if not (episodes := ranked(listed, asked)):
        return None
    best = _chosen(episodes, want)
    if best.score < _UNRELATED:
        return Quoted(False, 0, f"{_UNKNOWN} No coding session comes close.", None, (), ())
    heading = _heading(best)
    brief = not best.answers or want in BRIEF
    room = (_LONGEST_BRIEF if brief else LONGEST_ANSWER) - len(heading) - 1
    read = [_turns(index, admitted, one, listed) for one in _with_others(index, best, episodes)]
    quotes = command_quotes(asked, read, room) if want is Want.COMMAND else []
    quotes = quotes or answering_quotes(asked, read, room)
    sessions = dict.fromkeys(one.turn.session for one in (best, *episodes))
    return Quoted(
        found=best.answers,
        confidence=round(min(1, max(0, best.score)), 2),
        text="\n".join([heading, *map(str, quotes)]),
        day=best.turn.said_on,
        sessions=tuple(sessions)[:_MOST_SESSIONS],
        passages=tuple(map(_passage, quotes)),
    )


def _with_others(index: WordIndex, best: Ranked, episodes: Sequence[Ranked]) -> list[int]:
    """The episode, then those of its session that come close, and those beside it."""
    number = best.listed.number
    close = (one for one in episodes if one.score >= _CLOSE * best.score)
    others = [one.listed.number for one in close if one.turn.session == best.turn.session]
    own = index.sessions[rows_of(index, number)[0]]
    beside = [n for n in (number + 1, number - 1) if own in index.sessions[rows_of(index, n)[:1]]]
    return list(dict.fromkeys([number, *others[:3], *beside]))


def _chosen(episodes: Sequence[Ranked], want: Want) -> Ranked:
    """Of episodes that fit alike, later ones recall the first's act, or revise its decision."""
    share, pick = _AMONG_EQUALS.get(want, (1, None))
    close = [one for one in episodes if one.answers and one.score >= share * episodes[0].score]
    if pick and (dated := [one for one in close if one.turn.said_at]):
        return pick(dated, key=lambda one: one.turn.said_at or 0)
    answering = (one for one in episodes if one.answers and one.score >= _CLOSE * episodes[0].score)
    return next(answering, episodes[0])


def _turns(
    index: WordIndex, admitted: Mask, number: int, listed: Sequence[Listed]
) -> list[Archived]:
    """What was said in an episode and what was run. Of a long one, the start and the end."""
    rows = rows_of(index, number)
    rows = rows[admitted[rows]]
    ids, parts = index.turns["id"][rows], index.turns["part"][rows]
    wanted = np.isin(ids, [pk for one in listed for pk in one.turns]) & (parts != Part.LOOK)
    wanted[np.flatnonzero(parts <= Part.ACT)[-_MOST_TURNS:]] = True
    wanted[:1] |= parts[:1] <= Part.OUTLINE
    return archived(ids[wanted].tolist())


def _heading(episode: Ranked) -> str:
    turn = episode.turn
    day = f"on {describe_days(turn.said_on, turn.said_on)}" if turn.said_on else "on an unknown day"
    project = f", in {clipped(turn.project, 60)}" if turn.project else ""
    place = f"{day}{project} (session {clipped(turn.session, 60)})"
    gap = f", which does not mention {_listed(episode.lacking)}" if episode.lacking else ""
    if episode.answers:
        return f"{place[0].upper()}{place[1:]}{gap}:"
    return f"{_UNKNOWN} The closest is {place}{gap}:"


def _listed(terms: Sequence[Term]) -> str:
    return " or ".join(f"“{clipped(term.typed, 30)}”" for term in terms[:3])


def _passage(quote: Quote) -> Passage:
    turn, text = quote.turn, quote.text
    return Passage(turn.session, turn.key, turn.said_on, turn.role, text, project=turn.project)
