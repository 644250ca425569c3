"""The lemmas by which an ending finds the state or plan that it closes."""

from functools import lru_cache

from claims.english import lexicon
from claims.english import word_classes as g
from claims.english.clause import Clause, head
from claims.english.tagging import can_be, lemma_of
from claims.english.tokens import Token
from claims.extract.prose.speaker import is_name, is_person

SYNONYMS = {
    "fly": "flight", "holiday": "trip", "vacation": "trip", "travel": "trip", "apartment": "flat",
    "bicycle": "bike", "postgresql": "postgres", "mongo": "mongodb", "subscribe": "subscription",
    "cigarette": "smoke", "smoker": "smoke", "ill": "sick", "unwell": "sick", "illness": "sick",
    "influenza": "flu", "allergy": "allergic", "meeting": "meet", "gig": "concert",
    "employment": "job", "veggie": "vegetarian",
}  # fmt: skip
_JOURNEYS = lexicon.TRAVELLING | {"flight"}
_LIGHT = g.words(
    "be have do get go take use make keep pay see play eat drink attend thing user lot new"
)
# Dropped from an ending when something more telling is named: "my gym membership".
_GENERAL = g.words(
    """membership subscription appointment plan account service course lesson class job booking
    reservation ticket order tablet pill medication inc ltd corp co company"""
)


def term(token: Token) -> str:
    """One spelling for a word's forms, whichever way the tagger read it."""
    return _term(token.lemma)


@lru_cache(maxsize=50_000)
def _term(word: str) -> str:
    if word in SYNONYMS:
        return SYNONYMS[word]
    if word.endswith("ing") and can_be(word, "VVG"):
        word = lemma_of(word, "VVG")
    word = word.strip("`")
    word = word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith("ss") else word
    return SYNONYMS.get(word, word)


def _is_content(token: Token) -> bool:
    return token.tag in g.NOUNS_AND_ADJECTIVES or token.tag[:2] == "VV" or is_name(token)


def terms_of(tokens: list[Token]) -> tuple[str, ...]:
    found = [_term(token.lemma) for token in tokens if _is_content(token)]
    return tuple(dict.fromkeys([word for word in found if word not in _LIGHT]))


def state_terms(clause: Clause) -> tuple[str, ...]:
    """The main clause's content words. A journey is a trip, whatever its verb."""
    tokens = clause.verbs + clause.own + ([] if is_person(clause.subject) else clause.subject)
    found = terms_of(tokens)
    lemmas = {token.lemma for token in tokens}
    journey = lemmas & _JOURNEYS and any(map(is_name, clause.rest))
    if clause.verb.lemma == "run" and clause.continues("a", "an", "the", "my", "our"):
        found = tuple(word for word in found if word != "run")  # a shop, not a race
    implied = ["trip"] * bool(journey) + ["sick"] * bool(lemmas & lexicon.BUGS)
    return tuple(dict.fromkeys([*found, *implied]))


def ending_terms(phrase: list[Token], more: list[Token] | None = None) -> tuple[str, ...]:
    """The fewest words that tell this thing from others: a name, else the nouns."""
    names = [token for token in phrase if is_name(token) and token.word not in _GENERAL]
    noun = head(phrase)
    if names and (is_name(noun) or noun.lemma in _GENERAL):
        telling = [token for token in names if token.word not in ("new", "north", "south", "st.")]
        return terms_of((telling or names)[:1])
    cut = next((i for i, token in enumerate(phrase) if token.word == "of"), 0)
    if noun.lemma in _GENERAL and cut:
        return ending_terms(phrase[cut + 1 :])
    nouns = [t for t in phrase if t.tag in g.NOUNS | {"VVG"} or t.word in ("old", "other")]
    found = terms_of((nouns or phrase) + [token for token in more or [] if is_name(token)][:1])
    return tuple(word for word in found if word not in _GENERAL) or found
