"""A repository's commits as turns: one session for each day on which the owner wrote any."""

import re
from collections.abc import Iterable
from itertools import islice

from claims.keys import make_key
from claims.sources import limits
from claims.sources.git.history import Commit, changes_of, read_history
from claims.sources.git.repository import Repository
from claims.sources.git.rewrites import distinct_commits
from claims.sources.projects import project_at
from claims.sources.shortening import stored_name, stored_text
from claims.sources.turns import (
    Document,
    Outcome,
    Problem,
    Role,
    SourceKind,
    ToolCall,
    ToolKind,
    Turn,
    Voice,
)

AGENT = "git"

_MERGE = re.compile(r"Merge (?:remote-tracking )?branch '(?:\w+/(?=main|master))?([^']+)'( of )?")
_MOST_REPEATS = 100
_MOST_FILES = 20
_WITH_FILES = 1000  # of the newest commits: comparing trees is slow, and old ones have no session
_SHALLOW = (
    "The repository is a shallow clone, so its older commits were not read. "
    "`git fetch --unshallow` brings them."
)


def read_commits(repository: Repository) -> Document:
    history, project = read_history(repository), project_at(str(repository.root))
    commits = distinct_commits(repository, history)
    changes = changes_of(repository, {commit.sha: "" for commit in commits[-_WITH_FILES:]})
    turns = tuple(
        Turn(
            key=make_key("commit", history.first, commit.written.timestamp(), commit.subject),
            session=f"git-{history.first[:12]}-{commit.written.date()}",
            ref=commit.sha[:12],
            role=Role.SIGNAL,
            text=stored_text(commit.message, limits.MAX_COMMAND_CHARS),
            said=commit.written,
            voice=Voice.CODING,
            project=project,
            tool=_call(commit, repository.default, changes.get(commit.sha, ())),
            agent=AGENT,
        )
        for commit in commits
        if commit.subject and not _only_catches_up(commit, repository.default)
    )
    problems = [Problem(_SHALLOW)] if repository.shallow else []
    if not history.commits:
        addresses = stored_name(" or ".join(sorted(repository.addresses)))
        advice = "Add your other addresses to .mailmap, or with `git config --add user.email`."
        problems.append(Problem(f"None of its commits is by {addresses}. {advice}"))
    return Document(SourceKind.GIT, turns, tuple(problems))


def _only_catches_up(commit: Commit, default: str) -> bool:
    """A merge from the default branch, or the one that `git pull` makes, is no work."""
    merge = _MERGE.match(commit.subject) if len(commit.parents) > 1 else None
    return bool(merge and (merge[2] or merge[1] in (default, f"origin/{default}")))


def _call(commit: Commit, default: str, files: Iterable[str]) -> ToolCall:
    """The output restates the details, so that a turn's digest changes when they do."""
    repeats = [stored_name(subject) for subject in commit.repeats[:_MOST_REPEATS]]
    title = (commit.subject, commit.subject.rpartition(" (")[0])
    details = {
        "sha": commit.sha,
        "branch": stored_name(commit.branch),
        "merged": "1" if commit.merged else "",
        "parents": str(len(commit.parents)),
        "files": "\n".join(map(stored_name, islice(files, _MOST_FILES))),
        "first_subject": stored_name(commit.first_subject),
        # The one that gave the squash its title, else the least likely to name other work too.
        "repeats": max(repeats, key=lambda each: (each in title, len(each)), default=""),
    }
    state = f"{commit.sha[:12]} on {details['branch']}"
    state += f", merged into {stored_name(default)}" if commit.merged else ""
    details = {name: value for name, value in details.items() if value}
    return ToolCall("commit", Outcome.DONE, "\n".join([state, *repeats]), details, ToolKind.COMMIT)
