"""The stock phrases of an agent's replies, and whether a sentence makes sense alone."""

import re

from claims.english.coding_verbs import IDLE_VERBS, IRREGULAR, WORK_VERBS, words
from claims.extract.coding.gist import gist
from claims.work.telling.wording import lower, outside_code

CAUSE = re.compile(
    r"(?i)\b(?:root cause|caused by|(?:bug|issue|problem|cause|culprit) (?:is|was)(?! in\b| valid)"
    r"|(?:fail|broke|crash|hang|hung|wrong|slow|same|n['’]t|not|never)\w*\b.* because|turns out"
    r"|was (?:getting|being) \w+(?:ed|en)|(?:was|were|is|are) (?:incorrectly|silently|wrongly))\b"
)
CAUSE_HEADING = re.compile(
    r"(?i)(?:the )?(?:root cause|cause|bug|problem|diagnosis|what (?:broke|was wrong|happened"
    r"|the bug was)|verdict(?:: .*)?|finding|conclusion|bottom line"
    r"|short answer|hiccup|gotcha"
    r"|(?:key )?takeaway)s?(?: \d(?: [—–-] .*)?)?$"
)
EARLIER = re.compile(
    r"(?i)\b(?:yesterday|(?<!an )earlier|previously|already|ago"
    r"|last (?:time|night|week|month|session))\b"
)

_PAST = {form: past for _, past, participle in IRREGULAR for form in (past, participle)}
_VERBS = WORK_VERBS | words("address modernize modernise relax promote dedup refine satisfy")
# Without "I" before them, the others may be adjectives: "Combined pages", "Cached rows".
_PLAIN_DEEDS = words(
    """added created fixed removed updated renamed replaced implemented moved rewrote wrote deleted
    dropped bumped switched changed refactored extracted built made addressed resolved reverted"""
)
_COURTESY = re.compile(
    r"(?i)(?:(?:done|all done|fixed(?= [—–])|updated(?= [—–])"
    r"|perfect|great|excellent|good|ok(?:ay)?|yes|yep|no|right|agreed"
    r"|yeah|exactly|more precisely|good catch|confirmed|found it|clean"
    r"|you(?:'re| are| were) right|uh oh"
    r"|\w+(?=, (?:I|the|here)\b))"
    r"(?:, and|[,!.:]| [—–-]) )+"
)
_SPEAKER = re.compile(r"(?i)((?:i|we)(?:['’]ve| have)? )?(?:(?:also|just|now|then|[a-z]{3,}ly) )*")
_NO_OBJECT = re.compile(
    r"[/(]|(?:\w+ly(?= and|$)|by|in|under|and|as|with(?:out)?|to|on|no|nothing|it|them|this|that"
    r"|these|those|the following)\b"
)
_OBJECT = re.compile(r"(?:the|an?|all|both) |`")
_HAS_VERB = re.compile(
    r"(?:\S+ ){1,3}(?:is|are|was|were|has|have|will|can|appear|remain|now)\b"
    r"|\w+ (?:like|returns?|shows?|gives?|gets?|throws?|fails?)\b"
)
# The agent is talking to the owner, or guessing.
_HEDGE = re.compile(
    r"(?i)\b(?:(?<!lets )(?<!allows )you|your|i|my|should|would|could|might|may|maybe|likely"
    r"|probably|will)\b|^(?:if|when|once|after|with|using|for|to|as|while|by|per)\b"
)
_TALK = re.compile(
    r"(?i)\b(?:me|let|here|i (?:need|have|see|understand|can))\b|['’]ll\b|\?$|https?://"
    r"|^(?:now |just |then )?(?:try|(?:re)?load|restart|refresh|open|give|click|visit|press|run)"
    r" (?:the|it|an?|your|again)\b|^please\b"
    r"|^(?:nothing|no (?:code|files)|the user|plan mode|you(?: are|['’]re| were| want| raise))\b"
)
_POINTS_BACK = re.compile(
    r"(?i)(?:it|its|this|that|they|these|those|there|now|everything|each|so|but|and|also|however"
    r"|both \w+ (?:are|now)|both (?:are|now|work|pass)|same|otherwise|instead(?! of)|then"
    r"|which|what|worse|option|one (?:clarification|aside|note)|resolved by"
    r"|the (?:rest|other|first|second|last|latter|former))\b|[^\w`\"“.#/@]|#\d+ [—–]"
)
_POINTS_AWAY = re.compile(
    r"\b(?:match|to|for|with|like|of) (?:that|this|those|these)(?: (?!repo|project)\w+)?$"
    r"|\bboth$|^\w+ it\b|\beach \w+ to\b"
    r"|\b(?:uses?|using|from|into|add|adds) (?:this|these)\b"
)
# What is known only by its number in the conversation: "observation 11", "address 28 and 37".
BY_NUMBER = re.compile(
    r"(?i)\b(?:observation|finding|suggestion|improvement|gap|item|tier|conflict|option)s? #?\d"
    r"|^(?:address|fix|do|implement) (?:[A-Za-z]{3}:? (?=\d))?\d{1,3}\b(?![.x-]\d\d| \w+s\b)"
)
# The routine around any work: checks that pass, and the state of the repository.
_ROUTINE = re.compile(
    r"(?i)^(?:all |both |the |targeted |\d+ )*(?:\w+ ){0,2}(?:tests?|checks?|lint\w*|build|ci)"
    r"(?: \w+){0,3} (?:pass|green|clean|succeed)|\b(?:committed|pushed|squashed|amended|rebased"
    r"|replied|replies|commits? (?:[0-9a-f]{7,}|ahead)|lines? \d+|uncommitted|untracked|unstaged"
    r"|work(?:ing )?tree is|a summary|ready (?:to|for|at)|to memory|(?:tests|lint) pass"
    r"|test results|^\w*lint: \w+|(?:is|are|were|was) (?:unchanged|untouched|not modified))\b"
)
# Chores, if they are what a sentence opens with.
_CHORE = re.compile(
    r"(?i)(?:\S+ ){0,4}(?:imports?|gofmt|formatt\w+|doc ?comments?|nolint|unused|DRY"
    r"|PR (?:title|desc\w+)|(?:the|a|clarifying) comment(?! (?:box|form|field))"
    r"|helper (?:to|function|method))\b"
)
_PASSIVE = re.compile(
    r"((?:(?!that |which |and )[^\s,:;]+ ){1,7}?)(?:ha(?:s|ve) (?:all |now )?been|is|are(?: all)?) "
    r"(?:successfully |fully )?(\w+(?:ed|en)|set up)\b(.*)"
)
_ONLY_ONCE_DONE = words("created fixed resolved implemented added removed") | {"set up"}
_FAULTS = ("issue ", "issues ", "error ", "errors ", "bug ", "bugs ", "warnings ", "failures ")
_TESTS_MENDED = re.compile(r"(?:All|The) ((?:[\w-]+ ){1,2}tests) (?:are )?now pass")
# Words that any report has, and that tell one from another no better than "the".
_EMPTY = gist(
    """implementation implemented complete correct ready working clean solution comprehensive done
    previous original new item helper function method field case section line constant issue fixed
    properly better improved all both entire several logic root cause pinned verified full flow
    traced investigation found exactly designed"""
)


def telling_words(text: str) -> frozenset[str]:
    """The stems that tell what the work was about."""
    return gist(text) - _EMPTY


def substance(text: str) -> int:
    return len(telling_words(text))


def without_courtesy(text: str) -> str:
    courtesy = _COURTESY.match(text)
    return text[courtesy.end() :] if courtesy else text


def deed_in(text: str) -> str:
    """ "I've successfully written a parser" gives "Wrote a parser". Empty if it tells no deed."""
    speaker = _SPEAKER.match(text)
    assert speaker
    word, _, rest = text[speaker.end() :].partition(" ")
    verb = word.lower()
    past = _PAST.get(verb) or (verb if _is_past(verb, bool(_OBJECT.match(rest))) else "")
    if not past or not rest or _NO_OBJECT.match(rest):
        return ""
    if not speaker[1] and past in ("set", "put", "cut", "reset", "split"):
        return ""  # it may be advice
    may_be_adjective = (past not in _PLAIN_DEEDS and rest[0].isupper()) or _HAS_VERB.match(rest)
    if may_be_adjective and not speaker[1] and not _OBJECT.match(rest):
        return ""
    return f"{past.capitalize()} {rest}"


def made_active(text: str) -> str:
    """ "The parser has been rewritten to stream" gives "Rewrote the parser to stream"."""
    if mended := _TESTS_MENDED.match(text):
        return f"Fixed the {mended[1]}"
    passive = _PASSIVE.match(text)
    if not passive or re.match(r" (?:by|when|if|on|at|from)\b|.* or \w+ed\b", passive[3]):
        return ""
    # "Each field is resolved on its own" tells how things are, and not what was done.
    is_news = passive[2] in _ONLY_ONCE_DONE and passive[3] in ("", " and working")
    is_mended = passive[2] in ("fixed", "resolved") and passive[1].endswith(_FAULTS)
    if not (is_news or is_mended) and " been " not in text[: passive.start(2)]:
        return ""
    return deed_in(f"I {passive[2]} {lower(passive[1].strip())}{passive[3] * (not is_news)}")


def _is_past(verb: str, has_object: bool) -> bool:
    """Before a plain object any verb will do, but for those of looking and thinking."""
    if not verb.endswith("ed") or verb.endswith("eed") or not verb.isalpha():
        return False
    bases = {verb[:-1], verb[:-2], verb[:-3], verb[:-3] + "y"}
    is_work = has_object or not bases.isdisjoint(_VERBS)
    return verb == "completed" or (is_work and bases.isdisjoint(IDLE_VERBS))


def stands_alone(text: str, judges: bool = False) -> bool:
    """Whether someone who has not read the conversation would learn something from it.

    A sentence that `judges` may hedge, advise, and speak to the owner.
    """
    bare = _bare(text)
    if leans_on_the_talk(text) or (not judges and _HEDGE.search(bare)):
        return False
    if substance(text) < (1 if text.startswith(("Fixed the", "Created `")) else 2):
        return False
    news = text.partition(", but ")[2] if judges else ""  # "The tests pass, but the pump leaks"
    return not (_CHORE.match(bare) or is_routine(news or text))


def leans_on_the_talk(text: str) -> bool:
    bare = _bare(text)
    return bool(
        _POINTS_BACK.match(bare)
        or _TALK.search(bare)
        or BY_NUMBER.search(bare)
        or _POINTS_AWAY.search(bare)
    )


def is_routine(text: str) -> bool:
    return bool(_ROUTINE.search(text.replace("`", "")))


def _bare(text: str) -> str:
    return re.sub(r'"[^"]*"', "X", outside_code(text))
