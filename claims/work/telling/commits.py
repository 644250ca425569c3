"""Tell a day of a repository's commits: a part for each, tied to the session that made it."""

import re
from collections.abc import Collection, Sequence

from claims.extract.coding.gist import gist
from claims.keys import make_key
from claims.sources.turns import ToolKind
from claims.text import printable_line
from claims.work.telling.acts import commit_weight
from claims.work.telling.branches import branch_words, is_topic, tickets_in
from claims.work.telling.episodes import Episode, Step
from claims.work.telling.part import Commit, Kind, Part, same_subject, subject_tie
from claims.work.telling.titles import BEST
from claims.work.telling.wording import LONGEST_TITLE, capital, shortened

_SAME_MOMENT = 90  # seconds between a session's `git commit` and the author date that it gave
_SOON_AFTER = 12 * 60 * 60  # within which a commit of a session's files is that session's work
_AS_A_TITLE = 5.0  # the weight of a telling subject
_BY_BRANCH = 0.5  # and of a branch's name, where its commits say only "wip"
_NEIGHBOURS = 8  # how many of the day's commits before it a commit is compared with

_PULL_MERGE = re.compile(r"Merge pull request #(\d+) from (?:[^/\s]+/)?(\S+)")
_BRANCH_MERGE = re.compile(
    r"Merge (?:remote-tracking )?branch '(?:origin/)?([^']+)'(?: into (\S+))?"
)
_SQUASH = re.compile(r" \(#(\d+)\)$")
_UNDER_WAY = re.compile(r"(?i)(?:wip|tmp)\b")
_SCOPE = re.compile(r"\w+\(([^)]+)\)!?:")


def tell_commits(
    steps: Sequence[Step], sessions: Sequence[Part], named: Collection[str]
) -> list[Part]:
    """`sessions` are the parts of the project's coding sessions around that day."""
    parts: list[Part] = []
    loose: list[tuple[Part, frozenset[str]]] = []
    for step in steps:
        if step.kind is not ToolKind.COMMIT:
            continue
        part = _part(step)
        part.edited = [part.key] if part.key in named else []
        parts.append(part)
        if maker := _maker(part, sessions):
            part.ties.append(f"part:{maker.key}")
        elif not part.branch and not part.requests:
            # Commits on the default branch have nothing to group them but what they are about.
            terms = _terms(part)
            like = (its for its, theirs in loose[: -_NEIGHBOURS - 1 : -1] if _alike(terms, theirs))
            upkeep = loose[-1][0] if loose and not part.commits[0].line.weight else None
            if other := next(like, upkeep):
                part.ties.append(f"part:{other.key}")
                other.ties.append(f"part:{other.key}")
            loose.append((part, terms))
    return parts


def _part(step: Step) -> Part:
    subject, _, body = step.turn.text.strip().partition("\n")
    subject, branch = printable_line(subject), step.detail("branch")
    weight, kind, number = commit_weight(subject), Kind.COMMIT, ""
    repeats = step.turn.tool.output.splitlines()[1:] if step.turn.tool else []
    holds = [printable_line(its) for its in (*repeats, step.detail("first_subject")) if its]
    squashes = [printable_line(its) for its in step.detail("squashes").splitlines()]
    holds += squashes if step.detail("follows") else []
    if pull := _PULL_MERGE.match(subject):
        number, branch = pull[1], pull[2]
        title = printable_line(body.strip().partition("\n")[0])
        subject, kind, weight = title or f"Merged PR #{number}", Kind.REQUEST, 3.0
    elif merge := _BRANCH_MERGE.match(subject):
        branch = merge[1] if is_topic(merge[1]) else merge[2] or branch
    elif squash := _SQUASH.search(subject):
        number, kind = squash[1], Kind.REQUEST
    elif subject.startswith("Squashed commit") and repeats:
        subject = holds[0]
    merged = bool(step.detail("merged"))
    line = Episode([step]).line(subject, kind, weight, step)
    text = shortened(subject, 20, LONGEST_TITLE) or f"{subject[: LONGEST_TITLE - 1]}…"
    part = Part(
        key=step.turn.key,
        session=step.turn.session,
        agent=step.turn.agent,
        project=step.project,
        start=step.at,
        end=step.at,
        spans={step.day: []},
        title=line._replace(text=text, weight=(BEST if number else _AS_A_TITLE) * weight / 3),
        commits=[Commit(line, step.detail("sha"), merged, holds, squashes)],
        digest=make_key(step.turn.text),
        branch=branch if is_topic(branch) else "",
        files=step.detail("files").splitlines()[:20],
    )
    if _UNDER_WAY.match(subject) and (about := capital(branch_words(part.branch))):
        part.title = line._replace(text=about, kind=Kind.FILES.value, weight=_BY_BRANCH)
    subjects = [subject, *holds, *squashes]
    part.ties = [subject_tie(its) for its in subjects if commit_weight(its) >= 3]
    part.ties += [f"ticket:{key}" for name in (subject, part.branch) for key in tickets_in(name)]
    if part.branch:
        part.ties.append(f"branch:{part.branch}")
    if number:
        part.ties.append(f"pull:{number}")
        part.requests = {number: "merged"} if merged else {}
    return part


def _maker(part: Part, sessions: Sequence[Part]) -> Part | None:
    """The session that ran this commit, or else the last one that changed its files before it.

    Amending, rebasing and cherry-picking change a commit's hash, and keep its author date.
    """
    commit = part.commits[0]
    subject = same_subject(commit.line.text)
    made = [(session, its) for session in sessions for its in session.commits]
    tests = (
        lambda its: bool(its.sha) and commit.sha.startswith(its.sha),
        lambda its: same_subject(its.line.text) == subject and its.line.day == commit.line.day,
        lambda its: abs(its.line.at - part.start) <= _SAME_MOMENT,
    )
    for is_it in tests:
        for session, its in sorted(made, key=lambda pair: abs(pair[1].line.at - part.start)):
            if is_it(its):
                part.commits[0] = commit._replace(holds=[*commit.holds, its.line.text])
                return session
    files = set(part.files)
    editors = [
        session
        for session in sessions
        if session.start <= part.start <= session.end + _SOON_AFTER
        and 2 * len(files.intersection(session.files)) >= min(len(files), len(session.files)) > 0
    ]
    return max(editors, key=lambda session: session.start, default=None)


def _terms(part: Part) -> frozenset[str]:
    subject = part.commits[0].line.text
    scope = _SCOPE.match(subject)
    # A scope or a file in common says as much as two words do.
    named = [f"scope {scope[1]}"] if scope else []
    named += [f"file {file}" for file in part.files if "/" in file]
    return gist(subject) | {*named, *(f"{name} again" for name in named)}


def _alike(terms: frozenset[str], others: frozenset[str]) -> bool:
    return len(terms & others) >= 2
