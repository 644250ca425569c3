"""`memoryweb rule`."""

from argparse import ArgumentParser
from typing import Any

from claims.dating.anchor import Kind, Mood
from claims.dating.words import describe
from claims.management.base import StoreCommand
from claims.rulings.corrections import Correction
from claims.rulings.decisions import Decision, Verdict
from claims.rulings.record import Outcome, rule_on
from review.history import outcome_json
from review.sampling import was_drawn


class Command(StoreCommand):
    help = "Rule on one claim. Confirm, reject or correct its date, or undo its retirement."
    examples = (
        "memoryweb rule c_81f3a09c55d2e7b4 confirm",
        'memoryweb rule c_81f3a09c55d2e7b4 reject --reason "dates something else"',
        'memoryweb rule c_81f3a09c55d2e7b4 correct --kind event --when "March 2019"',
        'memoryweb rule c_81f3a09c55d2e7b4 split --part "Ana left in 2019." --part "Ana rows."',
        "memoryweb rule c_81f3a09c55d2e7b4 undo",
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("claim", metavar="CLAIM", help="its id, as `query --json` prints it")
        add(
            "verdict",
            choices=Verdict.values,
            help="discard: no claim at all; reopen: it was not retired; uphold: it was; "
            "undo: take back the last ruling on it",
        )
        add("--reason", default="", help="why, for the history")
        add("--replace", action="store_true", help="overrule an earlier ruling on the claim")
        add("--text", help="correct: the claim's new wording")
        add("--kind", choices=[kind.value for kind in Kind], help="correct: its new kind")
        add("--mood", choices=[mood.value for mood in Mood], help="correct: its new mood")
        add("--when", help='correct: its time in one phrase, such as "since March 2024"')
        add("--start", metavar="D", help='correct: when it began; "" for unknown')
        add("--end", metavar="D", help='correct: when it ended; "" for not yet')
        add("--part", action="append", default=[], metavar="TEXT", help="split: one of its claims")

    def handle(self, *args: Any, **options: Any) -> None:
        correction = Correction(
            kind=options["kind"] and Kind(options["kind"]),
            mood=options["mood"] and Mood(options["mood"]),
            **{name: options[name] for name in ("text", "when", "start", "end")},
        )
        parts = tuple(Correction(text) for text in options["part"])
        decision = Decision(Verdict(options["verdict"]), options["reason"], correction, parts)
        outcome = rule_on(options["claim"], decision, overrule=options["replace"], drawn=was_drawn)
        self.emit(outcome_json(outcome), _summary(outcome))


def _summary(outcome: Outcome) -> str:
    lines = [f"{'Recorded' if outcome.created else 'Already recorded'}: {outcome.ruling.verdict}."]
    for claim in outcome.claims:
        lines.append(f"{claim.key}  {claim.text}\n  {describe(claim.anchor)} ({claim.status})")
    return "\n".join(lines)
