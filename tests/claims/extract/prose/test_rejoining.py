"""A note's sentence is cut only where that is plain, or needed. All the text is invented."""

import pytest

from tests.claims.extract.prose.notation import outline, read

TODAY = "10-14"


def claims(text, voice="entry"):
    return [(each.text, outline(each)) for each in read(text, voice)]


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        (
            "I found the yard when its sign, a heron, was shown on the news.",
            "The user found the yard when its sign, a heron, was shown on the news.",
        ),
        (
            "I ate the eel in the blue bowl - that was a mistake.",
            "The user ate the eel in the blue bowl - that was a mistake.",
        ),
        ("I also wrote and then gave a talk.", "The user also wrote and then gave a talk."),
        (
            "I sanded the hull, but because the paint hadn't come, I stopped.",
            "The user sanded the hull, but because the paint hadn't come, they stopped.",
        ),
        ("Sick with flu, skipped the swim.", "Sick with flu, skipped the swim."),
        ("Zuberi Okonkwo: fixed the winch", "Zuberi Okonkwo: fixed the winch."),
        ("I watched Ahoy! with Petra.", "The user watched Ahoy! with Petra."),
    ],
)
def test_what_is_not_plainly_two_acts_stays_whole(text, claim):
    assert claims(text) == [(claim, TODAY)]


def test_plain_acts_are_apart():
    assert claims("Fixed the tap and swept the yard") == [
        ("The user fixed the tap.", TODAY),
        ("The user swept the yard.", TODAY),
    ]


def test_it_is_cut_where_the_time_changes_and_nowhere_else():
    text = "On Monday I painted the punt that Petra built and I wept, but today I bought a canoe."
    assert claims(text) == [
        ("The user painted the punt that Petra built and they wept.", "10-12"),
        ("The user bought a canoe.", TODAY),
    ]


def test_background_does_not_take_its_neighbours_day():
    found = claims("I had already paid, and I fixed the lamp that Petra broke.")
    assert [day for _, day in found] == ["-", TODAY]


def test_what_was_not_done_stays_apart_from_what_was():
    found = claims("I didn't swim, but I rowed the boat that Petra lent me.")
    assert [day for _, day in found] == [f"not {TODAY}", TODAY]


@pytest.mark.parametrize(
    "text",
    [
        "They then checked the charts and discussed the route.",
        "On Monday, Petra Marsh, the harbour master, joined Paul on the launch.",
        "Discussed the mooring fees",
        "Agreed to wait for the survey",
        "Must be signed by the skipper",
        "Read the harbour guide",
    ],
)
def test_the_owner_is_not_made_the_doer_of_what_others_may_do(text):
    assert not any("user" in said for said, _ in claims(text, "journal"))


@pytest.mark.parametrize("text", ["I rang Petra because we had a leak", "My dad rang as I left"])
def test_it_quotes_where_they_could_be_someone_else(text):
    assert [said for said, _ in claims(text)] == [f"The user wrote: “{text}”"]


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("I slept through a rainy Saturday in the cabin.", "Saturday"),
        ("I sanded nearly all of Sunday at the yard.", "all of Sunday"),
    ],
)
def test_a_time_that_its_phrase_needs_stays(text, time):
    assert time in claims(text)[0][0]


@pytest.mark.parametrize(
    "text",
    [
        "Next steps: read the survey",
        "Goals: lunch with Petra",
        "> [!note]\n> For tomorrow - yard day:\n> 1. Read the survey.",
        "> [!note]\n> What's next?\n>\n> 1. Ring the yard.\n> 2. Read the survey.",
        "Upcoming meeting with the yard",
        "Talking of boats",
        "In 1854 the pump was shut. Sam Snow drew a map.",
        "<blockquote>We launched the ferry.</blockquote>",
        "$$\nmoved the terms\n$$",
    ],
)
def test_a_plan_or_anothers_text_is_not_the_days_doing(text):
    assert TODAY not in [day for _, day in claims(text)]


def test_an_order_under_tomorrow_is_a_plan_though_it_looks_past():
    assert [day for _, day in claims("Tomorrow's tasks:\n1. Read the survey.")] == ["plan 10-15"]


@pytest.mark.parametrize("label", ["Progress: ", "Things done: ", "What we did today:\n"])
def test_a_label_in_the_paragraph_reads_as_one_above_it(label):
    assert claims(f"{label}tide tables") == [("Done: Tide tables.", TODAY)]


def test_a_yesterday_in_passing_does_not_date_the_next_sentence():
    found = claims("I stayed in because I rowed yesterday. I oiled the gate.")
    assert found[-1] == ("The user oiled the gate.", "-")


def test_a_clause_that_states_nothing_does_not_take_anothers_day():
    assert claims("Today was slow because I rowed yesterday.") == [("The user rowed.", "10-13")]


@pytest.mark.parametrize(
    "text",
    ["Written for the harbour trust", "Pushed work done over the summer", "I originally rowed it."],
)
def test_what_describes_a_thing_or_its_past_has_no_date(text):
    assert [day for _, day in claims(text)] == ["-"]


def test_a_lead_in_is_no_claim_by_itself():
    found = claims("On this third try, with the help of all my notes, I finally completed it.")
    assert all("completed" in said for said, _ in found) and found


@pytest.mark.parametrize(
    "text",
    [
        "As expected, last night was very windy.",
        "Parts of the road have been closed throughout the winter and spring due to slides.",
    ],
)
def test_a_time_phrase_stays_where_the_sentence_needs_it(text):
    assert [claim for claim, _ in claims(text)] == [text]


def test_a_noun_before_the_subject_hides_no_act():
    assert claims("After a quick snooze I rowed to the island.") == [
        ("After a quick snooze the user rowed to the island.", TODAY)
    ]


@pytest.mark.parametrize(
    ("text", "is_a_job"),
    [
        ("Joined Mastodon as a possible alternative.", False),
        ("Joined Brightwater as a data engineer.", True),
        ("Joined Brightwater. The new job starts with a course.", True),
        ("I joined Brightwater.", True),
    ],
)
def test_a_jotted_joining_needs_a_sign_of_work_to_be_a_job(text, is_a_job):
    assert any("works at" in claim for claim, _ in claims(text)) is is_a_job
