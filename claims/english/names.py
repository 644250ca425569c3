"""When two spellings name the same thing."""

import re
import unicodedata

_WORD = re.compile(r"[^\W_]+[+#]*")
_ARTICLES = frozenset({"the", "a", "an"})
# Words that people leave off the end of an organisation's name.
_TRAILERS = frozenset(
    """
    ab ag analytics associates bank bv co company consulting corp corporation energy engineering
    foods freight gmbh group holdings inc incorporated industries insurance labs limited llc llp
    logistics ltd media partners pharma plc pty pvt robotics sa services software solutions studio
    studios systems tech technologies
    """.split()  # noqa: SIM905
)


def words(text: str) -> list[str]:
    """Lower-case words without their accents."""
    if not text.isascii():
        text = "".join(
            c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)
        )
    return _WORD.findall(text.casefold())


def stem(name: str) -> str:
    """The same for "Brightwater" and "Brightwater Insurance Ltd."."""
    parts = words(name)
    if len(parts) > 1 and parts[0] in _ARTICLES:
        del parts[0]
    while len(parts) > 1 and parts[-1] in _TRAILERS:
        parts.pop()
    return " ".join(parts) or name.casefold()
