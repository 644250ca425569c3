"""Put a note's sentence together again wherever its claims gain nothing by a cut.

A wrong cut garbles both halves, and a missed one harms neither. So clauses stay apart only if all
of them are plain, or where they differ in their time or in what they change.
"""

from dataclasses import replace
from typing import NamedTuple

from claims.dating.timing import Aspect, Tense
from claims.english import word_classes as g
from claims.english.clause import Clause
from claims.english.given_names import is_given_name
from claims.english.tagging import is_known
from claims.english.tokens import Token
from claims.extract.prose.attachment import names_a_time
from claims.extract.prose.entries import BACKGROUND
from claims.extract.prose.speaker import Speaker, is_person, is_speaker
from claims.extract.prose.statements import statements_of
from claims.extract.statement import Statement, Topic

_LONGEST_LABEL = 4  # words
_LINKS = g.words("and but so then , ;")
_ENDS_A_PHRASE = (
    g.NOUNS_AND_ADJECTIVES | g.VERBS | g.words("PNP PNI AV0 AVP CRD ORD TIME ASIDE DT0")
)


class Part(NamedTuple):
    """A clause, and what it gives when it is read alone."""

    clause: Clause
    statements: list[Statement]
    embedded: list[Statement]  # the facts that lie inside it

    @property
    def changes_something(self) -> bool:
        """Whether it has a slot, an ending, a decision or a plan, which need a claim to itself."""
        return len(self.statements) > 1 or any(
            each.slot or each.ending or each.topic is not Topic.FACT for each in self.statements
        )

    @property
    def time(self) -> tuple[object, ...] | None:
        """What places it. None if nothing does, so that it may go with any neighbour."""
        if not self.statements:
            return None
        timing = self.statements[0].timing
        if timing.aspect is Aspect.TIMELESS or not (timing.cues or timing.logged):
            return None
        return timing.cues, timing.negated, timing.tense is Tense.FUTURE

    def is_of_another_time(self, other: "Part") -> bool:
        """True of "I studied law", which must not take the day of "…and today I used it"."""
        clause = self.clause
        if other.time and other.clause.cues and names_a_time(clause):
            return True
        told = bool(self.statements) and self.statements[0].timing.tense is Tense.PAST
        if not (told and other.time and is_person(clause.subject)):
            return False
        earlier = any(sign.applies(clause) for sign in BACKGROUND.values())
        return earlier or bool(clause.own and other.clause.cues)

    @property
    def is_state(self) -> bool:
        return any(each.timing.aspect is Aspect.STATE for each in self.statements)

    @property
    def is_placed(self) -> bool:
        """Whether it would stand on the timeline, or change something there."""
        return bool(self.time) or self.is_state or self.changes_something


def rejoined(
    parts: list[Part], tokens: list[Token], speaker: Speaker, sentence: str
) -> list[Statement]:
    """ "Fixed the tap and swept the yard" gives two claims, and "It is old but it runs" one."""
    parts = parts[1:] if len(parts) > 1 and _is_a_label(parts[0], parts[1]) else parts
    placed = any(part.is_placed for part in parts)
    plain = placed and all(map(_is_plain, parts, [None, *parts]))
    plain = plain and not any(_holds_a_list(part.clause) for part in parts[:-1])
    runs = [[part] for part in parts] if plain else _runs(parts)
    found = []
    for run in runs:
        end = tokens[-1].end if run[-1] is parts[-1] else run[-1].clause.span[1]
        if len(runs) == 1 or not all(map(_is_a_scrap, run)):
            found += _as_one(run, tokens, end, speaker, sentence)
        found += [each for part in run for each in part.embedded]
    return found


def _is_a_scrap(part: Part) -> bool:
    """True of "On the third try, with Sam's help", which only leads into what follows."""
    said = [token for token in part.clause.tokens if token.start >= 0]
    return not (part.clause.verb.tag or part.is_placed) and any(t.tag == "PRP" for t in said[:1])


def _is_a_label(first: Part, second: Part) -> bool:
    """True of "Thoughts: the pump is old" and "Garden - dug the beds". A name is no label."""
    said = [token.word for token in first.clause.tokens if token.start >= 0]
    common = all(is_known(word) and not is_given_name(word) for word in said if word[0].isalpha())
    if first.statements or not common or len(said) > _LONGEST_LABEL:
        return False
    acts = bool(second.statements) and second.clause.subject[0].start < 0
    return second.clause.link == ":" or (second.clause.link == "-" and acts)


def _holds_a_list(clause: Clause) -> bool:
    """A comma that was not cut at may hide a clause, whose subject the next verb shares."""
    return any(token.word in (",", ":") for token in clause.subject + clause.rest + clause.comment)


def _is_plain(part: Part, before: Part | None) -> bool:
    """Whether it has one verb, and its own subject or plainly that of the act before it."""
    clause = part.clause
    said = [token for token in clause.tokens + clause.comment if token.start >= clause.span[0]]
    nested = sum(token.tag in g.FINITE for token in said) > 1
    if nested or not part.statements or not said or said[-1].tag not in _ENDS_A_PHRASE:
        return False
    if before is None:
        return True
    if not _LINKS.issuperset(clause.link.split()):
        return False
    if clause.subject[0].start >= clause.span[0]:
        return is_person(clause.subject) or clause.subject[0].tag in ("AT0", "DPS")
    first = before.clause
    doer = is_person(first.subject) if clause.shares_subject else is_speaker(first.subject)
    return doer and _is_an_act(first) and _is_an_act(clause)


def _is_an_act(clause: Clause) -> bool:
    done = clause.finite.tag in g.PAST and clause.verb.lemma != "be"
    return (done or clause.jotted) and bool(clause.rest)


def _runs(parts: list[Part]) -> list[list[Part]]:
    runs: list[list[Part]] = []
    for part in parts:
        if runs and not any(_differ(part, other) for other in runs[-1]):
            runs[-1].append(part)
        elif part.statements or part.embedded or not runs:
            runs.append([part])
    return runs


def _differ(one: Part, other: Part) -> bool:
    if one.changes_something or other.changes_something:
        return True
    if one.time and other.time:
        return one.time != other.time
    return one.is_of_another_time(other) or other.is_of_another_time(one)


def _as_one(
    run: list[Part], tokens: list[Token], end: int, speaker: Speaker, sentence: str
) -> list[Statement]:
    """The run's words, with the timing of the clause that places it best."""
    told = [part for part in run if part.statements]
    if len(run) == 1 or not told:
        return run[0].statements
    main = max(told, key=lambda part: (bool(part.time), part.is_state))
    first = run[0].clause
    said = (first.written or first.tokens) if run[0].statements else []
    start = max([first.span[0], *(token.end for token in said)])
    said = said + [token for token in tokens if start <= token.start < end]
    whole = replace(main.clause, written=said, comment=[], span=(first.span[0], end))
    return statements_of(whole, speaker, sentence) or main.statements
