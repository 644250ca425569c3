"""What every extractor gives: one statement, the span that it rests on, and its timing."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from claims.dating.timing import Timing
from claims.values import value

OWNER = "user"  # the holder of the owner's own states


class Topic(StrEnum):
    FACT = "fact"
    DECISION = "decision"
    TASK = "task"
    COMMIT = "commit"
    PULL_REQUEST = "pull-request"
    FILES = "files"
    TESTS = "tests"
    RELEASE = "release"  # a push, tag, release or deployment
    REPORT = "report"  # what the agent said came of its work
    REVIEW = "review"
    FINDING = "finding"  # a diagnosis, or the answer to an enquiry


class Echo(IntEnum):
    """How a statement relates to others of the same `act`. The lowest words their claim."""

    NONE = 0  # it was seen being done
    RECORD = 1  # a repository's record of it, on the same day
    COPY = 2  # an amend, cherry-pick or squash of it, on any day


class Lapse(IntEnum):
    """Days after which a temporary state is assumed to be over."""

    NEVER = 0
    STATUS = 1  # a build's status, a mood, what one is doing right now
    WHEREABOUTS = 7  # and lodging
    FOR_NOW = 30  # and illness


class SlotName(StrEnum):
    """The built-in slots. Others are named for what they hold one of: `tool:<purpose>`,
    `medication:<name>`, `host:<part of a project>` and `person:<calling>`.
    """

    RESIDENCE = "residence"
    LODGING = "lodging"
    WHEREABOUTS = "whereabouts"  # a trip
    EMPLOYER = "employer"
    ROLE = "role"
    MANAGER = "manager"
    TEAM = "team"
    HOST = "host"


@dataclass(frozen=True, slots=True)
class Slot:
    """A state's place in something that holds one value at a time for its holder."""

    name: str
    value: str  # "Mumbai", "data engineer"


@dataclass(frozen=True, slots=True)
class Ending:
    """What a statement ends: its holder's states, or plans, whose `terms` include all of these.

    With a `slot`, only that slot's state can match, and no terms means whatever it holds
    ("I quit my job").
    """

    terms: tuple[str, ...] = ()
    slot: str = ""
    cancels: bool = False  # it calls off a plan as well as ending a state
    only_plans: bool = False  # and no state: a lesson that is moved does not end the lessons
    unsure: bool = False  # the words may mean something else, so the owner is asked first


@value
class Statement:
    turn: str  # the turn's key
    start: int  # the quote is turn.text[start:end]
    end: int
    text: str  # one sentence that makes sense alone, in the third person
    timing: Timing
    topic: Topic = Topic.FACT
    subjects: tuple[str, ...] = ()  # the people, places and things that it names
    holder: str = ""  # whose state, plan or ending it is: OWNER, a name, or a project's name
    terms: tuple[str, ...] = ()  # lower-case lemmas, for an ending to match
    slot: Slot | None = None
    ending: Ending | None = None
    lapse: Lapse = Lapse.NEVER
    act: str = ""  # a key that all statements of one commit, push or rerun share
    echo: Echo = Echo.NONE
