"""The review queue's JSON routes."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Query, Router

from claims.models import Claim
from claims.query.hits import to_hits
from claims.routes.schemas import ERRORS
from claims.routes.strict import only_parameters
from claims.rulings.record import rule_on, undo
from claims.store.bulk import among
from review.estimate import estimate
from review.history import outcome_json
from review.sampling import resume_or_draw, was_drawn
from review.schemas import EstimateOut, RulingIn, RulingOut, SampleIn, SampleOut, ScopeIn
from review.strata import chosen_run

router = Router(tags=["review"])


@router.get("/review/sample", response={200: SampleOut, **ERRORS})
def sample(request: HttpRequest, asked: Query[SampleIn]) -> HttpResponse:
    """The claims of the unfinished sample that await a ruling. If there is none, one is drawn."""
    only_parameters(request, SampleIn.model_fields)
    sitting = resume_or_draw(chosen_run(asked.run), asked.size, asked.seed)
    ids = [place.claim_id for place in sitting.unruled]
    hits = {hit.id: hit for hit in to_hits(Claim.objects.filter(key__in=among(ids)))}
    return JsonResponse(
        {
            "items": [hits[key].to_json() for key in ids if key in hits],
            "run": sitting.sample.run or None,
            "seed": sitting.sample.seed,
            "drawn": sitting.total,
            "ruled": len(sitting.rulings),
        }
    )


@router.post("/review/claims/{id}/ruling", response={200: RulingOut, **ERRORS})
def ruling(request: HttpRequest, id: str, asked: RulingIn) -> HttpResponse:
    """Rule on a claim. A repeat changes nothing; a different ruling is a 409 without `replace`."""
    only_parameters(request)
    outcome = rule_on(id, asked.decision(), overrule=asked.replace, drawn=was_drawn)
    return JsonResponse(outcome_json(outcome))


@router.post("/review/rulings/{id}/undo", response={200: RulingOut, **ERRORS})
def undo_ruling(request: HttpRequest, id: str) -> HttpResponse:
    """Undo one ruling. A repeat changes nothing."""
    only_parameters(request)
    return JsonResponse(outcome_json(undo(id)))


@router.get("/review/estimate", response={200: EstimateOut, **ERRORS})
def precision(request: HttpRequest, asked: Query[ScopeIn]) -> HttpResponse:
    """Precision overall and by rule, from the rulings on drawn claims."""
    only_parameters(request, ScopeIn.model_fields)
    return JsonResponse(estimate(chosen_run(asked.run)).to_json())
