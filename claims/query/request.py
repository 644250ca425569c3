"""A query as a caller words it. The command, the route and MCP all pass one to `run_query`."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import TypeVar

from claims.dating.anchor import Basis
from claims.dating.typed import parse_window
from claims.dating.window import Window
from claims.errors import InputError
from claims.models import Preferences
from claims.query.filters import Filters
from claims.query.listing.pages import listing
from claims.query.result import Result

LONGEST_QUESTION = 2000  # characters
USUAL_TOP_K = 40  # for a question
MOST_TOP_K = 1000  # for a question; the listing has no limit
_MOST_DAYS = 36_500

Value = TypeVar("Value")


def _field(default: Value, help: str, metavar: str = "") -> Value:
    return field(default=default, metadata={"help": help, "metavar": metavar})


@dataclass(frozen=True, slots=True)
class Query:
    """A field added here becomes a flag, a parameter of both routes and one of the MCP tool."""

    question: str | None = _field(None, "In plain words. Without one, the listing", "QUESTION")
    during: str | None = _field(None, "A..B, A.., last-week, 2026-10, 2026-W41", "A..B")
    on: str | None = _field(None, "One day: 2026-10-05, yesterday", "D")
    as_of: str | None = _field(None, "Ignore what was said after this day", "D")
    top_k: int | None = _field(None, "At most this many claims", "N")
    cursor: str | None = _field(None, "The `next` of the page before", "CURSOR")
    project: str = _field("", "A project's name or folder", "NAME")
    subject: str = _field("", "A person, place or thing", "NAME")
    basis: str = _field("", f"Where the date is from: {', '.join(Basis)}", "BASIS")
    text: str = _field("", "Only claims that hold all these words", "WORDS")
    said_within: int | None = _field(None, "Only what was said in the last N days", "N")
    only_current: bool = _field(False, "Only what is true now")
    include_retired: bool | None = _field(
        None, "What no longer holds. Unset, the question's tense decides"
    )
    infer_window: bool = _field(True, "Take the window from the question, if none is given")
    agent: str = _field("", "Only the sessions of this coding agent: claude-code, codex", "AGENT")

    def check(self) -> None:
        """Refuse what is wrong with a question itself. It reads nothing from the store."""
        if self.question is None:
            return
        if len(self.question) > LONGEST_QUESTION:
            raise InputError(
                f"The question is longer than {LONGEST_QUESTION:,} characters. "
                "To look up an error, give its most telling line."
            )
        if not self.question.strip():
            raise InputError("The question is empty.")
        if not any(character.isalnum() for character in self.question):
            raise InputError("The question has no words, only punctuation or symbols.")
        if self.cursor:
            raise InputError("A question has no pages: raise `top_k` instead of giving a `cursor`.")
        if self.top_k is not None and not 1 <= self.top_k <= MOST_TOP_K:
            raise InputError(f"For a question, `top_k` is from 1 to {MOST_TOP_K:,}.")

    def window(self, preferences: Preferences) -> Window | None:
        if self.during is not None and self.on is not None:
            raise InputError("Give either `during` or `on`, not both.")
        if self.on is not None:
            day = _day("on", self.on, preferences)
            return Window(day, day)
        if self.during is None:
            return None
        return parse_window(self.during, preferences.today(), preferences.conventions)

    def filters(self, preferences: Preferences) -> Filters:
        as_of = None if self.as_of is None else _day("as_of", self.as_of, preferences)
        today = as_of or preferences.today()
        if self.basis and self.basis not in tuple(Basis):
            raise InputError(f"{self.basis[:40]!r} is not a basis: use one of {', '.join(Basis)}.")
        if self.said_within is not None and not 1 <= self.said_within <= _MOST_DAYS:
            raise InputError(f"`said_within` is a number of days from 1 to {_MOST_DAYS}.")
        return Filters(
            project=self.project,
            subject=self.subject,
            basis=Basis(self.basis) if self.basis else None,
            text=self.text,
            agent=self.agent,
            as_of=as_of,
            said_since=today - timedelta(self.said_within - 1) if self.said_within else None,
            true_on=today if self.only_current else None,
            include_retired=self.include_retired is not False,
        )


def run_query(query: Query, *, paged: bool = False, catch_up: bool = False) -> Result:
    """The listing, or with a question the question form.

    `paged` bounds a listing that has no `top_k`. `catch_up` is for a process with no worker
    behind it: a question then fetches the embedding model, and embeds a small backlog, itself.
    """
    query.check()
    preferences = Preferences.load()
    window = query.window(preferences)
    filters = query.filters(preferences)
    if query.question is not None:
        from claims.query.questions.form import Asked, answer

        asked = Asked(
            query.question,
            filters,
            today=filters.as_of or preferences.today(),
            conventions=preferences.conventions,
            top_k=query.top_k or USUAL_TOP_K,
            window=window,
            infer_window=query.infer_window,
            with_retired=bool(query.include_retired),
            catch_up=catch_up,
        )
        return answer(asked)
    if window is None:
        raise InputError("Give a question, or a window such as `during` last-week.")
    return listing(window, filters, top_k=query.top_k, cursor=query.cursor, paged=paged)


def _day(name: str, text: str, preferences: Preferences) -> date:
    window = parse_window(text, preferences.today(), preferences.conventions)
    if window.first != window.last:
        raise InputError(f"`{name}` takes one day, but {text!r} is {window}.")
    return window.first
