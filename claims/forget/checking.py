"""Check that forgotten words are left in no table that was made from the archive.

The words are known only by their hashes, so that the job which checks them holds none.
"""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from django.apps import apps
from django.db import models

from claims.errors import MemorywebError
from claims.forget.elsewhere import echo_of, turns_with
from claims.keys import make_key
from claims.models import Claim, Folder, Job, Mention, Project, Ruling, Source, Turn
from claims.models.mentions import AbsentMention
from claims.models.questions import Question
from claims.models.work import WorkEdit
from claims.query.asking import delete_question
from claims.store.tombstones import BLANK, words_of
from claims.store.writing import writing
from claims.text import map_strings

Mark = Sequence[Any]  # a phrase's hash, its length in words, and a weak hash of its first word

_SHORTEST, _LONGEST = 4, 8  # words in a phrase
_MOST_MARKS = 300
_THE_ARCHIVE = (Turn, Mention, Claim, Job)  # checked by their rows; a job's text is deleted
_PLACES = (Source, Project, Folder)  # whose paths a session may well have mentioned
_BY_THE_OWNER = (Ruling, WorkEdit, AbsentMention)  # which can quote anything, and are blanked


class NotForgottenError(MemorywebError):
    """Something that was promised to go is still there."""


def marks_of(texts: Iterable[str]) -> list[Mark]:
    """For the opening words of each text, or of an even sample if there are many."""
    phrases = {tuple(map(str.casefold, words_of(text[:400])[:_LONGEST])) for text in texts}
    marks = sorted((make_key(*p), len(p), _lead(p[0])) for p in phrases if len(p) >= _SHORTEST)
    return [list(mark) for mark in marks[:_MOST_MARKS]]


def check_words(marks: Sequence[Mark]) -> None:
    """Words that the archive still has, from another turn, may be anywhere."""
    is_archived = cache(_is_archived)
    for model, row, phrases in _rows_with(marks):
        if not (left := [phrase for phrase in phrases if not is_archived(phrase)]):
            continue
        with writing():
            stored = model._base_manager.filter(pk=row["pk"])
            if model is Question:
                for question in stored:
                    delete_question(question)
            elif model is Ruling and stored.filter(mentions=None).exists():
                stored.delete()
            elif model in _BY_THE_OWNER:
                stored.update(**{name: _blanked(row[name], left) for name in _text_columns(model)})
            else:
                raise NotForgottenError(
                    f"Some of the words are still in the table {model._meta.db_table}, "
                    "so it is not yet forgotten."
                )


def _rows_with(marks: Sequence[Mark]) -> Iterator[tuple[Any, dict[str, Any], set[str]]]:
    by_lead: dict[int, list[Mark]] = {}
    for mark in marks:
        by_lead.setdefault(mark[2], []).append(mark)
    opened_by = cache(lambda word: by_lead.get(_lead(word), ()))
    for model in apps.get_app_config("claims").get_models() if marks else ():
        if model in (*_THE_ARCHIVE, *_PLACES) or not (columns := _text_columns(model)):
            continue
        found = []
        for row in model._base_manager.values("pk", *columns).iterator():
            written = words_of(" ".join(strings_in([row[name] for name in columns])))
            words = [word.casefold() for word in written]
            phrases = {
                " ".join(written[at : at + length])
                for at, word in enumerate(words)
                for digest, length, _ in opened_by(word)
                if make_key(*words[at : at + length]) == digest
            }
            if phrases:
                found.append((model, row, phrases))
        yield from found


def _is_archived(phrase: str) -> bool:
    echo, clue = echo_of([phrase]), max(phrase.split(), key=lambda w: len(w) * w.isascii())
    assert echo is not None
    texts = (
        model.objects.filter(text__icontains=clue).values_list("text", flat=True)
        for model in (Mention, Claim)
    )
    return any(echo.search(text) for some in texts for text in some) or any(turns_with([phrase]))


def _text_columns(model: type[models.Model]) -> list[str]:
    kinds = (models.TextField, models.JSONField)
    return [field.name for field in model._meta.concrete_fields if isinstance(field, kinds)]


def strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from strings_in(each)


def _blanked(value: object, phrases: list[str]) -> object:
    """A text that holds a phrase goes whole, since the phrase is only a sentence's opening."""
    echo = echo_of(phrases)
    return map_strings(value, lambda text: BLANK * 3 if echo and echo.search(text) else text)


def _lead(word: str) -> int:
    return zlib.crc32(word.encode(errors="replace")) & 0xFFFF
