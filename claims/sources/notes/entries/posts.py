"""Tell a dated post that records its own days from an essay or a memory.

A diary that is kept as a blog shows itself in its run: the posts come close together, and each
tells what its writer did. Such a post records the days since the one before it. Only earlier posts
count, so that writing the next changes nothing in this one.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from statistics import median_low

from claims.sources.notes.blocks import Block
from claims.sources.notes.front_matter import Fields, split_front_matter
from claims.sources.notes.periods import week_until
from claims.sources.turns import Entry

_OPENING = 3  # paragraphs
_NEIGHBOURS = 3
_WEEK, _LONGEST_STEP = 7, 9  # days; a weekly habit slips by a day or two
_HEAD, _LOOKED_AT = 2_000, 20_000  # bytes of another post: for its date, and for its words
# Acts of the writer's in each word. Diaries have about two in a hundred, and essays under one.
_NARRATES, _MENTIONS_ACTS = 0.012, 0.004
_TODAY = r"(?:today|tonight|this (?:morning|afternoon|evening))"
_DID = (
    r"(?:i|we)(?:['’]ve| have)? (?:(?:\w+ly|also|then|just|all|both) )?(?:\w+[^e\W]ed|went|got|had"
    r"|took|met|made|spent|woke|been|did|saw|ate|left|came|found|put|ran|bought|drove|sat|slept)"
)
_ACT = re.compile(rf"(?i)\b(?:{_DID}|i was|we were)\b")
_THIS_DAY = re.compile(rf"(?i)\b{_TODAY},? (?:{_DID}|was)\b|\b{_DID}\b[^.!?]{{0,80}}\b{_TODAY}\b")
_OF_TODAY = re.compile(r"(?i)today(?:['’]s (?:thoughts|notes|log|work|progress)| i | we |$)")
_READER = re.compile(r"(?i)\byour?\b")
_OF_A_WEEK = re.compile(r"(?i)\bweek(?:ly)?\b")
_LOOKS_BACK = re.compile(
    r"(?i)\b(?:(?:years?|months?|weeks|while|time) (?:ago|back)|back (?:in \d|when)|when i was"
    r"|(?:last|past|this) (?:few |couple of |\w+ )?(?:years?|months?|summer|winter|spring|autumn)"
    r"|(?:in|since|of) (?:19|20)\d\d|growing up|used to|i remember)\b"
)
_OF_A_WORK = re.compile(
    r"(?i)\b(?:reviews?|books?|isbn\d*|rating|tutorials?|guides?|essays?|fiction|memoirs?"
    r"|retrospective)\b"
)
_ISO_DAY = re.compile(r"(?:19|20)\d\d-\d\d-\d\d")
_NO_PART_OF_A_NAME = re.compile(r"[\W\d_]+")


@dataclass(frozen=True, slots=True, order=True)
class _Post:
    day: date
    path: Path


def days_of_post(path: Path, day: date, fields: Fields, blocks: list[Block]) -> Entry | None:
    """The days of which a post that came out on `day` is a record, if it is one."""
    prose = [" ".join(block.text.split()) for block in blocks if not (block.level or block.is_code)]
    opening, text = " ".join(prose[:_OPENING]), " ".join(prose)
    earlier = _posts_before(path, day)
    # An essay has a name of its own. A column, such as "Three good things", keeps one.
    is_column = _name(path) in {_name(post.path) for post in earlier}
    share = _share_of_acts(text)
    mentions_acts = share >= _MENTIONS_ACTS
    if is_column and mentions_acts and _OF_A_WEEK.search(opening):
        return week_until(day)
    if _THIS_DAY.search(opening) or _OF_TODAY.match(fields.get("title", "")):
        return Entry(day, day)
    kinds = (fields.get(name, "") for name in ("title", "layout", "tags", "category", "categories"))
    about = " ".join([_folder(path).name, *fields, *kinds]).replace("_", " ")
    if not mentions_acts or _LOOKS_BACK.search(opening) or _OF_A_WORK.search(about):
        return None
    step = _step([*(post.day for post in earlier), day])
    if not step or _share_of_acts(" ".join([text, *_texts(earlier)])) < _NARRATES:
        return None
    if not is_column and share < _NARRATES:
        return None
    return Entry(day - timedelta(min(step, _WEEK) if step > 1 else 0), day)


def _step(days: list[date]) -> int:
    """How many days the last post of a run may tell of, or 0 if these make no run."""
    gaps = [(later - day).days for day, later in pairwise(sorted(set(days)))]
    step = max(gaps[-1], median_low(gaps)) if len(gaps) > 1 else 0
    return step if step <= _LONGEST_STEP else 0


def _share_of_acts(text: str) -> float:
    """A text that speaks more of its reader than of its writer is advice."""
    acts = len(_ACT.findall(text))
    return acts / (text.count(" ") + 1) if acts >= len(_READER.findall(text)) else 0


def _texts(posts: list[_Post]) -> Iterator[str]:
    for post in posts:
        lines = _head(post.path, _LOOKED_AT)
        yield " ".join(" ".join(lines[split_front_matter(lines)[1] :]).split())


def _posts_before(path: Path, day: date) -> list[_Post]:
    path, folder = path.absolute(), _folder(path)
    pattern = f"*/{path.name}" if path.stem == "index" else f"*{path.suffix}"
    with suppress(OSError):
        posts = _posts_in(folder, pattern, folder.stat().st_mtime_ns)
        at = bisect_left(posts, day, key=lambda post: post.day)
        return [post for post in posts[max(at - _NEIGHBOURS, 0) : at] if post.path != path]
    return []


@lru_cache(maxsize=16)
def _posts_in(folder: Path, pattern: str, _changed: int) -> list[_Post]:
    posts = []
    for path in folder.glob(pattern):
        if path.is_symlink() or not path.is_file():
            continue
        written = _ISO_DAY.search(str(path.relative_to(folder))) or _ISO_DAY.search(
            split_front_matter(_head(path, _HEAD))[0].get("date", "")
        )
        with suppress(ValueError):
            posts += [_Post(date.fromisoformat(written[0]), path)] if written else []
    return sorted(posts)


def _head(path: Path, size: int) -> list[str]:
    with suppress(OSError), path.open("rb") as stream:
        return stream.read(size).decode("utf-8-sig", errors="replace").split("\n")
    return [""]


def _folder(path: Path) -> Path:
    """A post with pictures is often a folder of its own, with its text in `index.md`."""
    folder = path.absolute().parent
    return folder.parent if path.stem == "index" else folder


def _name(path: Path) -> str:
    name = path.absolute().parent.name if path.stem == "index" else path.stem
    return _NO_PART_OF_A_NAME.sub("", name.lower())
