"""Find the project that a name or a folder stands for."""

from pathlib import Path

from claims.models import Project
from claims.sources.projects import ProjectFinder
from claims.work.projects import projects_named


def project_named(name: str) -> Project:
    """Of two checkouts with one name, the first stands for both."""
    return projects_named(name)[0]


def project_at(folder: Path) -> Project | None:
    """The folder's repository or, outside any, the nearest project above it short of home."""
    found = ProjectFinder().project_of(str(folder))
    if found is None:
        return None
    roots = [found.root]
    if not Path(found.root, ".git").exists():
        roots += [str(up) for up in Path(found.root).parents if not Path.home().is_relative_to(up)]
    known = Project.objects.select_related("merged_into").in_bulk(roots, field_name="root")
    project = next((known[root] for root in roots if root in known), None)
    return project and (project.merged_into or project)
