"""Tell one coding session: its parts, and the summary that lists of sessions show."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from claims.extract.coding.gist import gist
from claims.keys import make_key
from claims.sources.turns import Role, ToolKind
from claims.text import printable_line
from claims.work.minutes import active_spans, by_day
from claims.work.pieces import Span
from claims.work.telling.acts import add_acts, count_issues
from claims.work.telling.branches import is_topic, tickets_in
from claims.work.telling.episodes import Episode, Step, episodes_of
from claims.work.telling.exchanges import exchanges_of
from claims.work.telling.left_open.finding import PLANNED, find_open
from claims.work.telling.other_points import conflicts_in
from claims.work.telling.part import Kind, Line, Part, subject_tie
from claims.work.telling.points import given_options, point_options
from claims.work.telling.stretches import stretches
from claims.work.telling.titles import OWNERS, choose_title, cut_from, owners_names, title_options
from claims.work.telling.worth.choosing import choose_points
from claims.work.telling.worth.signals import seen

_LONGEST_RUN = 30 * 60  # seconds; an agent that reports more was mostly waiting for permission
_MOST_FILES = 500
_LONG_NAME = re.compile(r"`(?=\w{18})([A-Za-z][a-z]+[A-Z_]\w+)(?:\(\))?`")


@dataclass(frozen=True, slots=True)
class Told:
    title: str
    parts: list[Part]  # those that are work, unlike "hello" or "/exit"
    spans: dict[str, list[Span]]
    branch: str = ""
    folder: str = ""


def tell(
    steps: Sequence[Step], time_zone: str, named: Collection[str], cuts: Collection[str]
) -> Told:
    """`named` are the turns that the owner's edits name, and `cuts` those of their splits."""
    parent = next((step.detail("parent") for step in steps if step.detail("parent")), "")
    if parent:  # a subagent with a session of its own, in which it is the one that replies
        steps = [replace(step, turn=replace(step.turn, delegated=False)) for step in steps]
    episodes = episodes_of(steps, time_zone)
    runs = stretches(episodes, cuts)
    parts = [_part(run, time_zone, named, alone=len(runs) == 1) for run in runs]
    parts[-1].ties.append(f"session:{steps[0].turn.session}")
    for part, run in zip(parts, runs, strict=True):
        origins = {parent, *(step.detail("planned_in") for its in run for step in its.steps)}
        part.ties += [f"session:{origin}" for origin in sorted(origins) if origin]
        if parent:
            part.title, part.open = part.title._replace(weight=part.title.weight / 3), []
    chosen = owners_names(episodes)
    main = max(parts, key=lambda part: (len(part.files) + 1) * min(part.title.weight, OWNERS))
    title = printable_line(chosen[-1].turn.text) if chosen else main.title.text
    return Told(
        title,
        [part for part, run in zip(parts, runs, strict=True) if _is_work(part, run)],
        parts[0].spans if len(parts) == 1 else _spans(steps, time_zone),
        episodes[-1].branch,
        next((step.turn.text for step in steps if step.kind is ToolKind.FOLDER), ""),
    )


def _part(run: Sequence[Episode], time_zone: str, named: Collection[str], alone: bool) -> Part:
    steps = [step for episode in run for step in episode.steps]
    # Signals come and go with the reader's release, and a piece's id should not.
    first = next((step for step in steps if step.turn.role is not Role.SIGNAL), steps[0])
    projects = [step.project for step in steps if step.project]
    part = Part(
        key=first.turn.key,
        session=first.turn.session,
        agent=first.turn.agent,
        project=max(dict.fromkeys(projects), key=projects.count, default=None),
        start=steps[0].at,
        end=steps[-1].at,
        spans=_spans(steps, time_zone),
        title=run[0].line("Untitled session", Kind.FILES, 0, first),
        files=list(dict.fromkeys(file for episode in run for file in episode.files))[:_MOST_FILES],
        digest=make_key(*(step.turn.text for step in steps)),
        edited=[step.turn.key for step in steps if step.turn.key in named],
    )
    working = [episode for episode in run if episode.files or episode.acts]
    part.branch = (working or run)[-1].branch
    for episode in run:
        add_acts(part, episode)
    _add_words(part, run, alone)
    if len(part.commits) > 2:  # their subjects are detail enough
        part.points = [line for line in part.points if line.kind != Kind.BODY]
    if sum(line.kind == Kind.REQUEST for line in part.points) > 2:  # they tell it, not the commits
        part.commits = [c._replace(line=c.line._replace(weight=0.1)) for c in part.commits]
    find_open(part, run)
    # To plan is work too, unless the title says it already.
    for line in part.open:
        if (
            line.kind == Kind.PLAN
            and (heading := line.text.removeprefix(PLANNED)) != part.title.text
        ):
            part.points.append(line._replace(text=f"Planned: {heading}", kind=Kind.TODO.value))
    count_issues(part)
    part.links = list(dict.fromkeys(part.links))
    part.ties = sorted({*part.ties, *_ties(part, bool(working))})
    return part


def _add_words(part: Part, run: Sequence[Episode], alone: bool) -> None:
    """Give the part its title and its points."""
    exchanges = exchanges_of(run)
    for exchange in exchanges:
        part.points += [its.line(text, Kind.PLAN, 3.1, step) for text, its, step in exchange.plans]
        part.points += [line for episode in exchange.episodes for line in conflicts_in(episode)]
        part.points += exchange.reviews
    options = [*given_options(part, exchanges), *point_options(exchanges)]
    rated = seen(part, exchanges, [*options, *title_options(part, exchanges, alone)])
    title, source = choose_title(part, run, rated, alone)
    part.title = title or part.title
    part.points += [*choose_points(rated, source), *cut_from(part.title, source)]
    part.points = sorted((line for line in part.points if line.weight), key=lambda line: line.at)


def _ties(part: Part, worked: bool) -> list[str]:
    ties = [f"part:{part.key}"]
    ties += [subject_tie(commit.line.text) for commit in part.commits if commit.line.weight >= 3]
    ties += [subject_tie(line.text) for line in part.points if line.kind == Kind.REQUEST]
    # A question that is asked while a branch is checked out may be about anything.
    if is_topic(part.branch) and (worked or any(its.kind == Kind.REVIEW for its in part.points)):
        ties += [f"branch:{part.branch}", *(f"ticket:{key}" for key in tickets_in(part.branch))]
    ties += [f"ticket:{key}" for key in tickets_in(part.title.text)]
    # Two sessions of one day that turn on one long name from the code are on one matter.
    about = (part.title, *(line for line in part.points if line.kind == Kind.FINDING))
    ties += [f"name:{its.day} {name}" for its in about for name in _LONG_NAME.findall(its.text)]
    if part.title.kind in (Kind.NAMED, Kind.ASKED) and len(gist(part.title.text)) > 2:
        ties.append(
            f"title:{part.title.day} {part.title.text.casefold()}"
        )  # a second try, or a loop
    plans: list[Line] = [*part.points, *part.open]
    ties += [
        f"plan:{line.text.removeprefix(PLANNED).casefold()}"
        for line in plans
        if line.kind == Kind.PLAN
    ]
    return ties


def _is_work(part: Part, run: Sequence[Episode]) -> bool:
    if part.files or part.commits or part.edited or part.open:
        return True
    return bool(part.points) or (part.title.weight > 2 and any(e.calls for e in run))


def _spans(steps: Sequence[Step], time_zone: str) -> dict[str, list[Span]]:
    """A recap or a title is written while the owner is away, so signals are no activity."""
    active = [step for step in steps if step.turn.role is not Role.SIGNAL] or steps
    busy = [
        (max(step.at - seconds, active[0].at), step.at)
        for step in steps
        if step.kind is ToolKind.DURATION and 0 < (seconds := _seconds(step)) <= _LONGEST_RUN
    ]
    spans = by_day(active_spans((step.at for step in active), busy), time_zone)
    days = {step.day for step in active}
    return {day.isoformat(): its for day, its in spans.items() if day.isoformat() in days}


def _seconds(step: Step) -> int:
    whole = step.turn.text.partition(".")[0]
    return int(whole) if whole.isascii() and whole.isdigit() and len(whole) < 9 else 0
