"""Coding sessions for the tests of searching and of answers, written as steps."""

from datetime import UTC, datetime, timedelta

from claims.ingest.pipeline import ingest
from memoryweb.demo.transcripts import transcript


def session(folder, day, *steps, project="orchard"):
    """Ingest steps such as {"ask": ...}, {"say": ...} and {"run": [command, output]}."""
    start = datetime.fromisoformat(day).replace(hour=9, tzinfo=UTC)
    name, content = transcript(project, list(steps), start, timedelta(hours=1))
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content)
    ingest([path])
    return path.stem
