"""Check what works on the store: the workers, the embedding model and the API key."""

from django.conf import settings

from claims.errors import MemorywebError
from claims.jobs import workers_alive
from claims.jobs.kinds import QUEUES
from claims.llm.access import has_key, require_key
from claims.models import Job, Source
from claims.models.ledger import ClaudeSettings
from claims.store.offline import is_offline
from memoryweb.doctor.findings import Finding, Health


def check_worker() -> Finding:
    if fault := _broker_fault():
        mend = "Start Redis, and check CELERY_BROKER_URL. Jobs wait in the store meanwhile."
        return Finding(Health.FAILED, f"The broker does not answer: {fault}", mend)
    forgetting = Job.objects.filter(kind="forget").exclude(state=Job.State.DONE)
    if stopped := forgetting.exclude(state__in=Job.UNFINISHED).first():
        mend = "Open /forget/ in `memoryweb serve`, and try again."
        return Finding(Health.FAILED, f"Forgetting stopped before the end: {stopped.error}", mend)
    waiting = Job.objects.filter(state__in=Job.UNFINISHED).count()
    unread = Source.objects.filter(state=Source.State.PENDING).count()
    owed = f"Jobs waiting: {waiting:,}. Files waiting: {unread:,}."
    if forgetting.exists():
        owed += " Something is not yet wholly forgotten."
    alive = {queue: workers_alive(queue) for queue in QUEUES}
    if idle := [queue for queue, count in alive.items() if not count]:
        mend = f"Start `memoryweb serve`, or `memoryweb worker --queue {idle[0]}`."
        return Finding(Health.WARNING, f"No worker is on {' or '.join(idle)}. {owed}", mend)
    workers = ", ".join(f"{count} on {queue}" for queue, count in alive.items())
    return Finding(Health.OK, f"{workers}. {owed}")


def check_model() -> Finding:
    from claims.query import embedding, encoder

    if not encoder.is_enabled():
        return Finding(Health.OK, "MEMORYWEB_EMBEDDINGS is off, so questions match by words alone.")
    try:
        encoder.load_encoder()(["A sentence to try it on."])
    except MemorywebError as error:
        mend = "Run `memoryweb embed`, or set MEMORYWEB_EMBEDDINGS to a folder with the model."
        if is_offline():
            mend += " A download needs the offline switch to be off."
        return Finding(Health.WARNING, f"{error} Questions match by words alone.", mend)
    if backlog := embedding.backlog():
        mend = "Run `memoryweb embed`, or leave `memoryweb serve` running."
        return Finding(Health.WARNING, f"Claims not yet embedded: {backlog:,}.", mend)
    return Finding(Health.OK, f"{encoder.MODEL} works, and every claim is embedded.")


def check_key() -> Finding:
    claude = ClaudeSettings.load()
    if not (claude.extraction or claude.answers):
        key = "ANTHROPIC_API_KEY is set" if has_key() else "There is no key, and none is needed"
        return Finding(Health.OK, f"{key}: Claude is switched off.")
    if is_offline():
        mend = "Untick Stay offline on the settings page, and unset MEMORYWEB_OFFLINE."
        return Finding(Health.WARNING, "Claude is switched on, but the network is forbidden.", mend)
    try:
        require_key()
    except MemorywebError as error:
        mend = "Set ANTHROPIC_API_KEY and restart `serve`, or switch Claude off in the settings."
        return Finding(Health.FAILED, str(error), mend)
    from claims.llm.ledger import remaining

    if remaining() <= 0:
        mend = "Raise the budget on the settings page, or wait for next month."
        return Finding(Health.WARNING, "This month's budget is spent.", mend)
    if claude.halted:
        mend = "Mend that, then save Claude's section of the settings page."
        return Finding(Health.WARNING, f"Extraction waits: {claude.halted}", mend)
    return Finding(Health.OK, "ANTHROPIC_API_KEY is set. It was not tried on the API.")


def _broker_fault() -> str:
    if not settings.CELERY_BROKER_URL:
        return ""
    from claims.jobs.broker import celery_app

    try:
        with celery_app().connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
    except Exception as error:  # each transport has errors of its own
        return str(error)
    return ""
