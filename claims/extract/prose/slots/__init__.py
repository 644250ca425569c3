"""Find the slots that a clause fills, by stating a value or by telling of a change."""

from claims.english.clause import Clause
from claims.extract.prose.slots import jobs, medicines, places, tools
from claims.extract.prose.slots.filling import Filling, SlotRule
from claims.extract.prose.speaker import Speaker

__all__ = ["CHANGES", "STATES", "Filling", "fillings"]

STATES = medicines.STATES + places.STATES + jobs.STATES + tools.STATES
CHANGES = medicines.CHANGES + jobs.CHANGES + tools.CHANGES + places.CHANGES


def fillings(rules: tuple[SlotRule, ...], clause: Clause, speaker: Speaker) -> list[Filling]:
    """What the first rule that fits finds."""
    verb = clause.verb.lemma
    for rule in rules:
        if verb in rule.verbs and (found := list(rule.find(clause, speaker))):
            return found
    return []
