"""Pieces of work, the report and sessions, as JSON."""

from ninja import Router

router = Router(tags=["work"])
