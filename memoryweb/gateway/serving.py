"""Runs the proxy until a signal stops it."""

import asyncio
import gc
import logging
import signal
import socket

import httpx2
import uvicorn

from claims.errors import InputError
from memoryweb.credentials import secret_key
from memoryweb.gateway.proxy import LOOPBACK_NAMES, BrokenReplyError, Proxy
from memoryweb.gateway.recall import Recall

_GRACE = 10  # seconds for replies that are under way
_CUT_SHORT = "A reply was cut short, because the gateway stopped."


def upstream_url(given: str, own_port: int) -> httpx2.URL:
    """No message repeats it, because it may hold a password."""
    try:
        url = httpx2.URL(given)
    except httpx2.InvalidURL:
        url = httpx2.URL()
    if url.scheme not in ("http", "https") or not url.host or url.userinfo or url.query:
        raise InputError("--upstream takes an address such as https://api.anthropic.com.")
    if url.host in LOOPBACK_NAMES and url.port == own_port:
        raise InputError("--upstream is the gateway's own address.")
    return url


def serve(listener: socket.socket, upstream: httpx2.URL, limit: int) -> None:
    # Its connections inherit this. Without it, each small piece of a stream could wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    proxy = Proxy(upstream, Recall(limit), secret_key())
    config = uvicorn.Config(
        proxy,
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        date_header=False,
        timeout_keep_alive=120,
        timeout_graceful_shutdown=_GRACE,
    )
    logging.getLogger("uvicorn.error").addFilter(_without_a_trace)
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)  # uvicorn handles it, and then raises it again

    gc.freeze()  # a full collection of all that Django loaded would hold a request up

    async def run() -> None:
        try:
            await uvicorn.Server(config).serve([listener])
        finally:
            await proxy.close()

    asyncio.run(run())


def _without_a_trace(record: logging.LogRecord) -> bool:
    error = record.exc_info and record.exc_info[1]
    if isinstance(error, BrokenReplyError | asyncio.CancelledError):
        message = str(error) if isinstance(error, BrokenReplyError) else _CUT_SHORT
        record.msg, record.args, record.exc_info = message, (), None
    return True
