"""Words a claim or a sentence for an answer, so that none passes for more than it is."""

import re
from collections.abc import Sequence
from datetime import date
from itertools import takewhile

from claims.dating.anchor import Kind, Mood
from claims.dating.readings import Reading
from claims.dating.words import describe, describe_days
from claims.english.own_words import own_words
from claims.extract.statement import Topic
from claims.query.questions.case import Lead
from claims.query.questions.sentences.reading import Sentence, shortened
from claims.query.questions.vocabulary import REFERS_BACK
from claims.query.result import Answer, Hit, Passage, When
from claims.sources.turns import Role, Voice
from claims.text import one_line

_CITATION = re.compile(r"\[(c_[0-9a-f]{16})\]$", re.MULTILINE)
_PERSONAL = {"he", "she", "they"}
_AFTER = 2  # sentences
_LONGEST_BEFORE, _LONGEST_AFTER = 180, 300  # characters


def answer_of(
    lines: Sequence[str],
    leads: Sequence[Lead] = (),
    when: When | None = None,
    *,
    found: bool = True,
    passages: Sequence[Passage] = (),
) -> Answer:
    """The claims that the lines cite are its citations, and the leads are its passages."""
    text = "\n".join(lines)
    quoted = [lead.sentence.passage(_words(lead)) for lead in leads if not lead.sentence.is_claim]
    sessions = [lead.sentence.turn.session for lead in leads] + [p.session for p in passages]
    return Answer(
        text,
        tuple(dict.fromkeys(_CITATION.findall(text))),
        when=when,
        found=found,
        sessions=tuple(dict.fromkeys(filter(None, sessions))),
        passages=tuple(dict.fromkeys([*quoted, *passages])),
    )


def told(lead: Lead) -> str:
    """The speaker's own words, who said them and when, and the claim that was read from them."""
    hit, today, turn = lead.hit, lead.case.today, lead.sentence.turn
    if hit and lead.sentence.is_claim:
        return statement(hit, today)
    notes = [said_by(lead.sentence), turn.project]
    if hit and hit.anchor and hit.anchor.kind is not Kind.EVENT and hit.status == "retired":
        notes.append(describe(hit.anchor))
    line = f"“{shortened(_words(lead))}” ({'; '.join(filter(None, notes))})"
    return f"{_standing(hit, today)}{line} [{hit.id}]" if hit else line


def around(lead: Lead, quoted: Sequence[Lead]) -> list[str]:
    """The sentences beside it. People name a thing in one sentence and tell of it in the next."""
    if lead.sentence.is_claim:
        return []
    own = _quoted(lead)
    shown = {one for other in quoted for one in _quoted(other)}
    lines = []
    for opening, beside, longest in (
        ("Before it", own[0].earlier[:1], _LONGEST_BEFORE),
        ("It goes on", own[-1].later[:_AFTER], _LONGEST_AFTER),
    ):
        fresh = takewhile(lambda one: one.is_open and one not in shown, beside)
        if words := " ".join(one.text for one in fresh if any(map(str.isalnum, one.text))):
            lines.append(f"{opening}: “{shortened(words, longest)}”")
    return lines


def said_by(sentence: Sentence) -> str:
    turn = sentence.turn
    who = {Role.OWNER.value: "you", Role.PERSON.value: turn.speaker}.get(turn.role, "the assistant")
    verb = "said" if turn.voice in (Voice.CHAT, Voice.CODING) else "wrote"
    day = f" on {describe_days(turn.said_on, turn.said_on)}" if turn.said_on else ""
    return f"{who} {verb} this{day}"


def bulleted(lines: Sequence[str]) -> list[str]:
    return [f"- {line}" for line in lines] if len(lines) > 1 else list(lines)


def _words(lead: Lead) -> str:
    return " ".join(one.text for one in _quoted(lead))


def _quoted(lead: Lead) -> list[Sentence]:
    """The sentence, after the one that its "she" or "so" leans on, and before any that it needs."""
    sentence = lead.sentence
    subject = {*sentence.parsed.spell(lead.agreement.clause.subject)} & _PERSONAL
    leans = sentence.words[:1] == ["so"] or not REFERS_BACK.isdisjoint(sentence.words[:2])
    before = sentence.earlier[:1] if (leans or subject) and not sentence.is_claim else []
    return [*(one for one in before if one.is_open), *lead.sentences]


def statement(hit: Hit, today: date, *, day: date | None = None, said: bool = False) -> str:
    """The claim, its time and its citation. `day` is that of the heading that it stands under.

    With `said`, it also tells when the claim was said.
    """
    anchor, notes = hit.anchor, []
    if anchor and not (day and anchor.start == day and _only_began(hit)):
        notes.append(describe(anchor))
    if said:
        when = f"said on {describe_days(hit.said_on, hit.said_on)}" if hit.said_on else ""
        notes += filter(None, ["" if anchor else "undated", when])
    is_logged = hit.topic == Topic.FACT and hit.reading is Reading.BEGAN
    words = own_words(hit.text, hit.quote, anchor.cue) if anchor and is_logged else hit.text
    text = one_line(words)
    if notes:
        text = f"{text.removesuffix('.')} ({'; '.join(notes)})."
    return f"{_standing(hit, today)}{text} [{hit.id}]"


def _only_began(hit: Hit) -> bool:
    """Whether its day says all that there is to say of its time."""
    anchor = hit.anchor
    if anchor is None or anchor.mood is not Mood.ACTUAL:
        return False
    if anchor.kind is Kind.EVENT:
        return anchor.start == anchor.end
    return anchor.end is None and anchor.start == anchor.sure_from


def _standing(hit: Hit, today: date) -> str:
    anchor = hit.anchor
    if anchor and anchor.mood is Mood.PLANNED:
        if hit.status == "retired":
            return "Cancelled: " if hit.retired_as == "cancelled" else "An earlier plan: "
        past = anchor.end is not None and anchor.end < today
        return "Planned, not confirmed: " if past else "Planned: "
    if hit.status == "retired":
        return "Cancelled: " if hit.retired_as == "cancelled" else "No longer true: "
    return ""
