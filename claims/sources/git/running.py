"""Run git so that it only reads: it writes nothing, and starts nothing that a repository names."""

import os
import subprocess
from pathlib import Path

from claims.sources.shortening import stored_name
from claims.sources.turns import SourceError

_SECONDS = 600
# Only plumbing is run, which has no pager, editor, filter or text conversion. This turns off
# what plumbing could still start: a monitor when it opens the index, a fetch in a partial clone.
_SETTINGS = (
    "core.fsmonitor=",
    f"core.hooksPath={os.devnull}",
    "log.showSignature=false",
    "core.quotePath=false",
    "i18n.logOutputEncoding=UTF-8",
)
_ENVIRONMENT = {
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "none",
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_TERMINAL_PROMPT": "0",
    "LC_ALL": "C",
}
# Git's other variables could point it at another repository, or make it write a trace.
_KEPT_VARIABLES = ("GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM")


def run_git(root: Path, *arguments: str, given: str = "", optional: bool = False) -> str:
    """What git prints. If it fails, an `optional` answer is empty and any other is an error."""
    inherited = {k: v for k, v in os.environ.items() if k[:4] != "GIT_" or k in _KEPT_VARIABLES}
    settings = [word for setting in _SETTINGS for word in ("-c", setting)]
    try:
        done = subprocess.run(
            ["git", "--no-pager", "-C", root, *settings, *arguments],
            input=given.encode(errors="replace"),
            capture_output=True,
            env=inherited | _ENVIRONMENT | {"GIT_CEILING_DIRECTORIES": str(root.parent)},
            timeout=_SECONDS,
            check=False,
        )
    except FileNotFoundError:
        raise SourceError("Commits cannot be read, because git is not installed.") from None
    except subprocess.TimeoutExpired:
        raise SourceError(f"Git did not answer within {_SECONDS // 60} minutes.") from None
    complaint = done.stderr.decode(errors="replace")
    if (done.returncode or "broken ref" in complaint) and not optional:
        raise SourceError(_explained(root, complaint))
    return "" if done.returncode else done.stdout.decode(errors="replace")


def _explained(root: Path, complaint: str) -> str:
    cause = stored_name(complaint.partition("\n")[0].partition(": ")[2]).rstrip(".")
    if "dubious ownership" in complaint:
        return "The repository belongs to another user. Git's `safe.directory` can allow it."
    if "not a git repository" not in complaint:
        return f"The repository is damaged, and `git fsck` may say more. Git said: {cause}."
    if (root / ".git").is_file():
        return "This worktree's repository has moved or is gone. Try `git worktree repair`."
    if (root / ".git").exists():
        return "The repository is damaged: git does not recognise its .git folder."
    return "It is not a git repository."
