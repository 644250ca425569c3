"""What the steps of a scripted session come to, whichever agent takes them."""

import json
import uuid
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

Record = dict[str, Any]


class Command(NamedTuple):
    line: str
    output: str
    failed: bool = False


def command_of(verb: str, value: Any, folder: str, branch: str, key: str) -> Command:
    repository = f"github.com/kestrel-demo/{folder.rpartition('/')[2]}"
    match verb, value:
        case "test", summary:
            return Command("pytest", f"===== {summary} in 2.41s =====", "failed" in summary)
        case "commit", subject:
            made = f"[{branch} {key[:7]}] {subject}"
            return Command(f"git commit -am {json.dumps(subject)}", made)
        case "push", name:
            moved = f"To https://{repository}.git\n   {key[:7]}..{key[-7:]}  {name} -> {name}"
            return Command(f"git push origin {name}", moved)
        case "pull", [number, title]:
            link = f"https://{repository}/pull/{number}"
            return Command(f"gh pr create --title {json.dumps(title)} --fill", link)
        case "run", [line, output]:
            return Command(line, output)
    raise ValueError(f"The demo script has an unknown step: {verb} {value!r}")


def timed(
    records: Sequence[Record | timedelta], start: datetime, length: timedelta
) -> Iterator[tuple[str, Record]]:
    """Spread the records evenly over `length`. A `timedelta` among them is a pause on top."""
    count = sum(isinstance(record, dict) for record in records)
    moment = start.astimezone(UTC)
    for record in records:
        if isinstance(record, timedelta):
            moment += record
            continue
        yield moment.isoformat(timespec="milliseconds").replace("+00:00", "Z"), record
        moment += length / count


def identifier(name: str) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_URL, name))
