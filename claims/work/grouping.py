"""Join parts into pieces: by what ties them, and then by the owner's edits."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from claims.models.work import WorkEdit
from claims.work.telling.part import Part

_DAY = 24 * 60 * 60
# How long after one part a later one with the same tie still continues it. Names are used again.
_LASTS = {"branch": 21 * _DAY, "plan": 21 * _DAY, "subject": 30 * _DAY, "ticket": 60 * _DAY}


@dataclass(slots=True)
class Group:
    parts: list[Part]  # oldest first
    title: str = ""  # the owner's
    hidden: bool = False

    @property
    def id(self) -> str:
        return f"w_{self.parts[0].key}"


def grouped(parts: Iterable[Part], edits: Sequence[WorkEdit]) -> list[Group]:
    """The edits come in the order in which they were made."""
    ordered = sorted(parts, key=_age)
    groups = _Groups(ordered)
    tied: dict[tuple[int | None, str], list[Part]] = defaultdict(list)
    for part in ordered:
        for tie in part.ties:
            tied[part.project, tie].append(part)
    for (_, tie), sharing in tied.items():
        lasts = _LASTS.get(tie.partition(":")[0], float("inf"))
        for earlier, later in pairwise(sharing):
            if later.start - earlier.end <= lasts:
                groups.merge(earlier, later)
    holder = {turn: part for part in ordered for turn in part.edited}
    for edit in edits:
        if edit.turn in holder:
            groups.apply(edit, holder[edit.turn], holder.get(edit.other))
    return groups.all()


def _age(part: Part) -> tuple[int, str]:
    return part.start, part.key


class _Groups:
    def __init__(self, parts: Sequence[Part]) -> None:
        self._of = {part.key: Group([part]) for part in parts}

    def all(self) -> list[Group]:
        groups = list({id(group): group for group in self._of.values()}.values())
        for group in groups:
            group.parts.sort(key=_age)
        return groups

    def merge(self, one: Part, other: Part) -> None:
        kept, gone = self._of[one.key], self._of[other.key]
        if kept is gone:
            return
        title, hidden = kept.title or gone.title, kept.hidden and gone.hidden
        if len(gone.parts) > len(kept.parts):
            kept, gone = gone, kept
        kept.title, kept.hidden = title, hidden
        kept.parts += gone.parts
        self._of |= {part.key: kept for part in gone.parts}

    def apply(self, edit: WorkEdit, part: Part, other: Part | None) -> None:
        group = self._of[part.key]
        if edit.kind == WorkEdit.Kind.RETITLE:
            group.title = edit.title
        elif edit.kind in (WorkEdit.Kind.HIDE, WorkEdit.Kind.SHOW):
            group.hidden = edit.kind == WorkEdit.Kind.HIDE
        elif edit.kind == WorkEdit.Kind.MERGE and other:
            self.merge(part, other)
        elif edit.kind == WorkEdit.Kind.SPLIT:
            earlier = [its for its in group.parts if _age(its) < _age(part)]
            if earlier:
                later = Group([its for its in group.parts if _age(its) >= _age(part)])
                later.hidden, group.parts = group.hidden, earlier
                self._of |= {its.key: later for its in later.parts}
