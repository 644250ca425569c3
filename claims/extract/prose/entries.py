"""Decide what a journal entry records as of its own period, though it names no time.

An entry also holds background, habits, memories and plots, and a wrong date is worse than none.
So a clause is dated only if it reports an occurrence and nothing points to another time.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise

from claims.dating.timing import Logged
from claims.english import lexicon
from claims.english import time_phrases as when
from claims.english import word_classes as g
from claims.english.clause import NOTHING, Clause, head, inner_clause_start, opens_clause
from claims.english.enclosures import opened
from claims.english.tokens import Token
from claims.extract.prose.happenings import is_the_days_news
from claims.extract.prose.speaker import Speaker, is_name, is_person, is_speaker
from claims.extract.prose.tenses import is_future, is_perfect

_OF_LATE = ("lately", "recently", "so far", "since then", "over time")
_AT_FIRST = g.words("originally previously formerly")
_BYGONE = (
    "childhood", "my youth", "decades", "younger",
    "back then", "back when", "at the time", "at that time", "at one point", "one day", "one time",
    "last time", "in the past", "as a child", "as a kid", "as a teenager", "as a boy", "as a girl",
    "as a student", "grew up", "those days", "that day", "that night", "that year", "that time",
    "over the years", "for years", "all my life", "of my life", "in my life", "a while back",
    "long before", "growing up", "in those", "the first time i", "the first time we", "i grew",
    "i once", "we once",
    "my last job", "my old job", "my previous job", "my first job", "my last company",
    "my old company", "my previous company", "my old school",
)  # fmt: skip
# Each is a time of life, unless a capital makes it a place: "at University of Leeds".
_SCHOOLS = g.words("college school university")
_AS_A_STUDENT = ("in college", "in high school", "at university", "in university", "in school")
_DREAM = re.compile(r"(?i)\bdream(?:t|ed|(?=[.:!,]|$| (?:about|that|where|in|i|we|was|last)\b))")
_HABITS = g.words("always usually often sometimes never ever rarely seldom constantly would")
_EVERY = (
    "whenever",
    "regularly",
    "habitually",
    *(f"every {unit}" for unit in ("day", "week", "year", "time", "morning", "night")),
)
_AGES = g.words(
    """child kid young younger little small boy girl teenager teen student baby born school college
    university twenties thirties married living"""
)
_SO_FAR = g.words("before times twice once years since yet long")
_RECALLING = g.words("remember recall reminisce dream")
_TAKING_IN = g.words("read watch listen learn hear")
_WORKS = g.words(
    """book novel film movie episode show series story chapter documentary article podcast
    biography play history memoir"""
)
_LIFE = g.words("bear major raise grow live reside belong own marry divorce")
_SUBJECTS = g.words(
    """physics chemistry biology mathematics maths law medicine history philosophy economics
    engineering literature psychology science architecture music art english"""
)
_NEED_AN_OBJECT = g.words(
    """used sourced extracted derived designed intended located stored generated adapted defined
    described implemented hosted published released"""
)
_ONLY_DESCRIBE = g.words("done written taken seen driven")
_NEED_NO_OBJECT = lexicon.INTRANSITIVE | g.words(
    """meditate exercise journal shower stretch shave nap rest relax code clean tidy bake pray fast
    lift vacuum garden knit paint sketch floss cry procrastinate volunteer commute pack unpack
    release merge push submit deploy"""
)
_GOING_ON = lexicon.LASTING | {"feel", "stay", "think"}
_OF_A_THING = ("in", "from", "for", "by", "as", "on", "at", "with", "of")
# These tell of how things stood or seemed, and not of anything that happened.
_STANDING = g.words(
    """know think want need seem mean believe like love hate wish hope expect suppose assume
    understand tend intend require contain include consist involve matter depend exist lack"""
)


@dataclass(frozen=True, slots=True)
class Background:
    """A sign that a clause tells of another time than its entry's."""

    applies: Callable[[Clause], bool]
    example: str
    lasts: bool = False  # the sentences that follow go on telling of that other time


def _is_long_ago(clause: Clause) -> bool:
    if clause.verb.word == "used" and clause.continues("to") and not clause.passive:
        return True
    if clause.says(*_BYGONE) and not clause.says("past hour", "past few hours", "past two hours"):
        return True
    if clause.says(*_AT_FIRST) and _says_of_itself(clause, _AT_FIRST):
        return True
    if clause.says(*_AS_A_STUDENT) and any(t.text in _SCHOOLS for t in clause.tokens):
        return True
    if clause.says("ago") and not clause.says("hour ago", "hours ago", "minutes ago", "moment ago"):
        # In "Moved into the house that we bought a year ago", only the buying was.
        inner = clause.rest[inner_clause_start(clause.rest) :]
        if not any(token.word.endswith("ago") for token in inner):
            return True
    if not clause.says("when", "while", "as"):
        return False
    tokens = clause.tokens
    return any(
        token.word in ("when", "while", "as")
        and tokens[at + 2].tag == "VBD"
        and _is_a_time_of_life(tokens[at + 3 : at + 6])
        for at, token in enumerate(tokens[:-3])
    )


def _says_of_itself(clause: Clause, adverbs: frozenset[str]) -> bool:
    """False of the adverb in "Tested the pump that I had previously mended"."""
    own = pairwise([*clause.own, NOTHING])
    said = [token for token, after in own if after.tag not in ("VVN", "AJ0")]
    return any(token.word in adverbs for token in clause.front + clause.verbs + said)


def _is_a_time_of_life(said: list[Token]) -> bool:
    """True of what follows "when I was" in "…small", "…12" and "…at Siemens"."""
    at_a_place = said[0].word == "at" and any(map(is_name, said[1:2]))
    return said[0].tag == "CRD" or at_a_place or any(token.word in _AGES for token in said)


def _is_a_memory(clause: Clause) -> bool:
    if clause.verb.lemma == "remind":  # of Lisbon, and not of a stiff neck
        return clause.says("of when", "of the time") or any(map(is_name, clause.after("of")))
    recalls = clause.verb.lemma in _RECALLING and not (clause.negated or clause.continues("to"))
    return recalls or clause.says("a memory of", "the memory of", "a memory from")


def _is_of_late(clause: Clause) -> bool:
    """False of "Rang Sam, who recently moved", where only the move was."""
    if not clause.says(*_OF_LATE):
        return False
    inner = inner_clause_start(clause.rest)
    is_apart = any(map(opens_clause, clause.rest[inner : inner + 1]))
    return not is_apart or replace(clause, rest=clause.rest[:inner]).says(*_OF_LATE)


def _is_a_habit(clause: Clause) -> bool:
    own = clause.front[: inner_clause_start(clause.front)] + clause.verbs
    return any(token.word in _HABITS for token in own) or clause.says(*_EVERY)


def _is_a_life_story(clause: Clause) -> bool:
    verb = clause.verb
    if [token.word for token in clause.front[:2]] in (["as", "a"], ["as", "an"]):
        return any(a.word == "at" and is_name(b) for a, b in pairwise(clause.front))
    if verb.lemma in ("study", "graduate", "intern", "teach") and clause.subject[0].start >= 0:
        thing = clause.object
        return clause.continues("at", "from", "in", "as") or (
            len(thing) == len(clause.own) and head(thing).word in _SUBJECTS
        )
    if verb.lemma == "work":
        return clause.continues("as") or (clause.continues("at", "for") and _at_a_name(clause))
    past = clause.finite.tag in g.PAST
    return past and (verb.word == "born" or verb.lemma in _LIFE) and not clause.object


def _at_a_name(clause: Clause) -> bool:
    return clause.subject[0].start >= 0 and any(map(is_name, clause.after("at", "for")[:1]))


def _is_an_experience(clause: Clause) -> bool:
    if clause.finite.tag in g.PAST or not is_perfect(clause):
        return False
    own = clause.verbs + clause.rest[: inner_clause_start(clause.rest)]
    counted = any(word in _SO_FAR for token in own for word in token.word.split())
    counted = counted or clause.continues("many of")
    return counted or clause.negated or _has_held(clause)


def _has_held(clause: Clause) -> bool:
    verb = clause.verb.lemma
    if verb == "work":
        return not (clause.progressive or clause.continues("on", "out", "through"))
    return verb in ("be", "live", "own", "know", "have", "teach", "love", "like", "use", "stay")


def _is_how_things_were(clause: Clause) -> bool:
    """ "I was lax while I was away" looks back on a stretch. "I read while I waited" does not."""
    was = clause.verb.lemma == "be" and clause.finite.tag in g.PAST
    return was and clause.says("while i was", "while we were", "when i lived", "when i worked")


BACKGROUND = {
    "long ago": Background(_is_long_ago, "When I was small we kept hens.", lasts=True),
    "a memory": Background(
        _is_a_memory,
        "I remembered how we sailed to the island.",
        lasts=True,
    ),
    "a life story": Background(_is_a_life_story, "I studied physics.", lasts=True),
    "of late": Background(_is_of_late, "I recently bought a tent."),
    "a habit": Background(_is_a_habit, "I always walked to the office."),
    "done before": Background(
        lambda clause: clause.finite.tag == "VHD" and is_perfect(clause), "I had already paid."
    ),
    "how things were": Background(_is_how_things_were, "I was lax while I was at my aunt's."),
    "an experience": Background(_is_an_experience, "I have visited Rome twice."),
}


def turns_elsewhen(tokens: list[Token], sentence: str) -> bool:
    """Whether a sentence takes its paragraph off the entry's day, by words that are in no clause.

    "No code yesterday:" does, and so do "Odd dream." and "Set it up (I think it was yesterday)".
    """
    if sentence.rstrip("*_").endswith(":"):
        return any(t.tag == g.TIME and not when.is_around_now(t) for t in tokens[-2:])
    return bool(_DREAM.search(sentence)) or ("(" in sentence and any(map(_is_a_past_aside, tokens)))


def _is_a_past_aside(token: Token) -> bool:
    said = opened([token]) if token.tag == g.ASIDE else []
    redates = any(word.word in ("was", "actually") for word in said)
    return redates and any(word.tag == g.TIME and when.is_behind(word) for word in said)


def note_background(clause: Clause, speaker: Speaker) -> bool:
    """Whether the clause tells of another time. If the story stays there, the speaker notes it."""
    signs = [sign for sign in BACKGROUND.values() if sign.applies(clause)]
    if any(sign.lasts for sign in signs):
        speaker.elsewhen, speaker.story = True, None
    return bool(signs)


def logged_as(clause: Clause, speaker: Speaker) -> Logged | None:
    """How a clause with no time and no sign of background reports an occurrence, if it does.

    "Fixed the tap" is an act, "Lunch with Sam" a fragment, and "The boiler broke" a happening.
    "I knew it" and "It was cold" report none.
    """
    finite, verb = clause.finite, clause.verb
    if clause.label:
        return Logged.TASK
    if clause.jotted:
        return Logged.FRAGMENT
    # "I've been painting the hall" reports work. "I've been taking metformin" is how things stand.
    goes_on = clause.progressive and verb.lemma in _GOING_ON
    could = finite.word == "could" and verb.lemma != "be"  # but not "I couldn't be happier"
    done = finite.tag in g.PAST or could or (is_perfect(clause) and not goes_on)
    pondered = verb.lemma == "think" and clause.continues("about", "of", "through", "a lot about")
    if _hedges_an_act(clause):
        return Logged.ACT
    if not done or is_future(clause) or (verb.lemma in _STANDING and not pondered):
        return None
    if _describes(clause):
        return None
    if is_speaker(clause.subject):
        return Logged.ACT
    return Logged.OTHERS if is_the_days_news(clause, speaker) else None


def _hedges_an_act(clause: Clause) -> bool:
    """True of "I think I found the leak"."""
    said = [token for token in clause.rest[:4] if token.tag not in ("AV0", "CJT")]
    if clause.verb.word != "think" or clause.negated or len(said) < 2 or said[0].word != "i":
        return False
    timed = any(token.tag == g.TIME for token in clause.rest)
    return said[1].tag == "VVD" and said[1].lemma not in _STANDING and not timed


def _describes(clause: Clause) -> bool:
    """ "Used in factories" and "Fully tested" say what a thing is, with no "is"."""
    bare = clause.verb is clause.finite and not clause.object
    alone = all(token.tag == g.ASIDE for token in clause.rest)
    alone = alone and bare and clause.subject[0].start < 0 and not clause.link
    if alone and clause.verb.word.endswith("ed") and clause.verb.lemma not in _NEED_NO_OBJECT:
        return True
    if clause.verb.word in _ONLY_DESCRIBE and clause.subject[0].start < 0 and not clause.object:
        return not clause.continues("with")  # "Written for children", but "Done with the slides"
    return bare and clause.verb.word in _NEED_AN_OBJECT and clause.continues(*_OF_A_THING)


def is_waking(clause: Clause) -> bool:
    """With it, a story of last night has come to this morning."""
    verb = clause.verb.lemma
    return verb == "wake" or (verb == "get" and clause.continues("up", "out of bed"))


def note_retelling(clause: Clause, speaker: Speaker) -> None:
    """After "Finished the novel", "the captain sank the ship" is the plot."""
    takes_in = clause.verb.lemma in _TAKING_IN or clause.continues("reading", "watching")
    named = any(token.lemma in _WORKS for token in clause.tokens if token.tag in g.NOUNS)
    if (takes_in and is_speaker(clause.subject)) or (named and not is_person(clause.object)):
        speaker.retelling = True


def _is_in_passing(clause: Clause, speaker: Speaker) -> bool:
    is_a_reason = not g.REASONS.isdisjoint(clause.link.split())
    return not speaker.looks_back and (is_a_reason or "today" in speaker.text.lower())


def note_time(cue: Token, clause: Clause, speaker: Speaker) -> None:
    """A past time that a clause names is the time of the story that follows."""
    if when.is_around_now(cue):
        speaker.story, speaker.elsewhen = None, False
    elif clause.finite.tag in g.PAST and not (
        when.is_ahead(cue) or when.is_duration(cue) or is_perfect(clause)
    ):
        opens = any(token is cue for token in clause.front)
        near = when.is_short(cue) or (opens and cue.word == "last week")
        # In a text that is also about today, a "yesterday" in passing sets no scene.
        near = near and (opens or not _is_in_passing(clause, speaker))
        speaker.story = cue if near and when.names_days(cue) and "other" not in cue.word else None
        speaker.elsewhen, speaker.story_opened = speaker.story is None, opens
