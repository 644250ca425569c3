"""The ASGI application: it passes each request to the one upstream, and the reply back."""

import asyncio
import logging
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from decimal import Decimal

import httpx2
from django.db import connection
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import Receive, Scope, Send

from claims.models.prices import Usage
from memoryweb.gateway import ledger
from memoryweb.gateway.metering import ENCODINGS, Meter
from memoryweb.gateway.recall import Plan, Recall
from memoryweb.gateway.tenants import TENANT_HEADER, Caller, caller_of

log = logging.getLogger(__name__)
Headers = list[tuple[bytes, bytes]]

LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1")
MOST_BYTES = 512_000_000  # above the API's own limits, which are then the API's to report
_HOP_BY_HOP = (
    b"connection keep-alive proxy-authenticate proxy-authorization te trailer transfer-encoding "
    b"upgrade"
).split()
_MESSAGES = b"/v1/messages"
_OURS = (b"host", b"content-length", b"expect", TENANT_HEADER.encode())


class BrokenReplyError(Exception):
    """The server then drops the connection, so that no client takes half a reply for a whole."""


class Proxy:
    def __init__(self, upstream: httpx2.URL, recall: Recall, secret: str) -> None:
        self._upstream, self._recall, self._secret = upstream, recall, secret
        self._client = httpx2.AsyncClient(
            timeout=httpx2.Timeout(None, connect=20),  # the client knows how long it will wait
            limits=httpx2.Limits(max_connections=None),
            trust_env=upstream.host not in LOOPBACK_NAMES,
        )
        self._planners = ThreadPoolExecutor(4)
        self._ledger_writer = ThreadPoolExecutor(1)  # so that no request waits for the ledger
        self._relays: set[asyncio.Task[JSONResponse | None]] = set()

    async def close(self) -> None:
        """A request that is cut short still gets its row in the ledger."""
        for relay in self._relays:
            relay.cancel()
        await asyncio.gather(*self._relays, return_exceptions=True)
        await self._client.aclose()
        self._ledger_writer.shutdown()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        try:
            refusal = await self._serve(request, send)
        except ClientDisconnect:
            return
        if refusal:
            await refusal(scope, receive, send)

    async def _serve(self, request: Request, send: Send) -> JSONResponse | None:
        target = request.scope["raw_path"]
        if request.url.hostname not in LOOPBACK_NAMES or not target.startswith(b"/"):
            return _error(403, "permission_error", "It serves only this machine's own addresses.")
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > MOST_BYTES:
                return _error(413, "request_too_large", f"The limit is {MOST_BYTES:,} bytes.")
        began, caller = time.perf_counter(), caller_of(request.headers, self._secret)
        posted = target if request.method == "POST" else b""
        plan = await asyncio.get_running_loop().run_in_executor(
            self._planners, self._plan, bytes(body), caller, posted
        )
        if plan is None:
            return _error(403, "permission_error", "Memoryweb is set to stay offline.")

        query = request.scope["query_string"]
        path = self._upstream.raw_path.rstrip(b"/") + target + b"?" * bool(query) + query
        headers = _passed_on(request.headers.raw, _OURS)
        outgoing = httpx2.Request(
            request.method,
            self._upstream,
            headers=_readable(headers) if posted == _MESSAGES else headers,
            content=plan.body,
            extensions={"target": path},  # as it came, and never part of the address
        )
        relay = asyncio.create_task(self._relay(outgoing, send, plan, caller, began))
        self._relays.add(relay)
        relay.add_done_callback(self._relays.discard)
        gone = asyncio.ensure_future(request.receive())  # all that can still come is a disconnect
        try:
            await asyncio.wait((relay, gone), return_when=asyncio.FIRST_COMPLETED)
        finally:
            gone.cancel()
            relay.cancel()
        with suppress(asyncio.CancelledError):
            return await relay
        return None

    def _plan(self, body: bytes, caller: Caller, posted: bytes) -> Plan | None:
        if self._recall.is_offline():
            return None
        if posted == _MESSAGES + b"/count_tokens":
            return Plan(self._recall.to_count(body, caller))
        return self._recall.plan(body, caller) if posted == _MESSAGES else Plan(body)

    async def _relay(
        self, outgoing: httpx2.Request, send: Send, plan: Plan, caller: Caller, began: float
    ) -> JSONResponse | None:
        called, response, meter = time.perf_counter(), None, None
        try:
            response = await self._client.send(outgoing, stream=True)
            meter = Meter(response.headers) if plan.conversation else None
            start = {"status": response.status_code, "headers": _passed_on(response.headers.raw)}
            await send({"type": "http.response.start", **start})
            async for chunk in response.aiter_raw():
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
                if meter:
                    meter.feed(chunk)
        except httpx2.HTTPError as error:
            cause = f"The upstream {self._upstream.host} failed with {type(error).__name__}."
            if response is None:
                return _error(502, "api_error", cause)
            raise BrokenReplyError(cause) from None
        finally:
            usage = meter.usage() if meter else Usage()
            self._recall.observe(plan, caller, usage.prompt)
            times = (1000 * (moment - began) for moment in (called, time.perf_counter()))
            status, factor = response.status_code if response else 0, meter and meter.surcharge()
            reply = ledger.Reply(status, usage, next(times), next(times), factor or Decimal(1))
            self._ledger_writer.submit(_record, plan, caller, reply)
            if response is not None:
                await response.aclose()
        await send({"type": "http.response.body"})
        return None


def _record(plan: Plan, caller: Caller, reply: ledger.Reply) -> None:
    try:
        ledger.record(plan, caller, reply)
    except Exception as error:
        log.warning("A request is missing from the ledger, for a %s.", type(error).__name__)
        connection.close()


def _passed_on(headers: Iterable[tuple[bytes, bytes]], but: Iterable[bytes] = ()) -> Headers:
    named = [(name.lower(), value) for name, value in headers]
    listed = b",".join(value for name, value in named if name == b"connection").lower()
    dropped = {*_HOP_BY_HOP, *but, *listed.replace(b" ", b"").split(b",")}
    return [(name, value) for name, value in named if name not in dropped]


def _readable(headers: Headers) -> Headers:
    """Ask only for those of the client's encodings in which the ledger can read the usage."""

    def narrowed(value: bytes) -> bytes:
        asked = (each.strip() for each in value.split(b","))
        kept = [each for each in asked if each.split(b";")[0].decode("latin-1") in ENCODINGS]
        return b", ".join(kept) or b"identity"

    return [(n, narrowed(value) if n == b"accept-encoding" else value) for n, value in headers]


def _error(status: int, kind: str, message: str) -> JSONResponse:
    error = {"type": kind, "message": f"The Recall gateway did not forward this. {message}"}
    return JSONResponse({"type": "error", "error": error}, status)
