"""What a sentence says of an act: that it was done, denied, supposed or intended."""

from enum import Enum, auto

from claims.dating.lexicon import word_set
from claims.english import word_classes as g
from claims.query.questions.sentences.clauses import Clause, Parsed
from claims.query.questions.sentences.reading import Sentence
from claims.query.questions.vocabulary import is_among
from claims.sources.turns import Voice


class Stance(Enum):
    TOLD = auto()
    DENIED = auto()
    SUPPOSED = auto()  # a wish, a condition, a question or an open task
    INTENDED = auto()


# By a word beside the verb, or the one that opens its clause.
_OWN = {
    Stance.DENIED: word_set("not n't never didnt couldnt havent dont cant cannot without"),
    Stance.SUPPOSED: word_set(
        """might may maybe would could should must perhaps almost nearly hopefully if unless whether
        than"""
    ),
    Stance.INTENDED: word_set("will 'll wo can shall"),
}
# By the word that it hangs from: "forgot to call", "thought about calling", "a plan to call".
_GOVERNED = {
    Stance.DENIED: word_set("forget refuse unable fail avoid instead skip miss decline yet rather"),
    Stance.SUPPOSED: word_set(
        """want wanna need hope wish dream think consider wonder like try attempt tempt suppose ask
        tell urge advise suggest recommend offer invite idea how whether away close imagine"""
    ),
    Stance.INTENDED: word_set(
        "plan gonna going about mean meant promise wait forward intend aim ready due expect prepare"
    ),
}
_UNREAL = word_set("wish hope dream imagine pretend wonder doubt suppose")
_FORESEEING = word_set("foresee anticipate predict")
_ENTAILING = word_set("manage get start begin keep continue finish stop end able enjoy love spend")
_BOUND_FOR = (["heading", "to"], ["heading", "for"], ["aiming", "for"], ["going", "to"])
_TIMING = word_set("when once until before after")
_NONE = word_set("no nobody neither none nothing without")


def stance_of(sentence: Sentence, clause: Clause, thing: int | None = None) -> Stance:
    """ "I went" tells, "I didn't go" denies, "I might go" supposes, and "I'll go" intends."""
    parsed = sentence.parsed
    if sentence.undone or sentence.asks:
        return Stance.SUPPOSED
    if thing is not None:
        start = parsed.phrase_start(thing)
        if not _NONE.isdisjoint(parsed.words[max(0, start - 1) : start + 1]):
            return Stance.DENIED
    is_order = parsed.tag(clause.verb) in ("VVB", "VVI") and not (clause.subject or clause.before)
    if is_order and clause.link == "or":
        return Stance.SUPPOSED  # "I couldn't stop (or take a picture)"
    if is_order and not sentence.task and not sentence.hits and sentence.turn.voice != Voice.CHAT:
        return Stance.TOLD if parsed.is_past(clause) else Stance.SUPPOSED  # "Buy milk"
    return _stance(parsed, clause)


def _stance(parsed: Parsed, clause: Clause) -> Stance:
    if clause.parent and clause.partner:
        return _stance(parsed, clause.partner)
    beside = {*parsed.spell(clause.group), clause.link}
    if parsed.tag(clause.verb)[:2] in ("VB", "VH", "VD"):  # "wasn't able"
        beside |= {*parsed.spell(clause.rest[:1])} & {"not", "n't", "never"}
    if clause.verb is not None and is_among(parsed.words[clause.verb], _FORESEEING):
        return Stance.INTENDED
    if "'d" in beside and not parsed.is_past(clause):
        return Stance.SUPPOSED
    if not _NONE.isdisjoint(parsed.spell(clause.subject[:1])):
        return Stance.DENIED
    if own := next((stance for stance, words in _OWN.items() if beside & words), None):
        return own
    is_under_way = parsed.tag(clause.verb) == "VVG" and not {"was", "were"}.isdisjoint(beside)
    if is_under_way and parsed.words[clause.verb or 0 :][:2] in _BOUND_FOR:
        return Stance.INTENDED
    if clause.parent or clause.link == "to":
        return _governed(parsed, clause)
    if clause.partner and parsed.tag(clause.verb) not in g.FINITE - {"VVB"} and not clause.group:
        return _stance(parsed, clause.partner)  # "I will go and see"
    before = clause.before
    is_told_of = before and before.verb is not None and clause.link in ("", "that")
    if before and is_told_of and not parsed.spell(before.rest)[1:]:
        word = parsed.words[before.verb or 0]
        if word == "thought" or is_among(word, _UNREAL):
            return Stance.SUPPOSED
    opens = min(clause.subject, default=0)
    is_timed = clause.link in _TIMING or parsed.words[max(0, opens - 2) : opens] == ["next", "time"]
    if is_timed and not parsed.is_past(clause):
        return Stance.INTENDED
    return Stance.TOLD


def _governed(parsed: Parsed, clause: Clause) -> Stance:
    """Of an infinitive or a participle. What a past act was for is taken to have been done."""
    parent, first = clause.parent, clause.tokens[0]
    above = _stance(parsed, parent) if parent else Stance.TOLD
    if clause.antecedent:
        return above
    verb = parsed.words[parent.verb] if parent and parent.verb is not None else ""
    last = parsed.words[first - 1] if first else ""
    is_going_there = verb == "going" and (last != verb or bool(parent and parent.parent))
    governors = [] if is_going_there or clause.link in g.TIME_CONJUNCTIONS else [last, verb]
    if parent and parent.verb is not None and parsed.is_past(parent) and verb == "decided":
        return Stance.DENIED if last == "not" else above
    for stance, words in _GOVERNED.items():
        if any(word in words or is_among(word, words - {"going"}) for word in governors):
            return stance if above is Stance.TOLD or verb == "wait" else above
    if clause.link == "for" and parent and parent.link == "to":
        return Stance.SUPPOSED  # "went to find a bank for opening an account"
    is_infinitive = parsed.tag(clause.verb) in g.INFINITIVES | {"VVB"}
    is_done = (parent and parsed.is_past(parent)) or any(is_among(w, _ENTAILING) for w in governors)
    return Stance.SUPPOSED if is_infinitive and not is_done and above is Stance.TOLD else above
