"""Find where this user's agents and note apps keep their files. No source is opened."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from claims.sources import limits
from claims.sources.decoding import parse_json
from claims.sources.fields import as_record, as_text
from claims.sources.finding import find_files
from claims.sources.formats import Agent, configured_folder
from claims.sources.table import AGENTS
from claims.sources.turns import SourceError

MOST_COUNTED = 10_000
_MOST_TRIED = 300  # subfolders of one folder
# A file or folder that an app leaves at the top of its vault.
_VAULT_MARKS = {
    ".obsidian": "Obsidian",
    "logseq/config.edn": "Logseq",
    ".foam": "Foam",
    "dendron.yml": "Dendron",
}
_NOTE_FOLDERS = ("notes", "journal", "diary", "org")


@dataclass(frozen=True, slots=True)
class Place:
    name: str  # of the agent or app, or "notes"
    path: Path
    agent: Agent | None = None

    def count_files(self) -> int:
        """Those that would be looked at, up to MOST_COUNTED."""
        try:
            return sum(1 for _ in islice(find_files(self.path), MOST_COUNTED))
        except SourceError:
            return 0


def find_places(project_roots: Iterable[str] = ()) -> list[Place]:
    """Agents first. `project_roots` are repositories, in which some agents keep their history."""
    # Never reach for a network share.
    roots = [Path(root) for root in project_roots if root[:1] == "/" and root[:2] != "//"]
    places: dict[Path, Place] = {}
    for place in (*_of_agents(roots), *_vaults()):
        if str(place.path).isprintable() and os.path.exists(place.path):
            path = Path(os.path.realpath(place.path))
            places.setdefault(path, Place(place.name, path, place.agent))
    return list(places.values())


def _of_agents(roots: list[Path]) -> Iterator[Place]:
    for agent in AGENTS.values():
        inside = [root / agent.in_project for root in roots] if agent.in_project else []
        yield from (Place(agent.name, path, agent) for path in (*agent.homes(), *inside))


def _vaults() -> Iterator[Place]:
    home = Path.home()
    yield from (Place("Obsidian", path) for path in _listed_by_obsidian(home))
    for folder in (*_subfolders(home), *_subfolders(home / "Documents")):
        app = next((app for mark, app in _VAULT_MARKS.items() if os.path.exists(folder / mark)), "")
        if app or folder.name.lower() in _NOTE_FOLDERS:
            yield Place(app or "notes", folder)


def _listed_by_obsidian(home: Path) -> Iterator[Path]:
    if sys.platform == "darwin":
        folders = [home / "Library/Application Support"]
    else:
        flatpak = home / ".var/app/md.obsidian.Obsidian/config"
        folders = [configured_folder("XDG_CONFIG_HOME", ".config"), flatpak]
    for folder in folders:
        listing = folder / "obsidian/obsidian.json"
        with suppress(OSError, ValueError):
            if listing.is_file() and listing.stat().st_size < limits.MB:
                vaults = as_record(as_record(parse_json(listing.read_bytes())).get("vaults"))
                paths = (as_text(as_record(vault).get("path")) for vault in vaults.values())
                yield from (Path(path) for path in paths if os.path.isabs(path))


def _subfolders(folder: Path) -> list[Path]:
    try:
        with os.scandir(folder) as entries:
            names = sorted(e.name for e in entries if not e.name.startswith(".") and e.is_dir())
    except OSError:
        return []
    return [folder / name for name in names[:_MOST_TRIED]]
