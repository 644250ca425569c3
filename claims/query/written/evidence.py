"""What Claude is shown: the claims that were selected, and for a wide question the rest too."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from claims.dating.readings import Reading, begins_by
from claims.models import Preferences
from claims.query.listing.pages import Admitted, day_of
from claims.query.questions.answers.declining import event_warning
from claims.query.request import Query
from claims.query.result import Hit, Result
from claims.store.writing import batches

PART = 200  # claims in one request
MOST_CLAIMS = 2000  # for one answer, which bounds its cost


@dataclass(frozen=True, slots=True)
class Evidence:
    question: str
    today: date
    result: Result
    began: tuple[Hit, ...] = ()  # in order of day; only where the whole window is to be told
    unsent: int = 0  # claims that began in the window, beyond what one answer may cost

    @property
    def hits(self) -> dict[str, Hit]:
        return {hit.id: hit for hit in (*self.began, *self.result.hits)}

    @property
    def owed(self) -> list[Hit]:
        """The claims whose days the answer must not skip. A topic narrows them to its matches."""
        result = self.result
        if result.ranked_by is None or result.answer is None:
            return list(self.began)
        return [hit for hit in self.began if hit.id in result.answer.citations]

    @property
    def parts(self) -> list[list[Hit]]:
        """Stretches of the window to summarise first. None, if everything fits in one request."""
        if len(self.hits) <= max(PART, len(self.result.hits)):
            return []
        parts: list[list[Hit]] = []
        for _, day in groupby(self.began, day_of):
            for run in batches(day, PART):
                if parts and len(parts[-1]) + len(run) <= PART:
                    parts[-1] += run
                else:
                    parts.append(run)
        return parts


def awaits_choice(result: Result) -> bool:
    """Whether the question rests on an event that cannot be placed, and so has no answer yet."""
    event, answer = result.event, result.answer
    return bool(event and answer and answer.text.startswith(event_warning(event)))


def has_evidence(result: Result) -> bool:
    return bool(result.hits) and not awaits_choice(result)


def gather(query: Query, result: Result) -> Evidence:
    preferences = Preferences.load()
    filters = query.filters(preferences)
    question, today = query.question or "", filters.as_of or preferences.today()
    if not (result.wide and result.window):
        return Evidence(question, today, result)
    began = Admitted(result.window, filters).hits(reading=Reading.BEGAN)
    kept = _thinned(began, {hit.id for hit in result.hits})
    return Evidence(question, today, result, tuple(kept), len(began) - len(kept))


def known_day(hit: Hit) -> date | None:
    """The one day on which the claim began, if there is no doubt of it."""
    anchor = hit.anchor
    return anchor.start if anchor and anchor.start == begins_by(anchor) else None


def _thinned(began: Sequence[Hit], selected: set[str]) -> list[Hit]:
    """Take from each day in turn, and within it from each project, so that a busy one gives way."""
    if len(began) <= MOST_CLAIMS:
        return list(began)
    groups: dict[tuple[date, str], list[Hit]] = defaultdict(list)
    for hit in sorted(began, key=lambda hit: hit.id not in selected):
        groups[day_of(hit), hit.project].append(hit)
    days: dict[date, list[tuple[int, str]]] = defaultdict(list)
    for (day, _), hits in groups.items():
        days[day] += [(depth, hit.id) for depth, hit in enumerate(hits)]
    ranked = sorted(
        (rank, key) for queue in days.values() for rank, (_, key) in enumerate(sorted(queue))
    )
    kept = selected | {key for _, key in ranked[:MOST_CLAIMS]}
    return [hit for hit in began if hit.id in kept]
