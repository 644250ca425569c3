"""What a model is shown: the claims, and with the owner's consent the passages that were quoted."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby

from django.db.models import QuerySet

from claims.dating.readings import Reading, begins_by
from claims.errors import MemorywebError
from claims.ingest.model.passages import of_excluded
from claims.llm.access import passages_allowed, prompt_room
from claims.models import Claim, Preferences, Turn
from claims.query.listing.pages import Admitted, day_of
from claims.query.questions.answers.declining import event_warning
from claims.query.request import Query
from claims.query.result import Hit, Passage, Result
from claims.store.bulk import among
from claims.store.writing import batches

PART = 200  # claims in one request
MOST_CLAIMS = 2000  # for one answer, which bounds its cost
_INSTRUCTIONS = 3000  # characters, about
_CLAIM = 300  # characters for one claim in a prompt, on the high side


@dataclass(frozen=True, slots=True)
class Evidence:
    question: str
    today: date
    result: Result
    began: tuple[Hit, ...] = ()  # in order of day; only where the whole window is to be told
    unsent: int = 0  # claims that began in the window, beyond what one answer may cost
    passages: tuple[Passage, ...] = ()
    most: int = PART  # claims that fit in one of this model's requests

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
        if len(self.hits) <= max(self.most, len(self.result.hits)):
            return []
        parts: list[list[Hit]] = []
        for _, day in groupby(self.began, day_of):
            for run in batches(day, self.most):
                if parts and len(parts[-1]) + len(run) <= self.most:
                    parts[-1] += run
                else:
                    parts.append(run)
        return parts


def awaits_choice(result: Result) -> bool:
    """Whether the question rests on an event that cannot be placed, and so has no answer yet."""
    event, answer = result.event, result.answer
    return bool(event and answer and answer.text.startswith(event_warning(event)))


def has_evidence(result: Result) -> bool:
    quotes = result.answer is not None and bool(result.answer.passages)
    return (bool(result.hits) or quotes) and not awaits_choice(result)


def gather(query: Query, result: Result) -> Evidence:
    preferences = Preferences.load()
    filters = query.filters(preferences)
    question, today = query.question or "", filters.as_of or preferences.today()
    result = _without_excluded(result)
    passages = _passages(result)
    room = prompt_room() - _INSTRUCTIONS - len(question) - sum(len(p.text) for p in passages)
    most = max(1, min(PART, room // _CLAIM))
    evidence = Evidence(question, today, result, passages=passages, most=most)
    if not (result.wide and result.window):
        return evidence
    began = _sendable(Admitted(result.window, filters).hits(reading=Reading.BEGAN))
    kept = _thinned(began, {hit.id for hit in result.hits})
    return replace(evidence, began=tuple(kept), unsent=len(began) - len(kept))


def _without_excluded(result: Result) -> Result:
    """What is stored of an excluded project stays on this machine."""
    answer = result.answer
    if answer:
        withheld = _withheld(Turn.objects.all(), [one.turn for one in answer.passages])
        passages = (one for one in answer.passages if one.turn not in withheld)
        answer = replace(answer, passages=tuple(passages))
    kept = replace(result, hits=tuple(_sendable(result.hits)), answer=answer)
    rests_on = [result.event.claim] if result.event and result.event.claim else []
    if (has_evidence(result) and not has_evidence(kept)) or _sendable(rests_on) != rests_on:
        raise MemorywebError("The answer rests on an excluded project, of which nothing is sent.")
    return kept


def _sendable(hits: Sequence[Hit]) -> list[Hit]:
    withheld = _withheld(Claim.objects.all(), [hit.id for hit in hits])
    return [hit for hit in hits if hit.id not in withheld]


def _withheld(rows: QuerySet[Claim] | QuerySet[Turn], keys: list[str]) -> set[str]:
    return set(rows.filter(of_excluded(), key__in=among(keys)).values_list("key", flat=True))


def _passages(result: Result) -> tuple[Passage, ...]:
    """Consent to send claims does not cover the archive's own text."""
    answer = result.answer
    if answer is None or not answer.passages:
        return ()
    if passages_allowed():
        return answer.passages
    if not result.hits or (answer.found and not answer.citations):
        raise MemorywebError(
            "The answer rests on passages of your sessions or notes. Those are sent only if you "
            "allow it in Settings."
        )
    return ()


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
