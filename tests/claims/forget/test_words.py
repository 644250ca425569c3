"""How forgotten words are recognised, cut out, and looked for afterwards."""

import json

import pytest

from claims.errors import NotFoundError
from claims.forget import targets
from claims.forget.checking import NotForgottenError, check_words, marks_of
from claims.forget.elsewhere import echo_of, turns_with, twins_of
from claims.forget.questions import naming
from claims.forget.secrets import redact_again
from claims.ingest.pipeline import ingest
from claims.models import Job, Mention, Ruling, Subject, Turn
from claims.models.questions import Question, Trace
from claims.models.work import WorkEdit
from claims.rulings.corrections import Correction
from claims.sources import redaction
from tests.claims.ingest.histories import note, prompts, rule
from tests.factories import claim, say, seed_claim

CLINIC = "I visited the clinic in Zanzibar."


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Then I SOLD\n the **bike**.", "SOLD\n the **bike"),
        ("sold_the_bike.txt", "sold_the_bike"),
        ("I resold the bike", None),
        ("I sold the bikes", None),
        ("I sold the red bike", None),
        ("I ran fast", None),  # two words would be found everywhere
    ],
)
def test_an_echo_is_the_same_whole_words_in_any_case_and_spacing(text, found):
    echo = echo_of(["sold the bike", "I ran", "a.b (c)*"]).search(text)
    assert (echo and echo[0]) == found


def test_of_two_phrases_that_open_alike_the_longer_is_cut():
    text = "sold the bike to Ana"
    assert echo_of(["sold the bike", text]).search(text)[0] == text
    assert echo_of(["I ran", ""]) is None


def test_the_marks_that_a_job_keeps_hold_no_word_and_are_bounded():
    assert "zanzibar" not in json.dumps(marks_of([CLINIC])).lower()
    assert marks_of([CLINIC, CLINIC.upper(), "Too few words."]) == marks_of([CLINIC])
    assert len(marks_of(f"I ran {number} laps today" for number in range(1000))) == 300


@pytest.mark.django_db
@pytest.mark.parametrize(
    "sentence",
    [
        CLINIC,
        "Ich war in der großen Straße.",
        "Я вчера ходил к врачу.",
        "Dün İzmir’e trenle gittim.",
    ],
)
def test_the_check_blanks_what_the_owner_typed_in_any_script(sentence):
    seed_claim("The user swam.")
    rule("swam", "reject", reason=f"See: {sentence} That is why.")
    check_words(marks_of([sentence]))
    ruling = Ruling.objects.get()
    assert (ruling.reason, ruling.before["text"]) == ("███", "The user swam.")


@pytest.mark.django_db
@pytest.mark.parametrize("sentence", [CLINIC, "Ich war in der großen Straße."])
def test_the_check_fails_for_a_table_that_it_cannot_mend_unless_the_archive_has_the_words(sentence):
    Subject.objects.create(stem="s", name=sentence)
    with pytest.raises(NotForgottenError, match="claims_subject"):
        check_words(marks_of([sentence]))
    seed_claim(sentence)
    check_words(marks_of([sentence]))


@pytest.mark.django_db
@pytest.mark.parametrize("others", [0, 60], ids=["by the database", "by reading every turn"])
@pytest.mark.parametrize("phrase", ["I left at 100%", "Я ходил к врачу", "Über die Brücke"])
def test_every_turn_with_the_words_is_found(phrase, others):
    seed_claim(f"Well. {phrase.upper()}!")
    seed_claim("I left at noon.")
    sought = [phrase, *(f"word{number} is unrelated" for number in range(others))]
    ((turn, [(start, end)]),) = turns_with(sought)
    assert turn.text[start:end] == phrase.upper().rstrip("%")


@pytest.mark.django_db
def test_a_short_prompt_that_many_sessions_share_is_nobodys_twin(tmp_path):
    long = "Move the invoice upload to the new queue, and keep the old one running until Friday."
    said = {1: "run the tests and commit", 2: long}
    ingest([prompts(tmp_path / "a.jsonl", "a", said)])
    ingest([prompts(tmp_path / "b.jsonl", "b", {key + 10: text for key, text in said.items()})])
    twins = twins_of(Turn.objects.filter(session="a"))
    assert [turn.text for turn in Turn.objects.filter(pk__in=twins)] == [long]


@pytest.mark.django_db
def test_a_whole_sentence_goes_with_every_claim_in_it_and_the_owner_is_told_first():
    say("I sold the bike and I baked a pie today. I swam today.", "2026-10-08")
    loss = targets.claim_loss(claim("pie").key)
    assert (loss.claims, loss.turns, ["pie" in loss.texts[0], "bike" in loss.texts[1]]) == (
        2,
        1,
        [True, True],
    )
    (left,) = targets.of_claim(targets.mentions_of(claim("pie").key))[0].edits.values()
    assert left.text.replace("█", "") == ". I swam today."
    assert Mention.objects.count() == 3  # nothing has gone yet


@pytest.mark.django_db
def test_a_claim_that_was_merged_or_discarded_is_still_found_by_its_old_id():
    say("I live in Delhi.", "2026-06-01")
    later = claim("delhi").key
    say("I live in Delhi.", "2026-01-01")
    rule("delhi", "discard")
    assert len(targets.mentions_of(later)) == 2
    for key in ("c_0000000000000000", f"{later}\0", "\ud83d"):
        with pytest.raises(NotFoundError):
            targets.mentions_of(key)


@pytest.mark.django_db
def test_a_ruling_is_counted_as_lost_only_if_all_its_mentions_go(tmp_path):
    paths = [note(tmp_path / f"2026-0{month}-01.md", "I live in Delhi.") for month in (1, 2)]
    ingest(paths)
    rule("delhi", "correct", correction=Correction(when="since 2019"))
    sources = [turn.source for turn in Turn.objects.all()]
    one, both = (targets.of_sources(some).loss() for some in (sources[:1], sources))
    assert [(loss.claims, loss.rulings, loss.turns) for loss in (one, both)] == [
        (0, 0, 1),
        (1, 1, 2),
    ]


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("text", "answered_from_it", "goes"),
    [
        ("When did I start therapy?", False, True),
        ("Which therapies have I tried?", False, True),
        ("What happened in Oslo?", True, True),
        ("What happened in Oslo?", False, False),  # another claim speaks of Oslo
        ("What did I do in 2026?", True, False),
    ],
)
def test_a_saved_question_goes_if_its_words_would_tell_what_was_forgotten(
    text, answered_from_it, goes
):
    seed_claim("The user skied in Oslo.")
    mentions = seed_claim("The user began therapy in Oslo in 2026.").mentions.all()
    question = Question.objects.create(text=text, knobs={}, job=Job.objects.create())
    if answered_from_it:
        Trace.objects.create(question=question, mention=mentions.get().key)
    assert naming(mentions, Turn.objects.none()) == [question] * goes


TOKEN = "ghp_" + "a1B2" * 9


@pytest.mark.django_db
def test_each_quote_still_fits_its_turn_after_secrets_before_and_inside_it_go(monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(redaction, "_spans", lambda data: [])
        say(f"Old: {TOKEN}. I gave Ana the key {TOKEN} today. I swam today.", "2026-10-08")
    quotes = [redaction.redact(mention.quote) for mention in Mention.objects.order_by("start")]
    assert (redact_again(), TOKEN in Turn.objects.get().text) == (1, False)
    assert [mention.quote for mention in Mention.objects.order_by("start")] == quotes
    assert any(redaction.REDACTED in quote for quote in quotes)


@pytest.mark.django_db
def test_a_secret_that_only_the_owner_typed_is_redacted_too():
    Question.objects.create(text=f"Who has {TOKEN}?", knobs={}, job=Job.objects.create())
    WorkEdit.objects.create(kind="title", turn="t", title=f"Rotate {TOKEN}")
    assert (redact_again(), redact_again()) == (2, 0)
    assert Question.objects.get().text == f"Who has {redaction.REDACTED}?"
