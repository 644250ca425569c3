"""What a closing reply says is left to do, in its own words."""

import re
from collections.abc import Iterator
from dataclasses import replace

from claims.work.telling.episodes import Episode
from claims.work.telling.left_open.signs import (
    LISTED,
    OPEN_HEADING,
    PHRASED,
    SEVERE,
    chance_of,
    signs_of,
)
from claims.work.telling.part import Kind, Line, Part
from claims.work.telling.replies.outline import Sentence
from claims.work.telling.replies.phrases import substance
from claims.work.telling.wording import capital, closed, length, lower, outside_code, shortened

_LIKELY, _IF_PHRASED = 0.4, 0.05  # the least chance
_IF_LISTED = 0.6  # the chance of an item under "Next steps"
_IF_EARLIER = 0.15  # more, in a reply that is not the last
_BRIEF, _LONGEST = 16, 28  # words
_UNPUSHED = re.compile(
    r"(?i)(?:\bnot|n['’]t) (?:yet )?(?:been )?push|\bunpushed\b|\bready (?:to|for) `?(?:git )?push"
    r"|\bpush (?:it )?when(?:ever)?\b|\b(?:want me to|shall i|i can) push\b|\bpush and deploy\b"
    r"|\bahead of `?origin\b|\b(?:without|nothing(?: was)?) push|`git push\b[^`]*`"
)
_READY = re.compile(
    r"(?i)(?:(?:(?!not )[^\s,:;]+ ){1,7}?(?:is|are) (?:\w+ and |now )?)?ready (?:to|for) (?:your )?"
    r"(?:merge|review|push|commit|post|publish|deploy)(?:(?:/| and )\w+)?(?=[.!]*$| when| [—–-] )"
)
_WHEN_READY = re.compile(r",? when(?:ever)? you(?: are|['’]re)\b.*")
_NEW_REQUEST = re.compile(r"\b(?:open|create) (?:an?|the) PR\b")
_UNCOMMITTED = re.compile(r"(?i)(?:\bnot|n['’]t|nothing was) (?:yet |been )*committed\b")
_INLINE_LIST = re.compile(r"([^:]{4,60}): (?=.{12})")  # "Outstanding for you: the hail sensor"
# The agent offers, waits to be told, or says what it does next.
_TALK = re.compile(
    r"(?i)(?:let me|tell me|say the word|I can|you can always|please review|I(?:['’]m| am) in plan"
    r"|now I|(?:if|unless|once|when) you(?:['’]\w+)? (?:want|like|prefer|need|still))\b"
)
_SIGN_OFF = re.compile(
    r"(?i)(?: [—–-]|[;,]) (?:so |and |but )?(?:just )?(?:let me know|say the word|tell me|happy to"
    r"|want me to|ready when|if you(?: want|['’]d like))\b.*"
)
_PRIORITY = re.compile(r"\[P[0-2]\] ")  # how Codex marks what a review wants mended
_VAGUE = re.compile(r"(?i)(?:it|this|that|they|these|those|there|here|both|otherwise|nothing)\b")
_LEAD_IN = re.compile(r"(?i)(?:(?:and|but|also|so|yes|note|however)[,:]? )+|\[ \] |It (?=still )")
_LAST_CLAUSE = re.compile(r", (?:so|but) | — |; ")


def remarks_in(episode: Episode, part: Part, last: bool) -> Iterator[Line]:
    """`last` says whether no reply follows."""
    reply = episode.reply
    assert reply
    for sentence in episode.sentences:
        if chore := _chore(sentence, episode, part, last):
            yield episode.line(chore, Kind.UNPUSHED, 1.4, reply, sentence.span)
        elif finding := _PRIORITY.match(sentence.text):
            text = shortened(closed(sentence.text[finding.end() :]), 20)
            yield episode.line(text, Kind.FINDING, 2.3 * bool(text), reply, sentence.span)
        else:
            sentence = with_its_label(sentence)
            for text in wordings(sentence):
                if odds := _likely(signs_of(text, sentence, episode), last):
                    weight = round(1 + 1.4 * odds, 3)
                    yield episode.line(capital(text), Kind.DEED, weight, reply, sentence.span)
                    break


def _likely(signs: set[str], last: bool) -> float:
    """Its chance, or 0 if that is too small. The plainer a sentence says so, the less it needs."""
    if LISTED in signs:
        return _IF_LISTED  # the same for all, so that they keep their order
    least = (_IF_PHRASED if PHRASED in signs else _LIKELY) + (0 if last else _IF_EARLIER)
    return odds if (odds := chance_of(signs)) >= least else 0


def with_its_label(sentence: Sentence) -> Sentence:
    inline = None if sentence.label else _INLINE_LIST.match(sentence.text)
    if inline and OPEN_HEADING.match(inline[1]):
        return replace(sentence, label=inline[1], text=sentence.text[inline.end() :])
    return sentence


def wordings(sentence: Sentence) -> list[str]:
    """Its forms that can stand alone: a short beginning, its last clause, or more of it."""
    text, label = closed(_SIGN_OFF.sub("", sentence.text)), sentence.label
    if sentence.is_heading or outside_code(text).endswith("?") or _TALK.match(text):
        return []
    if label and not (OPEN_HEADING.match(label) or SEVERE.match(label)):
        text = f"{label}: {lower(text.removeprefix('[ ] '))}"
    # "This takes effect later, so the asset is worth a check"
    whole, clause = (_without_lead_in(its) for its in (text, _LAST_CLAUSE.split(text)[-1]))
    clause = shortened(clause, _LONGEST) if length(clause) > 4 else ""
    forms = [shortened(whole, _BRIEF), clause, shortened(whole, _LONGEST)]
    sound = (its for its in forms if not (_VAGUE.match(its) or _TALK.match(its)))
    return [its for its in dict.fromkeys(sound) if substance(its) > 1]


def _without_lead_in(text: str) -> str:
    return text[lead.end() :] if (lead := _LEAD_IN.match(text)) else text


def _chore(sentence: Sentence, episode: Episode, part: Part, last: bool) -> str:
    """Work that only waits to be committed, pushed or merged."""
    is_unpushed = part.commits and part.pushed < part.commits[-1].line.at
    if is_unpushed and _UNPUSHED.search(sentence.text):
        if sentence.text.startswith("Ready"):
            return shortened(closed(_WHEN_READY.sub("", sentence.text)), 12) or "Not pushed yet"
        numbers = part.open_requests
        if numbers and not _NEW_REQUEST.search(sentence.text):
            return f"Push the last commits to PR #{numbers[-1]}"
        return "Not pushed yet"
    # Changes that are simply not committed are the rule. They are news beside earlier commits.
    is_uncommitted = last and episode.files and part.commits and not episode.acts
    if is_uncommitted and _UNCOMMITTED.search(outside_code(sentence.text)):
        return "Not committed yet"
    # "PR #7 is ready to merge whenever you are" gives "PR #7 is ready to merge".
    ready = _READY.match(sentence.text) if last and not sentence.is_heading else None
    return capital(ready[0]) if ready and not _VAGUE.match(sentence.text) else ""
