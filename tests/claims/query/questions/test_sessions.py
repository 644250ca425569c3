"""The choice between a coding session's episode and what claims, notes and chats say."""

import pytest

from tests.claims.query.questions.asking import ask, chat, days, journal
from tests.claims.query.search.sessions import session

pytestmark = pytest.mark.django_db


def test_a_session_is_quoted_where_no_note_answers(tmp_path):
    steps = (
        {"ask": "Why is the export slow?"},
        {"say": "The export is slow because it sorts twice."},
    )
    name = session(tmp_path, "2026-10-05", *steps)
    chat("I exported the photos today.")
    answer = ask("Why was the export slow?")
    assert answer.found and "sorts twice" in answer.text and answer.sessions == (name,)
    assert not ask("Why was the export slow last week?").found
    assert not ask("Why was the export slow?", as_of="2026-10-01").found
    assert ask("When did I export the photos?").sessions == ("2026-10-14",)


def test_a_day_that_a_prompt_names_outranks_its_sessions(tmp_path):
    session(tmp_path, "2026-10-05", {"ask": "The customs feed went down yesterday. Retry it."})
    assert days(ask("When did the customs feed go down?")) == "2026-10-04..2026-10-04 anchor"


def test_a_decision_that_was_replaced_does_not_answer(tmp_path):
    session(tmp_path, "2026-10-05", {"ask": "Let's use SQLite for the database of the app."})
    session(tmp_path, "2026-10-12", {"ask": "Let's use Postgres instead of SQLite for the app."})
    assert "Postgres" in ask("Which database does the app use?").text.splitlines()[0]


def test_a_session_that_speaks_of_an_address_does_not_tell_where_the_owner_lives(tmp_path):
    asked = {"ask": "I set the live address in the config of the mailer. Where does it live?"}
    session(tmp_path, "2026-10-05", asked, {"say": "The live address is in mailer.toml."})
    assert not ask("Where do I live?").found


def test_a_task_that_a_note_has_open_is_not_dated_by_a_session_that_names_it(tmp_path):
    session(
        tmp_path, "2026-10-05", {"ask": "Load it."}, {"say": "I need to ask for the depot key."}
    )
    journal({"2026-10-06": "- [ ] ask for the depot key"})
    answer = ask("When did I ask for the depot key?")
    assert not answer.found and "does not say that it happened" in answer.text


def open_a_pull_request(folder):
    create = 'gh pr create --title "Retry the frost feed" --body "It backs off."'
    steps = {"ask": "Retry the frost feed."}, {"run": [create, "https://github.com/a/b/pull/7"]}
    session(folder, "2026-10-05", *steps, {"say": "PR 7 retries the frost feed. Merge it soon."})


@pytest.mark.parametrize(
    "question",
    [
        "When did we merge the frost feed PR?",
        "When was the frost feed pull request merged?",
        "When did I merge PR 7?",
    ],
)
def test_a_merge_has_the_day_of_the_session_that_merged(tmp_path, question):
    open_a_pull_request(tmp_path)
    unmerged = ask(question)
    assert not unmerged.found and unmerged.when is None

    receipt = "✓ Squashed and merged pull request a/b#7 (Retry the frost feed)"
    session(tmp_path, "2026-10-12", {"ask": "go on"}, {"run": ["gh pr merge 7 --squash", receipt]})
    assert ask(question).found and days(ask(question)) == "2026-10-12..2026-10-12 anchor"
    assert not ask("When did we merge the hail alarm PR?").found
    assert not ask("When did I merge PR 71?").found


def test_a_merge_that_a_note_tells_of_is_dated_like_any_act():
    journal({"2026-10-06": "I merged the two flower beds."})
    assert days(ask("When did I merge the flower beds?")) == "2026-10-06..2026-10-06 anchor"


def test_a_pull_request_is_found_by_its_command(tmp_path):
    open_a_pull_request(tmp_path)
    answer = ask("When did we open the pull request for the frost feed?")
    assert answer.found and "does not mention" not in answer.text


def test_what_came_right_after_something_needs_no_date_for_it(tmp_path):
    asked = {"ask": "The sowing script quits right after printing the first row. Why?"}
    session(tmp_path, "2026-10-05", asked, {"say": "The script quits because its counter is zero."})
    answer = ask("Why did the sowing script quit right after printing the first row?")
    assert answer.found and "counter is zero" in answer.text


def test_a_decision_in_few_words_is_answered_by_the_latest(tmp_path):
    session(tmp_path, "2026-10-05", {"ask": "Let's use SQLite for the app's database."})
    session(tmp_path, "2026-10-12", {"ask": "It locks. Let's switch the database to Postgres."})
    session(tmp_path, "2026-10-13", {"ask": "Let's switch to the database branch."})
    answer = ask("What did we decide about the database?")
    assert answer.found and "Postgres" in answer.text.partition("Before that")[0]
    assert "branch" not in answer.text


def test_a_commits_message_is_not_the_command_for_what_it_names(tmp_path):
    commit = ['git commit -m "Prepare to deploy the hail forecaster"', "[main 1a2b3c4] Prepare"]
    session(tmp_path, "2026-10-05", {"ask": "Deploy the hail forecaster."}, {"run": commit})
    assert not ask("What command did I use to deploy the hail forecaster?").found


def test_time_is_not_counted_for_a_word_that_only_shares_a_stem(tmp_path):
    for day, work in (("05", "Add a tokenizer"), ("06", "Show token usage")):
        session(tmp_path, f"2026-10-{day}", {"ask": f"{work}."}, {"edit": [f"{day}.py"]})
    text = ask("How much time did I spend on the tokenizer?").text
    assert "Add a tokenizer" in text and "usage" not in text


@pytest.mark.parametrize(
    "question",
    ["What is the number of the frost feed pull request?", "Which PR retries the frost feed?"],
)
def test_a_question_for_a_pull_request_gets_its_address(tmp_path, question):
    open_a_pull_request(tmp_path)
    assert "Opened: https://github.com/a/b/pull/7" in ask(question).text
