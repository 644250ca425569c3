"""Find a stored claim's verbs. The tagger proposes; position and agreement decide."""

from collections.abc import Sequence
from dataclasses import dataclass

from claims.dating.timing import Tense
from claims.english import word_classes as g
from claims.english.tagging import can_be, lemma_of
from claims.english.tokens import Token
from claims.extract.backfill import lexicon

NOTHING = Token("", "", "", 0, 0)

_AUXILIARIES = {
    **dict.fromkeys(("am", "is", "are", "was", "were", "be", "been", "being"), "be"),
    **dict.fromkeys(("has", "have", "had"), "have"),
    **dict.fromkeys(("does", "do", "did"), "do"),
}
_MODALS = g.words("will shall must should can could may might would")
_PAST = g.words("was were had did")
_NOT_FINITE = g.words("be been being")
_SURE_SUBJECTS = g.SUBJECT_PRONOUNS | g.words("user assistant owner it who")
_PLURAL_SUBJECTS = g.words("i we they you both")
_BEFORE_A_NOUN = g.DETERMINERS | g.ADJECTIVES | g.PREPOSITIONS | g.words("POS TO0 ORD")
_OBJECT_OPENERS = g.words("AT0 DPS PNP")
_BETWEEN = g.words("not never also still no longer just already first last only finally")


@dataclass(frozen=True, slots=True)
class Verbs:
    """A verb group: `tokens[start:end]`. A claim with no subject may open with a bare "-ing"."""

    start: int
    end: int
    lemma: str
    tense: Tense
    modal: str = ""
    passive: bool = False
    progressive: bool = False
    negated: bool = False


def is_past_form(word: str) -> bool:
    regular = len(word) > 4 and word.endswith("ed") and not word.endswith("eed")
    return regular or can_be(word, "VVD")


def is_participle(token: Token) -> bool:
    if token.tag in ("NP0", g.TIME) or not token.word[0].isalpha():
        return False
    if token.tag in g.PARTICIPLES or token.word == "born":
        return True
    return token.tag not in g.NOUNS and is_past_form(token.word)


def is_gerund(token: Token) -> bool:
    return token.word.endswith("ing") and token.tag != "NP0" and can_be(token.word, "VVG")


def is_adverb(token: Token) -> bool:
    return token.tag in g.ADVERBS or token.word in _BETWEEN


def opens_with_verb(tokens: Sequence[Token], at: int) -> bool:
    """Whether a claim with no subject starts here: "Moved to Lisbon", "Has two cats"."""
    token, after = tokens[at], word_at(tokens, at + 1)
    word = token.word
    if word in _AUXILIARIES or (word in ("will", "must", "should") and after.tag not in g.FINITE):
        return word not in ("be", "being")
    inflected = word.endswith("s") and can_be(word, "VVZ") and after.tag != "PRF"
    if not (is_past_form(word) or word == "born" or is_gerund(token) or inflected):
        return False
    # In "Failed tests block merges" and "Logs are kept", a verb follows the bare noun phrase.
    for index in range(at + 1, len(tokens)):
        if is_finite(tokens, index):
            return False
        other = tokens[index]
        joins = other.tag in g.PREPOSITIONS | {g.TIME} and not is_past_form(word)
        if not (other.tag in g.NOUNS | g.ADJECTIVES or joins):
            break
    return True


def is_finite(tokens: Sequence[Token], at: int) -> bool:
    """Whether the word is a finite verb whose subject stands before it."""
    token, before, after = tokens[at], word_before(tokens, at), word_at(tokens, at + 1)
    word = token.word
    if token.tag in ("NP0", g.TIME, "POS") or not word[0].isalpha() or before.tag == "TO0":
        return False
    if word in _AUXILIARIES:
        return word not in _NOT_FINITE and token.tag not in g.INFINITIVES
    if word in _MODALS:
        return before.tag not in _BEFORE_A_NOUN
    if before.tag in _BEFORE_A_NOUN and before.word not in ("that", "this", "both"):
        return False
    if is_adverb(token) or token.tag in g.PREPOSITIONS:
        return False
    if before.word in _SURE_SUBJECTS or before.tag == "NP0":
        if is_past_form(word):
            return before.tag != "NP0" or after.word != "by"
        if word.endswith("s") and can_be(word, "VVZ") and before.word != "it":
            named = before.tag == "NP0" or before.word == "user"
            return not named or token.tag == "VVZ" or _heads_a_predicate(tokens, at)
    if token.tag == "NN2":
        return before.lemma in lexicon.DOCUMENTS and word[:-1] in lexicon.COVERING
    if token.tag == "VVN" and token.lemma in ("happen", "occur"):
        return before.tag in g.NOUNS  # these have no passive
    if token.tag == "VVB":
        return before.tag in ("NN2", "NN0") or before.word in _PLURAL_SUBJECTS
    return token.tag in g.FINITE


def _heads_a_predicate(tokens: Sequence[Token], at: int) -> bool:
    """True of "User plans to…", and false of "the Acme reports were…"."""
    lead = word_at(tokens, at - 2)
    in_phrase = lead.tag in _BEFORE_A_NOUN | g.VERBS and tokens[at - 1].word != "user"
    return not in_phrase and word_at(tokens, at + 1).tag not in g.FINITE | {"PUN", ""}


def continues_with_verb(tokens: Sequence[Token], at: int) -> bool:
    """After "and": whether this is a second verb of the same subject, and no noun or adjective."""
    token, after = tokens[at], word_at(tokens, at + 1)
    word = token.word
    if token.tag in ("NP0", g.TIME) or not word[0].isalpha():
        return False
    if word in _AUXILIARIES or word in _MODALS or token.tag in ("VVD", "VVZ"):
        return True
    if is_past_form(word):
        return after.tag not in g.NOUNS - {"NP0"} or token.tag not in g.NOUNS | g.ADJECTIVES
    takes_more = after.tag in _OBJECT_OPENERS | {"TO0"} or is_adverb(tokens[at - 1])
    return word.endswith("s") and can_be(word, "VVZ") and takes_more


def verb_group(tokens: Sequence[Token], start: int) -> Verbs:
    chain, at = [start], start
    while tokens[at].word in _AUXILIARIES or tokens[at].word in _MODALS:
        ahead = at + 1
        while is_adverb(word_at(tokens, ahead)):
            ahead += 1
        if ahead >= len(tokens) or not _follows(tokens[at].word, tokens, ahead):
            break
        chain.append(at := ahead)
    said = [tokens[index].word for index in chain]
    first, main = said[0], said[-1]
    after_be = len(said) > 1 and _AUXILIARIES.get(said[-2]) == "be"
    progressive = main.endswith("ing") and (after_be or len(said) == 1)
    around = tokens[max(start - 2, 0) : at + 1 + (main in _AUXILIARIES)]
    return Verbs(
        start,
        at + 1,
        _lemma(main),
        _tense(first, len(said) > 1),
        first if first in _MODALS else "",
        passive=after_be and not progressive,
        progressive=progressive,
        negated=any(token.word in ("not", "never", "longer") for token in around),
    )


def _follows(auxiliary: str, tokens: Sequence[Token], at: int) -> bool:
    token, kind = tokens[at], _AUXILIARIES.get(auxiliary)
    if kind == "be":
        return token.word == "being" or is_participle(token) or is_gerund(token)
    if kind == "have":
        return token.word in ("been", "had") or is_participle(token) or token.tag in g.VERBS
    return token.tag in g.VERBS or kind is None or tokens[at - 1].word == "not"


def _tense(first: str, has_more: bool) -> Tense:
    if first in _MODALS:
        return Tense.FUTURE if first in ("will", "shall") else Tense.PRESENT
    if first == "been" or (_AUXILIARIES.get(first) == "have" and has_more and first != "had"):
        return Tense.PERFECT
    if first in _AUXILIARIES:
        return Tense.PAST if first in _PAST else Tense.PRESENT
    return Tense.PAST if is_past_form(first) or first == "born" else Tense.PRESENT


def _lemma(word: str) -> str:
    if word in _AUXILIARIES:
        return _AUXILIARIES[word]
    for ending, tag in (("ing", "VVG"), ("s", "VVZ")):
        if word.endswith(ending):
            return lemma_of(word, tag)
    return lemma_of(word, "VVD" if is_past_form(word) else "VVN")


def word_at(tokens: Sequence[Token], at: int) -> Token:
    return tokens[at] if 0 <= at < len(tokens) else NOTHING


def word_before(tokens: Sequence[Token], at: int) -> Token:
    """The nearest that is no adverb."""
    return next((t for t in reversed(tokens[:at]) if not is_adverb(t)), NOTHING)
