"""The tasks that a prompt asks for, worded as requests, since they may never have been done."""

import re
from collections.abc import Callable, Iterator

from claims.english.coding_verbs import MANNER_VERBS, STEERING_VERBS, WORK_VERBS, WORKING_PHRASES
from claims.english.sentences import split_sentences
from claims.english.tagging import can_be, tag
from claims.extract.coding.act import Act, Deed
from claims.extract.coding.gist import gist
from claims.extract.coding.openings import has_own_verb
from claims.extract.coding.retelling import clipped, placed, plain, retell_owner
from claims.extract.coding.wording import listed, quoted
from claims.extract.statement import Topic
from claims.sources.turns import Turn

MAX_TASKS = 3
MAX_PROMPT = 20_000  # characters searched: a task stands near the start of a long brief
MAX_SENTENCES = 60
MAX_SENTENCE = 600
_OPENING_WORDS = 9  # enough for the tagger to find a subject's verb

_LEAD_IN = re.compile(
    r"(?:(?:ok(?:ay)?|yes|yeah|yep|no|nope|sure|great|good|nice|cool|perfect|thanks|thank you|hi"
    r"|claude|alright|right|hmm+|oh|now|next|then|also|and|but|so|first|second|finally|lastly|just"
    r"|hey|please|pls|plz|kindly|maybe|actually|instead|quickly|carefully|go ahead(?: and)?|go and"
    r"|after that|one more thing|while you're (?:at it|there)|(?:looks|sounds) good|lgtm|task|todo"
    r"|(?:when|once) (?:you're|that's) done|try (?:again|another way)(?=[:,]))"
    r"(?:[,:!]? (?:[-—] )?))*",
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
_LATER_REQUEST = re.compile(
    r"(?:[,;:]| [-—–]| but) (?:so |and )?(?=(\w+))| (?=(please|can you) )", re.I
)
_CHOICES = frozenset({"use", "go", "stick", "switch", "keep", "pick", "choose", "adopt"})
_JOINT = re.compile(r"(,? and then |,? then |,? and (?:also )?|[,;] )(?=(\w+))")
_COURTESY = re.compile(r"(?i),? (?:please|pls|thanks|thank you|thx|for me|for us|asap)$")
_TROUBLES = "crash|bug|error|failure|issue|problem|warning|exception|regression|traceback"
_POINTED = re.compile(rf"\b(?:this|that) ({_TROUBLES})\b|\b(?:this|these) (?=([a-z]+))")
# Requests whose object is the sentence before: "The page hangs. Fix it."
_LEANING = re.compile(
    r"(?:(?P<mend>fix|debug|investigate)|look into|(?:take|have) a look(?: at)?"
    r"|(?:figure|find) out)"
    r"(?: (?:it|this|that|them|why))?|(?P<change>(?:speed|clean|tidy) (?:it|this|that) up)"
)
_WISH = re.compile(r"(?i)(?:i|we)(?: want to| need to|'d like to| would like to| should| have to) ")
_REQUIREMENT = re.compile(
    r"(?i)(?!(?:i|we|you|it|this|that)\b)(?:\S+ ){1,8}(?:should|must|needs to)\b"
)
_PICKS = re.compile(r"do (?:it|that|this|so|both|option|the (?:first|second|last))\b")
_ON_TESTS = re.compile(r"(?:fix|write|add|update) .{0,20}\btests?\b")
_SAME_IN_THE_PAST = frozenset({"put", "read", "set", "cut", "split", "reset", "hit", "quit"})
_PAST_TIME = re.compile(r"(?i)\b(?:yesterday|ago|last \w+|this morning|on \w+day)[.!]?$")
_FIRST_PERSON = re.compile(r"(?i)\b(?:i|we|my|our)\b")
_OBJECT_STARTS = frozenset({"AT0", "DT0", "DPS", "PNP", "AVP", "PNI", "AVQ", "DTQ"})
_STATUS_WORDS = frozenset({"failing", "broken", "failed"})  # unless a noun follows


def find_tasks(turn: Turn, acted_on: bool) -> list[Act]:
    """With `acted_on`, files were changed in answer, so a wish was meant as a request."""
    tasks: list[Act] = []
    hints: list[Act] = []
    before = ""
    for start, end in split_sentences(turn.text[:MAX_PROMPT])[:MAX_SENTENCES]:
        sentence = plain(turn.text[start : min(end, start + MAX_SENTENCE)])
        context, request = next(_requests(sentence), ("", ""))
        wish = _wish(request, context, before) if request else ""
        found = hints if not wish or _is_manner(wish) else tasks
        wish = wish or (_hint(sentence) if acted_on else "")
        if wish:
            found.append(_task(turn, start, end, wish))
        if len(tasks) == MAX_TASKS:
            break
        before = "" if request else sentence
    return tasks or hints[:1]


def _hint(sentence: str) -> str:
    """The request behind "I want to add a map" or "The map should be larger"."""
    text = _after_lead_in(sentence)
    if wish := _WISH.match(text):
        request = text[wish.end() :]
        return _wish(request, "", "") if request.partition(" ")[0] in WORK_VERBS else ""
    if _REQUIREMENT.match(text) and not text.endswith("?") and len(gist(text)) > 1:
        return f"make a change: {quoted(clipped(retell_owner(text)))}"
    return ""


def _after_lead_in(text: str) -> str:
    lead = _LEAD_IN.match(text)
    return text[lead.end() :] if lead else text


def without_parts(task: Act, is_thwarted: Callable[[str], bool]) -> Act | None:
    """The task less each of its requests that came to nothing, if any is left."""
    wish = task.about
    joints = [joint for joint in _JOINT.finditer(wish) if joint[2] in WORK_VERBS]
    starts, ends = [0, *(j.end() for j in joints)], [*(j.start() for j in joints), len(wish)]
    parts = [wish[start:end] for start, end in zip(starts, ends, strict=True)]
    kept = [part for part in parts if not is_thwarted(part)]
    if kept == parts:
        return task
    return _task(task.turn, task.start, task.end, listed(kept)) if any(map(gist, kept)) else None


def _task(turn: Turn, start: int, end: int, wish: str) -> Act:
    text = placed(f"The user asked the agent to {wish}", turn)
    return Act(turn, start, end, Topic.TASK, Deed.ASKED, text, wish)


def _is_manner(wish: str) -> bool:
    return wish.partition(" ")[0] in MANNER_VERBS or wish.startswith("make sure")


def _requests(sentence: str) -> Iterator[tuple[str, str]]:
    """What stands before a request, and the request from its verb on."""
    if request := _request(sentence):
        yield "", request
    for joint in list(_LATER_REQUEST.finditer(sentence))[:4]:
        context, rest = sentence[: joint.start()], sentence[joint.end() :]
        if re.match(r"(?i)(?:don'?t|do not|never|if|unless|should|what|why|how)\b", context):
            return
        outright = re.match(r"(?i)please |(?:can|could) you ", rest)
        # After "I tried to build, test and ship it" a verb is only the next of a list.
        in_list = _FIRST_PERSON.search(context) or " to " in context or '"' in context
        if (outright or (joint[1] in WORK_VERBS and not in_list)) and (request := _request(rest)):
            yield context, request


def _request(sentence: str) -> str:
    text = _after_lead_in(sentence)
    if frame := _FRAME.match(text):
        text = _after_lead_in(text[frame.end() :])
    first, space, rest = text.partition(" ")
    verb = first.lower().rstrip(".!?")
    if re.sub(r" (?:hard|carefully) ", " ", text.lower()).startswith(WORKING_PHRASES):
        return "" if text.endswith("?") and not frame else verb + space + rest
    if not re.fullmatch(r"[a-z]+(?:-[a-z]+)?", verb) or verb in STEERING_VERBS:
        return ""
    if frame:
        is_choice = verb in _CHOICES and frame[0].lower().startswith("let")  # a decision
        asks = not is_choice and (verb in WORK_VERBS or _may_be_verb(verb))
    else:
        asks = not text.endswith("?") and _is_imperative(verb, rest)
    return verb + space + rest if asks else ""


def _may_be_verb(word: str) -> bool:
    return word in ("do", "have") or can_be(word, "VVB") or can_be(word, "VVI")


def _is_imperative(verb: str, rest: str) -> bool:
    """Tell "Test the importer" from "Test fails on CI" and "Cache results are stale"."""
    if verb in _SAME_IN_THE_PAST and _PAST_TIME.search(rest):
        return False  # "Read a great book last week"
    known = verb.replace("re-", "", 1) in WORK_VERBS or verb in MANNER_VERBS
    if not known and not _may_be_verb(verb):
        return False
    tokens = tag(" ".join([verb, *rest.split()[:_OPENING_WORDS]]))
    if len(tokens) < 2:
        return False
    if verb in ("do", "have"):
        return tokens[1].tag == "AT0" and not re.match(r"an? (?:good|nice|great)\b", rest)
    if tokens[1].tag in _OBJECT_STARTS and tokens[1].word not in ("i", "we", "you"):
        return True
    on_crashes = verb in ("fix", "handle", "prevent", "debug") and tokens[1].word == "crashes"
    if has_own_verb(tokens[1:]) and not on_crashes:
        return False
    after = tokens[2].tag if len(tokens) > 2 else "PUN"
    if tokens[1].word in _STATUS_WORDS and after[:2] not in ("NN", "NP", "AJ", "VV"):
        return False
    return known or tokens[0].tag in ("VVB", "VVI")


def _without_routine(request: str) -> str:
    """Drop a closing "and commit it" or ", then run the tests"."""
    for joint in reversed(list(_JOINT.finditer(request))):
        if joint[2] in WORK_VERBS:
            if gist(request[joint.end() :]):
                break
            request = request[: joint.start()]
    return request


def _wish(request: str, context: str, before: str) -> str:
    """The request as it reads after "asked the agent to", or nothing if it names no work."""
    request = _without_routine(_COURTESY.sub("", request.rstrip(" .!?:")))
    if leaning := _LEANING.fullmatch(request):
        problem = context or before
        if len(gist(problem)) < 2 or _FIRST_PERSON.search(problem):
            return ""
        wish = f"{leaning['mend']} a problem" if leaning["mend"] else "look into a problem"
        return f"{leaning['change'] or wish}: {quoted(clipped(retell_owner(problem)))}"
    rest = request.partition(" ")[2]
    needed = 2 if re.match(r"(?:it|this|that|them)\b(?! (?:" + _TROUBLES + "))", rest) else 1
    if _PICKS.match(request) or (len(gist(rest)) < needed and not _ON_TESTS.match(request)):
        return ""
    if re.match(r"(?i)(?:in|on|for|when|whenever|after|before) (?!that\b|you\b)", context):
        request += f" {context[0].lower()}{context[1:]}"
    return clipped(_POINTED.sub(_unpoint, retell_owner(request)))


def _unpoint(found: re.Match[str]) -> str:
    """A word like "this" pointed at a paste, which the claim does not hold."""
    if found[1]:
        return f"{'an' if found[1][0] in 'aeiou' else 'a'} {found[1]}"
    is_noun = can_be(found[2], "NN1") or can_be(found[2], "NN2")
    return "the " if is_noun and gist(found[2]) else found[0]
