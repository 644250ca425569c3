"""What a reply says was found: a cause, a verdict, or just how things are."""

import re
from collections.abc import Iterable, Iterator, Sequence

from claims.english.coding_verbs import WORK_VERBS, words
from claims.work.telling.replies.outline import Sentence, proposes
from claims.work.telling.replies.phrases import (
    CAUSE,
    CAUSE_HEADING,
    EARLIER,
    leans_on_the_talk,
    stands_alone,
    substance,
    without_courtesy,
)
from claims.work.telling.replies.said import Form, Said
from claims.work.telling.wording import (
    capital,
    closed,
    in_words,
    length,
    lower,
    shortened,
    shorter_forms,
)

_LONGEST = 30  # words; a cause may take eight more
_OPENING, _FAR = 4, 12  # sentences, within which a reply makes its point, and a section may

_SETS_THE_SCENE = re.compile(r"`[^`]+`(?: \(.*\))? is an?(?: \S+){1,4}")
_PLACE = re.compile(r"(?i)`?[\w./@-]*\w\.\w{1,5}`?|high|medium|low|note|summary|short version")
_TELLTALES = re.compile(r"cause|bug |issue |problem |culprit|recommend| getting| being")
# It has no subject: an order, which in a report would read as done, or an item of a description.
_NO_SUBJECT = re.compile(
    rf"(?i)(?:{'|'.join(sorted(WORK_VERBS))}|use|keep|see|expect|call)(?:e?[sd]|ing)?"
    r" (?:(?:the|an?|that|with|from|during)\b|`)|technically|related\b"
    r"|(?:title|before|after|effort)$"
)
_JOINING = words("the an is are was were has have not and of for with from during only that but")
_COUNTS = re.compile(
    r"(?i)\b(?:two|three|four|five|several|few|(?<= )\d+(?= )|following|summary|order|these|this"
    r"|^when|^if|^the key)\b"
)
_GUESS = re.compile(r"\b(?:might|may|maybe|likely|probably|most common|usual(?:ly)?)\b")
_ADVICE = re.compile(r"(?i)\b(?:might|may|maybe|could|would|should)\b|^(?:if|to|you)\b")
_CHECKED = re.compile(
    r"(?i)i(?:['’]ve| have)? ((?:reviewed|verified|traced|audited|investigated|compared|researched"
    r"|looked at|analy[sz]ed|found|confirmed) (?!it\b|them\b|with\b|an? issue\b).+)"
)
_ADVISED = re.compile(
    r"(?:^|, )(?:I(?:['’]d| would)? recommend (?!that\b)|My recommendation: )(.+)"
)
_PRESENTS = re.compile(
    r"(?i)here(?:['’]s| is) (?:my|the|an?) ((?:analysis|audit|comparison|overview|assessment"
    r"|investigation) (?:of|between) .{12,})"
)
# The agent speaks of its own work, or only announces what that showed.
_ON_ITSELF = re.compile(
    r"(?i)^(?:root cause |bug |issue |fix )?(?:found|confirmed|verified)\b"
    r"|\b(?:is|are) (?:ready|complete|done)\b|^(?:\S+ ){1,4}completed?\b|^I (?:stopped|also)\b"
    r"|\b(?:same root cause|(?:two|three|four|several) (?:\w+ )?(?:reasons|causes))$"
)


def findings(sentences: Sequence[Sentence]) -> Iterator[Said]:
    """In the reply's order: its opening, the first sentence of each section, and any cause."""
    for sentence in sentences:
        text, form = _reading(sentence)
        if not text:
            continue
        fitting = shorter_forms(text, _LONGEST + 8 * (form is not Form.STATEMENT), 280)
        shorter = next((its for its in fitting if stands_alone(its, judges=True)), "")
        if form is Form.CAUSE and not CAUSE.search(shorter):
            continue  # what is left of it no longer gives the cause
        is_told = _is_plain(shorter) if form is Form.STATEMENT else substance(shorter) > 1
        if length(shorter) >= 4 and is_told:
            yield Said(capital(shorter), form, sentence.span, sentence)


def remarks(sentences: Iterable[Sentence], after_changes: bool) -> Iterator[Said]:
    """Any early sentence that makes sense alone. Few are worth a line, but some have the only news.

    With no subject, a sentence tells what a change does ("Skips blank tiles"), or is an order.
    """
    for sentence in sentences:
        is_early = sentence.at < _OPENING * 2 or not (sentence.place or sentence.at > _FAR)
        if sentence.is_heading or sentence.depth > 1 or sentence.is_proposed or not is_early:
            continue
        text = closed(without_courtesy(sentence.text))
        if length(text) < 4 or proposes(sentence.label) or EARLIER.search(text):
            continue
        if leans_on_the_talk(text.removeprefix("Now ") if after_changes else text):
            continue
        if (
            _ADVICE.search(text)
            or text.partition(" ")[0].lower() in WORK_VERBS
            or (not after_changes and _NO_SUBJECT.match(sentence.label or text))
        ):
            continue
        text = shortened(f"{sentence.label}: {lower(text)}" if sentence.label else text, 32, 260)
        if _is_plain(text):
            yield Said(capital(text), Form.REMARK, sentence.span, sentence)


def _is_plain(text: str) -> bool:
    """It is a sentence in English, and no bare label, name or figure."""
    return substance(in_words(text)) > 1 and not _JOINING.isdisjoint(text.lower().split())


def _reading(sentence: Sentence) -> tuple[str, Form]:
    label, nothing = sentence.label, ("", Form.STATEMENT)
    if sentence.is_heading:
        return (sentence.text, Form.VERDICT) if sentence.text.startswith("Verdict: ") else nothing
    if sentence.depth > 1:
        return nothing
    headed = CAUSE_HEADING.match(label or ("" if sentence.place else sentence.heading))
    leads = sentence.at < _OPENING - sentence.depth or not (sentence.place or sentence.at > _FAR)
    if not (headed or leads or _may_tell(sentence)):
        return nothing
    whole = without_courtesy(sentence.text)
    text = closed(whole)
    if advised := _ADVISED.search(text):
        return f"Recommended {advised[1]}", Form.VERDICT
    if sentence.is_proposed and not CAUSE_HEADING.match(label):
        return nothing
    if checked := _CHECKED.match(text) or _PRESENTS.match(text):
        return checked[1], Form.CHECKED
    is_cause = bool(CAUSE.search(text))
    announces = whole.endswith(":") and not is_cause and (length(text) < 7 or _COUNTS.search(text))
    if announces or _ON_ITSELF.search(text) or not text:
        return nothing
    if headed:  # a first sentence may only set the scene: "`colours` is a shared list."
        return nothing if _SETS_THE_SCENE.fullmatch(text) else (text, Form.VERDICT)
    if _NO_SUBJECT.match(label or text) or (label.startswith("`") and not _PLACE.fullmatch(label)):
        return nothing
    if "root cause" in label.lower():
        is_cause = substance(in_words(text)) > 1
        if not is_cause:
            return nothing
    if label and not _PLACE.fullmatch(label):
        text = f"{label}: {lower(text)}"
    if is_cause and (label or not sentence.depth):
        return nothing if _GUESS.search(text) else (text, Form.CAUSE)
    return (text, Form.STATEMENT) if leads else nothing


def _may_tell(sentence: Sentence) -> bool:
    """A quick test for the later sentences of a long answer."""
    return not sentence.depth and bool(_TELLTALES.search(sentence.text))
