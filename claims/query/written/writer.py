"""Has a model write an answer: notes on each part if there are parts, and then the prose."""

from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import replace
from itertools import islice

from claims.english.plurals import counted
from claims.llm.access import answer_model, model_name
from claims.llm.client import Stream
from claims.llm.errors import ModelError
from claims.llm.request import Request
from claims.progress import Progress, unwatched
from claims.query.result import Answer, Hit, Result
from claims.query.written import prompts
from claims.query.written.checking import (
    Checked,
    check,
    make_up_for,
    skipped_days,
    so_far,
    uncited_lines,
)
from claims.query.written.evidence import PART, Evidence

MOST_TOKENS = 8000  # of one reply, its thinking included


class Writer:
    """`progress` counts requests. `show` is given the checked prose as it grows."""

    def __init__(
        self,
        evidence: Evidence,
        ref: str,
        progress: Progress = unwatched,
        show: Callable[[str], None] = lambda prose: None,
    ) -> None:
        self._evidence = evidence
        self._ref = ref
        self._progress = progress
        self._show = show
        self._parts = evidence.parts
        self._model = answer_model()
        self._name = model_name()
        self._done = 0

    def write(self) -> Result:
        evidence, today = self._evidence, self._evidence.today
        notes = [self._notes_on(part) for part in self._parts]
        noted = {key for note in notes for key in note.citations}
        everything = shown = evidence.hits
        if notes:
            shown = {hit.id: hit for hit in evidence.result.hits}
            # A day that the notes passed over still reaches the answer, as one of its claims.
            for hits in skipped_days(evidence.owed, {*noted, *shown}).values():
                shown[hits[0].id] = hits[0]
        if evidence.most < PART:  # a small model; the best come first
            shown = dict(islice(shown.items(), evidence.most))
        passages = len(evidence.passages)
        citable: Mapping[str, Hit] = {key: everything[key] for key in (*shown, *noted)}
        prose = self._say(
            prompts.ANSWER,
            prompts.answer_prompt(evidence, shown.values(), [note.text for note in notes]),
            lambda prose: self._show(check(so_far(prose), citable, today, passages).text),
        )
        checked = check(prose, citable, today, passages)
        return self._finished(checked, sum(note.removed for note in notes))

    def _notes_on(self, part: list[Hit]) -> Checked:
        notes = self._say(prompts.NOTES, prompts.notes_prompt(self._evidence, part))
        return check(notes, {hit.id: hit for hit in part}, self._evidence.today)

    def _say(self, system: str, prompt: str, watch: Callable[[str], None] | None = None) -> str:
        """Notes are streamed too, so that a cancellation need not wait for their end."""
        self._pulse()
        request = Request("answer", self._model, system, prompt, MOST_TOKENS, ref=self._ref)
        stream, text = Stream(request, self._pulse), ""
        with closing(iter(stream)) as pieces:
            for piece in pieces:
                text += piece
                self._pulse()
                if watch:
                    watch(text)
        self._done += 1
        if stream.reply.problem or not text.strip():
            raise ModelError(stream.reply.problem or "Its reply was empty.")
        return text

    def _pulse(self) -> None:
        self._progress(self._done, len(self._parts) + 1)

    def _finished(self, prose: Checked, removed_from_notes: int) -> Result:
        evidence, result = self._evidence, self._evidence.result
        everything = evidence.hits
        hits = {hit.id: hit for hit in result.hits}
        warnings = self._warnings(prose, removed_from_notes)
        if skipped := skipped_days(evidence.owed, set(prose.citations)):
            added = check(make_up_for(skipped, hits), everything, evidence.today)
            citations = tuple(dict.fromkeys(prose.citations + added.citations))
            prose = replace(prose, text=f"{prose.text}\n\n{added.text}", citations=citations)
            warnings.append(
                f"{self._name} cited nothing from {counted(len(skipped), 'day')} with claims. "
                "See “Also on record”, which is in the claims' own words."
            )
        hits |= {key: everything[key] for key in prose.citations}
        free = result.answer or Answer("")
        found = not prose.text.startswith(prompts.DOES_NOT_KNOW.rstrip("."))
        sessions = [*(hits[key].session for key in prose.citations), *free.sessions]
        answer = replace(
            free,
            text=prose.text,
            citations=prose.citations,
            by=self._model,
            found=found and bool(prose.citations or prose.quotes),
            sessions=tuple(dict.fromkeys(filter(None, sessions))),
        )
        return replace(
            result,
            hits=tuple(hits.values()),
            coverage=replace(result.coverage, returned=len(hits)),
            answer=answer,
            warnings=(*result.warnings, *warnings),
        )

    def _warnings(self, prose: Checked, removed_from_notes: int) -> list[str]:
        evidence, warnings = self._evidence, []
        if removed := prose.removed + removed_from_notes:
            warnings.append(
                f"Removed {counted(removed, 'citation')} that {self._name} gave and that "
                f"{'was' if removed == 1 else 'were'} not in the evidence."
            )
        if not (prose.citations or prose.quotes):
            warnings.append(f"{self._name}'s answer cites no claim.")
        elif uncited := uncited_lines(prose.text):
            warnings.append(f"No claim is cited in {counted(uncited, 'line')} of the answer.")
        if len(evidence.hits) > len(evidence.result.hits):
            parts = f", in {counted(len(self._parts), 'part')}" if self._parts else ""
            unsent = f" Another {evidence.unsent:,} were not sent." if evidence.unsent else ""
            warnings.append(
                f"Beyond that selection, {self._name} read {counted(len(evidence.began), 'claim')} "
                f"that began in the window{parts}.{unsent}"
            )
        return warnings
