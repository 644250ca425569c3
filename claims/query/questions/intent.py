"""What kind of answer a question asks for."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from claims.dating.timing import Tense
from claims.extract.statement import SlotName
from claims.query.questions.terms import Term, terms_of
from claims.query.questions.vocabulary import OVERVIEW_WORDS


def _pattern(expression: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{expression})\b", re.IGNORECASE)


WHEN = _pattern(
    r"^\W*(?:(?:and|so|since|until|from|by) )?when|when(?:'s| (?:did|was|were|is|are|will|do|does"
    r"|has|have|had))|(?:know|remember|recall|me) when"
    r"|how (?:long|many (?:day|week|month|year)s) (?:ago|(?:\w+ ){0,3}since)"
    r"|(?:what|which) (?:date|day|week|month|year) (?:did|was|were|is|will|do|does)"
    r"|^\W*(?:what(?:'s| is| was) )?(?:the )?date of"
)
_NOW = _pattern(r"now|current(?:ly)?|nowadays|these days|at (?:the moment|present)|still|any ?more")
_FORMERLY = _pattern(
    r"used? to(?= (?:live|work|be|have|stay))|previous(?:ly)?|former(?:ly)?|before(?=\W*$)"
)
_AUXILIARY = _pattern(
    r"(?P<future>will|going to|plan(?:s|ned|ning)?|upcoming|coming up|scheduled|due)"
    r"|(?P<past>did|was|were|had|happened|went)|(?P<perfect>has|have)"
    r"|(?P<present>is|are|am|do|does|(?:what|who|where|when)['’]s)"
)
_OWNER = _pattern(r"i|me|my|we|our|the user")
_SAYING = _pattern(r"say|said|mention(?:ed)?|t(?:ell|old) you|talk(?:ed)? about|discuss(?:ed)?")
_LATEST = _pattern(r"last(?! (?:name|day|week|month|year))|latest|most recent(?:ly)?|recent(?:ly)?")
_EARLIEST = _pattern(r"first(?! (?:name|day|week|month|year))|earliest")
# In "When did I rerun it to see what the first run missed?", "first" orders nothing.
_MAIN_CLAUSE = re.compile(
    r"(?i).*?\b(?:did|was|were)\b.*? (?=(?:what|which|because|after|before) )"
)
# "When was my last dentist visit?" asks for an act, by its noun.
_A_VISIT = _pattern(
    r"when was my (?P<order>first|last) "
    r"(?:(?P<before>[\w ]+) visit(?=\W*$)|visit to (?P<after>\w+))"
)
_MANY = _pattern(r"list|all|every|how many|which \w+s|what \w+[^s\W]s (?:did|do|does|has|have)")


@dataclass(frozen=True, slots=True)
class SlotQuestion:
    """A way to ask for a slot's value, and the words that its claims use."""

    slots: tuple[SlotName, ...]
    pattern: str
    words: tuple[str, ...]
    example: str


SLOT_QUESTIONS = (
    SlotQuestion(
        (SlotName.MANAGER,),
        r"who\b.*\b(?:report(?:s|ed|ing)? to(?: at work)?|manage[rsd]|boss|supervisor)",
        ("manager", "reports to", "boss"),
        "Who do I report to?",
    ),
    SlotQuestion(
        (SlotName.RESIDENCE,),
        r"(?:where|city|town|country)\b.*\b(?:liv(?:e[sd]?|ing)|based|reside[sd]?|home)"
        r"|(?:my|our|\w+'s) (?:(?:home|current|new|old) )?address",
        ("live", "home", "based", "address"),
        "Which city do I live in?",
    ),
    SlotQuestion(
        (SlotName.LODGING,),
        r"(?:where|hotel)\b.*\b(?:stay(?:s|ed|ing)?|sleep(?:ing)?)",
        ("stay", "sleep"),
        "Where was I staying?",
    ),
    SlotQuestion(
        (SlotName.EMPLOYER,),
        r"(?:where|company)\b.*\b(?:work(?:s|ed|ing)?|employed)|who\b.*\bwork(?:s|ed|ing)? for"
        r"|employer",
        ("work", "employer"),
        "Where do I work?",
    ),
    SlotQuestion(
        (SlotName.ROLE, SlotName.EMPLOYER),
        r"for (?:a living|work)|what(?:'s| is| was) (?:my|\S+ ?\S*'s) (?:current )?"
        r"(?:job(?: title)?|role|occupation|profession)(?=\W*$| now)",
        ("work", "job", "role"),
        "What do I do for a living?",
    ),
    SlotQuestion(
        (SlotName.WHEREABOUTS, SlotName.LODGING, SlotName.RESIDENCE),
        r"where (?:was|were|am|is|are) (?:i|we|the user|(?-i:[A-Z])\w+)(?=\W*$| now)",
        ("live", "stay", "trip", "is in", "was in"),
        "Where was I?",
    ),
)
# The words of those questions that the slot stands in for.
_SLOT_WORDS = _pattern(
    r"city|town|country|company|report\w*|work\w*|manage\w*|boss|supervisor|liv(?:e[sd]?|ing)|based"
    r"|reside\w*|home|address|stay\w*|sleep\w*|employe[rd]|job|title|role|occupation|profession"
)


@dataclass(frozen=True, slots=True)
class Intent:
    text: str  # the question without the phrase that gave its window
    terms: tuple[Term, ...]
    tense: Tense
    when: bool = False
    now: bool = False
    formerly: bool = False
    owner: bool = False  # it speaks of the owner
    saying: bool = False  # it asks what was said, not what happened
    many: bool = False
    denies: bool = False  # "Why didn't I go?"
    order: Literal["", "earliest", "latest"] = ""
    slots: tuple[SlotName, ...] = ()

    @property
    def is_overview(self) -> bool:
        """ "What did I work on?" has no topic: all that began answers it."""
        return not self.slots and all(term.word in OVERVIEW_WORDS for term in self.terms)


def tense_of(question: str) -> Tense:
    """That of the first auxiliary. "What is planned" looks ahead; "what did I plan" does not."""
    found = [Tense(match.lastgroup or "") for match in _AUXILIARY.finditer(question)]
    if found and found[0] is not Tense.PAST and Tense.FUTURE in found:
        return Tense.FUTURE
    return found[0] if found else Tense.NONE


def read_intent(text: str) -> Intent:
    text = _A_VISIT.sub(r"when did I \g<order> go to \g<before>\g<after>", text)
    main = found[0] if (found := _MAIN_CLAUSE.match(text)) else text
    intent = Intent(
        text,
        tuple(terms_of(text)),
        tense_of(text),
        when=bool(WHEN.search(text)),
        now=bool(_NOW.search(text)),
        formerly=bool(_FORMERLY.search(text)),
        owner=bool(_OWNER.search(re.sub(r"(?i)\b(?:tell|show|give|remind) me\b", "", text))),
        saying=bool(_SAYING.search(text)),
        many=bool(_MANY.search(text)),
        denies=bool(re.search(r"n['’]t\b|\bnot\b", text)),
        order="latest" if _LATEST.search(main) else "earliest" if _EARLIEST.search(main) else "",
    )
    plain = text.replace("’", "'")
    for asked in SLOT_QUESTIONS:
        if _pattern(asked.pattern).search(plain):
            others = [term for term in intent.terms if not _SLOT_WORDS.fullmatch(term.word)]
            return replace(intent, terms=(Term(asked.words), *others), slots=asked.slots)
    return intent
