"""The words of a Codex message, without what the client wrapped them in."""

import re

from claims.sources.fields import as_json, as_records, as_text
from claims.sources.sessions.calls import as_line
from claims.sources.sessions.injected import element, without_injected

_EDITOR_REQUEST = "## My request for Codex:"
_PICTURE = re.compile(r"\[Image #\d+\] ?")
_MENTION = re.compile(r"\[([$@][^\]\n]{1,100})\]\([^)\n]{1,500}\)")  # a skill or a plugin
# A whole block that is one element, or that opens so, is the client's.
_CLIENTS_BLOCK = re.compile(r"<[a-z_ ]{3,60}[ >]|</image>|# AGENTS\.md instructions|Warning: ")
_CLIENTS_TAGS = ("turn_aborted", "user_action", "hook_prompt")
_FOLDER = re.compile(r"(?:<cwd>|Current working directory: )([^<\n]+)")
_ACCEPTANCE = "Implement the plan."
_HANDOVERS = ("PLEASE IMPLEMENT THIS PLAN:", "A previous agent produced the plan below")
_CITATIONS = "<oai-mem-citation>"
_DIRECTIVE = re.compile(r"^::[a-z-]+\{.*\}[ \t]*$", re.MULTILINE)  # tells the app to show a button


def blocks_of(content: object) -> list[str]:
    if isinstance(content, str):
        return [content]
    return [text for block in as_records(content) if (text := as_text(block.get("text")))]


def typed(text: str) -> str:
    """An editor puts its open files before the request."""
    text = without_injected(text.split(_EDITOR_REQUEST, 1)[-1], *_CLIENTS_TAGS)
    return _MENTION.sub(r"\1", _PICTURE.sub("", text)).strip()


def typed_among(blocks: list[str]) -> str:
    """The owner's words in a message as the model got it, with the client's context."""
    return "\n\n".join(block for block in blocks if not _CLIENTS_BLOCK.match(block.lstrip()))


def accepted_plan(prompt: str, proposed: str) -> str:
    """The plan that this prompt sets going, if the client wrote it for that."""
    if prompt.startswith(_HANDOVERS):
        return prompt.partition("\n")[2].strip()
    return proposed if prompt == _ACCEPTANCE else ""


def split_reply(text: str) -> tuple[str, str]:
    """The reply's prose, and the plan that it proposes."""
    before, _, rest = text.partition(_CITATIONS)[0].partition("<proposed_plan>")
    prose = _DIRECTIVE.sub("", before + rest.partition("</proposed_plan>")[2]).strip()
    return _review(prose) or prose, element(text, "proposed_plan")


def _review(text: str) -> str:
    """A reviewer answers in JSON, which the client shows as a verdict and a list."""
    review = as_json(text)
    findings = [
        f"- {as_line(finding.get('title')).rstrip('.')}. {as_line(finding.get('body'))}"
        for finding in as_records(review.get("findings"))
    ]
    return "\n\n".join([as_text(review.get("overall_explanation")), "\n".join(findings)]).strip()


def folder_in(block: str) -> str:
    """Early versions name the working folder only in the context that they give the model."""
    match = _FOLDER.search(block[:2000]) if block.startswith("<environment_context>") else None
    return match[1].strip() if match else ""
