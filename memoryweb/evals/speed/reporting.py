"""How fast sessions are told as work, and a week's report and its page are made."""

import random
import time
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from claims.consolidate.rebuild import settle
from claims.dating.conventions import Conventions
from claims.ingest.archive import archive
from claims.ingest.mentions import replace_mentions
from claims.ingest.steps import episodes_of, extract_episodes
from claims.keys import make_key
from claims.models import Claim, Extractor, Source
from claims.sources.turns import (
    Outcome,
    ProjectRef,
    Role,
    SourceKind,
    ToolCall,
    ToolKind,
    Turn,
    Voice,
)
from claims.store.stale_sessions import mark_sessions
from claims.store.writing import batches, writing
from claims.work.markdown import report_markdown
from claims.work.rebuild import refresh
from claims.work.report import report
from memoryweb.evals.scratch import on_day, scratch_store
from memoryweb.evals.speed import store
from memoryweb.evals.speed.querying import time_timeline
from memoryweb.evals.speed.timing import Figure, warm_ms

SESSIONS_A_DAY = 8
_EPISODES = 4


def measure_report(claims: int, days: int, runs: int) -> Iterator[Figure]:
    """The store has `claims` seeded claims, and `days` of coding sessions up to the week's end."""
    with scratch_store(), on_day(store.WEEK.last):
        store.seed_store(claims, 0.6)
        _seed_sessions(days)
        began = time.perf_counter()
        told = refresh()
        seconds = time.perf_counter() - began
        yield Figure("telling every session", seconds, "s", f"{told:,} sessions")

        def tell_one() -> None:
            mark_sessions([f"session {days * SESSIONS_A_DAY - 1}"])
            refresh()

        yield Figure("telling one changed session", warm_ms(tell_one, runs), "ms")
        found = report(store.WEEK)
        note = f"{len(found.work)} pieces, {len(found.other)} other claims"
        note += f", of {Claim.objects.count():,}"
        taken = warm_ms(lambda: report_markdown(report(store.WEEK)), runs)
        yield Figure("a week's report, as Markdown", taken, "ms", note)
        yield time_timeline(store.WEEK, runs)


def _seed_sessions(days: int) -> None:
    rng = random.Random(3)
    first = datetime.combine(store.WEEK.last - timedelta(days - 1), datetime.min.time(), UTC)
    for numbers in batches(range(days * SESSIONS_A_DAY), 20):
        turns = [turn for number in numbers for turn in _session(rng, number, first)]
        found = extract_episodes(episodes_of(turns), Conventions()).findings
        with writing():
            path = f"/example/sessions-{numbers[0]}.jsonl"
            source = Source.objects.create(
                key=make_key(path), path=path, kind=SourceKind.TRANSCRIPT, state=Source.State.DONE
            )
            rows, _ = archive(source, turns, {turn.key: at for at, turn in enumerate(turns)}, "UTC")
            revised = replace_mentions(rows, found, Extractor.RULES)
            settle({revision.after.thread for revision in revised if revision.after})


def _session(rng: random.Random, number: int, first: datetime) -> Iterator[Turn]:
    """Every three sessions of a project share a branch. Every other episode ends in a commit."""
    day, hour = divmod(number, SESSIONS_A_DAY)
    name, branch = store.NOUNS[number % 4], f"ada/topic-{number // 12}x"
    steps = [(Role.SIGNAL, branch, ToolKind.BRANCH, "")]
    for episode in range(_EPISODES):
        things, path = store.things(rng), f"/example/{name}/{rng.choice(store.NOUNS)}.py"
        steps += [(Role.OWNER, f"Can you fix {things}?", ToolKind.OTHER, "")]
        steps += [(Role.TOOL, path, kind, "") for kind in (ToolKind.READ, ToolKind.EDIT) * 3]
        if episode % 2:
            receipt = f"[{branch} {rng.getrandbits(28):07x}] Fix {things}"
            steps += [(Role.TOOL, f'git commit -am "Fix {things}"', ToolKind.SHELL, receipt)]
        items = "".join(f"\n- Renamed {store.things(rng)}" for _ in range(4))
        steps += [(Role.AGENT, f"I fixed {things}.\n\n## Changes{items}", ToolKind.OTHER, "")]
    common = Turn("", f"session {number}", "", Role.OWNER, "", voice=Voice.CODING)
    for at, (role, text, kind, output) in enumerate(steps):
        is_call = kind is not ToolKind.OTHER
        yield replace(
            common,
            key=make_key("session", number, at),
            ref=str(at),
            role=role,
            text=text,
            said=first + timedelta(days=day, hours=9 + hour, minutes=at),
            project=ProjectRef(f"/example/{name}", name),
            tool=ToolCall(kind.value, Outcome.DONE, output, {}, kind) if is_call else None,
            agent="claude-code",
        )
