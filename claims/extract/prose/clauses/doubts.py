"""The cuts that are not made in a note, whose writer leaves words out and runs lists together."""

from claims.english import lexicon
from claims.english import word_classes as g
from claims.english.clause import NOTHING
from claims.english.given_names import is_given_name
from claims.english.parsing import (
    JOINERS,
    SUBORDINATORS,
    parse_clause,
)
from claims.english.tokens import Token
from claims.extract.prose.clauses.fillers import trim
from claims.extract.prose.speaker import is_person


def is_doubtful(
    before: list[Token], link: list[Token], after: list[Token], verb: Token | None
) -> bool:
    """Whether a cut might fall inside a list or a phrase: "went to Jo and | Al's and watched TV".

    It is safe before a pronoun or a time, at a strong mark, and between two verbs of one person.
    """
    joiners = {token.word for token in link}
    first = next((token for token in after if token.tag not in g.ADVERBS), NOTHING)
    if before[-1].tag in g.PREPOSITIONS and ":" in joiners:
        return True
    if before[-1].word in ("e.g", "e.g.") or (
        joiners == {"and"}
        and before[-1].tag == first.tag == g.TIME
        and not any(t.tag in g.FINITE for t in after)
    ):
        return True
    if joiners == {","} and [t.word for t in before[:2]] in (["every", "time"], ["each", "time"]):
        return True
    if before[-1] is verb and joiners <= {",", ":"} and first.tag not in g.VERBS:
        return verb.lemma not in lexicon.INTRANSITIVE  # "I suggested, a fix could be…"
    if first.tag in ("PNP", "EX0", g.TIME) or first.word in SUBORDINATORS:
        return False
    if before[-1].tag in g.ADJECTIVES and len(before) > 1 and before[-2].tag in g.DETERMINERS:
        return not joiners - {"and", ","}  # "learned the basic, most used commands"
    if before[-1] is verb and joiners == {"and"} and first.tag in g.VERBS:
        return True  # "Finished and sent the slides"
    if first.tag in g.VERBS and verb is None:
        return _names_its_doer(trim(before))
    if first.tag in g.VERBS:
        subject = parse_clause(trim(before)).subject
        done_to = first.word.endswith("ed") and [t.word for t in after[1:2]] == ["by"]
        alone = len(trim(after)) == 1 or (
            joiners == {","} and [t.word for t in after[1:2]] == [","]
        )
        return done_to or alone or (bool(subject) and not _is_someone(subject))
    if joiners - {"and", ","}:
        return False
    reach = next((at for at, token in enumerate(after) if token.word in JOINERS), len(after))
    if any(token.tag == g.TIME for token in after[:reach]):
        return False
    listed = any(token.word == "," for token in before[-6:])
    opens_phrase = first.tag in ("AT0", "DPS", "DT0")
    return verb is None or listed or not (opens_phrase or (len(joiners) > 1 and first.tag == "NP0"))


def _names_its_doer(opening: list[Token]) -> bool:
    """True of "Petra" in "Petra - fixed the build", which is not about the writer."""
    named = 0 < len(opening) < 4 and all(t.text[0] == "@" or t.text.istitle() for t in opening)
    return named and (opening[0].text[0] == "@" or is_given_name(opening[0].word))


def _is_someone(subject: list[Token]) -> bool:
    return subject[-1].word in g.SUBJECT_PRONOUNS or is_person(subject)
