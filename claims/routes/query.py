"""GET /api/v1/query."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import Field, Query, Router, Schema

from claims.query import request as asked
from claims.query.result import Result, dumps
from claims.query.schema import query_fields, query_model
from claims.routes.schemas import ERRORS
from claims.routes.strict import only_parameters

router = Router(tags=["query"])

QueryIn = query_model(
    "QueryIn",
    Schema,
    without=["question"],
    q=query_fields()["question"],
    top_k=(int | None, Field(None, ge=1, le=100_000, description="At most this many claims")),
)


@router.get("/query", response={200: Result, **ERRORS})
def query(request: HttpRequest, parameters: Query[QueryIn]) -> HttpResponse:  # type: ignore[valid-type]
    """The claims of a window, or the evidence for a question. It calls no language model."""
    only_parameters(request, QueryIn.model_fields)
    given: dict[str, Any] = dict(parameters)
    result = asked.run_query(asked.Query(question=given.pop("q"), **given), paged=True)
    # Serialised directly: validating thousands of hits would take longer than finding them.
    return HttpResponse(dumps(result), content_type="application/json")
