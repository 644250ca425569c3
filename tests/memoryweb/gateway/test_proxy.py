"""The real `memoryweb gateway`, between a client and an upstream on loopback."""

import gzip
import json
import signal
import socket
import subprocess
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import anthropic
import httpx2
import pytest

from memoryweb.evals.gateway_process import gateway, ledger_rows
from memoryweb.evals.simulated.upstream import Upstream
from memoryweb.gateway.metering import Meter
from memoryweb.workers import own_command
from tests.memoryweb.gateway.talking import FILLER
from tests.servers import Server, wait_for

KEY = "sk-ant-api03-made-up-for-this-test"
ASK = b'{ "model":"claude-opus-5-6",\n "novel": 1.10, "messages":[{"role":"user","content":"Hi"}]}'
START = b'event: start\ndata: {"message": {"usage": {"input_tokens": 70, "output_tokens": 1}}}\n\n'
END = b'event: ping\ndata: {}\n\nevent: message_delta\ndata: {"usage": {"output_tokens": 9}}\n\n'
STREAM = {"content-type": "text/event-stream"}


class Scripted(BaseHTTPRequestHandler):
    """Notes each request, and leaves the reply to the server's `script`."""

    protocol_version = "HTTP/1.1"

    def serve(self):
        self.body = self.rfile.read(int(self.headers.get("content-length", 0)))
        self.server.seen.append(self)
        self.close_connection = True
        self.server.script(self)

    do_POST = do_GET = do_HEAD = serve

    def begin(self, status, headers):
        self.send_response(status)
        for name, value in {
            **headers,
            "transfer-encoding": "chunked",
            "connection": "close",
        }.items():
            self.send_header(name, value)
        self.end_headers()

    def chunk(self, data):
        self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))

    def answer(self, status, headers, *chunks):
        self.begin(status, headers)
        for data in (*chunks, b"") if self.command != "HEAD" else ():
            self.chunk(data)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    home = tmp_path_factory.mktemp("gateway")
    with ThreadingHTTPServer(("127.0.0.1", 0), Scripted) as upstream:
        threading.Thread(target=upstream.serve_forever, daemon=True).start()
        with gateway(home, f"http://127.0.0.1:{upstream.server_port}/base", 160_000) as url:
            yield upstream, url, home
        upstream.shutdown()


@pytest.fixture
def through(served):
    upstream, url, home = served

    @contextmanager
    def use(script):
        upstream.seen, upstream.script, before = [], script, len(ledger_rows(home))
        with httpx2.Client(base_url=url, headers={"x-api-key": KEY}, trust_env=False) as client:
            client.seen = upstream.seen
            client.row = lambda: wait_for(lambda: ledger_rows(home)[before:], 10)[-1]
            yield client

    return use


def test_bytes_headers_and_errors_pass_both_ways(through, served):
    refusal = b'{"type": "error", "error": {"type": "overloaded_error"}}'
    headers = {
        "anthropic-beta": "a,b",
        "x-novel": "1",
        "x-recall-tenant": "ana",
        "accept-encoding": "gzip, zstd",
    }
    with through(
        lambda up: up.answer(529, {"retry-after": "7", "set-cookie": "a=b"}, refusal)
    ) as client:
        reply = client.post("/v1/messages?beta=true", content=ASK, headers=headers)
        (request,) = client.seen
        assert (client.row()["status"], client.row()["tenant"]) == (529, "ana")
    assert (reply.status_code, reply.content, reply.headers["retry-after"]) == (529, refusal, "7")
    assert (request.path, request.body) == ("/base/v1/messages?beta=true", ASK)
    passed = [request.headers[name] for name in (*headers, "x-api-key")]
    assert passed == ["a,b", "1", None, "gzip", KEY]
    assert not any(
        KEY.encode() in path.read_bytes() for path in served[2].iterdir() if path.is_file()
    )


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("HEAD", "/api/hello"),
        ("GET", "/v1/models/a%2Fb?limit=1"),
        ("POST", "/v1/messages/count_tokens"),
    ],
)
def test_other_routes_are_passed_on(through, method, path):
    with through(lambda up: up.answer(307, {"location": "/elsewhere"})) as client:
        assert client.request(method, path).status_code == 307
        assert [(each.command, each.path) for each in client.seen] == [(method, f"/base{path}")]


def test_a_stream_arrives_as_it_is_sent(through):
    heard = threading.Event()

    def script(up):
        up.begin(200, STREAM)
        up.chunk(START)
        if heard.wait(20):
            for data in (END[:60], END[60:], b""):
                up.chunk(data)

    with through(script) as client, client.stream("POST", "/v1/messages", content=ASK) as reply:
        chunks = reply.iter_raw()
        assert next(chunks) == START
        heard.set()
        assert b"".join(chunks) == END
        row = client.row()
    assert (row["input"], row["output"], row["cost"]) == (70, 9, 70 * 4 + 9 * 20)
    assert 0 < row["before_ms"] < row["total_ms"]


def test_a_compressed_stream_stays_compressed_and_is_counted(through):
    packed, headers = gzip.compress(START + END), {**STREAM, "content-encoding": "gzip"}
    with through(lambda up: up.answer(200, headers, packed[:30], packed[30:])) as client:
        with client.stream("POST", "/v1/messages", content=ASK) as reply:
            assert b"".join(reply.iter_raw()) == packed
        assert client.row()["output"] == 9


def test_a_reply_that_breaks_off_breaks_off_for_the_client_too(through):
    with through(lambda up: (up.begin(200, STREAM), up.chunk(START))) as client:
        with pytest.raises(httpx2.RemoteProtocolError):
            client.post("/v1/messages", content=ASK)
        assert client.row()["input"] == 70


def test_a_client_that_leaves_ends_the_upstream_call(through):
    ended = threading.Event()

    def script(up):
        up.begin(200, STREAM)
        up.chunk(START)
        if up.rfile.read(1) == b"":
            ended.set()

    with through(script) as client:
        with client.stream("POST", "/v1/messages", content=ASK) as reply:
            next(reply.iter_raw())
        assert ended.wait(20) and client.row()["status"] == 200


def test_an_upstream_that_gives_no_reply_is_a_502_in_the_apis_form(through):
    with through(lambda up: None) as client:
        reply = client.post("/v1/messages", content=ASK)
        assert (reply.status_code, reply.json()["error"]["type"]) == (502, "api_error")
        assert client.row()["status"] == 0


def test_a_request_cannot_choose_its_upstream(through, served):
    with (
        through(lambda up: up.answer(200, {})) as client,
        socket.create_server(("127.0.0.1", 0)) as decoy,
    ):
        other = f"127.0.0.1:{decoy.getsockname()[1]}"
        assert client.get("/v1/models", headers={"host": "memory.invalid"}).status_code == 403
        for target in (f"http://{other}/x", f"//{other}/x"):
            client.get("/", headers={"host": other}, extensions={"target": target.encode()})
        assert all(request.path.startswith("/base/") for request in client.seen)
        decoy.setblocking(False)
        with pytest.raises(BlockingIOError):
            decoy.accept()


def test_the_sdk_goes_on_from_the_cache_after_a_restart_and_not_when_offline(tmp_path):
    messages = []

    def turn(url):
        messages.append({"role": "user", "content": f"{len(messages)} {FILLER}"})
        with anthropic.Anthropic(api_key=KEY, base_url=url, max_retries=0) as client:
            asked = {"thinking": {"type": "adaptive"}, "cache_control": {"type": "ephemeral"}}
            with client.messages.stream(model="m", max_tokens=9, messages=messages, **asked) as s:
                reply = s.get_final_message()
        messages.append({"role": "assistant", "content": json.loads(reply.to_json())["content"]})
        return reply.usage.cache_read_input_tokens, reply.usage.cache_creation_input_tokens

    with Upstream(lambda body: [{"type": "text", "text": "Done."}]) as upstream:
        with gateway(tmp_path, upstream.url, 10_000) as url:
            cached = [sum(turn(url)) for _ in range(11)]
        assert cached[-1] < max(cached) <= 10_000
        with gateway(tmp_path, upstream.url, 10_000) as url:
            assert turn(url)[0] == cached[-1]
            offline = "from claims.models import Preferences as P; P(pk=1, offline=True).save()"
            Server({"MEMORYWEB_HOME": str(tmp_path)}, None).run("shell", "-c", offline)
            with pytest.raises(anthropic.PermissionDeniedError, match="offline"):
                turn(url)


@pytest.mark.parametrize(
    "flags",
    [
        ("--upstream", "ftp://x"),
        ("--upstream", "http://me:hunter2@localhost"),
        ("--limit", "0"),
        ("--port", "9", "--upstream", "http://localhost:9"),
    ],
)
def test_a_wrong_flag_is_named(command, flags):
    ran = command("gateway", *flags)
    assert ran.status == 2 and flags[-2] in ran.err and "hunter2" not in ran.err


def test_stopping_with_a_request_in_flight_keeps_its_row_and_prints_no_trace(served, tmp_path):
    upstream, released = served[0], threading.Event()
    upstream.script = lambda reply: (
        reply.begin(200, STREAM),
        reply.chunk(START),
        released.wait(20),
    )
    upstream.seen = []
    command = own_command(
        "gateway", "--port", "0", "--upstream", f"http://127.0.0.1:{upstream.server_port}"
    )
    environment = {"HOME": str(tmp_path), "MEMORYWEB_HOME": str(tmp_path)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=environment, **pipes) as process:
        url = process.stdout.readline().strip().partition("=")[2]
        with httpx2.stream("POST", f"{url}/v1/messages", content=ASK, trust_env=False) as reply:
            chunks = reply.iter_raw()
            next(chunks)
            for _ in range(2):  # the second Ctrl-C does not wait for the reply
                process.send_signal(signal.SIGINT)
                time.sleep(0.3)
            errors = process.communicate(timeout=20)[1]
    released.set()
    assert "Traceback" not in errors
    assert [row["input"] for row in ledger_rows(tmp_path)] == [70]


def test_a_fast_reply_is_priced_as_one():
    meter = Meter({})
    meter.feed(b'{"usage": {"input_tokens": 7, "speed": "fast"}}')
    assert (meter.usage().input, meter.surcharge()) == (7, 2)
