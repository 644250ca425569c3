"""The few sentences of a prompt that are neither about the code nor a request: news, decisions."""

import re
from dataclasses import replace

from claims.dating.lexicon import WEEKDAY_NAMES
from claims.english.language import is_english
from claims.extract.coding.decisions import is_choice, names_a_choice, quote_choice
from claims.extract.coding.requests import find_request
from claims.extract.coding.typed import Sentence, typed_sentences
from claims.extract.prose import extract_prose
from claims.extract.statement import Statement, Topic
from claims.sources.turns import Turn

MAX_REMARK = 240

_TO_REMEMBER = re.compile(
    r"(?i)\b(?:remember|note that|fyi|for the record|from now on|i (?:prefer|always|never))\b"
)
_DECIDES = re.compile(r"(?i)\b(?:decided|decision|agreed|settled on)\b")
_OF_THE_OWNER = re.compile(r"(?i)\b(?:i|my|we|our)\b")
_OF_A_TIME = re.compile(
    rf"(?i)\b(?:yesterday|today|tonight|tomorrow|ago|{'|'.join(WEEKDAY_NAMES)}"
    r"|(?:last|next|this) (?:night|morning|week|weekend|month|quarter|year|spring|summer|winter)"
    r"|(?-i:(?:Jan|Febr)uary|March|April|June|July|August|(?:Septem|Octo|Novem|Decem)ber|in May)"
    r"|\d{4}-\d\d-\d\d)\b"
)
_CODE = re.compile(r"`|\w[_/]\w|\w\.[a-z]{1,4}\b|\b[a-z]+[A-Z]|--\w|\(\)|[=<>{}@]")
# What one says in the course of work, and not of one's life or habits.
_SHOP_TALK = re.compile(
    r"(?i)\b(?:you|your|let'?s|should|would|could|can|can't|if|maybe|think|guess|wonder\w*|hope|sure"
    r"|want|need|see|seeing|get|getting|mean|meant|notic\w+|tried|ran|don't know|option|errors?"
    r"|tests?|files?|code|branch|commits?|pr|changes?|logs?|comments?|issues?|bugs?|output)\b"
    r"|\b(?:it|this|that|these|those|here|there)\b"
)


def extract_remarks(turn: Turn) -> list[Statement]:
    """What the prose rules make of the sentences that are worth their time.

    Of "I met Dana yesterday. I think we should cache this." they get only the first.
    """
    chosen = [s for s in typed_sentences(turn.text) if s.surely_typed and _is_remark(s.text)]
    if not chosen:
        return []
    statements = extract_prose(replace(turn, text=_only(chosen, turn.text)))
    found: list[Statement] = []
    for sentence in chosen:
        own = [each for each in statements if sentence.start <= each.start < sentence.end]
        if not is_choice(sentence.text):
            may_decide = _DECIDES.search(sentence.text) or not find_request(sentence.text)
            found += [each for each in own if may_decide or each.topic is not Topic.DECISION]
        elif any(each.topic is Topic.DECISION for each in own) and _is_simple(sentence.text):
            found += own
        elif choice := quote_choice(turn, sentence):
            found.append(choice.statement())
    return found


def _is_remark(sentence: str) -> bool:
    if len(sentence) > MAX_REMARK or sentence.endswith(("?", ":")) or not is_english(sentence):
        return False
    if is_choice(sentence):
        return names_a_choice(sentence)
    if _TO_REMEMBER.search(sentence) or _DECIDES.search(sentence):
        return True
    if _CODE.search(sentence):
        return False
    if _OF_A_TIME.search(sentence):
        request = find_request(sentence)
        return request is None or bool(_OF_A_TIME.search(request.context))
    is_personal = _OF_THE_OWNER.search(sentence) and not _SHOP_TALK.search(sentence)
    return bool(is_personal) and find_request(sentence) is None


def _is_simple(choice: str) -> bool:
    """Whether "The user decided to…" can tell it without a second clause or a second person."""
    return not re.search(
        r"(?i)\b(?:you|your|but|otherwise|so|then|it|this|that)\b|[;(]", choice[8:]
    )


def _only(sentences: list[Sentence], text: str) -> str:
    """The text with all else blanked out, which keeps every offset."""
    parts, position = [], 0
    for sentence in sentences:
        gap = text[position : sentence.start]
        parts += ["\n" * len(gap) if gap.strip() else gap, text[sentence.start : sentence.end]]
        position = sentence.end
    return "".join(parts)
