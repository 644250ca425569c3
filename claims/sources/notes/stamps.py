"""Tell how far a note's date lines reach: most date what follows, but not all of them."""

from claims.dating.cues.titles import find_title_date
from claims.sources.notes.blocks import ITEM, Block
from claims.sources.notes.date_lines import date_label, split_date_line

_OPENING_BLOCKS = 4  # a title, a place and the like may stand before the date of minutes


def sole_date(blocks: list[Block]) -> tuple[str, str] | None:
    """The label and the date, where a note has one date and that is for all of it.

    So it is in minutes (`Date: 3/18/25`), a Notion page (`Created: …`) or under a dated title.
    """
    dated = [(at, written) for at, block in enumerate(blocks) if (written := _written(block))]
    labels = [date_label(blocks[at].text) for at, _ in dated]
    if sorted(labels) == ["created", "date"]:
        return "date", dated[labels.index("date")][1]
    if len(dated) != 1:
        return None
    (at, written), block = dated[0], blocks[dated[0][0]]
    is_title = block.level == 1 and at == 0
    opens = not block.level and at < _OPENING_BLOCKS and all(each.level for each in blocks[:at])
    if labels[0] or is_title or (opens and not ITEM.match(block.text)):
        return labels[0] or "date", written
    return None


def lift_closing_stamps(blocks: list[Block]) -> list[Block]:
    """In a log whose entries are dated at the foot, move each date above its entry."""
    stamps = [at for at, block in enumerate(blocks) if _is_stamp(block)]
    if not stamps or not _closes(blocks, stamps[0], stamps[-1]):
        return blocks
    lifted: list[Block] = []
    position = 0
    for at in stamps:
        entry = blocks[position:at]
        top = _top_of_entry(entry, blocks[at + 1 : at + 2])
        # An entry's own dated heading outranks the moment at which it was posted.
        is_dated = any(map(_written, entry[max(top - 1, 0) :]))
        lifted += entry if is_dated else [*entry[:top], blocks[at], *entry[top:]]
        position = at + 1
    if position < len(blocks) and not blocks[position].level:
        lifted.append(Block("", blocks[position].line, level=1))  # what follows has no stamp yet
    return lifted + blocks[position:]


def _closes(blocks: list[Block], first: int, last: int) -> bool:
    """Whether the first stamp ends an entry: text is above it, and below it none of its own."""
    if first == 0 or blocks[first - 1].level:
        return False
    above = [block.level for block in blocks[:first] if block.level]
    if last == len(blocks) - 1:
        return True
    return bool(above) and 0 < blocks[first + 1].level <= above[-1]


def _top_of_entry(entry: list[Block], following: list[Block]) -> int:
    """The index after the heading that opens the entry, or 0 if it has none."""
    headings = [(at, block.level) for at, block in enumerate(entry) if block.level]
    if not headings:
        return 0
    # The next entry's heading shows the level of entries. The last is like those before it.
    level = following[0].level if following and following[0].level else headings[0][1]
    return next((at + 1 for at, each in reversed(headings) if each <= level), 0)


def _is_stamp(block: Block) -> bool:
    if block.level or block.is_code or ITEM.match(block.text) or "[[" in block.text:
        return False
    dated = split_date_line(block.text)
    return dated is not None and not dated[1] and date_label(block.text) != "created"


def _written(block: Block) -> str:
    if block.is_code:
        return ""
    if dated := split_date_line(block.text):
        return block.text if block.level and not date_label(block.text) else dated[0]
    return block.text if block.level and find_title_date(block.text) else ""
