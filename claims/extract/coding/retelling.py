"""Retells the owner's or the agent's own words in the third person, so that they never go stale."""

import re

from claims.extract.coding.wording import shorten
from claims.sources.turns import Turn

MAX_CLAUSE = 200

# A claim has its own day, so a relative time is shifted as in reported speech.
TIMES = {
    "yesterday's": "the previous day's",
    "today's": "that day's",
    "tomorrow's": "the next day's",
    "the day before yesterday": "two days before",
    "the day after tomorrow": "two days later",
    "yesterday": "the day before",
    "today": "that day",
    "tonight": "that night",
    "tomorrow": "the next day",
    "ago": "earlier",
    **{
        f"{near} {unit}": f"{far} {unit}"
        for near, far in (("last", "the previous"), ("next", "the following"), ("this", "that"))
        for unit in (
            *("morning", "afternoon", "evening", "night", "week", "weekend", "month", "quarter"),
            *("year", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"),
        )
    },
}
_THEY = {
    "i": "they",
    "we": "they",
    "me": "them",
    "us": "them",
    "my": "their",
    "our": "their",
    "mine": "theirs",
    "ours": "theirs",
    "myself": "themselves",
    "ourselves": "themselves",
    "i am": "they are",
    "i was": "they were",
    "i wasn't": "they weren't",
    "i'm": "they're",
    **{f"{who}'{verb}": f"they'{verb}" for who in ("i", "we") for verb in ("ve", "ll", "d")},
    "we're": "they're",
}
_AGREEMENT = {
    "are": "is",
    "were": "was",
    "have": "has",
    "do": "does",
    "don't": "doesn't",
    "haven't": "hasn't",
    "aren't": "isn't",
    **{verb: f"{verb}s" for verb in ("think", "need", "find", "see", "want", "know", "like")},
    **{verb: f"{verb}s" for verb in ("make", "change", "add", "get", "run", "commit", "suggest")},
    **{verb: f"{verb}es" for verb in ("go", "finish", "touch", "fix", "push")},
}


def _as_it(pronoun: str) -> dict[str, str]:
    forms = {f"{pronoun} {verb}": f"it {agreed}" for verb, agreed in _AGREEMENT.items()}
    return forms | {pronoun: "it", f"{pronoun}'ve": "it has", f"{pronoun}'ll": "it will"}


_OWNERS_WORDS = TIMES | _THEY | _as_it("you")
_OWNERS_WORDS |= {"your": "its", "yourself": "itself", "you're": "it is", "you'd": "it would"}
_AGENTS_WORDS = TIMES | _as_it("i") | _as_it("we")
_AGENTS_WORDS |= {f"you {verb}": f"the user {agreed}" for verb, agreed in _AGREEMENT.items()}
_AGENTS_WORDS |= {"you": "the user", "your": "the user's", "you'll": "the user will"}
_AGENTS_WORDS |= {"you're": "the user is", "you'd": "the user would", "you've": "the user has"}
_AGENTS_WORDS |= {"my": "its", "our": "the", "me": "it", "i'm": "it is", "i'd": "it had"}

_VERBATIM = r"""`[^`]*`|"[^"]*"|“[^“”]*”|(?<!\w)'[^']*'(?!\w)"""
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\([^()\s]{1,400}\)")
_BREAK = re.compile(r"[,;:] | [—–-] | \(| (?:so that|so|because|which|but|and) ")
_SUBORDINATE = re.compile(
    r"[;:—]|\b(?:so|that|which|when|if|because|why|how|what|where|whether|while|until)\b"
    r"|\bin(?: \S+){1,3}$"
)


def _pattern(table: dict[str, str]) -> re.Pattern[str]:
    phrases = "|".join(sorted(map(re.escape, table), key=len, reverse=True))
    before = r"(?<![\w/.@#$-])(?!(?<=the )(?:last|next))"  # "the last week" is no date
    return re.compile(rf"{_VERBATIM}|{before}({phrases})(?![\w/(-]|\.\w|'[a-rt-z])", re.IGNORECASE)


_OWNER, _AGENT = _pattern(_OWNERS_WORDS), _pattern(_AGENTS_WORDS)


def plain(text: str) -> str:
    """One line without Markdown's emphasis and links. Code keeps its backticks."""
    return " ".join(_LINK.sub(r"\1", text).replace("**", "").replace("’", "'").split())


def retell_owner(text: str) -> str:
    return _OWNER.sub(lambda found: _swap(found, _OWNERS_WORDS), text)


def retell_agent(text: str) -> str:
    return _AGENT.sub(lambda found: _swap(found, _AGENTS_WORDS), text)


def _swap(found: re.Match[str], table: dict[str, str]) -> str:
    words = found[1]
    if not words or (words.isupper() and len(words) > 1):  # quoted, or "US"
        return found[0]
    told = table.get(words.lower(), words)
    return re.sub(r"\w+day$", lambda day: day[0].title(), told)


def clipped(text: str) -> str:
    """A clause without its closing marks; a long one ends at its last break that fits."""
    if len(text) > MAX_CLAUSE:
        breaks = [found.start() for found in _BREAK.finditer(text, MAX_CLAUSE // 4, MAX_CLAUSE)]
        whole = [at for at in breaks if _is_balanced(text[:at])]
        text = text[: whole[-1]] if whole else text
    return shorten(text, MAX_CLAUSE).rstrip(" .!?,;:—–-")


def _is_balanced(text: str) -> bool:
    return text.count("(") == text.count(")") and not text.count("`") % 2 + text.count('"') % 2


def placed(clause: str, turn: Turn) -> str:
    """Name the project at the end, or in front where the end would give it another meaning."""
    if not turn.project:
        return clause
    name = turn.project.name
    if name in re.findall(r"[\w-]+(?:[./][\w-]+)*", clause):
        return clause
    if _SUBORDINATE.search(clause) or clause.endswith("…"):
        return f"In {name}, {clause[0].lower()}{clause[1:]}"
    return f"{clause} in {name}"
