"""Seeded coding sessions with a real vocabulary: the code and prose of Python's own library.

Their proportions follow real transcripts, which take about 10 kB for each turn that is archived.
"""

import random
import re
import sysconfig
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from typing import Any

from memoryweb.demo.transcripts import transcript

_SENTENCE = re.compile(r"[A-Z][a-z]+(?: [\w(),'-]+){6,25}\.")
_NOT_LIBRARY = {"site-packages", "test", "tests", "idle_test", "encodings"}
_PROJECTS = 12
# A client also records what nobody reads back: signatures, usage, progress, copies of results.
_USUAL = '"isSidechain": false'
_BOOKKEEPING = f'"signature": "{random.Random(1).randbytes(1600).hex()}", '


@dataclass(frozen=True, slots=True)
class Module:
    path: str
    source: str
    sentences: list[str]  # of its comments and docstrings


def modules() -> list[Module]:
    root, found = Path(sysconfig.get_path("stdlib")), []
    for path in sorted(root.rglob("*.py")):
        if _NOT_LIBRARY.isdisjoint((name := path.relative_to(root)).parts):
            source = path.read_text(errors="replace")
            sentences = _SENTENCE.findall(" ".join(source.replace("#", " ").split()))
            if len(sentences) >= 10:
                found.append(Module(name.as_posix(), source, sentences))
    return found


def write_sessions(folder: Path, library: list[Module], megabytes: float) -> None:
    rng, written = random.Random(8), 0
    for number in count():
        if written >= megabytes * 1e6:
            return
        steps = [step for _ in range(rng.randint(1, 14)) for step in _episode(rng, library)]
        start = datetime(2025, 1, 6, 9, tzinfo=UTC) + timedelta(hours=2 * number)
        name, content = transcript(f"app{number % _PROJECTS}", steps, start, timedelta(hours=1))
        content = content.replace(_USUAL, _BOOKKEEPING + _USUAL)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        written += (folder / name).write_text(content)


def _episode(rng: random.Random, library: list[Module]) -> Iterator[dict[str, Any]]:
    module = rng.choice(library)

    def prose(most: int) -> str:
        return " ".join(rng.choices(module.sentences, k=rng.randint(1, most)))

    yield {"ask": f"Look at ENT-{rng.randrange(9000)}. {prose(3)}"}
    for _ in range(rng.randint(0, 20)):
        other = rng.choice((module, rng.choice(library)))
        start, size = rng.randrange(len(other.source)), int(rng.lognormvariate(7.4, 2.4))
        output = f"{rng.getrandbits(32):08x}\n{other.source[start : start + size]}"
        yield {"run": [f"tail -c +{start} {other.path} | head -c {size}", output]}
        if rng.random() < 0.4:
            yield {"say": prose(2)}
    yield {"edit": [module.path]}
    yield {"say": prose(12)}
