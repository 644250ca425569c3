"""Commits, told from refused ones by what git printed as well as by the exit status."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from claims.extract.coding.act import Act, Deed, same_commit
from claims.extract.coding.commands.git import Git
from claims.extract.coding.shell import UNKNOWN, Command, printed_by
from claims.extract.coding.steps import Options, ShellCall, finished, read_options
from claims.extract.coding.wording import actor, quoted
from claims.extract.statement import Echo, Topic

MAX_RECEIPTS = 200
_VALUED = (
    *("-m", "--message", "-F", "--file", "-C", "-c", "-t", "--reuse-message", "--author"),
    *("--date", "--fixup", "--squash", "--trailer", "--cleanup"),
)
_RECEIPT = re.compile(r"(?m)^\[(?:[^\]\n]{1,200} )?([0-9a-f]{7,40})\] (.*)")
_LOG_LINE = re.compile(r"(?m)^(?:\* )?([0-9a-f]{7,40}) (?:\((?:HEAD|tag:)[^)\n]*\) )?(.*)")
_STATISTICS = re.compile(r"(?m)^ ?(?:\d+ files? changed|(?:create|delete) mode \d|rename .* => )")
_NOTHING = re.compile(r"nothing (?:added )?to commit|no changes added to commit")
_REFUSAL = re.compile(r"(?i)\b(?:hook|pre-commit|commit-msg|husky|error|fatal|failed|abort)")
_PUSH_RAN = re.compile(r"(?m)^To \S+$|failed to push|No configured push|has no upstream|^remote: ")
_TRAILER = re.compile(r"(?i)(?:\\n|\s)(?:co-authored-by:|signed-off-by:|🤖 generated with)")


@dataclass(frozen=True, slots=True)
class Receipt:
    """The line that git prints for each commit that it makes: `[main 469a2d4] Subject`."""

    sha: str
    subject: str


def read_receipts(output: str) -> list[Receipt]:
    found = _RECEIPT.findall(output)[:MAX_RECEIPTS]
    return [Receipt(sha, _subject(subject)) for sha, subject in found]


def find_commits(call: ShellCall, gits: Sequence[Git]) -> Iterator[Act]:
    commits = [(git, read_options(git.args, _VALUED)) for git in gits if git.command == "commit"]
    commits = [pair for pair in commits if not pair[1].has("--dry-run", "--short", "--porcelain")]
    if not commits:
        return
    subjects = [_subject(_message(call, git, options)) for git, options in commits]
    receipts = read_receipts(call.output)
    for (git, options), subject in zip(commits, subjects, strict=True):
        receipt = _take_receipt(receipts, subject, subjects)
        if receipt:
            subject, done = receipt.subject, True
        else:
            alone = len(commits) == 1
            done = _succeeded(call, gits, git, options, subject, alone)
        if options.has("--amend"):
            deed = Deed.AMENDED
            what = f"amended the commit {quoted(subject)}" if subject else "amended a commit"
        else:
            deed = Deed.COMMITTED
            what = f"committed {quoted(subject)}" if subject else "made a commit"
        text = f"{actor(call.turn)} {what}{git.place}"
        sha = receipt.sha if receipt else ""
        span = git.step.start, git.step.end
        act = Act(call.turn, *span, Topic.COMMIT, deed, text, subject, done, title=subject, sha=sha)
        echo = Echo.COPY if deed is Deed.AMENDED else Echo.NONE
        yield act.shared(same_commit(subject), echo) if git.at_home else act


def _message(call: ShellCall, git: Git, options: Options) -> str:
    path = options.value("-F", "--file")
    if path in ("-", "/dev/stdin"):
        return git.step.stdin
    if not path:
        return options.value("-m", "--message")
    for step in reversed(call.steps):
        if path in step.writes and step.start < git.step.start:
            return printed_by(Command(0, words=[step.program, *step.args], stdin=step.stdin))
    return ""


def _subject(message: str) -> str:
    message = message.removeprefix("@\n")  # PowerShell's here-string: @'…'@
    line = _TRAILER.split(message.strip().partition("\n")[0], maxsplit=1)[0]
    line = line.partition("\\n\\n")[0].strip()
    return line if line.strip(UNKNOWN) else ""


def _take_receipt(receipts: list[Receipt], subject: str, all_: Sequence[str]) -> Receipt | None:
    """A hook may add to the subject, and a computed one is known only from the receipt."""
    exact = [receipt for receipt in receipts if receipt.subject == subject]
    start = subject.partition(UNKNOWN)[0]
    near = (r for r in receipts if start in r.subject and r.subject not in all_)
    receipt = exact[0] if exact else next(near, None)
    if receipt:
        receipts.remove(receipt)
    return receipt


def _succeeded(
    call: ShellCall, gits: Sequence[Git], git: Git, options: Options, subject: str, alone: bool
) -> bool:
    """Whether a commit with no receipt was made: it was quiet, or its output was cut."""
    step, output = git.step, call.output
    if step.proven or (alone and call.tool.details.get("commit_sha")):
        return True
    later = [other for other in gits if other.step.start > step.start]
    commands = {other.command for other in later}
    # After a commit that worked, `git status` says "nothing to commit" too.
    statuses = sum(other.command == "status" and not other.args for other in later)
    if len(_NOTHING.findall(output)) > statuses:
        return False
    logged = [line for _, line in _LOG_LINE.findall(output)] if "log" in commands else []
    if subject and logged:
        return subject in logged
    if push := next((other.step for other in later if other.command == "push"), None):
        chain = (s for s in call.steps if step.start <= s.start < push.start)
        if all(link.then == "&&" for link in chain) and _PUSH_RAN.search(output):
            return True
    if not finished(call.tool) or step.optional or _REFUSAL.search(output):
        return False
    if options.has("-q", "--quiet"):
        return call.went_well(step)
    shows_diffs = any(other.command in ("diff", "show", "log", "pull") for other in gits)
    return alone and step.then == "|" and not shows_diffs and bool(_STATISTICS.search(output))
