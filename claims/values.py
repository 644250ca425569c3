"""A frozen dataclass for what an ingest makes, and sends between processes, by the thousand."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def value(cls: type[T]) -> type[T]:
    """Only the type checker keeps it frozen, since the guard at run time is slow to get past.

    It needs two fields or more.
    """
    made: Any = dataclass(cls, slots=True, unsafe_hash=True)
    values_of = attrgetter(*(each.name for each in fields(made)))
    made.__reduce__ = lambda self: (made, values_of(self))
    return made  # type: ignore[no-any-return]
