"""Runs one arm of a pair, and scores each turn."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from claims.models.prices import MICROS
from memoryweb.evals.ab import client
from memoryweb.evals.ab.budget import Budget
from memoryweb.evals.ab.client import Played
from memoryweb.evals.ab.registration import Terms
from memoryweb.evals.ab.results import Arm
from memoryweb.evals.ab.workload import Turn, Workload
from memoryweb.evals.gateway_process import gateway, ledger_rows
from memoryweb.gateway.recall import RELAID


@dataclass(frozen=True, slots=True)
class Bench:
    """What all arms share."""

    terms: Terms
    client: Path
    upstream: str
    key: str
    budget: Budget


def run_arm(
    bench: Bench, workload: Workload, arm: Arm, *, recall: bool, save: Callable[[], None]
) -> None:
    """`save` is called before and after each turn, so that what a crash spent stays counted."""
    with TemporaryDirectory(prefix="memoryweb-ab-") as folder:
        work, home, store = (Path(folder).resolve() / name for name in ("work", "home", "store"))
        home.mkdir()
        for name, text in workload.files.items():
            (work / name).parent.mkdir(parents=True, exist_ok=True)
            (work / name).write_text(text)
        terms, tools = bench.terms, []
        way = gateway(store, bench.upstream, terms.limit) if recall else nullcontext(bench.upstream)
        with way as url, client.session(bench.client, terms, work, home, url, bench.key) as session:
            for turn in workload.turns:
                if not bench.budget.reserve(arm):
                    arm.capped = True
                    break
                save()
                played = session.play(
                    turn.prompt, files=not turn.answer, search=recall or not turn.answer
                )
                result = played.events[-1]
                spent = sum(row["cost"] or 0 for row in ledger_rows(store)) if recall else 0
                bench.budget.settle(arm, result["total_cost_usd"], spent / MICROS)
                tools += [sorted(start["tools"]) for start in played.of("init")]
                arm.same_tools = bool(tools) and all(each == tools[0] for each in tools)
                _note_health(arm, played, terms)
                if result["is_error"]:
                    break
                _score(arm, turn, played, work)
        if recall:
            _read_ledger(arm, store)
    arm.finished = arm.turns == len(workload.turns)
    save()


def is_exact(reply: str, answer: str) -> bool:
    return reply.strip().strip("`*\"'. ") == answer


def _note_health(arm: Arm, played: Played, terms: Terms) -> None:
    for start in played.of("init"):
        used = start["model"], start["claude_code_version"]
        arm.same_configuration &= used == (terms.model, terms.client_version)
    arm.compactions += len(played.of("compact_boundary"))
    statuses = [event.get("error_status") for event in played.of("api_retry")]
    statuses.append(played.events[-1].get("api_error_status"))
    arm.upstream_4xx += sum(400 <= (status or 0) < 500 for status in statuses)


def _score(arm: Arm, turn: Turn, played: Played, work: Path) -> None:
    reply, calls = str(played.events[-1].get("result") or ""), played.calls()
    arm.turns += 1
    arm.wall_ms.append(round(played.wall_ms, 1))
    arm.first_token_ms.append(round(played.first_token_ms, 1))
    arm.reasks += "?" in reply
    if turn.answer:
        if turn.prompt.startswith("Question 1."):
            arm.compacted_before_questions = arm.compactions > len(played.of("compact_boundary"))
        arm.exact_answers += is_exact(reply, turn.answer)
        arm.denied_calls += sum(not ran for _, ran in calls)
        arm.forbidden_calls += sum(ran and name != client.SEARCH for name, ran in calls)
    if turn.file and (work / turn.file).is_file():
        written = (work / turn.file).read_text(errors="replace")
        arm.task_checks += all(value in written for value in turn.holds)


def _read_ledger(arm: Arm, store: Path) -> None:
    rows = ledger_rows(store)
    arm.ledger_dollars = sum(row["cost"] or 0 for row in rows) / MICROS
    arm.relayouts = sum(row["outcome"] in RELAID for row in rows)
    arm.searches = sum(row["searches"] for row in rows)
    arm.upstream_4xx = max(arm.upstream_4xx, sum(400 <= row["status"] < 500 for row in rows))
    arm.gateway_ms = [round(row["before_ms"], 1) for row in rows]
