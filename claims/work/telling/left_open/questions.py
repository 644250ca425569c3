"""A choice or an offer with which the last reply ends, and that got no answer."""

import re
from collections.abc import Iterator

from claims.work.telling.episodes import Episode
from claims.work.telling.part import Kind, Line, Part
from claims.work.telling.prompts import offer_in
from claims.work.telling.replies.phrases import substance
from claims.work.telling.wording import closed, lower, shortened

_CHOICE = re.compile(r"(?:Should|Which|How should) ")
_OFFERS = re.compile(r"Would you like me|Want me|Is there|Was |Did |Does ")
_ONLY_LOOKS = re.compile(r"(?:Push|Commit|Explain|Show|Turn|Look|Dig|Check|Read|Examine|Walk)\b")
_OPTION = re.compile(r"(?:: )?Option [A-D1-4](?: \(\w+\))?(?::| [—–-]) (.+?)(?: \(.*)?$")


def questions_in(episode: Episode, part: Part) -> list[Line]:
    return _to_decide(episode) or [*_offered(episode, part)] or _unanswered(episode)


def _to_decide(episode: Episode) -> list[Line]:
    """The last reply lays out options and asks which, and no answer came."""
    assert episode.reply
    sentences = episode.sentences
    if episode.files or not any(its.text.endswith("?") for its in sentences[-3:]):
        return []
    named = (its.text if its.is_heading else f"{its.label}: {its.text}" for its in sentences)
    options = [shortened(closed(found[1]), 10) for its in named if (found := _OPTION.match(its))]
    if not options:  # "The fix is to either:" above a list
        items = (its for its in sentences[-7:] if its.opens and its.lead.endswith("either:"))
        options = [shortened(closed(its.text.removeprefix("Or ")), 12) for its in items]
    if not 1 < len(options) < 5 or not all(options):
        return []
    text = f"To decide: {'; or '.join(map(lower, options))}"
    return [episode.line(text, Kind.ASKED, 1.9, episode.reply, sentences[-1].span)]


def _offered(episode: Episode, part: Part) -> Iterator[Line]:
    """An offer that got no answer is open if it is the fix itself, or the rest of the work."""
    assert episode.reply
    offer = offer_in(episode.sentences)
    if offer is None or _ONLY_LOOKS.match(offer.text):
        return
    rest = re.search(r"\b(?:remaining|rest of|follow-up)\b", offer.text)
    named = offer.is_task and (rest or not (episode.files or episode.acts))
    # Beneath the title of a diagnosis, "the fix" needs no other words.
    if named or (not part.files and re.search(r"\b(?:[Ff]ix|[Ii]mplement)\b", offer.text)):
        text = f"Proposed: {lower(offer.text)}"
        yield episode.line(text, Kind.ASKED, 1.2, episode.reply, offer.span)


def _unanswered(episode: Episode) -> list[Line]:
    """The last reply ends on a question that names what it is about, after no change was made."""
    assert episode.reply
    for sentence in episode.sentences[-1:]:
        text = shortened(sentence.text, 26)
        is_choice = _CHOICE.match(text) or (" or " in text and not _OFFERS.match(text))
        if text.endswith("?") and is_choice and substance(text) > 3 and not episode.files:
            text = f"To decide: {lower(text)}"
            return [episode.line(text, Kind.ASKED, 1.2, episode.reply, sentence.span)]
    return []
