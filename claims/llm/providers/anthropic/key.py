"""The API key. It is read from the environment, and never stored."""

import os

from claims.llm.errors import ModelError
from claims.store.offline import require_network

# Ours comes first: Claude Code reads the general name too, and then bills the key.
_VARIABLES = ("MEMORYWEB_ANTHROPIC_API_KEY", "ANTHROPIC_API_KEY")


def key_variable() -> str:
    """The name of the variable that is in use. Empty if none is set."""
    return next((name for name in _VARIABLES if os.environ.get(name, "").strip()), "")


def api_key() -> str:
    return os.environ.get(key_variable(), "").strip()


def require_key() -> str:
    require_network("Claude")
    key = api_key()
    if not key:
        raise ModelError(f"Claude needs a key: set {_VARIABLES[0]} where Memoryweb runs.")
    if not (key.isascii() and key.isprintable()):
        raise ModelError(f"{key_variable()} holds characters that no key has.")
    return key
