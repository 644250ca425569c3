"""Send the next piece of what is owed: one plain call, or a batch if there is a backlog."""

from dataclasses import dataclass, field
from itertools import chain, islice

from django.utils import timezone

from claims.ingest.model import batching, passages
from claims.ingest.model import requests as errands
from claims.ingest.model.estimate import BACKLOG
from claims.ingest.model.passages import Lot, Scope
from claims.llm import client, ledger
from claims.llm.access import require_key
from claims.llm.errors import RejectedError, UnavailableError
from claims.models.ledger import Charge, ClaudeSettings, Errand


@dataclass(slots=True)
class Sender:
    scope: Scope
    pulse: client.Pulse
    batch: bool | None = None  # None leaves it to the settings and the size of the backlog
    patient: bool = True  # if not, a request fails when the API stays busy, and does not wait
    keys: set[str] = field(default_factory=set)  # of the plain calls that it made

    def send_next(self) -> bool:
        """False if nothing is left to send. After a `ClaudeError`, send no more for now."""
        require_key()
        settings = ClaudeSettings.load()
        due = passages.lots(self.scope)
        first = list(islice(due, BACKLOG))
        if not first:
            return False
        backlog = settings.batches and len(first) == BACKLOG
        if backlog if self.batch is None else self.batch:
            batching.submit(chain(first, due), settings.extraction_model)
        else:
            self._call(first[0], settings.extraction_model)
        return True

    def _call(self, lot: Lot, model: str) -> None:
        if (taken := errands.take(lot, model)) is None:
            return
        errand, request = taken
        self.keys.add(errand.key)
        row = Errand.objects.filter(pk=errand.pk)
        try:
            with errands.renewing(lambda: row.update(sent_at=timezone.now())):
                reply = client.call(request, self.pulse)
        except RejectedError as error:
            errands.fail(errand, str(error))
        except BaseException as error:  # also Ctrl-C, and a worker that is told to stop
            self._give_up(errand, error)
            raise
        else:
            errands.answer(errand, reply)

    def _give_up(self, errand: Errand, error: BaseException) -> None:
        charges = Charge.objects.filter(ref=errand.key)
        for charge in charges.filter(state=Charge.State.RESERVED):
            ledger.forfeit(charge, "interrupted")
        if isinstance(error, UnavailableError) and not self.patient:
            errands.fail(errand, str(error))
        elif isinstance(error, Exception) and ledger.total(charges):
            errands.retry(errand, str(error))  # counted, so that timeouts cannot drain the budget
        else:
            errands.put_back(errand)
