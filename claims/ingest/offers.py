"""The places that were found on this machine, and that the owner has not yet added."""

from dataclasses import dataclass
from pathlib import Path

from claims.models import Folder, Project
from claims.sources.places import MOST_COUNTED, Place, find_places
from claims.sources.table import is_entered


@dataclass(frozen=True, slots=True)
class Offer:
    place: Place
    files: int

    @property
    def counted(self) -> str:
        more = " or more" if self.files >= MOST_COUNTED else ""
        return "1 file" if self.files == 1 else f"{self.files:,}{more} files"


def offers() -> list[Offer]:
    """An agent's folder is offered even while it is empty, for the sessions to come."""
    roots = Project.objects.filter(excluded=False).order_by("name").values_list("root", flat=True)
    watched = _watched()
    unwatched = (place for place in find_places(roots) if not _is_among(place, watched))
    found = (Offer(place, place.count_files()) for place in unwatched)
    return [offer for offer in found if offer.files or offer.place.agent]


def _watched() -> list[Path]:
    return [Path(path) for path in Folder.objects.values_list("path", flat=True)]


def _is_among(place: Place, watched: list[Path]) -> bool:
    """A walk passes over hidden folders, so a watched home folder does not cover `~/.codex`."""
    return any(
        place.path.is_relative_to(top) and all(map(is_entered, place.path.relative_to(top).parts))
        for top in watched
    )
