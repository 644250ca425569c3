"""`memoryweb serve`."""

import os
from argparse import ArgumentParser
from datetime import date
from typing import Any, NoReturn

from django.conf import settings

from claims.backup.migrating import prepare_store
from claims.management.base import StoreCommand
from claims.store.home import make_home
from memoryweb.environment import OWN_NAMES, check_port

DEFAULT_PORT = 8420


class Command(StoreCommand):
    help = (
        "Run the web app and its workers. It listens on this machine only, prints a sign-in "
        "link, and watches the folders that you have added. Ctrl-C stops it."
    )
    examples = (
        "memoryweb serve",
        "memoryweb serve --demo",
        "memoryweb serve --port 0 --no-browser",
    )
    needs_store = False  # --demo must not create the real one
    offers_json = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--port",
            type=int,
            default=DEFAULT_PORT,
            metavar="N",
            help="the port, or 0 for any free one (default: %(default)s)",
        )
        parser.add_argument(
            "--demo", action="store_true", help="use a separate store of invented memories"
        )
        parser.add_argument("--no-browser", action="store_true", help="do not open the link")

    def handle(self, *args: Any, port: int, demo: bool, no_browser: bool, **options: Any) -> None:
        check_port(port)
        if demo and not settings.MEMORYWEB_DEMO:
            _restart_on_demo_store(port, no_browser)
        from memoryweb import server
        from memoryweb.signin import signin_link

        listener = server.listen(port)
        prepare_store()
        if demo:
            from memoryweb.demo import seed

            with self.progress("Preparing the demo") as progress:
                seed(progress)
        address = f"http://{server.LOOPBACK}:{listener.getsockname()[1]}"
        link = signin_link(settings.MEMORYWEB_URL or address)

        def announce() -> None:
            self.say(f"Sign in: {link}")
            self.say(f"Serving {settings.MEMORYWEB_HOME} at {address}. Ctrl-C stops it.")
            self.stdout.flush()
            if not no_browser:
                server.open_browser(link)

        server.serve(listener, announce)


def _restart_on_demo_store(port: int, no_browser: bool) -> NoReturn:
    """Settings are read once, so another store takes another process.

    Each week has its own demo store: the dates stay recent, and nothing is ever deleted.
    """
    from memoryweb.workers import own_command

    environment = {
        **os.environ,
        "MEMORYWEB_HOME": str(make_home() / "demo" / f"{date.today():%G-W%V}"),
        "MEMORYWEB_DEMO": "1",
    }
    environment |= dict.fromkeys(OWN_NAMES.values(), "")  # which stands for the embedded ones
    flags = ["--no-browser"] if no_browser else []
    command = own_command("serve", "--demo", "--port", str(port), *flags)
    os.execve(command[0], command, environment)
