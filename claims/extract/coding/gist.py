"""The telling words of a text, by which two claims are seen to be about one piece of work."""

import re
from functools import lru_cache
from itertools import chain, filterfalse

from claims.english.coding_verbs import COMMON_VERBS, words
from claims.english.stems import stem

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
MAX_TEXT = 1000


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    """The doer meets the deed: "parser" and "parse"."""
    if word.isdigit():
        return word
    if word.lower() in _PLAIN or len(word) == 1:
        return ""
    stemmed = stem(word.lower())
    return stem(stemmed[:-2] + "ed") if len(stemmed) > 5 and stemmed.endswith("er") else stemmed


_UNTELLING = frozenset(map(_stem, _ROUTINE | COMMON_VERBS)) | {""}


@lru_cache(maxsize=50_000)
def _telling(token: str) -> tuple[str, ...]:
    return tuple(filterfalse(_UNTELLING.__contains__, map(_stem, _WORD.findall(token))))


@lru_cache(maxsize=4096)
def gist(text: str) -> frozenset[str]:
    """Stems of words and of the parts of names, so that `tooHigh` meets "high"."""
    return frozenset(chain.from_iterable(map(_telling, text[:MAX_TEXT].split())))
