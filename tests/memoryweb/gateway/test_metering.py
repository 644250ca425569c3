"""Reading a reply's usage as it passes, and who is calling."""

import gzip
import json
import zlib
from decimal import Decimal

import pytest

from claims.models.prices import Usage
from memoryweb.gateway.metering import Meter
from memoryweb.gateway.tenants import caller_of, is_name

EVENTS = [
    {"message": {"usage": {"input_tokens": 3, "cache_read_input_tokens": 900, "output_tokens": 1}}},
    {"delta": {"text": 'data: {"usage": {"output_tokens": 99999}}'}},
    {"usage": {"output_tokens": 40, "input_tokens": None, "speed": "fast"}},
]
STREAM = "".join(f"event: x\r\ndata: {json.dumps(event)}\r\n\r\n" for event in EVENTS).encode()
STREAMED = {"content-type": "text/event-stream; charset=utf-8"}


def metered(headers, data, size=1000):
    meter = Meter(headers)
    for at in range(0, len(data), size):
        meter.feed(data[at : at + size])
    return meter


@pytest.mark.parametrize("size", [1, 7, 1000])
@pytest.mark.parametrize(
    ("encoding", "pack"), [("identity", bytes), ("gzip", gzip.compress), ("deflate", zlib.compress)]
)
def test_a_stream_gives_its_last_totals_however_it_is_cut_up(encoding, pack, size):
    meter = metered(STREAMED | {"content-encoding": encoding}, pack(STREAM), size)
    assert (meter.usage(), meter.surcharge()) == (Usage(3, 40, 900), Decimal(2))


def test_a_stream_that_breaks_off_counts_what_it_had_told():
    assert metered(STREAMED, STREAM[:-30]).usage() == Usage(3, 1, 900)


def test_a_whole_reply_tells_the_two_kinds_of_write_apart():
    usage = {"cache_creation_input_tokens": 50, "cache_creation": {"ephemeral_1h_input_tokens": 20}}
    data = json.dumps({"content": [], "usage": usage}, indent=1).encode()
    assert metered({}, data, 9).usage() == Usage(cache_write_5m=30, cache_write_1h=20)


@pytest.mark.parametrize(
    ("headers", "data"),
    [
        ({}, b"<html>Bad gateway</html>"),
        ({}, b"[1]"),
        ({}, b'{"usage": [1]}'),
        ({}, b'{"usage": {"input_tokens": "many"}}'),
        ({}, b'{"usage": {"input_tokens": Infinity}}'),
        ({"content-encoding": "br"}, b"not something that zlib reads"),
    ],
)
def test_a_reply_that_cannot_be_read_counts_as_no_tokens(headers, data):
    assert metered(headers, data).usage() == Usage()


def tenant(secret="secret", **headers):
    return caller_of(
        {name.replace("_", "-"): value for name, value in headers.items()}, secret
    ).tenant


def test_a_key_names_one_tenant_in_either_header_and_another_in_another_store():
    name = tenant(x_api_key="invented-key")
    assert name == tenant(authorization="Bearer invented-key") and "invented" not in name
    assert len({name, tenant(x_api_key="other-key"), tenant("else", x_api_key="invented-key")}) == 3


def test_renewed_subscription_tokens_are_one_tenant_and_a_given_name_outranks_any():
    assert {tenant(authorization=f"Bearer sk-ant-oat01-{n}") for n in "ab"} == {"subscription"}
    assert tenant(x_recall_tenant="ana", x_api_key="invented-key") == "ana"
    assert tenant() == "anonymous"


@pytest.mark.parametrize(
    ("given", "name"), [("ana@home", "ana@home"), ("../a b", "_._a_b"), ("é" * 70, "_" * 64)]
)
def test_a_name_is_made_fit_for_an_address(given, name):
    assert tenant(x_recall_tenant=given) == name
    assert is_name(name) and is_name(given) == (given == name)
