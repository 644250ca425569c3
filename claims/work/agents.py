"""Check the name of an agent that the owner asked for."""

from claims.errors import InputError
from claims.models.work import WorkSession
from claims.sources.table import AGENTS
from claims.work.telling.part import GIT


def agent_named(name: str) -> str:
    """ "Claude Code" and "claude-code" both give the key. An empty name means any agent."""
    wanted = name.strip().casefold()
    known = {key: key for key in ("", GIT, *AGENTS)}
    known |= {agent.name.casefold(): key for key, agent in AGENTS.items()}
    if wanted not in known:  # an import may hold the sessions of an agent that has no reader here
        known |= {key.casefold(): key for key in _stored()}
    if wanted not in known:
        choices = ", ".join(sorted(filter(None, set(known.values()))))
        raise InputError(f"There is no agent named {name[:80]!r}. Choose from {choices}.")
    return known[wanted]


def _stored() -> list[str]:
    return list(WorkSession.objects.values_list("agent", flat=True).distinct())
