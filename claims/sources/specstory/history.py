"""Read one file of a SpecStory history, which is one session."""

import re
from pathlib import Path
from unicodedata import normalize

from claims.sources.claude_code.handovers import read_plan
from claims.sources.claude_code.prompts import typed_text
from claims.sources.codex.messages import typed
from claims.sources.sessions.calls import plan_call
from claims.sources.sessions.files import read_whole
from claims.sources.sessions.injected import element
from claims.sources.sessions.transcript import Identity, Transcript
from claims.sources.specstory.messages import split_messages, split_reply, time_in, without_noise
from claims.sources.specstory.tools import calls_in
from claims.sources.turns import Document

_VERSION = re.compile(r"SpecStory, Markdown v(\d{1,9})")
_KNOWN_VERSION = 2
_SESSION = re.compile(r"^<!-- (.{1,60}?) Session (\S{1,200})", re.MULTILINE)
_TITLE = re.compile(r"^# (?!\d{4}-\d\d-\d\d|Untitled)(.+?)(?: \(\d{4}-[^()\n]*\))?$", re.MULTILINE)
_AGENTS = {
    "claude": "claude-code",
    "codex": "codex",
    "gemini": "gemini",
    "cursor": "cursor",
    "opencode": "opencode",
}
_HEADER_LINES = 12


def read_history(path: Path) -> Document:
    lines = read_whole(path).split("\n")
    header = "\n".join(line[:500].rstrip() for line in lines[:_HEADER_LINES]).partition("_**")[0]
    session = _SESSION.search(header)
    saved_from = session[1].lower().partition(" ")[0] if session else ""
    transcript = Transcript(_AGENTS.get(saved_from, "specstory"), retold=True)
    transcript.begin(session[2] if session else normalize("NFC", path.stem))
    history = path.absolute().parent
    transcript.folder = str(history.parent.parent) if history.parent.name == ".specstory" else ""
    transcript.said = time_in(header) or time_in(path.name)
    transcript.name(title[1] if (title := _TITLE.search(header)) else "")
    if (version := _VERSION.search(header)) and int(version[1]) > _KNOWN_VERSION:
        transcript.remarks.append(
            f"The format's version is unknown ({version[1]}), so some of the session may be missing"
        )
    after_command = False
    for message in split_messages(lines):
        # The text that a slash command stands for is saved as if the owner had typed it.
        is_expansion = after_command and message.said == transcript.said
        transcript.said = message.said or transcript.said
        transcript.line, transcript.delegated = message.line, message.delegated
        text = message.text
        identity = transcript.timed("saved", message.is_owners)
        after_command = message.is_owners and "<command-name>" in text
        if message.is_owners and not is_expansion:
            _take_prompt(transcript, identity, without_noise(text))
        elif not message.is_owners:
            for place, (is_call, piece) in enumerate(split_reply(text)):
                if is_call:
                    transcript.call((*identity, place), *calls_in(piece))
                else:
                    transcript.reply((*identity, place), piece)
    return transcript.document()


def _take_prompt(transcript: Transcript, identity: Identity, text: str) -> None:
    """SpecStory keeps what each agent's client put into a prompt."""
    if plan := read_plan({}, text):
        transcript.call(identity, plan_call(plan.text, handed_over=True))
    else:
        transcript.prompt(identity, typed(typed_text(element(text, "user_query") or text)))
