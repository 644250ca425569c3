"""Whether Claude can and may be called. It does not load the SDK."""

import os

from claims.llm.errors import ClaudeError
from claims.models.ledger import ClaudeSettings
from claims.store.offline import is_offline, require_network


def has_key() -> bool:
    return bool(os.environ.get("ANTHROPIC_API_KEY", "").strip())


def answers_enabled() -> bool:
    """A key alone spends nothing: the owner must also have switched answers on."""
    return has_key() and ClaudeSettings.load().answers and not is_offline()


def extraction_enabled() -> bool:
    return has_key() and ClaudeSettings.load().extraction and not is_offline()


def require_key() -> str:
    require_network("Claude")
    key = os.environ.get("ANTHROPIC_API_KEY", "").strip()
    if not key:
        raise ClaudeError("Claude needs a key: set ANTHROPIC_API_KEY where Memoryweb runs.")
    if not (key.isascii() and key.isprintable()):
        raise ClaudeError("ANTHROPIC_API_KEY holds characters that no key has.")
    return key
