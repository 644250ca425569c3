"""Keep track of the bullets and the label that a list item stands under."""

from dataclasses import dataclass

from claims.sources.notes.blocks import ITEM, Block
from claims.sources.notes.labels import Label, read_label
from claims.sources.notes.sections import Section

_LABEL_INDENT = -1  # a line such as "Plans:" is the parent of the whole list below it


@dataclass(frozen=True, slots=True)
class _Parent:
    indent: int
    label: Label
    section: Section | None  # where its own words gave it another day


class Outline:
    def __init__(self) -> None:
        self._parents: list[_Parent] = []

    def clear(self) -> None:
        self._parents.clear()

    def reach(self, block: Block) -> None:
        """Drop the parents that end where this block starts."""
        if not ITEM.match(block.text) and not block.indent:
            self.clear()
        while self._parents and self._parents[-1].indent >= block.indent:
            self._parents.pop()

    def add(self, block: Block, section: Section | None = None) -> None:
        """The block may be the parent of those that follow."""
        if ITEM.match(block.text):
            self._parents.append(_Parent(block.indent, read_label(block.text), section))
        elif not block.indent:
            last_line = block.text.rpartition("\n")[2]
            self._parents.append(_Parent(_LABEL_INDENT, read_label(last_line), section))

    @property
    def labels(self) -> list[Label]:
        """The innermost first."""
        return [parent.label for parent in reversed(self._parents)]

    @property
    def section(self) -> Section | None:
        return next((parent.section for parent in reversed(self._parents) if parent.section), None)
