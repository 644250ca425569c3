"""The owner's commits on a repository's local branches, and which of them are merged."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime

from claims.sources.git.repository import Repository
from claims.sources.git.running import run_git


@dataclass(slots=True, eq=False)
class Commit:
    sha: str
    parents: list[str]
    written: datetime  # the author date, in the author's time zone
    message: str
    branch: str  # the default branch if that holds it; empty if no local branch does
    merged: bool
    first_subject: str = ""  # before it was reworded
    repeats: list[str] = field(default_factory=list)  # the subjects that it squashes or copies

    @property
    def subject(self) -> str:
        return self.message.partition("\n")[0].strip()


@dataclass(frozen=True, slots=True)
class History:
    first: str  # the first commit of all, which tells the repository from others in every clone
    commits: list[Commit]  # the owner's, oldest first
    parents: dict[str, list[str]]  # of everyone's commits
    merged: set[str]


def read_history(repository: Repository) -> History:
    """Reads who wrote each commit first, and then only the owner's messages."""
    tips = [*repository.merged_tips, *repository.branches.values()]
    parents, own = {}, []
    for sha, above, address, mapped in list_commits(repository, tips, ("%H", "%P", "%ae", "%aE")):
        parents[sha] = above.split()
        if address.lower() in repository.addresses or mapped.lower() in repository.addresses:
            own.append(sha)
    merged = _walk(repository.merged_tips, parents, set())
    holders: dict[str, str] = {}
    for branch in sorted(repository.branches, key=lambda name: name != repository.default):
        holders |= dict.fromkeys(_walk([repository.branches[branch]], parents, holders), branch)
    commits = [
        Commit(sha, parents[sha], written, message.strip(), holders.get(sha, ""), sha in merged)
        for sha, date, message in list_commits(repository, own, ("%H", "%aI", "%B"), "--no-walk")
        if (written := read_date(date))
    ]
    commits.reverse()
    commits.sort(key=lambda commit: commit.written)
    first = tips[0]
    while parents.get(first):
        first = parents[first][0]
    return History(first, commits, parents, merged)


def list_commits(
    repository: Repository,
    commits: list[str],
    fields: tuple[str, ...],
    *options: str,
    optional: bool = False,
) -> Iterator[list[str]]:
    """These fields of the commits and, unless an option says otherwise, of their ancestors."""
    if not commits:
        return
    form = f"--format=%x00{'%x00'.join(fields)}%x00"
    given = "\n".join(commits) + "\n"
    arguments = ("rev-list", form, *options, "--stdin", "--")
    values = run_git(repository.root, *arguments, given=given, optional=optional).split("\0")
    for at in range(1, len(values) - len(fields), len(fields) + 1):
        yield values[at : at + len(fields)]


def changes_of(repository: Repository, pairs: dict[str, str]) -> dict[str, dict[str, str]]:
    """For each commit, the paths that differ from the other of its pair, with their new hashes."""
    given = "".join(f"{commit} {base}".strip() + "\n" for commit, base in pairs.items())
    arguments = ("diff-tree", "--stdin", "-r", "--raw", "--root", "--no-renames", "--no-ext-diff")
    changes: dict[str, dict[str, str]] = {}
    current: dict[str, str] = {}
    for line in run_git(repository.root, *arguments, given=given, optional=True).split("\n"):
        if line.startswith(":"):
            modes_and_hashes, _, path = line.partition("\t")
            current[path] = modes_and_hashes.split()[3]
        else:
            current = changes[line] = {}
    return {sha: paths for sha, paths in changes.items() if paths}


def read_date(text: str) -> datetime | None:
    """A commit can carry any number as its date. One from before git's time is no evidence."""
    try:
        written = datetime.fromisoformat(text)
    except ValueError:
        return None
    return written if 1972 < written.year < 2286 else None


def _walk(tips: Iterable[str], parents: dict[str, list[str]], known: Container[str]) -> set[str]:
    """The commits that these reach, less those that are known."""
    found: set[str] = set()
    waiting = list(tips)
    while waiting:
        sha = waiting.pop()
        if sha not in found and sha not in known:
            found.add(sha)
            waiting += parents.get(sha, ())
    return found
