"""`memoryweb query`."""

from argparse import ArgumentParser, BooleanOptionalAction
from dataclasses import fields
from typing import Any

from claims.management.base import StoreCommand
from claims.query.plain import plain_text
from claims.query.request import Query, run_query


class Command(StoreCommand):
    help = "Answer a question, or list everything that happened or held in a window."
    examples = (
        'memoryweb query "What did I do on the first weekend after I moved?"',
        "memoryweb query --during last-week",
        "memoryweb query --during 2026-10-05..2026-10-11 --project tidewatch --json",
        "memoryweb query --on yesterday",
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        window = parser.add_mutually_exclusive_group()
        for field in fields(Query):
            flag, about = f"--{field.name.replace('_', '-')}", field.metadata
            options: dict[str, Any] = {"help": about["help"], "default": field.default}
            if field.name == "question":
                parser.add_argument(field.name, nargs="?", metavar=about["metavar"], **options)
            elif field.name == "infer_window":
                options["help"] = "Take no window from the question"
                parser.add_argument("--no-window", dest=field.name, action="store_false", **options)
            elif field.type is bool:
                parser.add_argument(flag, action="store_true", **options)
            elif field.type == bool | None:
                parser.add_argument(flag, action=BooleanOptionalAction, **options)
            else:
                group = window if field.name in ("during", "on") else parser
                kind = int if field.type == int | None else str
                group.add_argument(flag, type=kind, metavar=about["metavar"], **options)

    def handle(self, *args: Any, **options: Any) -> None:
        query = Query(**{field.name: options[field.name] for field in fields(Query)})
        result = run_query(query, catch_up=True)
        for warning in result.warnings:
            self.warn(warning)
        self.emit(result.to_json(), lambda: plain_text(result))
