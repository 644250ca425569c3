"""A scriptable OpenAI-style chat API on loopback.

Import the `local_model` fixture, which also makes it the chosen provider. It is scripted as
`tests.anthropic_server` is, with OpenAI's finish reasons and names for tokens.
"""

import json

import pytest

from claims.models.ledger import ModelSettings
from tests.anthropic_server import AnthropicServer, Fail, _Handler


class _ChatHandler(_Handler):
    def do_POST(self):
        api = self.server.api
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        if self.path != "/v1/chat/completions":
            return self._send("404 page not found", 404)
        api.headers.append(dict(self.headers))
        api.requests.append(body)
        say = api.answer(body)
        if isinstance(say, Fail):
            return self._send({"error": {"message": say.message}}, say.status, say.headers)
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        for number, start in enumerate(range(0, len(say.text), 12)):
            if number == say.break_after:
                return None
            api._closing.wait(say.delay)
            self._data({"choices": [{"delta": {"content": say.text[start : start + 12]}}]})
        if say.stop_reason == "refusal":
            self._data({"choices": [{"delta": {"content": None, "refusal": "I cannot help."}}]})
        finish = "stop" if say.stop_reason in ("end_turn", "refusal") else say.stop_reason
        self._data({"choices": [{"delta": {}, "finish_reason": finish}]})
        usage = {"prompt_tokens": 100, "completion_tokens": 50} if say.usage is None else say.usage
        self._data({"choices": [], "usage": usage})
        self.wfile.write(b"data: [DONE]\n\n")
        return None

    def _data(self, event):
        self.wfile.write(f"data: {json.dumps(event)}\n\n".encode())


def choose_server(address, model="tiny", **more):
    chosen = {"provider": "openai-chat", "address": address, "served_model": model, **more}
    ModelSettings.objects.update_or_create(pk=1, defaults=chosen)


@pytest.fixture
def local_model(db, monkeypatch):
    monkeypatch.setattr("claims.llm.client.FIRST_PAUSE", 0.001)
    with AnthropicServer() as server:
        server._http.RequestHandlerClass = _ChatHandler
        server.address = f"{server.url}/v1"
        choose_server(server.address)
        yield server
