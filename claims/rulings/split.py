"""Makes a mention of its own for each claim that the owner finds in one sentence."""

from dataclasses import replace

from claims.consolidate.meaning import Meaning, Ruled, Verdict
from claims.consolidate.threads import file_under, owners_merges
from claims.dating.anchor import Anchor, Basis, Kind, Mood
from claims.dating.timing import Aspect, Tense, Timing
from claims.english.names import words
from claims.models import Extractor, Mention
from claims.rulings.corrections import OWNERS_RULE, Correction, Setting, corrected
from claims.rulings.rewording import anchor_in, read


def read_part(part: Correction, setting: Setting) -> Anchor | None:
    """The date that was typed for a part, else the one that the rules read in its own words."""
    assert part.text
    setting = replace(setting, text=part.text)
    anchor = anchor_in(part.text, setting)
    return corrected(anchor, part, setting) if part.redates else anchor


def make_part(
    whole: Mention, key: str, text: str, anchor: Anchor | None, whole_anchor: Anchor | None
) -> tuple[Mention, Ruled]:
    """An unsaved mention, and what the ruling says of it. `whole_anchor` dates the sentence."""
    if anchor is None and whole_anchor and whole_anchor.cue and whole_anchor.cue in text:
        anchor = whole_anchor
    if anchor:
        basis = Basis.AS_OF if anchor.only_held else Basis.OWNER
        anchor = replace(anchor, basis=basis, rule=OWNERS_RULE)
    part = Mention(
        key=key,
        claim_id=f"c_{key}",
        turn=whole.turn,
        start=whole.start,
        end=whole.end,
        quote=whole.quote,
        text=text,
        topic=whole.topic,
        extractor=Extractor.OWNER,
        timing=_timing(anchor).to_json(),
        meaning=_share(Meaning.from_json(whole.meaning), text, anchor).to_json(),
    )
    file_under(part, owners_merges())
    return part, Ruled(Verdict.CORRECT, anchor)


def _timing(anchor: Anchor | None) -> Timing:
    if anchor is None:
        return Timing()
    aspect = Aspect.EVENT if anchor.kind is Kind.EVENT else Aspect.STATE
    tense = Tense.PRESENT if aspect is Aspect.STATE and anchor.end is None else Tense.PAST
    if anchor.mood is Mood.PLANNED:
        tense = Tense.FUTURE
    return Timing(tense, aspect, negated=anchor.mood is Mood.NEGATED)


def _share(meaning: Meaning, text: str, anchor: Anchor | None) -> Meaning:
    """As much of the sentence's meaning as this part names."""
    own = read(text)
    said = {*words(text), *(term for statement in own for term in statement.terms)}

    def named(*phrases: str) -> bool:
        return bool(phrases) and said.issuperset(words(" ".join(phrases)))

    slot, ending = meaning.slot, meaning.ending
    ends = ending and (named(*ending.terms) if ending.terms else any(each.ending for each in own))
    holds = anchor is not None and anchor.kind is Kind.STATE
    return replace(
        meaning,
        subjects=tuple(filter(named, meaning.subjects)),
        terms=tuple(filter(named, meaning.terms)),
        slot=slot if slot and holds and named(slot.value) else None,
        ending=ending if ends and not holds else None,
    )
