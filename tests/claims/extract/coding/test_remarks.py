"""What a prompt gives besides its task: decisions, and news of the owner's life."""

import pytest

from claims.extract.coding import extract_remarks
from tests.claims.extract.coding.episodes import claims, of_kind, owner


def remarks(prompt):
    return [(each.topic, prompt[each.start : each.end]) for each in extract_remarks(owner(prompt))]


@pytest.mark.parametrize(
    "prompt",
    [
        "ok, fine, let's do parcel",
        "I choose Fly with Postgres.",
        "use pnpm",
        "Let's go with Redis.",
    ],
)
def test_a_choice_is_a_decision_and_no_task(prompt):
    [decision] = [each for each in extract_remarks(owner(prompt)) if each.topic == "decision"]
    assert prompt.rstrip(".").split()[-1] in decision.text
    assert claims(owner(prompt)) == []


@pytest.mark.parametrize(
    "prompt",
    [
        *("Let's go with option 2.", "let's do it", "Let's move to Step 3 and write the view."),
        *("I like Option 1.", "I think we should cache the rows.", "I deleted config.ru."),
        *("請先看一下澆水的排程。", "Tools are always run isolated from the project."),
        *("Date:   Wed Feb 11 15:52:29 2026", "The ticket says:\n\nI moved to Oslo last week."),
    ],
)
def test_shop_talk_and_pastes_give_nothing(prompt):
    assert remarks(prompt) == []


def test_news_among_requests_keeps_its_place():
    [(topic, quote)] = remarks("Fix the `rows` cache. I met Dana yesterday. I think it is stale.")
    assert (topic, quote.rstrip(".")) == ("fact", "I met Dana yesterday")


def test_each_answer_to_the_agents_questions_is_a_decision():
    asked = of_kind("question", "Which bundler?\nWhy?", "Which bundler? -> Parcel (Recommended)")
    assert claims(asked, topic="decision") == [
        "Asked “Which bundler?” in orchard, the user answered “Parcel”."
    ]
