"""A session that was read both from its agent's own file and from a retelling counts once."""

from claims.ingest.succession import release
from claims.models import Source, Turn
from claims.sources.turns import RETOLD, SourceKind
from claims.store.bulk import among
from claims.store.writing import writing

_REMARK = "Its session was also read from the agent's own file, which counts instead"


def drop_retellings() -> None:
    """The agent's own file has more in it, so the retelling gives way, whichever came first."""
    # Only Markdown retells a session, and asking for it spares a look at every transcript.
    markdown = Source.objects.filter(kind=SourceKind.TRANSCRIPT, path__iendswith=".md")
    openings = Turn.objects.filter(source__in=markdown, position=0, ref__startswith=RETOLD)
    retold = list(openings.values_list("source", "session"))
    if not retold:
        return
    turns = Turn.objects.filter(session__in=among({session for _, session in retold}))
    originals = set(turns.exclude(source__in=markdown).values_list("session", flat=True).distinct())
    doubled = [pk for pk, session in retold if session in originals]
    for source in Source.objects.filter(pk__in=among(doubled)):
        with writing():
            release(source, list(source.turns.values_list("pk", flat=True)))
            Source.objects.filter(pk=source.pk).update(remarks=[_REMARK])
