"""Fold the claims of an episode that tell of one piece of work into one."""

from collections.abc import Sequence
from dataclasses import replace

from claims.extract.coding.act import Act, Deed
from claims.extract.coding.gist import gist
from claims.extract.coding.tasks import as_occasion


def fold_task(task: Act, acts: list[Act], told: Sequence[Act], time_zone: str) -> bool:
    """Let the act that did a task speak for it, and say whether one did.

    "Make the heartbeat quieter" and the commit "Throttle the heartbeat" give one claim, which
    ends "when asked to make the heartbeat quieter". A commit that has all its words ends there.
    """
    words, day = gist(task.about), task.day(time_zone)
    for report in (each for each in told if each.day(time_zone) == day):
        asks_review = report.deed is Deed.REVIEWED and task.about.startswith("review ")
        if (asks_review and not task.title) or (words and words <= gist(report.text)):
            return True
    named = [(at, act) for at, act in enumerate(acts) if act.names_its_work]
    named = [(at, act) for at, act in named if act.day(time_zone) == day]
    if not named:
        return False
    index, act = max(named, key=lambda pair: len(words & gist(pair[1].about)))
    shared = len(words & gist(act.about))
    if shared and shared == len(words):
        return True
    commits = sum(act.deed is Deed.COMMITTED for _, act in named)
    leans = task.about.startswith("do the same")  # it makes no sense alone
    # A task that took several commits is their headline, unless one of them repeats it.
    if task.deed is Deed.APPROVED or (shared < (1 if commits < 2 else 2) and not leans):
        return False
    acts[index] = replace(act, asked=(*act.asked, as_occasion(task)))
    return True


def fold_commits(acts: list[Act], time_zone: str) -> list[Act]:
    """A commit and the pull request that takes its title are one piece of work."""
    commits = {(a.title, a.day(time_zone)): a for a in acts if a.deed is Deed.COMMITTED and a.title}
    folded: list[Act] = []
    kept = []
    for act in acts:
        commit = commits.pop((act.title, act.day(time_zone)), None) if act.proposes else None
        if commit and act.artefact:
            text = f"{commit.text} and opened {act.noun} {act.artefact} for it"
            kept.append(replace(act, text=text, asked=commit.asked + act.asked, same=commit.same))
            folded.append(commit)
        else:
            kept.append(act)
    return [act for act in kept if not any(act is commit for commit in folded)]
