"""The Messages API. The SDK's own retries are off, so that each attempt is reserved."""

from typing import Any

import anthropic

from claims.llm.failures import broken
from claims.llm.provider import Exchange
from claims.llm.providers.anthropic.failures import API, SDK_ERRORS, explain
from claims.llm.providers.anthropic.key import api_key
from claims.llm.request import Completion, Request, Stop
from claims.models.prices import Usage, surcharge


def client_options(timeout: float) -> dict[str, Any]:
    """The key is passed, so that the SDK looks for no other credentials on the machine."""
    patience = anthropic.Timeout(timeout, connect=10)
    return {"api_key": api_key(), "max_retries": 0, "timeout": patience}


def parameters(request: Request) -> dict[str, Any]:
    sent: dict[str, Any] = {
        "model": request.model,
        "max_tokens": request.max_tokens,
        "messages": [{"role": "user", "content": request.prompt}],
    }
    if request.system:
        cached = {"cache_control": {"type": "ephemeral"}}
        sent["system"] = [{"type": "text", "text": request.system, **cached}]
    if request.schema:
        sent["output_config"] = {"format": {"type": "json_schema", "schema": request.schema}}
    return sent


def completion_of(message: Any) -> Completion:
    """A ValueError if it is not one of the SDK's messages."""
    try:
        usage = message.usage.to_dict(warnings=False)
        text = "".join(block.text for block in message.content if block.type == "text")
        counts = Usage.from_api(usage)
    except (AttributeError, TypeError):
        raise ValueError("The reply is not a message.") from None
    stop = str(message.stop_reason or "no reason given")
    stop = Stop.COMPLETE if stop == "stop_sequence" else stop
    return Completion(text, stop, counts, surcharge(usage))


async def exchange(request: Request, timeout: float, streamed: bool) -> Exchange:
    try:
        async with anthropic.AsyncAnthropic(**client_options(timeout)) as client:
            if not streamed:
                yield completion_of(await client.messages.create(**parameters(request)))
                return
            async with client.messages.stream(**parameters(request)) as stream:
                async for event in stream:
                    if event.type == "text":
                        yield event.text
                    elif event.type == "message_stop":
                        yield completion_of(event.message)
                        return
    except SDK_ERRORS as error:
        raise explain(error) from None  # the SDK's error holds the request, and so the key
    raise broken(API, "it ended too soon")
