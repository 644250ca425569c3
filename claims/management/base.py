"""What every command shares: its flags, output, progress bar and exit status."""

import os
import re
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from textwrap import fill
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import Error as DatabaseError

from claims.backup.migrating import prepare_store
from claims.english.plurals import counted
from claims.errors import InputError, MemorywebError
from claims.jobs.outages import outage
from claims.keys import make_key
from claims.models import Turn
from claims.models.preferences import Redaction
from claims.progress import Progress, unwatched
from claims.sources.secret_patterns import SECRET_PATTERNS
from claims.store.read_only import is_read_only

# Terminal controls but tab and newline, the overrides of text direction, and lone surrogates.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: str) -> str:
    """Stored text with its control characters spelt out, so that a terminal only shows it."""
    return _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text.replace("\r\n", "\n"))


class StoreCommand(BaseCommand):
    """Give it `help`, `examples`, `add_arguments` and a `handle` that ends in `emit`.

    For work done in part, emit what was done and then raise `MemorywebError`.
    """

    examples: tuple[str, ...] = ()  # whole command lines, for --help
    needs_store = True
    offers_json = True
    requires_system_checks = []
    as_json = False
    _on_open: Callable[[], object] = staticmethod(tuple)

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        """A parser without Django's own flags, and one that takes no abbreviation."""
        lines = "".join(f"\n  {example}" for example in self.examples)
        parser = CommandParser(
            prog=f"memoryweb {subcommand}",
            description=fill(self.help, 78),
            epilog=f"examples:{lines}" if lines else None,
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,
            called_from_command_line=self._called_from_command_line,
        )
        parser.set_defaults(force_color=False, no_color=True, skip_checks=True)
        self.add_arguments(parser)
        if self.offers_json and "--json" not in parser._option_string_actions:
            parser.add_argument("--json", action="store_true", help="print one JSON document")
        return parser

    def add_arguments(self, parser: ArgumentParser) -> None:
        """Add the command's own arguments."""

    def execute(self, *args: Any, **options: Any) -> Any:
        self.as_json = bool(options.get("json"))
        if self.needs_store:
            prepare_store()
            self._on_open()
            self._redact_again_if_due()
        return super().execute(*args, **options)

    def _redact_again_if_due(self) -> None:
        """Before anything else reads the store, since a command could show or copy a secret."""
        patterns = make_key(*(entry.pattern for entry in SECRET_PATTERNS))
        if Redaction.objects.filter(patterns=patterns).exists() or is_read_only():
            return
        if Turn.objects.exists():
            from claims.forget.secrets import redact_again

            if cleaned := redact_again():
                self.warn(f"Found secrets in {counted(cleaned, 'stored text')}, and redacted them.")
        Redaction.objects.update_or_create(
            pk=1, defaults={"patterns": patterns, "must_overwrite": False}
        )

    def run(self, name: str, arguments: list[str], on_open: Callable[[], object] = tuple) -> int:
        """Run from the command line, and return the exit status. `on_open` follows the store's."""
        self._on_open = on_open
        self._called_from_command_line = True
        try:
            self.execute(**vars(self.create_parser("memoryweb", name).parse_args(arguments)))
            sys.stdout.flush()
        except SystemExit as stop:  # argparse's way to end --help or a wrong call
            return int(stop.code or 0)
        except BrokenPipeError:
            # The reader, `head` say, has all that it wants. Python would flush again at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except KeyboardInterrupt:
            self.warn("Interrupted.")
            return 130
        except (MemorywebError, CommandError, OSError) as error:
            self.warn(f"memoryweb {name}: {outage(error) or error}")
            return 2 if isinstance(error, InputError) else 1
        except DatabaseError as error:
            self.warn(f"memoryweb {name}: The store cannot be used: {outage(error) or error}")
            return 1
        return 0

    def emit(self, document: object, human_text: str | Callable[[], str]) -> None:
        """Print the result. Pass a function where the text is costly to make."""
        if self.as_json:
            self.emit_json(document)
        elif text := human_text if isinstance(human_text, str) else human_text():
            self.say(text)

    def emit_json(self, document: object) -> None:
        """One line of JSON. Its only raw controls are inside strings, where escapes are JSON."""
        import orjson

        try:
            line = orjson.dumps(document, option=orjson.OPT_NON_STR_KEYS).decode()
        except orjson.JSONEncodeError:  # a lone surrogate, as from a file name that is not UTF-8
            import json

            line = json.dumps(document, default=str)
        self.say(line)

    def say(self, text: str) -> None:
        self.stdout.write(harmless(text))

    def warn(self, text: str) -> None:
        self.stderr.write(harmless(text), style_func=str)

    @contextmanager
    def progress(self, label: str, unit: str = "file") -> Iterator[Progress]:
        """A bar on standard error, if that is a terminal."""
        if not self.stderr.isatty():
            yield unwatched
            return
        from tqdm import tqdm

        with tqdm(desc=label, unit=unit, unit_scale=unit == "B", leave=False) as bar:

            def advance(done: int, total: int) -> None:
                bar.total = total
                bar.update(done - bar.n)

            yield advance
