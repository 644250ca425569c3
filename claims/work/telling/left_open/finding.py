"""Gather what a part left open: from its plans, its lists, its last request and its replies."""

import re
from collections.abc import Iterator, Sequence
from math import inf

from claims.extract.coding.act import Deed
from claims.extract.coding.gist import gist
from claims.extract.coding.places import is_a_plan
from claims.sources.turns import Role, ToolKind
from claims.work.telling.episodes import Episode
from claims.work.telling.left_open.questions import questions_in
from claims.work.telling.left_open.remarks import remarks_in
from claims.work.telling.part import Kind, Line, Part
from claims.work.telling.plans import heading_of, items_of
from claims.work.telling.prompts import is_trouble
from claims.work.telling.replies.outline import outline
from claims.work.telling.replies.phrases import substance
from claims.work.telling.wording import capital, closed, lower, shortened

MOST = 3
_LAST_REPLIES = 3
_MAY_CHANGE = (ToolKind.EDIT, ToolKind.DELEGATE)
PLANNED = "Planned, not begun: "
_IN_ANY = gist("not yet still need")
_GOES_AHEAD = re.compile(r"(?i)\b(?:go ahead|do (?:it|that|both|all)|done|i (?:did|added|fixed))\b")
_ASKS_TO_MERGE = re.compile(
    r"(?i)(?:^|[,.>] |\b(?:and|then|can|please|squash)[ -])merge\b"
    r"(?! (?:in |main|master|origin|conflict))"
)
_FINISHED = re.compile(r"(?i)\b(?:done|completed?|implemented|finished|all \w+ (?:\w+ )?pass)")
_COURTESY = re.compile(
    r"(?i)\blet me know\b|\bwhen(?:ever)? (?:you['’]re )?ready\b|\bout of scope\b"
)
_NEXT = re.compile(r"(?i)\b(?:next(?: step| action| up)?(?: is(?: to)?|[:,])|remaining:) +(.+)")


def find_open(part: Part, episodes: Sequence[Episode]) -> None:
    """Set what the part left open, and whether it is unfinished."""
    answered = [episode for episode in episodes if episode.reply]
    undone = [*_plan_not_begun(episodes), *_todos(episodes), *_recap(episodes)]
    undone += _cut_short(episodes[-1], is_later=len(episodes) > 1)
    part.unfinished = bool(undone)
    found = [*undone, *_not_merged(part, episodes[-1])]
    # What the last reply says stands. So do those before it, if nothing was changed since.
    for episode in reversed(answered[-_LAST_REPLIES:]):
        assert episode.reply
        later = episodes[episodes.index(episode) + 1 :]
        if any(map(_takes_it_up, later)):
            break
        found += remarks_in(episode, part, last=episode is answered[-1])
        if episode is answered[-1] and not later:
            found += questions_in(episode, part)
    kept: list[Line] = []
    for line in sorted(found, key=lambda line: -line.weight):
        terms = gist(line.text) - _IN_ANY
        told = (
            line.text == k.text or 2 * len(terms & gist(k.text)) >= len(terms) > 0 for k in kept
        )
        if line.weight and not any(told) and not _COURTESY.search(line.text):
            kept.append(line)
    part.open = kept[:MOST]


def _takes_it_up(episode: Episode) -> bool:
    goes_ahead = bool(episode.prompt and _GOES_AHEAD.search(episode.prompt.turn.text[:200]))
    merges = any(act.deed is Deed.MERGED for act in episode.acts)
    return bool(episode.files or episode.of_kind(ToolKind.DELEGATE)) or goes_ahead or merges


def _plan_not_begun(episodes: Sequence[Episode]) -> Iterator[Line]:
    """The last plan, if nothing was changed or committed since it was first put forward."""
    plans = [
        (heading, episode, step)
        for episode in episodes
        for step in episode.of_kind(ToolKind.PLAN)
        if (heading := heading_of(step.turn.text))
    ]
    if not plans:
        return
    heading, episode, step = plans[-1]
    own = gist(heading)  # a plan that is revised keeps most of its heading
    since = next(its.at for named, _, its in plans if 2 * len(gist(named) & own) >= len(own))
    for later in episodes:
        edits = (its for its in later.edits if not is_a_plan(its.turn.text.rpartition("/")[2]))
        if any(its.at >= since for its in (*edits, *map(later.step_of, later.acts))):
            return
    yield episode.line(f"{PLANNED}{heading}", Kind.PLAN, 3, step)


def _cut_short(episode: Episode, is_later: bool) -> Iterator[Line]:
    """A session may end in the midst of a request, or on failing tests that no reply follows."""
    is_cut = not (episode.reply or episode.acts) and (is_later or episode.files)
    ran_after = episode.reply is not None and episode.steps[-1].kind is ToolKind.SHELL
    run = episode.failing_run() if is_cut or ran_after else None
    if run and (is_cut or run is episode.steps[-1]):
        yield episode.line("The last test run failed", Kind.TODO, 2.5, run)
    elif is_cut and is_later and episode.prompt and not episode.of_kind(ToolKind.PLAN):
        for asked in episode.requests[:1]:
            # A fault for which files were changed is a point: "Worked on: …".
            is_fault, is_plain = is_trouble(asked.text), asked.is_request and not asked.points
            names_work = asked.is_task or (is_plain and not is_fault if episode.files else is_fault)
            if names_work and len(gist(asked.text)) > 1:
                how = "Begun, not finished" if episode.files else "Asked for, not begun"
                how = how if asked.is_task or episode.files else "Reported, not fixed"
                text = f"{how}: {lower(asked.text)}"
                yield episode.line(text, Kind.ASKED, 2.0, episode.prompt, asked.span)


def _not_merged(part: Part, episode: Episode) -> Iterator[Line]:
    """The last request was to merge, and the session ended while the checks ran."""
    waiting = part.open_requests
    if episode.prompt and waiting and _ASKS_TO_MERGE.search(episode.prompt.turn.text[:300]):
        text = f"PR #{waiting[-1]} is not known to be merged"
        yield episode.line(text, Kind.UNPUSHED, 1.45, episode.steps[-1])


def _todos(episodes: Sequence[Episode]) -> Iterator[Line]:
    lists = [(e, step) for e in episodes for step in e.of_kind(ToolKind.TODO) if step.went_well]
    if not lists:
        return
    episode, step = lists[-1]
    after = [s for e in episodes for s in e.steps if s.at > step.at]
    # Agents forget to tick, so a reply that follows further changes outranks the list.
    changed = next((its.at for its in after if its.kind in _MAY_CHANGE), inf)
    replies = [its.reply.turn.text for its in episodes if its.reply and its.reply.at >= changed]
    if len(replies) > 1 or any(_FINISHED.search(reply[:300]) for reply in replies):
        return
    for mark, text in items_of(step.turn.text):
        if mark in (" " if replies else " ~") and (text := capital(shortened(text, 20))):
            yield episode.line(text, Kind.TODO, 2.8, step)


def _recap(episodes: Sequence[Episode]) -> Iterator[Line]:
    """A recap that no work followed ends with the next step."""
    episode = episodes[-1]
    recaps = episode.of_kind(ToolKind.RECAP)
    if not recaps or any(s.at > recaps[-1].at and s.turn.role is Role.TOOL for s in episode.steps):
        return
    for sentence in outline(recaps[-1].turn.text):
        whole = f"{sentence.label}: {sentence.text}" if sentence.label else sentence.text
        following = _NEXT.search(whole)
        text = shortened(closed(following[1]), 24) if following else ""
        if substance(text) > 1 and not re.search(r"(?i)\b(?:you|your|nothing|none)\b", text):
            yield episode.line(capital(text), Kind.TODO, 2.6, recaps[-1])
