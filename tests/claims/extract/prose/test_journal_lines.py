"""What a line in the entry for Wed 2026-10-14 comes to, by the kinds of line that journals hold.

All the text is invented. The expected values are model-labelled.
"""

import pytest

from claims.extract.statement import Lapse
from tests.claims.extract.prose.notation import outline, read

TODAY = "10-14"


def claims(text, voice="entry"):
    return [(each.text, outline(each)) for each in read(text, voice)]


def texts(text, voice="entry"):
    return [each.text for each in read(text, voice)]


def days(text):
    return [outline(each).removesuffix(" ends") for each in read(text, "entry")]


class TestWhatOthersDid:
    @pytest.mark.parametrize(
        "text",
        [
            "Petra rang about the hall.",
            "Zorbek rebuilt the image.",
            "Giles continued work on the portal.",
            "Giles, Petra and Luke had a long meeting.",
            "One of the team went to the depot.",
            "The plumber replaced the valve.",
            "My parcel cleared customs.",
            "The forum helped me out.",
            "The interview went badly.",
            "The nightly build crashed.",
            "Backport approved.",
            "It snowed.",
            "It was really good to see Petra.",
            "It was agreed to repaint the hall.",
            "Petra has painted the hall.",
        ],
    )
    def test_news_of_the_day_is_dated(self, text):
        assert days(text) == [TODAY]

    @pytest.mark.parametrize(
        "text",
        [
            "Latencies rose with the new chip.",
            "Carthage fell to the Romans.",
            "Microsoft bought the studio.",
            "God presented a covenant to the people.",
            "The author argued that markets failed.",
            "They modelled the tide with a sine wave.",
            "Sample selected from a small part of the population.",
            "With the new codec, the number of items went up.",
            "The language was designed by a committee.",
            "Petra has been elected to the council.",
            "Meeting required with finance",
            "In exchange, Cook played to the crowd.",
            "Petra has seen their rooms.",
            "Dog named Ernie",
            "Fingers crossed for the allotment.",
        ],
    )
    def test_what_may_have_been_read_or_long_so_is_not(self, text):
        assert set(days(text)) <= {"-"}

    def test_a_thing_that_fails_in_a_long_paragraph_may_be_a_papers_finding(self):
        padding = "The method is compared with three others on a large corpus of tide tables. " * 4
        assert days(f"{padding}The baseline failed.")[-1] == "-"

    def test_a_plot_is_undated_but_what_it_did_to_the_reader_is_not(self):
        assert days("Watched the film. Petra stole the ship. The ending surprised me.") == [
            TODAY,
            "-",
            TODAY,
        ]

    @pytest.mark.parametrize(
        ("text", "claim"),
        [
            ("Petra - fixed the build", "Petra - fixed the build."),
            ("Petra Marsh, took the minutes", "Petra Marsh, took the minutes."),
            ("@zuberi then agreed to chair", "@zuberi then agreed to chair."),
        ],
    )
    def test_an_act_after_a_name_is_not_the_owners(self, text, claim):
        assert texts(text) == [claim]

    def test_an_act_after_a_topic_is_the_owners(self):
        assert claims("Garden - dug the beds") == [("The user dug the beds.", TODAY)]


class TestAnotherTime:
    @pytest.mark.parametrize(
        "text",
        [
            "When I was at Siemens I built a search tool. I wrote it in C.",
            "In my last job I managed a shop.",
            "At my old company we shipped a release a week.",
            "Dreamt I bought a boat. We sailed to France.",
            "In my dream I flew to Oslo.",
            "Odd dream. I climbed a lighthouse.",
            "I wasn't very tidy while I was at my aunt's.",
            "I have neglected the garden for so long.",
            "Talked about the trip last summer",
            "Set up the server (I think it was yesterday) and deployed the app.",
            "No walk yesterday:\nPlanned the route. Packed the bag.",
        ],
    )
    def test_it_is_not_put_on_the_entrys_day(self, text):
        assert TODAY not in days(text)

    def test_a_dream_ends_with_its_paragraph(self):
        assert days("Dreamt of boats. We sailed to France.\n\nPainted the gate.")[-1] == TODAY

    def test_a_habit_in_a_reason_does_not_make_the_act_one(self):
        assert days("Since it is always busy, I booked a table.") == [TODAY]

    def test_reading_while_waiting_is_the_days_own(self):
        assert days("I read the paper while I was at the garage.") == [TODAY]

    def test_learning_of_an_old_event_is_dated_by_the_learning(self):
        assert claims("Learned that the bridge was built in 1891.") == [
            ("The user learned that the bridge was built in 1891.", TODAY)
        ]

    def test_a_day_after_a_counted_noun_still_dates_the_act(self):
        assert claims("(1) I did two test runs yesterday") == [
            ("The user did two test runs.", "10-13")
        ]

    def test_a_day_in_a_clause_that_nothing_opens_may_be_the_acts(self):
        assert TODAY not in days("I checked the tide tables change last week.")


class TestWhereASentenceIsCut:
    @pytest.mark.parametrize(
        ("text", "claim"),
        [
            (
                "I learned the basic, most used commands.",
                "The user learned the basic, most used commands.",
            ),
            (
                "Apples, pears, and plums grow by the wall.",
                "Apples, pears, and plums grow by the wall.",
            ),
            (
                "I moved the shelf so that it clears the door.",
                "The user moved the shelf so that it clears the door.",
            ),
            ("Every time it rains, a puddle forms.", "Every time it rains, a puddle forms."),
            ("The pump broke -- ordered a new seal", "The pump broke -- ordered a new seal."),
            ("Tried to mend the pump but failed", "The user tried to mend the pump but failed."),
            (
                "The parcel came, wrapped by a child.",
                "The parcel came, wrapped by a child.",
            ),
            (
                "Petra suggested I look at: How the drains run",
                "Petra suggested the user looks at: How the drains run.",
            ),
            (
                "I sowed three: 1. Beans, 2. Peas and 3. Kale",
                "The user sowed three: 1. Beans, 2. Peas and 3. Kale.",
            ),
        ],
    )
    def test_a_doubtful_cut_is_not_made(self, text, claim):
        assert texts(text) == [claim]

    @pytest.mark.parametrize(
        ("text", "expected"),
        [
            (
                "Talked to Tom, had breakfast, went to the library",
                [
                    "The user talked to Tom.",
                    "The user had breakfast.",
                    "The user went to the library.",
                ],
            ),
            (
                "Working on the shed, ran out of nails",
                ["Working on the shed.", "The user ran out of nails."],
            ),
            (
                "I mowed the lawn and the parcel came.",
                ["The user mowed the lawn.", "The parcel came."],
            ),
            (
                "Petra dug the beds and planted the leeks.",
                ["Petra dug the beds.", "Petra planted the leeks."],
            ),
        ],
    )
    def test_two_facts_give_two_claims(self, text, expected):
        assert claims(text) == [(each, TODAY) for each in expected]

    def test_half_of_a_pair_of_names_is_no_subject(self):
        found = texts("Yesterday I went to Jake and Petra's place and watched fireworks.")
        assert not any(text.startswith("Petra") for text in found)
        assert any("Jake and Petra's place" in text for text in found)

    def test_a_laugh_after_an_ellipsis_ends_its_sentence(self):
        assert days("I painted the gate...LOL Tomorrow I will fly.") == [TODAY, "plan 10-15"]


class TestOtherPeoplesWords:
    @pytest.mark.parametrize(
        "text",
        [
            "- [How I Quit My Job And Moved To Oslo](https://example.org/a)",
            "- [#232 audit for a not yet installed package](https://example.org/232) - @zuberi",
            "- [Connected Papers](https://example.org) - Find connected papers",
            "- [Spinning tops](https://example.org): Complicated and very cool. Made in Oslo.",
            "> The game shows people as dumb responders in built\nworlds, and sold well last year.",
            "- [[why we sold the farm last year]]",
            "- [[https://example.org/a][I built a boat. It sank.]]",
            "- [ticket 12 - closed the loop on billing](https://example.org/12)",
            '"I quit my job. I moved to Oslo. I bought a boat."',
            "“We sold the farm. We left on Monday. Nobody waved.”",
        ],
    )
    def test_a_title_or_a_quotation_alone_gives_no_claim(self, text):
        assert claims(text) == []

    def test_a_title_in_a_sentence_keeps_its_pronouns_and_ends_nothing(self):
        [found] = read("Read [How I Quit My Job](https://example.org/a) on the bus", "entry")
        assert found.text == "The user read How I Quit My Job on the bus."
        assert (outline(found), found.ending) == (TODAY, None)

    @pytest.mark.parametrize(
        "text",
        [
            "- [Added a dark mode](https://example.org/pull/3)",
            "- [PR 3](https://example.org/pull/3) - added a dark mode",
            "I [added a dark mode](https://example.org/pull/3)",
        ],
    )
    def test_a_linked_act_is_still_the_owners(self, text):
        assert claims(text) == [("The user added a dark mode.", TODAY)]

    def test_the_middle_of_a_quotation_is_not_the_owners_in_a_chat_either(self):
        found = read('Petra wrote "I am done. I moved to Oslo today. Bye." and left.')
        assert [each.slot for each in found if each.slot] == []

    def test_a_sentence_in_brackets_does_not_end_the_one_around_it(self):
        assert texts("I tried sketching (well... doodling) at the harbour.") == [
            "The user tried sketching (well... doodling) at the harbour."
        ]


class TestWhatIsNoStatement:
    @pytest.mark.parametrize(
        "text",
        [
            "Energy performance bias",
            "Routing with Express",
            "Rest Teaches Us To Work",
            "Not recommended.",
            "Last modified: never",
            "Folder: undefined",
            "Opened - 2026-01-06",
            "Was updated by the vendor",
            "Set the language in the header.",
            "File-scoped names to reduce the indentation",
            "The topics were:",
            "Running it twice, we can compare the times",
            "2026 activity 5-4-1",
            "🍅 Tuesday, February 27 2024, 5:10 PM Quote form",
            "Tuesday, 2 April 2024 14:40 Product pages",
            "Meetings",
            "Lessons Learned",
            "Complicated and slow",
            "Spare drives in the cupboard",
            "Got to sort the shed out.",
            "It follows from the fact that",
        ],
    )
    def test_it_gives_no_claim(self, text):
        assert claims(text) == []

    @pytest.mark.parametrize("text", ["Pulse at rest 58", "Gate code 4471 for the yard"])
    def test_a_figure_is_kept_with_no_date(self, text):
        assert claims(text) == [(f"{text}.", "-")]

    @pytest.mark.parametrize(
        ("text", "day"), [("Linted (ESLint)", "-"), ("Fully tested", "-"), ("Meditated", TODAY)]
    )
    def test_a_participle_alone_is_an_act_only_if_it_needs_no_object(self, text, day):
        assert days(text) == [day]

    def test_a_remark_with_no_subject_is_not_made_the_owners(self):
        assert texts("Will save money on postage") == ["Will save money on postage."]


class TestALogsShorthand:
    @pytest.mark.parametrize(
        ("text", "claim"),
        [
            ("07:10-07:40 Took a cold shower", "The user took a cold shower."),
            ("9:15 pm - I rang the vet", "The user rang the vet."),
            ("12:00 to 13:00 Walk outside with Petra", "Walk outside with Petra."),
            ("#garden moved the compost bin", "The user moved the compost bin."),
            ("Bug fixes", "Bug fixes."),
            ("Good chat with the team", "Good chat with the team."),
            ("- ## Meeting with Petra", "Meeting with Petra."),
            ("Determined that the roof is sound", "Determined that the roof is sound."),
            ("Met my dream team", "The user met their dream team."),
            ("Finished and sent the slides", "The user finished and sent the slides."),
            ("- [x] [[Workshop on Tide Tables]]", "Done: Workshop on Tide Tables."),
            ("Sick day", "Sick day."),
            ("Done a few puzzles", "Done a few puzzles."),
            ("Made sure the door was locked", "The user made sure the door was locked."),
            ("Re-ran the survey", "The user re-ran the survey."),
            ("Set up the tent", "The user set up the tent."),
            ("READ Tides of the North Sea", "READ Tides of the North Sea."),
            ("Progress: More about tide tables", "Done: More about tide tables."),
            ("**Today's progress**: Sand the door", "Done: Sand the door."),
            ("- [x] test suggested routes", "Done: Test suggested routes."),
        ],
    )
    def test_it_is_the_days_record(self, text, claim):
        assert claims(text) == [(claim, TODAY)]

    @pytest.mark.parametrize(
        "text",
        [
            "Progress: None",
            "Progress: maybe the door",
            "Progress: is it dry?",
            "Ideas: Sand a door",
        ],
    )
    def test_a_label_does_not_make_everything_done(self, text):
        assert TODAY not in days(text)

    def test_a_label_with_a_time_in_it_is_no_claim(self):
        assert texts("Progress this week: mended the gate") == ["The user mended the gate."]

    def test_a_given_name_is_no_verb(self):
        assert not any("The user" in text for text in texts("Matt Webb notes on tide tables"))

    def test_a_day_in_brackets_after_another_keeps_them(self):
        assert texts("The next morning (yesterday) I swam.") == [
            "The next morning (yesterday) the user swam."
        ]

    def test_how_long_ago_a_thing_was_bought_does_not_undate_its_use(self):
        assert days("I pitched the tent that we bought two years ago.")[0] == TODAY

    def test_an_appointment_keeps_its_time(self):
        assert claims("14:00 Dentist") == [("14:00 Dentist.", TODAY)]

    def test_a_leading_tag_is_a_subject(self):
        [found] = read("#garden moved the compost bin", "entry")
        assert "garden" in found.subjects


class TestWording:
    @pytest.mark.parametrize(
        "text",
        [
            "We call the function twice in this example",
            "It lets us sort the table by date",
            "I sort of follow the proof",
            "At our clinic we discussed the rota",
        ],
    )
    def test_where_rewording_would_mislead_the_claim_quotes(self, text):
        assert texts(text) == [f"The user wrote: “{text}”"]

    @pytest.mark.parametrize(
        ("text", "claim"),
        [
            ("The essays are due on Friday.", "The essays are due on Friday."),
            ("Shipped on Monday", "Shipped on Monday."),
            (
                "This week at work consisted of small tickets.",
                "This week at work consisted of small tickets.",
            ),
            (
                "I had a cold yesterday and most of today.",
                "The user had a cold yesterday and most of today.",
            ),
        ],
    )
    def test_a_time_stays_where_the_sentence_needs_it(self, text, claim):
        assert texts(text) == [claim]

    @pytest.mark.parametrize(
        ("text", "claim"),
        [
            ("I'm taking today and tomorrow off", "The user is taking today and tomorrow off."),
            ("I took Friday off", "The user took Friday off."),
            ("I'm hosting Christmas this year", "The user is hosting Christmas this year."),
            ("Just back from Porto", "Just back from Porto."),
            (
                "Since getting back I've been sleeping badly",
                "Since getting back the user has been sleeping badly.",
            ),
            ("I saw the GP on Tuesday, not Monday", "The user saw the GP on Tuesday, not Monday."),
            ("The party is actually next Friday", "The party is actually next Friday."),
            ("The course started a week ago and ends next Friday", "The course ends."),
            ("Yesterday I said yes!", "The user said yes."),
            ("Ana said she's pregnant", "Ana is pregnant."),
            ("Tom was meant to run but he fell yesterday", "Tom fell."),
        ],
    )
    def test_a_chats_claim_is_a_whole_sentence(self, text, claim):
        assert texts(text, "chat")[-1] == claim

    @pytest.mark.parametrize(
        "text", ["My cousin has been visiting since Friday", "I've been in hospital since Monday"]
    )
    def test_a_stay_does_not_last_for_ever(self, text):
        assert {each.lapse for each in read(text)} <= {Lapse.FOR_NOW, Lapse.WHEREABOUTS}

    def test_a_pets_name_does_not_take_the_day(self):
        [(_, day)] = claims("We adopted a greyhound called Biscuit over the weekend", "chat")
        assert day == "10-10..10-11"

    def test_an_opening_is_dropped_whole_or_not_at_all(self):
        assert texts("Good news for us: we mended the roof") == [
            "The user and others mended the roof."
        ]

    def test_a_minus_sign_is_kept(self):
        assert texts("I mapped the codes to -1, -2 or 0.") == [
            "The user mapped the codes to -1, -2 or 0."
        ]

    def test_an_act_that_leads_into_a_list_shows_that_it_goes_on(self):
        assert claims("Added links to:") == [("The user added links to…", TODAY)]


@pytest.mark.parametrize(
    "text",
    [
        "As soon as the tide had turned, a warden started clearing the beach.",
        "After an hour checking that the rope was holding, I cut the engine.",
        "When I thought I had found them all, I left the shop.",
    ],
)
def test_a_clause_that_only_leads_in_is_no_claim_of_its_own(text):
    assert days(text) == [TODAY]


def test_what_is_not_remembered_starts_no_memory():
    assert days("I don't remember the name of the inn. I booked the ferry.")[-1] == TODAY
    assert days("I remember the name of the inn. I booked the ferry.")[-1] == "-"


def test_what_could_not_be_better_did_not_happen_that_day():
    assert TODAY not in days("I couldn't be happier with the garden.")
    assert days("I couldn't open the shed.") == [f"not {TODAY}"]


def test_a_time_after_not_stays_in_the_claim():
    (claim,) = texts("I have not found the leak yet, not today")
    assert claim == "The user has not found the leak yet, not today."
