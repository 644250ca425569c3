"""The settings page's test of a provider, the pauses between attempts, and the estimate."""

import pytest

from claims.ingest.model import passages
from claims.ingest.model.estimate import BACKLOG, estimate, room_for
from claims.llm import client, trial
from claims.llm.access import obstacle, prompt_room
from claims.llm.client import call
from claims.llm.errors import ModelError, UnavailableError
from claims.llm.providers import chosen_provider
from claims.llm.request import Request
from claims.models import Preferences
from claims.models.ledger import Charge, ModelSettings
from claims.models.prices import Price
from claims.store.offline import OfflineError
from tests.anthropic_server import Fail, Say
from tests.chat_server import choose_server
from tests.factories import seed_mention

ASK = Request("answer", "tiny", "", "Hello?", 100)


@pytest.mark.parametrize(
    ("reply", "fits"), [('{"ready": true}', True), ("Ready!", False), ("[]", False), ("{}", False)]
)
def test_a_trial_says_whether_the_model_keeps_to_a_schema(local_model, reply, fits):
    local_model.script(reply)
    told = trial.run_trial(chosen_provider())
    assert ("not in the form asked for" not in told, told[:13]) == (fits, "tiny answered")


def test_a_trial_is_one_attempt_and_gives_up_on_a_silent_server(local_model, monkeypatch):
    local_model.script(Fail(503), Say("Late.", delay=30))
    with pytest.raises(UnavailableError):
        trial.run_trial(chosen_provider())
    monkeypatch.setattr(trial, "PATIENCE", 0.1)
    with pytest.raises(ModelError, match="did not answer in"):
        trial.run_trial(chosen_provider())
    assert list(Charge.objects.order_by("pk").values_list("state", flat=True)) == [
        "free",
        "unknown",
    ]


@pytest.fixture
def pauses(monkeypatch):
    waited = []
    monkeypatch.setattr(client.Stream, "_wait", lambda self, seconds: waited.append(seconds))
    return waited


def test_pauses_double_unless_the_server_names_one(local_model, pauses, monkeypatch):
    monkeypatch.setattr(client, "FIRST_PAUSE", 1)
    local_model.script(Fail(503), Fail(503), "Hi.", Fail(429, headers={"retry-after": "7"}), "Hi.")
    assert [call(ASK).text for _ in range(2)] == ["Hi."] * 2
    first, second, named = pauses
    assert (0.75 <= first <= 1.25, 1.5 <= second <= 2.5, named) == (True, True, 7)


def test_going_offline_during_a_pause_stops_the_next_attempt(local_model, monkeypatch):
    priced = {"big:cloud": Price(1, 1, 1, 1, 1).to_json()}
    choose_server(
        local_model.address, "big:cloud", consented_address=local_model.address, prices=priced
    )
    monkeypatch.setattr(client.Stream, "_wait", lambda *_: Preferences(pk=1, offline=True).save())
    local_model.respond = Fail(503)
    with pytest.raises(OfflineError):
        call(Request("answer", "big:cloud", "", "Hello?", 100))
    assert len(local_model.requests) == 1


def test_a_call_that_nobody_has_seen_is_made_again_after_a_break(local_model, pauses):
    broken = Say("A reply in several pieces.", break_after=1)
    local_model.script(broken, "Whole.", broken)
    assert call(ASK).text == "Whole."
    with pytest.raises(UnavailableError):
        list(client.Stream(ASK))
    assert len(local_model.requests) == 3


@pytest.mark.django_db
@pytest.mark.parametrize("missing", [{"address": ""}, {"model": ""}])
def test_a_server_that_is_half_set_up_is_not_called(missing):
    choose_server(**{"address": "http://localhost:1/v1", **missing})
    assert "Give the server's address and a model" in obstacle()


@pytest.mark.django_db
def test_requests_grow_with_the_context_between_fixed_bounds():
    rooms = []
    for context in (2048, 4096, 8192, 200_000):
        choose_server("http://localhost:1/v1", context_tokens=context)
        rooms.append(room_for(chosen_provider()))
        assert rooms[-1] < prompt_room() < 2 * context
    assert rooms == sorted(set(rooms))
    assert (rooms[0] >= passages.LEAST_ROOM, rooms[-1]) == (True, passages.ROOM)


@pytest.mark.django_db
def test_an_estimate_counts_a_request_for_each_source_and_halves_a_backlogs_price():
    for number in range(BACKLOG):
        seed_mention("I painted the shed.", None, session=f"chat {number}")
    turns = passages.owed(None)
    backlog, plain = estimate(turns), estimate(turns, batch=False)
    assert (backlog.requests, backlog.sources, backlog.batch) == (BACKLOG, BACKLOG, True)
    one = estimate(turns.filter(session="chat 0"))
    assert (one.batch, backlog.cost) == (False, pytest.approx(BACKLOG * one.cost / 2, abs=BACKLOG))
    assert one.cost < plain.cost < BACKLOG * one.cost  # the instructions are cached after the first
    ModelSettings(pk=1, budget=backlog.cost - 1).save()
    assert "It will stop when that is used up." in str(estimate(turns))
    assert str(estimate(turns.none())) == "Claude has nothing to read."
