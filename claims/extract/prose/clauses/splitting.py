"""Cut a tagged sentence into its clauses."""

import re
from dataclasses import replace

from claims.english import time_phrases as when
from claims.english import word_classes as g
from claims.english.clause import Clause, made
from claims.english.enclosures import enclose
from claims.english.parsing import (
    parse_clause,
)
from claims.english.tokens import Token
from claims.extract.prose.clauses.boundaries import segments_of, words_of
from claims.extract.prose.clauses.fillers import filler_length, trim
from claims.extract.prose.speaker import is_person

_LONGEST_SHARED = 5  # words of a subject; a longer one is as likely misread, and is not repeated
# These make the telling conditional, not what is told.
_IDLE_CONDITION = re.compile(
    r"(?:if|in case) (?:(?:that|it|this) (?:matters|helps|is (?:useful|relevant|any help))"
    r"|(?:you|anyone|anybody) (?:needs? (?:it|that|me)|(?:are|is|were|was) (?:wondering|curious))"
    r"|i (?:remember|recall)) "
)
_TAKEN_FOR_TRUE = g.words("after before since when because although")


def split_clauses(tokens: list[Token], sentence: str, wary: bool = False) -> list[Clause]:
    """The sentence's coordinated clauses, each with its subject if it shares one.

    Notes leave out words and run lists together, so a `wary` reading cuts only where it is sure.
    """
    clauses: list[Clause] = []
    tokens = _with_asides_joined(tokens, sentence)
    for joiner, segment in segments_of(_with_opening_freed(tokens), wary):
        if segment := trim(segment):
            clause = parse_clause(segment)
            clause.joiner, clause.link = joiner, " ".join(token.word for token in joiner)
            if clauses and clause.verbs and not clause.subject and clauses[-1].verbs:
                _share_subject(clauses[-1], clause)
            clauses.append(clause)
    return clauses


def _with_asides_joined(tokens: list[Token], sentence: str) -> list[Token]:
    """ "If that helps" sets no condition and "since we last spoke" no time, so each is an aside."""
    for index, token in enumerate(tokens):
        end = 0
        if token.word == "since":
            end = index + filler_length(tokens, index)
        elif token.word in ("if", "in") and _IDLE_CONDITION.match(
            words_of(tokens[index : index + 6])
        ):
            marks = (i for i in range(index, len(tokens)) if tokens[i].tag == "PUN")
            end = 0 if any(t.tag == "VM0" for t in tokens[:index]) else next(marks, len(tokens))
        if end > index > 0:
            return [*tokens[:index], enclose(sentence, tokens[index:end], g.ASIDE), *tokens[end:]]
    return tokens


def _with_opening_freed(tokens: list[Token]) -> list[Token]:
    """ "After I left Acme in June, I rested" tells of the leaving too, and only that is dated."""
    lead = trim(tokens)
    if len(lead) < 6 or lead[0].word not in _TAKEN_FOR_TRUE or lead[1].tag == g.TIME:
        return tokens
    comma = next((i for i, token in enumerate(lead) if token.word == ","), 0)
    inner = parse_clause(lead[1:comma])
    dated = any(t.tag == g.TIME and when.names_days(t) for t in inner.rest)
    if not (dated and inner.subject and inner.finite.tag in g.PAST and lead[comma + 1 :]):
        return tokens
    if lead[0].word == "when" and not _is_change(inner):
        return tokens  # "When I was in Paris last week, I…" is one time, and one fact
    return [*lead[1:comma], replace(lead[comma], word=";"), *lead[comma + 1 :]]


def _is_change(clause: Clause) -> bool:
    return clause.verb.lemma in ("move", "join", "leave", "quit", "start", "retire", "graduate")


def _share_subject(first: Clause, second: Clause) -> None:
    imperative = second.finite.tag in ("VVB", "VDB") and bool(set(second.link.split()) & g.DASHES)
    if imperative or not first.subject or (second.finite.tag == "VVB" and "," in second.link):
        return
    if (
        second.front
        and second.front[-1].tag == g.TIME
        and second.says("be spent", "was spent", "is")
    ):
        return  # the time is its subject
    impersonal = first.subject[0].word in ("it", "that", "this", "there") or (
        (second.continues("it", "them") or "so" in second.link.split())
        and not is_person(first.subject)
    )
    if (
        "and" not in second.link
        and "but" not in second.link
        and (impersonal or (first.verb.lemma == "be" and first.subject[0].word not in ("i", "we")))
    ):
        return  # "The day was long, went to bed early" is about the speaker
    second.subject, second.shares_subject = first.subject, True
    if len(first.subject) > _LONGEST_SHARED:
        second.written = second.front + second.verbs + second.rest
    if second.finite.tag not in g.FINITE:
        auxiliaries = [t for t in first.verbs if t.tag in g.VERBS and t is not first.verb]
        if second.finite.tag in g.GERUNDS and not first.progressive:
            plural = first.subject[-1].word in ("we", "they") or first.subject[-1].tag == "NN2"
            form = "am" if first.subject[-1].word == "i" else "are" if plural else "is"
            auxiliaries = [made(form, "VBZ" if form == "is" else "VBB", "be")]
            second.written = second.front + second.verbs + second.rest
        second.verbs = auxiliaries + second.verbs
