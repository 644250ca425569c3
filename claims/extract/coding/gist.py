"""The telling words of a text, by which two claims are seen to be about one piece of work."""

import re
from functools import lru_cache

from claims.english.coding_verbs import COMMON_VERBS, words

_PLAIN = words(
    """a about again ahead all already also an and any anything are as at back be been before both
    but by can could did do does done each else everything for from had has have he her here him
    his how i if in into is it its just left me more my new no not now of off ok okay on once one
    only or other our out over please properly quickly rest same she should so some something
    still than thank thanks that the their them then there these they thing things this those to
    too up us very was way we well were what whatever when where which while who why will with
    would you your successfully staged sure diff first next""",
)
# The words of the routine around any work, which say nothing of what the work was.
_ROUTINE = words(
    """commit committed push pull request pr mr branch main master origin remote git github change
    file code test suite work message pass draft current remaining latest feat chore delegate
    subagent agent user repo amend merge rerun everything description summary good""",
)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[^\W\d_]+")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|er|ies|ied|y|(?<!s)s)$")
MAX_TEXT = 1000


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    stem = _ENDING.sub("", _ENDING.sub("", word.lower())).rstrip("e") or word
    return stem[:-1] if len(stem) > 3 and stem[-1] == stem[-2] else stem


_UNTELLING = frozenset(map(_stem, _ROUTINE | COMMON_VERBS))


def gist(text: str) -> frozenset[str]:
    """Crude stems, so that "parser" meets "Parse" and `tooHigh` meets "high"."""
    found = (word for word in _WORD.findall(text[:MAX_TEXT]) if word.lower() not in _PLAIN)
    return frozenset(_stem(word) for word in found if len(word) > 1 or word.isdigit()) - _UNTELLING
