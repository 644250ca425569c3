"""Write a clause out in the third person, or quote it where that is not safe.

Only first-person pronouns change, and the one verb that follows each "I". So "I drive my sister
to work" is "The user drives their sister to work", and nothing else in a sentence can be bent.
"""

from itertools import pairwise

from claims.english import lexicon
from claims.english import word_classes as g
from claims.english.clause import NOTHING
from claims.english.enclosures import Enclosure
from claims.english.tagging import can_be, is_known
from claims.english.tokens import Token
from claims.extract.prose.speaker import Speaker, is_name
from claims.sources.turns import Voice

_SINGULAR = {"am": "is", "are": "is", "have": "has", "do": "does", "go": "goes"}
_PLURAL = {"am": "are", "was": "were"}
_LATER = {
    "i": "they", "we": "they", "me": "them", "us": "them", "my": "their", "our": "their",
    "mine": "theirs", "ours": "theirs", "myself": "themselves", "ourselves": "themselves",
}  # fmt: skip
_THIRD = frozenset(_LATER.values())
_OURS = g.words("we us our ours ourselves")
_BARE_VERBS = g.words("VVB VBB VHB VDB")
_CLOSERS = frozenset(",.;:!?)]”%")
_NUMBERED = g.words("phase part type war stage class chapter volume")  # "Phase I"
_INSERTED = g.words("think guess suppose mean believe reckon know hope")
_MOST_PRONOUNS = 4
_LONGEST = 40  # words and marks


def write(tokens: list[Token], speaker: Speaker) -> str:
    """A sentence. A token with no place in the speaker's own sentence is a supplied word."""
    tokens = _tidy(tokens)
    spelt = _reworded(tokens, speaker)
    if spelt is None:
        return quoted(tokens, speaker)
    sentence = _joined(tokens, spelt)
    if sentence.partition(" ")[0].replace("'", "").rstrip(",").isalpha() and sentence[:2].islower():
        sentence = sentence[0].upper() + sentence[1:]
    return sentence if sentence.endswith((".", '."', '!"', '?"', ".”", ".’")) else sentence + "."


def quoted(tokens: list[Token], speaker: Speaker) -> str:
    said = _tidy([token for token in tokens if token.start >= 0 or token.word not in _LATER])
    verb = "wrote" if speaker.voice in (Voice.JOURNAL, Voice.MEMORY) else "said"
    return f"{speaker.name or 'The user'} {verb}: “{_joined(said, [t.text for t in said])}”"


def is_quoted(text: str) -> bool:
    return text.endswith("”") and (" wrote: “" in text or " said: “" in text)


def phrase(tokens: list[Token], speaker: Speaker) -> str:
    tokens = _tidy(tokens)
    return _joined(tokens, _reworded(tokens, speaker) or [token.text for token in tokens])


def third_person(verb: str) -> str:
    if verb in _SINGULAR:
        return _SINGULAR[verb]
    if verb.endswith(("s", "x", "z", "ch", "sh", "o")):
        return verb + "es"
    return verb[:-1] + "ies" if verb[-1:] == "y" and verb[-2:-1] not in "aeiou" else verb + "s"


def _tidy(tokens: list[Token]) -> list[Token]:
    """Open the asides, and drop the marks that a removed time phrase left stranded."""
    kept: list[Token] = []
    for token, after in pairwise([*tokens, NOTHING]):
        is_a_sign = after.tag == "CRD" and token.end == after.start  # "-2"
        if isinstance(token, Enclosure) and token.tag == g.ASIDE:
            kept += token.inner
        elif (
            token.tag != "PUN"
            or is_a_sign
            or (kept and not (kept[-1].text == "," and token.text in ",;-–—"))
        ):
            kept.append(token)
    while kept and kept[-1].tag == "PUN" and kept[-1].text not in "'’%$}>":
        kept.pop()
    return kept


def _joined(tokens: list[Token], spelt: list[str]) -> str:
    parts = []
    before = NOTHING
    for token, text in zip(tokens, spelt, strict=True):
        if 0 < before.end == token.start - 1 and token.tag != "POS":
            parts.append(" " + text)
            before = token
            continue
        # "I'm" is written apart once it is "the user is".
        parted = before.word in _LATER and text != token.text and token.tag in g.VERBS
        touching = token.start == before.end >= 0 and not parted
        if text[0] in "'’" and token.tag in g.VERBS and not touching:
            text = token.word  # the "'s" of "she's", once "she" is "Ana"
        closes = token.text in _CLOSERS or token.tag == "POS"
        parts.append(text if touching or closes or before is NOTHING else " " + text)
        before = token
    return "".join(parts).replace("\n", " ")  # a quotation is one token, and may be wrapped


def _reworded(tokens: list[Token], speaker: Speaker) -> list[str] | None:
    """Each token's spelling in the third person. None if a verb's agreement cannot be trusted."""
    spelt = [token.text for token in tokens]
    for index, token in enumerate(tokens[1:], 1):
        opened = token.start == 0 or (index == 1 and tokens[0].start < 0 and token.tag == "AV0")
        if opened and (token.start or not is_name(token)) and token.text[1:].islower():
            spelt[index] = token.text.lower()  # it opened the sentence, and no longer does
    mine = [at for at, t in enumerate(tokens) if t.word in _LATER and _is_first_person(tokens, at)]
    if len(mine) > 1 and _would_confuse(tokens, mine):
        return None
    if speaker.voice is Voice.JOURNAL and not speaker.stored and _names_a_user(tokens, mine):
        return None
    if speaker.voice is Voice.JOURNAL and (
        _may_mean_anyone(tokens, mine) or _changes_person(tokens, mine)
    ):
        return None
    if mine and any(token.tag == "PUQ" for token in tokens):
        return None  # a quotation that opens or closes in another sentence
    for index in mine:
        word, joint = tokens[index].word, _is_joint(tokens, index)
        named = index == mine[0] or joint
        if word in ("us", "we") and index and tokens[index - 1].word in ("let", "of") and named:
            return None  # "let's", "the four of us"
        if named and word.endswith(("self", "selves")):
            return None  # "still promising myself…" has no subject for it to go with
        spelt[index] = _named(word, speaker) if named else _LATER[word]
        singular = named and not joint and (word == "i" or speaker.voice is Voice.CODING)
        if word in ("i", "we") and not _agree(tokens, spelt, index, singular):
            return None
    return spelt


def _is_first_person(tokens: list[Token], index: int) -> bool:
    token, before = tokens[index], tokens[index - 1] if index else NOTHING
    if token.text in ("US", "ME"):
        return False
    if (
        token.word != "i"
        and token.text.istitle()
        and before.text.istitle()
        and before.start
        and before.tag != g.TIME
    ):
        return False  # in a title
    if token.word == "mine":
        return before.tag not in g.DETERMINERS | {"AJ0", "NN1"}
    following = next((t for t in tokens[index + 1 :] if t.tag not in g.ADVERBS), NOTHING)
    numeral = before.text.istitle() and before.start and following.tag not in g.FINITE
    return not (token.word == "i" and (numeral or (before.word in _NUMBERED and before.start)))


def _would_confuse(tokens: list[Token], mine: list[int]) -> bool:
    """Whether a reader would lose track of who "they" are, or take "…I think" for theirs."""
    if len(mine) > _MOST_PRONOUNS or len(tokens) > _LONGEST:
        return True
    inserted = any(t.word in _INSERTED for at in mine[1:] for t in tokens[at + 1 : at + 2])
    return inserted or any(token.word in _THIRD for token in tokens)


def _may_mean_anyone(tokens: list[Token], mine: list[int]) -> bool:
    """In study notes, "we can call the function" and "it lets us sort" are about no one."""
    plural = any(tokens[index].word in ("we", "us", "our") for index in mine)
    finite = next((token for token in tokens if token.tag in g.FINITE), NOTHING)
    general = finite.tag in ("VVB", "VVZ", "VBZ", "VDB", "VDZ") or finite.word in ("can", "must")
    shared = len(mine) > 1 and tokens[mine[0]].word in ("us", "our")  # no "we" for "they" to mean
    return shared or (plural and general and finite.start >= 0)


def _changes_person(tokens: list[Token], mine: list[int]) -> bool:
    """Whether "they" would have to stand for another than the one who was named before it.

    So it would in "I rang Sam and we agreed", and in "My dad rang and I left".
    """
    if len({tokens[at].word in _OURS for at in mine}) > 1:
        return True
    subject = next((at for at in mine if tokens[at].word == "i"), 0)
    rivals = any(t.tag == "NN2" or t.lemma in lexicon.PEOPLE for t in tokens[:subject])
    return rivals and subject != mine[0]


def _names_a_user(tokens: list[Token], mine: list[int]) -> bool:
    """In "I showed the user an error", "the user" would read as the owner."""
    users = [at for at, token in enumerate(tokens) if token.word in ("user", "users")]
    return any(
        tokens[at - 1].word in ("the", "our", "my") and (at > 1 or mine) for at in users if at
    )


def _is_joint(tokens: list[Token], index: int) -> bool:
    """True of the "I" of "Sam and I"."""
    if tokens[index].word != "i" or index < 2 or tokens[index - 1].word not in ("and", "&"):
        return False
    alone = [token.word for token in tokens[index + 1 : index + 2]] == ["am"]
    return not (alone or any(token.tag in g.FINITE for token in tokens[:index]))


def _named(word: str, speaker: Speaker) -> str:
    label = speaker.label
    if word in ("my", "our", "mine", "ours"):
        return f"{label}'s"
    # In a coding session "we" is the owner with the agent.
    several = word in ("we", "us") and speaker.voice is not Voice.CODING
    return f"{label} and others" if several else label


def _agree(tokens: list[Token], spelt: list[str], subject: int, singular: bool) -> bool:
    """Make the verb after a pronoun agree with its new subject. False if that is not safe."""
    after = range(subject + 1, len(tokens))
    at = next((i for i in after if tokens[i].tag not in g.ADVERBS_AND_TIMES), None)
    if at is None or tokens[at].tag not in g.FINITE:
        return False
    verb = tokens[at]
    if verb.start == tokens[subject].end >= 0:
        spelt[at] = verb.word  # "'m", "'ll"
    if not singular:
        spelt[at] = _PLURAL.get(verb.word, spelt[at])
        return not any(t.word in _PLURAL for t in _further_verbs(tokens[at + 1 :]))
    if verb.tag in _BARE_VERBS:
        known = (
            verb.text.islower()
            and is_known(verb.word)
            and (can_be(verb.word, "VVB") or can_be(verb.word, "VVI"))
        )
        hedges = [t.word for t in tokens[at : at + 2]] in (["sort", "of"], ["kind", "of"])
        if hedges or (verb.tag == "VVB" and not known):
            return False
        spelt[at] = third_person(verb.word)
    return not any(
        token.tag in _BARE_VERBS or (verb.tag == "VVB" and can_be(token.word, "VVB"))
        for token in _further_verbs(tokens[at + 1 :])
    )


def _further_verbs(rest: list[Token]) -> list[Token]:
    """The words that may be more verbs of the same subject: "work" in "…in Leeds and work here"."""
    found, joined = [], False
    for token in rest:
        if token.word in g.SUBJECT_PRONOUNS:
            break
        if joined and token.tag not in g.ADVERBS | {"CJC"}:
            found.append(token)
        joined = token.tag == "CJC" or token.word == "," or (joined and token.tag in g.ADVERBS)
    return found
