"""Has Claude write an answer: notes on each part if there are parts, and then the prose."""

from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import replace

from claims.english.plurals import counted
from claims.llm.client import Stream
from claims.llm.errors import ClaudeError
from claims.llm.request import Request
from claims.models.ledger import ClaudeSettings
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
from claims.query.written.evidence import Evidence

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
        self._model = ClaudeSettings.load().answer_model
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
        citable: Mapping[str, Hit] = {key: everything[key] for key in (*shown, *noted)}
        prose = self._say(
            prompts.ANSWER,
            prompts.answer_prompt(evidence, shown.values(), [note.text for note in notes]),
            lambda prose: self._show(check(so_far(prose), citable, today).text),
        )
        return self._finished(check(prose, citable, today), sum(note.removed for note in notes))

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
            raise ClaudeError(stream.reply.problem or "Its reply was empty.")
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
                f"Claude cited nothing from {counted(len(skipped), 'day')} with claims. "
                "See “Also on record”, which is in the claims' own words."
            )
        hits |= {key: everything[key] for key in prose.citations}
        when = result.answer.when if result.answer else None
        return replace(
            result,
            hits=tuple(hits.values()),
            coverage=replace(result.coverage, returned=len(hits)),
            answer=Answer(prose.text, prose.citations, self._model, when),
            warnings=(*result.warnings, *warnings),
        )

    def _warnings(self, prose: Checked, removed_from_notes: int) -> list[str]:
        evidence, warnings = self._evidence, []
        if removed := prose.removed + removed_from_notes:
            warnings.append(
                f"Removed {counted(removed, 'citation')} that Claude gave and that "
                f"{'was' if removed == 1 else 'were'} not in the evidence."
            )
        if not prose.citations:
            warnings.append("Claude's answer cites no claim.")
        elif uncited := uncited_lines(prose.text):
            warnings.append(f"No claim is cited in {counted(uncited, 'line')} of Claude's answer.")
        if len(evidence.hits) > len(evidence.result.hits):
            parts = f", in {counted(len(self._parts), 'part')}" if self._parts else ""
            unsent = f" Another {evidence.unsent:,} were not sent." if evidence.unsent else ""
            warnings.append(
                f"Beyond that selection, Claude read {counted(len(evidence.began), 'claim')} "
                f"that began in the window{parts}.{unsent}"
            )
        return warnings
