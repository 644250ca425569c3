"""Cuts text into tokens, and tags those that can be part of a time phrase.

A path, address, version, price or piece of code stays one untagged token, so no rule looks inside.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from claims.dating import lexicon

Tags = Mapping[str, Any]


class Token(NamedTuple):
    word: str  # lower case, in its standard spelling
    tags: Tags
    start: int
    end: int


# A blank line ends a phrase; one line break may be only a wrapped line.
_CHUNK = re.compile(r"""`[^`\n]{1,300}`|[^\s,;()\[\]{}"“”!?*<>|…—–~`]+|\S|\n\r?\n""")
_LONGEST_CHUNK = 48
_TIME = r"(?:[01]?\d|2[0-4])"
_ISO = re.compile(
    r"(\d{4})([-/.])(\d\d?)\2(\d\d?)(?:t\d\d:?\d\d(?::?\d\d(?:\.\d+)?)?(?:z|[-+]\d\d:?(?:\d\d)?)?)?",
    re.ASCII,
)
_NUMERIC = re.compile(r"(\d\d?)([-/.])(\d\d?)\2((?:19|20)?\d\d)", re.ASCII)
_CLOCK = re.compile(
    rf"(?:{_TIME}(?:[:.][0-5]\d)?-)?{_TIME}(?:(?:[:.][0-5]\d){{0,2}}[ap]\.?m|(?::[0-5]\d){{1,2}}z?)"
    r"(?:ish)?",
    re.ASCII,
)
_SHAPES = {
    tag: re.compile(shape, re.ASCII)
    for tag, shape in {
        "YEAR_MONTH": r"((?:19|20)\d\d)[-/](0[1-9]|1[0-2])",
        "MONTH_YEAR": r"(0?[1-9]|1[0-2])[-/]((?:19|20)\d\d)",
        "ISO_WEEK": r"(\d{4})-?w(\d\d?)",
        "SLASHED": r"(\d\d?)/(\d\d?)",
        "SHORT_YEAR": r"'(\d\d)",
        "DECADE": r"'?((?:19|20)?\d0)'?s",
        "COMPACT": r"((?:19|20)\d\d)(0[1-9]|1[0-2])([0-3]\d)",
        "QUARTER": r"q([1-4])",
        "HALF": r"h([12])",
        "WEEK_NUMBER": r"(?:cw|wk|kw)(\d\d?)",
    }.items()
}
_ORDINAL = re.compile(r"(\d\d?)(?:st|nd|rd|th)", re.ASCII)
_DECIMAL = re.compile(r"\d{1,2}\.\d", re.ASCII)
_PIECE = re.compile(r"(?:[qh]\d|\d+(?:st|nd|rd|th)|\d+|[a-z]+|'\d\d|\.\.|.)", re.ASCII)
# Only "ago" tells "3d" from a printer's.
_SHORT_COUNT = re.compile(
    r"(\d{1,3})([dwyh]|(?:day|week|wk|month|mo|mth|year|yr|hour|hr|min)s?)(?= ago\b)",
    re.ASCII | re.IGNORECASE,
)
_SHORT_UNITS = {"d": "days", "w": "weeks", "y": "years", "h": "hours"}
_JOINING = lexicon.word_set("mid early late end of to last this next - / .. .")


_SIGNS = lexicon.word_set("$ € £ ₹ ¥ = < > #")


def tokenise(text: str) -> list[Token]:
    tokens: list[Token] = []
    for chunk in _CHUNK.finditer(text):
        at = chunk.start()
        if chunk[0].isspace():
            tokens.append(Token(".", {}, at, chunk.end()))
            continue
        if chunk.end() - at > _LONGEST_CHUNK or chunk[0][0] == "`":
            tokens.append(Token("`", {}, at, chunk.end()))
            continue
        if chunk[0][0].isdigit() and (short := _SHORT_COUNT.match(text, at)):
            unit = _SHORT_UNITS.get(short[2].lower(), short[2].lower())
            tokens += [_token(short[1], at), _token(unit, short.start(2))._replace(end=short.end())]
            continue
        for word, tags, start, end in _split(chunk[0]):
            token = Token(word, tags, at + start, at + end)
            if tags and tokens and (number := _compound(tokens[-1], token)):
                tokens[-1] = number
            elif tags and tokens and tokens[-1].word in _SIGNS:
                tokens.append(token._replace(tags={}) if tags.keys() & {"N", "YEAR"} else token)
            else:
                tokens.append(token)
    for at, token in enumerate(tokens):
        if len(token.word) == 4 and not token.tags and _is_a_dates_year(tokens, at):
            tokens[at] = token._replace(tags={"YEAR": int(token.word)})
    return tokens


def _is_a_dates_year(tokens: list[Token], at: int) -> bool:
    """Any four digits that close a date are its year, so "3 March 2206" is not this year's."""
    word, following = tokens[at].word, tokens[at + 1].word if at + 1 < len(tokens) else ""
    if not (word.isascii() and word.isdigit()) or word[0] == "0":
        return False
    before = [token.tags for token in tokens[max(at - 3, 0) : at] if token.word != ","][-2:]
    closes = not following.isalpha() or following in lexicon.FUNCTION_WORDS
    return closes and all(any(tag in tags for tags in before) for tag in ("MONTH", "DAY"))


def _compound(tens: Token, units: Token) -> Token | None:
    """Join "twenty" with "one" or "first"."""
    value = lexicon.NUMBERS.get(tens.word, 0)
    if value >= 20 and lexicon.NUMBERS.get(units.word, 10) < 10:
        tags = _number_tags(value + lexicon.NUMBERS[units.word])
    elif value >= 20 and lexicon.ORDINALS.get(units.word, 10) < 10:
        tags = _ordinal_tags(value + lexicon.ORDINALS[units.word])
    else:
        return None
    return Token(f"{tens.word} {units.word}", tags, tens.start, units.end)


@lru_cache(maxsize=16384)
def _split(chunk: str) -> tuple[Token, ...]:
    lower = "".join(c.lower()[0] for c in chunk).replace("’", "'").replace("‘", "'")
    core = lower.rstrip(".:'")
    if not core or lower in lexicon.SPELLINGS:
        return (_token(lower, 0),)
    lead = 0 if tags_of(core) else len(core) - len(core.lstrip("'"))
    pieces = list(_pieces(core[lead:], lead))
    if tail := lower[len(core) :]:
        possessive = tail == "'" and core.endswith("s")
        pieces.append(Token("'s" if possessive else tail[0], {}, len(core), len(lower)))
    return tuple(pieces)


def _pieces(core: str, at: int) -> Iterator[Token]:
    whole = _token(core, at)
    if whole.tags or core.isalpha() or core in lexicon.SPELLINGS:
        yield whole
    elif core.endswith("'s") and core[:-2] not in lexicon.FUNCTION_WORDS:
        yield _token(core[:-2], at)
        yield Token("'s", {}, whole.end - 2, whole.end)
    elif pair := _date_pair(core):
        yield from (_token(part, at + offset) for part, offset in pair)
    else:
        parts = [_token(piece[0], at + piece.start()) for piece in _PIECE.finditer(core)]
        if not _is_joined_phrase(core, parts):
            yield whole
            return
        for index, part in enumerate(parts):
            before = parts[index - 1].word if index else ""
            if part.word != "-" or not (before in _JOINING or lexicon.NUMBERS.get(before, 0) >= 20):
                yield part


def _date_pair(core: str) -> list[tuple[str, int]]:
    """Split "2026-10-01..2026-10-05", "3/4-3/9" or "9am-5pm"."""
    for mark in re.finditer(r"\.\.|-", core):
        left, right = core[: mark.start()], core[mark.end() :]
        if tags_of(left).keys() & tags_of(right).keys() & {"ISO", "NUMERIC", "SLASHED", "CLOCK"}:
            return [(left, 0), (mark[0], mark.start()), (right, mark.end())]
    return []


def _is_joined_phrase(core: str, parts: list[Token]) -> bool:
    """True of "mid-March", "3-9", "3Mar2024" and "Mon-Fri"; false of "1.2.3" and "555-2019-11"."""
    if not all(part.tags or part.word in _JOINING for part in parts):
        return False
    if not (parts[-1].tags and core[0].isalnum()):
        return False
    if any("MONTH" in part.tags for part in parts):
        return True
    if "/" in core or "." in core.replace("..", ""):
        return False
    if any(c.isalpha() for c in core):
        # "3-day" describes a noun.
        return not ("UNIT" in parts[-1].tags and "N" in parts[0].tags and "-" in core)
    return len(parts) == 3


def _token(spelling: str, at: int) -> Token:
    word = lexicon.SPELLINGS.get(spelling, spelling)
    return Token(word, tags_of(word), at, at + len(spelling))


def _number_tags(value: int) -> dict[str, Any]:
    return {"N": value, "DAY": value} if 1 <= value <= 31 else {"N": value}


def _ordinal_tags(value: int) -> dict[str, Any]:
    return {"NTH": value, "DAY": value} if 1 <= value <= 31 else {"NTH": value}


_WORD_TAGS: dict[str, dict[str, Any]] = {}
_WORDS_BY_TAG: dict[str, Tags] = {
    "MONTH": lexicon.MONTHS,
    "WEEKDAY": lexicon.WEEKDAYS,
    "WEEKDAYS": {f"{name}s": day for name, day in lexicon.WEEKDAYS.items() if "day" in name},
    "SEASON": lexicon.SEASONS,
    "UNIT": lexicon.UNITS,
    "UNITS": {f"{name}s": unit for name, unit in lexicon.UNITS.items()},
    "PART": dict.fromkeys(lexicon.PARTS_OF_DAY, True),
    "DECADE": {name: (year,) for name, year in lexicon.DECADES.items()},
}
for _tag, _words in _WORDS_BY_TAG.items():
    for _word, _value in _words.items():
        _WORD_TAGS.setdefault(_word, {})[_tag] = _value
for _word, _value in lexicon.NUMBERS.items():
    _WORD_TAGS[_word] = _number_tags(_value)
for _word, _value in lexicon.ORDINALS.items():
    _WORD_TAGS.setdefault(_word, {}).update(_ordinal_tags(_value))


def tags_of(word: str) -> Tags:
    """What a lower-case word can be in a time phrase: "3rd" is an NTH and a DAY, both 3."""
    if word.isalpha() or not word.isascii():
        return _WORD_TAGS.get(word, {})
    if word.isdigit() and len(word) != 8:
        if len(word) == 4 and 1700 <= int(word) < 2200:
            return {"YEAR": int(word)}
        return _number_tags(int(word)) if len(word) <= 3 else {}
    if found := _ORDINAL.fullmatch(word):
        return _ordinal_tags(int(found[1]))
    if (found := _ISO.fullmatch(word)) and "1000" <= found[1] < "3000":
        # With dots, it is as often a version.
        tag = "COMPACT" if found[2] == "." else "ISO"
        return {tag: (int(found[1]), int(found[3]), int(found[4]))}
    # "1.2.26" is a version.
    if (found := _NUMERIC.fullmatch(word)) and (found[2] != "." or len(word) >= 8):
        return {"NUMERIC": (int(found[1]), int(found[3]), int(found[4]))}
    if _CLOCK.fullmatch(word):
        return {"CLOCK": True}
    if _DECIMAL.fullmatch(word):
        return {"DECIMAL": float(word)}
    for tag, shape in _SHAPES.items():
        if found := shape.fullmatch(word):
            return {tag: tuple(int(group) for group in found.groups())}
    return {}
