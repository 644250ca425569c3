"""The part of the archive that a search or a question looks in."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from claims.errors import InputError
from claims.models import Project
from claims.sources.table import AGENTS
from claims.store.word_index.documents import number_for
from claims.store.word_index.index import Mask, WordIndex
from claims.work.projects import projects_named


@dataclass(frozen=True, slots=True)
class Scope:
    """`first` and `last` bound the day on which a turn was said."""

    first: date | None = None
    last: date | None = None
    project: str = ""
    agent: str = ""
    session: str = ""

    def admits(self, index: WordIndex) -> Mask:
        """An excluded project is never admitted, though its turns stay until they are forgotten."""
        turns = index.turns
        excluded = list(Project.objects.filter(excluded=True).values_list("pk", flat=True))
        admitted = ~np.isin(turns["project"], excluded)
        if self.first or self.last:
            first, last = self.first or date.min, self.last or date.max
            admitted &= (turns["day"] >= first.toordinal()) & (turns["day"] <= last.toordinal())
        if self.project:
            admitted &= np.isin(turns["project"], [p.pk for p in projects_named(self.project)])
        if self.session:
            admitted &= turns["session"] == number_for(self.session)
        if self.agent:
            by_agent = turns["agent"] == number_for(self.agent)
            if self.agent not in AGENTS and not by_agent.any():
                known = ", ".join(AGENTS)
                raise InputError(f"There is no agent {self.agent[:40]!r}. Use one of {known}.")
            admitted &= by_agent
        return admitted
