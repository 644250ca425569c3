"""What git did to branches and tags: merges, reverts, cherry-picks, tags and pushes."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from claims.extract.coding.act import Act, Deed, same_commit
from claims.extract.coding.commands.commits import read_receipts
from claims.extract.coding.commands.git import Git
from claims.extract.coding.steps import ShellCall, read_options
from claims.extract.coding.wording import actor, known, listed, quoted, shorten
from claims.extract.statement import Echo, Topic

MAX_REFS = 3
_MERGED = re.compile(r"(?m)^(?:Merge made by|Fast-forward)")
_NOT_MERGED = re.compile(r"Already up.to.date|CONFLICT|Automatic merge failed")
_PUSHED = re.compile(
    r"(?m)^ ?[*+ ]? ?(\[new (?:branch|tag)\]|[0-9a-f]{7,40}\.{2,3}[0-9a-f]{7,40}) +\S+ +-> (\S+)"
)
_NOT_PUSHED = re.compile(r"Everything up-to-date|\[(?:remote )?rejected\]|failed to push")
_UNFINISHED = ("--abort", "--quit", "--skip", "--no-commit", "--squash")


@dataclass(frozen=True, slots=True)
class _Change:
    deed: Deed
    what: str
    about: str
    done: bool
    title: str = ""  # the subject of the commit that it replayed


def find_branch_acts(call: ShellCall, gits: Sequence[Git]) -> Iterator[Act]:
    branch = call.tool.details.get("branch", "")
    for git in gits:
        if git.command in ("checkout", "switch") and "--" not in git.args:
            options = read_options(git.args, ("-b", "-B", "-c", "-C"))
            branch = options.value("-b", "-B", "-c", "-C") or "".join(options.operands[:1])
        read = _READERS.get(git.command)
        if read and (change := read(call, git, "" if branch == "HEAD" else known(branch))):
            topic = Topic.RELEASE if git.command in ("tag", "push") else Topic.COMMIT
            text = f"{actor(call.turn)} {change.deed} {change.what}{git.place}"
            span = git.step.start, git.step.end
            act = Act(call.turn, *span, topic, change.deed, text, change.about, change.done)
            yield _shared(replace(act, title=change.title)) if git.at_home else act


def _shared(act: Act) -> Act:
    """Name what the act has in common with its repeats, and with a repository's record of it."""
    if act.deed is Deed.PICKED:
        return act.shared(same_commit(act.title), Echo.COPY)
    if act.deed is Deed.REVERTED:
        return act.shared(same_commit(act.title and f'Revert "{act.title}"'))
    if act.deed is Deed.PUSHED:
        return act.shared(("pushed", act.about), Echo.RECORD)  # a day's pushes are one claim
    return act.shared((act.deed.value, act.about))


def _merge(call: ShellCall, git: Git, branch: str) -> _Change | None:
    options = read_options(git.args, ("-m", "--message", "-s", "-X", "-F"))
    source = known("".join(options.operands[:1]))
    if not source or options.has(*_UNFINISHED) or source.partition("/")[2] == branch != "":
        return None  # the last only catches up with the branch's own remote
    done = bool(_MERGED.search(call.output)) or call.went_well(git.step)
    into = f" into {branch}" if branch and branch != source else ""
    what = f"the branch {source}{into}"
    return _Change(Deed.MERGED, what, source, done and not _NOT_MERGED.search(call.output))


def _replay(call: ShellCall, git: Git, branch: str) -> _Change | None:
    options = read_options(git.args, ("-m", "-X"))
    if options.has("-n", *_UNFINISHED):
        return None
    reverts = git.command == "revert"
    subjects = [r.subject for r in read_receipts(call.output)]
    subjects = [subject for subject in subjects if subject.startswith('Revert "') == reverts]
    deed = Deed.REVERTED if reverts else Deed.PICKED
    if subjects:
        subject = subjects[0].removeprefix('Revert "').removesuffix('"') if reverts else subjects[0]
        return _Change(deed, f"the commit {quoted(subject)}", subject, True, subject)
    name = known("".join(options.operands[:1]))
    what = f"the commit {name}" if name and not name.startswith("HEAD") else "a commit"
    return _Change(deed, what, name, git.step.proven)


def _tag(call: ShellCall, git: Git, branch: str) -> _Change | None:
    options = read_options(git.args, ("-m", "--message", "-F", "--file", "-u"))
    making = ("-a", "--annotate", "-s", "--sign", "-f", "--force", "-m", "--message", "-F", "-u")
    name = known("".join(options.operands[:1]))
    if not name or any(option not in making for option, _ in options.given):
        return None
    message = options.value("-m", "--message").strip().partition("\n")[0]
    told = message.lower().removeprefix("release").removeprefix("version").strip(" v")
    note = f" ({quoted(message)})" if told and told != name.lower().lstrip("v") else ""
    pushed = any(ref == name for _, ref in _PUSHED.findall(call.output))
    return _Change(
        Deed.TAGGED, name + note, f"{name} {message}", pushed or call.went_well(git.step)
    )


def _push(call: ShellCall, git: Git, branch: str) -> _Change | None:
    options = read_options(git.args, ("-o", "--push-option", "--repo"))
    remote, *specs = options.operands or ("",)
    if options.has("-n", "--dry-run", "-d", "--delete") or any(s.startswith(":") for s in specs):
        return None
    named = [known(spec.lstrip("+").rpartition(":")[2]) for spec in specs]
    named = [branch if name == "HEAD" else name.removeprefix("refs/heads/") for name in named]
    # A fetch prints the same lines as a push, but under "From".
    printed = f"\n{call.output}".partition("\nTo ")[2] if "From " in call.output else call.output
    shown = [shorten(ref) for _, ref in _PUSHED.findall(printed)]
    confirmed = [ref for ref in shown if ref in named or specs in ([], ["HEAD"])]
    refs = confirmed or named or ["tags" if options.has("--tags") else branch]
    refs = [ref for ref in dict.fromkeys(refs) if ref]
    done = bool(confirmed) or (call.went_well(git.step) and not _NOT_PUSHED.search(call.output))
    what = listed(refs[:MAX_REFS]) or "commits"
    # A remote given as a URL may hold a password.
    to = f" to {remote}" if re.fullmatch(r"[\w.-]{1,40}", remote) else ""
    return _Change(Deed.PUSHED, what + to, what, done)


_READERS: dict[str, Callable[[ShellCall, Git, str], _Change | None]] = {
    "merge": _merge,
    "revert": _replay,
    "cherry-pick": _replay,
    "tag": _tag,
    "push": _push,
}
