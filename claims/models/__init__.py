"""The store. Turns, mentions and rulings are the record; claims are derived from them."""

from claims.models import ledger, overrides, questions, tombstones, word_index, work  # noqa: F401
from claims.models.claims import Claim, Closure, Shape, StaleThread, Status, Tally
from claims.models.embeddings import Embedding
from claims.models.jobs import Job, Worker
from claims.models.mentions import Extractor, Mention
from claims.models.preferences import Preferences
from claims.models.rulings import Ruling, Run
from claims.models.sources import Folder, Project, Source, Turn
from claims.models.subjects import Alias, Naming, Subject

__all__ = [
    "Alias",
    "Claim",
    "Closure",
    "Embedding",
    "Extractor",
    "Folder",
    "Job",
    "Mention",
    "Naming",
    "Preferences",
    "Project",
    "Ruling",
    "Run",
    "Shape",
    "Source",
    "StaleThread",
    "Status",
    "Subject",
    "Tally",
    "Turn",
    "Worker",
]
