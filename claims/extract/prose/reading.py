"""Read a turn, or a stored claim, sentence by sentence."""

import re
from dataclasses import replace

from claims.dating.cues.finder import find_cues
from claims.dating.timing import Aspect, Timing
from claims.english import lexicon
from claims.english import time_phrases as when
from claims.english import word_classes as g
from claims.english.clause import Clause, made
from claims.english.language import is_english
from claims.english.sentences import is_open_checkbox, split_sentences
from claims.english.tagging import tag
from claims.english.time_phrases import join_time_phrases
from claims.extract.prose import assertion, embedded, pronouns
from claims.extract.prose.attachment import own_cues, share_cues
from claims.extract.prose.carrying import carry_day, heading_of, scene_of
from claims.extract.prose.checklists import as_done
from claims.extract.prose.clauses import split_clauses
from claims.extract.prose.completion import complete, retag_opening
from claims.extract.prose.speaker import Speaker
from claims.extract.prose.statements import statements_of
from claims.extract.statement import Statement
from claims.sources.turns import Role, Turn, Voice

_LONGEST_SENTENCE = 1200  # a longer one is a paste, and the clause rules are not linear in it
_ISO_DATE = re.compile(r"(?<![\w/.-])\d{4}-\d\d-\d\d(?![\w/-])", re.ASCII)
_GREETING = re.compile(r"\b(?:Hey|Hi|Hello|Thanks|Wow|Congrats),? (?!I\b)([A-Z][a-z]+)[,.!]")
_LIST_ITEM = re.compile(r"[-*+•–]\s|\d[.)]\s")
_ONLY_TELLS = re.compile(
    r"(?i)(?:\w+, )?(?:did i (?:tell you|mention)|have i told you) (?:that )?(?:i|we|my)\b"
)
_TO_DO = re.compile(r"(?i)\W{0,3}(?:to.?do|fixme)\b\W{0,2}:")
_BREAK = re.compile(r"[,;–—]| - ")


def extract_prose(turn: Turn) -> list[Statement]:
    """The statements in what a person said or wrote, or in an agent's memory notes."""
    if turn.role not in (Role.OWNER, Role.PERSON) and turn.voice is not Voice.MEMORY:
        return []
    greeted = _GREETING.search(turn.text)
    speaker = Speaker(
        turn.voice,
        turn.speaker if turn.role is Role.PERSON else "",
        turn.project.name if turn.project else "",
        greeted[1] if greeted else "",
    )
    return read_text(turn.text, speaker, turn.key)


def read_claim(text: str) -> list[Statement]:
    """One statement for each fact in a stored claim's own text."""
    return read_text(text, Speaker(Voice.MEMORY, stored=True))


def read_text(text: str, speaker: Speaker, turn: str = "") -> list[Statement]:
    found, last = [], 0
    for start, end in split_sentences(text):
        gap, last = text[last:start], end
        if "\n" in gap and not _LIST_ITEM.search(gap[-12:]):
            speaker.heading = None
        if gap.count("\n") > 1:
            speaker.day = None
        if end - start <= _LONGEST_SENTENCE and not is_open_checkbox(text, start):
            ticked = "[x]" in gap[-8:].lower()
            found += [
                replace(each, turn=turn, start=start + each.start, end=start + each.end)
                for each in _read_sentence(text[start:end], speaker, ticked)
            ]
    return found


def tagged_clauses(sentence: str, speaker: Speaker, ticked: bool = False) -> list[Clause]:
    tokens = join_time_phrases(sentence, tag(sentence), find_cues(sentence))
    if speaker.listener and len(tokens) > 3 and tokens[-3].word == ",":
        tokens = tokens[:-3] if tokens[-2].text == speaker.listener else tokens
    if (heading := heading_of(tokens)) or sentence.rstrip("*_").endswith(":"):
        speaker.heading = heading
    if ticked:
        tokens = as_done(tokens)
    retag_opening(tokens, speaker)
    return split_clauses(tokens)


def _read_sentence(sentence: str, speaker: Speaker, ticked: bool) -> list[Statement]:
    asks = sentence.rstrip("!\"')").endswith(("?", "？"))
    asks = asks and not _ONLY_TELLS.match(sentence)
    if _TO_DO.match(sentence):
        return []
    if asks and not _BREAK.search(sentence):
        return []
    if not is_english(sentence):
        days = tuple(_ISO_DATE.findall(sentence))
        timing = Timing(aspect=Aspect.EVENT, cues=days) if len(days) == 1 else Timing()
        return [] if asks else [Statement("", 0, len(sentence), " ".join(sentence.split()), timing)]
    clauses = tagged_clauses(sentence, speaker, ticked)
    asserted = _asserted(clauses[:-1] if asks else clauses, speaker)
    carry_day(asserted, scene_of(clauses), sentence, speaker)
    share_cues(asserted)
    found = []
    for clause in asserted:
        pronouns.resolve_pronouns(clause, speaker)
        found += _with_embedded(clause, speaker, sentence)
        pronouns.remember(clause, speaker)
    for clause in clauses[:-1] if asks else clauses:
        if _shows_something(clause) and not any(clause is other for other in asserted):
            found += _relatives(clause, speaker, sentence)
            pronouns.remember_greeted(clause, speaker)
    # A sentence that gives one fact is quoted whole, with its full stop.
    whole = len(clauses) == 1
    return [replace(each, start=0, end=len(sentence)) for each in found] if whole else found


def _with_embedded(clause: Clause, speaker: Speaker, sentence: str) -> list[Statement]:
    told = _asserted(embedded.reported(clause), speaker)
    if clause.cues:  # what was said on that day may not hold on this one
        told = [each for each in told if each.cues]
    reports = [each for inner in told for each in statements_of(inner, speaker, sentence)]
    found = [] if reports and not clause.cues else statements_of(clause, speaker, sentence)
    found += reports
    found += [] if reports else _relatives(clause, speaker, sentence)
    if kin := embedded.kinship(clause):
        facts = statements_of(kin, speaker, sentence)
        found += [each if each.slot else replace(each, timing=Timing()) for each in facts]
    return found


def _shows_something(clause: Clause) -> bool:
    """Whether it is no statement itself, but takes what it points at for true."""
    pointing = clause.says("here is", "check out", "look at", "take a look", "thinking about")
    greeting = any(token.word in lexicon.GREETINGS for token in clause.tokens[:2])
    return pointing or greeting or clause.says("hi to", "hello to") or clause.tokens[0].word == "to"


def _relatives(clause: Clause, speaker: Speaker, sentence: str) -> list[Statement]:
    found = []
    for inner in embedded.dated_relatives(clause):
        inner.cues = own_cues(inner)
        if inner.subject and any(map(when.names_days, inner.cues)):
            found += statements_of(inner, speaker, sentence)
    return found


def _asserted(clauses: list[Clause], speaker: Speaker) -> list[Clause]:
    kept: list[Clause] = []
    supposed = unreal = False
    for clause in clauses:
        supposed = assertion.is_conditional(clause) or (supposed and "but" not in clause.link)
        unreal = assertion.is_unreal(clause) or (unreal and clause.shares_subject)
        bare = clause.verb.lemma == "do" and not clause.rest  # "…but didn't"
        if supposed or unreal or bare or assertion.is_question(clause):
            continue
        if assertion.is_proposal(clause):
            cut = next(i for i, token in enumerate(clause.tokens) if token.word == "us") + 1
            verbs, rest = [made("decided", "VVD", "decide")], clause.tokens[cut:]
            clause = Clause([made("I", "PNP")], verbs, [made("to", "TO0"), *rest], span=clause.span)
        elif kept and _fill_gap(clause, kept[-1]):
            pass
        elif not complete(clause, speaker):
            continue
        clause.cues = own_cues(clause)
        if kept and _only_comments(clause):
            kept[-1].comment += [made("and", "CJC"), *clause.tokens]
            kept[-1].span = (kept[-1].span[0], clause.span[1])
        else:
            kept.append(clause)
    return kept


def _fill_gap(clause: Clause, before: Clause) -> bool:
    """Give "and Dana on Friday" the subject and verb of the clause before."""
    listed = clause.link == "," and before.rest[-1:] and before.rest[-1].tag == g.TIME
    if clause.verbs or not (listed or "and" in clause.link) or clause.rest[-1].tag != g.TIME:
        return False
    if listed and not (before.verb.tag and clause.rest[0].tag == before.rest[0].tag):
        return False
    lead = before.rest[:1] if before.rest and before.rest[0].tag == "PRP" else []
    clause.subject, clause.verbs = before.subject, before.verbs
    clause.rest = clause.rest if clause.rest[0].tag == "PRP" else lead + clause.rest
    return True


def _only_comments(clause: Clause) -> bool:
    plain = not clause.cues and not clause.says("no longer", "anymore")
    return plain and assertion.is_comment(clause) and clause.link in ("and", ",", ", and", "-", "–")
