"""Try a provider's settings with one small request, which holds nothing of the owner's."""

import json
import time

from claims.llm.client import try_out
from claims.llm.errors import ModelError
from claims.llm.provider import Provider
from claims.llm.request import Request, object_schema

PATIENCE = 60  # seconds: a local server first loads its model
_SCHEMA = object_schema(ready={"type": "boolean"})


def run_trial(provider: Provider) -> str:
    """What the owner is told. A `MemorywebError` says why the model did not answer."""
    prompt = 'Reply with this JSON: {"ready": true}'
    request = Request("test", provider.answer_model, "", prompt, 500, _SCHEMA)
    began = time.monotonic()
    try:
        reply = try_out(provider, request, PATIENCE)
    except TimeoutError:
        raise ModelError(f"{provider.name} did not answer in {PATIENCE} seconds.") from None
    answered = f"{provider.name} answered in {time.monotonic() - began:.1f} s"
    try:
        json.loads(reply.text)["ready"]
    except (ValueError, LookupError, TypeError):
        return f"{answered}, but not in the form asked for. It may fail at extraction and titles."
    return f"{answered}, in the form asked for."
