"""What an episode's tool calls did and tried, with each piece of work counted once."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from claims.dating.said import day_of
from claims.extract.coding.act import Act, Deed
from claims.extract.coding.commands.branches import find_branch_acts
from claims.extract.coding.commands.commits import find_commits
from claims.extract.coding.commands.forges import Forge
from claims.extract.coding.commands.git import find_git
from claims.extract.coding.commands.releases import find_releases
from claims.extract.coding.commands.suites import find_test_runs, latest_outcome
from claims.extract.coding.files import Edit, find_shell_edits, find_tool_edit, sum_up
from claims.extract.coding.recorded import find_recorded
from claims.extract.coding.steps import ShellCall, read_call
from claims.extract.coding.wording import is_owners, quoted
from claims.extract.statement import Echo
from claims.sources.turns import ToolKind, Turn

# Most shell calls only look around. One with none of these words is not even tokenised.
_MAY_ACT = re.compile(
    r"commit|merge|revert|cherry-pick|push|publish|deploy|upload|vercel|test|jest|spec|mocha|phpunit"
    r"|tox|nox|verify|apply|helm|pulumi|railway|glab|gh |<<| tag |rm "
    r"|sed -[a-zA-Z]{0,3}i|--in-place"
)


def read_calls(episode: Sequence[Turn], time_zone: str) -> list[Act]:
    acts: list[Act] = []
    recorded: list[Act] = []
    edits: list[Edit] = []
    forge = Forge()
    for turn in episode:
        tool = turn.tool
        if tool is None:
            continue
        if tool.kind is ToolKind.EDIT:
            edits += find_tool_edit(turn, tool)
        elif tool.kind is ToolKind.COMMIT:
            recorded += find_recorded(turn, tool)
        elif tool.kind is ToolKind.SERVICE:
            acts += forge.read_mcp(turn, tool)
        elif tool.kind is ToolKind.SHELL and _MAY_ACT.search(turn.text):
            call = read_call(turn, tool)
            acts += sorted(_shell_acts(call, forge), key=lambda act: act.start)
            edits += find_shell_edits(call)
    batches: dict[date | None, list[Edit]] = {}
    for edit in edits:
        said = edit.turn.said
        batches.setdefault(day_of(said, time_zone) if said else None, []).append(edit)
    changes = [act for batch in batches.values() if (act := sum_up(batch))]
    acts = changes + _without_implied(_once_each(acts, time_zone))
    return recorded + [_routine(act) for act in acts]


def _routine(act: Act) -> Act:
    """A session changes the same files and reruns the same tests, prompt after prompt."""
    if act.deed in (Deed.CHANGED, Deed.TESTED):
        return act.shared((act.deed.value, act.turn.session, act.about))
    return act


def _shell_acts(call: ShellCall, forge: Forge) -> Iterator[Act]:
    gits = find_git(call)
    yield from find_commits(call, gits)
    yield from find_branch_acts(call, gits)
    yield from forge.read_shell(call)
    yield from find_releases(call)
    yield from find_test_runs(call)


def _once_each(acts: Sequence[Act], time_zone: str) -> list[Act]:
    """Fold a day's repeats into the first of them, which gets the last one's words."""
    kept: dict[tuple[object, ...], Act] = {}
    latest_commit: dict[date | None, tuple[object, ...]] = {}
    runs: dict[tuple[object, ...], list[Act]] = {}
    for index, act in enumerate(acts):
        day = act.day(time_zone)
        key: tuple[object, ...] = (day, act.deed, act.done, act.about or index, is_owners(act.turn))
        if act.deed is Deed.COMMITTED and act.done:
            key = latest_commit[day] = (*key, act.text)  # two repositories may share a subject
        elif act.deed is Deed.AMENDED and act.done and day in latest_commit:
            key = latest_commit[day]
            if act.about in ("", kept[key].about) or not kept[key].title:
                continue
            # Reworded at once: the commit that remains is this one.
            text = kept[key].text.replace(quoted(kept[key].title), quoted(act.title), 1)
            same = kept[key].same  # a repository's record of it goes by the first subject too
            kept[key] = replace(act, deed=Deed.COMMITTED, text=text, same=same, echo=Echo.NONE)
            continue
        elif act.deed is Deed.TESTED:
            runs.setdefault(key, []).append(act)
        kept[key] = replace(kept.get(key, act), text=act.text)
    kept |= {key: latest_outcome(batch) for key, batch in runs.items()}
    return list(kept.values())


def _without_implied(acts: Sequence[Act]) -> list[Act]:
    """A pull request implies a push, a release its tag, and a full test run a partial one."""
    done = [act for act in acts if act.done]
    proposed = any(act.proposes for act in done)
    released = {_first_word(act) for act in done if act.deed is Deed.PUBLISHED}
    tagged = released | {_first_word(act) for act in done if act.deed is Deed.TAGGED}

    all_pass = any(act.deed is Deed.TESTED and not (act.partial or act.failing) for act in done)

    def is_implied(act: Act) -> bool:
        if act.deed is Deed.TESTED:
            return all_pass and act.partial and not act.failing
        if act.deed is Deed.PUSHED:
            return act.about in tagged or (proposed and act.about not in ("main", "master"))
        return act.deed is Deed.TAGGED and _first_word(act) in released

    return [act for act in acts if not (act.done and is_implied(act))]


def _first_word(act: Act) -> str:
    return act.about.partition(" ")[0]
