"""Check what works on the store: the workers, the embedding model and the language model."""

from django.conf import settings

from claims.errors import MemorywebError
from claims.jobs import workers_alive
from claims.jobs.kinds import QUEUES
from claims.llm.access import has_key, model_name, obstacle
from claims.llm.providers import chosen_provider
from claims.llm.providers.anthropic.key import key_variable
from claims.models import Job, Source
from claims.models.ledger import ModelSettings
from claims.store.offline import is_offline
from memoryweb import watching
from memoryweb.doctor.findings import Finding, Health


def check_worker() -> Finding:
    if fault := _broker_fault():
        mend = "Start Redis, and check MEMORYWEB_BROKER_URL. Jobs wait in the store meanwhile."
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
    if not any(alive.values()) and watching.is_running():
        return Finding(Health.OK, f"`memoryweb watch` starts one when there is work. {owed}")
    if idle := [queue for queue, count in alive.items() if not count]:
        mend = f"Start `memoryweb serve`, or `memoryweb worker --queue {idle[0]}`."
        return Finding(Health.WARNING, f"No worker is on {' or '.join(idle)}. {owed}", mend)
    workers = ", ".join(f"{count} on {queue}" for queue, count in alive.items())
    return Finding(Health.OK, f"{workers}. {owed}")


def check_model() -> Finding:
    from claims.query import embedding, encoder

    if not encoder.is_enabled():
        return Finding(Health.OK, f"{encoder.why_disabled()}, so questions match by words alone.")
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
    model = ModelSettings.load()
    if not (model.extraction or model.answers or model.titles):
        key = f"{key_variable()} is set" if has_key() else "There is no key, and none is needed"
        return Finding(Health.OK, f"{key}: the model is switched off.")
    if cause := obstacle(model):
        if is_offline():
            mend = "Untick Stay offline on the settings page, and unset MEMORYWEB_OFFLINE."
            return Finding(
                Health.WARNING, f"The model is switched on, but cannot be used. {cause}", mend
            )
        mend = "Mend that and restart `serve`, or switch the model off on the settings page."
        return Finding(Health.FAILED, cause, mend)
    from claims.llm.ledger import remaining

    if remaining() <= 0 and chosen_provider(model).destination:  # one on this machine is free
        mend = "Raise the budget on the settings page, or wait for next month."
        return Finding(Health.WARNING, "This month's budget is spent.", mend)
    if model.halted:
        mend = "Mend that, then save the model's section of the settings page."
        return Finding(Health.WARNING, f"Extraction waits: {model.halted}", mend)
    return Finding(Health.OK, f"{model_name()} may be called. It was not tried.")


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
