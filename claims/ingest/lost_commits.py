"""Tell what became of stored commits that a repository no longer has.

One that was reworded is replaced, and one that was dropped is withdrawn. One that was squashed, or
whose branch was deleted, stays on its own day: the work was done then.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from django.db.models import Q

from claims.models import Turn as StoredTurn
from claims.models.work import WorkEdit
from claims.sources.git.repository import Repository
from claims.sources.turns import Turn
from claims.store.bulk import among
from claims.store.stale_sessions import mark_sessions

_NEWEST = 1000  # commits of a branch, among which a squash is sought


@dataclass(frozen=True, slots=True)
class _Lost:
    pk: int
    said: str
    subject: str
    files: frozenset[str]


@dataclass(slots=True)
class Fates:
    due: list[Turn]  # as given, but a squash now names what it holds
    leaving: list[int] = field(default_factory=list)
    reworded: dict[str, str] = field(default_factory=dict)  # the new key, by the old


def fates_of(
    keys: Collection[str], due: list[Turn], current: Sequence[Turn], repository: Repository
) -> Fates:
    """`due` are those of the `current` commits that are new or changed."""
    fates = Fates(due)
    if not keys:
        return fates
    rows = StoredTurn.objects.filter(key__in=among(keys)).order_by("said_at")
    by_time = {turn.said.isoformat(): turn for turn in due if turn.said}
    by_branch: dict[str, list[_Lost]] = defaultdict(list)
    for pk, key, said, text, tool in rows.values_list("pk", "key", "said", "text", "tool"):
        details = tool["details"] if tool else {}
        if said in by_time:
            fates.leaving.append(pk)
            fates.reworded[key] = by_time[said].key
        elif "merged" not in details or details.get("branch") == repository.default:
            lost = _Lost(pk, said, text.partition("\n")[0], _files(details))
            by_branch[details.get("branch", "")].append(lost)
    known = _known_squashed(current) if by_branch else set()
    for branch, commits in by_branch.items():
        unexplained = [lost for lost in commits if lost.subject not in known]
        is_rewritten = branch in repository.branches
        dropped = _take_squashed(unexplained, fates.due, branch if is_rewritten else None)
        if is_rewritten and not repository.shallow:
            fates.leaving += [lost.pk for lost in dropped]
    return fates


def move_edits(heirs: Mapping[str, str]) -> None:
    """The owner's edits of a piece name a turn, so they follow a reword. Call it while writing."""
    edits = WorkEdit.objects.filter(Q(turn__in=among(heirs)) | Q(other__in=among(heirs)))
    for edit in edits:
        edit.turn, edit.other = heirs.get(edit.turn, edit.turn), heirs.get(edit.other, edit.other)
        edit.save(update_fields=["turn", "other"])
        turns = StoredTurn.objects.filter(key__in=(edit.turn, edit.other))
        mark_sessions(turns.values_list("session", flat=True))


def _known_squashed(current: Sequence[Turn]) -> set[str]:
    rows = StoredTurn.objects.filter(key__in=among([turn.key for turn in current[-_NEWEST:]]))
    tools = filter(None, rows.values_list("tool", flat=True))
    return {name for tool in tools for name in tool["details"].get("squashes", "").splitlines()}


def _take_squashed(commits: list[_Lost], due: list[Turn], branch: str | None) -> list[_Lost]:
    """Mark the squashes among `due`, and return the commits that none of them holds.

    On a branch that was rewritten, a squash changes all of a commit's files. Of a branch that was
    deleted, it is a later, merged commit that changes just the files that the branch did.
    """
    for at in range(max(0, len(due) - _NEWEST), len(due)) if commits else ():
        details = turn.tool.details if (turn := due[at]).tool else {}
        files = _files(details)
        held = [lost for lost in commits if lost.files and lost.files <= files]
        is_later = bool(held) and _is_after(turn, held[-1])
        if branch is None:
            is_squash = is_later and "merged" in details and files == _all_files(commits)
        else:
            is_squash = bool(held) and details.get("branch") == branch
        if is_squash and turn.tool:
            subjects = [*details.get("squashes", "").splitlines(), *(c.subject for c in held)]
            marks = {"squashes": "\n".join(subjects)}
            marks |= {"follows": max(subjects, key=len)} if is_later else {}
            due[at] = replace(turn, tool=replace(turn.tool, details=details | marks))
            commits = [lost for lost in commits if lost not in held]
    return commits


def _files(details: dict[str, str]) -> frozenset[str]:
    return frozenset(details.get("files", "").splitlines())


def _all_files(commits: list[_Lost]) -> frozenset[str]:
    return frozenset().union(*(lost.files for lost in commits))


def _is_after(turn: Turn, lost: _Lost) -> bool:
    return isinstance(turn.said, datetime) and turn.said > datetime.fromisoformat(lost.said)
