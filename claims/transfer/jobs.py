"""An import of an uploaded file, by a worker."""

from collections.abc import Iterable
from typing import Any

from claims.ingest.uploads import TO_IMPORT, discard, folder, hold
from claims.jobs import enqueue
from claims.jobs.outages import outage
from claims.models import Job
from claims.progress import Progress

KIND = "import"


def queue_import(name: str, chunks: Iterable[bytes]) -> Job:
    path = hold(name, chunks, TO_IMPORT)
    try:
        return enqueue(KIND, held=str(path.relative_to(folder(TO_IMPORT))), name=path.name)
    except BaseException:
        discard(path)
        raise


def import_job(progress: Progress, held: str, name: str) -> dict[str, Any]:
    """The file is not redacted, so it is deleted unless the job is going to run again."""
    from claims.transfer.importing import import_file

    path = folder(TO_IMPORT) / held
    try:
        report = import_file(path, name=name, progress=progress)
    except Exception as error:
        if not outage(error):
            discard(path)
        raise
    discard(path)
    return report.to_json()
