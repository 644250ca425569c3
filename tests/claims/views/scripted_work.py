"""Short coding sessions for the pages' tests, written by the demo's scripts and really ingested."""

from datetime import datetime, timedelta

from claims.ingest.pipeline import ingest
from memoryweb.demo.transcripts import transcript


def write_session(folder, start, *steps, project="tide", minutes=8):
    """Returns the file, which is named after its session."""
    began = datetime.fromisoformat(f"{start}+00:00")
    name, text = transcript(project, list(steps), began, timedelta(minutes=minutes))
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def session(folder, start, *steps, **options):
    """Returns its id."""
    path = write_session(folder, start, *steps, **options)
    ingest([path])
    return path.stem


def fix(what, subject):
    """The steps of a request that ends in a commit."""
    edit = {"edit": [f"src/{what.split()[-1]}.py"]}
    return {"ask": f"Fix the {what}."}, edit, {"commit": subject}, {"say": f"Fixed the {what}."}
