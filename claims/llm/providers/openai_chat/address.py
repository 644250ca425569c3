"""A server's address: its one spelling, and whether it is on this machine."""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit

from claims.errors import InputError

KEY_VARIABLE = "MEMORYWEB_MODEL_API_KEY"
_EXAMPLE = "http://localhost:11434/v1"
_HOST = re.compile(r"[a-z0-9_.:-]+")


def normal_address(typed: str) -> str:
    """ "localhost:11434" and "http://localhost:11434/v1/chat/completions" are one address."""
    typed = typed.strip()
    try:
        parts = urlsplit(typed if "://" in typed else f"//{typed}")
        host, port = parts.hostname or "", parts.port
    except ValueError:
        raise InputError(f"That is not an address such as {_EXAMPLE}.") from None
    if parts.username or parts.password or parts.query or parts.fragment:
        raise InputError(f"Leave keys out of the address. Set {KEY_VARIABLE} instead.")
    plain = typed.isascii() and typed.isprintable() and " " not in typed
    if not (plain and _HOST.fullmatch(host)) or parts.scheme not in ("", "http", "https"):
        raise InputError(f"That is not an address such as {_EXAMPLE}.")
    scheme = parts.scheme or ("http" if port or _is_loopback(host) else "https")
    place = (f"[{host}]" if ":" in host else host) + (f":{port}" if port else "")
    path = parts.path.rstrip("/").removesuffix("/chat/completions")
    return f"{scheme}://{place}{path or '/v1'}"


def is_loopback(address: str) -> bool:
    return _is_loopback(urlsplit(address).hostname or "")


def runs_here(address: str, model: str) -> bool:
    """Ollama passes a model whose tag ends in "cloud" on to its own service."""
    return is_loopback(address) and not model.endswith((":cloud", "-cloud"))


def _is_loopback(host: str) -> bool:
    """By its spelling alone. What another name resolves to can change after it was checked."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
