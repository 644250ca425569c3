"""Where a path lies: in the project, elsewhere, or among the agent's own scratch files."""

import re
from functools import lru_cache

from claims.extract.coding.shell import UNKNOWN
from claims.extract.coding.steps import enter
from claims.sources.projects import holds_worktrees
from claims.sources.turns import Turn

_WORKTREE = re.compile(r"^(?:\.claude/worktrees|\.worktrees)/[^/]+(?:/|$)")
_PLAN = re.compile(r"(?i)(?:plan|thought|research|spec|todo|progress|design).*\.(?:mdx?|txt)$")
_HOME = re.compile(r"^(?:/home/[^/]+|/(?:\w/)?Users/[^/]+|\w:/Users/[^/]+|/root)(?=/|$)")
_TEMPORARY = re.compile(
    r"(?:/private)?/(?:tmp|var/tmp|var/folders|dev)(?:/|$)|~/AppData/Local/Temp"
)
_AGENTS_OWN = re.compile(
    r"(?:^|/)(?:\.git|\.claude[^/]{0,20}/(?:plans|projects|todos|tasks|memory|agent-memory))/"
)


def locate(path: str, turn: Turn) -> str:
    """The path from the project's root; one that lies outside starts with `/`, `~` or a drive."""
    cwd = (turn.tool.details.get("cwd", "") if turn.tool else "").replace("\\", "/")
    return _locate(path, cwd, turn.project.root.replace("\\", "/") if turn.project else "")


@lru_cache(maxsize=1024)  # a session edits the same files again and again
def _locate(path: str, cwd: str, root: str) -> str:
    path = enter(cwd or root, path.replace("\\", "/"))
    for base in filter(None, (root, cwd)):  # a worktree's cwd need not be under the root
        if f"{path}/".startswith(f"{base.rstrip('/')}/"):
            inside = path[len(base) :].lstrip("/")
            return inside.partition("/")[2] if holds_worktrees(base) else _WORKTREE.sub("", inside)
    return _HOME.sub("~", path)


def is_a_plan(path: str) -> bool:
    """To write one is not yet to do the work."""
    return bool(_PLAN.search(path))


def is_outside(located: str) -> bool:
    return located.startswith(("/", "~")) or located[1:2] == ":"


def is_scratch(located: str) -> bool:
    return UNKNOWN in located or bool(_TEMPORARY.match(located) or _AGENTS_OWN.search(located))
