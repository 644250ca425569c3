"""Turn the replies that are in into mentions. It needs no network."""

from django.db.models import Exists, OuterRef, QuerySet

from claims.extract.model.reply import Reported
from claims.ingest.mentions import replace_prose
from claims.ingest.model import passages as cutting
from claims.ingest.model.passages import Scope
from claims.llm.providers import chosen_provider
from claims.models import Extractor, Preferences, Turn
from claims.models.ledger import Passage
from claims.store.tombstones import BLANK, Tombstones
from claims.store.writing import writing

_TURNS = 30  # in one transaction


def answered(scope: Scope) -> QuerySet[Turn]:
    """The turns for all of whose passages the model has replied."""
    waiting = Passage.objects.filter(turn=OuterRef("pk"), reported__isnull=True)
    replied = cutting.in_scope(scope).filter(reported__isnull=False)
    return Turn.objects.filter(~Exists(waiting), pk__in=replied.values("turn"))


def store_some(scope: Scope) -> int:
    """Returns how many turns it dealt with. Consolidate afterwards."""
    some = answered(scope).select_related("project").prefetch_related("passages")
    turns = list(some.order_by("pk")[:_TURNS])
    if not turns:
        return 0
    from claims.extract.model.reconciling import Reconciled, reconcile, supplement

    combine = reconcile if chosen_provider().outranks_rules else supplement
    conventions = Preferences.load().conventions
    found: dict[int, Reconciled | None] = {}
    sifted = {turn.key: turn for turn in Tombstones().sift([row.as_read() for row in turns])}
    for row in turns:
        passages = sorted(row.passages.all(), key=lambda passage: passage.start)
        if any(passage.text_key != cutting.text_key(row) for passage in passages):
            continue  # It was rewritten, so it is cut up and sent afresh.
        if turn := sifted.get(row.key):
            claims = [Reported(**claim) for p in passages for claim in p.reported or ()]
            kept = [claim for claim in claims if BLANK not in turn.text[claim.start : claim.end]]
            found[row.pk] = combine(turn, kept, conventions)
        else:
            found[row.pk] = None

    with writing():
        # A turn that was redated or forgotten meanwhile is left for the next round.
        now = answered(None).filter(pk__in=[row.pk for row in turns])
        state = set(now.values_list("pk", "digest", "said_on"))
        unchanged = [row for row in turns if (row.pk, row.digest, row.said_on) in state]
        read = {row: result for row in unchanged if (result := found.get(row.pk))}
        replace_prose(
            list(read),
            [finding for result in read.values() for finding in result.by_model],
            [finding for result in read.values() for finding in result.by_rules],
        )
        finished = [row.pk for row in unchanged if row.pk in found]
        Turn.objects.filter(pk__in=finished).update(extractor=Extractor.CLAUDE)
        Passage.objects.filter(turn__in=unchanged).delete()
    return len(turns)
