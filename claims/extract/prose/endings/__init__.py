"""Find what a clause ends: "quit", "sold", "cancelled", "no longer" and their like."""

from claims.extract.prose.endings.rules import (
    RULES,
    called_off,
    ending_of,
    is_no_longer,
    no_longer,
    whose,
)

__all__ = ["RULES", "called_off", "ending_of", "is_no_longer", "no_longer", "whose"]
