"""What every slot rule gives, and the tests of a phrase that they share."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from claims.english import lexicon
from claims.english.clause import Clause, head, made
from claims.english.tagging import is_known
from claims.english.tokens import Token
from claims.extract.prose.speaker import Speaker, holder_of, is_name
from claims.extract.statement import Lapse, SlotName

Phrase = list[Token]

_PRODUCT_ENDINGS = ("mail", "ify", "db", "js", "sql", "hub", "cloud", "base", "ware", "ops")


@dataclass(frozen=True, slots=True)
class Filling:
    slot: str
    value: Phrase
    wording: Phrase  # the state as a sentence of its own
    holder: str
    lapse: Lapse = Lapse.NEVER


@dataclass(frozen=True, slots=True)
class SlotRule:
    name: str
    verbs: frozenset[str]
    find: Callable[[Clause, Speaker], Iterator[Filling]]
    example: str


def is_named(phrase: Phrase) -> bool:
    """Whether it is a proper name. In lower-case chat, a bare word the tagger never met is one."""
    if phrase and phrase[0].word == "the":
        return len(phrase) > 1 and all(is_name(t) or t.word == "of" for t in phrase[1:])
    return (
        bool(phrase)
        and phrase[0].tag != "CRD"
        and (is_name(phrase[0]) or not is_known(phrase[0].word))
        and (is_name(head(phrase)) or not is_known(head(phrase).word))
    )


def is_tool(phrase: Phrase) -> bool:
    return any(
        token.word in lexicon.TECHNOLOGY
        or token.word.endswith(_PRODUCT_ENDINGS)
        or not token.text.replace("&", "and")
        .replace("-", "")
        .replace("'", "")
        .removesuffix(".")
        .isalpha()
        for token in phrase
        if token.tag not in ("POS", "CRD", "PUN")
    )


def state_of(clause: Clause, speaker: Speaker, slot: str, saying: str, value: Phrase) -> Filling:
    """The state of the clause's subject. `saying` is its verb, as after "they"."""
    subject = clause.subject
    verb, *others = saying.split()
    plural = (
        any(t.word in ("i", "we", "they", "and") for t in subject) or head(subject).tag == "NN2"
    )
    if verb == "are":
        alone = [token.word for token in subject] == ["i"]
        form = made("am" if alone else "are", "VBB", "be") if plural else made("is", "VBZ", "be")
    else:
        form = made(verb, "VVB") if plural else made(verb + "s", "VVZ", verb)
    wording = [*subject, form, *(made(word, "PRP") for word in others), *value]
    away = slot in (SlotName.LODGING, SlotName.WHEREABOUTS)
    lapse = Lapse.WHEREABOUTS if away else Lapse.NEVER
    return Filling(slot, value, wording, holder_of(clause, speaker), lapse)
