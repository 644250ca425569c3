"""The rule pass after a model: it anchors what that left out, and adds what it overlooked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from claims.dating.anchor import Mood
from claims.dating.conventions import Conventions
from claims.dating.days import Days
from claims.dating.placing import place
from claims.dating.said import day_of
from claims.dating.timing import Aspect, Placement, Tense, Timing
from claims.english import names
from claims.english.stems import stem
from claims.extract.coding import extract_remarks
from claims.extract.model.reply import Reported, denies
from claims.extract.model.statements import cues_in, state_after, statement_of
from claims.extract.prose import extract_prose, read_claim
from claims.extract.rules import Finding, place_all
from claims.extract.statement import OWNER, Statement
from claims.sources.turns import Role, Turn, Voice

_STATES = (Aspect.STATE, Aspect.RESULT)
_NOW = (Tense.PRESENT, Tense.PERFECT)
_STEM = 4  # letters: enough to tell words apart in one sentence, and blind to most endings
_OWN = frozenset(("i", "my", "we", "our"))
_PLAIN = frozenset(
    names.words(
        "a an the user s i m my me we our he she his her they their it its is am are was were be "
        "been has have had do does did will to of in on at for with from by as and that this"
    )
)


@dataclass(frozen=True, slots=True)
class Reconciled:
    by_model: list[Finding]
    by_rules: list[Finding]  # dated facts, slots and endings that the model did not report


def reconcile(turn: Turn, reported: Sequence[Reported], conventions: Conventions) -> Reconciled:
    entry = Days(turn.entry.first, turn.entry.last) if turn.entry else None
    resolver = _Resolver(turn.said and day_of(turn.said, conventions.time_zone), conventions, entry)
    rules = _by_rules(turn)
    statements, changes, twins = [], [], []
    for claim in reported:
        statement = statement_of(claim, turn)
        own = _own_reading(statement, turn)
        twin = _twin(statement, own, rules)
        statement = _completed(statement, twin, own, resolver)
        statement = replace(statement, holder=statement.holder or turn.speaker or OWNER)
        if statement.slot and not _fills_slot(statement, resolver):
            changes.append(statement)
            statement = replace(statement, slot=None)
        statements.append(statement)
        twins.append(twin)
    overlooked = [
        rule
        for rule in rules
        if rule not in twins
        and (rule.slot or rule.ending or resolver.says_something(rule.timing))
        and not any(_same_slot(rule, statement) for statement in statements)
    ]
    for change in changes:
        _add_state(change, statements, overlooked, resolver)
    return Reconciled(*(place_all(each, [turn], conventions) for each in (statements, overlooked)))


def supplement(turn: Turn, reported: Sequence[Reported], conventions: Conventions) -> Reconciled:
    """For a model that may be weak: all that the rules found stands, and it can only add.

    A weak model pins invented claims to real quotes, so a claim must keep to the turn's words.
    It ends no state and fills no slot, since either would retire what is true.
    """
    rules = _by_rules(turn)
    added = []
    for claim in reported:
        statement = statement_of(claim, turn)
        overlaps = any(rule.start < claim.end and claim.start < rule.end for rule in rules)
        if not overlaps and _keeps_to_its_quote(claim, turn):
            holder = statement.holder or turn.speaker or OWNER
            added.append(replace(statement, holder=holder, slot=None, ending=None))
    return Reconciled(*(place_all(each, [turn], conventions) for each in (added, rules)))


def _by_rules(turn: Turn) -> list[Statement]:
    is_prompt = turn.role is Role.OWNER and turn.voice is Voice.CODING
    return extract_remarks(turn) if is_prompt else extract_prose(turn)


def _keeps_to_its_quote(claim: Reported, turn: Turn) -> bool:
    """ "The user sold the piano." does for "I sold the piano", but not for "I sold the bike"."""
    quote = turn.text[claim.start : claim.end]
    if turn.text[claim.start : claim.end + 1].endswith("?"):
        return False
    # To an agent, "fix the pump" is a request, and a pasted log is nobody's word.
    if turn.voice is Voice.CODING and _OWN.isdisjoint(names.words(quote)):
        return False
    known = f"{quote} {turn.speaker} {turn.project.name if turn.project else ''}"
    claimed, quoted = (
        {stem(word) for word in names.words(text) if word not in _PLAIN}
        for text in (claim.claim, known)
    )
    return len(claimed) > 1 and claimed - {"not"} <= quoted and denies(claim.claim) == denies(quote)


@dataclass(frozen=True, slots=True)
class _Resolver:
    day: date | None
    conventions: Conventions
    entry: Days | None  # the period of the turn's journal entry

    def place(self, timing: Timing) -> Placement:
        return place(timing, self.day, self.conventions, self.entry)

    def says_something(self, timing: Timing) -> bool:
        """Judged for any day, because a turn with no date may be given one later."""
        day = self.day or date(2000, 1, 1)
        return place(timing, day, self.conventions, self.entry) != Placement()


def _own_reading(statement: Statement, turn: Turn) -> Statement | None:
    """What the rules make of the model's sentence. A date written into it is no cue."""
    own = next(iter(read_claim(statement.text)), None)
    if own is None:
        return None
    found = [cues_in(turn, statement.start, statement.end, cue) for cue in own.timing.cues]
    if not all(found):
        return replace(own, timing=Timing())
    cues = tuple(cue for each in found for cue in each)
    return replace(own, timing=replace(own.timing, cues=cues, verb=statement.timing.verb))


def _twin(claim: Statement, own: Statement | None, rules: Sequence[Statement]) -> Statement | None:
    """The rules' statement of the same fact. Sharing a sentence is not enough."""
    words, sorts = _stems(claim), {_sort(each.timing) for each in (claim, own) if each}
    best, best_score = None, 0.0
    for rule in rules:
        if rule.start >= claim.end or claim.start >= rule.end:
            continue
        theirs = _stems(rule)
        shared, alike = len(words & theirs), _sort(rule.timing) in sorts
        likeness = shared / max(len(words | theirs), 1)
        same = likeness >= 0.75 or (alike and shared > min(len(words), len(theirs)) / 2)
        same = same or (alike and likeness >= 1 / 3)
        same = same or (alike and any(_same_slot(rule, each) for each in (claim, own) if each))
        score = likeness + alike + bool(set(claim.timing.cues) & set(rule.timing.cues)) / 2
        if same and score > best_score:
            best, best_score = rule, score
    return best


def _completed(
    claim: Statement, twin: Statement | None, own: Statement | None, resolver: _Resolver
) -> Statement:
    """Where the rules read the same fact, its meaning is theirs, so that both share threads."""
    timing = _timing(claim.timing, twin, own, resolver)
    readings = [reading for reading in (twin, own) if reading]
    ending = next((each.ending for each in (*readings, claim) if each.ending), None)
    unreal = timing.tense is Tense.FUTURE or (
        timing.negated and not any(r.ending for r in readings)
    )
    holders = [each.holder for each in (twin, claim, own) if each]
    return replace(
        claim,
        timing=timing,
        topic=twin.topic if twin and timing == twin.timing else claim.topic,
        subjects=claim.subjects or next((each.subjects for each in readings[::-1]), ()),
        holder=next(filter(None, holders), ""),
        terms=tuple(dict.fromkeys(term for each in readings or [claim] for term in each.terms)),
        slot=next((each.slot for each in (twin, claim, own) if each and each.slot), None),
        ending=None if unreal else ending,
        lapse=next((each.lapse for each in (*readings, claim) if each.lapse), claim.lapse),
    )


def _timing(
    given: Timing, twin: Statement | None, own: Statement | None, resolver: _Resolver
) -> Timing:
    """The model's word counts where it adds a cue, a tense or a negation. Else the rules' does."""
    placed = resolver.says_something(given)
    if twin and resolver.says_something(twin.timing):
        theirs = twin.timing
        adds = bool(set(given.cues) - set(theirs.cues)) or (given.negated and not theirs.negated)
        turns = (given.tense is Tense.FUTURE) != (theirs.tense is Tense.FUTURE)
        if placed and (adds or (turns and given.cues)):
            return given
        # A plan, or something that did not happen, must never be dated as a fact.
        doubts = (given.tense is Tense.FUTURE and turns) or (given.negated and not theirs.negated)
        return given if doubts else theirs
    # The rules have read the turn's own words, which outrank the model's sentence about them.
    if own and not (placed or twin or given.cues or given.tense is Tense.FUTURE):
        unsure = given.tense is not Tense.PAST or bool(own.timing.cues)
        if unsure and resolver.says_something(own.timing):
            return own.timing
    return given


def _fills_slot(statement: Statement, resolver: _Resolver) -> bool:
    """An undated past state does not: it would retire the value that holds now."""
    timing = statement.timing
    if timing.aspect not in _STATES or timing.negated or timing.tense is Tense.FUTURE:
        return False
    return timing.tense in _NOW or resolver.place(timing).anchor is not None


def _add_state(
    change: Statement, statements: list[Statement], rules: list[Statement], resolver: _Resolver
) -> None:
    """Give a dated change its state, or its start to the state that was reported beside it."""
    anchor = resolver.place(change.timing).anchor
    if not (change.slot and anchor and anchor.mood is Mood.ACTUAL):
        return
    state = state_after(change, change.slot)
    for index, other in enumerate(statements):
        if _same_slot(state, other):
            if not other.timing.cues:
                statements[index] = replace(other, timing=state.timing)
            return
    if not any(_same_slot(state, rule) for rule in rules):
        statements.append(state)


def _same_slot(one: Statement, other: Statement) -> bool:
    if not (one.slot and other.slot and one.slot.name == other.slot.name):
        return False
    values = [set(names.words(slot.value)) - _PLAIN for slot in (one.slot, other.slot)]
    same_holder = names.stem(one.holder) == names.stem(other.holder)
    return same_holder and (values[0] <= values[1] or values[1] <= values[0])


def _sort(timing: Timing) -> str:
    if timing.tense is Tense.FUTURE:
        return "plan"
    if timing.aspect in (Aspect.EVENT, Aspect.ACT):
        return "event"
    return "past state" if timing.tense is Tense.PAST and timing.aspect is Aspect.STATE else "state"


def _stems(statement: Statement) -> set[str]:
    skipped = _PLAIN.union(*map(names.words, statement.timing.cues))
    return {word[:_STEM] for word in names.words(statement.text) if word not in skipped}
