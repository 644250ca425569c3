"""What the owner asked for, in their own words, and the offers that they took up."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from claims.english.coding_verbs import WORK_VERBS, words
from claims.extract.coding.gist import gist
from claims.extract.coding.requests import after_lead_in
from claims.extract.coding.typed import typed_sentences
from claims.work.telling.plans import heading_of
from claims.work.telling.replies.outline import Sentence
from claims.work.telling.replies.phrases import BY_NUMBER
from claims.work.telling.wording import (
    LONGEST_TITLE,
    as_title,
    capital,
    closed,
    dangles,
    length,
    outside_code,
    plain,
    shortened,
)

_A_REQUEST = 0.4
_FRAME = re.compile(
    r"(?i)(?:(?:can|could|would|will) (?:you|u|we)|let['’]?s|i(?: think|['’]d say) we should"
    r"|(?:i|we)(?: need| want|['’]d like| would like)(?: to ask)?(?: you)? to|we (?:should|have to)"
    r"|help(?: me| us)?(?: to)?|(?:change|update) (?:this|it) to|make sure to)[ :]+"
)
_LATER = re.compile(
    r"(?i)(?:[,;:]| -) (?=(?:can|could) (?:you|we) |please |let's )| (?=could we |can you )"
    r"| and (?=would like to |we should |then (?:add|write|fix|update|create|implement) )"
)
_COURTESY = re.compile(
    r"(?i),? (?:please$|pls|thanks|thank you|for me|for us)\b|(?<=\w) me(?= an? )"
)
_STEERING = re.compile(
    r"(?i)[,?] (?:and )?(?:can you|could you|i hope|let me know|make sure)\b.*"
    r"| i(?:['’]m| am) (?:plann?ing|going|about) to .*"
)
_SECOND_REQUEST = re.compile(r"(?:[,?]? (?:and|but) (?:then |also )?|, )(?=(\w+) )")
_QUESTION = re.compile(r"(?i)(?:why|how|what|where|which|is|are|does|do|can|should)\b")
# A fault that is only described is asked to be mended: "I still see a gap in the frost map".
_TROUBLE = re.compile(
    r"(?i)\b(?:(?:does|do|did|is|are|wo|ca)n['’]?t|(?:does|is|are) not)"
    r" (?:\w+ing|work|show|load|open)\b"
    r"|\b(?:is|are|looks?) (?:broken|wrong|slow|missing|failing)\b|\w slowly\b"
    r"|\b(?:issues?|a bug|a problem) (?:in|with)\b"
    r"|\w (?:crashes|hangs|fails|freezes)\b|\btests? failing\b"
)
_WITNESS = re.compile(
    r"(?i)^(?:(?:i|we)(?: still| just)? (?:have|see|get|got|noticed|found|think)(?: that)?"
    r"|it (?:seems|looks)(?: like| that)?|there(?:['’]s| is| are)) "
)
_LOOKING = words(
    """look take read see have go continue try run do tell commit push start check validate suggest
    propose"""
)
_DOING = WORK_VERBS | words("address")
_POINTING = re.compile(
    r"(?i)\b(?:this|these|those|it|them|the same|the following|above|your|both)\b"
    r"|^\w+ (?:\w+ )?that\b|\bthat$|^(?:\w+ ){1,4}#?\d(?:[-–,]| and |$)|\bthen,"
    r"|^\w+ the (?:two|three|four|top|first|other|rest)\b"
)
_CHATTY = re.compile(r"(?i)\b(?:i|you|we|me|commit|commits|new branch)\b|^\W*[\[(]|\?.")
# How the agent is to work or to answer, which says nothing of the work.
_MANNER = re.compile(
    r"(?i)(?:be|don['’]?t|do not|never|always|think|ultrathink|assume|focus on|report back"
    r"|(?:respond|reply|answer) (?:with|in|only|briefly)|return only"
    r"|keep (?:it|your|the (?:answer|response)))\b"
    r"|.*\b(?:(?:under|most|than|in) \d+ words|try again|(?:an?|use|using|with) sub-?agents?"
    r"|in (?:bg|the background)|the user)\b"
)
# The heading of a reviewer's comment, as review tools write it.
_COMMENT = re.compile(
    r"(?m)^(?:[^\n]*: )?([^\n]{15,100}?)\s+(?:High|Medium|Low) Severity\b"
    r"|^\W{0,4}\[P\d\] ([^\n—]{15,100})$"
)
_ADDRESS = re.compile(r":? https?://\S+(?: \.)?$")
_SMILEY = re.compile(r" [:;]-?[()DP](?: |$)")  # it ends a sentence
_MENTION = re.compile(r"(?<!\w)@(?=[\w.])")
_ROUTINE_OBJECT = re.compile(r"(?i)\b(?:PR|tests?|branch)\b")
_AGREES = re.compile(r"(?i)(?:yes|yeah|yep|yup|sure|ok(?:ay)?|please|do it|go ahead)\b.{0,25}$")
_OFFER = re.compile(
    r"(?i)(?:(?:do you )?want me to|would you like me to|shall i|should i|if you want, i can) "
    r"(?:go ahead and )?(?:also )?(.+?)"
    r"(?:, or .*| or (?:leave|would|do|should|shall|just|is|not|wait|hold)\b.*)?[?.]$"
)


@dataclass(frozen=True, slots=True)
class Asked:
    text: str
    weight: float  # 1 for a plain request that names its object
    span: tuple[int, int]
    is_task: bool  # it asks for a change, and would read well among things done
    points: bool = False  # at something earlier, or it speaks to the agent

    @property
    def is_request(self) -> bool:
        """It asks for something, and is no mere remark."""
        return self.weight >= _A_REQUEST


def requests(prompt: str) -> list[Asked]:
    """ "ok, can you please add a map?" gives "Add a map". The best comes first."""
    if prompt.startswith("# ") and prompt.count("\n#") > 1:
        # A specification, or a command's template that is the same for any work.
        heading = heading_of(prompt)
        return [Asked(heading, 0.5, (0, prompt.index("\n")), False)] if heading else []
    found = []
    for at, sentence in enumerate(typed_sentences(prompt)[:8]):
        typed = _SMILEY.split(plain(sentence.text))[0]
        text, weight = _request(_MENTION.sub("", _ADDRESS.sub("", typed)))
        text = _COURTESY.sub("", _STEERING.sub("", text))
        bare = text.rstrip(" .!:")
        text = _fitted((dangles(bare) and closed(text)) or bare)
        terms = len(gist(text.partition(" ")[2] if weight == 1 else text))
        if not (terms or _ROUTINE_OBJECT.search(text)) or _names_no_work(text):
            continue
        points = bool(_POINTING.search(outside_code(text)) or _CHATTY.search(text))
        if points and terms < 2:
            continue  # "Build that action"
        # Late in a request, "it" is mostly the thing that the request has just named.
        opening = " ".join(text.split()[:5]) + " …"
        leans = points and (_POINTING.search(opening) or _CHATTY.search(text) or terms < 4)
        is_task = weight == 1 and text.partition(" ")[0].lower() in _DOING and not leans
        weight -= 0.25 * points + 0.05 * at + (0.6, 0.3, 0)[min(terms, 2)]
        weight -= 0.4 * (not sentence.surely_typed)
        span = (sentence.start, sentence.end)
        found.append(Asked(capital(text), weight, span, is_task and sentence.surely_typed, points))
    return sorted(found, key=lambda asked: -asked.weight)


def _names_no_work(text: str) -> bool:
    is_pasted = "://" in text or text.startswith(("[", "{")) or text[:1].isdigit()
    return (
        is_pasted
        or text.endswith((" on", " at", " about", " to"))
        or bool(_MANNER.match(text) or BY_NUMBER.search(text))
    )


def review_comment_in(prompt: str) -> Asked | None:
    """The heading of a reviewer's comment that the owner pasted."""
    found = _COMMENT.search(prompt[:1500]) if " Severity" in prompt or "[P" in prompt else None
    if not found:
        return None
    group = found.lastindex or 0
    return Asked(plain(found[group]).rstrip("."), 1.0, found.span(group), False)


def is_trouble(text: str) -> bool:
    return bool(_TROUBLE.search(text))


def agrees(prompt: str) -> bool:
    return bool(_AGREES.match(prompt.strip()))


def offer_in(reply: Sequence[Sentence]) -> Asked | None:
    """The closing "Want me to add the missing tests?" gives "Add the missing tests"."""
    for sentence in reversed(reply[-2:]):
        offer = _OFFER.match(sentence.text)
        if offer and length(offer[1]) <= 20:
            is_plain = not _POINTING.search(offer[1]) and not re.search(
                r"\b(?:you|that)\b", offer[1]
            )
            return Asked(
                capital(offer[1]), 1.0, sentence.span, is_plain and len(gist(offer[1])) > 1
            )
    return None


def _request(sentence: str) -> tuple[str, float]:
    """ "The map is stale, can you cache it" gives "cache it". With how plainly it asks."""
    found = []
    for start in (0, *(joint.end() for joint in _LATER.finditer(sentence))):
        text = after_lead_in(sentence[start:].replace("would like to", "we want to"))
        framed = False
        while frame := _FRAME.match(text):
            text, framed = after_lead_in(text[frame.end() :]), True
        verb = text.partition(" ")[0].lower()
        if framed or (verb in _DOING and not text.endswith("?")):
            found.append((0.6 if verb in _LOOKING else 1.0, framed, text.rstrip("?")))
    if found:
        weight, _, text = max(found, key=lambda its: its[:2])
        return text, weight
    text = after_lead_in(sentence)
    if _TROUBLE.search(text):
        return _WITNESS.sub("", text), 0.7
    return text, 0.7 if _QUESTION.match(text) and text.endswith("?") else 0.35


def _fitted(text: str) -> str:
    """A request that is too long may still be whole up to its second verb."""
    if fitted := shortened(text, 18, LONGEST_TITLE):
        return fitted
    for joint in reversed(list(_SECOND_REQUEST.finditer(text))):
        head = text[: joint.start()]
        starts_anew = joint[1] in WORK_VERBS or joint[1] in ("just", "give", "do", "we", "i")
        if starts_anew and length(head) > 3 and (fitted := shortened(head, 18, LONGEST_TITLE)):
            return fitted
    return as_title(text)
