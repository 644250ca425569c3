"""The finished work that the agent reports when it hands the conversation back."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from itertools import chain

from claims.dating.lexicon import WEEKDAY_NAMES
from claims.english.coding_verbs import IDLE_VERBS, IRREGULAR, WORK_VERBS
from claims.english.tagging import tag
from claims.extract.coding.act import Act, Deed
from claims.extract.coding.gist import gist
from claims.extract.coding.openings import has_own_verb, starts_object
from claims.extract.coding.quoting import said
from claims.extract.coding.replies.lines import Line, read_reply
from claims.extract.statement import Topic
from claims.sources.turns import Turn


class Standing(IntEnum):
    """How plainly a sentence says that the agent did the work."""

    LISTED = 1  # an item of a list: "- Added a cache"
    STATED = 2  # "Added a cache.", "The parser now streams."
    OWNED = 3  # "I added a cache."


_BASE = {form: base for base, *forms in IRREGULAR for form in forms}
_NOT_TODAYS_WORK = re.compile(
    r"(?i)\b(?:next|remaining|to.?do|follow.?ups?|options?|plan|propos\w+|suggest\w*|recommend\w*"
    r"|not (?:done|changed)|would|could|will|recap|history|so far|commits|how|usage|phase|roadmap"
    r"|to (?:try|use|test|run))\b|'ll\b"
)
_EARLIER = re.compile(
    r"(?i)\b(?:yesterday|earlier|previously|already|ago|last (?:time|night|week|month|session)"
    r"|(?:previous|prior) (?:session|conversation|turn)"
    rf"|on (?:{'|'.join(WEEKDAY_NAMES)}))\b"
)
_ADVERBS = r"(?:(?:also|just|now|then|successfully|finally|first|fully|completely),? )*"
_OWN_DEED = re.compile(
    rf"(?i)(?:^{_ADVERBS}|^to \w+ [^,]{{1,60}}, |, (?:and|so) |[;:—–] ?| - )"
    rf"i(?:'ve| have)? {_ADVERBS}(?:(?:went|gone) ahead and )?([a-z-]+) (?=\S)"
)
_BARE_DEED = re.compile(rf"(?i){_ADVERBS}([a-z-]+) (?=\S)")
_LABEL = re.compile(r"[^:—–]{1,70}?(?::| ?[—–]| -) ")
_FIX = re.compile(r"(?i)(?:fixed(?: it)?|fix|solution)(?::| ?[—–]| -) |the fix (?:is|was) (?!to\b)")
_RESULT = re.compile(
    r"(?<!right )(?<!for )\b(?:now|no longer) (?=\w)|\bha(?:s|ve) been (?:\w+ly )?\w+(?:ed|en)\b"
    r"|\b(?:is|are) (?:all |fully )?(?:set up|complete|fixed|implemented|in place)\b"
)
_MENDED = re.compile(r"\bnow (?:pass|work|succeed)|\b(?:been|is|are) (?:fixed|resolved)\b")
_UNSURE = re.compile(r"(?i)\b(?:i|we|you|should|would|could|will|might|may|if|not)\b|n't|'ll")
_POINTING = re.compile(
    r"(?i)(?:it|this|that|they|these|now|everything|here|so|but|and|when|with|example|before|note)\b"
)
_TRIVIAL = re.compile(
    r"(?i)\b(?:import(?:s|ed)?|doc ?(?:comment|string)s?|formatt\w+|linted|gofmt)\b"
)
_ASIDES = re.compile(r"`[^`]*`|\([^()]*\)")
_PARTS_OF_CODE = gist(
    "field constant struct type helper function method prop variable state interface class string"
    " parameter section line case comment reference"
)
_EMPTY_WORDS = gist(
    "implementation complete correct ready working clean lint build typecheck documentation entry"
    " issue problem error solution comprehensive feature check green expected line place"
)


def find_reports(turn: Turn, least: Standing) -> Iterator[Act]:
    """Sentences first. The items of a list count only if no sentence tells of the work."""
    lines = [line for line in read_reply(turn.text) if line.depth < 2]
    told = (line for line in lines if _reports(line, max(least, Standing.STATED)))
    listed = (line for line in lines if line.depth and _reports(line, least))
    first = next(told, None)
    for line in chain([first], told) if first else listed:
        mended = _MENDED.search(line.text) and "fix" not in line.text.lower()
        text = said("The agent reported a fix" if mended else "The agent reported", turn, line.text)
        yield Act(turn, line.start, line.end, Topic.REPORT, Deed.REPORTED, text, line.text)


def _is_news(line: Line) -> bool:
    """Whether it tells of this episode, and of more than its chores."""
    elsewhen = _NOT_TODAYS_WORK.search(line.heading) or _EARLIER.search(line.heading)
    if elsewhen or _EARLIER.search(line.text):
        return False
    is_trivial = _TRIVIAL.search(line.text) and (line.depth or "been" in line.text)
    return not is_trivial and bool(gist(line.text) - _EMPTY_WORDS)


def _reports(line: Line, least: Standing) -> bool:
    if _is_owned(line.text):
        return _is_news(line)
    if least > (Standing.LISTED if line.depth else Standing.STATED):
        return False
    text, label = line.text, _LABEL.match(line.text)
    is_deed = _is_bare_deed(text) or bool(label and _is_bare_deed(text[label.end() :]))
    if line.depth:
        # "Added `TTL` constant" names a part of the code, and says nothing of what it is for.
        told = gist(_ASIDES.sub("", text)) - _PARTS_OF_CODE
        return is_deed and len(told) > 2 and _is_news(line)
    is_fix = bool(_FIX.match(text)) and len(gist(text) - _EMPTY_WORDS) > 2
    return (is_deed or is_fix or _is_result(line)) and _is_news(line)


def _is_owned(text: str) -> bool:
    if "I" not in text or re.match(r"(?i)(?:if|when|once|unless|had)\b", text):
        return False
    deeds = _OWN_DEED.finditer(text)
    return any(
        _is_work(own[1].lower(), any_verb=True) and _has_object(text[own.end() :]) for own in deeds
    )


def _is_bare_deed(text: str) -> bool:
    """Tell "Cached the rows" from "Cached rows are reused" and "Set it to 5 if it hangs"."""
    opening = _BARE_DEED.match(text)
    if opening is None:
        return False
    verb, rest = opening[1].lower(), text[opening.end() :]
    if (
        _BASE.get(verb) == verb
        or not _has_object(rest)
        or (not rest[0].isalnum() and rest[0] != "`")
    ):
        return False
    if starts_object(rest) or rest[0] == "`":
        return _is_work(verb, any_verb=True)
    if not _is_work(verb) or re.match(r"(?:by|in|with|on|as|and|at|via|\w+ I)\b", rest):
        return False
    return verb in ("added", "fixed", "removed") or not has_own_verb(
        tag(" ".join(rest.split()[:6]))
    )


def _has_object(rest: str) -> bool:
    vague = re.match(
        r"(?:no|nothing|none|it|them|that)\b|(?:\w+ ){1,2}(?:changes|things)\W*$", rest
    )
    return not vague and bool(gist(rest) - _EMPTY_WORDS)


@lru_cache(maxsize=4096)
def _is_work(past: str, any_verb: bool = False) -> bool:
    """Whether the word is the past form of a verb of work, or with `any_verb` of no idle one."""
    if past not in _BASE and (not past.endswith("ed") or past.endswith("eed")):
        return False
    lemmas = {_BASE.get(past, ""), past[:-1], past[:-2], past[:-3], past[:-3] + "y"}
    return not lemmas & IDLE_VERBS and (any_verb or bool(lemmas & WORK_VERBS))


def _is_result(line: Line) -> bool:
    result = _RESULT.search(line.text)
    if result is None or not result.start() or _UNSURE.search(line.text):
        return False
    if line.introduces and len(line.text[result.end() :].split()) < 6:
        return False  # "The page now shows at the bottom:"
    return not _POINTING.match(line.text)
