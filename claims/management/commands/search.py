"""`memoryweb search`."""

from argparse import ArgumentParser
from dataclasses import fields
from typing import Any

from claims.management.base import StoreCommand


class Command(StoreCommand):
    help = "Find the passages that hold a text, in everything that is archived."
    examples = (
        "memoryweb search ENT-221",
        'memoryweb search "connection reset by peer" --during last-month',
        "memoryweb search src/tides.py --project tidewatch --json",
        "memoryweb search -- --force-with-lease",
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        from claims.query.search.request import Search

        for field in fields(Search):
            flag, about = f"--{field.name.replace('_', '-')}", dict(field.metadata)
            if field.name == "text":
                parser.add_argument("text", nargs="+", **about)
            elif field.type is bool:
                parser.add_argument(flag, action="store_true", help=about["help"])
            else:
                kind = int if field.type in (int, int | None) else str
                parser.add_argument(flag, type=kind, default=field.default, **about)

    def handle(self, *args: Any, **options: Any) -> None:
        from claims.query.search.finding import search
        from claims.query.search.plain import passage_lines
        from claims.query.search.request import Search

        options["text"] = " ".join(options["text"])
        asked = Search(**{field.name: options[field.name] for field in fields(Search)})
        found = search(asked)
        self.emit(found, lambda: "\n".join(passage_lines(asked, found)))
        if found.next and not self.as_json:
            self.warn(f"There is more. Add --cursor {found.next}")
