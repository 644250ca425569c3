"""Make someone's sentence fit for a report: no markup, no courtesies, and never cut mid-clause."""

import re
from collections.abc import Iterator

from claims.english.coding_verbs import words
from claims.text import one_line, printable_line

LONGEST_TITLE, _TITLE_WORDS = 100, 18  # characters and words
_CODE = re.compile(r"`[^`\n]+`")
_QUOTED = re.compile(r'`"[\w @.()-]+"`')
_GUARDED = re.compile(r"`[^`\n]+`|\"[^\"\n]+\"|“[^”\n]+”|(?<!\w)\([^()\n]*\)")
_LINK = re.compile(r"!?\[([^\[\]\n]{1,200})\]\((?:[^()\s]|\([^()\s]*\)){1,500}\)")
_EMPHASIS = re.compile(r"(`[^`\n]+`)|\*\*|(?<![\w*])\*(?=\w)|(?<=\w)\*(?![\w*.])")
_PICTURES = re.compile("[\u2600-\u27bf\u2b50\ufe0f\u200d\U0001f000-\U0001faff]")
_ORNAMENTS = re.compile(rf'(`[^`]*`|"[^"]*"|“[^”]*”)|{_PICTURES.pattern}')  # outside quotations
_PICTURE_AS_WORD = re.compile(rf" \([^()]*{_PICTURES.pattern}[^()]*\)")
_FORGE = re.compile(r"https?://[\w.-]+/[\w./-]+?/(?:pull|issues|merge_requests)/(\d+)[\w/#-]*")
_NUMBER_AGAIN = re.compile(r"(#(\d+)\b.{0,80}?)(?: [—–-]|:) #\2\b")  # "PR #7 — " and its address
_NAMES = re.compile(r"`[^`\n]+`|\" [^\"]*\"|(?<![^\s`\"])\S*?(?:[a-z][A-Z]|\w[_./]\w)\S*")
# A path's folders, less the last one if the file has a name that every folder may have.
_FOLDERS = re.compile(
    r"(?<![\w/.:~$}-])@?/?(?:[\w.-]+/)+?(?=[\w.-]+/(?:action|index|main|mod|SKILL|README)\.\w+\b)"
    r"|(?<![\w/.:~$}-])@?/?(?:[\w.-]+/){2,}(?=[\w.-]+\.[a-z]{1,5}\b(?!/))"
)
_LINE_NUMBERS = re.compile(
    r" \((?:lines? |L|:)[\d\s,–-]+\)|(?:,| and) :\d+\b| (?:at|on) lines? \d+(?:[–-]\d+)?\b"
    r"|(?:(?<=\.\w\w)|(?<=\.\w{3})|(?<=\.\w{4})|(?<=ignore)):\d+(?:[-:]\d+)*\b(?![/.]\w)"
)
_MAY_NUMBER_LINES = re.compile(r":\d|lines? \d|\(L\d")
_BRACKETS = re.compile(r'(`[^`]*`|"[^"]*"|“[^”]*”)| \((?:[^()`]|`[^`]*`)*\)')  # outside quotations
# Where a sentence can end early and still be whole and true: what follows only adds to it.
_JOINT = re.compile(
    r" [—–] | - |; |: |, (?:which|so|since|because|matching|making|ensuring|allowing|giving|using"
    r"|including|similar to|while|with|just like|like|as|e\.g\.)\b"
    r"| so that | so (?=it|the|you|we)"
    r"| because | since (?=it|the|they)| by (?=\w+ing\b)| in order to | to (?=ensure|avoid|prevent)"
    r"|, (?=[a-z]{3,}ing (?:the|an?|it|them)\b)"
    r"|, (?:and|then) (?=\w+ed )| in the same way | based on |,? instead of | while (?=\w+ing\b)"
)
_PURPOSE = re.compile(
    r",? (?:rather than|explaining|for which|that \w+s|when|before|after|without|&(?= )"
    r"|and (?:also|then|the|just)|to (?:make|keep|let|allow|include|match))(?= )"
)
_RELATIVE = re.compile(
    r",? (?:that|which|so that|so it|so|to)(?: (?:will|now|it|can|also))*$"
    r"|,? (?:that|which) \w+s$| \w+ing$"
)
_LIST_FOLLOWS = re.compile(r",? (?:(?:with|in|to) the following\b.*|as follows|including|with)$")
_LEADS_ON = re.compile(r"(?i)\b(?:\w+ing|(?:that|which|now|not|it|to) \w+|does this\b.*)$")
# A sentence that ends in one of these before a colon goes on in the list or code beneath it.
_DANGLING = words(
    """a also an and are as at be been by can contains covers displays documents does explains
    following for from has have here in include includes including is it like now of on or prints
    provides reads say says see show shows so that the these this to use uses was way were what
    which than via into will with would means becomes looks works gives adds added changed
    updated implemented created made did done below because but if when where then supports handles
    returns found"""
)


def plain(markdown: str) -> str:
    """One line without emphasis, links, pictures, folders or line numbers. Code spans stay."""
    text = _LINK.sub(r"\1", markdown) if "](" in markdown else markdown
    if "*" in text:
        text = _EMPHASIS.sub(lambda found: found[1] or "", text)
    if '`"' in text:
        text = _CODE.sub(
            lambda code: code[0][1:-1] if _QUOTED.fullmatch(code[0]) else code[0], text
        )
    if "/" in text:
        text = _NUMBER_AGAIN.sub(r"\1", _FORGE.sub(r"#\1", text)) if "://" in text else text
        text = " ".join(_FOLDERS.sub("", its) if "/" in its else its for its in text.split(" "))
    if not text.isascii():
        text = _ORNAMENTS.sub(lambda found: found[1] or "", _PICTURE_AS_WORD.sub("", text))
    text = one_line(text) if text.isprintable() else printable_line(text)
    return _LINE_NUMBERS.sub("", text) if _MAY_NUMBER_LINES.search(text) else text


def capital(text: str) -> str:
    """With a capital, unless it starts with a name from the code: `go-git`, `iOS`."""
    first = text.partition(" ")[0].rstrip(",:")
    return text[0].upper() + text[1:] if first.isalpha() and first.islower() else text


def lower(text: str) -> str:
    first = text.partition(" ")[0].rstrip(",:")
    return text[0].lower() + text[1:] if first.isalpha() and first.istitle() else text


def length(text: str) -> int:
    return text.count(" ") + 1


def outside_code(text: str) -> str:
    return _CODE.sub("X", text) if "`" in text else text


def in_words(text: str) -> str:
    """The text without the names of files, functions and fields."""
    return _NAMES.sub(" ", text)


def closed(sentence: str) -> str:
    """The sentence without its last stop. Empty if it only leads into what follows it.

    "Added a step that will:" gives "Added a step", and "The message will now show:" nothing.
    """
    if not sentence.endswith(":"):
        return sentence.rstrip(".! ")
    text = _RELATIVE.sub("", _LIST_FOLLOWS.sub("", sentence.rstrip(": ")))
    for shorter in (text, *reversed(list(_beginnings(text)))):
        if not dangles(shorter) and not _LEADS_ON.search(shorter):
            return shorter
    return ""


def shortened(text: str, most: int, characters: int = 200) -> str:
    """The sentence, or its longest whole beginning, in at most `most` words. Else empty."""
    return next(shorter_forms(text, most, characters), "")


def shorter_forms(text: str, most: int, characters: int = 200) -> Iterator[str]:
    """The sentence and each of its whole beginnings that fits, the longest first."""
    if length(text) > most or len(text) > characters:
        text = _BRACKETS.sub(r"\1", text)
    if length(text) <= most and len(text) <= characters:
        if not _is_balanced(text):
            return
        yield text
    for head in reversed(list(_beginnings(text))):
        if length(head) <= most and len(head) <= characters and _is_balanced(head):
            yield head


def as_title(text: str) -> str:
    """A title names a subject, so unlike a point it may go without what the subject is for."""
    fitted = shortened(text, _TITLE_WORDS, LONGEST_TITLE)
    if fitted and (len(text) <= LONGEST_TITLE or length(fitted) > 7):
        return fitted
    heads = [fitted, *_beginnings(_BRACKETS.sub(r"\1", text), _PURPOSE)]
    fitting = (head for head in heads if length(head) <= _TITLE_WORDS and _is_balanced(head))
    return max((head for head in fitting if len(head) <= LONGEST_TITLE), key=len, default="")


def _beginnings(text: str, joints: re.Pattern[str] = _JOINT) -> Iterator[str]:
    masked = _GUARDED.sub(lambda found: "x" * len(found[0]), text)
    for joint in joints.finditer(masked):
        head = text[: joint.start()].rstrip(",:; ")
        if length(head) >= 4 and not dangles(head):
            yield head


def dangles(text: str) -> bool:
    return text.rpartition(" ")[2].lower() in _DANGLING


def _is_balanced(text: str) -> bool:
    bare = outside_code(text)
    return "`" not in bare and bare.count('"') % 2 == 0 and bare.count("(") == bare.count(")")
