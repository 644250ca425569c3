import asyncio
import json
import re
import subprocess
import sys

from mcp import Client, StdioServerParameters

from tests.factories import FIXTURES
from tests.servers import MANAGE

WEEK = "2026-10-10..2026-10-16"


def test_a_real_client_lists_and_calls_the_tools(unstarted_server):
    store = unstarted_server
    store.environment["MEMORYWEB_OFFLINE"] = "1"
    assert store.run("ingest", FIXTURES / "stories" / "trip-vs-move" / "sessions").returncode == 0
    launch = StdioServerParameters(
        command=sys.executable, args=[MANAGE, "mcp"], env=store.environment
    )

    async def journey():
        async with Client(launch, mode="legacy") as older:  # the handshake of earlier clients
            assert "Rohan" in (await older.call_tool("query", {"during": WEEK})).content[0].text
        async with Client(launch) as client:

            async def call(name, failing=False, **arguments):
                reply = await client.call_tool(name, arguments)
                assert bool(reply.is_error) is failing, reply
                return reply.content[0].text

            tools = {tool.name: tool for tool in (await client.list_tools()).tools}
            assert " ".join(tools) == "query get_source remember search read_around report"
            assert tools["query"].annotations.read_only_hint
            assert not tools["remember"].annotations.read_only_hint

            told = await call("query", question="Who visited?", during=WEEK)
            key = re.search(r"Rohan visited.*?\[(c_\w+)\]", told)[1]
            assert re.search(r"Said on .* 2026.*\n> .*«.*Rohan", await call("get_source", id=key))

            turn = re.search(r"«ohan».*\[(\w{16})\]", await call("search", text="ohan"))[1]
            assert "Rohan" in await call("read_around", turn=turn)
            assert "Rohan" in await call("report", during=WEEK)
            assert "punctuation" in await call("search", True, text="?!")

            fact = "The user adopted a parrot yesterday."
            assert "Mon 2 Mar 2020" in await call("remember", fact=fact, said_at="2020-03-03")
            assert "parrot" in await call("query", on="2020-03-02")

            assert "Give a question" in await call("query", True)
            assert "reversed" in await call("query", True, during="2020-02-02..2020-01-01")
            assert "Unknown argument 'window'" in await call("query", True, window=WEEK)
            assert "NUL" in await call("query", True, during=WEEK, text="a\0")
            assert "top_k" in await call("query", True, during=WEEK, top_k=0)
            assert "no claim 'c_0'" in await call("get_source", True, id="c_0")
            assert "not a date" in await call("remember", True, fact=fact, said_at="soon")

    asyncio.run(journey())


def test_a_first_start_prints_nothing_but_protocol_and_ends_with_its_input(unstarted_server):
    client = {"name": "test", "version": "1"}
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
    request = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command = [sys.executable, MANAGE, "mcp"]
    with subprocess.Popen(command, env=unstarted_server.environment, **pipes) as process:
        print(json.dumps(request), file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["result"]["serverInfo"]["name"] == "memoryweb"
        assert (process.communicate(timeout=60)[0], process.returncode) == ("", 0)
