"""What an Obsidian vault or a Logseq graph says of its notes: their names, and its templates."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from claims.dating.lexicon import MONTHS, full_year
from claims.sources.fields import Record, as_record, as_text
from claims.sources.notes.periods import month_from, week_from
from claims.sources.turns import Entry

_MOST_BYTES = 1_000_000  # of a settings file or a template
_PERIODIC = "plugins/periodic-notes/data.json"
_LOGSEQ_NAME = re.compile(r'(?m)^\s*:journal/file-name-format\s+"([^"]{1,80})"')
# Moment's tokens, which Obsidian uses.
_TOKENS = {
    **dict.fromkeys(("YYYY", "GGGG", "gggg"), r"(?P<year>\d{4})"),
    **dict.fromkeys(("YY", "GG", "gg"), r"(?P<year>\d\d)"),
    **dict.fromkeys(("MMMM", "MMM"), r"(?P<month>[^\W\d]+)"),
    **dict.fromkeys(("dddd", "ddd", "dd"), r"[^\W\d]+\.?"),
    "MM": r"(?P<month>\d\d)",
    "M": r"(?P<month>\d\d?)",
    "DD": r"(?P<day>\d\d)",
    "Do": r"(?P<day>\d\d?)(?:st|nd|rd|th)",
    "D": r"(?P<day>\d\d?)",
    **dict.fromkeys(("WW", "W"), r"(?P<week>\d\d?)"),
    **dict.fromkeys(("ww", "w"), r"(?P<local_week>\d\d?)"),
    **dict.fromkeys(("Q", "E", "d"), r"\d"),
}
_TOKEN = re.compile(rf"\[([^\]]*)\]|{'|'.join(sorted(_TOKENS, key=len, reverse=True))}|.")
_FROM_LOGSEQ = {"yyyy": "YYYY", "yy": "YY", "do": "Do", "dd": "DD", "d": "D", "EEEE": "dddd"}


@dataclass(frozen=True, slots=True)
class Vault:
    """What it says of one note."""

    period: Entry | None = None  # from the note's name, in the vault's own format
    is_template: bool = False
    template_lines: frozenset[str] = frozenset()


def vault_of(path: Path, week_start: int) -> Vault:
    for root in path.absolute().parents:
        name = path.absolute().relative_to(root).with_suffix("").as_posix()
        with suppress(OSError):
            if (root / ".obsidian").is_dir():
                return _obsidian(root, name, week_start)
            if logseq := _LOGSEQ_NAME.search(_text(root / "logseq" / "config.edn")):
                tokens = re.sub(r"y+|do|d+|E+", lambda t: _FROM_LOGSEQ.get(t[0], "ddd"), logseq[1])
                return Vault(period_in_name(name, tokens, week_start))
    return Vault(is_template=path.parent.name.lower().strip("_") == "templates")


def period_in_name(name: str, tokens: str, week_start: int) -> Entry | None:
    """The days of `Daily/26-10.14-We`, given the format `YY-MM.DD-dd`."""
    pattern = ""
    for token in reversed([*_TOKEN.finditer(tokens)]):
        part = _TOKENS.get(token[0]) or re.escape(token[0] if token[1] is None else token[1])
        # Folders repeat the year and the month: `YYYY/MM/YYYY-MM-DD`. The last of each counts.
        group = re.match(r"\(\?P<\w+>", part)
        pattern = (
            part.replace(group[0], "(?:") if group and group[0] in pattern else part
        ) + pattern
    match = re.search(rf"(?:^|/){pattern}$", name)
    with suppress(KeyError, ValueError):
        return match and _period(match.groupdict(), week_start)
    return None


def _period(parts: dict[str, str], week_start: int) -> Entry:
    year = full_year(int(parts["year"]))
    if "day" not in parts and (week := parts.get("week") or parts.get("local_week")):
        if "week" in parts or week_start == 0:
            return week_from(date.fromisocalendar(year, int(week), 1))
        # Where weeks start on Sunday, the first is the one that holds 1 January.
        new_year = date(year, 1, 1)
        first = new_year - timedelta((new_year.weekday() - week_start) % 7)
        return week_from(first + timedelta(weeks=int(week) - 1))
    month = int(parts["month"]) if parts["month"].isdigit() else MONTHS[parts["month"].lower()]
    day = date(year, month, int(parts.get("day", 1)))
    return Entry(day, day) if "day" in parts else month_from(day)


def _obsidian(root: Path, name: str, week_start: int) -> Vault:
    periodic = _settings(root, _PERIODIC)
    kinds = [
        _settings(root, "daily-notes.json"),
        *(as_record(periodic.get(kind)) for kind in ("daily", "weekly", "monthly")),
    ]
    templates = [as_text(kind.get("template")).strip("/").removesuffix(".md") for kind in kinds]
    folders = (
        _settings(root, "templates.json").get("folder"),
        _settings(root, "plugins/templater-obsidian/data.json").get("templates_folder"),
        "Templates",
    )
    inside = tuple(f"{as_text(folder).strip('/').lower()}/" for folder in folders)
    if name in templates or name.lower().startswith(inside):
        return Vault(is_template=True)
    for kind, template in zip(kinds, templates, strict=True):
        tokens = as_text(kind.get("format"))[:200] or "YYYY-MM-DD"
        if period := period_in_name(name, tokens, week_start):
            is_ours = template and ".." not in template.split("/")
            lines = _text(root / f"{template}.md").split("\n") if is_ours else []
            return Vault(period, template_lines=frozenset(map(str.strip, lines)))
    return Vault()


def _settings(root: Path, name: str) -> Record:
    with suppress(ValueError, RecursionError):
        return as_record(json.loads(_text(root / ".obsidian" / name)))
    return {}


def _text(path: Path) -> str:
    with suppress(OSError, ValueError):
        if path.is_file() and path.stat().st_size < _MOST_BYTES:
            return path.read_text(encoding="utf-8-sig", errors="replace")
    return ""
