import random

import pytest

from claims.query.episodes.quoting import answering_quotes
from claims.query.episodes.wants import Want
from tests.claims.query.episodes.turns import agent, asked, plan, ran, you

CHORES = "\n".join(f"- Tidied helper number {n} and wrapped its long lines." for n in range(25))


def quoted(question, want, *episodes, room=1000):
    return "\n".join(map(str, answering_quotes(asked(question, want), episodes, room)))


def test_the_lines_under_a_cause_answer_though_they_share_no_word():
    reply = agent(f"{CHORES}\n\n## Root cause\n\nA clock is reset at midnight.\n\n{CHORES}")
    episode = [you("The valve stays open."), reply]
    assert "A clock is reset" in quoted("Why did the valve stay open?", Want.WHY, episode)


def test_a_line_deep_in_a_long_reply_is_reached():
    reply = agent(f"{CHORES}\nThe valve timeout is now 90 seconds, up from 30.\n{CHORES}")
    text = quoted("What is the valve timeout?", Want.WHAT, [you("Go on."), reply], room=300)
    assert "90 seconds" in text


@pytest.mark.parametrize(
    ("want", "line"),
    [
        (Want.WHY, "The brass valve is there because plastic cracks in a frost."),
        (Want.DECIDED, "We are going with the brass valve for all of the beds."),
        (Want.SEEN, "The workaround was to tap the brass valve with a hammer."),
    ],
)
def test_the_kind_of_question_chooses_among_lines_that_match_alike(want, line):
    other = "The brass valve is listed in the second table of the manual."
    episode = [agent(other), agent(line), agent(other), agent("Done.")]
    assert quoted("The brass valve?", want, episode, room=95) == f"Agent: {line}"


def test_what_the_agent_is_about_to_do_is_not_quoted():
    episode = [
        agent("Let me look at why the valve stays open."),
        agent("The valve stays open because its relay has welded shut."),
    ]
    assert "Let me" not in quoted("Why did the valve stay open?", Want.WHY, episode)


def test_for_a_day_the_commit_says_what_the_work_was():
    episode = [ran('git commit -m "Show frost alerts on the home page"'), agent("Pushed.")]
    text = quoted("When did I add frost alerts?", Want.WHEN, episode)
    assert text.startswith("Commit: Show frost alerts on the home page")


def test_a_neighbours_summary_of_other_work_is_not_quoted():
    own = [you("The schema check failed."), ran('git commit -m "Regenerate the schema"')]
    before = [you("Merge main."), agent(f"Here is what was done today:\n{CHORES}")]
    text = quoted("Have I seen the schema check fail?", Want.SEEN, own, before)
    assert "Regenerate the schema" in text and "Tidied" not in text


def test_a_neighbours_reply_is_quoted_if_its_prompt_was_on_the_topic():
    own = [you("The relay warning is back.")]
    after = [you("Just silence the relay warning."), agent("I put a pragma above that import.")]
    assert "pragma" in quoted("Have I seen the relay warning?", Want.SEEN, own, after)


def test_quotes_stand_in_the_order_in_which_they_were_said():
    first = plan("# Close the valve\n\nThe valve stays open because the clock is reset.")
    last = agent("The valve no longer stays open: its countdown now reads a monotonic source.")
    text = quoted("Why did the valve stay open?", Want.WHY, [last], [first])
    assert text.index("Plan:") < text.index("Agent:")


def test_what_is_said_twice_is_quoted_once():
    line = "The valve stays open because the clock is reset at midnight."
    text = quoted("Why did the valve stay open?", Want.WHY, [agent(line), agent(line)])
    assert text.count("midnight") == 1


def test_a_quote_does_not_end_on_a_heading():
    reply = agent("The valve stays open because of the clock.\n\n## The valve's tests")
    assert quoted("Why did the valve stay open?", Want.WHY, [reply]).endswith("clock.")


def test_quotes_fit_their_room_and_say_only_what_was_said():
    rng = random.Random(4)
    words = ["valve", "open", "because", "relay", "clock", "frost", "the", "fix"]

    def prose():
        return "\n".join(" ".join(rng.choices(words, k=rng.randint(1, 30))) for _ in range(6))

    for _ in range(40):
        episode = [rng.choice([you, agent, plan])(prose()) for _ in range(rng.randint(1, 4))]
        question = asked("Why did the valve stay open?", rng.choice(list(Want)))
        room = rng.randrange(250, 1100)
        quotes = answering_quotes(question, [episode], room)
        assert 0 < len("\n".join(map(str, quotes))) <= room
        for quote in quotes:
            assert all(line.strip("… ") in quote.turn.text for line in quote.text.splitlines())
