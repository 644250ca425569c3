"""A client like Claude Code, talking through Recall to the simulated API, in this process."""

import copy
import json

from claims.models.prices import Usage
from memoryweb.evals.simulated.prompt import blocks
from memoryweb.evals.simulated.upstream import Upstream
from memoryweb.gateway import ledger
from memoryweb.gateway.recall import Recall
from memoryweb.gateway.tenants import Caller

LIMIT = 12_000
SEARCH = "mcp__recall__search_archive"
FILLER = "".join(f"line {number} of a listing that says nothing\n" for number in range(100))


class Client:
    def __init__(self, tenant="ana", model="unpriced", ttl="5m", upstream=None, recall=None):
        self.caller, self.model, self.mark = (
            Caller(tenant, "session"),
            model,
            {"type": "ephemeral", "ttl": ttl},
        )
        self.upstream = upstream or Upstream(None)
        self.recall = recall or Recall(LIMIT)
        self.messages, self.rows, self.sent = [], [], []

    def body(self):
        """As the client sends it: a mark on the last block, and plain text as a string."""
        *earlier, last = messages = [dict(message) for message in self.messages]
        for message in earlier:
            if [block["type"] for block in blocks(message["content"])] == ["text"]:
                message["content"] = blocks(message["content"])[0]["text"]
        last["content"] = copy.deepcopy(blocks(last["content"]))
        last["content"][-1]["cache_control"] = self.mark
        return {
            "model": self.model,
            "system": [{"type": "text", "text": "Be brief. " * 300, "cache_control": self.mark}],
            "tools": [{"name": "Read"}, {"name": SEARCH}],
            "thinking": {"type": "adaptive"},
            "a_new_field": [1.5, None],
            "messages": messages,
        }

    def send(self, reply):
        self.upstream.model = lambda body: [reply]
        self.data = json.dumps(self.body()).encode()
        self.plan = self.recall.plan(self.data, self.caller)
        self.sent.append(json.loads(self.plan.body))
        status, message = self.upstream.answer(self.sent[-1])
        assert status == 200, message
        usage = Usage.from_api(message["usage"])
        self.recall.observe(self.plan, self.caller, usage.prompt)
        self.rows.append(ledger.record(self.plan, self.caller, ledger.Reply(200, usage, 0, 0)))
        self.messages.append({"role": "assistant", "content": message["content"]})

    def turn(self, prompt, *outputs, system=None, tool="Read", inputs=None, reply="Done."):
        """A prompt, a tool call for each output, and a reply."""
        self.messages.append({"role": "user", "content": prompt})
        if system:
            self.messages.append({"role": "system", **system})
        for output in outputs:
            name = f"toolu_{len(self.messages)}"
            given = inputs or {"file_path": f"{name}.txt"}
            self.send({"type": "tool_use", "id": name, "name": tool, "input": given})
            result = {"type": "tool_result", "tool_use_id": name, "content": output}
            self.messages.append({"role": "user", "content": [result]})
        self.send({"type": "text", "text": reply})

    def work(self, turns=14):
        for _ in range(turns):
            self.turn(f"Look at part {len(self.messages)}.", FILLER)
        return self

    def search(self, query, **more):
        self.turn("Look it up.", "A stand-in.", tool=SEARCH, inputs={"query": query, **more})
        return self.sent[-1]["messages"][-1]["content"][0]["content"]

    @property
    def seen(self):
        return json.dumps(self.sent[-1], ensure_ascii=False)

    @property
    def outcomes(self):
        return [row.outcome for row in self.rows]

    def check_cache(self):
        """But for a re-layout, each request reads all of the one before it from the cache."""
        for before, row in zip(self.rows, self.rows[1:], strict=False):
            if row.outcome not in ("full", "paid", "changed"):
                assert row.cache_read == before.prompt - before.input, row.outcome
