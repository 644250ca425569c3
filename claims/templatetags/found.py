"""The part of the sources page that offers the folders found on this machine."""

from typing import Any

from django import template
from django.conf import settings

from claims.ingest.offers import offers
from claims.models import Source
from claims.sources.places import find_places

register = template.Library()


@register.inclusion_tag("claims/sources_found.html", takes_context=True)
def found_places(context: template.Context) -> dict[str, Any]:
    return {
        # The demo's store is no place for the owner's own sessions.
        "offers": [] if settings.MEMORYWEB_DEMO else offers(),
        "is_first_run": not (context.get("folders") or Source.objects.exists()),
        "deleting": [p.agent for p in find_places() if p.agent and p.agent.deletion_setting],
        "csrf_token": context.get("csrf_token"),
    }
