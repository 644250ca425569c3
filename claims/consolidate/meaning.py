"""The two JSON columns of a mention that consolidation reads: its meaning and its rulings."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, Self

from claims.dating.anchor import Anchor
from claims.extract.statement import Ending, Slot, Statement
from claims.values import value


@value
class Meaning:
    """What a statement is about. See `Statement` for the fields that they share."""

    subjects: tuple[str, ...] = ()
    holder: str = ""
    terms: tuple[str, ...] = ()
    slot: Slot | None = None
    ending: Ending | None = None
    lapse: int = 0
    retired: bool = False  # by the store that it was imported from
    successor: str = ""  # and the key of the mention that replaced it there
    act: str = ""
    echo: int = 0

    @classmethod
    def of(cls, statement: Statement) -> Self:
        s = statement
        return cls(
            s.subjects,
            s.holder,
            s.terms,
            s.slot,
            s.ending,
            int(s.lapse),
            act=s.act,
            echo=int(s.echo),
        )

    def to_json(self) -> dict[str, Any]:
        """Only what is set."""
        slot, ending = self.slot, self.ending
        fields = {
            "subjects": list(self.subjects),
            "holder": self.holder,
            "terms": list(self.terms),
            "slot": slot and {"name": slot.name, "value": slot.value},
            "ending": ending and _ending_to_json(ending),
            "lapse": self.lapse,
            "retired": self.retired,
            "successor": self.successor,
            "act": self.act,
            "echo": self.echo,
        }
        return {name: value for name, value in fields.items() if value}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        slot, ending = data.get("slot"), data.get("ending")
        return cls(
            tuple(data.get("subjects", ())),
            data.get("holder", ""),
            tuple(data.get("terms", ())),
            Slot(slot["name"], slot["value"]) if slot else None,
            _ending_from_json(ending) if ending else None,
            data.get("lapse", 0),
            data.get("retired", False),
            data.get("successor", ""),
            data.get("act", ""),
            data.get("echo", 0),
        )


def _ending_to_json(ending: Ending) -> dict[str, Any]:
    fields = {"terms": list(ending.terms), "slot": ending.slot, "cancels": ending.cancels}
    flags = {"only_plans": ending.only_plans, "unsure": ending.unsure}
    return fields | {name: True for name, is_set in flags.items() if is_set}


def _ending_from_json(data: Mapping[str, Any]) -> Ending:
    only_plans, unsure = bool(data.get("only_plans")), bool(data.get("unsure"))
    return Ending(tuple(data["terms"]), data["slot"], data["cancels"], only_plans, unsure)


class Verdict(StrEnum):
    """What the owner said of an anchor."""

    CONFIRM = "confirm"
    REJECT = "reject"
    CORRECT = "correct"


@value
class Ruled:
    """What a mention's rulings come to. With a verdict, `anchor` stands in for the machine's."""

    verdict: Verdict | None = None
    anchor: Anchor | None = None
    text: str = ""  # the owner's wording
    discarded: bool = False  # no claim at all, or split into mentions of its own
    spared_from: tuple[str, ...] = ()  # keys of mentions that may not retire it
    upheld: tuple[str, ...] = ()  # keys of mentions that the owner agrees did retire it

    def to_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict and self.verdict.value,
            "anchor": self.anchor and self.anchor.to_json(),
            "text": self.text,
            "discarded": self.discarded,
            "spared_from": list(self.spared_from),
            "upheld": list(self.upheld),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any] | None) -> Self:
        if not data:
            return cls()
        return cls(
            Verdict(data["verdict"]) if data["verdict"] else None,
            Anchor.from_json(data["anchor"]) if data["anchor"] else None,
            data["text"],
            data["discarded"],
            tuple(data["spared_from"]),
            tuple(data.get("upheld", ())),
        )
