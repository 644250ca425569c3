"""Find the sentences of a text, leaving out what its author pasted or quoted."""

import re
from collections.abc import Iterator, Sequence

from claims.dating.lexicon import ABBREVIATIONS
from claims.english.word_classes import words

Span = tuple[int, int]

_LINE = re.compile(r"[^\n\r\u2028\u2029]*(?:\r\n|[\n\r\u2028\u2029]|\Z)")
_FENCE = re.compile(r"\s*(`{3,}|~{3,}|\$\$(?=\s*$))[^`]*$")
_BLOCK_TAG = re.compile(
    r"<(pasted_content|system-reminder|pre|script|style|blockquote)\b[^<>]{0,200}>|<!--"
)
_MARKER = re.compile(r"\s*(?:(?:[-*+•–]|\(?\d{1,3}[.)])\s+)?(?:\[[ xX-]\]\s+)?")
_LAUGH = r"(?:(?<=\.\.|.…)(?i:lol|lmao|j/k|(?:h[ae]){2,}h?)[.!]*)?"  # "That was fun...LOL"
_STOP = re.compile(r"[.!?…。！？]+" + _LAUGH + r"[\"'”’)\]*_]*(?:\s+|$)|[。！？]|`[^`\n]{1,300}`")
_LAST_WORD = re.compile(r"[\w.-]{1,12}$")
_ENDS_IN_A_NAME = re.compile(r"[a-z] [A-Z]\w+$")
_SYMBOL = re.compile(r"[{}=;<>|\\]")
_ENUMERATION = re.compile(r"[:,] 1\. [^.\n]{1,80}[,;] 2\. ")  # "three: 1. Flour, 2. Eggs"
_NEW_BLOCK = re.compile(r"\n\s*(?:\n|[-*+•] )")
_RUNNING_TEXT = re.compile(r"[a-z)][.!?] +[A-Z]")
_OPENS_AN_ITEM = re.compile(r"[A-Z][a-z]+(?:ed|ing)\b|[A-Z][\w' ]{1,20}:")
# For where there is no tagger to ask.
TELLS_OF_AN_ACT = re.compile(
    r"(?i)\W*(?:(?:i|we) )?(?:\w+ly )?(?:\w\w+[^e\W]ed|went|got|had|did|made|took|met|spent|wrote"
    r"|ran|saw|found|began|built|sent|bought|spoke|swept|ate|slept|drove|paid) "
)
_WIDEST_WRAP = 125  # no editor wraps later
_WRAPPED_LINE = 55  # a shorter line was broken by its author, not by an editor

# Lines that nobody said. Each has a name, a pattern for the line's start and an example.
NOT_PROSE = (
    ("quotation", r"\s*>", "> I moved to Oslo"),
    ("heading", r"\s{0,3}#{1,6}\s", "## Notes from today"),
    ("table", r"\s*\|", "| I | ran |"),
    ("shell", r"\s*(?:[$%❯]\s|\w+@[\w.-]+:|\[\w+@[^\]]{1,80}\][$#])", "$ make test"),
    (
        "stamped log",
        r"\s*\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ]|[A-Z][a-z]{2} {1,2}\d\d? )?\d\d:\d\d:\d\d",
        "2026-10-06 03:14:07 I restarted the worker",
    ),
    (
        "levelled log",
        r"[\s\d:.,TZ/\[-]{0,40}(?:ERROR|WARN(?:ING)?|INFO|DEBUG|TRACE|FATAL|FAIL(?:ED)?|PASSED)\b"
        r"|\s*\S{1,80} +\[?(?:ERROR|WARN(?:ING)?|INFO|DEBUG)[:\]]",
        "[INFO] Started the server",
    ),
    (
        "traceback",
        r"\s*(?:Traceback \(|File \"|at \S+ ?\(|[\w.]{0,80}(?:Error|Exception)(?::|$)|E {3})",
        "KeyError: the key was missing",
    ),
    (
        "compiler",
        r"\s*(?:(?:error|warning|fatal)(?:\[\w+\])?:|npm (?:ERR|WARN)|\S{1,200}:\d+:\d*:? )",
        "error: the build failed",
    ),
    (
        "command",
        r"\s*(?:sudo|(?:pip3?|conda|npm|yarn|brew|apt(?:-get)?|cargo|docker|git|kubectl)"
        r" (?:install|activate|run|build|clone|checkout|add|get|apply|exec)|cd|ls|mkdir|rm|ssh)"
        r"(?! .{0,200}\b(?:the|is|was|to|and|failed|works?|worked)\b) [^\n]{1,300}(?<![.!?])$",
        "pip install heron",
    ),
    ("notice", r"\W*(?:Copyright|©) (?:\(c\) |© )?\d{4}", "Copyright 2026 the authors"),
    ("listing", r"[-dl](?:[-r][-w][-xst]){3}", "drwxr-xr-x 2 sam staff 64 Feb 28 11:17 made"),
    (
        "link definition",
        r"\s{0,3}\[[^\]\n]{1,200}\]: +(?:\S+$|[#<.]|http)|\s*file:\S",
        "[a]: ../a.md",
    ),
    ("diff", r"(?:diff --git|@@ |\+\+\+ |--- \S|index \w+\.\.)", "@@ -1 +1 @@ it was"),
    (
        "code",
        r"\s*(?:(?:def|class|function|func|fn) \w+ ?[(:]|(?:const|let|var) \w+ ?[=:]|#include"
        r"|import [\w.]+\s*$|from [\w.]+ import |[\w.\[\]]{1,80} ?[+:]?= |[{}]|\[[{\"]|//|/\*"
        r"|\"[\w-]+\": |</?\w[^<>]{0,200}>\s*$|(?:SELECT|INSERT|UPDATE|CREATE) )",
        "total = price * count",
    ),
)
_NOT_PROSE = re.compile("|".join(f"(?:{pattern})" for _, pattern, _ in NOT_PROSE))

# Output that may open like prose: the date command's stamp, or a row of counts.
_OUTPUT = re.compile(
    r":\d\d:\d\d (?:[A-Z]{2,5} )?\d{4}\b|(?:[:=] ?\d[\d.]* ?[,;|] ?[\w -]{1,30}){3}"
)
_QUOTATION = re.compile(
    r'(?<![\w"])"(?=\S)[^"]{1,600}(?<=\S)"(?!\w)|“[^“”]{1,600}”|(?<=\w )\([^()]{1,300}\)'
)

_TITLES = frozenset(["mr", "mrs", "ms", "dr", "prof", "st", "mt", "rs", "vs", "e.g", "i.e", "cf"])
# These end a sentence only when a capital follows.
_SHORTENED = ABBREVIATIONS | words(
    """etc al approx inc ltd co corp jr sr no a.m p.m u.s u.k ph.d w.r.t sq ft esp incl dept appt
    est ave rd"""
)
_UNFINISHED = words(
    "the a an and to of my with in at for on our from that been has have were by or"
)
_OPENERS = words(
    """i the it we my our she he they this that if then but and so a in on can what how yesterday
    today last next now also please"""
)
_CLOCK = r"\d\d?:\d\d(?: ?[AaPp][Mm])?"
# The time at which a line was logged: "07:10-07:40 Took a shower". "14:00 Dentist" keeps its own.
CLOCK_STAMP = re.compile(
    rf"{_CLOCK}(?:(?: ?[-–] ?| to ){_CLOCK})?:?(?: [-–—])? +"
    r"(?![AaPp]\.?[Mm]\b)(?=\S+ \S|\w+ed\b)"
)
_STOP_START = re.compile(r"[.!?…。！？`](?<![.!?…]{2})")  # `re` finds a leading class quickly


def split_sentences(text: str, whole: Sequence[Span] = ()) -> list[Span]:
    """Offsets of each sentence, without its bullet or checkbox. None ends inside a `whole`."""
    inside = {at for start, end in whole for at in range(start + 1, end)}
    return [
        span
        for start, end in _passages(text, inside)
        for span in _sentences(text, start, end, inside)
    ]


def quotations(text: str) -> list[Span]:
    """What stands in quotation marks, or in brackets within a sentence, and in one paragraph."""
    found = _QUOTATION.finditer(text) if '"' in text or "“" in text or "(" in text else ()
    return [each.span() for each in found if not _NEW_BLOCK.search(each[0])]


def is_open_checkbox(text: str, start: int) -> bool:
    """Whether the sentence at `start` is on a line that is still to be done."""
    lead = text[max(0, start - 400) : start].rpartition("\n")[2]
    marker = _MARKER.match(lead) if "[" in lead else None
    return bool(marker) and ("[ ]" in marker[0] or "[-]" in marker[0])  # type: ignore[index]


def _blank_blocks(text: str) -> str:
    """Overwrite pasted blocks with line breaks, which keeps every offset."""
    parts, position = [], 0
    while opening := _BLOCK_TAG.search(text, position):
        closer = f"</{opening[1]}" if opening[1] else "--"
        close = text.find(closer + ("" if opening[1] else ">"), opening.end())
        end = len(text) if close < 0 else text.find(">", close) + 1 or len(text)
        parts += [text[position : opening.start()], "\n" + " " * (end - opening.start() - 2), "\n"]
        position = end
    return "".join([*parts, text[position:]])


def _prose_lines(text: str) -> Iterator[tuple[int, int, bool]]:
    """Each line of prose, and whether it may continue the line above."""
    fence, follows_prose, quoting = "", False, False
    for match in _LINE.finditer(_blank_blocks(text) if "<" in text else text):
        line = match[0].rstrip()
        # A quotation that was cut in mid-sentence goes on, though its next line has no ">".
        quoting = line.lstrip().startswith(">") or (quoting and line.lstrip()[:1].islower())
        if not line or (quoting and not fence):
            follows_prose, quoting = False, quoting and not line.endswith((".", "?", "!"))
            continue
        if mark := _FENCE.match(line):
            fence = "" if fence and mark[1].startswith(fence) else fence or mark[1]
        marker = _MARKER.match(line)
        lead = marker[0] if marker else ""
        indented = not lead.strip() and lead.startswith(("    ", "\t")) and not follows_prose
        if mark or fence or indented or _NOT_PROSE.match(line) or _is_symbols(line):
            follows_prose = False
            continue
        yield (
            match.start() + len(lead),
            match.start() + len(line),
            follows_prose > bool(lead.strip()),
        )
        follows_prose = True


def _is_symbols(line: str) -> bool:
    return (
        line.endswith(("{", ");", "};"))
        or (line.count(":") + line.count("=") > 1 and bool(_OUTPUT.search(line)))
        or len(_SYMBOL.findall(line)) * 8 > len(line)
    )


def _passages(text: str, inside: set[int]) -> list[Span]:
    """Lines, with those that an editor wrapped joined again."""
    passages: list[Span] = []
    above, joined = "", False
    flows = "\n" in text and text.rstrip()[-1:] in ".!?" and bool(_RUNNING_TEXT.search(text))
    for start, end, may_continue in _prose_lines(text):
        line = text[start:end]
        capitals = bool(passages) and text[passages[-1][0]].isupper()
        joined = may_continue and (
            start in inside or _runs_on(above, line, flows, capitals, joined)
        )
        if joined:
            passages[-1] = (passages[-1][0], end)
        else:
            passages.append((start, end))
        above = line
    return passages


def _runs_on(above: str, line: str, flows: bool, capitals: bool, follows_a_wrap: bool) -> bool:
    """Whether a line goes on from the one above. `flows` is true of a paragraph of sentences,
    and `capitals` of a writer who opens sentences with one, so that a small letter opens none.

    "…to meet" and "Sam at the depot." are one sentence. "Fixed the tap" and "Painted" are two.
    """
    if above.endswith(",") or above.rpartition(" ")[2] in _UNFINISHED:
        return True
    unended = capitals and above[-1] not in ".!?:" and above.count(" ") > 1
    if unended and line[:1].islower() and not TELLS_OF_AN_ACT.match(line):
        return True
    if _OPENS_AN_ITEM.match(line) or (line[:1].isupper() and "/" in above.rpartition(" ")[2]):
        return False
    # A wrapped line looks short once the address of a link in it is gone.
    shortest = _WRAPPED_LINE - 15 * (flows - line[:1].isupper())
    fits = len(above) >= shortest and (len(above) <= _WIDEST_WRAP or not line[:1].isupper())
    return fits or (follows_a_wrap and above[-1:].isalpha())


def _sentences(text: str, start: int, end: int, inside: set[int]) -> Iterator[Span]:
    position = start
    while stop := _next_stop(text, position, end):
        position = stop.end()
        close = stop.start() + len(stop[0].rstrip())
        if stop[0][0] != "`" and close not in inside and _ends_sentence(text, stop, end):
            yield start, close
            start = position
    if text[start:end].strip():
        yield start, end


def _next_stop(text: str, position: int, end: int) -> re.Match[str] | None:
    # Trying each run of dots once keeps a line of dots linear.
    for mark in _STOP_START.finditer(text, position, end):
        if stop := _STOP.match(text, mark.start(), end):
            return stop
    return None


def _ends_sentence(text: str, stop: re.Match[str], end: int) -> bool:
    if stop.end() >= end:
        return True
    following = text[stop.end()]
    if stop[0].rstrip()[-1] in '"”)' and following.islower():
        return False
    if stop[0].rstrip() != ".":
        return not _goes_on_after(text, stop)
    last = _LAST_WORD.search(text[max(0, stop.start() - 12) : stop.start()])
    word = last[0] if last else ""
    if len(word) == 1 and _ENUMERATION.search(text[max(0, stop.start() - 200) : stop.end() + 200]):
        return not word.isdigit()
    if word.lower() in _TITLES or (len(word) == 1 and word.isupper() and _is_initial(text, stop)):
        return False
    return following.isupper() or word.lower() not in _SHORTENED


def _goes_on_after(text: str, stop: re.Match[str]) -> bool:
    """True of the marks in "I watched Mamma Mia! with Sam" and "It is… much the same"."""
    following = text[stop.end() : stop.end() + 12].split()[0].partition("'")[0].rstrip(",")
    before = text[max(0, stop.start() - 200) : stop.start()].rpartition("\n")[2]
    is_in_a_name = stop[0][0] == "!" and _ENDS_IN_A_NAME.search(before)
    trails = stop[0][0] in ".…" and before.rpartition(" ")[2] in _UNFINISHED | {"is", "was", "are"}
    return bool(is_in_a_name or trails) and following.islower() and following not in _OPENERS


def _is_initial(text: str, stop: re.Match[str]) -> bool:
    """Tell "J. Smith" from "plan B. The rest"."""
    following = text[stop.end() : stop.end() + 12].split()[0].partition("'")[0].rstrip(",")
    return following.lower() not in _OPENERS
