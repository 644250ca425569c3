"""Tell which repository a working folder belongs to."""

import os
import re
from pathlib import PurePosixPath

from claims.sources.shortening import stored_name
from claims.sources.turns import ProjectRef

_WORKTREES = re.compile(r"/(?:\.claude/worktrees|\.worktrees)(?:/|$)")
# Where tools keep the worktrees of a repository, outside it: `~/.cursor/worktrees/REPOSITORY/NAME`.
_WORKTREES_OF = re.compile(
    r"(?:\w:)?/(?:(?:Users|home)/[^/]+|root)"
    r"/(?:\.(?!codex/|claude/)\w+/worktrees|\.claude-worktrees|conductor/workspaces)/[^/]+"
)
_LONGEST_PATH = 4096


class ProjectFinder:
    """For one session, whose first folder stands in for a repository that is not on this disk."""

    def __init__(self) -> None:
        self._known: dict[str, ProjectRef | None] = {}
        self._start = ""

    def project_of(self, cwd: str) -> ProjectRef | None:
        if cwd not in self._known:
            self._known[cwd] = self._find(cwd)
        return self._known[cwd]

    def _find(self, cwd: str) -> ProjectRef | None:
        if not cwd.strip() or len(cwd) > _LONGEST_PATH:
            return None
        folder = _WORKTREES.split(cwd.replace("\\", "/"))[0].rstrip("/") or "/"
        root = repository_of(folder)
        if root is None and (kept := _WORKTREES_OF.match(folder)):
            root = kept[0]  # they are deleted once merged, and would each be a project
        if root is None:
            inside = self._start and folder.startswith(self._start + "/")
            root = self._start if inside else folder
        self._start = self._start or root
        return project_at(root)


def holds_worktrees(root: str) -> bool:
    """Whether the project's files lie a folder further down, in one of its worktrees."""
    return bool(_WORKTREES_OF.fullmatch(root))


def project_at(root: str) -> ProjectRef:
    name = PurePosixPath(root).name.removesuffix(".git") or root
    return ProjectRef(stored_name(root), stored_name(name))


def repository_of(folder: str) -> str | None:
    """The top folder of the repository that holds this one; for a worktree, the main one's."""
    if not os.path.isabs(folder) or folder.startswith("//"):  # never reach for a network share
        return None
    path = PurePosixPath(folder)
    # A home folder may be a repository of settings; what lies under it is not that project.
    home = PurePosixPath(os.path.expanduser("~"))
    for candidate in (path, *path.parents):
        if candidate != path and home.is_relative_to(candidate):
            break
        marker = f"{candidate}/.git"
        if os.path.isdir(marker):
            return str(candidate)
        if os.path.isfile(marker):
            return _main_checkout(marker) or str(candidate)
    return None


def _main_checkout(marker: str) -> str | None:
    """A worktree's `.git` is a file: `gitdir: REPOSITORY/.git/worktrees/NAME`."""
    try:
        with open(marker, encoding="utf-8", errors="replace") as stream:
            target = stream.readline(_LONGEST_PATH).removeprefix("gitdir:").strip()
    except OSError:
        return None
    gitdir = PurePosixPath(os.path.normpath(os.path.join(os.path.dirname(marker), target)))
    if gitdir.parent.name != "worktrees":
        return None
    shared = gitdir.parent.parent
    return str(shared.parent if shared.name.startswith(".") else shared)
