"""Write a clause out as a third-person sentence."""

from claims.english import lexicon
from claims.english import word_classes as g
from claims.english.clause import NOTHING, made
from claims.english.tokens import Token, is_respelt
from claims.extract.prose.speaker import Speaker, is_name
from claims.sources.turns import Voice

_SINGULAR = {"am": "is", "are": "is", "have": "has", "do": "does", "were": "was", "go": "goes"}
_PLURAL = {"am": "are", "was": "were"}
_LATER = {
    "i": "they", "we": "they", "me": "them", "us": "them", "my": "their", "our": "their",
    "mine": "theirs", "ours": "theirs", "myself": "themselves", "ourselves": "themselves",
}  # fmt: skip
_CLOSERS = frozenset(",.;:!?)]”%")
# With one of these in the clause, "we" are colleagues.
_SHOP_TALK = (lexicon.TECHNOLOGY - g.words("done go main master swift spotify zoom")) | g.words(
    """deployed shipped launched released merged migrated hired outage sprint standup retro repo api
    customer customers client clients backend frontend database roadmap rollout postmortem"""
)
_DROPPED = g.words("lol haha lmao btw tbh omg")


def third_person(verb: str) -> str:
    if verb in _SINGULAR:
        return _SINGULAR[verb]
    if verb.endswith(("s", "x", "z", "ch", "sh")):
        return verb + "es"
    return verb[:-1] + "ies" if verb[-1:] == "y" and verb[-2:-1] not in "aeiou" else verb + "s"


def write(tokens: list[Token], speaker: Speaker) -> str:
    sentence = phrase(tokens, speaker)
    if sentence.partition(" ")[0].replace("'", "").rstrip(",").isalpha() and sentence[:2].islower():
        sentence = sentence[0].upper() + sentence[1:]
    return sentence if sentence.endswith((".", '."', '!"', '?"', ".”")) else sentence + "."


def phrase(tokens: list[Token], speaker: Speaker) -> str:
    tokens = _tidy(_speaker_first(tokens))
    spelt = _change_person(tokens, speaker)
    parts, quoted = [], False
    for index, (token, text) in enumerate(zip(tokens, spelt, strict=True)):
        before = tokens[index - 1] if index else NOTHING
        touching = token.start == before.end >= 0 and not (is_respelt(token) or is_respelt(before))
        closes = token.text in _CLOSERS or token.tag == "POS" or (token.text == '"' and quoted)
        opened = before.tag == "PUL" or before.text == "“" or (before.text == '"' and quoted)
        fused = token.word == "not" and before.word == "can"
        quoted ^= token.text == '"'
        parts.append(text if touching or closes or opened or fused or not index else " " + text)
    return "".join(parts)


def _speaker_first(tokens: list[Token]) -> list[Token]:
    """Turn "my wife and I" round, so that the sentence names the speaker before "their"."""
    start = next((i for i, token in enumerate(tokens[:5]) if token.word == "my"), len(tokens))
    if any(token.tag in g.VERBS for token in tokens[:start]):
        return tokens
    for index, token in enumerate(tokens[start : start + 7], start):
        if token.tag in g.VERBS:
            break
        if token.word == "i" and tokens[index - 1].word == "and":
            turned = [made("me", "PNP"), tokens[index - 1], *tokens[start : index - 1]]
            return [*tokens[:start], *turned, *tokens[index + 1 :]]
    return tokens


def _tidy(tokens: list[Token]) -> list[Token]:
    """Drop emoji, emphasis marks, and the marks that a removed phrase left stranded."""
    kept: list[Token] = []
    for token in tokens:
        mark = token.tag == "PUN"
        if token.word in _DROPPED or (mark and (token.text == "*" or token.text > "\u2190")):
            continue
        if token.tag == "PUR" and kept and kept[-1].tag == "PUL":
            kept.pop()
        elif not (mark and (not kept or (kept[-1].text == "," and token.text in ",;-–—"))):
            kept.append(token)
    while kept and (kept[-1].tag == "PUN" and kept[-1].text not in "'’"):
        kept.pop()
    return kept


def _change_person(tokens: list[Token], speaker: Speaker) -> list[str]:
    spelt: list[str] = []
    named, quoted = False, False
    team = not speaker.party and any(token.word in _SHOP_TALK for token in tokens)
    agreement = ""  # what the coming present-tense verbs must agree with
    relative = False  # "the shoes I bought": only one verb is the speaker's
    for index, token in enumerate(tokens):
        word = token.word
        text = word if is_respelt(token) else token.text
        before = tokens[index - 1] if index else NOTHING
        if index and token.start == 0 and not is_name(token) and text[1:].islower():
            text = text[0].lower() + text[1:]
        if token.tag == "PUQ":
            quoted = not quoted
        elif quoted:
            text = token.text if not is_respelt(token) else text
        elif word in _LATER and token.text != "US" and not _is_numeral(token, before, index):
            plain = named or word.endswith(("self", "selves"))
            text = _LATER[word] if plain else _first_mention(word, speaker, team)
            if word in ("i", "we"):
                alone = word == "i" or speaker.voice is Voice.CODING or team
                joint = before.word == "and" and not any(t.tag in g.VERBS for t in tokens[:index])
                agreement = "singular" if alone and not named and not joint else "plural"
                relative = before.tag in g.NOUNS and tokens[0].tag in g.DETERMINERS
            named = True
        elif word in ("you", "your", "yours", "yourself"):
            text, agreement = _listener(token, tokens[index + 1 : index + 3], speaker, agreement)
        elif word == "user" and not index:
            text = "the user"
        elif token.tag in g.FINITE and agreement:
            text, agreement = _agree(token, text, before, agreement), "" if relative else agreement
        elif word in ("they", "that") or (_can_be_subject(token) and _has_own_verb(tokens, index)):
            agreement = ""
        spelt.append(text)
    return spelt


def _is_numeral(token: Token, before: Token, index: int) -> bool:
    return token.word == "i" and before.word in ("phase", "part", "type", "war", "stage", "level")


def _can_be_subject(token: Token) -> bool:
    return token.tag in g.NOUNS or token.word in ("it", "he", "she", "this", "there", "which")


def _has_own_verb(tokens: list[Token], index: int) -> bool:
    following = next((t for t in tokens[index + 1 : index + 4] if t.tag not in g.ADVERBS), NOTHING)
    return following.tag in g.FINITE or following.word in ("who", "which")


def _first_mention(word: str, speaker: Speaker, team: bool) -> str:
    label = speaker.label
    if word in ("my", "our", "mine", "ours"):
        return f"{label}'s"
    # In a coding session "we" is the owner with the agent, or with a team that goes unnamed.
    if word not in ("we", "us") or speaker.voice is Voice.CODING:
        return label
    if team:
        return f"{label}'s team"
    party = " ".join(_LATER.get(token.word, token.text) for token in speaker.party)
    return f"{label} and {party or 'others'}"


def _listener(
    token: Token, following: list[Token], speaker: Speaker, agreement: str
) -> tuple[str, str]:
    name = speaker.listener or (
        "the assistant" if speaker.voice is Voice.CODING else "the listener"
    )
    if token.word in ("your", "yours"):
        return f"{name}'s", agreement
    if token.word == "yourself":
        return "themselves", agreement
    return name, "singular" if any(t.tag in g.FINITE for t in following) else agreement


def _agree(token: Token, text: str, before: Token, agreement: str) -> str:
    if agreement == "plural":
        return _PLURAL.get(token.word, text)
    if token.tag in ("VVB", "VBB", "VHB", "VDB") or token.word == "were":
        return third_person(token.word) if before.tag != "VM0" else text
    return text
