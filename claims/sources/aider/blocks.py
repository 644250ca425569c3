"""Split aider's Markdown by who wrote it.

    # aider chat started at 2026-03-10 09:00:00
    #### what the owner typed
    what the model replied
    > what aider itself printed

aider ends its own lines and the owner's with two spaces, which tells them from a heading or a
quotation in a reply.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum

_START = "# aider chat started at "


class Writer(Enum):
    START = "start"
    OWNER = "owner"
    MODEL = "model"
    AIDER = "aider"


@dataclass(slots=True)
class Block:
    writer: Writer
    line: int
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip()


def split_blocks(lines: Sequence[str]) -> Iterator[Block]:
    block = Block(Writer.MODEL, 1)
    has_marks = False  # an editor may have trimmed the spaces
    continues = False  # only the last line of what aider prints at once has them
    for number, line in enumerate(lines, 1):
        is_marked = line.endswith("  ")
        may_be_own = is_marked or not has_marks
        if line.startswith(_START):
            writer, line, has_marks = Writer.START, line.removeprefix(_START), False
        elif line.startswith("#### ") and may_be_own:
            writer, line = Writer.OWNER, line[5:]
        elif (
            line.startswith(">") and line[1:2] in ("", " ") and (may_be_own or not _is_reply(block))
        ):
            writer, line = Writer.AIDER, line[2:]
        else:
            writer = Writer.AIDER if continues else Writer.MODEL
        has_marks |= is_marked and writer is not Writer.MODEL
        continues = writer is Writer.AIDER and has_marks and not is_marked
        if writer is not block.writer or writer is Writer.START:
            yield block
            block = Block(writer, number)
        block.lines.append(line if writer is Writer.MODEL else line.rstrip())
    yield block


def _is_reply(block: Block) -> bool:
    return block.writer is Writer.MODEL and any(map(str.strip, block.lines))
