"""An exchange: what the owner asked, up to the reply that answers it, and what came of it."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from claims.extract.coding.act import Deed
from claims.extract.coding.gist import gist
from claims.sources.turns import ToolKind
from claims.work.telling.episodes import Episode, Step
from claims.work.telling.plans import heading_of
from claims.work.telling.prompts import Asked, agrees, offer_in
from claims.work.telling.replies.merit import Topic

_ASKED = 600  # characters of a prompt, within which it says what it wants
_MANY_COMMITS = 6
_FAULT = re.compile(
    r"\b(?:error|fatal|denied|fail(?:s|ed|ing)?|exception|traceback|panic|not found"
    r"|(?:does|did)n['’]?t work|not working)\b"
)
_WANTS_TESTS = re.compile(
    r"(?i)\b(?:add|write|have|need|are we|is there)\b.{0,30}\b(?:test|units\b)"
)
_TEST_FILE = re.compile(r"(?i)(?:^|[/_.-])(?:tests?|specs?)[/_.]")


@dataclass(slots=True)
class Exchange:
    """Usually one episode. One that was interrupted goes with the next, whose reply covers both."""

    episodes: list[Episode]
    files: set[str]
    asked: str  # the openings of its prompts
    plans: list[tuple[str, Episode, Step]]  # those that were carried out, by heading
    before: Episode | None = None
    following: Episode | None = None
    topic: Topic = field(default_factory=Topic)
    offer: Asked | None = None  # the agent's, if the owner only agreed to it
    about: Sequence[Episode] = ()  # its own episodes, or the talk that it says yes to
    told: frozenset[str] = frozenset()  # the gist of the plan or the commits that tell its changes
    is_committed: bool = False  # the next commit holds its changes, and no later exchange's
    commit_follows: bool = False
    among_commits: bool = False  # one follows, and there are many
    mends_tests: bool = False  # it changes only the tests of earlier work

    @property
    def last(self) -> Episode:
        return self.episodes[-1]

    @property
    def wants_tests(self) -> bool:
        return bool(_WANTS_TESTS.search(self.asked))

    @property
    def reports_fault(self) -> bool:
        return not self.asked.rstrip().endswith("?") and bool(_FAULT.search(self.asked.lower()))


def exchanges_of(episodes: Sequence[Episode]) -> list[Exchange]:
    found = [_exchange(run) for run in _runs(episodes)]
    changed: set[str] = set()
    for before, exchange in zip([None, *found], found, strict=False):
        if before:
            before.following, exchange.before = exchange.episodes[0], before.last
        _read_topic(exchange, before)
        if changed and share_of_tests(exchange.files) == 1:
            exchange.mends_tests = share_of_tests(changed) <= 0.5
        changed |= exchange.files
    _read_what_follows(found)
    return found


def share_of_tests(files: Collection[str]) -> float:
    return sum(bool(_TEST_FILE.search(file)) for file in files) / max(len(files), 1)


def _runs(episodes: Sequence[Episode]) -> Iterator[list[Episode]]:
    run: list[Episode] = []
    for episode in episodes:
        run.append(episode)
        if episode.reply or episode is episodes[-1]:
            yield run
            run = []


def _exchange(run: list[Episode]) -> Exchange:
    plans = [
        (heading, episode, step)
        for episode in run
        for step in episode.of_kind(ToolKind.PLAN)
        if step.went_well and (heading := heading_of(step.turn.text))
    ]
    asked = " ".join(its.prompt.turn.text[:_ASKED] for its in run if its.prompt)
    return Exchange(run, {file for its in run for file in its.files}, asked, plans, about=run)


def _read_topic(exchange: Exchange, before: Exchange | None) -> None:
    """ "yes" and "do it" are about what was asked or offered before."""
    said = [its.prompt.turn.text[:1000] for its in exchange.episodes if its.prompt]
    said += [heading for heading, *_ in exchange.plans]
    terms, words = frozenset[str]().union(*map(gist, said)), " ".join(said).lower()
    if before and len(terms) <= 2:
        terms, words = terms | before.topic.terms, f"{words} {before.topic.words[:2000]}"
    exchange.topic = Topic(terms, words)
    if before and exchange.files and said and agrees(said[0]):
        exchange.offer = offer_in(before.last.sentences)
        exchange.about = exchange.episodes if before.files else before.episodes


def _read_what_follows(exchanges: Sequence[Exchange]) -> None:
    made = [
        [act.title for its in exchange.episodes for act in its.acts if act.deed is Deed.COMMITTED]
        for exchange in exchanges
    ]
    many = sum(map(len, made)) >= _MANY_COMMITS
    subjects: list[str] = []
    changes_follow = commit_follows = False
    for exchange, its_own in zip(reversed(exchanges), reversed(made), strict=True):
        subjects = its_own or subjects
        changes_follow = changes_follow or bool(exchange.files)
        commit_follows = commit_follows or bool(subjects)
        if not changes_follow:
            exchange.plans = []
        exchange.told = gist(" ".join([*(plan[0] for plan in exchange.plans), *subjects]))
        exchange.is_committed, exchange.commit_follows = bool(subjects), commit_follows
        exchange.among_commits = many and commit_follows
        if exchange.files:  # an earlier change is a thing of its own, which the commit may not name
            subjects = []
