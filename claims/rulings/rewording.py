"""Keep a claim's words and its date in step when the owner corrects only one of them."""

import re
from dataclasses import replace
from datetime import date

from claims.consolidate.recasting import cue_of
from claims.dating.anchor import Anchor, Basis, Kind
from claims.dating.cues.finder import read_cue
from claims.dating.placing import place
from claims.extract.prose.reading import read_text
from claims.extract.prose.speaker import Speaker
from claims.extract.statement import Statement
from claims.rulings.corrections import OWNERS_RULE, Setting
from claims.sources.turns import Voice


def read(text: str) -> list[Statement]:
    """What the rules make of words that the owner typed."""
    return read_text(text, Speaker(Voice.JOURNAL, stored=True))


def anchor_in(text: str, setting: Setting) -> Anchor | None:
    placed = (place(each.timing, setting.said_on, setting.conventions) for each in read(text))
    return next((each.anchor for each in placed if each.anchor), None)


def redated_by_words(text: str, current: Anchor | None, setting: Setting) -> Anchor | None:
    """The new date, if "…in 2019" was corrected to "…in 2018". None if no date was changed."""
    new = anchor_in(text, setting)
    if new is None or new.rule == "present-state":
        return None
    if any(old and _days(old) == _days(new) for old in (current, anchor_in(setting.text, setting))):
        return None
    return replace(new, basis=Basis.AS_OF if new.only_held else Basis.OWNER, rule=OWNERS_RULE)


def without_old_date(text: str, old: Anchor | None, new: Anchor) -> str:
    """The text without the time that it names, if the new date lies outside that time."""
    cue = cue_of(old, text) if old else ""
    if not (old and old.start and new.start and any(each.period for each in read_cue(cue))):
        return text
    last = (old.sure_from if old.kind is Kind.STATE else old.end) or old.start
    if old.start <= new.start <= last and (new.end or date.min) <= (old.end or date.max):
        return text
    phrase = re.escape(cue)
    shorter = re.sub(
        rf"(?i)^{phrase}[,:]? (?!was |is )|(?<! is)(?<! was),? {phrase}\b", "", text, count=1
    )
    return shorter[:1].upper() + shorter[1:] if shorter != text else text


def _days(anchor: Anchor) -> tuple[date | None, date | None]:
    return anchor.start, anchor.end
