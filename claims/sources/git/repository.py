"""A repository as it stands: its branches and its owner. This much is quick to learn."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from claims.keys import make_key
from claims.sources.git.running import run_git
from claims.sources.turns import SourceError

_USUAL_DEFAULTS = ("main", "master", "trunk", "develop")
# Tools keep their own records on these branches, and commit them in the owner's name.
_BOOKKEEPING = re.compile(
    r"entire/(?:checkpoints/|sessions$|[0-9a-f]{7})|(?:synced/)?git-annex$|gitbutler/|beads-sync$"
)
_LOCAL, _ORIGIN = "refs/heads/", "refs/remotes/origin/"
_MOST_MAILMAP = 1_000_000  # bytes


@dataclass(frozen=True, slots=True)
class Repository:
    root: Path
    branches: dict[str, str]  # each local branch's newest commit
    default: str  # the branch that work is merged into
    merged_tips: tuple[str, ...]  # that branch's newest commit, here and as last fetched
    addresses: frozenset[str]  # the owner's, in lower case
    shallow: bool
    fingerprint: str  # changes whenever reading it again could give something else


def open_repository(root: Path) -> Repository:
    if not root.is_dir():
        raise SourceError("The repository has moved or is gone. What was read from it stays.")
    form = "--format=%(refname) %(objectname) %(symref)"
    listed = run_git(root, "for-each-ref", form, _LOCAL, _ORIGIN)
    refs = {name: rest for name, *rest in (line.split(" ") for line in listed.split("\n")[:-1])}
    branches = {name[len(_LOCAL) :]: refs[name][0] for name in refs if name.startswith(_LOCAL)}
    branches = {name: tip for name, tip in branches.items() if not _BOOKKEEPING.match(name)}
    if not branches:
        raise SourceError("The repository is empty: no branch has a commit yet.")
    default = refs.get(_ORIGIN + "HEAD", ("", ""))[1].removeprefix(_ORIGIN)
    default = default or next((name for name in _USUAL_DEFAULTS if name in branches), "")
    default = default or run_git(root, "symbolic-ref", "--short", "HEAD", optional=True).strip()
    tips = tuple(refs[side + default][0] for side in (_LOCAL, _ORIGIN) if side + default in refs)
    addresses = _addresses(root)
    shallow = run_git(root, "rev-parse", "--is-shallow-repository").strip() == "true"
    parts = (branches, default, tips, sorted(addresses), shallow, _mailmap(root))
    return Repository(root, branches, default, tips, addresses, shallow, make_key(*parts))


def _addresses(root: Path) -> frozenset[str]:
    """Those in the repository's, the user's and the system's settings, and what .mailmap adds."""
    wanted = r"^(user|author)\.(email|name)$"
    listed = run_git(root, "config", "--get-regexp", wanted, optional=True)
    settings = [line.partition(" ") for line in listed.split("\n")]
    addresses = {value for name, _, value in settings if name.endswith(".email")}
    addresses.add(os.environ.get("GIT_AUTHOR_EMAIL", ""))
    addresses = {address.strip() for address in addresses if address.strip()}
    if not addresses:
        raise SourceError(
            "Git has no address for you, so your commits cannot be told from other people's. "
            "Set one with `git config --global user.email ADDRESS`."
        )
    names = {"", *(value for name, _, value in settings if name.endswith(".name"))}
    contacts = "".join(f"{name} <{address}>\n" for name in names for address in addresses)
    mapped = run_git(root, "check-mailmap", "--stdin", given=contacts, optional=True)
    addresses |= {line.rpartition("<")[2].rstrip(">") for line in mapped.splitlines()}
    return frozenset(address.lower() for address in addresses)


def _mailmap(root: Path) -> str:
    if not (root / ".mailmap").is_file():
        return ""
    try:
        with (root / ".mailmap").open("rb") as stream:
            return stream.read(_MOST_MAILMAP).decode(errors="replace")
    except OSError:
        return ""
