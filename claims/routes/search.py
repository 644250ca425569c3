"""Searching the archive, as JSON."""

from ninja import Router

router = Router(tags=["search"])
