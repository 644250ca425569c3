"""Tell apart projects that share a name."""

from collections import defaultdict
from pathlib import PurePosixPath

from claims.errors import InputError
from claims.models import Project


def labels() -> dict[int, str]:
    """Each project's name. Two that are called `api` become `work/api` and `personal/api`."""
    projects = list(Project.objects.values_list("pk", "name", "root", "merged_into"))
    namesakes: dict[str, list[tuple[int, str, tuple[str, ...]]]] = defaultdict(list)
    for pk, name, root, merged_into in projects:
        if merged_into is None:
            namesakes[name.casefold()].append((pk, name, PurePosixPath(root).parts[:-1]))
    found = {}
    for group in namesakes.values():
        for pk, name, folders in group:
            others = [theirs for other, _, theirs in group if other != pk]
            found[pk] = "/".join((*_telling(folders, others), name)).replace("//", "/")
    return found | {pk: found.get(into, name) for pk, name, _, into in projects if into}


def _telling(folders: tuple[str, ...], others: list[tuple[str, ...]]) -> tuple[str, ...]:
    """The fewest last folders that none of the others ends with."""
    if not others:
        return ()
    endings = (folders[-depth:] for depth in range(1, len(folders) + 1))
    return next((e for e in endings if all(o[-len(e) :] != e for o in others)), folders)


def projects_named(name: str) -> list[Project]:
    """Every project with this name, label or root, or else that once had the name."""
    wanted, label = name.strip().casefold(), labels()
    projects = list(Project.objects.select_related("merged_into").order_by("pk"))
    named = [p for p in projects if wanted in map(str.casefold, (p.name, p.root, label[p.pk]))]
    named = named or [p for p in projects if wanted in map(str.casefold, p.former_names)]
    found = {kept.pk: kept for kept in (project.merged_into or project for project in named)}
    if not found:
        raise InputError(f"There is no project named {name[:80]!r}.")
    return list(found.values())
