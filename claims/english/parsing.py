"""Find the subject and the verb group of one clause."""

from claims.english import word_classes as g
from claims.english.clause import NOTHING, Clause, opens_clause
from claims.english.tokens import Token

SKIPPED = g.ADVERBS | {g.TIME, g.ASIDE, "ITJ"}
JOINERS = g.COORDINATORS | g.DASHES | {","}
SUBORDINATORS = g.TIME_CONJUNCTIONS | g.REASONS | g.CONDITIONS
_ENDS_AN_OPENING = JOINERS - {",", ":"}
_MAY_OPEN_INNER = SUBORDINATORS | g.RELATIVES | g.SUBJECT_PRONOUNS | {"that"}


def nesting(token: Token, depth: int) -> int:
    """For a bracket or quotation that does not close in this sentence."""
    if token.tag == "PUL" or token.word == "“":
        return depth + 1
    return max(depth - 1, 0) if token.tag == "PUR" or token.word == "”" else depth


def main_verb(tokens: list[Token]) -> int | None:
    """The first finite verb that is not in a relative or subordinate clause.

    In "The shoes that I bought fit" that is "fit". With no finite verb, an opening participle
    stands in: "Been sick", "Working late".
    """
    inner, depth, in_group = 0, 0, False
    for index, token in enumerate(tokens):
        depth = nesting(token, depth)
        before = tokens[index - 1] if index else NOTHING
        if depth:
            continue
        if token.tag in g.FINITE and not in_group:
            if not inner:
                return index
            inner -= 1
        elif token.word == "," and inner and _opening(tokens).word in SUBORDINATORS:
            inner = 0  # "After the trip, …" opened no clause after all
        elif token.word in _MAY_OPEN_INNER and _opens_inner_clause(tokens, index, before):
            inner += 1
        in_group = token.tag in g.VERBS and token.lemma in ("be", "have", "do") and before.tag != ""
        if (
            token.tag in g.NON_FINITE_OPENERS
            and (not _has_finite(tokens))
            and all(t.tag in SKIPPED or t.tag == "PUN" for t in tokens[:index])
        ):
            return index
    return None


def _has_finite(tokens: list[Token]) -> bool:
    """Whether a finite verb comes before any word that opens another clause."""
    for token in tokens:
        if token.tag in g.FINITE:
            return True
        if token.word in _ENDS_AN_OPENING or opens_clause(token) or token.tag == "PNP":
            return False
    return False


def _opens_inner_clause(tokens: list[Token], index: int, before: Token) -> bool:
    token = tokens[index]
    if token.word in SUBORDINATORS:
        if [t.word for t in tokens[index + 1 : index + 3]] in (["that", "i"], ["that", "we"]):
            return False  # "After that I slept"
        if token.word in g.TIME_CONJUNCTIONS and _is_gerund_at(tokens, index + 1):
            return False  # "Since getting back I have slept"
        if token.word == "as" and before.word == "soon":
            return True
        if token.tag in g.PREPOSITIONS or token.word == "as":
            return index + 1 < len(tokens) and tokens[index + 1].tag == "PNP"
        return True
    if token.word in g.RELATIVES or (token.word == "that" and before.tag in g.NOUNS):
        return True
    first = _opening(tokens)
    fronted = first.tag in g.PREPOSITIONS | {"TO0"} or first.word in SUBORDINATORS
    if before.tag in g.VERBS and (token.tag == "CJT" or before.lemma in ("think", "know")):
        return fronted  # "After checking that it held, I…", "When I thought I had them all, I…"
    if index == 1 and before.tag == "NP0":
        return False  # a cry or a tag, and no antecedent: "Gosh I slept"
    return token.word in g.SUBJECT_PRONOUNS and before.tag in g.NOUNS | {"PNI"} and not fronted


def _opening(tokens: list[Token]) -> Token:
    """The first word that counts, such as the "before" of "Right before lunch"."""
    said = (
        t for t in tokens if t.word in SUBORDINATORS or not (t.tag in SKIPPED or t.tag == "PUN")
    )
    return next(said, NOTHING)


def _is_gerund_at(tokens: list[Token], index: int) -> bool:
    return index < len(tokens) and tokens[index].tag in g.GERUNDS


def parse_clause(tokens: list[Token]) -> Clause:
    """Find the subject and verb group of tokens that hold one main clause."""
    real = [token for token in tokens if token.start >= 0] or [NOTHING]
    span = (real[0].start, real[-1].end)
    first = main_verb(tokens)
    if first is None:
        return Clause([], [], tokens, span=span)
    start = first
    while start and tokens[start - 1].tag in g.ADVERBS_AND_TIMES:
        start -= 1
    relative = any(token.tag in g.PAST for token in tokens[:start])  # "the shoes I bought today"
    while start < first and tokens[start].tag == g.TIME:
        if start and not relative and tokens[start - 1].tag not in ("NN0", "NN1", "NN2", "VVN"):
            break  # after a common noun it is the noun's time: "the meeting on Friday"
        start += 1
    end = _group_end(tokens, first)
    opening = _subject_start(tokens[:start])
    front, subject = tokens[:opening], tokens[opening:start]
    return Clause(subject, tokens[start:end], tokens[end:], front, span=span)


def _group_end(tokens: list[Token], first: int) -> int:
    end = first + 1
    while tokens[end - 1].tag[:2] in ("VB", "VH", "VD", "VM") or tokens[end - 1].lemma == "get":
        auxiliary, ahead = tokens[end - 1], end
        while ahead < len(tokens) and (
            tokens[ahead].tag in g.ADVERBS or tokens[ahead].word == "all"
        ):
            ahead += 1
        token = tokens[ahead] if ahead < len(tokens) else NOTHING
        if auxiliary.lemma in ("be", "get", "have") and token.tag == "VVD":
            token.tag = "VVN"
        if token.tag not in g.VERBS or (auxiliary.lemma == "get" and token.tag != "VVN"):
            negation = [
                i for i in range(end, ahead) if tokens[i].word in ("not", "never", "longer")
            ]
            return negation[-1] + 1 if negation else end
        end = ahead + 1
    return end


def _subject_start(lead: list[Token]) -> int:
    if not lead:
        return 0
    if (
        lead[-1].tag in ("PNP", "EX0")
        and (not (len(lead) > 1 and lead[-2].word in ("and", "of")))
        and (
            len(lead) == 1 or lead[-2].tag not in g.PREPOSITIONS | g.VERBS or lead[-1].word != "it"
        )
    ):
        return len(lead) - 1
    start = 0
    while start < len(lead) and (lead[start].tag in SKIPPED or lead[start].tag == "PUN"):
        start += 1
    if start < len(lead) and lead[start].tag == "DT0":
        return start  # "that book", and no clause
    if start < len(lead) and (lead[start].tag in g.PREPOSITIONS or opens_clause(lead[start])):
        commas = [index for index, token in enumerate(lead) if token.word == ","]
        if commas:
            return commas[0] + 1 + _subject_start(lead[commas[0] + 1 :])
        openers = [i for i, t in enumerate(lead) if t.tag in ("AT0", "DPS") and i > start + 1]
        return openers[-1] if openers else len(lead) - 1
    return start
