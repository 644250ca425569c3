"""pydantic's view of a query and of a result: it validates them, and describes them to clients."""

from collections.abc import Collection, Mapping
from dataclasses import fields
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, Field, TypeAdapter, create_model

from claims.query.request import Query
from claims.query.result import Result

Model = TypeVar("Model", bound=BaseModel)

_RESULT = TypeAdapter(Result)
# How answers that were saved without `found` declined.
_DECLINED = ("The memory has no evidence", "No claim matches", "No dated event fits")


def read_result(saved: Mapping[str, Any]) -> Result:
    """The inverse of `Result.to_json`."""
    return _RESULT.validate_python(upgraded(saved))


def upgraded(saved: Mapping[str, Any]) -> Mapping[str, Any]:
    """A saved result, with `found` worked out if it was saved without."""
    answer = saved.get("answer")
    if not answer or "found" in answer:
        return saved
    return {**saved, "answer": {**answer, "found": not answer["text"].startswith(_DECLINED)}}


def query_fields(without: Collection[str] = ()) -> dict[str, tuple[Any, Any]]:
    """Each field of a `Query` as pydantic takes it: its described type, and its default."""
    return {
        one.name: (Annotated[one.type, Field(description=one.metadata["help"])], one.default)
        for one in fields(Query)
        if one.name not in without
    }


def query_model(
    name: str, base: type[Model], without: Collection[str] = (), **others: Any
) -> type[Model]:
    """The model for one way in. `others` are its own fields, each as (type, default)."""
    described: dict[str, Any] = query_fields(without) | others
    return create_model(name, __base__=base, **described)
