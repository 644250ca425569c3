"""The finished work that the agent reports when it hands the conversation back."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache

from claims.english.coding_verbs import IDLE_VERBS, IRREGULAR, WORK_VERBS
from claims.english.sentences import is_open_checkbox, split_sentences
from claims.english.tagging import lemma_of, tag
from claims.extract.coding.act import Act, Deed
from claims.extract.coding.gist import gist
from claims.extract.coding.openings import has_own_verb
from claims.extract.coding.retelling import clipped, placed, plain, retell_agent
from claims.extract.coding.wording import actor, in_project, quoted
from claims.extract.statement import Topic
from claims.sources.turns import Turn

MAX_TEXT = 8_000
MAX_SENTENCE = 500

_PAST = {form: past for _, past, participle in IRREGULAR for form in (past, participle)}
_BASE = {past: base for base, past, _ in IRREGULAR}
_HEADING = re.compile(r"(?m)^(?:#{1,6} .*|\*\*[^*\n]{1,60}\*\*:?|[A-Z*][^\n]{0,200}:\**)[ \t]*$")
_CHANGES = re.compile(r"(?i)\bchange[sd]\b|what (?:i|was) (?:did|done)")
_NOT_TODAYS_WORK = re.compile(
    r"(?i)\b(?:next|remaining|to.?do|follow.?ups?|options?|plan|propos\w+|suggest\w*|recommend\w*"
    r"|not (?:done|changed)|would|could|will|recap|history|so far|commits|how it works)\b|'ll\b"
)
_EARLIER = re.compile(
    r"(?i)\b(?:yesterday|earlier|previously|already|ago|last (?:time|night|week|month|session)"
    r"|(?:previous|prior) (?:session|conversation|turn)"
    r"|on (?:mon|tues|wednes|thurs|fri|satur|sun)day)\b"
)
_ADVERBS = (
    r"(?:(?:also|just|now|then|successfully|finally|first|fully|completely|additionally),? )*"
)
_OWN_DEED = re.compile(
    rf"(?:^{_ADVERBS}|^(?:done|to \w+ [^,]{{1,60}})[,:] |, (?:and|so) |[;:—–] ?| - )"
    rf"(?:i|we)(?:'ve| have)? {_ADVERBS}(?:(?:went|gone) ahead and )?([a-z-]+) (?=\S)",
    re.IGNORECASE,
)
_LABELLED = re.compile(r"([^:—–]{1,60}?)(?::| ?[—–]| -) (.+)")
_MAY_BE_ADVICE = re.compile(r"(?i)(?:(?:then|just|also|now) )?(?:set|reset|put|cut|split) ")
_FIXED = re.compile(r"(?i)fixed(?: it)?(?::| ?[—–]| -) (.+)")
_RESULT = re.compile(r"\b(?:now|no longer|ha(?:s|ve) been \w+(?:ed|en))\b")
_UNSURE = re.compile(r"(?i)\b(?:i|you|let|should|would|could|will|might|may|if|not|can)\b|n't|'ll")
_ASIDE = re.compile(r"(?:[,;]| [—–-]) (?:but|though|although|let me|(?:so |and )?(?:you|i'll))\b.*")
_ROUTINE_END = re.compile(r",? and (?:committed|pushed|(?:re-?)?ran|(?:all |the |its )*tests?)\b.*")
_ORNAMENT = re.compile(r"^[^\w`\"'.(/~@]+")
_LIST_FOLLOWS = re.compile(r",? (?:(?:with|in|to) the following\b.*|as follows|including):?$")


def find_reports(turn: Turn) -> list[Act]:
    """The deeds ("I added…"), then at most one result ("The limits are now…")."""
    deeds: list[Act] = []
    results: list[Act] = []
    for start, end, sentence, lists_changes in _candidates(turn):
        if not lists_changes and _MAY_BE_ADVICE.match(sentence):
            continue
        if clause := _deed(sentence):
            text, found = placed(f"{actor(turn)} {clause}", turn), deeds
        elif fixed := _FIXED.match(sentence):
            text = f"{actor(turn)} reported a fix{in_project(turn)}: {_told(fixed[1])}"
            found = deeds
        elif _is_result(sentence):
            text = placed(f"{actor(turn)} reported that {_told(sentence)}", turn)
            found = deeds if lists_changes else results
        elif lists_changes and len(gist(sentence)) > 2 and not _UNSURE.search(sentence):
            text = f"{actor(turn)} reported a change{in_project(turn)}: {quoted(clipped(sentence))}"
            found = deeds
        else:
            continue
        found.append(Act(turn, start, end, Topic.REPORT, Deed.REPORTED, text, sentence))
    return deeds + results[:1]


def _candidates(turn: Turn) -> Iterator[tuple[int, int, str, bool]]:
    """Each sentence that may tell of new work, and whether it opens a bullet under "Changes"."""
    text = turn.text[:MAX_TEXT]
    headings = list(_HEADING.finditer(text))
    ends = [heading.end() for heading in headings]
    for start, end in split_sentences(text):
        above = bisect_right(ends, start)
        heading = headings[above - 1][0] if above else ""
        bullet = text[max(0, start - 12) : start].rpartition("\n")[2].strip()
        is_bullet = bool(re.fullmatch(r"[-*+•]|\d+[.)]", bullet))
        governs = is_bullet or heading.startswith(("#", "*"))
        if governs and (_NOT_TODAYS_WORK.search(heading) or _EARLIER.search(heading)):
            continue
        sentence = _ORNAMENT.sub("", plain(text[start : min(end, start + MAX_SENTENCE)]))
        if sentence.endswith("?") or _EARLIER.search(sentence) or is_open_checkbox(text, start):
            continue
        yield start, end, sentence, is_bullet and bool(_CHANGES.search(heading))


def _deed(sentence: str) -> str:
    """The predicate of "I added X", "Added X" or "`a.py`: added X", in the simple past."""
    for own in _OWN_DEED.finditer(sentence):
        supposed = re.match(r"(?i)(?:if|when|once|unless|had)\b", sentence)
        if (past := _past_of_work(own[1].lower())) and not supposed:
            return _predicate(past, sentence[own.end() :])
    if clause := _bare_deed(sentence):
        return clause
    labelled = _LABELLED.match(sentence)
    if labelled and (clause := _bare_deed(labelled[2])):
        label = labelled[1].replace(" (", ", ").replace(")", "")
        return f"{clause} ({label})" if gist(label) - gist(clause) else clause
    return ""


def _bare_deed(sentence: str) -> str:
    opening = re.match(rf"{_ADVERBS}([a-z-]+) (?=\S)", sentence, re.IGNORECASE)
    past = _past_of_work(opening[1].lower()) if opening else ""
    if not opening or not past:
        return ""
    rest = sentence[opening.end() :]
    tokens = tag(" ".join(rest.split()[:6]))
    if not tokens or tokens[0].word in ("by", "in", "with", "on", "to", "as", "from", "and"):
        return ""
    if tokens[0].tag in ("AT0", "DPS"):
        return _predicate(past, rest)
    is_deed = _lemma(past) in WORK_VERBS and not has_own_verb(tokens)  # "Cached rows are reused"
    return _predicate(past, rest) if is_deed else ""


@lru_cache(maxsize=4096)
def _past_of_work(word: str) -> str:
    past = _PAST.get(word) or (word if word.endswith("ed") and not word.endswith("eed") else "")
    return "" if not past or _lemma(past) in IDLE_VERBS else past


def _lemma(past: str) -> str:
    guesses = (past[:-1], past[:-2], past[:-3], past[:-3] + "y")
    listed = (guess for guess in guesses if guess in WORK_VERBS or guess in IDLE_VERBS)
    return _BASE.get(past) or next(listed, "") or lemma_of(past, "VVD")


def _predicate(past: str, rest: str) -> str:
    rest = _ROUTINE_END.sub("", _ASIDE.sub("", _LIST_FOLLOWS.sub("", rest)))
    rest = re.sub(r"(?<=\band )\w+", lambda word: _PAST.get(word[0], word[0]), rest)
    rest = re.sub(r",? and (?:i|we)(?:'ve| have)? ", " and ", rest, flags=re.IGNORECASE)
    if not gist(rest) or re.match(r"(?:no|nothing|none|it|them)\b|the following", rest):
        return ""
    if re.match(r"(?:\w+ ){1,2}(?:changes|fixes|edits|updates|things)\b", rest) and rest[-1] == ":":
        return ""  # it only announces a list
    return clipped(f"{past} {retell_agent(rest)}")


def _is_result(sentence: str) -> bool:
    if not _RESULT.search(sentence) or _UNSURE.search(sentence) or _LABELLED.match(sentence):
        return False
    pointing = re.match(r"(?i)(?:it|this|that|they|these|now|everything|all|both|here)\b", sentence)
    return not pointing and len(gist(sentence)) > 1


def _told(sentence: str) -> str:
    """The sentence as a clause: its first word loses its capital unless that is its own."""
    first = tag(" ".join(sentence.split()[:4]))[:1]
    if first and first[0].tag != "NP0" and first[0].text[1:] == first[0].text[1:].lower():
        sentence = sentence[0].lower() + sentence[1:]
    return clipped(retell_agent(_ASIDE.sub("", sentence)))
