"""A claim as its owner wrote it, for pages: "Fixed the tap", not "The user fixed the tap."

It needs no tagger and no query, so it also serves claims that earlier rules or a model worded.
"""

import re

from claims.english.markup import plain
from claims.text import one_line

_QUOTED = re.compile(r"The user (?:said|wrote): “(.*)”", re.DOTALL)
_USER = re.compile(r"\b[Tt]he user\b")
_WORD = re.compile(r"[^\W_]+")
# What rewording may add: pronouns, the verbs that agree with them, and contractions spelt out.
_ADDED = re.compile(
    r"the|user|s|and|others|they|them|their|theirs|themselves|am|is|are|was|were|has|have|had|does"
    r"|not|will|would|can"
)
_STEM = 2  # letters that a verb keeps whatever its person: "go", "goes"; "try", "tries"
# The states that a change or a job brings are worded by the rules, so they have no quote to show.
_STATE = re.compile(r"The user (is|lives|works|takes|uses|reports) (?!.*\b(?:they|user)\b)")


def own_words(text: str, quote: str, cue: str = "") -> str:
    """`text`, `quote` and `cue` are the claim's. Another person's claim keeps their name.

    The quote stands in only if it says all that the text says. A cue that the text dropped is
    dropped here too, since "yesterday" would mislead under the day that it names.
    """
    if quoted := _QUOTED.fullmatch(text):
        return quoted[1]
    if not _USER.search(text):
        return text
    written = one_line(plain(quote).text)
    if cue and _says_the_same(text, shorter := _without(cue, written)) and not _is_verb(cue):
        written = shorter
    if _says_the_same(text, written):
        return written[0].upper() + written[1:] if written.split()[0].islower() else written
    if state := _STATE.match(text):
        verb = "am" if state[1] == "is" else state[1].removesuffix("s")
        return f"I {verb} {text[state.end() :]}".replace(" their ", " my ")
    return _first_person(text)


def _first_person(text: str) -> str:
    """Turn back what needs no agreement, where no "they" could still mean the owner."""
    if len(_USER.findall(text)) > 1 or re.search(r"\b(?:they|them|their|and others)\b", text):
        return text
    text = text.replace("The user's ", "My ").replace(" the user's ", " my ")
    return re.sub(
        r"^The user (?=\w+ed\b|(?:was|had|did|will|got|went|made|took|saw)\b)", "I ", text
    )


def _is_verb(cue: str) -> bool:
    """With no time phrase, an anchor's cue is the verb that carried the tense: "I'm"."""
    return not _stems(cue) - {"i", "m", "we", "ve", "re", "n", "t", "d"}


def _without(cue: str, written: str) -> str:
    phrase = re.escape(one_line(cue))
    written = re.sub(rf"(?i)^{phrase}[,:]? (?!was |is )| {phrase}(?![\w'’])", "", written, count=1)
    return written.replace(",,", ",")


def _stems(text: str) -> set[str]:
    said = _WORD.findall(text.lower())
    return {word[: max(_STEM, len(word) - 3)] for word in said if not _ADDED.fullmatch(word)}


def _says_the_same(text: str, written: str) -> bool:
    said = _WORD.findall(written.lower())
    wanted = _stems(text)
    return bool(said) and all(any(word.startswith(stem) for word in said) for stem in wanted)
