"""`memoryweb worker`."""

import uuid
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from claims.jobs.kinds import QUEUES
from claims.management.base import StoreCommand


class Command(StoreCommand):
    help = (
        "Run one more worker. `serve` starts one for each queue by itself; on another machine, "
        "set MEMORYWEB_DATABASE_URL and MEMORYWEB_BROKER_URL as they are for `serve`."
    )
    examples = ("memoryweb worker --queue questions",)
    offers_json = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--queue", required=True, choices=QUEUES, help="the work to take")
        parser.add_argument("--supervised", metavar="KEY", help=SUPPRESS)  # by `serve`

    def handle(self, *args: Any, queue: str, supervised: str | None, **options: Any) -> None:
        if supervised:
            from memoryweb.workers import end_with_parent

            end_with_parent()
        from claims.jobs.consumer import Consumer

        if not supervised:
            self.warn(f"Taking jobs from the {queue} queue. Ctrl-C stops it.")
        Consumer(queue, supervised or uuid.uuid4().hex).work()
