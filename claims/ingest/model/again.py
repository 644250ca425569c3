"""Extract sources again that have been extracted, with either extractor."""

from collections.abc import Collection

from claims.ingest.model import passages
from claims.ingest.redate import Redating, redate
from claims.models import Extractor, Source, Turn
from claims.models.ledger import Passage
from claims.progress import Progress, unwatched
from claims.store.bulk import among
from claims.store.writing import batches, writing


def ask_claude_again(sources: Collection[int]) -> None:
    """Queue the turns that a model has read, to be sent again. Their claims stay meanwhile."""
    read = passages.readable(sources).filter(extractor=Extractor.CLAUDE, passages=None)
    for some in batches(list(read.values_list("pk", flat=True))):
        with writing():
            turns = read.filter(pk__in=some)
            Passage.objects.bulk_create(each for turn in turns for each in passages.cut(turn))


def back_to_rules(sources: Collection[int], progress: Progress = unwatched) -> Redating:
    """Replace the model's claims with the rules'. A reply that is still to come is ignored."""
    if not sources:
        return Redating()
    with writing():
        passages.in_scope(sources).delete()
        read = Turn.objects.filter(source__in=among(sources), extractor=Extractor.CLAUDE)
        read.update(extractor=Extractor.RULES)
    return redate(list(Source.objects.filter(pk__in=among(sources))), progress=progress)
