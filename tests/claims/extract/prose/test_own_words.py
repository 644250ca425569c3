"""A claim keeps its speaker's words: only pronouns and their verbs' agreement may change."""

import random
import re

import pytest

from claims.dating.cues.finder import find_cues
from claims.dating.lexicon import word_set
from claims.dating.placing import place
from claims.english.markup import plain
from claims.english.own_words import own_words
from claims.extract.prose import extract_prose
from claims.sources.turns import Entry, Role, Turn, Voice
from tests.claims.extract.prose.notation import TODAY, read
from tests.claims.extract.prose.test_sentences import rows

OPENINGS = (
    "",
    "",
    "Yesterday ",
    "Today, ",
    "Also ",
    "Progress: ",
    "When we met, ",
    "- [x] ",
    "Ugh, ",
)
SUBJECTS = (
    "I",
    "I",
    "i",
    "We",
    "",
    "",
    "My sister",
    "Noor and I",
    "The deploy script",
    "She",
    "You",
)
PREDICATES = (
    "fixed the flaky deploy script",
    "laser cut some coasters",
    "try React Query",
    "don't like my new desk",
    "am reading “I Capture the Castle”",
    "got a letter letting me know that the rent is going up",
    "didn't call them about our plans",
    "read and write notes by hand",
    "put in an hour on scales",
    "ran 10 km in 52 minutes",
    'said "we are done" to Ola',
    "have never seen the user guide",
    "will water the plants",
    "was told that I snore",
    "met [[People/Oskar|Oskar]] at the **old** mill",
    "cook (I burn things) for us",
    "wash, dry and fold the towels",
)
TIMES = ("", "", "", " yesterday", " on Friday", " in March 2024", " since June", " tomorrow")
JOINERS = (" and ", ", ", ", but ", " because ", " - ", "; ", " and then ", ". ", " so ")

PERSONS = word_set("i me my mine myself we us our ours ourselves")
SUPPLIED = word_set("the user s and others they them their theirs themselves mel")
SPELT = {"m": "am", "ve": "have", "ll": "will", "d": "had would", "re": "are"}
AGREEING = {
    "am": "is are",
    "are": "is",
    "was": "were",
    "have": "has",
    "do": "does",
    "don": "doesn",
    "haven": "hasn",
}


def loose_sentence(rng):
    def clause():
        return f"{rng.choice(SUBJECTS)} {rng.choice(PREDICATES)}{rng.choice(TIMES)}".strip()

    more = "".join(rng.choice(JOINERS) + clause() for _ in range(rng.randrange(4)))
    return f"{rng.choice(OPENINGS)}{clause()}{more}."


def words(text):
    return re.findall(r"[^\W_]+", text.lower())


def forms(word, after_pronoun):
    """What a word may become. Only the verb of an "I" or "we" may agree otherwise."""
    if not after_pronoun:
        return {word}
    spelt = [word, *SPELT.get(word, "").split()]
    agreed = [form for each in spelt for form in AGREEING.get(each, "").split()]
    return {*spelt, *agreed, word + "s", word + "es", word[:-1] + "ies"}


def foreign_words(claim, source):
    """The claim's words that cannot be found, in order, in the source."""
    said, at, foreign = words(source), 0, []
    governed = [
        not {"i", "we", "am", "have"}.isdisjoint(said[: index + 1]) for index in range(len(said))
    ]
    for word in words(
        re.sub(r"^(?:(?:Mel: )?Done: |(?:The user|Mel) (?:said|wrote): )", "", claim)
    ):
        if word not in SUPPLIED:
            places = (i for i in range(at, len(said)) if word in forms(said[i], governed[i]))
            found = next(places, None)
            foreign += [word] * (found is None)
            at = at if found is None else found + 1
    return foreign


def check(text, voice):
    source = plain(text).text if voice == "entry" else text
    statements = read(text, voice)
    for each in statements:
        # A slot's state and a booking's plan are worded by the rules, from the speaker's nouns.
        if each.slot or " planned for " in each.text:
            continue
        assert foreign_words(each.text, source) == [], (text, each.text)
        for quotation in re.findall(r'"[^"]*"|(?<!: )“[^“”]*”', each.text):
            assert quotation in source, (text, each.text)
        outside = re.sub(r'"[^"]*"|“.*”', "", each.text)
        assert PERSONS.isdisjoint(words(outside)), (text, each.text)
        if voice == "Mel":
            assert "user" not in words(each.text.replace("user guide", "")), (text, each.text)
    return len(statements)


@pytest.mark.parametrize("voice", ["entry", "Mel"])
@pytest.mark.parametrize("seed", range(2))
def test_no_claim_of_a_loose_sentence_has_words_of_its_own(seed, voice):
    rng = random.Random(seed)
    texts = [loose_sentence(rng) for _ in range(100)]
    if voice == "Mel":  # in a chat "she" may be replaced by a name, which moves it
        texts = [text.replace("She ", "Ada ") for text in texts]
    assert sum(check(text, voice) for text in texts) > 80


def test_no_claim_in_the_tables_has_words_of_its_own():
    texts = [row.split(" | ")[0] for _, row in rows("dated.txt") + rows("undated.txt")]
    assert sum(check(text, "entry") for text in texts) > 300


@pytest.mark.parametrize("seed", range(2))
def test_a_whole_clause_loses_nothing_but_its_cue(seed):
    rng = random.Random(seed)
    for _ in range(60):
        text = f"I {rng.choice(PREDICATES)}{rng.choice(TIMES)}."
        kept = " ".join(each.text for each in read(text, "entry"))
        source = plain(text).text
        for cue in find_cues(source):
            source = source.replace(cue.text, "") if cue.period else source
        lost = [
            w for w in words(source) if w not in PERSONS and forms(w, True).isdisjoint(words(kept))
        ]
        assert not kept or lost == [], (text, kept)


def test_the_check_notices_a_bent_word():
    assert foreign_words("The user deploys script.", "the flaky deploy script") == ["deploys"]


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("Today I laser cut some coasters.", "The user laser cut some coasters."),
        ("I like React Query.", "The user likes React Query."),
        ("I don't like the flaky deploy script.", "The user doesn't like the flaky deploy script."),
        ("I ran 10 km in 52 minutes.", "The user ran 10 km in 52 minutes."),
        ("I drive my sister to work.", "The user drives their sister to work."),
        (
            "Looking at the bill, I decided to cook.",
            "Looking at the bill, the user decided to cook.",
        ),
        (
            "I feel sore, not as bad as I was on Sunday.",
            "The user feels sore, not as bad as they were on Sunday.",
        ),
        ("Was ill all day", "Was ill all day."),
        ("Added links to:", "The user added links to…"),
        ("I knew I was late.", "The user knew they were late."),
        ('I told Ola "I am done".', 'The user told Ola "I am done".'),
        ("I read about Class I molecules.", "The user read about Class I molecules."),
        ("Built with Rust and a lot of tea", "Built with Rust and a lot of tea."),
        ("Yesterday was spent on the grant report.", "Yesterday was spent on the grant report."),
        ("- [x] send the invoice", "Done: Send the invoice."),
        ("I gave them my keys and my word.", "The user wrote: “I gave them my keys and my word”"),
        ("I showed the user an error.", "The user wrote: “I showed the user an error”"),
        ("The four of us went to the zoo.", "The user wrote: “The four of us went to the zoo”"),
    ],
)
def test_a_claim_is_reworded_or_else_quoted(text, claim):
    assert [each.text for each in read(text, "entry")] == [claim]


def test_a_line_under_someones_name_stays_theirs():
    def theirs(text):
        entry = Entry(TODAY, TODAY)
        turn = Turn("k", "s", "1", Role.PERSON, text, TODAY, "Nadia", Voice.JOURNAL, entry=entry)
        return [(each.text, each.holder) for each in extract_prose(turn)]

    assert theirs("- fixed the build") == [("Nadia fixed the build.", "Nadia")]
    assert theirs("- going on leave on 24 October") == [("Nadia: Going on leave.", "Nadia")]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("- Fixed the tap", ["Fixed the tap"]),
        ("Yesterday I broke my phone.", ["I broke my phone."]),
        ("Met [[People/Oskar|Oskar]] on Monday", ["Met Oskar"]),
        ("I'm learning Greek.", ["I'm learning Greek."]),
        ("I was in Oslo in 2019.", ["I was in Oslo in 2019."]),
        (
            "I drove to the depot and collected my crates.",
            ["I drove to the depot", "Collected my crates"],
        ),
        ("I moved to Oslo today.", ["I moved to Oslo.", "I live in Oslo."]),
        ("I showed the user an error.", ["I showed the user an error"]),
        ("Lunch with Sam", ["Lunch with Sam."]),
    ],
)
def test_pages_get_the_owners_own_words(text, shown):
    found = [(each, place(each.timing, TODAY).anchor) for each in read(text, "entry")]
    assert [own_words(s.text, text[s.start : s.end], a.cue) for s, a in found] == shown


def test_a_quote_never_stands_in_for_words_that_it_does_not_hold():
    assert own_words("The user washed the car.", "I sold the bike") == "I washed the car."
    assert own_words("The user's friend came.", "He came") == "My friend came."
    assert own_words("The user drives their car.", "I sold it") == "The user drives their car."
    assert own_words("Marta crashed the van.", "I crashed the van") == "Marta crashed the van."
