"""See through amends, rebases, cherry-picks and squashes to the work that a commit repeats."""

import re
from collections import Counter
from datetime import datetime
from itertools import takewhile

from claims.sources.git.history import Commit, History, changes_of, list_commits, read_date
from claims.sources.git.repository import Repository

_PULL_REQUEST = re.compile(r" \([#!]\d{1,9}\)$")
_LISTED = re.compile(r"(?m)^\* (\S.*)")
_LOGGED = re.compile(r"(?m)^Date: .*\n\n {4}(\S.*)")  # in the message of `git merge --squash`
_FIXUP = re.compile(r"(?:(?:fixup|squash|amend)! )+")
_MOST_BRANCHES = 200
_MOST_CANDIDATES = 500


def distinct_commits(repository: Repository, history: History) -> list[Commit]:
    """One commit for each piece of work on a local branch, marked with what it repeats.

    A rebase and a cherry-pick keep the author date and the subject, so those tell copies.
    """
    copies: dict[tuple[datetime, str], list[Commit]] = {}
    for commit in history.commits:
        copies.setdefault((commit.written, commit.subject), []).append(commit)
    kept = []
    for group in copies.values():
        if local := [commit for commit in group if commit.branch]:
            commit = min(local, key=lambda each: (not each.merged, each.branch))
            commit.merged = any(each.merged for each in group)
            kept.append(commit)
    for commit in history.commits:
        commit.repeats = _told_repeats(commit)
    _find_first_subjects(repository, kept)
    _find_silent_squashes(repository, history)
    _mark_squashed(history.commits)
    return kept


def _told_repeats(commit: Commit) -> list[str]:
    subject, message = commit.subject, commit.message
    if number := _PULL_REQUEST.search(subject):
        return [line.strip() for line in _LISTED.findall(message)] or [subject[: number.start()]]
    if "Squashed commit of the following:" in message:
        return [line.strip() for line in reversed(_LOGGED.findall(message))]
    if fixup := _FIXUP.match(subject):
        return [subject[fixup.end() :]]
    return [subject] if "\n(cherry picked from commit " in message else []


def _find_first_subjects(repository: Repository, commits: list[Commit]) -> None:
    """The reflog still reaches a commit that was amended, and that has the same author date."""
    current = [f"^{tip}" for tip in repository.branches.values()]
    earlier = list_commits(repository, current, ("%aI", "%s"), "--reflog", optional=True)
    subjects = {read_date(date): subject for date, subject in earlier}  # the oldest comes last
    sharing = Counter(commit.written for commit in commits) if subjects else Counter()
    for commit in commits if subjects else ():
        subject = subjects.get(commit.written, commit.subject)
        if subject != commit.subject and sharing[commit.written] == 1:
            commit.first_subject = subject


def _find_silent_squashes(repository: Repository, history: History) -> None:
    """A squash with a message of its own changes the same files to the same contents."""
    own = {commit.sha: commit for commit in history.commits}
    lines: dict[str, list[str]] = {}  # each unmerged branch's commits, down to where it forked
    tips = (own[tip] for tip in repository.branches.values() if tip in own)
    for newest in sorted(tips, key=lambda commit: commit.written)[-_MOST_BRANCHES:]:
        line = [newest.sha]
        while line[-1] not in history.merged and (above := history.parents.get(line[-1])):
            line.append(above[0])
        if len(line) > 1 and line[-1] in history.merged:
            lines[newest.sha] = line
    if not lines:
        return
    since = min(own[tip].written for tip in lines)
    recent = takewhile(lambda commit: commit.written >= since, reversed(history.commits))
    candidates = [c for c in recent if c.sha in history.merged and len(c.parents) == 1]
    pairs = {commit.sha: commit.parents[0] for commit in candidates[:_MOST_CANDIDATES]}
    changes = changes_of(repository, pairs | {tip: line[-1] for tip, line in lines.items()})
    squashes = {frozenset(changes[sha].items()): own[sha] for sha in pairs if sha in changes}
    for tip, line in lines.items():
        squash = squashes.get(frozenset(changes.get(tip, {}).items()))
        if squash and squash.written != own[tip].written:
            squash.repeats = [own[sha].subject for sha in reversed(line[:-1]) if sha in own]


def _mark_squashed(commits: list[Commit]) -> None:
    """What a merged squash repeats is merged too, though the default branch does not hold it."""
    latest: dict[str, Commit] = {}
    for commit in commits:
        for subject in commit.repeats if commit.merged else ():
            if original := latest.get(subject):
                original.merged = True
        latest[commit.subject] = commit
