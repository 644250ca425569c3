"""Find the episode that a question is about, and quote it or decline."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import Enum, auto

import numpy as np

from claims.dating.words import describe_days
from claims.query.episodes.commands import command_quotes, has_a_command
from claims.query.episodes.deeds import asks_for_a_change, left_undone, only_proposed
from claims.query.episodes.lines import clipped, lines_of, passage_of, whereabouts
from claims.query.episodes.question import (
    asks_about_life,
    asks_for_a_deed,
    is_anothers_deed,
    terms_of,
)
from claims.query.episodes.quoting import address_quotes, answering_quotes, edit_quotes
from claims.query.episodes.ranking import Ranked, ranked
from claims.query.episodes.shortlist import Listed, rows_of, shortlist
from claims.query.episodes.standing import DENIES, may_change, names_someone, only_plans
from claims.query.episodes.terms import Asked, Sort, Term
from claims.query.episodes.verdict import answers, signs_of
from claims.query.episodes.wants import BRIEF, Want
from claims.query.result import Passage
from claims.query.search.passages import archived
from claims.query.search.scope import Scope
from claims.store.word_index.documents import Part
from claims.store.word_index.index import Mask, Rows, WordIndex, current

__all__ = ["Quoted", "Want", "quote_sessions"]

LONGEST_ANSWER = 1200  # characters
_LONGEST_BRIEF = 600
_MOST_SESSIONS = _JUDGED = 3
_CLOSE = 2.5  # below the best episode's score
# How far below the best score counts as equal, and whether the earliest or the latest is wanted.
_AMONG_EQUALS: dict[Want, tuple[float, Callable[..., Ranked]]] = {
    Want.WHEN: (0.5, min),
    Want.FIRST: (_CLOSE, min),
    Want.LAST: (_CLOSE, max),
    Want.DECIDED: (0.5, max),
}
_UNRELATED = 0.2  # of the question; an episode that holds less is not worth offering
_DOUBT = 0.7  # lowers the confidence of an episode that does not answer
_MOST_TURNS = 60  # that are read of an episode
_WHO_DID = re.compile(r"(?i)\W*who (?!(?:is|are|can|should|does|do)\b)")
_A_COMMAND = re.compile(r"(?i)\W*(?:what|which)(?:\S* (?:was |is )?the)? command (?:did|do) ")
_WHICH_FILE = re.compile(r"(?i)\b(?:which|what) (?:\w+ )?files?\b")
_WHICH_REQUEST = re.compile(
    r"(?i)\b(?:which|what|(?:number|link|url) (?:of|for|to) .{0,60}?) ?(?:pr|pull request)\b"
    r"|\b(?:pr|pull request) number\b"
)
_UNKNOWN = "The memory does not know."
_EVERYWHERE = Scope()


class _Verdict(Enum):
    ANSWERS = auto()
    UNDONE = auto()  # it was only proposed, or left to do
    NEAR = auto()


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
    asked = replace(asked, denies=bool(DENIES.search(question)))
    episodes = ranked(listed, asked)
    if asks_about_life(question):  # unless the session does speak of that act
        episodes = [one for one in episodes if _has_the_act(one, asked)]
    if not episodes:
        return None
    least = episodes[0].score - _AMONG_EQUALS.get(want, (0, None))[0]
    judged = [one for n, one in enumerate(episodes) if n < _JUDGED or one.score >= least]
    verdicts = {one: _verdict(index, one, episodes, question, asked) for one in judged}
    standing = [one for one in judged if verdicts[one] is _Verdict.ANSWERS]
    best = _chosen(standing, want) if standing else episodes[0]
    if not standing and best.signals.near < _UNRELATED:
        return Quoted(False, 0, f"{_UNKNOWN} No coding session comes close.", None, (), ())
    ids = [_turns(index, admitted, one, listed) for one in _with_others(index, best, episodes)]
    turns = archived([pk for some in ids for pk in some])
    read = [[turn for turn in turns if turn.pk in some] for some in map(set, ids)]
    if _A_COMMAND.search(question) and not has_a_command(asked, read, question):
        standing, verdicts[best] = [], _Verdict.NEAR
    heading = _heading(best, verdicts[best])
    brief = not standing or want in BRIEF
    room = (_LONGEST_BRIEF if brief else LONGEST_ANSWER) - len(heading) - 1
    named = edit_quotes(asked, read, room // 2) if _WHICH_FILE.search(question) else []
    named = named or (address_quotes(read) if _WHICH_REQUEST.search(question) else [])
    room -= sum(len(str(quote)) + 1 for quote in named)
    quotes = command_quotes(asked, read, room) if want is Want.COMMAND else []
    quotes = quotes or answering_quotes(asked, read, room)
    quotes = [*named, *(one for one in quotes if one.text not in {its.text for its in named})]
    sessions = dict.fromkeys(one.turn.session for one in (best, *episodes))
    return Quoted(
        found=bool(standing),
        confidence=round(best.signals.near * (1 if standing else _DOUBT), 2),
        text="\n".join([heading, *map(str, quotes)]),
        day=best.turn.said_on,
        sessions=tuple(sessions)[:_MOST_SESSIONS],
        passages=tuple(passage_of(quote.turn, quote.text) for quote in quotes),
    )


def _with_others(index: WordIndex, best: Ranked, episodes: Sequence[Ranked]) -> list[int]:
    """The episode, then those of its session that come close, and those beside it."""
    number = best.listed.number
    close = (one for one in episodes if one.score >= best.score - _CLOSE)
    others = [one.listed.number for one in close if one.turn.session == best.turn.session]
    own = index.sessions[rows_of(index, number)[0]]
    beside = [n for n in (number + 1, number - 1) if own in index.sessions[rows_of(index, n)[:1]]]
    return list(dict.fromkeys([number, *others[:3], *beside]))


def _chosen(episodes: Sequence[Ranked], want: Want) -> Ranked:
    """Of episodes that fit alike, later ones recall the first's act, or revise its decision."""
    margin, pick = _AMONG_EQUALS.get(want, (0, None))
    dated = [
        one for one in episodes if one.score >= episodes[0].score - margin and one.turn.said_at
    ]
    return pick(dated, key=lambda one: one.turn.said_at or 0) if pick and dated else episodes[0]


def _has_the_act(episode: Ranked, asked: Asked) -> bool:
    """Whether one line has it beside another of the question's terms."""
    held = (asked.held_in(line.text) for line in lines_of(episode.turn))
    acts = np.array([term.is_the_act for term in asked.terms])
    return any((one & acts).any() and (one & ~acts).any() for one in held)


def _verdict(
    index: WordIndex, episode: Ranked, ranked: Sequence[Ranked], question: str, asked: Asked
) -> _Verdict:
    if episode.other_topic or is_anothers_deed(question):
        return _Verdict.NEAR
    if _WHO_DID.match(question) and not names_someone(episode.turns, asked, question):
        return _Verdict.NEAR
    before, after = _around(index, episode)
    own = index.episodes[after] <= episode.listed.number + 1
    turns = archived(index.turns["id"][after[:_MOST_TURNS]].tolist())
    # A session that went on for long is taken to have done something, and is not read.
    goes_on = len(after) > _MOST_TURNS
    changed = bool(own[_MOST_TURNS:].any()) or any(map(may_change, turns[: own.sum()]))
    if asked.want in BRIEF and not goes_on:
        if asks_for_a_change(question) and only_proposed(turns):
            return _Verdict.UNDONE
        if left_undone([*archived(index.turns["id"][before].tolist()), *turns], asked):
            return _Verdict.UNDONE
    # Episodes that fit alike are no rivals if the earliest or the latest of them is wanted.
    margin = _AMONG_EQUALS.get(asked.want, (0, None))[0] if asked.want is not Want.WHEN else 0.05
    rivals = [its for its in ranked if its is episode or abs(its.score - episode.score) > margin]
    signs = signs_of(episode, rivals, asked, changed, only_plans(turns[: own.sum()], question))
    if answers(episode, signs, asked, asks_for_a_deed(question)):
        return _Verdict.ANSWERS
    return _Verdict.UNDONE if signs.is_only_supposed else _Verdict.NEAR


def _around(index: WordIndex, episode: Ranked) -> tuple[Rows, Rows]:
    """Some of its session's turns: those before it, and those from its start on."""
    start = int(np.searchsorted(index.episodes_in_order, episode.listed.number))
    before = index.in_order[max(0, start - _MOST_TURNS) : start]
    after = index.in_order[start : start + _MOST_TURNS + 1]
    session = index.sessions[after[0]]
    return before[index.sessions[before] == session], after[index.sessions[after] == session]


def _turns(index: WordIndex, admitted: Mask, number: int, listed: Sequence[Listed]) -> list[int]:
    """The ids of what was said and run in an episode. Of a long one, the start and the end."""
    rows = rows_of(index, number)
    rows = rows[admitted[rows]]
    ids, parts = index.turns["id"][rows], index.turns["part"][rows]
    wanted = np.isin(ids, [pk for one in listed for pk in one.turns]) & (parts != Part.LOOK)
    wanted[np.flatnonzero(parts <= Part.ACT)[-_MOST_TURNS:]] = True
    wanted[:1] |= parts[:1] <= Part.OUTLINE
    return [int(pk) for pk in ids[wanted]]


def _heading(episode: Ranked, verdict: _Verdict) -> str:
    turn = episode.turn
    day = f"on {describe_days(turn.said_on, turn.said_on)}" if turn.said_on else "on an unknown day"
    place = f"{day}{whereabouts(turn)}"
    gap = f", which does not mention {_listed(episode.lacking)}" if episode.lacking else ""
    if verdict is _Verdict.ANSWERS:
        return f"{place[0].upper()}{place[1:]}{gap}:"
    if verdict is _Verdict.UNDONE:
        return f"{_UNKNOWN} It was proposed or left open {place}:"
    return f"{_UNKNOWN} The closest is {place}{gap}:"


def _listed(terms: Sequence[Term]) -> str:
    return " or ".join(f"“{clipped(term.typed, 30)}”" for term in terms[:3])
