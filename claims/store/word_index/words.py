"""What counts as a word, and which spellings count as the same."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

_WORD = re.compile(r"[^\W_]+")
_ASCII = bytes(range(128))
_FEW = 20  # different characters, up to which replacing each is quicker than one pass
_ALIKE = {"‘": "'", "’": "'", "“": '"', "”": '"', "ς": "σ", "ı": "i"}
_ACCENTS = range(0x300, 0x370)
_LOWER_AND_SPACED = bytes(32 if b < 128 and chr(b).isspace() else b for b in range(256)).lower()


def composed(text: str) -> str:
    """With each accented letter as one character. Fold this, so that accents make no difference."""
    return unicodedata.normalize("NFC", text)


def folded(text: str) -> str:
    """In lower case and without accents. Each character stays at its offset."""
    if text.isascii():
        return text.lower()
    plain = _replaced(text, _plain).encode("utf-8", "surrogatepass")
    return plain.lower().decode("utf-8", "surrogatepass")  # far quicker than `str.lower` here


def words_in(text: str) -> list[str]:
    """The folded runs of letters and digits: "src/Café.tsx" gives src, cafe and tsx.

    Text that is written without spaces, such as "東京タワー", is one word.
    """
    return _WORD.findall(folded(composed(text)))


def spelled(text: str) -> bytes:
    """A composed text as the index reads it: folded, in UTF-8, and with one kind of white space.

    A symbol that is not ASCII becomes "?", so that every byte above 127 belongs to a word.
    """
    return _replaced(text, _spelling).encode("utf-8", "replace").translate(_LOWER_AND_SPACED)


def _replaced(text: str, by: Callable[[str], str]) -> str:
    """With each character that is not ASCII replaced."""
    if text.isascii():
        return text
    rest = text.encode("utf-8", "ignore").translate(None, _ASCII).decode()
    changes = {one: other for one in set(rest) if (other := by(one)) != one}
    if len(changes) > _FEW:
        return text.translate(str.maketrans(changes))
    for one, other in changes.items():
        text = text.replace(one, other)
    return text


@cache
def _plain(character: str) -> str:
    base = [c for c in unicodedata.normalize("NFKD", character) if ord(c) not in _ACCENTS]
    plain = (base[0] if len(base) == 1 else character).lower()[0]
    return _ALIKE.get(plain, plain)


@cache
def _spelling(character: str) -> str:
    plain = _plain(character)
    return plain if plain.isalnum() or plain.isascii() else " " if plain.isspace() else "?"
