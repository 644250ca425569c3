"""What a reply says was found: a cause, a verdict, or the answer to an enquiry."""

import re
from collections.abc import Sequence

from claims.extract.coding.gist import gist
from claims.work.telling.replies.merit import Said, Topic, prominence
from claims.work.telling.replies.outline import Sentence
from claims.work.telling.replies.phrases import (
    CAUSE,
    CAUSE_HEADING,
    stands_alone,
    substance,
    without_courtesy,
)
from claims.work.telling.wording import capital, closed, in_words, length, shortened

_LONGEST = 30  # words; a cause may take eight more
_HEADED, _CAUSE, _OPENING = 2.0, 1.7, 1.35  # what each way of telling a finding is worth

_SETS_THE_SCENE = re.compile(r"`[^`]+`(?: \(.*\))? is an?(?: \S+){1,4}")
_TELLTALES = (
    "cause",
    "bug ",
    "issue ",
    "problem ",
    "culprit",
    "urns out",
    "ly ",
    " getting",
    " being",
)
_CONCLUDES = re.compile(r"(?i)(?:the )?(?:conclusion|verdict|root cause)")
_CHECKED = re.compile(
    r"(?i)i(?:['’]ve| have)? ((?:reviewed|verified|traced|audited|investigated|compared|researched"
    r"|looked at|analy[sz]ed|found|confirmed) (?!it\b|them\b|with\b|an? issue\b).+)"
)
_ADVISED = re.compile(r"(?:^|, )I recommend (?!that\b)(.+)")
_PRESENTS = re.compile(
    r"(?i)here(?:['’]s| is) (?:my|the|an?) ((?:analysis|audit|comparison|overview|assessment"
    r"|investigation) (?:of|between) .{12,})"
)
# The agent speaks of its own work, or only announces what that showed.
_ON_ITSELF = re.compile(
    r"(?i)^(?:root cause |bug |issue |fix )?(?:found|confirmed|verified)\b"
    r"|\b(?:is|are) (?:ready|complete|done)\b"
    r"|\b(?:same root cause|(?:two|three|four|several) (?:\w+ )?(?:reasons|causes))$"
)


def findings(
    sentences: Sequence[Sentence], topic: Topic, answers: bool, judges: bool = False
) -> list[Said]:
    """Causes and verdicts, best first.

    With `answers`, what the reply opens with counts too. With `judges` it is a review, whose point
    is its verdict and not one remark among many.
    """
    found = []
    for at, sentence in enumerate(sentences):
        if sentence.is_heading or (
            sentence.is_proposed and not CAUSE_HEADING.match(sentence.label)
        ):
            continue
        text, base = _reading(sentence, at, answers)
        if not base or (judges and base < _HEADED and not _is_preface(sentences, at)):
            continue
        if base == _OPENING and topic.terms and topic.terms.isdisjoint(gist(text)) and not judges:
            continue  # it is about the agent's last step, and not about the question
        shorter = shortened(text, _LONGEST + 8 * (base >= _CAUSE), 280)
        if base < _HEADED and CAUSE.search(text) and not CAUSE.search(shorter):
            continue  # what is left of it no longer gives the cause
        if (
            length(shorter) >= 4
            and substance(shorter) >= 2 + (base < _CAUSE)
            and stands_alone(shorter, judges)
        ):
            weight = base + max(prominence(shorter, sentence, at, topic), 0)
            found.append(Said(capital(shorter), weight, sentence.span))
    return sorted(found, key=lambda said: -said.weight)


def _may_tell(text: str) -> bool:
    """A quick test for the later sentences of a long answer."""
    return text.startswith("I") or any(word in text for word in _TELLTALES)


def _is_preface(sentences: Sequence[Sentence], at: int) -> bool:
    near = sentences[at : at + 2]
    return at < 2 and not sentences[at].heading and not any(its.is_heading for its in near)


def _reading(sentence: Sentence, at: int, answers: bool) -> tuple[str, float]:
    label = sentence.label
    headed = CAUSE_HEADING.match(label or ("" if sentence.place else sentence.heading))
    if not (headed or (label and "root cause" in label.lower())):
        if label or sentence.depth or not (answers or at < 5):
            return "", 0
    elif sentence.depth and not label:
        return "", 0
    whole = without_courtesy(sentence.text)
    if not (headed or label or at < 5 or _may_tell(whole)):
        return "", 0
    text = closed(whole)
    if (headed or at < 3) and (advised := _ADVISED.search(text)):
        return f"Recommended {advised[1]}", _HEADED
    if text.startswith("Verdict: "):
        return text, _HEADED
    if answers and (checked := _CHECKED.match(text)):
        return checked[1], 1.75
    if answers and at < 3 and (presents := _PRESENTS.match(text)):
        return presents[1], 1.3
    if (whole.endswith(":") and not CAUSE.search(text)) or _ON_ITSELF.search(text):
        return "", 0
    if headed:  # a first sentence may only set the scene: "`colours` is a shared list."
        concludes = _CONCLUDES.match(label or sentence.heading)
        return text, 0 if _SETS_THE_SCENE.fullmatch(text) else _HEADED + 0.4 * bool(concludes)
    if label:
        return f"{label}: {text}", _HEADED if substance(in_words(text)) > 1 else 0
    if CAUSE.search(text):
        return text, _CAUSE
    opens = answers and at < 4 and not sentence.heading
    return text, _OPENING if opens and length(text) >= 6 and not text.startswith(
        ("No ", "Looking at")
    ) else 0
