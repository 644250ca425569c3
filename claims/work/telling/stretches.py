"""Cut a long session where it turns to other work."""

from collections.abc import Collection, Sequence

from claims.extract.coding.act import Deed
from claims.extract.coding.gist import gist
from claims.sources.turns import ToolKind
from claims.work.telling.branches import is_topic
from claims.work.telling.episodes import Episode
from claims.work.telling.plans import heading_of

_NEW_REQUEST = 4  # telling words in a prompt, below which it is a follow-up
_RECENT = 20  # episodes, whose words are taken for those of the work so far
_ALIKE = 0.25  # the share of them that the work so far may have used


def stretches(episodes: Sequence[Episode], cuts: Collection[str]) -> list[list[Episode]]:
    """Each run of episodes on one piece of work. `cuts` are turns at which the owner split one.

    When in doubt it does not cut: a piece with a stray point reads better than two halves.
    """
    runs: list[list[Episode]] = []
    for at, episode in enumerate(episodes):
        by_owner = any(step.turn.key in cuts for step in episode.steps)
        if not runs or by_owner or _turns_away(runs[-1], episodes[at:]):
            runs.append([])
        runs[-1].append(episode)
    return runs


def _turns_away(run: Sequence[Episode], coming: Sequence[Episode]) -> bool:
    """The work so far was committed, and what comes is on another branch, or about other things."""
    last = next((episode for episode in reversed(run) if episode.files or episode.acts), None)
    if last is None or not any(act.deed in (Deed.COMMITTED, Deed.OPENED) for act in last.acts):
        return False
    episode = coming[0]
    working = next((its for its in coming[:3] if its.files), None)
    if working is None or any(act.deed is Deed.AMENDED for act in working.acts):
        return False
    if is_topic(last.branch) and is_topic(working.branch):
        return last.branch != working.branch and bool(_asks(episode))
    asked = _asks(episode)
    planned = any(step.went_well for step in episode.of_kind(ToolKind.PLAN))
    if len(asked) < _NEW_REQUEST and not planned:
        return False
    said = (
        step
        for its in run[-_RECENT:]
        for step in (its.prompt, its.reply, *its.of_kind(ToolKind.PLAN))
    )
    used = {term for step in said if step for term in gist(step.turn.text)}
    touched = {file for its in run for file in its.files}
    elsewhere = 2 * len(touched.intersection(working.files)) < len(working.files)
    unlike = len(asked) >= _NEW_REQUEST and len(asked & used) <= _ALIKE * len(asked)
    return (unlike and elsewhere) or (planned and 2 * len(asked & used) <= len(asked))


def _asks(episode: Episode) -> frozenset[str]:
    plans = [heading_of(step.turn.text) for step in episode.of_kind(ToolKind.PLAN)]
    # A long prompt is mostly a paste: a log of the work so far, or a reviewer's comment on it.
    prompt = episode.prompt.turn.text if episode.prompt else ""
    return gist(" ".join([*plans, prompt if len(prompt) < 500 and "\n" not in prompt else ""]))
