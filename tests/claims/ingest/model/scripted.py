"""Scripted models, and small sources for them to read."""

import re

from claims.extract.model.prompt import SCHEMA
from claims.models import Mention
from tests.factories import chat_line

SAID = "2026-10-14T12:00:00Z"
_BLANK = {
    **dict.fromkeys(SCHEMA["properties"]["claims"]["items"]["properties"], ""),
    "turn": 1,
    "tense": "past",
    "kind": "event",
    "negated": False,
    "holder": "user",
    "subjects": [],
    "slot": "none",
}


def reported(quote, claim, **fields):
    return {**_BLANK, "quote": quote, "claim": claim, **fields}


def prompt_of(body):
    return body["messages"][0]["content"]


def turns_of(body):
    """The text of each turn in a request, by its number."""
    prompt = prompt_of(body)
    code = re.match(r"The code is (\w+)", prompt)[1]
    found = re.findall(rf'<turn-{code} number="(\d+)".*?>\n(.*?)\n</turn-{code}>', prompt, re.S)
    return {int(number): text for number, text in found}


def knowing(*claims):
    """A model that gives those of the claims whose quotes it is shown."""

    def answer(body):
        shown = turns_of(body).items()
        return {
            "claims": [{**c, "turn": n} for n, text in shown for c in claims if c["quote"] in text]
        }

    return answer


def painter(body):
    """A model that knows only the sentences of `rooms`."""
    sentences = re.findall(r"I painted (room \d+) yesterday", "\n".join(turns_of(body).values()))
    return {
        "claims": [
            reported(f"I painted {room} yesterday", f"The user repainted {room}.", cue="yesterday")
            for room in sentences
        ]
    }


def chat(path, *texts, said=SAID):
    """Each text is the owner's, or a pair of a speaker and a text."""
    turns = [text if isinstance(text, tuple) else ("user", text) for text in texts]
    lines = (
        chat_line(text, said, speaker, session=path.stem, id=str(number))
        for number, (speaker, text) in enumerate(turns)
    )
    path.write_text("".join(lines))
    return path


def rooms(folder, count):
    """So many sources, of one sentence each."""
    for number in range(count):
        chat(folder / f"{number}.jsonl", f"I painted room {number} yesterday.")
    return folder


def texts(extractor):
    return sorted(Mention.objects.filter(extractor=extractor).values_list("text", flat=True))
