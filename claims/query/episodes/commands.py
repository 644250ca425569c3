"""Find the commands that a question asks for: those that were run, and those that were advised."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from claims.query.episodes.lines import LONGEST_LINE, Line, Quote, clipped, is_message, lines_of
from claims.query.episodes.terms import Asked
from claims.query.search.passages import Archived
from claims.sources.turns import Outcome, ToolKind
from claims.store.word_index.documents import Part
from claims.store.word_index.words import words_in

_MOST = 3
_WORTH = 0.6  # of the best command's score
_INLINE = re.compile(r"`(?:\./[^`]+|[\w./=-]+ [^`]+)`")
# "make seed" and "DEBUG=1 ./run.sh" are commands, but "name: seed" and "x = f(1)" are not.
_COMMAND = re.compile(
    r"(?:[$>] )?(?:\w+=\S* )*(?:[\w.~$/-]*/[\w./-]+|[a-z][\w.-]*|[A-Z][a-z]+-\w+)(?:$| (?![:=(]))"
)
_SOURCE = re.compile(r"(?:if|for|return|const|let|var|func|def|import|from|type)\b|.*[{(,]$")
_STEP = re.compile(r" (?:&&|;) |; |\n")
_SCRIPT = re.compile(r"<<|\b(?:do|then)\b")
_LOOKING = re.compile(
    r"(?:cd|grep|rg|cat|ls|sed -n|head|tail|echo|Write-Host|nl|wc|find|pwd"
    r"|git (?:status|log|diff|show)|gh \w+ (?:view|diff|checks))\b"
    r"(?!.*(?:(?<![\d-])> ?(?!/dev/)[^& ]|<<"  # unless it writes,
    r"|-delete|-exec|\| ?(?:xargs|tee|sh|bash)\b))"  # or has another program act
)
_OF_MESSAGES = re.compile(r"(?i)\b(?:commit|amend|push|pr\b|pull request)")
_LAUNCHER = r"(?:\w+=\S* |sudo |timeout \d+ |[\w.]+ (?:run|exec|-m) |npx |bunx )*(?:\S*/)?"
_LONGEST = 200  # characters of a command that is given with all of its steps


class _Command(NamedTuple):
    line: Line
    about: str  # its own words
    lead: str  # the sentence that led up to it
    standing: float


def command_quotes(asked: Asked, episodes: Sequence[Sequence[Archived]], room: int) -> list[Quote]:
    """The best first. The first episode is the one that was found."""
    commands = [
        command._replace(standing=command.standing * (0.85 if number else 1))
        for number, turns in enumerate(episodes)
        for command in _commands(turns)
    ]
    own = [asked.held_in(command.about) for command in commands]
    led = [held | asked.held_in(one.lead) for one, held in zip(commands, own, strict=True)]
    weights = asked.telling_apart(led)
    scores = [
        command.standing
        * (1 - min(len(command.line.text), _LONGEST) / (4 * _LONGEST))  # a long one has every word
        * weights
        @ (0.7 * held + 0.3 * with_lead)
        for command, held, with_lead in zip(commands, own, led, strict=True)
    ]
    chosen: list[Quote] = []
    for score, command in sorted(zip(scores, commands, strict=True), key=lambda pair: -pair[0]):
        if len(chosen) == _MOST or score <= _WORTH * max(scores):
            break
        quote = Quote.of([command.line])
        repeats = any(_are_alike(quote.text, one.text) for one in chosen)
        if len(str(quote)) < room and not repeats:
            chosen.append(quote)
            room -= len(str(quote)) + 1
    return chosen


def has_a_command(asked: Asked, episodes: Sequence[Sequence[Archived]], question: str) -> bool:
    """A commit's message may have the words of any work, so it counts only if one is asked for."""
    quotes = command_quotes(asked, episodes, _MOST * LONGEST_LINE)
    return any(_OF_MESSAGES.search(question) or not is_message(quote.turn) for quote in quotes)


def only_looks(command: str) -> bool:
    return all(_LOOKING.match(step.strip()) for step in _STEP.split(command) if step.strip())


def runs(turn: Archived, command: str) -> bool:
    """Whether a step of the call opens with the command, or has it behind a launcher: "uv run"."""
    if turn.call is None or turn.call.kind is not ToolKind.SHELL:
        return False
    opens = re.compile(rf"\s*{_LAUNCHER}{re.escape(command)}(?!\S)").match
    return turn.call.outcome is not Outcome.DENIED and any(map(opens, _STEP.split(turn.text)))


def _are_alike(command: str, other: str) -> bool:
    words, others = (set(words_in(text)) for text in (command, other))
    return len(words & others) >= 0.6 * len(words | others) or words <= others


def _commands(turns: Sequence[Archived]) -> Iterator[_Command]:
    lead = ""
    for turn in turns:
        if turn.call and turn.call.kind is ToolKind.SHELL:
            done, purpose = turn.call.outcome is Outcome.DONE, turn.call.details.get("description")
            standing = 0.5 if not done else 0.75 if is_message(turn) else 1
            for step in _steps(turn.text):
                line = Line(turn, clipped(step), code=True)
                about = f"{step[:_LONGEST]}\n{purpose or ''}"
                yield _Command(line, about, lead, 0.5 if only_looks(step) else standing)
        elif turn.part <= Part.REPLY or (turn.call and turn.call.kind is ToolKind.PLAN):
            comment = ""  # one above a command says what that is for
            for line in lines_of(turn):
                if line.code and line.text.startswith("#"):
                    comment = line.text
                elif line.code and _COMMAND.match(line.text) and not _SOURCE.match(line.text):
                    yield _Command(line, f"{comment}\n{line.text}", lead, 0.9)
                elif not line.code:
                    if _INLINE.search(line.text):
                        yield _Command(line, line.text, lead, 0.8)
                    lead, comment = line.text, ""


def _steps(command: str) -> list[str]:
    """A long chain is cut into its steps, unless a text or a script is a part of it."""
    steps = [step for step in _STEP.split(command) if step.strip()]
    cuts_a_text = any(step.count('"') % 2 or step.count("'") % 2 for step in steps)
    if len(command) <= _LONGEST or cuts_a_text or _SCRIPT.search(command):
        return [command]
    return steps[:20]
