"""How a request is recognised and measured."""

import pytest

from memoryweb.gateway.conversation import read_conversation
from memoryweb.gateway.messages import clipped, dumps, loads, prompt_of
from tests.memoryweb.gateway.messages import (
    MARK,
    assistant,
    conversation,
    text,
    tool_result,
    tool_use,
    user,
)

THINKING = {"type": "thinking", "thinking": "x" * 4000, "signature": "s"}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (user("Go"), {"role": "user", "content": "Go"}),
        (user("Go"), user(text("Go", cache_control=MARK))),
        (user("Go"), {"content": [{"text": "Go", "type": "text"}], "role": "user"}),
        (assistant("Done."), assistant(THINKING, "Done.")),
        (user(tool_result("ok")), user(tool_result([text("ok", cache_control=MARK)]))),
    ],
)
def test_a_message_in_another_spelling_is_the_same_history(one, other):
    assert conversation(one).prefixes == conversation(other).prefixes


def test_a_changed_message_changes_every_later_prefix_and_no_earlier_one():
    first = conversation(user("Go"), assistant("Done."), user("More"))
    second = conversation(user("Go"), assistant("Not done."), user("More"))
    same = [a == b for a, b in zip(first.prefixes, second.prefixes, strict=True)]
    assert same == [True, True, False, False]


def test_the_same_words_from_another_tenant_or_speaker_are_another_thread():
    threads = (
        conversation(user("Go")),
        conversation(user("Go"), tenant="bo"),
        conversation(assistant("Go")),
    )
    assert len({thread.root for thread in threads}) == 3


def test_text_and_thinking_count_a_token_for_four_bytes():
    plain = conversation(assistant("Done.")).size
    assert conversation(assistant("Done." + "x" * 400)).size == plain + 100
    assert conversation(assistant(THINKING, "Done.")).size == plain + 1000


def test_a_picture_counts_the_same_however_large_and_wherever_it_stands():
    def picture(size):
        return {"type": "image", "source": {"type": "base64", "data": "A" * size}}

    small, large = (conversation(user(picture(size))).size for size in (40, 400_000))
    assert small == large == pytest.approx(1600, abs=30)
    assert conversation(user(tool_result([picture(400_000)]))).size == pytest.approx(1600, abs=50)


def test_a_deferred_tool_takes_no_room():
    tool = {"name": "Dig", "description": "x" * 4000}
    bare = conversation(user("Go")).fixed
    assert conversation(user("Go"), tools=[tool | {"defer_loading": True}]).fixed == bare
    assert conversation(user("Go"), tools=[tool]).fixed > bare + 1000


@pytest.mark.parametrize(
    ("marks", "body", "ttl"),
    [
        ([None, None], {"system": [text("Be brief.", cache_control=MARK)]}, ""),
        ([None, MARK], {}, "5m"),
        ([MARK | {"ttl": "1h"}, MARK], {}, "5m"),
        ([MARK | {"ttl": "1h"}, None], {}, "1h"),
        ([None, None], {"cache_control": MARK | {"ttl": "1h"}}, "1h"),
    ],
)
def test_the_caches_lifetime_is_that_of_the_last_mark(marks, body, ttl):
    messages = [user(text("Go", cache_control=mark)) for mark in marks]
    assert conversation(*messages, **body).cache_ttl == ttl


def test_the_newest_turn_is_the_users_even_before_a_prefill():
    assert conversation(user("Go"), assistant("a"), user("More"), assistant("{")).newest == 2


@pytest.mark.parametrize(
    "data",
    [b"", b"[]", b'{"messages": []}', b'{"messages": [{}]}', b'{"messages": [3]}', b"[" * 5000],
    ids=lambda data: data[:20].decode(),
)
def test_what_is_no_request_is_no_conversation(data):
    assert read_conversation(data, "ana") is None


def test_half_an_emoji_that_the_client_cut_survives_the_round_trip():
    data = b'{"text":"cut \\ud83d"}'
    assert dumps(loads(data)) == data


@pytest.mark.parametrize(
    ("message", "prompt"),
    [
        (user(" <system-reminder>Use tabs.</system-reminder>", "Dig", "Sow "), "Dig\nSow"),
        (user("What is <system-reminder> for?"), "What is <system-reminder> for?"),
        (user(tool_result("Dig the bed")), ""),
        (assistant("Dig", tool_use("Bash")), ""),
    ],
)
def test_a_prompt_is_only_what_the_person_wrote(message, prompt):
    assert prompt_of(message) == prompt


def test_clipping_keeps_both_ends_within_its_length():
    whole = "start " + "x" * 100 + " end"
    assert all(len(clipped(whole, most)) == most for most in range(5, len(whole) + 1))
    assert clipped(whole, 17) == "start xx […]  end"
