"""The chance that a sentence of a closing reply tells of something left to do.

It is a logistic regression on the sentence's words, its place and a few stock phrases;
docs/work.md says how it was fitted.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from claims.english.coding_verbs import words
from claims.work.telling.episodes import Episode
from claims.work.telling.replies.outline import Sentence
from claims.work.telling.replies.phrases import deed_in, is_routine
from claims.work.telling.wording import outside_code
from claims.work.telling.worth.weights import chance, read_weights

# Ways to say that something remains, each with an example, which names it in `weights.tsv`.
REMAINS = (
    (
        r"(?:^|\b(?:is|are|am|still) )blocked (?:by|on)\b|\bwaiting (?:for|on) (?!you)",
        "Blocked by a missing token",
    ),
    (
        r"\bstill (?:needs?|to do|open|missing|fail\w*|pending|broken|watching)\b|\bnot yet\b"
        r"|\b(?:still|left|remains?) (?:to|open|pending|outstanding|running)\b"
        r"|\b(?:still|left|remains?) un(?:answered|resolved|fixed|checked|addressed|done)\b"
        r"|\bleft .{4,40} unchecked\b|\b(?:only|one) (?:\w+ ){1,2}(?:left|remaining) is\b"
        r"|\bthe (?:one |only |last )?(?:remaining|open) (?:piece|task|item|step|blocker)\b"
        r"|(?:\bnot|n['’]t)(?: been)? (?:\w+ ){1,6}yet\b",
        "The importer still needs a test",
    ),
    (
        r"(?:\ba|\bas|\bfor|\bgreat|\bgood) follow-?up\b"
        r"|\b(?:can|could|will) \w+ (?!it\b).{8,60}\blater\b",
        "Removing the shims is a good follow-up",
    ),
    (
        r"\byou(?:['’]ll| will| still| also| just)* (?:need|have) to\b|\bneeds? to be \w+(?:ed|t)\b"
        r"|\b(?:will|['’]ll) need (?!to\b)|\bneeded (?:to|before)\b|\bneeds? (?:your|an? manual)\b"
        r"|\bneeds? a (?:restart|rebuild|redeploy)\b|\b(?:don['’]t forget|remember) to\b"
        r"|\bto (?:address|fix|resolve|decide) before\b|^to (?:finish|complete) "
        r"|^(?:once|after) .{3,60}\b(?:merge[sd]?|lands|released|deployed),",
        "You'll need to unwrap the links by hand",
    ),
    (
        r"\b(?:push|commit|merge|deploy)\b.{0,40}\b(?:re-?run|retry|try again)\b"
        r"|\bworth (?:validating|watching|checking|verifying|testing)\b",
        "Worth checking the asset on the next release",
    ),
    (
        r"\b(?:could not|couldn['’]t|was unable to|wasn['’]t able to)"
        r" (?:run|test|verify|validate|push|complete)\b"
        r"|\b(?:did not|didn['’]t|haven['’]t) (?:do was )?(?:run|test) the\b"
        r"|\b(?:untested|unverified|not (?:been )?(?:tested|verified)|(?:was|were) not run)\b",
        "I couldn't run the browser tests",
    ),
)
_REMAINS = {example: re.compile(pattern, re.IGNORECASE) for pattern, example in REMAINS}
_TELLTALES = words(
    """blocked waiting still yet remain left follow later need have re-run rerun retry again worth
    merge lands released deployed not n't n’t unable untested unverified open remember
    before finish complete"""
)
OPEN_HEADING = re.compile(
    r"(?i)(?:(?:the|one|two|three|some|suggested|recommended|known|what(?:['’]s| is)?) )*"
    r"(?:next(?: steps?| up)?|remaining(?: \w+){0,2}|remains|still \w+(?: \w+)?|to.?dos?"
    r"|outstanding|follow.?ups?|not (?:yet )?(?:done|addressed|fixed|verified|tested)"
    r"|(?:[\w-]+[ -]){0,3}open (?:items?|questions?)(?: .*)?|open|next (?:wave|phase)"
    r"|things (?:for you|need your \w+)|required setup"
    r"|loose ends?|(?:things? )?left(?: to do)?|known (?:issues|gaps)|deferred(?: \w+)?"
    r"|(?:\d+ )?pending(?: items?)?|blockers?"
    r"|before (?:merging|you \w+)|manual steps?|action (?:items?|required|needed)"
    r"|you(?:['’]ll| will| still)* need to(?: do)?)(?: (?:for|on|from) (?:you|when).*| \(.*\))?$"
)
SEVERE = re.compile(r"(?i)(?:high|medium|critical|blocking|required|must.fix)(?: \w+)?$")
_CHANGES = re.compile(r"(?i)\b(?:change[sd]|fixe[sd]|added|before|why|options?|findings)\b")
LISTED, PHRASED = "under a heading of open work", "has a stock phrase"
_WORD = re.compile(r"[a-z]+")
_NOT_WORDS = ((re.compile(r"`[^`]*`|https?://\S+"), " code "), (re.compile(r"\d[\w.]*"), " num "))
WEIGHTS = read_weights(Path(__file__).with_name("weights.tsv"))["left open"]


def chance_of(signs: set[str]) -> float:
    return chance(sum(WEIGHTS.get(sign, 0) for sign in sorted(signs)))


def signs_of(text: str, sentence: Sentence, episode: Episode) -> set[str]:
    """`text` is the sentence, or the part of it that would be shown."""
    said, after = _words(text), episode.sentences[-1].at - sentence.at
    above = (sentence.heading, sentence.lead.rstrip(":")) if sentence.opens else ()
    is_item = bool(sentence.depth == 1 or sentence.label or not sentence.place)
    is_change = sentence.depth and _CHANGES.search(sentence.heading + sentence.lead)
    phrases = [] if is_change or sentence.depth > 1 else list(_phrases(outside_code(text)))
    facts = {
        "any": True,
        PHRASED: bool(phrases),
        LISTED: is_item and any(map(OPEN_HEADING.match, (sentence.label, *above))),
        "a grave finding": is_item
        and not episode.files
        and any(map(SEVERE.match, (sentence.label, *above))),
        "among changes": is_change,
        "a deed": deed_in(text),
        "routine": is_routine(text),
        "in a list": sentence.depth,
        "in a list within a list": sentence.depth > 1,
        "opens its line": sentence.opens,
        "opens its section": not sentence.place,
        "opens the reply": not sentence.at,
        "last": not after,
        "in the last three": after < 3,
        "in the last eight": after < 8,
        "short": len(said) < 5,
        "long": len(said) > 14,
        "after changes": episode.files,
        "after a commit": episode.acts,
        "after no call": not episode.calls,
    }
    return {
        *(name for name, holds in facts.items() if holds),
        *(f"like: {example}" for example in phrases),
        *(f"says: {word}" for word in said),
        *(f"says: {first} {second}" for first, second in pairwise(("^", *said))),
        *(f"under: {word}" for word in _words(" ".join((sentence.label, *above)))),
    }


def _words(text: str) -> list[str]:
    for pattern, word in _NOT_WORDS:
        text = pattern.sub(word, text)
    text = text.lower().replace("’", "'").replace("n't", " not").replace("'ll", " will")
    return _WORD.findall(text)


def _phrases(text: str) -> Iterator[str]:
    """Most sentences fail a quick test."""
    lowered = text.lower()
    if any(word in lowered for word in _TELLTALES):
        yield from (example for example, phrase in _REMAINS.items() if phrase.search(text))
