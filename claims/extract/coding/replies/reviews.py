"""A review of a pull request or of a branch, told from the reply that gives it."""

import re
from collections.abc import Sequence

from claims.extract.coding.act import Act, Deed
from claims.extract.coding.quoting import is_whole, plain, quotation
from claims.extract.coding.typed import typed_sentences
from claims.extract.coding.wording import actor, in_project, known, quoted
from claims.extract.statement import Topic
from claims.sources.turns import Outcome, Role, ToolKind, Turn

_NUMBER = r"(?:PR|MR|pull request|merge request|/pull/) ?[#!]?(\d{1,9})\b"
_HEADING = re.compile(r"(?im)^(?:#{1,3} |\*\*)(.{0,200}\breview\b.{0,200})$")
# A heading with one of these is about someone else's review, or about a feature called review.
_OTHERS = re.compile(r"(?i)\b(?:comments?|feedback|threads?|address\w*|fix\w*|respon\w+)\b")
_OF_CODE = re.compile(r"(?i)\b(?:pr|mr|pull request|code|branch|security) review\b|^review\b")
_ASKED = re.compile(
    r"(?i)(?:^|\b(?:you|please|and|then|now|do a(?: \w+){0,2}) )review (?:of )?"
    r"(?:(?:the|this|my|these|our) )?(?:\w+ )?(?:pr|mr|pull request|branch|changes|diff|https\S+)\b"
    r"(?! (?:review )?(?:comments?|feedback))"
)
_FETCHED = re.compile(r"\b(?:gh pr|glab mr) (?:diff|view|checkout) (?:\S+/)?#?(\d{1,9})\b")
_VERDICT = re.compile(r"(?im)^\W{0,6}(verdict\W{0,3}: ?\W{0,3}\w.{0,160})$")
_SHORTEST_REVIEW = 300  # characters, of one that has no heading


def find_review(episode: Sequence[Turn], reply: Turn) -> Act | None:
    """ "## PR #77 Review: Frost alerts" gives `reviewed pull request #77, "Frost alerts"`."""
    opening = reply.text[:1500]
    headings = _HEADING.finditer(opening) if "review" in opening.lower() else ()
    heading = next(filter(_heads_review, headings), None)
    prompts = [t.text for t in episode if t.role is Role.OWNER and "review" in t.text.lower()]
    asked = [s.text for p in prompts for s in typed_sentences(p) if _ASKED.search(s.text)]
    if heading is None and not (asked and len(reply.text) >= _SHORTEST_REVIEW):
        return None
    head = plain(heading[1]) if heading else ""
    calls = [t for t in episode if t.tool and t.tool.kind is ToolKind.SHELL]
    fetched = {
        number
        for turn in calls
        if turn.tool and turn.tool.outcome is Outcome.DONE
        for number in _FETCHED.findall(turn.text)
    }
    named = re.search(_NUMBER, " ".join([head, *asked]), re.IGNORECASE)
    number = named[1] if named else fetched.pop() if len(fetched) == 1 else ""
    title = re.sub(rf"(?i){_NUMBER}\W*", "", head.partition(": ")[2]).strip(" (")
    branch = known(calls[-1].tool.details.get("branch", "")) if calls and calls[-1].tool else ""
    if number:
        what = f"pull request #{number}" + (f", {quoted(title)}," if title else "")
    elif title:
        what = quoted(title)
    elif branch not in ("", "main", "master", "HEAD"):
        what = f"the changes on the branch {branch}"
    else:
        what = "the code"
    text = f"{actor(reply)} reviewed {what}{in_project(reply)}".rstrip(",")
    if (verdict := _VERDICT.search(reply.text)) and is_whole(words := plain(verdict[1])):
        text += "" if words.endswith(":") else f": {quotation(words)}"
    span = heading.span(1) if heading else (0, len(reply.text.partition("\n")[0]))
    artefact, noun = (f"#{number}", "pull request") if number else ("", "")
    about = f"{artefact} {title}".strip()
    return Act(
        reply,
        *span,
        Topic.REVIEW,
        Deed.REVIEWED,
        text,
        about,
        artefact=artefact,
        title=title,
        noun=noun,
    )


def _heads_review(heading: re.Match[str]) -> bool:
    label = plain(heading[1]).partition(": ")[0]
    is_of_code = _OF_CODE.search(label) or re.search(_NUMBER, label, re.IGNORECASE)
    return bool(is_of_code) and not _OTHERS.search(label)
