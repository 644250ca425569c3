"""Titles and points that a language model words for pieces of work, if the owner allows it."""
