"""GET /api/v1/search."""

from dataclasses import fields
from typing import Annotated, Any

import orjson
from django.http import HttpRequest, HttpResponse
from ninja import Field, Query, Router, Schema
from pydantic import create_model

from claims.errors import InputError
from claims.query.search import finding
from claims.query.search.request import Found, Search
from claims.routes.schemas import ERRORS
from claims.routes.strict import only_parameters

router = Router(tags=["search"])

_PARAMETERS: dict[str, Any] = {
    one.name: (Annotated[one.type, Field(description=one.metadata["help"])], one.default)
    for one in fields(Search)
    if one.name != "text"
}
SearchIn = create_model(
    "SearchIn",
    __base__=Schema,
    q=(str, Field("", description=fields(Search)[0].metadata["help"])),
    text=(str, Field("", description="Another name for `q`, as the command calls it")),
    **_PARAMETERS,
)


@router.get("/search", response={200: Found, **ERRORS})
def search(request: HttpRequest, parameters: Query[SearchIn]) -> HttpResponse:  # type: ignore[valid-type]
    """The archived passages that hold a text, grouped by session."""
    only_parameters(request, SearchIn.model_fields)
    given: dict[str, Any] = dict(parameters)
    if given["q"] and given["text"]:
        raise InputError("Give either `q` or `text`, not both.")
    given["text"] += given.pop("q")
    found = finding.search(Search(**given))
    return HttpResponse(orjson.dumps(found), content_type="application/json")
