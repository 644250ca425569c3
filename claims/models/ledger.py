"""What the owner allows a model to do, what each call cost, and which turns it was sent."""

from django.db import models
from django.utils import timezone

from claims.models.prices import LIST_PRICES, MICROS, Price


class ModelSettings(models.Model):
    """One row. No API key is ever among them."""

    provider = models.CharField(max_length=32, default="anthropic")  # a key of `PROVIDERS`
    extraction = models.BooleanField(default=False)
    answers = models.BooleanField(default=False)
    passages = models.BooleanField(default=False)  # an answer may be sent archived passages
    titles = models.BooleanField(default=False)  # for pieces of work
    batches = models.BooleanField(default=True)  # for a backlog
    extraction_model = models.CharField(max_length=100, default="claude-sonnet-5-6")
    answer_model = models.CharField(max_length=100, default="claude-sonnet-5-6")
    address = models.CharField(max_length=200, default="")  # of the owner's own server
    served_model = models.CharField(max_length=100, default="")
    context_tokens = models.IntegerField(default=4096)  # Ollama's least
    consented_address = models.CharField(max_length=200, default="")  # text may leave for it
    budget = models.BigIntegerField(default=10 * MICROS)  # for a calendar month
    prices = models.JSONField(default=dict)  # the owner's `Price.to_json`, by model
    halted = models.TextField(default="")  # why background extraction waits
    halted_until = models.DateTimeField(null=True)

    @classmethod
    def load(cls) -> "ModelSettings":
        return cls.objects.filter(pk=1).first() or cls(pk=1)

    def switch_off(self) -> bool:
        """Withdraw every use of the model. True if one was on."""
        was_on = self.extraction or self.answers or self.passages or self.titles
        self.extraction = self.answers = self.passages = self.titles = False
        return was_on

    def price_list(self) -> dict[str, Price]:
        return LIST_PRICES | {name: Price.from_json(own) for name, own in self.prices.items()}


class Charge(models.Model):
    """One attempt at a call. It holds no text of the request or of the reply."""

    class State(models.TextChoices):
        RESERVED = "reserved"  # under way, or its process died
        BILLED = "billed"  # at the usage that the API reported
        FREE = "free"  # the API did not run it
        UNKNOWN = "unknown"  # it may have run, so it stays at its reservation

    at = models.DateTimeField(default=timezone.now, db_index=True)
    purpose = models.CharField(max_length=16)
    ref = models.CharField(max_length=64, default="")  # the caller's name for the work
    model = models.CharField(max_length=100)
    price = models.JSONField()  # `Price.to_json`, as it stood at the reservation
    batch = models.BooleanField(default=False)
    state = models.CharField(max_length=16, choices=State, default=State.RESERVED)
    reserved = models.BigIntegerField()  # millionths of a dollar, as is `cost`
    cost = models.BigIntegerField()  # what counts against the budget
    input = models.BigIntegerField(default=0)
    output = models.BigIntegerField(default=0)
    cache_read = models.BigIntegerField(default=0)
    cache_write_5m = models.BigIntegerField(default=0)
    cache_write_1h = models.BigIntegerField(default=0)
    outcome = models.CharField(max_length=64, default="")  # the stop reason, or the error

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(cost__gte=0), name="charge_cost")]


class Batch(models.Model):
    """A Message Batch. The row is written before the API hears of it."""

    remote_id = models.CharField(max_length=100, default="")  # empty until the API names it
    created_at = models.DateTimeField(default=timezone.now)
    checked_at = models.DateTimeField(default=timezone.now)
    ended = models.BooleanField(default=False)


class SentRequest(models.Model):
    """One request for extraction. Its passages are sent in no other."""

    class State(models.TextChoices):
        SENT = "sent"
        DONE = "done"  # its reply is with its passages, or already in mentions
        FAILED = "failed"

    key = models.CharField(max_length=32, unique=True)  # its `custom_id` in a batch
    state = models.CharField(max_length=16, choices=State, default=State.SENT, db_index=True)
    sent_at = models.DateTimeField(default=timezone.now)  # renewed while a process waits for it
    batch = models.ForeignKey(Batch, models.PROTECT, null=True, related_name="requests")
    charge = models.ForeignKey(Charge, models.SET_NULL, null=True, related_name="+")
    error = models.TextField(default="")
    kept = models.IntegerField(default=0)
    dropped = models.IntegerField(default=0)  # claims whose quote is not in the source


class Passage(models.Model):
    """A turn, or a part of a long one, on its way through a model. It goes when that is done."""

    turn = models.ForeignKey("Turn", models.CASCADE, related_name="passages")
    request = models.ForeignKey(SentRequest, models.CASCADE, null=True, related_name="passages")
    text_key = models.CharField(max_length=16)  # of the turn's text when it was cut up
    start = models.IntegerField()
    end = models.IntegerField()
    number = models.IntegerField(default=0)  # its name in the request
    attempts = models.SmallIntegerField(default=0)
    room = models.IntegerField(default=0)  # the most text in its next request; 0 for the usual
    reported = models.JSONField(
        null=True
    )  # the model's claims, until the turn's mentions hold them

    class Meta:
        constraints = [models.UniqueConstraint(fields=["turn", "start"], name="passage_once")]
