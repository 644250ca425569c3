"""Finds or makes the stored project for each project of an export."""

from pathlib import PurePath

from claims.models import Project
from claims.transfer.records import ProjectRecord


class Places:
    """Make one inside each transaction."""

    def __init__(self) -> None:
        self._projects: dict[str, Project] = {}

    def project(self, record: ProjectRecord) -> Project:
        """The folder's own, even if that was merged into another."""
        if record.root not in self._projects:
            names = {"name": record.name, "former_names": record.former_names}
            stored, _ = Project.objects.get_or_create(root=record.root, defaults=names)
            unnamed = stored.name == PurePath(stored.root).name and not stored.former_names
            behind = stored.name in record.former_names and record.name not in stored.former_names
            if stored.name != record.name and (unnamed or behind):  # renamed there, and not here
                stored.former_names = [*{*stored.former_names, stored.name, *record.former_names}]
                stored.former_names.sort()
                stored.name = record.name
                stored.save(update_fields=["name", "former_names"])
            self._projects[record.root] = stored
        return self._projects[record.root]
