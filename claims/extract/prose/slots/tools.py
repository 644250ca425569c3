"""A project's host, and its choice of a tool for each purpose."""

from collections.abc import Iterator
from itertools import pairwise

from claims.english import lexicon
from claims.english import word_classes as g
from claims.english.clause import Clause, head, made, noun_phrase
from claims.extract.prose.slots.filling import (
    Filling,
    Phrase,
    SlotRule,
    is_named,
    is_tool,
    state_of,
)
from claims.extract.prose.speaker import Speaker, is_name, is_person, is_speaker
from claims.extract.statement import OWNER, SlotName
from claims.sources.turns import Voice

# These are often hosted apart from the rest, so each has a host of its own.
_PARTS = g.words("blog doc docs frontend database db staging dns wiki worker dashboard email")


def _project(clause: Clause, speaker: Speaker, thing: Phrase) -> tuple[Phrase, str]:
    """The subject and the holder of a choice of host or tool."""
    subject = clause.subject
    names = [token for token in thing or subject if is_name(token) and token.tag != "PNP"]
    if names and not is_tool(names):
        return names, " ".join(token.text for token in names)
    personal = is_speaker(subject) and subject[0].word != "we" and speaker.voice is not Voice.CODING
    if speaker.project and not personal:
        return [made("the", "AT0"), made(speaker.project, "NP0"), made("project", "NN1")], (
            speaker.project
        )
    # Colleagues share their tools: one may say what "we" use, and another what "we" switched to.
    shared = subject[0].word in ("we", "our", "the")
    return thing or subject, OWNER if shared else speaker.holder


def holder_of_choice(clause: Clause, speaker: Speaker) -> str:
    return _project(clause, speaker, [])[1]


def _hosted(clause: Clause, speaker: Speaker) -> Iterator[Filling]:
    host = clause.after("on", "to", "onto")
    known = bool(host) and host[0].word in lexicon.HOSTS
    if clause.verb.lemma == "be" and clause.subject[0].word == "i":
        return
    if known or (clause.verb.lemma == "host" and is_named(host) and not is_person(clause.subject)):
        subject, holder = _project(clause, speaker, clause.object)
        if head(clause.object or clause.subject).lemma in _PARTS:
            subject = clause.object or clause.subject
        state = state_of(Clause(subject, [], []), speaker, SlotName.HOST, "are hosted on", host)
        part = head(clause.object or clause.subject)
        whole = part.lemma not in _PARTS
        slot = SlotName.HOST if whole else f"{SlotName.HOST}:{part.lemma}"
        yield Filling(slot, host, state.wording, holder)


def _tool(clause: Clause, speaker: Speaker, tool: Phrase, thing: Phrase) -> Iterator[Filling]:
    """`thing` names the purpose where "for…" does not: "our CI" in "moved our CI to Buildkite"."""
    if not tool or not (is_named(tool) or is_tool(tool)) or tool[0].word in lexicon.HOSTS:
        return
    use = clause.after("for", "as") or _activity(clause) or thing
    if use and use[0] is tool[0]:
        use = []  # "swapped Jest for Vitest"
    named = [lexicon.USES[t.lemma] for t in use if t.lemma in lexicon.USES]
    nouns = [token.lemma for token in use if token.tag in g.NOUNS and token.word != "project"]
    usual = lexicon.PURPOSES.get(tool[0].word, "")
    if use is thing and not named:
        nouns = []
    whole = not nouns or nouns[-1] in lexicon.PROJECTS
    purpose = named[-1] if named and len(nouns) < 2 else usual if whole else " ".join(nouns)
    working = speaker.voice in (Voice.CODING, Voice.MEMORY)
    if not purpose or not (is_tool(tool) or working or named):
        return
    subject, holder = _project(clause, speaker, [])
    if subject is thing:
        subject = [made("we", "PNP")]
    state = state_of(Clause(subject, [], []), speaker, "", "use", tool)
    wording = [*state.wording, made("for", "PRP"), *use] if nouns or named else state.wording
    yield Filling(f"tool:{purpose}", tool, wording, holder)


def _activity(clause: Clause) -> Phrase:
    """The "caching" of "for caching", however it was tagged."""
    own = clause.own
    return [b for a, b in pairwise(own) if a.word == "for" and b.lemma in lexicon.USES][:1]


def _runs_on(clause: Clause, speaker: Speaker) -> Iterator[Filling]:
    if clause.subject[0].word == "we" and clause.continues("on") and is_tool(clause.after("on")):
        yield from _tool(clause, speaker, clause.after("on"), [])
    elif head(clause.subject).lemma in lexicon.USES:
        tool = clause.after("on", "in") or noun_phrase([t for t in clause.own if t.tag != "AV0"])
        if is_tool(tool):
            yield from _tool(clause, speaker, tool, clause.subject)


def _uses(clause: Clause, speaker: Speaker) -> Iterator[Filling]:
    yield from _tool(clause, speaker, clause.object, [])


def _switched(clause: Clause, speaker: Speaker) -> Iterator[Filling]:
    verb = clause.verb.lemma
    if verb in ("adopt", "choose", "pick"):
        yield from _tool(clause, speaker, clause.object if is_tool(clause.object) else [], [])
    elif verb in ("go", "stick", "settle", "decide", "replace"):
        yield from _tool(clause, speaker, clause.after("with", "on"), [])
    elif verb == "swap":
        yield from _tool(clause, speaker, clause.after("for", "with", "to"), [])
    else:
        thing = clause.object if is_person(clause.subject) else clause.subject
        yield from _tool(clause, speaker, clause.after("to"), thing)


STATES = (
    SlotRule("hosted", g.words("host run deploy be live"), _hosted, "The site runs on Hetzner."),
    SlotRule("uses", g.words("use"), _uses, "We use Postgres."),
    SlotRule("runs on", g.words("run be"), _runs_on, "Our CI runs on Jenkins."),
)
CHANGES = (
    SlotRule("rehosted", g.words("move migrate switch"), _hosted, "We moved to Hetzner today."),
    SlotRule(
        "switched",
        g.words("switch migrate move adopt choose pick go stick settle decide replace swap"),
        _switched,
        "We switched from MySQL to Postgres today.",
    ),
)
