"""Facts that lie inside another clause: reported, in a relative clause, or in apposition."""

from dataclasses import replace

from claims.english import lexicon
from claims.english import word_classes as g
from claims.english.clause import Clause, head, inner_clause_start, made, noun_phrase
from claims.english.parsing import parse_clause
from claims.english.tokens import Token
from claims.extract.prose.clauses.splitting import split_clauses
from claims.extract.prose.speaker import is_name, is_person, is_speaker, is_the_user

_SAYING = g.words("say tell mention confirm announce report admit explain text email write")
_LEARNING = g.words("hear learn realise realize discover find notice")
_TELLING_YOU = ("let you know", "tell you", "to share", "to say", "to announce", "to report")


def reported(clause: Clause, sentence: str) -> list[Clause]:
    """The clauses of "Sam said he moved last week" and "I'm so glad I passed yesterday"."""
    verb, rest = clause.verb.lemma, clause.rest
    mine = is_speaker(clause.subject)
    framed = mine and (
        (verb in _LEARNING and clause.finite.tag in g.PAST)
        or (verb in _SAYING and is_the_user(clause.subject))
        or clause.says(*_TELLING_YOU)
        or (verb == "be" and any(token.word in lexicon.GLAD for token in rest[:2]))
    )
    told = verb in _SAYING and is_person(clause.subject) and not mine
    if not (framed or told) or clause.negated or clause.finite.tag == "VM0":
        return []
    at = inner_clause_start(rest)
    lead, inner = rest[:at], rest[at + any(t.word == "that" for t in rest[at : at + 1]) :]
    if not inner or inner[0].tag not in g.NOUN_PHRASE | {"PNP"} or inner[0].word == "you":
        return []
    if inner[0].word in lexicon.GLAD:
        lead, inner = [*lead, inner[0]], inner[1:]  # "happy Leeds has a pool"
    about_a_thing = any(t.tag in ("NN1", "NN2", "PUQ", "PRP") for t in lead)
    if about_a_thing or any(token.tag == "PUQ" for token in inner):
        return []
    if told and inner[0].word in ("he", "she"):
        inner = [*(replace(token, start=-1, end=-1) for token in clause.subject), *inner[1:]]
        told = False
    found = split_clauses(inner, sentence)
    if not (found and found[0].subject):
        return []
    for each in found:
        each.span = clause.span
        if told or verb in _LEARNING:  # the claim says on whose word it rests
            # Its time stays in the words, or the telling would seem to have been then.
            each.written = [replace(t) if t.tag == g.TIME else t for t in clause.tokens]
    return found


def dated_relatives(clause: Clause) -> list[Clause]:
    """The facts in "the book I read last year" and "Sam, who moved last week"."""
    found = _thanked_for(clause)
    for part in (clause.subject, clause.rest):
        at = inner_clause_start(part)
        inner = part[at:]
        if inner and inner[0].word == "when" and at and part[at - 1].word == "from":
            found.append(replace(parse_clause(inner[1:]), span=clause.span))  # "a pic from when…"
            continue
        if not at or not any(token.tag == g.TIME for token in inner):
            continue
        thing = _antecedent(part[:at])
        if thing and (fact := _relative(thing, inner)):
            # The claim is the noun with its relative clause, in the speaker's order.
            end = max(token.end for token in fact.tokens)
            fact.span = clause.span
            fact.written = [t for t in part if t.start >= max(thing[0].start, 0) and t.end <= end]
            found.append(fact)
    return found


def _thanked_for(clause: Clause) -> list[Clause]:
    """The deed in "thanks to Sam for fixing the build yesterday"."""
    tokens = clause.tokens
    at = next((i for i, token in enumerate(tokens[:6]) if token.word == "for"), 0)
    names = [t for t in tokens[:at] if is_name(t) and t.word not in lexicon.GREETINGS]
    if not names or clause.verbs or at + 2 >= len(tokens) or tokens[at + 1].tag != "VVG":
        return []
    verb = replace(tokens[at + 1], tag="VVD")
    return [Clause(names, [verb], tokens[at + 2 :], span=clause.span, written=tokens)]


def _antecedent(tokens: list[Token]) -> list[Token]:
    end = len(tokens) - (tokens[-1].word == ",")
    start = end
    while start and tokens[start - 1].tag in g.NOUN_PHRASE:
        start -= 1
        if tokens[start].tag in g.DETERMINERS:
            break
    thing = tokens[start:end]
    if not thing or thing[-1].tag not in g.NOUNS | {"PNI", "CRD"}:
        return []
    return thing


def _relative(thing: list[Token], inner: list[Token]) -> Clause | None:
    opener = inner[0].word
    inner = inner[opener in ("that", "which", "who") :]
    inner = inner[: next((i for i, t in enumerate(inner) if t.word == ","), len(inner))]
    if len(inner) < 2:
        return None
    if opener == "who" and inner[0].tag in g.PAST:
        return parse_clause([*thing, *inner])
    if inner[0].word not in ("i", "we") or head(thing).lemma in ("time", "day", "reason", "way"):
        return None
    fact = parse_clause([replace(t, tag="VVD") if t.word == "read" else t for t in inner])
    if fact.finite.tag not in g.PAST or noun_phrase(fact.own) or fact.verb.lemma == "be":
        return None
    stranded = len(fact.rest) > 1 and fact.rest[0].tag in ("PRP", "TO0", "AVP")
    gap = int(stranded and fact.rest[1].tag == g.TIME)
    fact.rest = [*fact.rest[:gap], *thing, *fact.rest[gap:]]
    return fact


def kinship(clause: Clause) -> Clause | None:
    """The fact in "my sister Meera"."""
    subject = [token for token in clause.subject if token.word != ","]
    if len(subject) != 3 or subject[0].word != "my" or clause.shares_subject:
        return None
    if head(subject).lemma not in lexicon.PEOPLE or not is_name(subject[2]) or is_name(subject[1]):
        return None
    span = (subject[0].start, subject[2].end)
    return Clause(subject[2:], [made("is", "VBZ", "be")], subject[:2], span=span)
