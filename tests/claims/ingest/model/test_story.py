"""The trip-vs-move story, read by scripted models of differing diligence."""

import json
import re

import pytest

from claims.models import Claim
from tests.claims.ingest.model.scripted import knowing, reported, texts, turns_of
from tests.factories import FIXTURES, claim, hits

STORY = FIXTURES / "stories" / "trip-vs-move"


def now(quote, text, slot="none", value=""):
    return reported(quote, text, tense="present", kind="state", slot=slot, slot_value=value)


STATES = [
    now("I live in Delhi, in Lajpat Nagar", "The user resides in Lajpat Nagar, Delhi.", "residence", "Lajpat Nagar, Delhi"),
    now("I work as a data engineer", "The user is a data engineer.", "role", "data engineer"),
    now("at Kestrel Freight", "The user is employed by Kestrel Freight.", "employer", "Kestrel Freight"),
    now("Meera teaches physics in Pune", "Meera teaches physics in Pune."),
    now("I pay 349 rupees a month", "The user pays 349 rupees a month for a music subscription."),
    now("I'm in Mumbai on a work trip", "The user is on a work trip to Mumbai.", "whereabouts", "Mumbai"),
    now("staying at a hotel in Bandra", "The user is staying at a hotel in Bandra.", "lodging", "hotel in Bandra"),
    now("I am allergic to prawns", "The user has a prawn allergy."),
    now("My new manager is Farhan", "Farhan manages the user.", "manager", "Farhan"),
]  # fmt: skip
OTHERS = [
    reported("My sister Meera", "Meera is the user's sister.", tense="present", kind="timeless"),
    reported("My friend Rohan", "Rohan is the user's friend.", tense="present", kind="timeless"),
    reported("My flight back to Delhi is on Sunday", "The user will fly back to Delhi.", cue="on Sunday", tense="future"),
    reported("moved to Mumbai today", "The user relocated to Mumbai.", cue="today", slot="residence", slot_value="Mumbai"),
    reported("I cancelled the flight back to Delhi", "The user cancelled the flight to Delhi.", cue="this afternoon", ends="flight"),
    reported("I picked up the keys", "The user collected the keys to their flat in Pali Hill.", cue="this morning"),
    reported("Last night I had dinner at Gauri's Thali", "The user dined at Gauri's Thali.", cue="Last night"),
    reported("Today I walked the whole of Carter Road", "The user walked all of Carter Road.", cue="Today"),
    reported("Rohan visited me yesterday", "Rohan visited the user.", cue="yesterday", holder="Rohan"),
    reported("in 2019 I interned with him", "The user interned with Rohan at a robotics lab in Chennai.", cue="in 2019"),
]  # fmt: skip
UNANCHORED = {"tense": "none", "kind": "timeless", "slot": "none", "slot_value": ""}


def echo(body):
    """Every sentence as it stands, with nothing said about its time."""
    sentences = (s for text in turns_of(body).values() for s in re.findall(r"\w[^.?]+\.", text))
    return {"claims": [reported(s, s, **UNANCHORED) for s in sentences]}


MODELS = {
    "diligent": knowing(*STATES, *OTHERS),
    "no as-of anchors": knowing(*({**each, **UNANCHORED} for each in STATES), *OTHERS),
    "no anchors at all": knowing(*({**c, **UNANCHORED, "cue": ""} for c in STATES + OTHERS)),
    "no states": knowing(*OTHERS),
    "no claims": knowing(),
    "echo": echo,
}


def anchors(basis):
    """Where each anchor of this basis stands: its turn, its slot and its days."""
    return sorted(
        (m.turn_id, m.meaning.get("slot", {}).get("name", ""), str(c.first), str(c.last), c.status)
        for c in Claim.objects.filter(basis=basis)
        for m in c.mentions.all()
    )


@pytest.mark.parametrize("model", MODELS)
def test_whatever_the_model_omits_every_anchor_is_there_once(command, claude, model):
    command("ingest", STORY / "sessions")
    as_of, stated = anchors("as-of"), anchors("stated")
    assert len(as_of) >= len(STATES)
    claude.respond = MODELS[model]

    assert command("ingest", STORY / "sessions", "--extractor", "claude").status == 0

    assert bool(texts("claude")) == (model != "no claims")
    assert anchors("as-of") == as_of
    assert anchors("stated") == stated
    for question in json.loads((STORY / "questions.json").read_text()):
        if question["window"]:
            found = [hit.text.lower() for hit in hits(question["window"])]
            for words in question["gold"]:
                assert any(all(word in text for word in words) for text in found), words


def test_the_wording_is_claudes_and_the_days_are_the_resolvers(command, claude):
    claude.respond = MODELS["no as-of anchors"]
    command("ingest", STORY / "sessions", "--extractor", "claude")
    home = claim("resides in lajpat")
    assert (home.basis, home.status, str(home.last)) == ("as-of", "retired", "2026-10-09")
    assert str(claim("dined").first) == "2026-10-10"
    assert not claim("rohan is the user's friend").basis
    assert "2026" not in json.dumps(claude.requests)
