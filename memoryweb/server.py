"""Runs the web server, the workers and the folder watch together, until a signal stops them."""

import errno
import os
import socket
import sys
import threading
import time
import webbrowser
from collections.abc import Callable

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver
from waitress.server import create_server

from claims.errors import MemorywebError
from claims.jobs.tick import start_periodic
from memoryweb.workers import WorkerProcesses, catch_stop_signals

LOOPBACK = "127.0.0.1"
_LARGEST_REQUEST = 4 * 1024**3  # waitress spools a large body to disk


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = "it is in use" if error.errno == errno.EADDRINUSE else os.strerror(error.errno or 0)
        raise MemorywebError(
            f"Cannot listen on port {port}: {cause}. "
            "Choose another with --port, or let --port 0 pick a free one."
        ) from error


def serve(listener: socket.socket, on_ready: Callable[[], None]) -> None:
    signals = catch_stop_signals()
    stopping = threading.Event()
    workers = WorkerProcesses()
    try:
        workers.tend()
        get_resolver().url_patterns  # noqa: B018 - import the pages now, not on the first visit
        web = create_server(
            get_wsgi_application(),
            sockets=[listener],
            threads=8,
            ident="Memoryweb",
            asyncore_use_poll=True,
            max_request_body_size=_LARGEST_REQUEST,
        )
        answering = threading.Thread(target=web.run, daemon=True)
        answering.start()
        start_periodic(stopping)
        on_ready()
        while not signals:
            if not answering.is_alive():
                raise MemorywebError("The web server stopped.")
            workers.tend()
            time.sleep(0.1)
        web.task_dispatcher.shutdown(timeout=2)  # lets requests in hand finish
    finally:
        stopping.set()
        workers.stop()


def open_browser(link: str) -> None:
    # With no desktop, `webbrowser` would start a text browser in this terminal.
    desktop = any(os.environ.get(name) for name in ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY"))
    if desktop or sys.platform == "darwin":
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
