"""The demo store: an invented person's last fortnight, ingested as real files would be."""

import re
import shutil
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import yaml
from django.conf import settings

from claims.ingest.pipeline import ingest
from claims.models import Preferences
from claims.progress import Progress, unwatched
from claims.store.home import home_locked
from memoryweb.demo.older_store import import_older_store
from memoryweb.demo.transcripts import transcript

_HERE = Path(__file__).parent
_DAY = re.compile(r"\d{4}-\d{2}-\d{2}")
_STORY_ENDS = date(2026, 10, 16)


def seed(progress: Progress = unwatched, now: datetime | None = None) -> None:
    """Fill the store. Running it again adds nothing, and finishes a run that was cut short."""
    folder: Path = settings.MEMORYWEB_HOME / "demo-sources"
    now = now or datetime.now(ZoneInfo(Preferences.load().conventions.time_zone))
    with home_locked():
        if not folder.exists():
            draft = folder.with_suffix(".new")
            shutil.rmtree(draft, ignore_errors=True)
            for name, text in (*_story(now.date()), *_work(now)):
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_text(text, encoding="utf-8")
            draft.rename(folder)
    ingest([folder], progress=progress)
    import_older_store(folder.resolve().with_name("older-store.jsonl"))


def _story(today: date) -> Iterator[tuple[str, str]]:
    """Moved by whole weeks, so that "on Sunday" stays true, to end within the last seven days."""
    shift = timedelta(weeks=(today - _STORY_ENDS).days // 7)
    for path in sorted((_HERE / "story").glob("*.md")):
        text = path.read_text(encoding="utf-8")
        moved = _DAY.sub(lambda day: str(date.fromisoformat(day[0]) + shift), text)
        yield f"chats/{path.name}", moved


def _work(now: datetime) -> Iterator[tuple[str, str]]:
    """The scripted days fall on the latest weekdays, and none of it lies in the future."""
    days = yaml.safe_load((_HERE / "work.yaml").read_text(encoding="utf-8"))
    recent = (now - timedelta(days=back) for back in range(2 * len(days)))
    weekdays = [moment for moment in recent if moment.weekday() < 5][: len(days)]
    for sessions, moment in zip(days, reversed(weekdays), strict=True):
        midnight = moment.replace(hour=0, minute=0, second=0, microsecond=0)
        waking = min(timedelta(hours=19), now - midnight)
        for number, session in enumerate(sessions):
            start = midnight + waking * (0.5 + 0.5 * number / len(sessions))
            yield transcript(session["project"], session["steps"], start, waking / 20)
