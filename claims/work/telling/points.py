"""All that could truly be said of a run of episodes, from which its points are chosen."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from claims.extract.coding.act import Act, Deed
from claims.extract.coding.evidence import Evidence
from claims.extract.coding.gist import gist
from claims.extract.statement import Topic
from claims.sources.turns import ToolKind
from claims.work.telling.episodes import Episode
from claims.work.telling.exchanges import Candidate, Exchange
from claims.work.telling.other_points import decisions_in, diagnosed_in, reasons_in, ticked_in
from claims.work.telling.part import Kind, Part
from claims.work.telling.replies.contents import contents
from claims.work.telling.replies.deeds import claims_change, deeds
from claims.work.telling.replies.findings import findings, remarks
from claims.work.telling.replies.phrases import deed_in
from claims.work.telling.replies.said import FINDINGS, Form, Said
from claims.work.telling.requested import carried_out, enquiry_in, tested_in, under_way
from claims.work.telling.worth.signals import Option

_MOST_DEEDS, _MOST_FINDINGS = 6, 3  # of each form, that are weighed
_NEEDS_ITS_CALL = {"Deployed": Deed.DEPLOYED, "Published": Deed.PUBLISHED, "Tagged": Deed.TAGGED}
_TESTS_MENDED = re.compile(r"(?i)\bfixed\b.{0,40}\btests?\b|\btests?\b.{0,40}\bpass")
_OBJECTS = re.compile(r"(?i)\b(?:not|no|instead|wrong|revert|undo|never)\b|n['’]t\b")
_TAKES_IT_BACK = re.compile(
    r"(?i)(?<!n['’]t )(?<!not )\b(?:put it back|(?:this|that) (?:was|is) (?:incorrect|the wrong)"
    r"|(?:undo|revert) (?:it|that|this|th[eo]se|all|everything|the last))\b"
)
_PASTED_FAULT = re.compile(r"(?im)^(?:error|fatal|fail)\b")
_KINDS = {
    **dict.fromkeys(FINDINGS, Kind.FINDING),
    **dict.fromkeys((Form.REQUEST, Form.OFFER, Form.COMMENT), Kind.TASK),
    Form.UNDER_WAY: Kind.ASKED,
    Form.TICKED: Kind.TODO,
    Form.TEST: Kind.TEST,
    Form.FILE: Kind.FILES,
    Form.BODY: Kind.BODY,
    Form.REASON: Kind.REASON,
    Form.DECISION: Kind.DECISION,
}
_GIVEN = {
    Kind.PLAN: Form.PLAN,
    Kind.COMMIT: Form.COMMIT,
    Kind.REQUEST: Form.PULL,
    Kind.REVIEW: Form.REVIEW,
    Kind.SHIPPED: Form.SHIPPED,
}


def given_options(part: Part, exchanges: Sequence[Exchange]) -> Iterator[Option]:
    """The lines that someone wrote as the name of their work, which are points already."""
    held = {step.turn.key: its for its in exchanges for e in its.episodes for step in e.steps}
    for line in (*part.points, *(commit.line for commit in part.commits)):
        if line.weight and (form := _GIVEN.get(Kind(line.kind))):
            yield Option(line, form, held[line.turn])


def point_options(exchanges: Sequence[Exchange]) -> Iterator[Option]:
    ticked: set[str] = set()
    for exchange in exchanges:
        for (text, form, span, sentence), episode, step in candidates(exchange, ticked):
            is_change = form not in (*FINDINGS, Form.UNDER_WAY) or claims_change(text)
            if is_change and _is_undone(text, exchange):
                continue
            kind = _KINDS.get(form, Kind.DEED)
            kind = Kind.DEED if form is Form.REMARK and exchange.files else kind
            if (line := episode.line(text, kind, 1, step, span)).weight:
                yield Option(line, form, exchange, sentence)


def candidates(exchange: Exchange, ticked: set[str]) -> Iterator[Candidate]:
    """All that could truly be said of an exchange. `ticked` are the items that were told before."""
    yield from reasons_in(exchange)
    for episode in exchange.episodes:
        yield from (*decisions_in(episode), *diagnosed_in(episode), *ticked_in(episode, ticked))
    episode = exchange.last
    if not episode.reply:
        yield from under_way(exchange)
        return
    yield from (*carried_out(exchange), *tested_in(exchange))
    said = _deeds(exchange)
    # An answer that rests on nothing is talk, which is often corrected later. And the reply to
    # "commit" has no news.
    is_borne = exchange.calls or exchange.was_looked_up or not exchange.before
    if exchange.files or (is_borne and not episode.acts):
        said += _first(_findings(exchange, said), _MOST_FINDINGS)
        is_wanted = exchange.files or exchange.reviews or exchange.was_looked_up
        said += _remarks(exchange, said) if is_wanted or not exchange.before else []
        yield from () if exchange.reviews else enquiry_in(exchange)
    if said:
        evidence = Evidence([step.turn for step in episode.steps], [*episode.acts, *episode.failed])
        yield from (
            Candidate(its, episode, episode.reply) for its in said if _holds(its, episode, evidence)
        )


def _first(found: Iterable[Said], most: int) -> list[Said]:
    """The first few of each form, in paragraphs and in lists."""
    seen: Counter[tuple[Form, bool]] = Counter()
    kept = []
    for said in found:
        sort = said.form, bool(said.sentence and said.sentence.depth)
        seen[sort] += 1
        if seen[sort] <= most:
            kept.append(said)
    return kept


def _findings(exchange: Exchange, done: Sequence[Said]) -> Iterator[Said]:
    """What claims a change is believed only as a deed, unless it tells of the code under review."""
    for said in findings(exchange.last.sentences):
        is_borne = exchange.reviews or (exchange.files and said.form is Form.CAUSE)
        is_new = all(said.sentence is not deed.sentence for deed in done)
        if is_new and (is_borne or not claims_change(said.text)):
            yield said


def _remarks(exchange: Exchange, taken: Sequence[Said]) -> list[Said]:
    """A list after a commit describes the commit, which may hold older changes."""
    episode, read = exchange.last, {id(said.sentence) for said in taken}
    left = (
        its for its in episode.sentences if not (id(its) in read or (its.depth and episode.acts))
    )
    found = remarks(left, bool(exchange.files))
    return [said for said in found if exchange.files or not claims_change(said.text)]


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
    # Of the items that continue one opening, the nearest to the request stands for all.
    best: dict[tuple[str, ...], Said] = {}
    for said in deeds(believed, created):
        opening = tuple(said.text.split()[:4])
        rivals = (best.get(opening, said), said)
        best[opening] = max(
            rivals, key=lambda its: (len(gist(its.text) & exchange.topic.terms), -len(its.text))
        )
    found = _first(best.values(), _MOST_DEEDS)
    if not changed:
        found = [said for said in found if deed_in(said.text)]
    elif not committed and (listed := contents(believed, exchange.topic)):
        found.append(listed)
    return found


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


def _is_undone(text: str, exchange: Exchange) -> bool:
    """The next prompt takes it all back, or objects and quotes it or opens with its words.

    Files then changed again.
    """
    following = exchange.following
    said = following.prompt.turn.text if following and following.prompt and following.files else ""
    if following and _TAKES_IT_BACK.search(said[:120]) and exchange.files <= {*following.files}:
        return True
    if len(said) > 400 or _PASTED_FAULT.search(said) or not _OBJECTS.search(said):
        return False
    if text.replace("`", "").lower() in said.replace("`", "").lower():
        return True
    shared = gist(said) & gist(text)
    return bool(_OBJECTS.search(said[:60])) and 2 * len(shared) >= len(gist(text))
