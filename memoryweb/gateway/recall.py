"""Decides what goes upstream for one request. No failure in here stops the request."""

import logging
import threading
import time
from collections import OrderedDict
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Generic, TypeVar

from django.db import connection

from claims.store.offline import is_offline, offline_by_environment
from memoryweb.gateway import carried, policy
from memoryweb.gateway.conversation import Conversation, read_conversation
from memoryweb.gateway.levers import ALL, Lever, Levers
from memoryweb.gateway.messages import dumps
from memoryweb.gateway.models import Exchange, KillSwitch, Layout, Tenant
from memoryweb.gateway.policy import Pace
from memoryweb.gateway.pricing import price_of
from memoryweb.gateway.rewriting import Rewriter, Rewritten, recipe, usual_head
from memoryweb.gateway.tenants import Caller

log = logging.getLogger(__name__)
V = TypeVar("V")

_DENSEST = 3


class Outcome(StrEnum):
    UNTOUCHED = "untouched"
    KEPT = "kept"  # under the layout that it had
    FULL = "full"  # laid out anew, for its size
    PAID = "paid"  # by the pay rule
    CHANGED = "changed"  # because a lever, the limit or the release changed
    FAILED = "failed"


RELAID = (Outcome.FULL, Outcome.PAID, Outcome.CHANGED)


@dataclass(frozen=True, slots=True)
class Plan:
    body: bytes
    outcome: Outcome = Outcome.UNTOUCHED
    conversation: Conversation | None = None
    rewritten: Rewritten | None = None
    pace: Pace = field(default_factory=Pace)

    @property
    def size(self) -> int:
        sent = self.rewritten or self.conversation
        return sent.size if sent else 0


class _Recent(Generic[V]):
    """The values that were used last."""

    def __init__(self, most: int) -> None:
        self._most, self._lock = most, threading.Lock()
        self._values: OrderedDict[object, V] = OrderedDict()

    def get(self, key: object) -> V | None:
        return self._values.get(key)

    def values(self) -> list[V]:
        with self._lock:
            return list(self._values.values())

    def put(self, key: object, value: V) -> None:
        with self._lock:
            self._values[key] = value
            self._values.move_to_end(key)
            if len(self._values) > self._most:
                self._values.popitem(last=False)


class Recall:
    """It reads the store, so call it from a thread. What it keeps in memory can be made again."""

    def __init__(self, limit: int = policy.DEFAULT_LIMIT) -> None:
        self.limit = limit
        self._rewriters = _Recent[Rewriter](32)
        self._paces = _Recent[tuple[Pace, float]](2000)
        self._offline = self._killed = False  # as last read

    def is_offline(self) -> bool:
        try:
            self._offline = is_offline()
        except Exception as error:
            _failed(error)
        return self._offline or offline_by_environment()

    def plan(self, data: bytes, caller: Caller) -> Plan:
        conversation = read_conversation(data, caller.tenant)
        untouched = Plan(data, conversation=conversation)
        if conversation is None:
            return untouched
        try:
            self._killed = KillSwitch.objects.exists()
            if self._killed:
                return untouched
            return self._plan(replace(untouched, pace=self._pace(conversation, caller)), caller)
        except Exception as error:
            _failed(error)
        failed = replace(untouched, outcome=Outcome.FAILED)
        fitting = [each for each in self._rewriters.values() if each.fits(conversation)]
        if self._killed or not fitting:
            return failed
        try:
            return _sending(failed, fitting[-1].rewrite(conversation, afresh=False))
        except Exception as error:
            _failed(error)
            return failed

    def to_count(self, data: bytes, caller: Caller) -> bytes:
        """A request to count tokens, under the layout that its history has. It makes none."""
        conversation = read_conversation(data, caller.tenant)
        try:
            stored = (
                conversation and not KillSwitch.objects.exists() and _stored_layout(conversation)
            )
            if not (conversation and stored):
                return data
            rewritten = self._rewriter(conversation, stored, _levers(caller)).rewrite(conversation)
            return _sending(Plan(data, conversation=conversation), rewritten).body
        except Exception as error:
            _failed(error)
            return data

    def observe(self, plan: Plan, caller: Caller, prompt_tokens: int) -> None:
        """Learn from the upstream's count. It touches no store."""
        if plan.conversation and prompt_tokens:
            requests = 1 if plan.outcome in RELAID else plan.pace.requests + 1
            pace = Pace(_density(prompt_tokens, plan.size), requests)
            self._paces.put((plan.conversation.root, caller), (pace, time.time()))

    def _plan(self, plan: Plan, caller: Caller) -> Plan:
        conversation, pace, limit = plan.conversation, plan.pace, self.limit
        assert conversation is not None
        levers = _levers(caller)
        stored, outcome = _stored_layout(conversation), Outcome.KEPT
        rewriter = stored and self._rewriter(conversation, stored, levers)
        if stored and rewriter and rewriter.recipe != stored.recipe:
            outcome = Outcome.CHANGED
        current = rewriter.rewrite(conversation) if rewriter else None
        size = (current or conversation).size

        full = policy.is_full(conversation, size, limit, pace)
        due = Lever.RELAYOUT in levers and (full or policy.may_pay(size, limit, pace))
        cut = due and policy.next_cut(conversation, stored.cut if stored else 0, limit, pace)
        # Judged first by what the cut keeps, because making its head takes time.
        kept = conversation.fixed + conversation.size_from(cut or 0)
        if cut and (full or self._pays(conversation, size, kept + usual_head(limit), pace)):
            fresh = Rewriter(conversation, cut, conversation.newest, levers, limit)
            shorter = fresh.rewrite(conversation)
            if shorter.size < size and (full or self._pays(conversation, size, shorter.size, pace)):
                rewriter, current, outcome = fresh, shorter, Outcome.FULL if full else Outcome.PAID
        if not (rewriter and current):
            return plan
        plan = _sending(replace(plan, outcome=outcome), current)
        if outcome in RELAID:
            _store(conversation, rewriter)
        self._rewriters.put((rewriter.prefix, rewriter.cut, rewriter.recipe), rewriter)
        return plan

    def _rewriter(self, conversation: Conversation, stored: Layout, levers: Levers) -> Rewriter:
        """New levers change the opening message, after which the API refuses earlier thinking."""
        if stored.recipe != recipe(levers, self.limit):
            return Rewriter(conversation, stored.cut, conversation.newest, levers, self.limit)
        known = self._rewriters.get((stored.prefix, stored.cut, stored.recipe))
        return known or Rewriter(conversation, stored.cut, stored.made_at, levers, self.limit)

    def _pays(self, conversation: Conversation, size: int, after: int, pace: Pace) -> bool:
        price = price_of(str(conversation.body.get("model")))
        return bool(price and policy.pays(conversation, size, after, self.limit, pace, price))

    def _pace(self, conversation: Conversation, caller: Caller) -> Pace:
        if known := self._paces.get((conversation.root, caller)):
            return replace(known[0], idle=time.time() - known[1])
        last = Exchange.objects.filter(root=conversation.root, status=200).order_by("-pk").first()
        return Pace(_density(last.prompt, last.estimate)) if last else Pace()


def _levers(caller: Caller) -> Levers:
    tenant = Tenant.objects.filter(name=caller.tenant).first()
    return tenant.levers if tenant else ALL


def _stored_layout(conversation: Conversation) -> Layout | None:
    """The latest that was made on the way to this request. A rewind goes back to an earlier one."""
    stored = Layout.objects.filter(root=conversation.root).order_by("-made_at", "-pk")
    earlier = stored.filter(made_at__lt=len(conversation.messages))
    return next((row for row in earlier if conversation.prefixes[row.made_at] == row.prefix), None)


def _store(conversation: Conversation, rewriter: Rewriter) -> None:
    """Before it is used, so that a restart sends the same prefix."""
    Layout.objects.create(
        root=conversation.root,
        prefix=rewriter.prefix,
        made_at=rewriter.made_at,
        cut=rewriter.cut,
        recipe=rewriter.recipe,
    )


def _sending(plan: Plan, rewritten: Rewritten) -> Plan:
    assert plan.conversation is not None
    body = {**plan.conversation.body, "messages": rewritten.messages}
    if rewritten.loaded and body.get("tools"):
        body["tools"] = carried.with_loaded(body["tools"], rewritten.loaded)
    return replace(plan, body=dumps(body), rewritten=rewritten)


def _density(tokens: int, estimate: int) -> float:
    return min(max(tokens / max(estimate, 1), 1), _DENSEST)


def _failed(error: Exception) -> None:
    """Only the kind of error is logged, because its message may quote the request."""
    log.warning("Recall failed with %s, and the request goes on.", type(error).__name__)
    if not connection.in_atomic_block:
        connection.close()  # it may be broken
