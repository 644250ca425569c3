"""Send the next piece of what is owed: one plain call, or a batch if there is a backlog."""

from dataclasses import dataclass, field
from itertools import chain, islice

from django.db.models import Q
from django.utils import timezone

from claims.ingest.model import passages, requests
from claims.ingest.model.estimate import BACKLOG, room_for
from claims.ingest.model.passages import PassageGroup, Scope
from claims.llm import client, ledger
from claims.llm.errors import RejectedError, UnavailableError
from claims.llm.providers import chosen_provider
from claims.models.ledger import Charge, SentRequest

_MAY_HAVE_RUN = ~Q(state=Charge.State.FREE) | Q(outcome="HTTP 500")


@dataclass(slots=True)
class Sender:
    scope: Scope
    pulse: client.Pulse
    batch: bool | None = None  # None leaves it to the settings and the size of the backlog
    patient: bool = True  # if not, a request fails when the API stays busy, and does not wait
    keys: set[str] = field(default_factory=set)  # of the plain calls that it made

    def send_next(self) -> bool:
        """False if nothing is left to send. After a `ModelError`, send no more for now."""
        provider = chosen_provider()
        provider.check()
        due = passages.groups(self.scope, room_for(provider))
        first = list(islice(due, BACKLOG))
        if not first:
            return False
        backlog = provider.settings.batches and len(first) == BACKLOG
        if provider.offers_batches and (backlog if self.batch is None else self.batch):
            from claims.ingest.model import batching  # it loads the SDK

            batching.submit(chain(first, due), provider.extraction_model)
        else:
            self._call(first[0], provider.extraction_model)
        return True

    def _call(self, group: PassageGroup, model: str) -> None:
        if (taken := requests.take(group, model)) is None:
            return
        sent, request = taken
        self.keys.add(sent.key)
        row = SentRequest.objects.filter(pk=sent.pk)
        try:
            with requests.renewing(lambda: row.update(sent_at=timezone.now())):
                reply = client.call(request, self.pulse)
        except RejectedError as error:
            requests.fail(sent, str(error))
        except BaseException as error:  # also Ctrl-C, and a worker that is told to stop
            self._give_up(sent, error)
            raise
        else:
            requests.answer(sent, reply)

    def _give_up(self, sent: SentRequest, error: BaseException) -> None:
        charges = Charge.objects.filter(ref=sent.key)
        for charge in charges.filter(state=Charge.State.RESERVED):
            ledger.forfeit(charge, "interrupted")
        if isinstance(error, UnavailableError) and not self.patient:
            requests.fail(sent, str(error))
        elif isinstance(error, Exception) and charges.filter(_MAY_HAVE_RUN).exists():
            # Counted, so that one request can neither drain the budget nor hold up the rest.
            requests.retry(sent, str(error))
        else:
            requests.put_back(sent)
