"""Find the request in a sentence: "add a map" in "OK, could you please add a map?"."""

import re
from dataclasses import dataclass

from claims.english.coding_verbs import STEERING_VERBS, WORK_VERBS, WORKING_PHRASES
from claims.extract.coding.openings import is_imperative, may_be_verb

_LEAD_IN = re.compile(
    r"(?:(?:ok(?:ay)?|yes|yeah|yep|yup|no|nope|sure|great|good|nice|cool|perfect|thanks|thank you"
    r"|hi|claude|alright|right|hmm+|oh|now|next|then|also|and|but|so|first|second|finally|lastly|just"
    r"|hey|please|pls|plz|kindly|maybe|actually|instead|quickly|carefully|go ahead(?: and)?|go and"
    r"|after that|one more thing|while you're (?:at it|there)|(?:looks|sounds) good|lgtm|task|todo"
    r"|fine|(?:when|once) (?:you're|that's) done|try (?:again|another way)(?=[:,]))"
    r"(?:[,.:!]? (?:[-—] )?|[.!]?$))*",
    re.IGNORECASE,
)
# Ways to ask outright, after which any verb is a task. The value is an example.
FRAMES = {
    r"(?:can|could|would|will) (?:you|u)(?: help(?: me| us)?(?: to)?)?": "Could you add a map?",
    r"(?:can|could) we": "Can we add a map?",
    r"(?:i|we)(?: need| want|'d like| would like) you to": "I need you to add a map.",
    r"help (?:me|us)(?: to)?": "Help me add a map.",
    r"your (?:task|job|goal) is to": "Your task is to add a map.",
    r"you (?:need|have) to": "You need to add a map.",
    r"let'?s": "Let's add a map.",
}
_FRAME = re.compile(rf"(?:{'|'.join(FRAMES)}) ", re.IGNORECASE)
_LATER = re.compile(
    r"(?i) (?=please |let'?s |(?:can|could) (?:you|we) )"
    r"|(?:[,;:]| [-—–]| but) (?:so |and )?(?=(\w+))"
)
_NOT_ASKING = re.compile(r"(?i)(?:don'?t|do not|never|if|unless|should|what|why|how)\b")
_IN_A_LIST = re.compile(r'(?i)\b(?:i|we|my|our|to)\b|"')
_CHOICES = frozenset({"use", "go", "stick", "switch", "keep", "pick", "choose", "adopt"})
_MOST_CLAUSES = 5


@dataclass(frozen=True, slots=True)
class Request:
    words: str  # from its verb to the end of the sentence
    outright: bool  # "can you", "let's": a log or a manual does not speak so
    context: str = ""  # what stands before it in the sentence


def after_lead_in(text: str) -> str:
    lead = _LEAD_IN.match(text)
    return text[lead.end() :] if lead else text


def find_request(sentence: str) -> Request | None:
    if request := _opening_request(sentence, ""):
        return request
    for joint in list(_LATER.finditer(sentence))[:_MOST_CLAUSES]:
        context, rest = sentence[: joint.start()], sentence[joint.end() :]
        if context.count('"') % 2 or context.count("`") % 2:
            continue
        if joint[1] and not _FRAME.match(after_lead_in(rest)) and joint[1].lower() != "please":
            # After "I tried to build, test and ship it" a verb is only the next of a list.
            listed = _NOT_ASKING.match(context) or _IN_A_LIST.search(context)
            if listed or joint[1] not in WORK_VERBS:
                continue
        elif not joint[1] and re.search(r"(?i)\b(?:how|why|what|where|when|which)$", context):
            continue
        if request := _opening_request(rest, context):
            return request
    return None


def _opening_request(sentence: str, context: str) -> Request | None:
    text = after_lead_in(sentence)
    if frame := _FRAME.match(text):
        text = after_lead_in(text[frame.end() :])
    first, space, rest = text.partition(" ")
    verb = first.lower().rstrip(".!?")
    if re.sub(r" (?:hard|carefully) ", " ", text.lower()).startswith(WORKING_PHRASES):
        asks = bool(frame) or not text.endswith("?")
    elif not re.fullmatch(r"[a-z]+(?:-[a-z]+)?", verb) or verb in STEERING_VERBS:
        asks = False
    elif frame:
        is_choice = verb in _CHOICES and frame[0].lower().startswith("let")
        asks = not is_choice and may_be_verb(verb)
    else:
        asks = not text.endswith("?") and is_imperative(verb, rest)
    return Request(verb + space + rest, bool(frame), context) if asks else None
