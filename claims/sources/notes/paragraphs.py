"""Give each paragraph of a note its section and its speaker."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from claims.dating.cues.titles import find_title_date
from claims.english.markup import plain
from claims.sources.notes.blocks import ITEM, Block
from claims.sources.notes.clocks import clocked
from claims.sources.notes.date_lines import date_label, split_date_line
from claims.sources.notes.labels import NO_LABEL, read_label, words_of
from claims.sources.notes.outline import Outline
from claims.sources.notes.pasted import split_message, split_named_bullet
from claims.sources.notes.sections import Section, Sections
from claims.sources.notes.speakers import Speakers
from claims.sources.notes.stamps import Stamps
from claims.sources.turns import Entry, Role, Voice


@dataclass(frozen=True, slots=True)
class Speaker:
    role: Role
    voice: Voice
    name: str = ""


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    line: int
    section: Section
    speaker: Speaker

    def verbatim(self) -> "Paragraph":
        return replace(self, speaker=replace(self.speaker, voice=Voice.VERBATIM))


DIARIST = Speaker(Role.OWNER, Voice.JOURNAL)
REMEMBERING_AGENT = Speaker(Role.AGENT, Voice.MEMORY)
_REPLYING_AGENT = Speaker(Role.AGENT, Voice.CHAT)
_LONGEST_LABEL = 40


def opens_paragraph(speakers: Speakers, stamps: Stamps, line: str) -> bool:
    if stamps.get(line, ("",))[0]:
        return True
    return bool(speakers.split(line) or split_message(line) or split_date_line(line))


class Paragraphs:
    def __init__(
        self, sections: Sections, speakers: Speakers, stamps: Stamps, author: Speaker
    ) -> None:
        self._stamps = stamps
        self._sections = sections
        self._speakers = speakers
        self._outline = Outline()
        self._link_opening = ""
        self._author = self._speaker = author
        # Headings met in an agent's reply. They may be its own ("## 1 November" in an itinerary),
        # and count only if the next paragraph has a label.
        self._held: list[tuple[str, float, int]] = []

    def read(self, blocks: Iterable[Block]) -> Iterator[Paragraph]:
        for block in blocks:
            if block.level:
                # "### Date: 3/18/25" dates the headings beside it, too.
                level = block.level - 0.5 * bool(date_label(block.text))
                title = self._stamps.get(block.text, ("",))[0] or block.text
                self._take_heading(title, level, block.line)
            elif block.is_code:
                section = self._sections.current
                yield Paragraph(block.text, block.line, section, self._speaker).verbatim()
            elif (paragraph := self._take_paragraph(block)).text:
                yield paragraph
                for day, text in clocked(paragraph.text):
                    on_its_day = paragraph.section.covering(Entry(day, day))
                    yield replace(paragraph, text=text, section=on_its_day)

    def _take_heading(self, title: str, level: float, line: int) -> None:
        self._outline.clear()
        section = self._sections.current
        role = self._speakers.of_heading(title) if self._author is DIARIST else None
        is_new_entry = level <= section.dated_level and bool(find_title_date(title))
        self._held.append((title, level, line))
        if role or is_new_entry or self._speaker != _REPLYING_AGENT:
            self._enter_held()
        if role:
            self._speaker = Speaker(role, Voice.CHAT)
        elif is_new_entry:
            self._speaker = self._author

    def _enter_held(self) -> None:
        for heading in self._held:
            self._sections.enter(*heading)
        self._held.clear()

    def _take_paragraph(self, block: Block) -> Paragraph:
        text, line = block.text, block.line
        self._outline.reach(block)
        if self._author is DIARIST and (message := split_message(text)):
            # Its stamp is in the sender's date order, often with no year: so it has no date.
            sender = Speaker(Role.PERSON, Voice.CHAT, message[0])
            return Paragraph(message[1], line, self._sections.current.covering(None), sender)
        if date_label(text) == "created" and self._sections.current.said:
            return Paragraph(text, line, self._sections.current, self._speaker).verbatim()
        if date_line := self._date_line(text):
            written, entry = date_line
            below = max(text.count("\n") - entry.count("\n"), 0)
            if text.startswith("|") and entry and not date_label(text):  # a row dates only itself
                return self._in_outline(replace(block, text=entry), self._aside(written, line))
            if ITEM.match(text) and self._is_aside(block, entry, below):
                return self._in_outline(block, self._aside(written, line))
            self._take_heading(written, self._sections.date_line_level(), line)
            text, line = entry, line + below
        if self._author is DIARIST and (label := self._speakers.split(text)):
            role, name, text = label
            if not self._speakers.is_conversation:
                speaker = Speaker(role, Voice.JOURNAL, name)
                return Paragraph(text.strip(), line, self._sections.current, speaker)
            self._speaker = Speaker(role, Voice.CHAT, name)
            self._enter_held()
        elif text:
            self._held.clear()
        return self._in_outline(replace(block, text=text.strip(), line=line))

    def _date_line(self, text: str) -> tuple[str, str] | None:
        first, _, rest = text.partition("\n")
        if len(first) <= _LONGEST_LABEL and self._sections.names_a_day(words_of(first)):
            return words_of(first), rest
        written, words = self._stamps.get(first, ("", ""))
        if written or (words and self._ends_the_entry(first)):
            return written, f"{words}\n{rest}".strip()
        if "[[" not in first[:12]:
            return split_date_line(text)
        # In a day's entry a link only points to another day, unless links are how entries begin.
        if self._sections.current.is_one_day and first[:2] != self._link_opening:
            return None
        if dated := split_date_line(text):
            self._link_opening = first[:2]
        return dated

    def _ends_the_entry(self, line: str) -> bool:
        """Whether a line names another day than the date line above it, and may start an entry."""
        current = self._sections.current
        return (
            current.is_date_line and self._sections.dated(current, line, 0).entry != current.entry
        )

    def _is_aside(self, block: Block, entry: str, below: int) -> bool:
        """A dated item that holds its whole entry, or is nested, dates no item beside it."""
        is_nested = block.indent and self._outline.labels
        return bool((entry and not below) or is_nested) and not date_label(block.text)

    def _aside(self, written: str, line: int) -> Section:
        """In a day's entry, an item that another date leads may be a plan: its words will say."""
        current = self._sections.current
        own = self._sections.dated(current, written, line)
        if not current.is_one_day:
            return own
        return current if own.entry == current.entry else replace(current, entry=None)

    def _in_outline(self, block: Block, own: Section | None = None) -> Paragraph:
        """The paragraph, as the bullets and headings above it have it."""
        section = own or self._outline.section or self._sections.current
        paragraph = Paragraph(block.text, block.line, section, self._speaker)
        if self._speaker is not DIARIST or not block.text:
            return paragraph
        labels = [*self._outline.labels, *map(read_label, filter(None, self._sections.titles))]
        self._outline.add(block, own)
        opening = read_label(block.text.partition(":")[0]) if ":" in block.text[:30] else NO_LABEL
        if opening.is_attendance or any(label.is_attendance for label in labels[:1]):
            return paragraph.verbatim()
        is_item, is_one_day = bool(ITEM.match(block.text)), section.is_one_day
        for label in labels:
            if label.sets_aside(block.text, is_item):
                section = replace(section, entry=None)
            elif label.is_yesterday:
                section = replace(section, entry=label.shifted(section.entry))
        text, speaker = block.text, self._speaker
        if named := split_named_bullet(text, self._speakers.present):
            text, speaker = named[1], Speaker(Role.PERSON, Voice.JOURNAL, named[0])
        elif is_item and plain(text).task is None:
            person = next((label.speaker_of(text) for label in labels if label.person), "")
            speaker = Speaker(Role.PERSON, Voice.JOURNAL, person) if person else speaker
        voice = labels[0].voice if labels else Voice.JOURNAL  # a bullet's own children explain it
        if voice is Voice.DONE:
            speaker = replace(speaker, voice=voice) if section.entry else speaker
        elif not section.entry and (is_one_day or voice is Voice.NEXT_WEEK):
            speaker = replace(speaker, voice=voice)
        return Paragraph(text, block.line, section, speaker)
