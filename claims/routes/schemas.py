"""What every route shares in its description."""

from ninja import Schema
from pydantic import BaseModel, ConfigDict

from claims.dating.anchor import Anchor as AnchorOut
from claims.query.result import HitJson as HitOut

__all__ = ["ERRORS", "AnchorOut", "Body", "HitOut"]


class Body(BaseModel):
    """A request's JSON, in which an unknown field is an error. Ninja's `Schema` would drop it."""

    model_config = ConfigDict(extra="forbid")


class ErrorOut(Schema):
    detail: str


# Any route can answer with these.
ERRORS = dict.fromkeys((400, 401, 404, 409), ErrorOut)
