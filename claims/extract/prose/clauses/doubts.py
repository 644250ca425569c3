"""The cuts that are not made in a note, whose writer leaves words out and runs lists together."""

import re

from claims.english import lexicon
from claims.english import word_classes as g
from claims.english.clause import NOTHING
from claims.english.coding_verbs import WORK_VERBS
from claims.english.given_names import is_given_name
from claims.english.parsing import (
    JOINERS,
    SUBORDINATORS,
    parse_clause,
)
from claims.english.tokens import Token
from claims.extract.prose.clauses.fillers import trim
from claims.extract.prose.speaker import is_person

_WHICH_TIME = re.compile(r"(?:every|each) time\b|(?:the )?(?:last|first) time (?:i|we)\b")
_WANT_AN_OBJECT = g.words("on with for about to at of")


def is_doubtful(
    before: list[Token], link: list[Token], after: list[Token], verb: Token | None
) -> bool:
    """Whether a cut might fall inside a list or a phrase: "went to Jo and | Al's and watched TV".

    It is safe before a pronoun or a time, at a strong mark, and between two verbs of one person.
    """
    joiners = {token.word for token in link}
    first = next((token for token in after if token.tag not in g.ADVERBS), NOTHING)
    if "so" in joiners and verb and is_what_was_done_about_it(before, after):
        return False
    if before[-1].tag in g.PREPOSITIONS and ":" in joiners:
        return True
    if before[-1].word in _WANT_AN_OBJECT and first.tag in g.VERBS | {"PNI"}:
        return True  # "Worked on and finished the slides"
    if before[-1].word in ("e.g", "e.g.") or (
        joiners == {"and"}
        and before[-1].tag == first.tag == g.TIME
        and not any(t.tag in g.FINITE for t in after)
    ):
        return True
    if joiners == {","} and _WHICH_TIME.match(" ".join(t.word for t in before[:4])):
        return True  # "Last time we met, I paid"
    if before[-1] is verb and joiners <= {",", ":"} and first.tag not in g.VERBS:
        return verb.lemma not in lexicon.INTRANSITIVE  # "I suggested, a fix could be…"
    if before[-1].word in g.SUBJECT_PRONOUNS or ("so" in joiners and first.word == "that"):
        return True  # "I then went", "…, so that it fits"
    if joiners == {","} and _ends_in_an_opening(before):
        return True
    if first.tag in ("PNP", "EX0", g.TIME) or first.word in SUBORDINATORS:
        return False
    if before[-1].tag in g.ADJECTIVES and len(before) > 1 and before[-2].tag in g.DETERMINERS:
        return not joiners - {"and", ","}  # "learned the basic, most used commands"
    if before[-1].tag in g.VERBS and "and" in joiners and first.tag in g.VERBS:
        return True  # "Finished and sent the slides"
    if first.tag in g.VERBS and verb is None:
        # "One thing I learned, though, was that…" is the subject of that verb.
        awaited = first.tag == "VBD" and any(token.tag in g.FINITE for token in before)
        # So is "Petra, our cook," of "…rang the yard".
        awaited = awaited or (joiners == {","} and any(token.word == "," for token in before))
        return awaited or first.tag in g.THIRD_PERSON or _names_its_doer(trim(before))
    if first.tag in g.VERBS:
        return not _is_a_second_act(before, joiners, trim(after))
    if joiners - {"and", ","}:
        return False
    reach = next((at for at, token in enumerate(after) if token.word in JOINERS), len(after))
    if any(token.tag == g.TIME for token in after[:reach]):
        return False
    listed = any(token.word == "," for token in before[-6:])
    opens_phrase = first.tag in ("AT0", "DPS", "DT0")
    return verb is None or listed or not (opens_phrase or (len(joiners) > 1 and first.tag == "NP0"))


def is_what_was_done_about_it(before: list[Token], after: list[Token]) -> bool:
    """True after the "so" of "The pump is slow so switched to the spare", but not "so tired"."""
    is_whole = before[-1].tag in g.NOUNS_AND_ADJECTIVES
    works = after[0].tag in ("VVD", "VVN") and after[0].lemma in WORK_VERBS
    return is_whole and works and len(after) > 1 and after[1].word != "by"


def _is_a_second_act(before: list[Token], joiners: set[str], after: list[Token]) -> bool:
    """True of "…, rang the vet", and not of "…, based on the survey" or "…, called Biscuit"."""
    clause = parse_clause(trim(before))
    verb, following = [*(t for t in after if t.tag not in g.ADVERBS), NOTHING, NOTHING][:2]
    if len(after) == 1 or "yet" in joiners or (clause.subject and not _is_someone(clause.subject)):
        return False
    if verb.tag in g.GERUNDS:
        return clause.verb.tag in g.GERUNDS
    if verb.lemma == "be" and clause.verb.lemma != "be":
        return following.tag != "AT0"  # "…, so was a good chance"
    if not verb.word.endswith("ed"):
        return joiners != {","} or following.word != ","
    if joiners != {","}:
        return following.word != "by"
    names = verb.word in ("called", "named", "titled") and not _is_someone([following])
    describes = following.tag == "PRP" and verb.lemma not in lexicon.INTRANSITIVE
    return not (names or describes or following.word in ("by", ","))


def _ends_in_an_opening(before: list[Token]) -> bool:
    """True of "I lost it, but with Sam's help", which leads into what comes after the comma."""
    marks = [at for at, t in enumerate(before) if t.word in g.DASHES or t.word in ("but", "and")]
    tail = before[marks[-1] + 1 :] if marks else []
    tail = tail[1:] if tail[1:] and tail[0].tag == g.TIME else tail
    if tail and tail[0].word in SUBORDINATORS and before[marks[-1]].word in ("but", "and"):
        return True  # "…, but when we arrived, I checked"
    opens = bool(tail) and (tail[0].tag == "PRP" or tail[0].word in SUBORDINATORS)
    return opens and not any(token.tag in g.FINITE for token in tail)


def _names_its_doer(opening: list[Token]) -> bool:
    """True of "Petra" in "Petra - fixed the build", which is not about the writer."""
    named = 0 < len(opening) < 4 and all(t.text[0] == "@" or t.text.istitle() for t in opening)
    return named and (opening[0].text[0] == "@" or is_given_name(opening[0].word))


def _is_someone(subject: list[Token]) -> bool:
    return subject[-1].word in g.SUBJECT_PRONOUNS or is_person(subject)
