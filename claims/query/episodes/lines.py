"""Cut an episode into the lines that may be quoted."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from claims.query.result import Passage
from claims.query.search.passages import Archived
from claims.sources.turns import Outcome, ToolKind
from claims.store.word_index.documents import Part
from claims.store.word_index.words import composed
from claims.text import one_line

LONGEST_LINE = 360  # characters
_LONGEST_RAW = 4000  # characters
_MOST_LINES = 200  # of one turn
_SENTENCE_END = re.compile(
    r"(?<=[^\s\d][.!?])(?<!e\.g\.)(?<!i\.e\.)\s+(?=[A-Z`*\"(\[])|(?<=[。！？])"
)
_LINK = re.compile(r"\[([^\]\n]{1,200})\]\([^)\s]{1,400}\)")
_MARKUP = re.compile(r"(`[^`]*`)|^# Plan: |^(?:#{1,6}|>) +|\*\*|─{3,}")  # code is kept as it is
_RULE = re.compile(r"[\W_]*+(?:(?:Insight|Context|Summary|Overview)[\W_]*+)?")
_TRAILER = re.compile(r"co-authored-by:|.{0,4}generated with|EOF\b", re.IGNORECASE)
_IDLE = re.compile(r"\b(?:[Ll]et me|Let's|I['’]ll)\b|\?$|^\w+!$|^(?:Good|Great|Perfect|Now I)\b")
_MESSAGE = re.compile(r"\bgit commit\b|\bgh pr create\b")
_BEFORE_MESSAGE = re.compile(
    r"""^.*?(?:<<-? ?['"]?\w+['"]?\n|(?:-[a-z]*m|--title) ["'](?!\$))""", re.DOTALL
)


@dataclass(frozen=True, slots=True)
class Line:
    turn: Archived
    text: str
    heading: bool = False  # it announces the lines below it
    code: bool = False  # code, a path, a command or its output
    output: bool = False
    runs_on: bool = False  # it is a further sentence of the line before

    @property
    def idle(self) -> bool:
        """Whether the agent only says what it will do next, or asks."""
        return self.turn.part is Part.REPLY and bool(_IDLE.search(self.text))


@dataclass(frozen=True, slots=True)
class Quote:
    """Lines that follow one another in a turn."""

    FRAME: ClassVar = 16  # characters, at most, that its author adds

    turn: Archived
    author: str
    text: str

    @classmethod
    def of(cls, lines: Sequence[Line]) -> "Quote":
        text = "".join((" " if line.runs_on else "\n") + line.text for line in lines)[1:]
        return cls(lines[0].turn, _author(lines[0]), text)

    def __str__(self) -> str:
        return f"{self.author}: {self.text}".replace("\n", "\n  ")


def lines_of(turn: Archived) -> list[Line]:
    call = turn.call
    if call is None or call.kind in (ToolKind.PLAN, ToolKind.RECAP, ToolKind.COMMIT, ToolKind.TODO):
        lines = list(_prose(turn, turn.text))
    elif call.kind in (ToolKind.DELEGATE, ToolKind.QUESTION):
        lines = list(_prose(turn, call.output))
    elif is_message(turn):
        lines = list(_prose(turn, message_of(turn)))
    else:
        lines = [Line(turn, clipped(turn.text), code=True)] if turn.text.strip() else []
        if call.kind is ToolKind.SHELL:
            printed = filter(str.strip, call.output.splitlines())
            lines += [Line(turn, clipped(line), code=True, output=True) for line in printed]
    return lines[:_MOST_LINES]


def is_message(turn: Archived) -> bool:
    """Whether it made a commit or a pull request, whose message tells of the work."""
    call = turn.call
    done = call and call.kind is ToolKind.SHELL and call.outcome is Outcome.DONE
    return bool(done and _MESSAGE.search(turn.text) and _BEFORE_MESSAGE.match(turn.text))


def _author(line: Line) -> str:
    turn = line.turn
    if turn.call is None:
        return {Part.PROMPT: "You", Part.REPLY: "Agent"}.get(turn.part, "Subagent")
    if is_message(turn) and not line.code:
        return "Commit" if "git commit" in turn.text else "Pull request"
    names = {ToolKind.SHELL: "Output" if line.output else "Ran", ToolKind.EDIT: "Edited"}
    names |= {ToolKind.DELEGATE: "Subagent", ToolKind.QUESTION: "You chose", ToolKind.TODO: "Tasks"}
    return names.get(turn.call.kind, turn.call.kind.value.capitalize())


def whereabouts(turn: Archived) -> str:
    """What follows its day in an answer: its project and its session."""
    project = f", in {clipped(turn.project, 60)}" if turn.project else ""
    return f"{project} (session {clipped(turn.session, 60)})"


def passage_of(turn: Archived, text: str) -> Passage:
    return Passage(turn.session, turn.key, turn.said_on, turn.role, text, project=turn.project)


def clipped(text: str, longest: int = LONGEST_LINE) -> str:
    text = one_line(composed(text[: 4 * longest]))
    if len(text) <= longest:
        return text
    return (text[: longest - 1].rpartition(" ")[0] or text[: longest - 1]) + "…"


def _prose(turn: Archived, text: str) -> Iterator[Line]:
    """Sentences, without the marks of Markdown that a plain answer cannot show."""
    fenced, longest = False, 200 if turn.part is Part.PROMPT else LONGEST_LINE
    for raw in map(str.strip, text.splitlines()[: 2 * _MOST_LINES]):
        if raw.startswith("```"):
            fenced = not fenced
        elif _RULE.fullmatch(raw) or _TRAILER.match(raw):
            continue
        elif fenced:
            yield Line(turn, clipped(raw), code=True)
        else:
            titled = raw[0] == "#" or (
                raw.startswith("**") and raw.endswith("**") and len(raw) < 80
            )
            plain = _MARKUP.sub(r"\1", _LINK.sub(r"\1", raw[:_LONGEST_RAW]))
            sentences = _SENTENCE_END.split(plain)
            for number, sentence in enumerate(filter(str.strip, sentences)):
                heading = (titled or sentence.endswith(":")) and raw[:2] != "# "
                yield Line(turn, clipped(sentence, longest), heading, runs_on=number > 0)


def message_of(turn: Archived) -> str:
    """Of a turn that `is_message`: without the command around it, and with its lines unwrapped."""
    message = _BEFORE_MESSAGE.sub("", turn.text, 1)
    message = re.split(r'\nEOF\b|"(?: *(?:&&|;|--\w|2>)|\s*$)', message, maxsplit=1)[0]
    return re.sub(r"(?<=\S)\n *(?=[^\s*-])", " ", message)
