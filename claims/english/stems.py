"""The one stemmer, so that "deploys", "deployed" and "deploying" meet everywhere alike."""

import threading
from functools import lru_cache

from Stemmer import Stemmer

_LONGEST_WORD = 40
_stemmer = Stemmer("english", 0)  # Snowball's, with no cache of its own
_busy = threading.Lock()  # the stemmer keeps the word that it is working on


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """The stem of a lower-case word."""
    if len(word) > _LONGEST_WORD:
        return word
    with _busy:
        return str(_stemmer.stemWord(word))
