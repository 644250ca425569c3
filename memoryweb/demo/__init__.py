"""The demo store: an invented person's last fortnight, ingested as real files would be."""

import re
import shutil
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import yaml
from django.conf import settings

from claims.ingest.pipeline import ingest
from claims.models import Preferences
from claims.progress import Progress, unwatched
from claims.store.home import home_locked
from memoryweb.demo.older_store import import_older_store
from memoryweb.demo.rollouts import rollout
from memoryweb.demo.steps import Record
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
    days, notes = _script("work.yaml"), _script("journal.yaml")
    recent = (now - timedelta(days=back) for back in range(2 * len(days)))
    weekdays = [moment for moment in recent if moment.weekday() < 5][: len(days)]
    for number, (sessions, moment) in enumerate(zip(days, reversed(weekdays), strict=True), 1):
        midnight = moment.replace(hour=0, minute=0, second=0, microsecond=0)
        ends = max(_since_midnight(each) + _lasts(each) for each in sessions)
        pace = min(1, (now - midnight) / ends)  # today's work is hurried, to be over by now
        for each in sessions:
            write = rollout if each.get("agent") == "codex" else transcript
            start = midnight + _since_midnight(each) * pace
            length = timedelta(minutes=each["minutes"]) * pace
            steps = [{"away": s["away"] * pace} if "away" in s else s for s in each["steps"]]
            yield write(each["project"], steps, start, length, each.get("branch", "main"))
        if number in notes:
            yield f"journal/{moment.date()}.md", notes[number]


def _script(name: str) -> Any:
    return yaml.safe_load((_HERE / name).read_text(encoding="utf-8"))


def _since_midnight(session: Record) -> timedelta:
    hours, minutes = map(int, session["at"].split(":"))
    return timedelta(hours=hours, minutes=minutes)


def _lasts(session: Record) -> timedelta:
    return timedelta(minutes=session["minutes"] + sum(s.get("away", 0) for s in session["steps"]))
