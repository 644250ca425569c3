"""An exchange: what the owner asked, up to the reply that answers it, and what came of it."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from claims.extract.coding.act import Deed
from claims.extract.coding.gist import gist
from claims.sources.turns import ToolKind
from claims.work.telling.episodes import Episode, Step
from claims.work.telling.part import Line
from claims.work.telling.plans import heading_of
from claims.work.telling.prompts import Asked, agrees, offer_in
from claims.work.telling.replies.merit import Topic
from claims.work.telling.replies.said import Said
from claims.work.telling.reviews import reviews_in

_ASKED = 600  # characters of a prompt, within which it says what it wants
_FAULT = re.compile(
    r"\b(?:error|fatal|denied|fail(?:s|ed|ing)?|exception|traceback|panic|not found"
    r"|(?:does|did)n['’]?t work|not working)\b"
)
_WANTS_TESTS = re.compile(
    r"(?i)\b(?:add|write|have|need|are we|is there)\b.{0,30}\b(?:test|units\b)"
)
_ENQUIRY = re.compile(
    r"(?i)\b(?:check|why|debug|figure out|investigate|research|verify|validate|compare|analy[sz]e"
    r"|review|audit|look (?:at|into)|overview|what is the issue|valid|recommend|worth|should we)\b"
)
_YES_OR_NO = re.compile(r"\W{0,2}(?:Yes|No)[,.]")
_SHELL_PROMPT = re.compile(r"[❯➜$%] ")
_CHORE = re.compile(r"(?i)\b(?:lint\w*|commit|push|rebase|format\w*|conflicts?)\b")
_TEST_FILE = re.compile(r"(?i)(?:^|[/_.-])(?:tests?|specs?)[/_.]")


class Candidate(NamedTuple):
    """Words that might tell an exchange, and the turn that holds them."""

    said: Said
    episode: Episode
    step: Step


@dataclass(eq=False)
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
    asked_before: frozenset[str] = frozenset()  # the gist of the last request, less this one's
    is_committed: bool = False  # the next commit holds its changes, and no later exchange's
    mends_tests: bool = False  # it changes only the tests of earlier work

    @property
    def last(self) -> Episode:
        return self.episodes[-1]

    @cached_property
    def wants_tests(self) -> bool:
        return bool(_WANTS_TESTS.search(self.asked))

    @cached_property
    def reviews(self) -> list[Line]:
        return list(reviews_in(self.last)) if self.last.reply else []

    @cached_property
    def enquires(self) -> bool:
        return bool(_ENQUIRY.search(self.asked))

    @cached_property
    def calls(self) -> int:
        return sum(episode.calls for episode in self.episodes)

    @cached_property
    def was_looked_up(self) -> bool:
        """The owner wanted to know something, and the answer rests on calls or on their paste."""
        if self.files or not self.last.reply:
            return False
        settles = "?" in self.asked and _YES_OR_NO.match(self.last.reply.turn.text)
        is_pasted = self.reports_fault or _SHELL_PROMPT.match(self.asked)
        return bool(is_pasted or (self.calls and (settles or self.enquires)))

    @cached_property
    def is_chore(self) -> bool:
        return len(self.asked) < 80 and bool(_CHORE.search(self.asked))

    @cached_property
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
    is_bare = len(terms) <= 2
    if before and is_bare:
        terms, words = terms | before.topic.terms, f"{words} {before.topic.words[:2000]}"
    exchange.topic = Topic(terms, words)
    exchange.asked_before = before.topic.terms - terms if before else frozenset()
    if before and exchange.files and said and agrees(said[0]):
        exchange.offer = offer_in(before.last.sentences)
    if before and exchange.files and is_bare and not before.files:
        exchange.about = before.episodes


def _read_what_follows(exchanges: Sequence[Exchange]) -> None:
    made = [
        [act.title for its in exchange.episodes for act in its.acts if act.deed is Deed.COMMITTED]
        for exchange in exchanges
    ]
    subjects: list[str] = []
    changes_follow = False
    for exchange, its_own in zip(reversed(exchanges), reversed(made), strict=True):
        subjects = its_own or subjects
        changes_follow = changes_follow or bool(exchange.files)
        if not changes_follow:
            exchange.plans = []
        exchange.told = gist(" ".join([*(plan[0] for plan in exchange.plans), *subjects]))
        exchange.is_committed = bool(subjects)
        if exchange.files:  # an earlier change is a thing of its own, which the commit may not name
            subjects = []
