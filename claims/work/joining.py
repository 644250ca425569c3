"""Join a piece's parts into its story: each commit once, its state, and what remains."""

import re
from collections.abc import Sequence
from math import log1p

from claims.extract.coding.gist import gist
from claims.work.minutes import minutes_in, united
from claims.work.pieces import Span, State
from claims.work.story import Story, Title
from claims.work.telling.branches import branch_words
from claims.work.telling.part import GIT, Commit, Kind, Line, Part, same_subject

_HASH = re.compile(r"[0-9a-f]{7,64}")
_WRITTEN_AS_TITLES = (Kind.REQUEST, Kind.PLAN, Kind.REVIEW, Kind.COMMIT, Kind.FILES)
_FITTING, _OWNERS = 4.5, 15.0  # the weight of a title that fits, and the least of the owner's own
_LATE = 10 * 60  # seconds by which a session's record of a commit may follow its author date


def story_of(parts: Sequence[Part], owners_title: str) -> Story:
    """The parts come oldest first."""
    commits = _once_each(parts)
    shown = {commit.line.turn for commit in commits}
    spans: dict[str, list[Span]] = {}
    sessions: dict[str, list[str]] = {}
    titles: list[Title] = []
    for part in parts:
        # A commit that was only copied from another, or only merges, is no day's work.
        if part.agent == GIT and part.key not in shown and not part.requests and spans:
            continue
        for day, its in part.spans.items():
            spans[day] = united([*spans.get(day, ()), *its])
        if part.agent != GIT:
            sessions[part.session] = sorted({*sessions.get(part.session, ()), *part.spans})
        # Of two titles that are as good, that of the first or the longer part names the main work.
        minutes = minutes_in(span for its in part.spans.values() for span in its)
        worth = _worth(part.title)
        weight = worth and worth + 0.7 * log1p(minutes) + 0.8 * (not titles)
        titles.append(Title(part.title._replace(weight=round(weight, 3)), list(part.spans)))
    branch = next((part.branch for part in reversed(parts) if part.branch), "")
    about = gist(branch_words(branch))
    titles.sort(key=lambda title: -title.line.weight - 0.5 * len(about & gist(title.line.text)))
    points = [*(line for part in parts for line in part.points), *(c.line for c in commits)]
    state = _state(parts)
    texts = {owners_title, *(line.text for line in (*points, *(its.line for its in titles)))}
    return Story(
        titles,
        state.value,
        sorted((line for line in points if line.weight), key=lambda line: line.at),
        _left_open(parts, state),
        dict(sorted(spans.items())),
        sessions,
        sorted({part.agent for part in parts}),
        list(dict.fromkeys(link for part in parts for link in part.links)),
        branch,
        owners_title,
        {text: " ".join(sorted(gist(text))) for text in texts},
    )


def _worth(title: Line) -> float:
    """How well a prompt or a reply fits its own part says little of how it fits the whole."""
    is_written = title.kind in _WRITTEN_AS_TITLES or title.weight >= _OWNERS
    return title.weight if is_written else min(title.weight, _FITTING)


def _once_each(parts: Sequence[Part]) -> list[Commit]:
    """The commits, less those that repeat another. A session's stands for the repository's."""
    kept: list[Commit] = []
    known: set[str] = set()
    for part in sorted(parts, key=lambda part: part.agent == GIT):
        for commit in part.commits:
            names = {same_subject(name) for name in (commit.line.text, *commit.holds)}
            names |= {name[:7] for name in (commit.sha, *commit.holds) if _HASH.fullmatch(name)}
            if known.isdisjoint(names) and (commit.line.weight or part.agent != GIT):
                kept.append(commit)
            known |= names - {""}
    return kept


def _state(parts: Sequence[Part]) -> State:
    requests: dict[str, str] = {}
    for part in parts:
        for number, deed in part.requests.items():
            # `gh pr merge` with no number means the branch's own pull request.
            requests |= (
                {number: deed}
                if number or deed == "opened"
                else dict.fromkeys([*requests, ""], deed)
            )
    worked = [part for part in parts if part.agent != GIT]
    read = [commit for part in parts if part.agent == GIT for commit in part.commits]
    last_commit = max((c.line.at for part in worked for c in part.commits), default=0)
    landed = max((commit.line.at for commit in read if commit.merged), default=0)
    held = (name for c in read if c.merged for name in (c.line.text, *c.holds, *c.squashes))
    landed_names = set(map(same_subject, held))
    waiting = any(
        not c.merged and c.line.at > landed and same_subject(c.line.text) not in landed_names
        for c in read
    )
    went_on = bool(worked) and worked[-1].unfinished and worked[-1].end > landed
    if landed and landed + _LATE >= last_commit and not (waiting or went_on):
        return State.MERGED
    if "opened" in requests.values():
        return State.OPEN
    if "merged" in requests.values() and not waiting:
        return State.MERGED
    return State.UNFINISHED if worked and worked[-1].unfinished else State.DONE


def _left_open(parts: Sequence[Part], state: State) -> list[tuple[str, list[Line]]]:
    """A later session on the work has the last word on what remains."""
    left = []
    pushed = max(part.pushed for part in parts)
    for part in sorted(parts, key=lambda part: part.end):
        lines = [
            line
            for line in part.open
            if line.kind != Kind.UNPUSHED or not (pushed > line.at or state is State.MERGED)
        ]
        if part.agent != GIT:
            left.append((max(part.spans), lines))
    return left
