"""Which episode answers, and when none does. Each rival has the question's words too."""

from datetime import date

import pytest

from claims.query.episodes.answering import Want, quote_sessions
from claims.query.search.scope import Scope
from claims.sources.turns import Outcome, ToolKind
from tests.claims.query.episodes.turns import agent, called, edited, plan, ran, read, store, you

pytestmark = pytest.mark.django_db

FILLER = " ".join(f"Item{n} was looked over and left as it is." for n in range(40))


@pytest.fixture(autouse=True)
def other_work(db):
    topics = ("ladder", "compost", "netting", "labels", "invoices", "rota", "bees", "cider")
    episodes = [(you(f"Fix the {one} page."), agent(f"The {one} page is fixed.")) for one in topics]
    store("other", 1, *(turn for episode in episodes for turn in episode))


def answer(question, want=Want.WHEN):
    """The session that answers, or None."""
    quoted = quote_sessions(question, want)
    return quoted.sessions[0] if quoted and quoted.found else None


def did(session, day, prompt, reply="Done.", project="orchard"):
    store(session, day, you(prompt), edited("src/app.py"), agent(reply), project=project)


def test_the_episode_that_was_for_it_beats_one_that_mentions_it():
    did("mentions", 2, "Tidy up.", f"{FILLER} The frost alerts were not affected.")
    did("for-it", 3, "Add frost alerts.")
    assert answer("When did I add frost alerts?") == "for-it"


def test_words_in_one_clause_beat_the_same_words_apart():
    did("apart", 2, "Go on.", f"The pump is fine. {FILLER} The timer is fine.")
    did("together", 3, "Go on.", f"The pump timer is fine. {FILLER}")
    assert answer("Which session had the pump timer?", Want.WHICH) == "together"


def test_a_heading_beats_a_passing_sentence():
    did("passing", 2, "Go on.", f"{FILLER}\nThere is drip irrigation too.")
    did("heading", 3, "Go on.", f"{FILLER}\n## Drip irrigation\nThere is that too.")
    assert quote_sessions("Drip irrigation?", Want.WHICH).sessions[:2] == ("heading", "passing")


def test_a_commit_says_what_a_bare_prompt_was_for():
    store("commit", 3, you("Go on."), ran('git commit -m "Retry the pump relay"'), agent("Done."))
    assert answer("When did I retry the pump relay?") == "commit"


def test_the_session_that_ran_a_command_beats_one_that_names_it():
    did("names", 2, "Go on.", f"{FILLER} You could seed the frost table.")
    store("ran", 3, you("Go on."), ran("make seed TABLE=frost"), agent(FILLER))
    assert answer("How did I seed the frost table?", Want.COMMAND) == "ran"


def test_the_session_that_edited_a_file_beats_one_that_read_or_named_it():
    store("read", 2, you("Go on."), read("src/pump.py", "pass"), agent("I looked at pump.py."))
    store("edited", 3, you("Go on."), edited("src/pump.py"))
    assert answer("Which session touched pump.py?", Want.WHICH) == "edited"


def test_an_error_is_found_in_the_output_of_any_call_that_failed():
    failed = called(ToolKind.SERVICE, "open", "RelayTimeout: coil 7 is cold", Outcome.FAILED)
    store("failed", 3, you("Go on."), failed, agent("I warmed it."))
    assert answer("Have I seen RelayTimeout: coil 7 is cold?", Want.SEEN) == "failed"


def test_an_error_that_was_printed_once_in_a_long_session_is_known():
    talk = [turn for n in range(30) for turn in (you(f"Step{n}."), agent(f"Row{n} {FILLER}"))]
    store("long", 3, *talk, ran("make", f"{FILLER}\nERR_SCION_7 at row 3", Outcome.FAILED))
    assert answer("Have I seen ERR_SCION_7 before?", Want.SEEN) == "long"


@pytest.mark.parametrize(
    "question",
    [
        "When did I strip the pointless comments from the tide table?",
        "When did I do the big comment removal in the tidetable app?",
        "When did Claude delete the tide table's comments?",
    ],
)
def test_the_owners_own_wording_is_no_reason_to_decline(question):
    did("comments", 3, "Remove the comments in pkg/tidetable.", "Removed 40 comments in tidetable.")
    assert answer(question) == "comments"


def test_a_name_with_a_hyphen_is_found_where_it_is_one_word():
    did("joined", 3, "Upgrade pumpctl.")
    assert answer("When did I upgrade pump-ctl?") == "joined"


def test_a_version_is_found_with_or_without_its_v():
    did("old", 2, "Release v1.48.0.")
    did("new", 3, "Release v1.49.0.")
    assert answer("When did we release 1.49?") == "new"
    assert answer("When did we release 1.50?") is None


@pytest.mark.parametrize(
    "question",
    [
        "When did I add frost alerts to the home page in Slack?",
        "When did I add sorting to the frost alerts?",
        "When did I add a captcha to the home page?",
        "When did I encrypt the frost backups?",
    ],
)
def test_another_thing_done_to_the_same_part_is_declined(question):
    did("frost", 3, "Add frost alerts to the home page.", "The home page has frost alerts.")
    assert answer(question) is None


@pytest.mark.parametrize(
    "look", [read("notes.md", "Twilio alerts"), ran("cat notes.md", "Twilio alerts")]
)
def test_a_name_that_was_only_looked_at_does_not_answer(look):
    store("frost", 3, you("Add alerts."), look, edited("a.py"), agent("I added alerts."))
    assert answer("When did I add Twilio alerts?") is None


@pytest.mark.parametrize(
    ("reply", "removed"),
    [
        ("I removed the frost mode, as nobody used it.", True),
        ("The frost mode was deleted, as nobody used it.", True),
        ("It now uses a timer instead of the frost mode.", True),
        ("Removed:\n- the frost mode\n- its tests", True),
        ("I added the frost mode. I removed an unused import.", False),
        ("I added the frost mode instead of a timer.", False),
        ("I added the frost mode.\nThe debug mode is removed.", False),
    ],
)
def test_a_removal_must_be_of_the_thing_that_was_asked_about(reply, removed):
    did("mode", 3, "See to the frost mode.", reply)
    assert bool(answer("Why did we remove the frost mode?", Want.WHY)) is removed


@pytest.mark.parametrize(
    "question",
    ["When did I get married?", "When is my flight?", "What is my cat called?", "What's wrong?"],
)
def test_one_ordinary_word_in_passing_is_no_answer(question):
    commit = ran("git commit -m \"$(cat <<'EOF'\nTidy up\nEOF\n)\"")
    reply = agent("The release of Wed 4 March is in flight. Nothing is wrong.")
    store("release", 4, you("Date: Wed Mar 4. Is the date wrong?"), commit, commit, reply)
    assert answer(question) is None


def test_one_ordinary_word_answers_if_the_episode_was_for_it():
    did("harvest", 3, "The harvest takes too long.", "The harvest now takes a second.")
    assert answer("When did I work on the harvest?") == "harvest"


def test_what_was_only_proposed_has_no_day_of_being_done():
    store("idea", 2, you("Could we add a job queue?"), agent("It would help. Want me to add it?"))
    quoted = quote_sessions("When did I add a job queue?", Want.WHEN)
    assert not quoted.found and "It was proposed or left open on Mon 2 Mar 2026" in quoted.text
    assert answer("When did I ask about a job queue?") == "idea"
    did("done", 9, "Add the job queue.")
    assert answer("When did I add a job queue?") == "done"


def test_a_proposal_that_was_taken_up_later_in_its_session_was_done():
    idea = [you("Could we add a job queue?"), agent("It would help. Want me to add it?")]
    store("taken-up", 2, *idea, you("Yes."), edited("jobs.py"), agent("Shall I commit?"))
    assert answer("When did I add a job queue?") == "taken-up"


def test_what_a_reply_says_is_still_to_do_has_no_day():
    did("feed", 3, "Write the feed.", "The feed works. It still needs the depot's signing key.")
    assert answer("When did I get the depot's signing key?") is None
    assert answer("Which session spoke of the depot's signing key?", Want.WHICH) == "feed"


@pytest.mark.parametrize(
    ("want", "day"), [(Want.WHEN, 3), (Want.FIRST, 3), (Want.LAST, 9), (Want.DECIDED, 9)]
)
def test_of_equals_the_first_did_it_and_the_last_decided_it(want, day):
    for number in (6, 9, 3):
        did(f"day{number}", number, "Change the pump schedule.")
    assert quote_sessions("The pump schedule?", want).day == date(2026, 3, day)


def test_the_project_that_is_named_wins_over_a_better_match_elsewhere():
    did("named", 2, "Go on.", "I upgraded the parser.", project="JSTideWatch")
    did("elsewhere", 3, "Upgrade the parser.", "I upgraded the parser.")
    assert answer("When did I upgrade the parser in tide watch?") == "named"
    assert answer("When did I upgrade the parser?") == "elsewhere"


def test_one_long_session_does_not_crowd_the_others_out():
    again = [turn for _ in range(30) for turn in (you("The pump relay."), agent("Pump relay."))]
    store("long", 2, *again)
    did("short", 3, "Go on.", "I replaced the relay of the pump.")
    assert set(quote_sessions("The pump relay?", Want.WHICH).sessions) == {"long", "short"}


def test_at_most_three_sessions_are_named():
    for number in range(2, 8):
        did(f"day{number}", number, "Change the pump schedule.")
    assert len(quote_sessions("The pump schedule?", Want.WHICH).sessions) == 3


def test_nothing_outside_the_scope_is_quoted():
    store("early", 2, plan("# Pump schedule\nIt runs at dawn."))
    store("late", 9, plan("# Pump schedule\nIt runs at dusk."))
    quoted = quote_sessions("The pump schedule?", Want.WHAT, Scope(last=date(2026, 3, 5)))
    assert "dawn" in quoted.text and quoted.sessions == ("early",)


def test_each_passage_of_an_answer_leads_to_its_turn():
    did("why", 3, "The valve leaks.", "The valve leaks because its washer has split.")
    passages = quote_sessions("Why did the valve leak?", Want.WHY).passages
    assert {passage.turn: passage.role for passage in passages}["why-2"] == "agent"
    assert {(one.session, one.said_at) for one in passages} == {("why", date(2026, 3, 3))}


@pytest.mark.parametrize(
    ("reply", "renamed"),
    [("I renamed the frost mode.", True), ("I added the frost mode. I renamed a test.", False)],
)
def test_to_have_added_a_thing_is_not_to_have_renamed_it(reply, renamed):
    did("mode", 3, "See to the frost mode.", reply)
    assert bool(answer("When did we rename the frost mode?")) is renamed


def test_a_removal_needs_every_noun_of_the_question():
    did("loader", 3, "We need a loader for the tide scans, they drop files on sftp.", "It loads.")
    assert answer("When did we remove the tide scans table?") is None


def test_another_projects_work_does_not_answer_for_the_one_that_is_named():
    did("pears", 2, "Prune the list.", project="pear-tracker")
    did("release", 3, "Write the changelog and release 1.0", "Released version 1.0.")
    assert answer("When did we release version 1.0 of orchard?") == "release"
    assert answer("When did we release version 1.0 of pear-tracker?") is None
