"""The lines that a run of episodes offers to a report: one for each thing asked and done."""

import re
from collections.abc import Iterator, Sequence

from claims.extract.coding.act import Act, Deed
from claims.extract.coding.evidence import Evidence
from claims.extract.statement import Topic
from claims.sources.turns import ToolKind
from claims.work.telling.choosing import chosen, thinned
from claims.work.telling.episodes import Episode
from claims.work.telling.exchanges import Exchange, exchanges_of
from claims.work.telling.other_points import (
    conflicts_in,
    decisions_in,
    diagnosed_in,
    plans_in,
    reviews_in,
    ticked_in,
)
from claims.work.telling.part import Kind, Line
from claims.work.telling.replies.contents import contents
from claims.work.telling.replies.deeds import deeds
from claims.work.telling.replies.findings import findings
from claims.work.telling.replies.merit import Said
from claims.work.telling.replies.phrases import deed_in
from claims.work.telling.requested import carried_out, enquiry_in, tested_in, under_way
from claims.work.telling.wording import length, lower

_MOST_KEPT = 4  # deeds of one reply
_NEEDS_ITS_CALL = {"Deployed": Deed.DEPLOYED, "Published": Deed.PUBLISHED, "Tagged": Deed.TAGGED}
_TESTS_MENDED = re.compile(r"(?i)\bfixed\b.{0,40}\btests?\b|\btests?\b.{0,40}\bpass")
_SHELL_PROMPT = re.compile(r"[❯➜$%] ")
_YES_OR_NO = re.compile(r"\W{0,2}(?:Yes|No)[,.]")
_CHECK = re.compile(r"(?i)\b(?:check|verify|validate|confirm) (?:that|if|whether)\b")
_ENQUIRY = re.compile(
    r"(?i)\b(?:check|why|debug|figure out|investigate|research|verify|validate|compare|analy[sz]e"
    r"|review|audit|look (?:at|into)|overview|what is the issue|valid)\b"
)


def find_points(episodes: Sequence[Episode]) -> list[Line]:
    found: list[Line] = []
    ticked: set[str] = set()
    details: set[str] = set()
    only_talk = not any(episode.files or episode.acts for episode in episodes)
    for exchange in exchanges_of(episodes):
        for episode in exchange.episodes:
            found += [*decisions_in(episode), *conflicts_in(episode)]
        found += [*plans_in(exchange), *diagnosed_in(exchange)]
        changes, said = ticked_in(exchange, ticked), []
        if reply := exchange.last.reply:
            reviews, said = list(reviews_in(exchange.last)), _deeds(exchange)
            changes += [
                exchange.last.line(s.text, Kind.DEED, s.weight, reply, s.span) for s in said
            ]
            changes += [*carried_out(exchange), *tested_in(exchange)]
            enquires = only_talk or (not exchange.before and "?" in exchange.asked)
            found += [*reviews, *_finding(exchange, said, enquires, bool(reviews))]
        else:
            found += under_way(exchange)
        details |= {its.text for its in said if its.is_detail}
        found += chosen(changes, exchange, details)
    found = thinned(found, details)
    return [line._replace(weight=round(line.weight, 3)) for line in found if line.weight > 0]


def _deeds(exchange: Exchange) -> list[Said]:
    """What the reply says was done, as far as the calls leave room for it."""
    episode, changed = exchange.last, bool(exchange.files)
    # With no file changed, a commit is of work that was there already, and a summary is of earlier
    # work. Only a command can then bear out a deed, and only the deed that opens the reply.
    ran = not episode.acts and any(step.went_well for step in episode.of_kind(ToolKind.SHELL))
    if not (changed or ran):
        return []
    believed = episode.sentences if changed else episode.sentences[:3]
    committed = any(act.deed is Deed.COMMITTED for act in episode.acts)
    if committed:  # a list then describes the commit, which may hold changes that were there before
        believed = [sentence for sentence in believed if not sentence.depth]
    edits = (step for its in exchange.episodes for step in its.edits)
    created = {step.turn.text.rpartition("/")[2] for step in edits if step.detail("created")}
    found = deeds(believed, exchange.topic, created)[:_MOST_KEPT]
    if not changed:
        found = [said for said in found if deed_in(said.text)]
    elif not committed and (listed := contents(believed, exchange.topic)):
        found.append(listed)
    if not found:
        return []
    evidence = Evidence([step.turn for step in episode.steps], [*episode.acts, *episode.failed])
    return [said for said in found if _holds(said, episode, evidence)]


def _holds(said: Said, episode: Episode, evidence: Evidence) -> bool:
    """Agents report what was refused or failed, too."""
    assert episode.reply
    deed = _NEEDS_ITS_CALL.get(said.text.partition(" ")[0])
    if deed and all(act.deed is not deed for act in episode.acts):
        return False
    if _TESTS_MENDED.search(said.text) and episode.failing_run():
        return False
    report = Act(episode.reply.turn, *said.span, Topic.REPORT, Deed.REPORTED, said.text, said.text)
    return not evidence.contradicts(report)


def _finding(
    exchange: Exchange, done: Sequence[Said], enquires: bool, reviews: bool
) -> Iterator[Line]:
    episode, changed = exchange.last, bool(exchange.files)
    assert episode.reply
    # An answer that rests on nothing looked up or pasted is talk, and is often corrected later.
    calls = sum(its.calls for its in exchange.episodes)
    pasted = exchange.reports_fault or bool(_SHELL_PROMPT.match(exchange.asked))
    if (episode.acts and not changed) or not (calls or enquires or pasted):
        return
    settles = "?" in exchange.asked and _YES_OR_NO.match(episode.reply.turn.text)
    looked = (
        enquires or reviews or pasted or (calls and (settles or _ENQUIRY.search(exchange.asked)))
    )
    answers = not done and bool(_CHECK.search(exchange.asked) if changed else looked)
    answers = answers or (exchange.reports_fault and not changed)
    found = findings(episode.sentences, exchange.topic, answers, reviews)[:1]
    enquiry = enquiry_in(exchange) if calls and not (changed or reviews) else None
    for said in found:
        if all(said.text != its.text for its in done):
            weight = said.weight * (1.0 if calls > 1 else 0.9)
            # A later finding needs to be told what it is about. The first has the title.
            names = enquiry and exchange.before and length(enquiry.text) <= 8
            text = f"{enquiry.text}: {lower(said.text)}" if enquiry and names else said.text
            yield episode.line(text, Kind.FINDING, weight, episode.reply, said.span)
    if enquiry and not found:
        yield enquiry
