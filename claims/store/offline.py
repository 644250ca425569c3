"""The one switch that forbids all use of the network."""

import os

from claims.errors import MemorywebError
from claims.models import Preferences


class OfflineError(MemorywebError):
    """Something needs the network, which the owner has forbidden."""


def offline_by_environment() -> bool:
    return os.environ.get("MEMORYWEB_OFFLINE", "").lower() not in ("", "0", "false", "no", "off")


def is_offline() -> bool:
    return offline_by_environment() or Preferences.load().offline


def require_network(purpose: str) -> None:
    """Call it before opening any connection but those to the store and the broker."""
    if is_offline():
        raise OfflineError(f"{purpose} needs the network, and Memoryweb is set to stay offline.")
