"""Seeded folders to ingest: coding sessions that are mostly tool output, and journals."""

import json
import os
import random
import subprocess
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from itertools import count
from pathlib import Path
from typing import Any

from memoryweb.demo.transcripts import transcript
from memoryweb.evals.speed.store import NOUNS, VERBS, things

_FIRST_DAY = date(2025, 1, 6)
_PEOPLE = ("Asha", "Bruno", "Chen", "Dalia", "Emeka", "Freya", "Goran", "Hana")
_WHEN = ("yesterday", "on Friday", "last week", "three days ago", "in March", "this morning", "")
_SENTENCES = (
    "I {verb} the {a} {b} with {person} {when}.",
    "{person} {verb} our {a} {b} {when}, and then we talked about the {c} for an hour.",
    "We are going to look at the {a} {b} for the {c} next Tuesday.",
    "The {a} {b} is much slower than the old {c}, which worries {person}.",
    "Should I ask {person} about the {a} {b} before the {c}?",
    "I have been working on the {a} {b} since June because the {c} needs it.",
)


def write_sessions(folder: Path, megabytes: float, output_kb: int) -> int:
    """Each task has 24 tool calls with output of about that size. Returns the bytes written."""
    rng, written = random.Random(3), 0
    lines = [_source_line(rng) for _ in range(5000)]
    for number in count():
        if written >= megabytes * 1e6:
            break
        steps = [step for _ in range(5) for step in _task(rng, lines, output_kb, calls=24)]
        written += _write_session(folder, number, steps)
    return written


def write_small_sessions(folder: Path, files: int) -> None:
    rng = random.Random(4)
    for number in range(files):
        _write_session(folder, number, list(_task(rng, [], 0, calls=0)))


def write_journals(folder: Path, sentences: int) -> None:
    """A file a month, with 20 sentences a day."""
    rng = random.Random(5)
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(0, sentences, 20):
        day = _FIRST_DAY + timedelta(number // 20)
        said = [_sentence(rng) for _ in range(min(20, sentences - number))]
        paragraphs = "\n\n".join(" ".join(said[at : at + 4]) for at in range(0, len(said), 4))
        with (folder / f"journal-{day:%Y-%m}.md").open("a") as journal:
            journal.write(f"## {day}\n\n{paragraphs}\n\n")


def write_repository(folder: Path, commits: int) -> None:
    """All of them the owner's, on one branch, 35 a day."""
    rng, stream = random.Random(6), []
    for number in range(commits):
        message = f"Fix {things(rng)} ({number})\n\n{_sentence(rng)}\n"
        who = f"Asha <asha@example.org> {1_500_000_000 + 2500 * number} +0100"
        change = f"M 644 inline src/{rng.choice(NOUNS)}.py\ndata <<END\n{number}\nEND\n"
        stream.append(
            f"commit refs/heads/main\ncommitter {who}\ndata <<END\n{message}END\n{change}"
        )
    environment = {"PATH": os.environ.get("PATH", os.defpath)}
    for arguments, given in (
        (["init", "--quiet"], ""),
        (["config", "user.email", "asha@example.org"], ""),
        (["fast-import", "--quiet"], "".join(stream)),
    ):
        subprocess.run(
            ["git", *arguments], cwd=folder, env=environment, input=given.encode(), check=True
        )


def session_start(number: int) -> datetime:
    return datetime(2025, 1, 6, 9, tzinfo=UTC) + timedelta(hours=7 * number)


def _write_session(folder: Path, number: int, steps: list[dict[str, Any]]) -> int:
    name, content = transcript(NOUNS[number % 8], steps, session_start(number), timedelta(hours=2))
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    return (folder / name).write_text(content)


def _task(
    rng: random.Random, lines: list[str], output_kb: int, calls: int
) -> Iterator[dict[str, Any]]:
    work = things(rng)
    yield {"ask": f"Fix {work}."}
    for _ in range(calls):
        size = round(output_kb * 1000 / 64 * rng.uniform(0.2, 1.8))
        command = f"grep -rn {json.dumps(rng.choice(NOUNS))} src"
        yield {"run": [command, "\n".join(rng.choices(lines, k=size))]}
    yield {"edit": [f"src/{name}.py" for name in rng.sample(NOUNS, 2)]}
    yield {"test": f"{rng.randrange(20, 400)} passed"}
    yield {"commit": f"Fix {work}"}
    yield {"say": f"I fixed {work}."}


def _source_line(rng: random.Random) -> str:
    a, b, c, d = rng.choices(NOUNS, k=4)
    return (
        f'src/{a}.py:{rng.randrange(900)}:    {b}_{c} = load_{d}("{b}", size={rng.randrange(99)})'
    )


def _sentence(rng: random.Random) -> str:
    a, b, c = rng.sample(NOUNS, 3)
    words = {"verb": rng.choice(VERBS), "person": rng.choice(_PEOPLE), "when": rng.choice(_WHEN)}
    return (
        rng.choice(_SENTENCES).format(a=a, b=b, c=c, **words).replace(" .", ".").replace(" ,", ",")
    )
