"""Forget here what another store forgot. An import proposes it, and the owner agrees or not."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from claims.forget import targets
from claims.forget.plan import Excision, Span, excise
from claims.forget.requests import cut_out, forget_target
from claims.forget.targets import Loss, Target
from claims.models import Project, Source, Turn
from claims.models.tombstones import ImportedForgetting, Tombstone
from claims.store.bulk import among
from claims.store.tombstones import Tombstones, bury, checked, export_tombstones
from claims.store.writing import batches, writing


def propose(stones: Sequence[dict[str, Any]], is_in_the_file: Callable[[Turn], bool]) -> None:
    """Take an import's tombstones: at once if they only keep things out, else when agreed.

    A turn that the file itself has, word for word, was plainly not forgotten there.
    """
    known = {tuple(stone.values()) for stone in export_tombstones()}
    new = [stone for stone in stones if tuple(stone.values()) not in known]
    if not new:
        return
    theirs = Tombstones(map(checked, new))
    turns = [
        row.key
        for batch in batches(Turn.objects.select_related("project").iterator())
        for row, _ in _struck(theirs, [row for row in batch if not is_in_the_file(row)])
    ]
    with writing():
        if turns or _sources(theirs) or _projects(theirs):
            ImportedForgetting.objects.create(stones=new, turns=turns)
        else:
            bury(map(checked, new))


def waiting() -> Loss | None:
    """What agreeing would remove, if any import's forgettings are waiting."""
    if not ImportedForgetting.objects.exists():
        return None
    _, whole, excision = _plan()
    losses = [targets.excision_loss(excision), *(target.loss() for target in whole)]
    counted = ("claims", "turns", "sources", "rulings", "answers")
    counts: dict[str, Any] = {name: sum(getattr(loss, name) for loss in losses) for name in counted}
    questions = {text: None for loss in losses for text in loss.questions}
    return replace(losses[0], **counts, questions=tuple(questions))


def agree(delay: float = 0) -> None:
    """Like any forgetting, it ends with its jobs."""
    with writing():
        stones, whole, excision = _plan()
        bury(stones)
        cut_out(excision, delay)
        for target in whole:
            forget_target(target, delay)
        decline()


def decline() -> None:
    ImportedForgetting.objects.all().delete()


def _plan() -> tuple[list[Tombstone], list[Target], Excision]:
    proposals = list(ImportedForgetting.objects.all())
    stones = [checked(stone) for proposal in proposals for stone in proposal.stones]
    theirs, keys = Tombstones(stones), {key for each in proposals for key in each.turns}
    whole = [targets.of_project(project) for project in _projects(theirs)]
    taken = {source.pk for target in whole for source in target.sources}
    files = targets.of_sources([source for source in _sources(theirs) if source.pk not in taken])
    going = {pk for target in (*whole, files) for pk in target.rows().values_list("pk", flat=True)}
    rows = Turn.objects.filter(key__in=among(keys)).exclude(pk__in=among(going))
    cuts = {}
    for row, spans in _struck(theirs, list(rows.select_related("project"))):
        if spans:
            cuts[row.pk] = spans
        else:
            files.turns.append(row.pk)
    return stones, [*whole, files], excise([], cuts)


def _struck(theirs: Tombstones, rows: list[Turn]) -> Iterator[tuple[Turn, list[Span]]]:
    """Each turn that they would cut, with the spans, or that they would remove, with none."""
    turns = [row.as_read() for row in rows]
    left = {turn.key: turn for turn in theirs.sift(turns)}
    for row, turn in zip(rows, turns, strict=True):
        if left.get(turn.key) != turn:
            yield row, theirs.passages_in(turn)


def _sources(theirs: Tombstones) -> list[Source]:
    return [
        source for source in Source.objects.all() if theirs.had_source(source.key, source.read_at)
    ]


def _projects(theirs: Tombstones) -> list[Project]:
    forgotten = (project for project in Project.objects.all() if theirs.has_project(project.root))
    return list({project.merged_into or project: None for project in forgotten})
