"""Someone's employer, role and manager."""

from collections.abc import Iterator
from dataclasses import replace

from claims.english import lexicon, names
from claims.english import time_phrases as when
from claims.english import word_classes as g
from claims.english.clause import Clause, head, made, noun_phrase
from claims.extract.prose.slots.filling import Filling, Phrase, SlotRule, is_named, state_of
from claims.extract.prose.speaker import Speaker, holder_of, is_name, is_person
from claims.extract.statement import SlotName
from claims.sources.turns import Voice

# One has one of each at a time.
_CALLINGS = g.words("gp dentist therapist landlord landlady accountant physio cardiologist")
_OTHERS = g.words("old former previous last first product project account other")
_OF_A_JOB = g.words("job role work company employer office team onboarding colleagues manager")
_SPORTS = g.words(
    """football soccer basketball netball hockey rugby cricket volleyball baseball softball swim
    swimming tennis rowing quiz debate dance chess track relay school local"""
)


def _employer(phrase: Phrase) -> bool:
    if any(token.word in lexicon.GROUPS for token in phrase):
        return False
    if head(phrase).lemma in lexicon.PEOPLE or head(phrase).word in ("office", "home"):
        return False
    return head(phrase).lemma in lexicon.WORKPLACES or is_named(phrase)


def _role(phrase: Phrase) -> bool:
    return any(token.lemma in lexicon.ROLES for token in phrase) and phrase[0].tag != "DPS"


def _job(clause: Clause, speaker: Speaker, role: Phrase, employer: Phrase) -> Iterator[Filling]:
    if not is_person(clause.subject):
        return
    if role := role[role[0].tag == "DPS" :] if role else role:
        bare = role[0].tag != "AT0" and not any(t.word in ("of", "cto", "ceo") for t in role)
        article = ("an" if role[0].word[0] in "aeiou" else "a") if bare else ""
        yield state_of(clause, speaker, SlotName.ROLE, f"work as {article}", role)
    if _employer(employer):
        yield state_of(clause, speaker, SlotName.EMPLOYER, "work at", employer)


def _works(clause: Clause, speaker: Speaker) -> Iterator[Filling]:
    if not clause.continues("on", "out", "with", "from"):
        role = clause.after("as") if clause.verb.lemma != "teach" else []
        yield from _job(clause, speaker, role, clause.after("at") or clause.after("for"))


def _is_employed(clause: Clause, speaker: Speaker) -> Iterator[Filling]:
    complement = noun_phrase([token for token in clause.own if token.tag != "AV0"])
    if (
        _role(complement)
        and (not any(t.word in lexicon.REACTIONS for t in complement))
        and (not any(token.tag == "POS" for token in complement))
    ):
        yield from _job(clause, speaker, complement, clause.after("at", "for", "with"))


def _has_been_at(clause: Clause, speaker: Speaker) -> Iterator[Filling]:
    """Nobody is at Heathrow for three years."""
    long = any(when.is_bound(cue) and when.is_long(cue) for cue in clause.cues)
    if long and clause.continues("at") and is_named(clause.after("at")):
        yield from _job(clause, speaker, clause.after("as"), clause.after("at"))


def _has_manager(clause: Clause, speaker: Speaker) -> Iterator[Filling]:
    title = clause.object
    name = [token for token in clause.own[: len(title) + 3] if is_name(token)]
    if head(title).lemma in lexicon.MANAGERS and clause.says("new") and name:
        yield state_of(clause, speaker, SlotName.MANAGER, "report to", name)


def _started_work(clause: Clause, speaker: Speaker) -> Iterator[Filling]:
    verb, thing = clause.verb.lemma, clause.object
    if verb == "join":
        is_jotted = speaker.voice is Voice.JOURNAL and clause.subject[0].start < 0
        if (
            is_jotted
            and _OF_A_JOB.isdisjoint(names.words(speaker.text))
            and not _role(clause.after("as"))
        ):
            return  # a diary's "Joined Mastodon"
        at_work = speaker.voice is Voice.CODING or head(thing).lemma in lexicon.PEOPLE
        if (_employer(thing) and not (at_work or clause.after("for", "at", "on"))) or clause.after(
            "as"
        ):
            yield from _job(clause, speaker, clause.after("as"), thing)
    elif verb == "promote" and clause.passive:
        yield from _job(clause, speaker, clause.after("to"), [])
    elif verb == "promote" and clause.continues("me"):
        yield from _job(Clause([made("I", "PNP")], [], []), speaker, clause.after("to"), [])
    elif verb == "make" and clause.passive and _role(thing):
        yield from _job(clause, speaker, thing, [])
    elif verb == "move" and _role(clause.after("as")):
        yield from _job(clause, speaker, clause.after("as"), clause.after("to"))
    elif verb == "become" and _role(thing):
        yield from _job(clause, speaker, thing, clause.after("at"))
    elif verb == "hire" and clause.passive:
        yield from _job(clause, speaker, clause.after("as"), clause.after("at", "by"))
    elif verb in ("start", "begin", "switch", "change"):
        job = head(thing).lemma in ("job", "role", "position", "work")
        if job or clause.continues("at", "as", "working at", "working for", "working as"):
            employer = clause.after("at") or clause.after("with", "for", "to")
            yield from _job(clause, speaker, clause.after("as"), employer)


def _first_day(clause: Clause, speaker: Speaker) -> Iterator[Filling]:
    if clause.continues("my first day at", "my first day as", "my first day with"):
        mine = Clause([made("I", "PNP")], clause.verbs, clause.rest)
        employer = clause.after("at", "with")
        yield from _job(mine, speaker, clause.after("as"), employer if is_named(employer) else [])


def _manager(clause: Clause, speaker: Speaker) -> Iterator[Filling]:
    verb = clause.verb.lemma
    if verb == "report":
        name = clause.after("to") if clause.continues("to", "directly to") else []
        if is_person(name) and is_person(clause.subject):
            yield state_of(clause, speaker, SlotName.MANAGER, "report to", name)
        return
    complement = clause.after("as") or noun_phrase([t for t in clause.own if t.tag != "AV0"])
    for title, name in ((clause.subject, complement), (complement, clause.subject)):
        calling = head(title).lemma
        said = {token.word for token in title}
        if calling not in lexicon.MANAGERS | _CALLINGS or not is_named(name) or said & _OTHERS:
            continue
        if said <= {"new", calling} and speaker.voice is Voice.JOURNAL:
            title = [made("my", "DPS"), made(calling, "NN1")]
        if title[0].word in ("my", "our") or any(token.tag == "POS" for token in title):
            owner = [token for token in title if token.word != "new"]
            cut = next((i for i, token in enumerate(title) if token.tag == "POS"), 0)
            whose = Clause(title[:cut] or [made("I", "PNP")], [], [])
            wording = [*owner, made("is", "VBZ", "be"), *name]
            slot = SlotName.MANAGER if calling in lexicon.MANAGERS else f"person:{calling}"
            yield Filling(slot, name, wording, holder_of(whose, speaker))


def _team(clause: Clause, speaker: Speaker) -> Iterator[Filling]:
    verb = clause.verb.lemma
    if verb != "join" and (
        clause.object or (verb == "be" and not clause.continues("on", "in", "now on"))
    ):
        return
    team = clause.object if verb == "join" else clause.after("to", "on", "in")
    named = len(team) > 2 and team[0].word == "the" and team[-1].word in ("team", "squad")
    if (
        named
        and is_person(clause.subject)
        and not clause.after("as", "at")
        and not any(t.word in _SPORTS for t in team)
    ):
        state = state_of(clause, speaker, SlotName.TEAM, "are on", team)
        yield replace(state, value=team[:-1])


STATES = (
    SlotRule("on a team", g.words("be work"), _team, "I'm on the platform team."),
    SlotRule("works", g.words("work employ teach"), _works, "I work at Kestrel Freight."),
    SlotRule("is employed", g.words("be"), _is_employed, "I'm a nurse."),
    SlotRule("has been at", g.words("be"), _has_been_at, "I've been at Monzo for two years."),
    SlotRule("manager", g.words("be report"), _manager, "My new manager is Farhan."),
    SlotRule("has a manager", g.words("have"), _has_manager, "I have a new manager, Tobias."),
)
CHANGES = (
    SlotRule(
        "new team", g.words("join move switch transfer"), _team, "I joined the data team today."
    ),
    SlotRule(
        "started work",
        g.words("join start begin promote become hire switch change move make"),
        _started_work,
        "I joined Brightwater on Monday.",
    ),
    SlotRule("first day", g.words("be have"), _first_day, "Today was my first day at Acme."),
    SlotRule("new manager", g.words("become take replace"), _manager, "Ana became my boss today."),
    SlotRule("got a manager", g.words("get"), _has_manager, "I got a new boss, Ana, today."),
)
