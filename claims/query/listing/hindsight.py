"""The memory as it stood on an earlier day: later mentions, and their endings, are ignored."""

from django.db.models import F, QuerySet

from claims.models import Claim
from claims.query.filters import Filters, filtered, lasting, passes
from claims.store.writing import batches


def known(filters: Filters) -> tuple[QuerySet[Claim], list[Claim]]:
    """The stored claims that pass, and unsaved ones for those that changed since `as_of`."""
    if filters.as_of is None:
        return filtered(filters), []
    from claims.consolidate.drafts import draft_threads

    changed = (
        Claim.objects.filter(last_said_on__gt=F("said_on"))
        .filter(last_said_on__gt=filters.as_of, said_on__lte=filters.as_of)
        .values_list("thread", flat=True)
    )
    reworked: list[Claim] = []
    for threads in batches(sorted(set(changed))):
        wanted = set(lasting(filters).filter(thread__in=threads).values_list("key", flat=True))
        reworked += [
            draft.claim
            for draft in draft_threads(threads, filters.as_of)
            if draft.mentions[0].claim_id in wanted and passes(draft.claim, filters)
        ]
    return filtered(filters).exclude(thread__in=changed), reworked
