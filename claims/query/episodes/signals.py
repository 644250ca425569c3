"""Measure the signs that an episode is about what a question asks."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import log, sqrt
from typing import NamedTuple

import numpy as np

from claims.query.episodes.commands import only_looks
from claims.query.episodes.lines import is_message, message_of
from claims.query.episodes.shortlist import Listed
from claims.query.episodes.terms import Asked, Hit, Sort, Term
from claims.query.episodes.wants import Want
from claims.query.search.passages import Archived
from claims.sources.turns import Outcome, ToolKind
from claims.store.word_index.documents import Part
from claims.store.word_index.words import composed

CLAUSE, SENTENCES, PAGE = 80, 240, 1000  # characters
TELLING = 0.5  # a text from which on a word counts as said
_TITLE = 130  # characters of a prompt, a plan or a commit that say what it is for
_NEXT_TO = 20  # characters between two terms
_LONGEST_READ = 8000  # characters of one turn
_ASKED_FOR = {Want.COMMAND: ToolKind.SHELL, Want.WHICH: ToolKind.EDIT}
_MISSED = {Sort.ACT: 1.3, Sort.THING: 1.0, Sort.QUALITY: 0.4}
_HEADING = re.compile(r"^#.*|\*\*.*?\*\*", re.MULTILINE)


class Signals(NamedTuple):
    """The first four are shares of the question's weight, in which a project's name counts as said.

    "When did I add retries to the importer?" is best met by a short episode that opens with a
    prompt about both, and has "add retries" and "importer" in one clause.
    """

    near: float  # what stands together in a clause, a few sentences and a page, on average
    title: float  # what is in the first line or two of a prompt, a plan or a commit
    opening: float  # what is in the first sentences of one of those, or of a reply
    heading: float  # what is in one heading, or one stretch of bold text
    rarity: float  # how unlikely it is that the terms which stand together do so by chance
    pairs: float  # how many of the question's neighbours are neighbours here too, as a logarithm
    size: float  # of the episode and its session, as a logarithm. A long one has every word
    lacking: float  # how many of the question's terms the session never speaks of, by their sort
    elsewhere: float  # 1 if the question names another project


@dataclass(frozen=True, slots=True)
class Text:
    """A turn, or a command's output, with the places of the question's terms."""

    turn: Archived
    text: str
    telling: float  # how far its words show what was done, and not just what was looked at
    hits: list[Hit]


def texts_of(turn: Archived, asked: Asked) -> Iterator[Text]:
    call = turn.call
    if call and call.kind is ToolKind.EDIT:
        # An edit has only a path, so the verb that a question would have is supplied.
        acts = [act for act in ("created", "deleted") if call.details.get(act)]
        parts = [(" ".join([turn.text, "edited", *acts]), 1.0)]
    elif call and is_message(turn) and asked.want not in (Want.COMMAND, Want.SEEN):
        made = "commit" if "git commit" in turn.text else "PR"
        parts = [(f"{made}: {message_of(turn)}", 1.0), (call.output, TELLING)]
    elif call and call.kind is ToolKind.SHELL:
        printed = 1.0 if asked.want is Want.SEEN else 0.25 if only_looks(turn.text) else TELLING
        parts = [
            (f"{turn.text}\n{call.details.get('description', '')}", 1.0),
            (call.output, printed),
        ]
    elif call and call.outcome is Outcome.FAILED and asked.want is Want.SEEN:
        parts = [(turn.searched, 1.0)]
    else:
        parts = [(turn.searched, {Part.ASIDE: 0.6, Part.LOOK: 0.25}.get(turn.part, 1.0))]
    for whole, telling in parts:
        text = composed(whole[:_LONGEST_READ])
        yield Text(turn, text, telling, asked.hits(text))


def measured(
    listed: Listed, texts: Sequence[Text], asked: Asked, lacking: Sequence[Term]
) -> tuple[Signals, Archived]:
    """With the turn in which the most terms stand together."""
    given = listed.in_project
    of_project, weights = float(asked.weights @ given), (asked.weights * (1 - given)).tolist()
    rarities = asked.rarities.tolist()

    def best_share(stretches: Iterable[tuple[Text, int, int]]) -> float:
        held = ({n for at, n in text.hits if start <= at < end} for text, start, end in stretches)
        return of_project + max((sum(weights[n] for n in some) for some in held), default=0)

    nearness = np.array(
        [
            [
                text.telling * (of_project + _nearest(text.hits, weights, width))
                for width in (CLAUSE, SENTENCES, PAGE)
            ]
            for text in texts
        ]
    )
    stating = [text for text in texts if text.telling == 1 and _states_a_purpose(text.turn, asked)]
    replies = [text for text in texts if text.turn.part is Part.REPLY]
    talk = (text for text in texts if text.turn.part <= Part.OUTLINE)
    size = log((150 + listed.size) / 400) + log((400 + listed.session_size) / 1500)
    signals = Signals(
        near=float(nearness.max(axis=0).mean()),
        title=best_share((text, 0, _TITLE) for text in stating),
        opening=best_share((text, 0, SENTENCES) for text in stating + replies),
        heading=best_share(
            (text, *m.span()) for text in talk for m in _HEADING.finditer(text.text)
        ),
        rarity=sqrt(max(text.telling * _nearest(text.hits, rarities, SENTENCES) for text in texts)),
        pairs=log(1 + _pairs(texts, asked, listed)),
        size=min(max(size, -1.5), 1.75),
        lacking=sum(_MISSED.get(term.sort, 0) for term in lacking),
        elsewhere=float((asked.names_project & (given == 0)).any()),
    )
    return signals, texts[int(nearness.sum(axis=1).argmax())].turn


def _states_a_purpose(turn: Archived, asked: Asked) -> bool:
    """A command or an edit does if a command, or the session of a file, is what is asked for."""
    wanted = _ASKED_FOR.get(asked.want)
    if turn.call and turn.call.kind is wanted:
        return not only_looks(turn.text)
    return turn.part in (Part.PROMPT, Part.OUTLINE) or is_message(turn)


def _nearest(hits: list[Hit], weights: list[float], width: int) -> float:
    """The greatest weight of different terms within so many characters."""
    best = weight = 0.0
    counts, first = [0] * len(weights), 0
    for at, number in hits:
        weight += 0 if counts[number] else weights[number]
        counts[number] += 1
        while at - hits[first][0] > width:
            passed, first = hits[first][1], first + 1
            counts[passed] -= 1
            weight -= 0 if counts[passed] else weights[passed]
        best = max(best, weight)
    return best


def _pairs(texts: Sequence[Text], asked: Asked, listed: Listed) -> int:
    """A question of one term has no neighbours to miss, and so counts as having one pair."""
    terms, apart = asked.terms, (Sort.FRAME, Sort.QUOTATION)
    telling = [
        n for n, term in enumerate(terms) if not (term.sort in apart or listed.in_project[n])
    ]
    met = {
        frozenset((number, other))
        for text in texts
        if text.telling >= TELLING
        for place, (at, number) in enumerate(text.hits)
        for later, other in text.hits[place + 1 : place + 4]
        if later - at < len(terms[number].typed) + _NEXT_TO
    }
    return sum(frozenset(pair) in met for pair in pairwise(telling)) if len(telling) > 1 else 1
