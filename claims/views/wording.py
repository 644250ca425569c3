"""A claim as a page words it: what the owner or the agent wrote, where that says it all."""

import re

from claims.english.own_words import own_words
from claims.extract.statement import Topic

_PROSE = (Topic.FACT, Topic.DECISION)
_DOER = re.compile(r"The (?:agent |(user) (?=\w+ed\b|ran\b))")


def page_text(text: str, quote: str, cue: str, topic: str) -> str:
    return own_words(text, quote, cue) if topic in _PROSE else text


def labelled_text(text: str, quote: str, cue: str, topic: str, project: str) -> str:
    """For a row whose label and heading already say who spoke or acted, and in which project.

    "The agent changed api.py in tide." is "Changed api.py", and a quotation is the words alone.
    """
    quoted = quote.rstrip(".")
    if topic != Topic.COMMIT and text.rstrip(".").endswith((f"“{quoted}”", f"“{quote}”")):
        return quoted
    if topic in _PROSE or not (doer := _DOER.match(text)):
        return page_text(text, quote, cue, topic)
    deed = _without_project(text[doer.end() :].removesuffix("."), project.rpartition("/")[2])
    return f"You {deed}" if doer[1] else deed[:1].upper() + deed[1:]


def _without_project(deed: str, name: str) -> str:
    """ "ran pytest in tide, and it passed" loses "in tide". Quoted words are left alone."""
    if f" in {name}" not in deed:
        return deed
    return re.sub(rf'("[^"]*"|“[^”]*”)|,? in {re.escape(name)}(?=$|[,:;])', r"\1", deed)
