"""Keep of a model's title and points only what the turns bear out."""

import json
import re
from dataclasses import dataclass
from typing import Any

from claims.english import names
from claims.english.stems import stem
from claims.extract.model.reply import denies, find_words, text_field
from claims.models import Mention
from claims.store.tombstones import BLANK
from claims.work.pieces import Piece, Point
from claims.work.worded.evidence import MOST_POINTS, Excerpt

_LONGEST_TITLE = 90  # characters
_LONGEST_POINT = 240
_LEAST_QUOTE = 3  # words
_BORNE_OUT = 0.7  # the share of a line's words that must be in the turns
# A number, a name from code or an address: these must be in the turns exactly.
_EXACT = re.compile(r"\w*\d(?:[\w.,]*\w)?|\w+(?:[_./:]+\w+)+|[a-z]+[A-Z]\w*")
_FREE = frozenset(
    map(
        stem,
        names.words(
            "a an the and or of to in on at for with from by as that this it its is are was were "
            "be so now not no when into instead after add fix find found make made change use"
        ),
    )
)


@dataclass(frozen=True, slots=True)
class Worded:
    """Where either is empty, the rules' stands."""

    title: str = ""
    points: tuple[Point, ...] = ()


def check(reply: str, piece: Piece, excerpts: list[Excerpt]) -> Worded:
    try:
        given = json.JSONDecoder().raw_decode(reply, reply.index("{"))[0]
    except (ValueError, RecursionError):
        return Worded()
    title = text_field(given.get("title")).rstrip(".")
    everything = " ".join(excerpt.text for excerpt in excerpts)
    good = len(title.split()) >= 2 and len(title) <= _LONGEST_TITLE and _holds(everything, title)
    items = given.get("points")
    items = items[:MOST_POINTS] if isinstance(items, list) else []
    points = [_point(item, excerpts) for item in items]
    kept = tuple(dict.fromkeys(point for point in points if point))
    # They replace the rules' points, so they must be sound, and tell of as much.
    days = {point.day for point in piece.points}
    enough = len(kept) >= min(2, len(piece.points)) and days <= {point.day for point in kept}
    return Worded(title if good else "", kept if enough and all(points) else ())


def _point(item: Any, excerpts: list[Excerpt]) -> Point | None:
    """A prompt or a plan shows what was wanted, not what was done, so neither can be cited."""
    fields = item if isinstance(item, dict) else {}
    text, quote = text_field(fields.get("text")), text_field(fields.get("quote")).strip('"“”.… ')
    if len(quote.split()) < _LEAST_QUOTE or not 10 < len(text) <= _LONGEST_POINT:
        return None
    numbered = sorted(enumerate(excerpts, 1), key=lambda each: each[0] != fields.get("turn"))
    for _, excerpt in numbered:
        span = find_words(quote, excerpt.text, 0, len(excerpt.text))
        if not span or excerpt.kind in ("prompt", "plan"):
            continue
        # From the start of its sentence, or "run the tests" could be cut from "did not run…".
        opening = max(excerpt.text.rfind(end, 0, span[0]) for end in (". ", "\n", ", ")) + 1
        if _holds(excerpt.text, text) and denies(text) == denies(excerpt.text[opening : span[1]]):
            mentions = Mention.objects.filter(
                turn__key=excerpt.key, start__lt=span[1], end__gt=span[0]
            )
            claims = tuple(str(mention.claim_id) for mention in mentions.order_by("start"))
            return Point(text, excerpt.day, claims, excerpt.session, excerpt.key)
    return None


def _holds(turns: str, line: str) -> bool:
    """ "Cut the latency to 22 ms" needs "22", and most of "cut", "latency" and "ms"."""
    if BLANK in line:
        return False
    if not all(find_words(word, turns, 0, len(turns)) for word in _EXACT.findall(line)):
        return False
    said = {*map(stem, names.words(line))} - _FREE
    known = {*map(stem, names.words(turns))}
    return bool(said) and len(said & known) >= _BORNE_OUT * len(said)
