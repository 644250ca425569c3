"""Find the commands that a question asks for: those that were run, and those that were advised."""

import re
from collections.abc import Iterator, Sequence

from claims.query.episodes.lines import Line, clipped, lines_of
from claims.query.episodes.quoting import Asked
from claims.query.search.passages import Archived
from claims.sources.turns import Outcome, ToolKind
from claims.store.word_index.documents import Part

_MOST = 4
_WORTH = 0.6  # of the best command's score
_INLINE = re.compile(r"`(?:\./[^`]+|[\w./=-]+ [^`]+)`")
_LOOKING = re.compile(r"(?:grep|rg|cat|ls|sed|head|tail|echo|nl|wc)\b")


def command_lines(asked: Asked, episodes: Sequence[Sequence[Archived]], room: int) -> list[Line]:
    """The best first."""
    scored = [
        (score * (0.8 if number else 1), line)
        for number, turns in enumerate(episodes)
        for score, line in _commands(asked, turns)
    ]
    scored.sort(key=lambda entry: -entry[0])
    chosen: dict[str, Line] = {}
    for score, line in scored:
        fits = len(chosen) < _MOST and len(line.text) + 10 <= room
        if fits and score > _WORTH * scored[0][0] and line.text not in chosen:
            chosen[line.text], room = line, room - len(line.text) - 10
    return list(chosen.values())


def _commands(asked: Asked, turns: Sequence[Archived]) -> Iterator[tuple[float, Line]]:
    """A command counts by its own words, and less by those that led up to it."""
    lead = ""
    for turn in turns:
        if turn.call and turn.call.kind is ToolKind.SHELL:
            about = f"{turn.text[:600]}\n{turn.call.details.get('description', '')}"
            score = 0.7 * asked.share_in(about) + 0.3 * asked.share_in(f"{about}\n{lead}")
            doubtful = turn.call.outcome is not Outcome.DONE or _LOOKING.match(turn.text)
            yield score * (0.6 if doubtful else 1), Line(turn, clipped(turn.text), code=True)
        elif turn.part in (Part.PROMPT, Part.REPLY) or (
            turn.call and turn.call.kind is ToolKind.PLAN
        ):
            for line in lines_of(turn):
                if line.code or _INLINE.search(line.text):
                    own, led = asked.share_in(line.text), asked.share_in(f"{lead}\n{line.text}")
                    yield 0.85 * (0.6 * own + 0.4 * led), line
                if not line.code:
                    lead = line.text
