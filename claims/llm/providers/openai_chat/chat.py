"""One streamed call of `POST /chat/completions`."""

import json
import os
import re
from dataclasses import dataclass
from typing import Any

import httpx2

from claims.llm import failures
from claims.llm.errors import ModelError
from claims.llm.failures import CallError
from claims.llm.provider import Exchange
from claims.llm.providers.openai_chat.address import KEY_VARIABLE, is_loopback
from claims.llm.request import Completion, Request, Stop
from claims.models.prices import Usage
from claims.text import storable

_STOPS = {"stop": Stop.COMPLETE, "length": Stop.CUT_OFF, "content_filter": Stop.REFUSED}
_TOO_LONG = re.compile(r"context[ _](length|size|window)|too many tokens", re.IGNORECASE)
_ACCOUNT = {
    401: "did not accept the key in {variable}",
    402: "reports a billing problem",
    403: "does not let the key in {variable} do this",
    404: "does not know this model or address",
}
_BYTES_IN_A_TOKEN = 40  # far more than any has, to stop a server that ignores `max_tokens`
_MOST_OF_AN_ERROR = 20_000  # bytes


@dataclass(frozen=True, slots=True)
class Server:
    address: str
    context: int  # tokens
    key_variable: str = KEY_VARIABLE
    limit_field: str = "max_tokens"  # its name for the most tokens of a reply


async def exchange(server: Server, request: Request, timeout: float) -> Exchange:
    address = server.address
    api, key = f"The server at {address}", os.environ.get(server.key_variable, "").strip()
    if not (key.isascii() and key.isprintable()):
        wrong = ModelError(f"{server.key_variable} holds characters that no key has.")
        raise CallError(wrong, "no key", free=True)
    body, reply = _body(request, server), _Reply()
    client = httpx2.AsyncClient(
        headers={"Authorization": f"Bearer {key}"} if key else {},
        timeout=httpx2.Timeout(timeout, connect=10),
        trust_env=not is_loopback(address),  # a proxy would carry the text off this machine
    )
    try:
        async with client, client.stream("POST", f"{address}/chat/completions", json=body) as sent:
            if sent.status_code != 200:
                said = failures.without_key(await _error_text(sent), key)
                if not _TOO_LONG.search(said):
                    raise _by_status(api, sent, said, server.key_variable)
                yield Completion("", Stop.OVERFLOW, Usage())
                return
            if not sent.headers.get("content-type", "").startswith("text/event-stream"):
                raise ValueError("The reply is not a stream.")
            async for line in sent.aiter_lines():
                if not line.startswith("data:") or line[5:].strip() == "[DONE]":
                    continue
                event = json.loads(line[5:])
                if event.get("error"):
                    raise failures.broken(api, failures.without_key(_message(event), key))
                if piece := reply.read(event):
                    yield piece
                if len(reply.text) > body[server.limit_field] * _BYTES_IN_A_TOKEN:
                    reply.finish = "length"
                    break
    except httpx2.HTTPError as error:
        raise failures.by_transport(api, error) from None
    except (ValueError, TypeError, AttributeError, LookupError, RecursionError, httpx2.InvalidURL):
        foreign = ModelError(f"{api} did not answer as an OpenAI-style chat API does.")
        raise CallError(foreign, "unreadable", free=False) from None
    if not reply.finish:
        raise failures.broken(api, "it ended too soon")
    yield reply.completion(request, server.context)


def _body(request: Request, server: Server) -> dict[str, Any]:
    roles = (("system", request.system), ("user", request.prompt))
    body: dict[str, Any] = {
        "model": request.model,
        "messages": [{"role": role, "content": text} for role, text in roles if text],
        server.limit_field: min(request.max_tokens, server.context // 2),
        "stream": True,
        "stream_options": {"include_usage": True},
    }
    if request.schema:
        schema = {"name": request.purpose, "strict": True, "schema": request.schema}
        body["response_format"] = {"type": "json_schema", "json_schema": schema}
    return body


@dataclass(slots=True)
class _Reply:
    text: str = ""
    finish: str = ""
    refused: bool = False
    usage: Usage | None = None

    def read(self, event: Any) -> str:
        """Take in one event of the stream, and return the text that it adds."""
        if counts := event.get("usage"):
            tokens = (counts.get(name) or 0 for name in ("prompt_tokens", "completion_tokens"))
            self.usage = Usage(*(min(max(int(count), 0), 2**31) for count in tokens))
        choice = (event.get("choices") or [{}])[0]
        self.finish = failures.without_key(choice.get("finish_reason"), "") or self.finish
        delta = choice.get("delta") or {}
        self.refused |= bool(delta.get("refusal"))
        piece = storable(delta.get("content") or "")
        self.text += piece
        return piece

    def completion(self, request: Request, context: int) -> Completion:
        stop = Stop.REFUSED if self.refused else _STOPS.get(self.finish, self.finish)
        # Ollama cuts a prompt down to its context and answers all the same.
        if self.usage and self.usage.input >= context:
            stop = Stop.OVERFLOW
        # A server that counts no tokens is billed at the most that there can have been.
        most = Usage(request.most_prompt_tokens, min(len(self.text.encode()), request.max_tokens))
        return Completion(self.text, stop, self.usage or most)


async def _error_text(response: httpx2.Response) -> str:
    body = b""
    async for chunk in response.aiter_bytes():
        body += chunk
        if len(body) > _MOST_OF_AN_ERROR:
            break
    try:
        return _message(json.loads(body))
    except (ValueError, AttributeError):
        return "" if body.lstrip().startswith(b"<") else body.decode(errors="replace").strip()


def _message(document: Any) -> str:
    error = document.get("error") or document
    return str(error.get("message", "") if isinstance(error, dict) else error)


def _by_status(api: str, response: httpx2.Response, said: str, variable: str) -> CallError:
    status = response.status_code
    # OpenAI reports an empty account as a rate limit, but waiting would not mend it.
    kind = 402 if status == 429 and "exceeded your current quota" in said else status
    # A redirect is not followed, because the owner agreed to this address and to no other.
    if cause := "points to another address" if status < 400 else _ACCOUNT.get(kind):
        cause = cause.format(variable=variable)
        error = ModelError(f"{api} {cause}{failures.in_brackets(status, said)}")
        return CallError(error, f"HTTP {status}", free=True)
    return failures.by_status(api, status, said, response.headers)
