"""A claim as a page words it: what the owner or the agent wrote, where that says it all."""

from claims.english.markup import plain
from claims.english.own_words import own_words
from claims.extract.statement import Topic

_PROSE = (Topic.FACT, Topic.DECISION)


def page_text(text: str, quote: str, cue: str, topic: str, labelled: bool = False) -> str:
    """With `labelled`, the row's label and heading already say who spoke, and in which project."""
    if labelled and topic != Topic.COMMIT and text.endswith(f"“{quote}”"):
        return plain(quote).text or quote
    return own_words(text, quote, cue) if topic in _PROSE else text
