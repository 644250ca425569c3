"""Lists the public interface of whichever Memoryweb is imported, a name on each line."""

import asyncio
import contextlib
import io
import json
import re
import sys
from pathlib import Path

WEEK = "2026-10-05..2026-10-18"
NOTE = "I sold the kayak yesterday. I have lived in Leeds since 2021.\n"


def declared():
    """Commands, flags, routes and their fields, pages, and the arguments of the MCP tools."""
    from django.core.management import get_commands, load_command_class
    from django.urls import get_resolver

    from memoryweb.api import api
    from memoryweb.cli import command_names
    from memoryweb.mcp.server import make_server

    for name in command_names():
        parser = load_command_class(get_commands()[name], name).create_parser("memoryweb", name)
        yield from _flags(f"command {name}", parser)
    described = json.loads(json.dumps(api.get_openapi_schema()))
    for path, methods in described["paths"].items():
        for method, route in methods.items():
            name = f"route {method.upper()} {path}"
            for parameter in route.get("parameters", ()):
                yield f"{name} ?{parameter['name']}"
                if parameter.get("required"):
                    yield f"{name} ?{parameter['name']} is required"
            for part, body in {"body": route.get("requestBody", {}), **route["responses"]}.items():
                for content in body.get("content", {}).values():
                    yield from _schema(f"{name} {part} ", content["schema"], described)
    yield from (f"page /{address}" for address in _addresses(get_resolver().url_patterns))
    for tool in asyncio.run(make_server().list_tools()):
        yield from (f"tool {tool.name} {name}" for name in tool.input_schema["properties"])
        for name in tool.input_schema.get("required", ()):
            yield f"tool {tool.name} {name} is required"


def printed(folder):
    """The JSON fields and exit statuses of commands. It needs an empty store, and fills it."""
    note, lines = Path(folder, "2026-10-14.md"), Path(folder, "claims.jsonl")
    note.write_text(NOTE)
    lines.write_text('{"text": "In 2019 the user interned at a lab."}\n{oops\n')
    yield from _fields("ingest", note)
    yield from _fields("ingest", Path(folder, "nowhere"), label="ingest nothing")
    yield from _fields("import", lines)
    yield from _fields("validity")
    yield from _fields("query", "--during", WEEK)
    yield from _fields("query", "When did I sell the kayak?", label="query question")
    yield from _fields("query", "--during", "whenever", label="query badly")
    sold = _run("query", "--on", "2026-10-13")[1]["hits"]
    key = next(hit["id"] for hit in sold if "kayak" in hit["text"])
    yield from _fields("rule", key, "reject")
    for name in ("redate", "consolidate"):
        yield from _fields(name, "--dry-run")
    yield from _fields("export", Path(folder, "export.jsonl"))
    yield from _fields("backup", Path(folder, "backup.sqlite3"))
    yield from _fields("forget", "--claim", key, "--yes")
    yield from _fields("forget", "--source", note, label="forget unconfirmed")
    yield from _fields("restore", Path(folder, "backup.sqlite3"))


def _flags(name, parser):
    yield name
    for action in parser._actions:
        for flag in action.option_strings:
            yield f"{name} {flag}"
        label = f"{name} {(action.option_strings or ['*'])[-1]}"
        if action.required and action.option_strings:
            yield f"{label} is required"
        for choice in action.choices or ():
            if isinstance(action.choices, dict) and hasattr(action.choices[choice], "_actions"):
                yield from _flags(f"{name} {choice}", action.choices[choice])
            else:
                yield f"{label}={choice}"


def _schema(name, schema, described, within=()):
    if reference := schema.get("$ref"):
        if reference not in within:
            target = described["components"]["schemas"][reference.rpartition("/")[2]]
            yield from _schema(name, target, described, (*within, reference))
        return
    for field, inner in schema.get("properties", {}).items():
        yield f"{name}.{field}"
        yield from _schema(f"{name}.{field}", inner, described, within)
    for inner in [*schema.get("anyOf", ()), *schema.get("allOf", ()), schema.get("items")]:
        if inner:
            yield from _schema(name, inner, described, within)


def _addresses(patterns, before=""):
    for pattern in patterns:
        address = before + re.sub("<[^>]+>", "ID", str(pattern.pattern))
        if hasattr(pattern, "url_patterns"):
            yield from _addresses(pattern.url_patterns, address)
        elif address in ("timeline/", "review/", "ask/", "claims/ID/"):
            yield address


def _run(*arguments):
    from memoryweb.cli import main

    out, stdin, sys.stdin = io.StringIO(), sys.stdin, io.StringIO()
    try:
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(io.StringIO()):
            status = main([*map(str, arguments), "--json"])
    finally:
        sys.stdin = stdin
    return status, json.loads(out.getvalue() or "null")


def _fields(*arguments, label=""):
    status, document = _run(*arguments)
    yield f"output {label or arguments[0]} exits with {status}"
    yield from _paths(f"output {label or arguments[0]} ", document)


def _paths(name, value):
    if isinstance(value, list):
        for each in value:
            yield from _paths(name, each)
    elif isinstance(value, dict) and ".by_" not in name:  # those are counts, by day or by rule
        for field, inner in value.items():
            yield f"{name}.{field}"
            yield from _paths(f"{name}.{field}", inner)
