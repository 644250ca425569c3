"""What a diary answers, and what only has the question's words. Each entry is of Mon 5 Oct 2026."""

import pytest

from tests.claims.query.questions.asking import ask, chat, days, journal
from tests.factories import claim

pytestmark = pytest.mark.django_db

NOT_ANSWERED = [
    # The words are there, in other roles.
    ("I bought some socks which match my boots.", "When did I buy boots?"),
    ("I fixed the shelf by the window.", "When did I fix the window?"),
    ("I bought a bike helmet.", "When did I buy a bike?"),
    ("I flew from Oslo.", "When did I fly to Oslo?"),
    ("I met a woman with a shaved head.", "When did I shave my head?"),
    ("I was interviewed by the paper.", "When did I interview someone?"),
    ("I passed the wreck of a car crash.", "When did I have a car crash?"),
    ("I rent a desk in town.", "How much is my rent?"),
    ("I was a shy kid.", "Do I have kids?"),
    ("I had a chat with David.", "When did I give a talk?"),
    ("I play badminton.", "What instrument do I play?"),
    ("The park has been turned into a maze.", "When did I go to the park?"),
    # It is another's.
    ("We travelled to Hull for a wedding.", "When did I get married?"),
    ("We were greeted by a shy cat called Moss.", "What is my cat called?"),
    ("I talked to Sam. His parents died in a storm.", "When did my parents die?"),
    ("I sold Tom's camera.", "When did I sell my camera?"),
    ("The neighbours' son came by. They all moved.", "When did I move?"),
    # It was not done.
    ("We are two episodes away from finishing Dark.", "When did we finish Dark?"),
    ("I stayed home from the harvest fair.", "When did I go to the harvest fair?"),
    ("I went to find a bank for opening an account.", "When did I open an account?"),
    ("I foresee a stop at the farm for an hour.", "How long did we stop at the farm?"),
    ("I tried to open the safe.", "When did I open the safe?"),
    ("Tom told me to visit Whitby.", "When did I visit Whitby?"),
    ("I dreamt that I sold the boat.", "When did I sell the boat?"),
    ("I got no blisters.", "When did I get blisters?"),
    ("I will tell you when I collect the suit.", "When did I collect the suit?"),
    ("I was heading to Hamburg, but took the ferry.", "When did I go to Hamburg?"),
    ("I couldn't stop (or take a picture).", "When did I take a picture?"),
    ("We sailed there, which beats driving, and is safer than flying.", "When did we fly?"),
    ("I decided to sell the van.", "When did I sell the van?"),
    ("We agreed to paint the fence.", "When did we paint the fence?"),
    ("I was going to go to the optician today but cancelled.", "When did I go to the optician?"),
    # Nothing dates it.
    ("Got back from Porto yesterday.", "When did I go to Porto?"),
    ("Booked a trip to Porto for next month.", "How long was I in Porto?"),
    ("Today I slept at the inn that I had booked.", "When did I book the inn?"),
    ("On Sunday I saw Gran, a year since Pops died.", "When did Pops die?"),
    ("I am flying to Oslo on Friday.", "When did I fly to Oslo?"),
    ("Started the week with a cold.", "When did we launch?"),
    ("Also started Middlemarch.", "When did we launch?"),
    ("I must look it up next time I'm writing a will.", "When did I write a will?"),
    ("We shall see what happens after we launch.", "Did we launch?"),
    # It lacks the kind of thing that is asked for.
    ("Ines got married on 3 May.", "Where did Ines get married?"),
    ("I moved to York.", "Which city did I move from?"),
    ("Bloodwork at the new clinic.", "What did the bloodwork show?"),
    ("I ran the Harbour 5K, my first race in 14 years.", "What was my time in the Harbour 5K?"),
    ("Ferns like the damp there.", "Who gave me the fern?"),
    ("My main tool is a Dremel.", "Who told me about Dremel?"),
    ("I lent Tom my ladder.", "Who lent me a ladder?"),
    ("Sold my bike to Ana.", "Who sold me a bike?"),
    ("I bought a piano because it was cheap.", "Why didn't I buy a piano?"),
    ("We nearly sailed, but then did not.", "Why didn't we sail?"),
    ("I bought two lamps.", "How much did I pay for the lamps?"),
    ("I bought a camera.", "What car did I buy?"),
    ("I published a new version of the tide app.", "Which version of the app did I publish?"),
    ("I bought a nice camera.", "Which camera did I buy?"),
    ("I used the oven and a tin.", "Which setting did I use on the oven?"),
    ("My cat chased Tom.", "What is my cat called?"),
    ("Kara rang twice.", "Who is Kara?"),
    ("I gave a talk.", "What was my talk about?"),
    ("I broke my wrist in 2014.", "How did I break my wrist?"),
    ("I had tacos.", "What did I drink with the tacos?"),
    ("The bed is Danish, says Jo.", "How long did the bed last?"),
    ("I sold the guitar and went out to buy milk.", "Why did I sell the guitar?"),
    ("I worked on a sketch in the park.", "Where do I work?"),
    ("On the bus home I read in peace.", "Where do I live?"),
    ("We paid for taxis.", "Why did we pay for taxis?"),
    # The setting is another, or is in another entry.
    ("Arrived in Porto.\n\nIn Braga I bought a hat.", "When did I buy a hat in Porto?"),
    ("I shared a room with Marty.", "Who did I share a room with in Laredo?"),
]

ANSWERED = [
    ("We wanted something light and watched Dark.", "When did we watch Dark?", "5 Oct"),
    ("We took a detour to see the tower.", "When did we see the tower?", "5 Oct"),
    ("I finally made it to Laredo.", "When did I arrive in Laredo?", "5 Oct"),
    ("The boots I bought yesterday pinch.", "When did I buy the boots?", "4 Oct"),
    ("Back at the dentist for a check-up, all fine.", "When did I go to the dentist?", "5 Oct"),
    ("Tom took me to the zoo.", "When did I go to the zoo?", "5 Oct"),
    ("The seat was high, so I lowered it.", "When did I lower the seat?", "5 Oct"),
    (
        "Began a club, where people say what they did yesterday.",
        "When did I start a club?",
        "5 Oct",
    ),
    ("I ran a race (as I write this on Sunday).", "Did I run a race?", "race"),
    ("Some friends from work and I went camping.", "Did I go camping?", "camping"),
    ("Ines rang. Rohan has owned a scooter for years.", "Who has a scooter?", "Rohan"),
    ("We found a cafe in Ely where we ate lunch.", "Where did we eat lunch?", "Ely"),
    ("I saw Molly and her daughter Shae.", "What is Molly's daughter called?", "Shae"),
    ("I found a campsite (Sonnencamp).", "What is the campsite called?", "Sonnencamp"),
    ("There was a power cut (ten seconds).", "How long was the power cut?", "ten seconds"),
    ("Meera is going to visit next month.", "Who is going to visit?", "Meera"),
    ("Wesley fluently spoke Italian.", "What language does Wesley speak?", "Italian"),
    ("I passed Rabbit. Rabbit rested. She lives in a bus.", "Where does Rabbit live?", "bus"),
    ("We drove to Hull for a wedding.", "Why did we drive to Hull?", "wedding"),
    ("Kara told me that I have a locker.", "Who told me about the locker?", "Kara"),
    ("Ines has two jobs. After a month, she left the cafe.", "Who left the cafe?", "Ines"),
    (
        "I had a meeting about the kiln that we will be using for the fair in January.",
        "When was the meeting about the kiln?",
        "5 Oct 2026",
    ),
    ("I decided to sell the van.", "When did I decide to sell the van?", "5 Oct"),
    ("I have an optician's appointment on 3 November.", "When is my next appointment?", "3 Nov"),
    ("Went to the dentist.", "When was my last dentist visit?", "5 Oct"),
    ("Went to the dentist.", "When was my first visit to the dentist?", "5 Oct"),
    ("I lent Tom my ladder.", "Who did I lend my ladder to?", "Tom"),
    ("Beatriz is my manager now.", "Who is my manager?", "Beatriz"),
    ("I nearly bought a piano but it was too dear.", "Why didn't I buy a piano?", "dear"),
    ("I didn't swim because the pool was shut.", "Why didn't I swim?", "shut"),
    ("I booked flights to Lisbon for 14 March.", "When did I book the flights?", "5 Oct 2026"),
    ("I have an optician's appointment on 3 November.", "What plans do I have?", "3 Nov"),
    ("I was checked in by Antonio.", "Who checked me in?", "Antonio"),
    ("Magnus is a very old spaniel.", "Who is Magnus?", "spaniel"),
    ("I gave a talk on tides.", "What was my talk about?", "tides"),
    ("I moved from Leeds.", "Which city did I move from?", "Leeds"),
    ("I pay 9 euros for a music subscription.", "How much is my music subscription?", "9 euros"),
    ("Woke up at 4:30am.", "What time did I wake up?", "4:30"),
    ("My car is red.", "What colour is my car?", "red"),
    (
        "Arrived in Laredo.\n\nI shared a room with Marty.",
        "Who did I share a room with in Laredo?",
        "Marty",
    ),
]


@pytest.mark.parametrize(("entry", "question"), NOT_ANSWERED)
def test_the_words_of_a_question_are_no_answer(entry, question):
    journal({"2026-10-05": entry})
    assert not ask(question).found


@pytest.mark.parametrize(("entry", "question", "words"), ANSWERED)
def test_a_clause_that_tells_of_it_answers(entry, question, words):
    journal({"2026-10-05": entry})
    answer = ask(question)
    assert answer.found and words in answer.text


def test_the_day_of_a_mention_is_given_but_is_not_found():
    journal({"2026-10-05": "I had already sold the boat."})
    answer = ask("When did I sell the boat?")
    assert (answer.found, days(answer)) == (False, "2026-10-05..2026-10-05 said")
    assert answer.text.startswith("The memory does not date this")


def test_the_last_time_is_hedged_if_a_later_sentence_may_be_it():
    journal({"2026-10-05": "I saw Kara.", "2026-10-12": "We went to Kara's for dinner."})
    answer = ask("When did I last see Kara?")
    assert (answer.found, days(answer)) == (False, "2026-10-05..2026-10-05 anchor")
    assert "A later one may be this" in answer.text and "for dinner" in answer.text


@pytest.mark.parametrize(
    ("between", "found"), [("We saw rays.", False), ("Today we rested indoors.", True)]
)
def test_a_story_about_yesterday_may_run_on_for_paragraphs(between, found):
    opening = "I went diving with some students yesterday. We went somewhere near the cape."
    journal({"2026-10-05": f"{opening}\n\n{between}\n\nA gull stole my hat."})
    answer = ask("When did the gull steal my hat?")
    assert ("4 Oct" in answer.text.partition("\n")[0]) is not found
    assert answer.found is found


def test_a_plan_answers_only_while_it_lies_ahead():
    journal({"2026-10-05": "My flight is on Friday.\n\nMy exam is on 3 November."})
    assert (ask("When is my flight?").found, ask("When is my exam?").found) == (False, True)


def test_an_assistants_advice_does_not_say_how_a_thing_went():
    chat("I took the ferry.", "assistant> The early ferries are less crowded.")
    assert not ask("Was the ferry crowded?").found
    assert ask("Are the early ferries crowded?").found


def test_the_closest_sentence_comes_with_those_beside_it():
    told = "It rained. We sheltered. The bookshop was opposite. Its sign said Luxor. It was shut."
    journal({"2026-10-05": f"{told} We left."})
    answer = ask("What was the bookshop in Ely called?")
    assert not answer.found
    assert answer.text.splitlines()[-2:] == [
        "Before it: “We sheltered.”",
        "It goes on: “Its sign said Luxor. It was shut.”",
    ]


def test_a_discarded_sentence_is_not_quoted_beside_the_closest(api):
    journal({"2026-10-05": "The bookshop was opposite. I bought a secret atlas."})
    assert "atlas" in ask("What was the bookshop in Ely called?").text
    address = f"/api/v1/review/claims/{claim('atlas').key}/ruling"
    assert api.post(address, {"verdict": "discard"}, "application/json").status_code == 200
    assert "atlas" not in ask("What was the bookshop in Ely called?").text


def test_a_hedge_does_not_deny_a_word_that_the_sentence_has():
    journal({"2026-10-05": "A colleague had suggested that I should visit Whitby."})
    answer = ask("Who suggested Whitby?")
    assert "colleague" in answer.text and "does not mention" not in answer.text


def test_a_booking_does_not_get_the_day_of_what_was_booked():
    chat("I booked a trip to Oslo for next July.")
    assert days(ask("When did I book the trip to Oslo?")) == "2026-10-14..2026-10-14 said"


def test_whether_it_still_holds_is_answered_by_the_latest_word():
    journal({"2026-07-01": "I started learning Spanish.", "2026-10-05": "I quit Spanish lessons."})
    answer = ask("Am I still learning Spanish?")
    assert (answer.kind, answer.found) == ("still", True)
    assert answer.text.index("quit") < answer.text.index("Before that") < answer.text.index("start")
    assert not ask("Am I still learning Welsh?").found


def test_what_has_a_later_word_is_found_by_its_subject():
    journal({"2026-07-01": "I lost my wallet.", "2026-10-05": "Found my wallet in the car."})
    assert ask("Is my wallet still lost?").text.startswith("“Found my wallet")


@pytest.mark.parametrize("ending", ["I left the choir.", "I gave up on the choir."])
@pytest.mark.parametrize("tense", ["was I", "have I been"])
def test_a_length_stops_where_the_thing_was_left(ending, tense):
    journal({"2026-07-01": "I joined the choir.", "2026-07-21": ending})
    assert ask(f"How long {tense} in the choir?").text.startswith("20 days")


def test_a_short_reply_dates_what_it_was_asked():
    chat("Ana> Did you get your flu jab?", "Yes, on Monday.")
    assert days(ask("When did I get my flu jab?")) == "2026-10-12..2026-10-12 anchor"


def test_a_later_visit_does_not_say_that_one_still_lives_there():
    journal({"2026-01-05": "I live in Leeds.", "2026-06-01": "I moved to York today."})
    journal({"2026-10-05": "I went shopping in Leeds. I swam in York."})
    assert ask("Do I still live in Leeds?").text.startswith("No longer true: “I live in Leeds.")
    assert ask("Do I still live in York?").text.startswith("“I moved to York")
