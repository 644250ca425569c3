"""What every route shares in its description."""

from ninja import Schema

from claims.dating.anchor import Anchor as AnchorOut
from claims.query.result import HitJson as HitOut

__all__ = ["ERRORS", "AnchorOut", "HitOut"]


class ErrorOut(Schema):
    detail: str


# Any route can answer with these.
ERRORS = dict.fromkeys((400, 401, 404, 409), ErrorOut)
