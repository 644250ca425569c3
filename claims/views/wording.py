"""A claim as a page words it: what the owner or the agent wrote, where that says it all."""

from claims.english.own_words import own_words
from claims.extract.statement import Topic

_PROSE = (Topic.FACT, Topic.DECISION)
_AGENT = "The agent "


def page_text(text: str, quote: str, cue: str, topic: str) -> str:
    return own_words(text, quote, cue) if topic in _PROSE else text


def labelled_text(text: str, quote: str, cue: str, topic: str, project: str) -> str:
    """For a row whose label and heading already say who spoke or acted, and in which project.

    "The agent changed api.py in tide." is "Changed api.py", and a quotation is the words alone.
    """
    quoted = quote.rstrip(".")
    if topic != Topic.COMMIT and text.rstrip(".").endswith((f"“{quoted}”", f"“{quote}”")):
        return quoted
    if topic in _PROSE or not text.startswith(_AGENT):
        return page_text(text, quote, cue, topic)
    deed = text.removeprefix(_AGENT).removesuffix(".")
    return deed[:1].upper() + deed[1:].removesuffix(f" in {project.rpartition('/')[2]}")
