"""Chooses the claims that a question's result holds, and counts what is left out."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from claims.dating.readings import Reading
from claims.dating.timing import Tense
from claims.dating.window import Window
from claims.query.listing.coverage import store_coverage
from claims.query.listing.pages import Admitted, day_of
from claims.query.questions.intent import Intent
from claims.query.questions.ranking.matching import Match, holds
from claims.query.questions.ranking.scope import Scope, as_ids
from claims.query.questions.ranking.search import Ranked
from claims.query.questions.ranking.selection import Began, began_in, spread
from claims.query.result import Coverage, Hit

_NEARLY = 0.9  # of the last score kept
_LEADING = 3  # the best matches, which no coverage displaces
_STANDING = (Reading.HELD, Reading.POSSIBLE)
_AFTER_BEGAN = (Reading.ENDED, Reading.PLANNED, Reading.HELD, Reading.POSSIBLE)


@dataclass(frozen=True, slots=True)
class Evidence:
    hits: Sequence[Hit]
    coverage: Coverage
    ranked: Sequence[Ranked] = ()  # those of the hits that match the question, best first
    began: Sequence[Began] = ()  # all that began in the window
    matching: Sequence[Began] = ()  # those of them that hold all the question's words
    pks: dict[str, int] = field(default_factory=dict)  # of the hits that were chosen by id
    warnings: Sequence[str] = ()


def best_of(ranked: Sequence[Ranked], top_k: int) -> Evidence:
    """With no window, rank is all there is to go by."""
    kept = ranked[:top_k]
    near = _near_cutoff(kept, ranked[top_k:])
    coverage = replace(store_coverage(), admitted=len(ranked), returned=len(kept), near_cutoff=near)
    return Evidence([one.hit for one in kept], coverage, kept, warnings=_near_warning(near))


def covering(
    window: Window,
    scope: Scope,
    intent: Intent,
    ranked: Sequence[Ranked],
    matches: Sequence[Match],
    top_k: int,
) -> Evidence:
    """What answers the question, then each day and project, and only then standing context."""
    admitted = Admitted(window, scope.filters)
    began = began_in(window, scope, admitted.by_day.total())
    matching = _matching(began, matches)
    wants_state = bool(intent.slots) or bool(ranked and ranked[0].hit.reading in _STANDING)
    relevant = [one for one in ranked if wants_state or one.hit.reading not in _STANDING]

    # In an account, what was only said then yields to all that began, ended or was planned.
    said_then: Sequence[Ranked] = ()
    if intent.is_overview and not intent.saying:
        said_then, ranked, relevant = ranked, (), []

    plans: list[Hit] = []
    if intent.is_overview and intent.tense in (Tense.FUTURE, Tense.PRESENT):
        plans = admitted.hits(0, max(1, top_k - len(admitted.by_day)), Reading.PLANNED)
    budget = top_k - len(plans)
    leading = [one.pk for one in relevant[:_LEADING] if one.answers][:budget]
    cells = len({(claim.day, claim.project) for claim in began})
    room = max(budget - cells, budget // 2, len(leading))
    if len(matching) > room:
        chosen = spread(matching, max(room, budget - len(admitted.by_day)), leading)
    else:
        chosen = [*leading, *(claim.pk for claim in matching)]
        chosen = [*dict.fromkeys([*chosen, *(one.pk for one in relevant)])][:room]
    place = {one.pk: at for at, one in enumerate(ranked)}
    chosen.sort(key=lambda pk: place.get(pk, len(place)))

    known = {one.pk: one.hit for one in ranked}
    pks = spread(began, budget, chosen)
    known |= {found.pk: found.hit for found in scope.fetch([p for p in pks if p not in known])}
    fill = [known[pk] for pk in pks[len(chosen) :] if pk in known]
    fill.sort(key=lambda hit: (day_of(hit), hit.said_order))
    listed = [*plans, *(known[pk] for pk in chosen if pk in known), *fill]
    hits = {hit.id: hit for hit in listed}
    for one in ranked:
        if len(hits) < top_k:
            hits.setdefault(one.hit.id, one.hit)
    for reading in _AFTER_BEGAN:
        found = admitted.hits(0, top_k, reading) if len(hits) < top_k else []
        undated = [one.hit for one in said_then] if reading is Reading.HELD else []
        for hit in (*undated, *found):
            if len(hits) < top_k:
                hits.setdefault(hit.id, hit)

    kept = [one for one in ranked if one.hit.id in hits]
    left_began = admitted.by_day.total() - sum(h.reading is Reading.BEGAN for h in hits.values())
    if intent.is_overview:
        near = left_began  # none of them is a worse answer than the last one kept
    else:
        near = _near_cutoff(kept, [one for one in ranked if one.hit.id not in hits])
    coverage = replace(
        store_coverage(),
        admitted=len(admitted),
        returned=len(hits),
        near_cutoff=near,
        by_reading=admitted.by_reading,
        by_day={day.isoformat(): count for day, count in sorted(admitted.by_day.items())},
    )
    warnings = _left_out(coverage, [*hits.values()], began, left_began)
    warnings += [] if intent.is_overview else _near_warning(near)
    ids = {hit.id: pk for pk, hit in known.items()}
    return Evidence([*hits.values()], coverage, kept, began, matching, ids, warnings)


def _matching(began: Sequence[Began], matches: Sequence[Match]) -> list[Began]:
    telling = [match for match in matches if not match.term.light]
    if not telling or any(match.term.exact for match in telling):
        return []
    pks = as_ids(claim.pk for claim in began)
    held = zip(*(holds(match.claims, pks).tolist() for match in telling), strict=True)
    return [claim for claim, terms in zip(began, held, strict=True) if all(terms)]


def _near_cutoff(kept: Sequence[Ranked], left: Sequence[Ranked]) -> int:
    return sum(one.score >= _NEARLY * kept[-1].score for one in left) if kept else 0


def _near_warning(near: int) -> list[str]:
    if not near:
        return []
    claims = "1 claim that was" if near == 1 else f"{near:,} claims that were"
    return [
        f"{claims} left out fit nearly as well as the last one kept. "
        "Ask for more claims as evidence, or narrow the question."
    ]


def _left_out(
    coverage: Coverage, hits: Sequence[Hit], began: Sequence[Began], left_began: int
) -> list[str]:
    left = coverage.admitted - sum(hit.reading is not None for hit in hits)
    if left <= 0:
        return []
    warnings = [
        f"Left out: {left:,} of the window's {coverage.admitted:,} claims, {left_began:,} of which "
        "began in it. The listing has them all."
    ]
    shown = [hit for hit in hits if hit.reading is Reading.BEGAN]
    days = {claim.day for claim in began} - {day_of(hit) for hit in shown}
    projects = {claim.project for claim in began} - {hit.project for hit in shown} - {""}
    if days:
        total = len(coverage.by_day)
        warnings.append(f"No claim is shown for {len(days):,} of the {total:,} days that have one.")
    if projects:
        names = ", ".join(sorted(projects)[:10]) + " and more" * (len(projects) > 10)
        warnings.append(f"No claim is shown for these projects: {names}.")
    return warnings
