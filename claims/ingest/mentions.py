"""Store what an extractor found. Extracting again keeps each mention, and so its rulings."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import TYPE_CHECKING

from claims.consolidate.meaning import Meaning, Ruled, Verdict
from claims.consolidate.threads import file_under, owners_merges, touch
from claims.dating.timing import Aspect
from claims.extract.statement import Topic
from claims.keys import make_key
from claims.models import Extractor, Mention, Turn
from claims.store.bulk import among, build, insert, load, update
from claims.store.stale_sessions import mark_sessions
from claims.store.tombstones import BLANK

if TYPE_CHECKING:
    from claims.extract.rules import Finding

CONTENT = (
    *("start", "end", "quote", "text", "topic", "extractor", "timing", "anchor", "doubt"),
    *("meaning", "thread", "holder", "terms", "ends", "run_id"),
)
_content = attrgetter(*CONTENT)
_PROSE = (Topic.FACT, Topic.DECISION)  # the other topics are a coding session's work


@dataclass(frozen=True, slots=True)
class Revision:
    """One mention before and after. A new one has no `before`, a withdrawn one no `after`."""

    before: Mention | None
    after: Mention | None


def replace_mentions(
    turns: Collection[Turn], findings: Iterable["Finding"], extractor: Extractor = Extractor.RULES
) -> list[Revision]:
    """Make the findings the mentions of these stored turns. Call it inside `writing`."""
    return _replace(turns, ((finding, extractor) for finding in findings), lambda _: True)


def replace_prose(
    turns: Collection[Turn], by_claude: Iterable["Finding"], by_rules: Iterable["Finding"]
) -> list[Revision]:
    """As `replace_mentions`, for Claude's reading. The mentions of a session's work stay."""
    found = [(finding, Extractor.CLAUDE) for finding in by_claude]
    found += [(finding, Extractor.RULES) for finding in by_rules]
    return _replace(turns, found, lambda topic: topic in _PROSE, switching=True)


def replace_work(turns: Collection[Turn], findings: Iterable["Finding"]) -> list[Revision]:
    """For turns that Claude has read: the rules still say what became of the tasks in them."""
    work = ((each, Extractor.RULES) for each in findings if each.statement.topic not in _PROSE)
    return _replace(turns, work, lambda topic: topic not in _PROSE) if turns else []


def _replace(
    turns: Collection[Turn],
    findings: Iterable[tuple["Finding", Extractor]],
    covers: Callable[[str], bool],
    switching: bool = False,
) -> list[Revision]:
    """`covers` tells, by its topic, whether a stored mention is one to replace."""
    by_key, merges = {turn.key: turn for turn in turns}, owners_merges()
    found: dict[int, list[Mention]] = defaultdict(list)
    for finding, extractor in findings:
        if turn := by_key.get(finding.statement.turn):
            found[turn.id].append(_mention(turn, finding, extractor))
    stored: dict[int, list[Mention]] = defaultdict(list)
    existing = Mention.objects.filter(turn__in=among([turn.id for turn in turns]))
    for mention in load(existing.order_by("start", "key")):
        stored[mention.turn_id].append(mention)

    revisions = []
    for turn in (turn for turn in turns if turn.id in found or turn.id in stored):
        earlier = stored.get(turn.id, ())
        taken = {mention.key for mention in earlier}
        replaced = [m for m in earlier if m.extractor != Extractor.OWNER and covers(m.topic)]
        for before, after in _pair(replaced, found[turn.id]):
            if after:
                _identify(after, before, turn, taken)
                file_under(after, merges)
            elif before and _outlasts(before, turn, switching):
                continue
            if not (before and after and _content(before) == _content(after)):
                revisions.append(Revision(before, after))
    _avoid_taken_keys([r.after for r in revisions if r.after and not r.before])
    _write(revisions, stored)
    changed = {m.turn_id for r in revisions for m in (r.before, r.after) if m}
    mark_sessions(turn.session for turn in turns if turn.id in changed and turn.agent)
    return revisions


def _outlasts(mention: Mention, turn: Turn, switching: bool) -> bool:
    """An extractor's silence undoes no ruling on what the other found, nor the owner's yes."""
    foreign = switching or mention.extractor == Extractor.CLAUDE
    quoted = turn.text[mention.start : mention.end] == mention.quote
    # Its wording may rest on a sentence beside it that was forgotten.
    vouched = is_vouched_for(mention) and BLANK not in turn.text
    return bool(mention.ruled) and quoted and (foreign or vouched)


def is_vouched_for(mention: Mention) -> bool:
    return Ruled.from_json(mention.ruled).verdict in (Verdict.CONFIRM, Verdict.CORRECT)


def _mention(turn: Turn, finding: "Finding", extractor: Extractor) -> Mention:
    statement, anchor = finding.statement, finding.placement.anchor
    return build(
        Mention,
        turn_id=turn.id,
        start=statement.start,
        end=statement.end,
        quote=turn.text[statement.start : statement.end],
        text=statement.text,
        topic=str(statement.topic),
        extractor=str(extractor),
        timing=statement.timing.to_json(),
        anchor=anchor and anchor.to_json(),
        doubt=finding.placement.doubt,
        meaning=Meaning.of(statement).to_json(),
    )


def _identify(mention: Mention, before: Mention | None, turn: Turn, taken: set[str]) -> None:
    if before:
        mention.pk, mention.key, mention.claim_id = before.pk, before.key, before.claim_id
        if before.run_id and mention.anchor is None:
            # The backfill's, which only the backfill changes.
            mention.anchor, mention.run_id = before.anchor, before.run_id
        return
    twins = 0
    while (key := make_key(turn.key, mention.start, mention.end, *facet(mention), twins)) in taken:
        twins += 1
    taken.add(key)
    mention.key, mention.claim_id = key, f"c_{key}"


def _avoid_taken_keys(new: list[Mention]) -> None:
    """A mention keeps its key when it moves to an edited paragraph, and the old one can return."""
    while new:
        stored = Mention.objects.filter(key__in=among([mention.key for mention in new]))
        taken = set(stored.values_list("key", flat=True))
        new = [mention for mention in new if mention.key in taken]
        for mention in new:
            mention.key = make_key(mention.key, "again")
            mention.claim_id = f"c_{mention.key}"


def facet(mention: Mention) -> tuple[bool, str]:
    """What tells apart the statements of one span: an event from the states that it brings."""
    return mention.timing["aspect"] == Aspect.RESULT, mention.meaning.get("slot", {}).get(
        "name", ""
    )


def _overlap(one: Mention, other: Mention) -> int:
    return min(one.end, other.end) - max(one.start, other.start)


def _pair(
    stored: list[Mention], found: list[Mention]
) -> Iterable[tuple[Mention | None, Mention | None]]:
    """Match by overlap of spans, the most alike first."""
    if not stored:
        return [(None, mention) for mention in found]
    unchanged = {(m.start, m.end, m.text): m for m in stored}
    pairs = [(unchanged.pop((m.start, m.end, m.text), None), m) for m in found]
    matched = {before.pk for before, _ in pairs if before}
    left = [mention for mention in stored if mention.pk not in matched]
    candidates = [
        (likeness(before, after), index, before)
        for index, (same, after) in enumerate(pairs)
        if same is None
        for before in left
        if _overlap(before, after) > 0
    ]
    for _, index, before in sorted(candidates, key=lambda candidate: candidate[0], reverse=True):
        if before.pk not in matched and pairs[index][0] is None:
            pairs[index] = before, pairs[index][1]
            matched.add(before.pk)
    return [*pairs, *((mention, None) for mention in left if mention.pk not in matched)]


def likeness(before: Mention, after: Mention) -> tuple[bool, int, int]:
    shared = set(before.text.split()) & set(after.text.split())
    return facet(before) == facet(after), len(shared), _overlap(before, after)


def _write(revisions: list[Revision], stored: dict[int, list[Mention]]) -> None:
    new = [r.after for r in revisions if r.after and not r.before]
    insert(new)
    for mention in new:
        # However an extractor cuts the sentence up, what the owner struck out stays out.
        for earlier in stored.get(mention.turn_id, ()):
            if earlier.extractor == Extractor.OWNER:
                continue
            ruled = Ruled.from_json(earlier.ruled)
            if (ruled.discarded or ruled.verdict is Verdict.REJECT) and _overlap(
                earlier, mention
            ) > 0:
                inherit(mention, earlier)
    update([r.after for r in revisions if r.before and r.after], CONTENT)
    touch(m for revision in revisions for m in (revision.before, revision.after) if m)
    if gone := [r.before.pk for r in revisions if r.before and not r.after]:
        Mention.objects.filter(pk__in=among(gone)).delete()


def inherit(heir: Mention, mention: Mention) -> None:
    heir.ruled = mention.ruled
    heir.save(update_fields=["ruled"])
    heir.rulings.add(*mention.rulings.all())
