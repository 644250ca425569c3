"""The one stemmer, so that "deploys", "deployed" and "deploying" meet everywhere alike."""

import threading
from functools import lru_cache

import snowballstemmer

_LONGEST_WORD = 40
_stemmer = snowballstemmer.stemmer("english")  # PyStemmer's C build, where that is installed
_busy = threading.Lock()  # the stemmer keeps the word that it is working on


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """The stem of a lower-case word."""
    if len(word) > _LONGEST_WORD:
        return word
    with _busy:
        return str(_stemmer.stemWord(word))
