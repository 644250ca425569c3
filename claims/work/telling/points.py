"""The lines that a run of episodes offers to a report."""

import re
from collections.abc import Iterator, Sequence

from claims.extract.coding.act import Act, Deed
from claims.extract.coding.evidence import Evidence
from claims.extract.coding.gist import gist
from claims.extract.statement import Topic
from claims.sources.turns import ToolKind
from claims.work.telling import replies
from claims.work.telling.episodes import Episode
from claims.work.telling.other_points import (
    changes_under_way,
    conflicts_in,
    decisions_in,
    diagnosis_under_way,
    reviews_in,
    ticked_in,
)
from claims.work.telling.outline import outline
from claims.work.telling.part import Kind, Line
from claims.work.telling.phrases import deed_in, substance
from claims.work.telling.plans import heading_of
from claims.work.telling.prompts import agrees, offer_in, requests
from claims.work.telling.wording import plain

_FADING = (1.0, 0.75, 0.65)  # a reply's second and third points count for less than its first
_COMMITTED, _COMMITTED_LATER = 0.68, 0.8  # and any counts for less once a commit tells it too
_UNCLAIMED = 0.9  # a line that no claim is near has only its turn to cite
_OBJECTS = re.compile(r"(?i)\b(?:not|no|instead|wrong|revert|undo|never)\b|n['’]t\b")
_NEEDS_ITS_CALL = {"Deployed": Deed.DEPLOYED, "Published": Deed.PUBLISHED, "Tagged": Deed.TAGGED}
_TESTS_MENDED = re.compile(r"(?i)\bfixed\b.{0,40}\btests?\b|\btests?\b.{0,40}\bpass")
_FAULT = re.compile(r"(?im)^(?:error|fatal|fail)\b")
_CHECK = re.compile(r"(?i)\b(?:check|verify|validate|confirm) (?:that|if|whether)\b")
_ENQUIRY = re.compile(
    r"(?i)\b(?:check|why|debug|figure out|investigate|research|verify|validate|compare|analy[sz]e"
    r"|review|audit|look (?:at|into)|overview|what is the issue|valid|error|fatal|denied)\b"
)


def find_points(episodes: Sequence[Episode]) -> list[Line]:
    found: list[Line] = []
    topic: frozenset[str] = frozenset()
    unanswered: list[Episode] = []  # those since the agent last replied
    ticked: set[str] = set()
    only_talk = not any(episode.files or episode.acts for episode in episodes)
    for at, episode in enumerate(episodes):
        asked = gist(episode.prompt.turn.text) if episode.prompt else frozenset()
        # "yes" and "do it" are about what was asked before.
        topic = asked if len(asked) > 2 and not unanswered else topic | asked
        lines = list(decisions_in(episode))
        for step in episode.of_kind(ToolKind.PLAN):
            heading = heading_of(step.turn.text)
            if heading and step.went_well and any(later.files for later in episodes[at:]):
                topic |= gist(heading)
                lines.append(episode.line(heading, Kind.PLAN, 3.1, step))
        lines += conflicts_in(episode)
        unanswered.append(episode)
        following = episodes[at + 1 : at + 2]
        commits = [
            distance
            for distance, later in enumerate(episodes[at:])
            if any(act.deed is Deed.COMMITTED for act in later.acts)
        ]
        share = 1.0 if not commits else _COMMITTED if commits[0] < 2 else _COMMITTED_LATER
        told: list[Line] = []
        if episode.reply:
            reviews = list(reviews_in(episode))
            told = list(
                _from_reply(
                    unanswered, topic, only_talk or (not at and _asks(episode)), bool(reviews)
                )
            )
            told += [*reviews, *_carried_out(episode, episodes[at - 1] if at else None, told)]
            unanswered = []
        else:
            told = list(diagnosis_under_way(episode, topic))
        if not commits:
            told += ticked_in(episode, ticked, told)
        found += [*lines, *(_weighed(line, share, following) for line in told)]
    return [line for line in (*found, *changes_under_way(unanswered)) if line.weight]


def _asks(episode: Episode) -> bool:
    return bool(episode.prompt and "?" in episode.prompt.turn.text[:600])


def _weighed(line: Line, share: float, following: Sequence[Episode]) -> Line:
    """A deed counts for less if a commit tells it too, and for nothing if the owner undid it."""
    weight = line.weight * (1 if line.claims else _UNCLAIMED)
    if line.kind in (Kind.DEED, Kind.TASK):
        weight *= share
        for episode in following:
            said = episode.prompt.turn.text if episode.prompt and episode.files else ""
            said = "" if len(said) > 400 or _FAULT.search(said) else said  # a paste, no objection
            if _OBJECTS.search(said) and 2 * len(gist(said) & gist(line.text)) >= len(
                gist(line.text)
            ):
                weight = 0
    return line._replace(weight=round(weight, 3))


def _from_reply(
    episodes: Sequence[Episode], topic: frozenset[str], enquires: bool, reviews: bool
) -> Iterator[Line]:
    """The last episode's reply also answers for those before it, which were interrupted."""
    episode, reply = episodes[-1], episodes[-1].reply
    assert reply
    sentences = outline(reply.turn.text)
    changed = sum(len(its.files) for its in episodes)
    created = {
        step.turn.text.rpartition("/")[2]
        for its in episodes
        for step in its.steps
        if step.detail("created")
    }
    # With no file changed, a commit is of work that was there already, and a summary is of earlier
    # work. Only a command can then bear out a deed, and only the deed that opens the reply.
    ran = not episode.acts and any(step.went_well for step in episode.of_kind(ToolKind.SHELL))
    believed = sentences if changed else sentences[:3] if ran else []
    if any(act.deed is Deed.COMMITTED for act in episode.acts):
        # A list then describes the commit, which may hold changes that were there before.
        believed = [sentence for sentence in believed if not sentence.depth]
    told = [said for said in replies.deeds(believed, topic, created)[:6] if _holds(said, episode)]
    told = told if changed else [said for said in told if deed_in(said.text)]
    size = min(changed, 5) * 0.06
    for said, fading in zip(told, _FADING, strict=False):
        weight = (said.weight + size) * fading
        yield episode.line(said.text, said.kind, weight, reply, said.span)
    # An answer that the agent looked nothing up for is talk, and is often corrected later.
    calls = sum(its.calls for its in episodes)
    if (episode.acts and not changed) or not (calls or enquires):
        return
    asked = " ".join(its.prompt.turn.text[:600] for its in episodes if its.prompt)
    looked = enquires or reviews or _ENQUIRY.search(asked)
    answers = not told and bool(_CHECK.search(asked) if changed else looked)
    for said in replies.findings(sentences, topic, answers, reviews)[:1]:
        if all(said.text != its.text for its in told):
            weight = said.weight * (1.0 if calls > 1 else 0.85)
            yield episode.line(said.text, said.kind, weight, reply, said.span)


def _holds(said: replies.Said, episode: Episode) -> bool:
    """Whether the calls leave room for what the reply says: agents report what was refused, too."""
    assert episode.reply
    deed = _NEEDS_ITS_CALL.get(said.text.partition(" ")[0])
    if deed and all(act.deed is not deed for act in episode.acts):
        return False
    if _TESTS_MENDED.search(said.text) and episode.failing_run():
        return False
    evidence = Evidence([step.turn for step in episode.steps], [*episode.acts, *episode.failed])
    report = Act(episode.reply.turn, *said.span, Topic.REPORT, Deed.REPORTED, said.text, said.text)
    return not evidence.contradicts(report)


def _carried_out(episode: Episode, before: Episode | None, told: Sequence[Line]) -> Iterator[Line]:
    """Where files were changed and the reply makes no good point, the request says what for."""
    if not (episode.files and episode.prompt) or any(
        line.kind == Kind.DEED and line.weight > 2.1 for line in told
    ):
        return
    for asked in requests(episode.prompt.turn.text)[:1]:
        if asked.is_task and substance(asked.text) > 1:
            yield episode.line(asked.text, Kind.TASK, 2.1, episode.prompt, asked.span)
            return
    if before and before.reply and agrees(episode.prompt.turn.text):
        offer = offer_in(before.reply.turn.text)
        if offer and offer.is_task and not offer.text.endswith(" now"):
            yield episode.line(offer.text, Kind.TASK, 2.0, episode.prompt)
            return
    if not any(line.kind == Kind.DEED for line in told) and len(episode.files) == 1:
        # The name of a new file or of a document says what was done. A source file's does not.
        name, is_new = episode.files[0].rpartition("/")[2], episode.edits[0].detail("created")
        tells = len(name.partition(".")[0]) > 11 and name[0].isalpha()
        if (is_new or name.endswith(".md")) and tells and not episode.acts:
            text = f"{'Created' if is_new else 'Updated'} `{plain(name)}`"
            yield episode.line(text, Kind.FILES, 1.5, episode.edits[0])
