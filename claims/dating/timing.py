"""What an extractor reports about a clause's time. It holds words, never days."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

from claims.dating.anchor import Anchor


class Tense(StrEnum):
    PAST = "past"
    PERFECT = "perfect"  # "have lived", "have just moved"
    PRESENT = "present"
    FUTURE = "future"  # also "going to", "plan to"
    NONE = "none"  # no finite verb, so no direction


class Aspect(StrEnum):
    EVENT = "event"  # "moved"
    STATE = "state"  # "live", "am staying", "worked at"
    RESULT = "result"  # the state that an event brings about: it starts when the cue says
    ACT = "act"  # the conversation itself did it: a commit, a decision
    TIMELESS = "timeless"  # "Meera is my sister"


class Logged(StrEnum):
    """How a journal entry records something as of its own period. Each is a rule's name."""

    ACT = "entry-act"  # "Fixed the tap"
    FRAGMENT = "entry-fragment"  # "Lunch with Sam"
    TASK = "entry-task"  # "[x] send the invoice"
    OTHERS = "entry-happening"  # "The boiler broke", "Sam called"


@dataclass(frozen=True, slots=True)
class Timing:
    tense: Tense = Tense.NONE
    aspect: Aspect = Aspect.TIMELESS
    cues: tuple[str, ...] = ()  # the time phrases that date this clause, verbatim: "since June"
    verb: str = ""  # the words that carry the tense, verbatim; the cue of an as-of anchor
    negated: bool = False
    logged: Logged | None = None  # set if its entry's period dates it where no cue does

    def to_json(self) -> dict[str, Any]:
        return {
            **({"logged": self.logged.value} if self.logged else {}),
            "tense": self.tense.value,
            "aspect": self.aspect.value,
            "cues": list(self.cues),
            "verb": self.verb,
            "negated": self.negated,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        tense, aspect = Tense(data["tense"]), Aspect(data["aspect"])
        logged = Logged(data["logged"]) if data.get("logged") else None
        return cls(tense, aspect, tuple(data["cues"]), data["verb"], data["negated"], logged)


@dataclass(frozen=True, slots=True)
class Placement:
    """The resolver's answer. `doubt` tells the owner why a cue was declined as ambiguous."""

    anchor: Anchor | None = None
    doubt: str = ""
