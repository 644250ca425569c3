"""What counts as a word, and which spellings count as the same."""

import re
import string
import unicodedata
from functools import cache, lru_cache
from itertools import filterfalse

_WORD = re.compile(r"[^\W_]+")
_ASCII = bytes(range(128))
_FEW = 20  # different characters, up to which replacing each is quicker than one pass
_ALIKE = {"‘": "'", "’": "'", "“": '"', "”": '"', "ς": "σ", "ı": "i"}
_ACCENTS = range(0x300, 0x370)
_KEPT = frozenset((string.ascii_letters + string.digits).encode())
# Lower-cases ASCII letters, and turns the rest of ASCII but digits into spaces.
_SPACED = bytes(b if b in _KEPT or b > 127 else 32 for b in range(256)).lower()


def composed(text: str) -> str:
    """With each accented letter as one character. Fold this, so that accents make no difference."""
    return unicodedata.normalize("NFC", text)


def folded(text: str) -> str:
    """In lower case and without accents. Each character stays at its offset."""
    if not text.isascii():
        rest = text.encode("utf-8", "ignore").translate(None, _ASCII).decode()
        changes = {one: plain for one in set(rest) if (plain := _plain(one)) != one}
        if len(changes) > _FEW:
            return text.translate(str.maketrans(changes)).lower()
        for one, plain in changes.items():
            text = text.replace(one, plain)
    return text.lower()


def words_in(text: str) -> list[str]:
    """The folded runs of letters and digits: "src/Café.tsx" gives src, cafe and tsx.

    Text that is written without spaces, such as "東京タワー", is one word.
    """
    return _WORD.findall(folded(composed(text)))


def distinct_words(text: str) -> set[bytes]:
    """`words_in` as a set, in UTF-8, and several times as fast."""
    found = set(text.encode("utf-8", "replace").translate(_SPACED).split())
    if not text.isascii():
        mixed = list(filterfalse(bytes.isascii, found))
        found.difference_update(mixed)
        found.update(*map(_split, mixed))
    return found


@lru_cache(maxsize=2**14)
def _split(run: bytes) -> tuple[bytes, ...]:
    return tuple(word.encode() for word in words_in(run.decode()))


@cache
def _plain(character: str) -> str:
    base = [c for c in unicodedata.normalize("NFKD", character) if ord(c) not in _ACCENTS]
    plain = (base[0] if len(base) == 1 else character).lower()[0]
    return _ALIKE.get(plain, plain)
