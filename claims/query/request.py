"""A query as a caller words it. The command, the route and MCP all pass one to `run_query`."""

from dataclasses import dataclass
from datetime import date, timedelta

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


@dataclass(frozen=True, slots=True)
class Query:
    question: str | None = None
    during: str | None = None
    on: str | None = None
    as_of: str | None = None
    top_k: int | None = None
    cursor: str | None = None
    project: str = ""
    subject: str = ""
    basis: str = ""
    text: str = ""
    said_within: int | None = None  # days
    only_current: bool = False
    include_retired: bool | None = (
        None  # None: where the window or the question's tense calls for it
    )
    infer_window: bool = True  # from the question, if none is given

    def check(self) -> None:
        """Refuse what is wrong with a question itself. It reads nothing from the store."""
        if self.question is None:
            return
        if len(self.question) > LONGEST_QUESTION:
            raise InputError(f"The question is longer than {LONGEST_QUESTION:,} characters.")
        if not self.question.strip():
            raise InputError("The question is empty.")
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
