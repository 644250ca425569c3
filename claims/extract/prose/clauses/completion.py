"""Read what notes and chat leave out: the subject of "Sold the bike", the verb of a fragment.

What is supplied here serves to find tense, slots and endings. Of it only "I" reaches the claim's
text, and only before a verb that is surely active."""

from itertools import pairwise

from claims.english import lexicon
from claims.english import time_phrases as when
from claims.english import word_classes as g
from claims.english.clause import (
    NOTHING,
    Clause,
    head,
    inner_clause_start,
    made,
    opens_clause,
)
from claims.english.coding_verbs import COMMON_VERBS, WORK_VERBS
from claims.english.tagging import can_be
from claims.english.tokens import Token
from claims.extract.prose.clauses.fragments import complete_fragment
from claims.extract.prose.clauses.openings import FEELINGS
from claims.extract.prose.speaker import Speaker
from claims.sources.turns import Voice

_UNSAID_I = g.words("feel need have am live work want plan hope")
_ONLY_PARTICIPLES = g.words("been done begun gone seen taken eaten written driven flown")
# These open a phrase that describes something else: "Based on the survey", "Related to this".
_DESCRIBING = g.words(
    """based related inspired compared given according depending regarding following including
    assuming considering speaking something nothing everything anything during interesting amazing
    morning evening having being"""
)
# What a log's "-ing" lines are about. Others are as often topics: "Scaling a team".
_DOING = g.words(
    """work meet debug read write fix try play watch review test pair set learn study continue start
    finish investigate look figure add refactor clean cook talk chat call visit listen prepare draft
    practise practice walk run help catch research explore update implement edit do go make
    travel pack shop sort tidy paint draw code eat drink hack experiment mess tinker attend wait
    think"""
)
_GOES_BY = g.words("stop come go drop walk drive finish")
_AT_SOMETHING = ("at", "into", "for", "through", "over", "up", "off", "on", "in", "down")
_BARE_NOUNS = g.NOUNS_AND_ADJECTIVES | {"VVB", "VVZ"}
_SELDOM_DESCRIBE = (
    COMMON_VERBS
    | lexicon.TRANSITIVE
    | lexicon.DONE_TO_THINGS
    | g.words("change complete improve watch visit attend have do")
)
_THINGS_DO = g.words("work help compile load matter go")
_THINGS_FAIL_TO = g.words("work help have reduce change improve make fix solve affect show")
_JUDGED = g.words("fine well great perfectly like nicely ok okay")
_BEFORE_A_VERB = g.words("TIME AV0 PUN")
_DONE_TOGETHER = g.words("discuss agree approve vote propose note welcome adjourn")
_DAYS_DO = g.words("be feel seem mark bring prove involve consist turn")  # "Today felt long"


def complete(clause: Clause, speaker: Speaker) -> bool:
    """Give the clause a subject and a verb. False if it is no statement, such as an order."""
    said = clause.tokens
    if not clause.verbs:
        clause.written = said
        return complete_fragment(clause, speaker)
    first = clause.finite
    if clause.subject:
        if _is_done_to_a_thing(clause):
            clause.written, first.tag = said, "VVN"
            clause.verbs = [made("was", "VBD", "be"), *clause.verbs]
        return True
    if _has_its_time_as_subject(clause):
        # "Today was my first day" is read as "It was my first day today".
        clause.written, clause.subject = said, [made("it", "PNP")]
        return any(token.tag in g.NOUNS for token in clause.rest)
    auxiliary = _missing_auxiliary(clause, speaker)
    if auxiliary is None:
        return False
    third = first.tag in g.THIRD_PERSON
    if auxiliary or not (third or _is_surely_active(clause)):
        clause.written = said
        inner = clause.rest[inner_clause_start(clause.rest) :]
        lead = clause.rest[: len(clause.rest) - len(inner)]
        unopened = inner and not (inner[0].tag == "PNP" or any(map(opens_clause, lead + inner[:1])))
        if unopened and first.tag != "VVB" and not (speaker.entry and _may_be_nouns(inner)):
            return False  # "Buried in the data are some errors": the real verb came later
    elif not (third or _is_surely_own(clause, speaker)):
        clause.written = said
    elif first.text.istitle():
        first.text = first.text.lower()
    if first.tag in g.GERUNDS and speaker.entry and not _goes_on(clause):
        listed = clause.continues(",", "of") or any(t.tag != g.TIME for t in clause.front)
        listed = listed or clause.says("you", "your")
        # "Building the shed" is of one thing, and "Building a shed" may be a how-to's title.
        at_work = clause.verb.lemma in WORK_VERBS and clause.continues("the", "my", "our")
        doing = at_work or clause.verb.lemma in _DOING
        clause.jotted = doing and not (listed or _leads_into_a_truth(clause))
        if not (clause.jotted or any(token.tag == g.TIME for token in said)):
            return False
    clause.subject = [made("the", "AT0"), made("user", "NN1")] if third else [made("I", "PNP")]
    clause.verbs = auxiliary + clause.verbs
    return True


def _leads_into_a_truth(clause: Clause) -> bool:
    """True of "Running it twice, we can compare the times", which is no record of a run."""
    inner = clause.rest[inner_clause_start(clause.rest) :]
    if not inner or opens_clause(inner[0]) or inner[0].word == "i":
        return False
    return not any(token.tag in g.PAST or token.tag == "VVN" for token in inner)


def _may_be_nouns(tokens: list[Token]) -> bool:
    """In a log's "Worked on the add button", the tagger's second verb is a noun."""
    verbs = [token for token in tokens if token.tag in g.FINITE]
    return all(token.tag in ("VVB", "VVZ") or token.word in g.SAME_IN_THE_PAST for token in verbs)


def _is_done_to_a_thing(clause: Clause) -> bool:
    """True of "Boiler serviced", where it was not the boiler that serviced anything."""
    verb = clause.verb
    bare = (
        all(token.tag in ("NN1", "NN2") for token in clause.subject) and not clause.shares_subject
    )
    done = verb is clause.finite and verb.tag == "VVD" and verb.lemma in lexicon.DONE_TO_THINGS
    return bare and done and not clause.object and clause.subject[0].lemma not in lexicon.KIN


def _has_its_time_as_subject(clause: Clause) -> bool:
    if not clause.front or clause.front[-1].tag != g.TIME:
        return False
    copula = clause.finite.tag in ("VBD", "VBZ") and not clause.progressive
    return copula or clause.verb.lemma in _DAYS_DO or clause.says("be spent")


def _is_surely_active(clause: Clause) -> bool:
    """False of "Built with Rust", which may describe a thing."""
    first, own = clause.finite, clause.own
    if first.tag in ("VVB", "VHB", "VBD") and not clause.continues("at"):
        return False  # it may be an order, or have "it" for its subject
    if first.lemma in ("seem", "sound") or (first.text.lower() == "got" and clause.continues("to")):
        return False
    if first.word == "did" and clause.negated and clause.verb.lemma in _THINGS_FAIL_TO:
        return False  # "Didn't change the result"
    if clause.continues("as", "out as") and first.lemma in ("start", "begin"):
        return False  # "Started as a side project"
    if clause.front and clause.front[-1].tag == g.TIME and first.lemma in ("end", "fly", "lean"):
        return False  # "This week ended up…"
    if first.word == "will" and not any(token.tag == g.TIME for token in clause.tokens):
        return False  # "Will save money" may be said of a thing
    if not first.text[1:].islower():
        return False  # a name, or a keyword such as org's READ
    if any(t.tag not in _BEFORE_A_VERB for t in clause.front) or clause.verbs[0].tag == "XX0":
        return False
    if first.tag != "VVD" or first.lemma in lexicon.INTRANSITIVE:
        return True
    if not (first.word.endswith("ed") or can_be(first.word, "VVN")):
        return True
    own = clause.rest if first.lemma in lexicon.REPORTING or first.lemma == "make" else own
    if own and own[0].tag in _BARE_NOUNS and own[0].text.islower():
        return first.lemma in _SELDOM_DESCRIBE  # "Shared sessions" may name a thing
    return bool(own) and own[0].tag not in g.PREPOSITIONS | {"PUN", "CJS"}


def _is_surely_own(clause: Clause, speaker: Speaker) -> bool:
    """False of a note's "Agreed to wait", which a meeting did, and of "Must be signed"."""
    first = clause.finite
    if speaker.voice is not Voice.JOURNAL or clause.says("my"):
        return True
    if speaker.minutes or clause.verb.lemma in _DONE_TOGETHER or clause.passive:
        return False
    if first.word in g.SAME_IN_THE_PAST:  # "Read the guide" may be a task
        is_logged = speaker.entry and not speaker.elsewhen
        return any(t.tag == g.TIME for t in clause.tokens) or is_logged
    return first.tag in g.PAST or first.word in ("will", "am", "could")


def _goes_on(clause: Clause) -> bool:
    """ "Meeting with Ravi" was that day's doing. "Still reading Ulysses" goes on."""
    ongoing = clause.says(*lexicon.NOWADAYS, *lexicon.FOR_NOW, "these days", "forward to")
    lasting = clause.verb.lemma in ("live", "stay", "rent", "take", "feel", "plan", "hope")
    return ongoing or lasting or (clause.verb.word == "going" and clause.continues("to"))


def _is_said_of_something_else(clause: Clause) -> bool:
    """True of "Inspired by a talk", "Seems fine", "Was a good chance" and "Woke: 7am"."""
    first, lemma = clause.finite, clause.finite.lemma
    after, second = [*clause.rest[:2], NOTHING, NOTHING][:2]
    if first.word in g.SAME_IN_THE_PAST and _goes_on_as_an_order(clause):
        return True
    if _is_how_it_went(clause):
        return True
    if after.word == "by" and first.tag in ("VVD", "VVN"):
        return lemma not in _GOES_BY and first.word not in lexicon.DONE_TO_ONE
    if lemma in ("sound", "seem", "turn", "look") and not clause.continues(*_AT_SOMETHING):
        return head(clause.object).tag not in g.NOUNS and not clause.says("looking forward")
    if after.word == "and" and first.word.endswith("ed") and second.tag not in g.VERBS:
        return (
            not second.word.endswith("ed") and lemma not in lexicon.INTRANSITIVE
        )  # "Complicated and slow"
    if first.word == "got" and after.tag == "TO0":  # "Got to fix it" is as often still to do
        return not any(token.tag == g.TIME for token in clause.tokens)
    if first.word == "was":
        return clause.passive or clause.continues("a", "an", "the", "good", "great", "fun", "nice")
    if any(token.word == "not" for token in clause.verbs) and first.tag in ("VVD", "VVN"):
        return True  # "Not recommended"
    if any(token.word == ":" for token in clause.front + clause.joiner) and not clause.rest:
        return lemma not in lexicon.INTRANSITIVE  # a field's value: "Status: blocked"
    # "Woke: 7am", "Last modified: never", "Opened - 2026-01-06".
    valued = second.tag in (g.TIME, "CRD") or bool(clause.front or clause.verbs[0] is not first)
    is_field = after.word in (":", "-") and valued
    return is_field or first.word in _DESCRIBING or after.word in ("me", "us", "you")


def _goes_on_as_an_order(clause: Clause) -> bool:
    """True of "Set up your account" and "Read the post and follow the link"."""
    second = (b for a, b in pairwise(clause.rest) if a.word == "and" and b.tag in ("VVB", "VVI"))
    infinitive = any(token.tag == "TO0" for token in clause.rest)
    return clause.says("your") or (
        not infinitive and any(verb.word not in g.SAME_IN_THE_PAST for verb in second)
    )


def _is_how_it_went(clause: Clause) -> bool:
    """True of "Didn't work" and "Worked fine", and not of "Didn't work today"."""
    if clause.verb.lemma not in _THINGS_DO or any(t.tag == g.TIME for t in clause.tokens):
        return False
    judged = not _JUDGED.isdisjoint(token.word for token in clause.own[:2])
    return judged or (clause.negated and not clause.own and clause.verb.lemma != "go")


def _missing_auxiliary(clause: Clause, speaker: Speaker) -> list[Token] | None:
    """The words between the unsaid "I" and the verb, or None if no "I" was meant."""
    first, rest = clause.finite, clause.rest
    dated = any(token.tag == g.TIME for token in clause.tokens)
    if _is_said_of_something_else(clause):
        return None
    if first.word in _ONLY_PARTICIPLES:
        return [made("have", "VHB")]
    if first.word in FEELINGS and not dated:
        return [made("am", "VBB", "be")]
    if first.word in lexicon.DONE_TO_ONE and (first.word == "prescribed" or not clause.object):
        first.tag = "VVN"
        return [made("was", "VBD", "be")]
    if first.tag in g.PAST | g.PARTICIPLES:
        first.tag = first.tag[:2] + "D"
        return []
    if first.tag in g.GERUNDS:
        past = any(t.tag == g.TIME and when.is_behind(t) and not when.is_bound(t) for t in rest)
        return [made("was", "VBD", "be") if past else made("am", "VBB", "be")]
    if first.tag in g.THIRD_PERSON:
        return [] if speaker.voice is Voice.MEMORY or speaker.stored else None
    return None if speaker.voice is Voice.CODING else _before_bare_verb(clause, speaker)


def _before_bare_verb(clause: Clause, speaker: Speaker) -> list[Token] | None:
    """A bare verb is an order, but for "Will call tomorrow", "Need a new bike" and their like."""
    first = clause.finite
    helped = first.word == "have" and clause.verb is not first
    if first.word in ("will", "shall", "am", "must") or helped or clause.says("can not wait"):
        return []
    if clause.negated and (first.word == "could" or clause.says("no longer")):
        return []
    if speaker.voice is not Voice.JOURNAL:
        return None
    an_order = first.word in ("work", "plan") and not clause.continues("at", "in", "as", "to")
    an_order = an_order or clause.says("have a look", "feel free")
    a_label = first.word == "live" and not clause.continues("in", "at", "with", "near", "on")
    if first.word in _UNSAID_I and not (an_order or a_label):
        return []
    # Under or after "Tomorrow:", an order is a plan.
    ahead = [speaker.heading] if speaker.heading else clause.front[:1]
    for_later = any(t.tag == g.TIME and when.is_ahead(t) for t in ahead)
    return [made("will", "VM0")] if for_later and first.tag != "VM0" else None
