"""Decide whether a clause asserts anything worth keeping."""

from claims.english import lexicon
from claims.english import word_classes as g
from claims.english.clause import Clause, head, made
from claims.english.tokens import Token
from claims.extract.prose.attachment import own_cues
from claims.extract.prose.clauses.completion import complete
from claims.extract.prose.speaker import Speaker, is_name, is_person, is_speaker
from claims.extract.prose.tenses import is_future
from claims.sources.turns import Voice

_NOW = g.words("VBB VBZ")
_UNREAL = g.words("would could might may should")
_HEDGES = g.words(
    "maybe perhaps hopefully possibly hypothetically ideally someday supposedly allegedly"
)
_POINTERS = g.words("it that this they these those there here which what")
_CHOICES = ("go with", "go for", "use", "stick with", "stick to", "switch to", "move to", "adopt")
_DECIDING = g.words("decide agree opt choose")
_STANDING = g.words("always never usually prefer prefers")
_PROJECT_VERBS = g.words("use host deploy run depend require target support own maintain prefer")
_EMPTY_VERBS = g.words(
    """be have do get go make look sound seem feel think know mean see say tell love like agree
    appreciate thank wait try keep come let hear want need take help matter happen"""
)


def asserted(clauses: list[Clause], speaker: Speaker) -> list[Clause]:
    """Those of a sentence's clauses that state something, each completed and with its own cues.

    Of "I ran today, and if it rains I will swim" that is the first. A remark on a clause ("…and it
    was fun") is no fact of its own, and stays with that clause.
    """
    kept: list[Clause] = []
    supposed = unreal = passed_over = False
    before = None
    for clause, following in zip(clauses, [*clauses[1:], None], strict=False):
        follows = bool(kept) and _ends_with(kept[-1], before)
        before = clause
        if not follows and clause.verbs and not clause.subject and passed_over:
            continue  # its subject is that of a clause that stated nothing
        passed_over = bool(clause.verbs and clause.subject)
        supposed = is_conditional(clause) or (supposed and "but" not in clause.link)
        unreal = is_unreal(clause) or (unreal and clause.shares_subject)
        bare = (clause.verb.lemma == "do" or clause.verb.tag == "VM0") and not clause.rest
        if supposed or unreal or bare or is_question(clause):
            continue
        said, fragment = clause.tokens, not clause.verbs
        if is_proposal(clause):
            clause = _as_decision(clause, speaker)
        elif not (follows and _fill_gap(clause, kept[-1])) and not complete(clause, speaker):
            if follows and fragment:
                _add_remark(kept[-1], clause, said)
            continue
        labels = fragment and following and following.link == ":" and following.verbs
        if labels and speaker.voice is Voice.JOURNAL and not clause.jotted:
            continue  # the "Progress this week" of "Progress this week: mended the gate"
        clause.cues = own_cues(clause)
        remarks = is_comment(clause) or (fragment and not clause.verb.tag and not clause.jotted)
        remarks = remarks and (fragment or clause.link in ("and", ",", ", and", "-", "–"))
        if follows and remarks and not (clause.cues or clause.says("no longer", "anymore")):
            _add_remark(kept[-1], clause, said)
        else:
            kept.append(clause)
    return kept


def joined_up(clauses: list[Clause]) -> list[Clause]:
    """Keep a bare verb with its neighbour: "I went out and ran 5 km" is one fact, on one day."""
    kept: list[Clause] = []
    for clause in clauses:
        last = kept[-1] if kept else None
        if last and clause.shares_subject and _is_one_occasion(last, clause):
            said = [token for token in clause.tokens if token.start >= clause.span[0]]
            if _is_bare(clause):
                _add_remark(last, clause, said + clause.comment)
                continue
            if _is_bare(last):
                clause.written = [
                    *(last.written or last.tokens),
                    *last.comment,
                    *clause.joiner,
                    *said,
                ]
                clause.span = (last.span[0], clause.span[1])
                kept.pop()
        kept.append(clause)
    return kept


def _is_one_occasion(first: Clause, second: Clause) -> bool:
    adjacent = bool(second.joiner) and 0 <= second.joiner[0].start - first.span[1] <= 1
    same_time = (first.cues, bool(first.logged)) == (second.cues, bool(second.logged))
    return adjacent and same_time and first.finite.tag == second.finite.tag == "VVD"


def _is_bare(clause: Clause) -> bool:
    ends = clause.verb.lemma in lexicon.ACHIEVEMENTS | {"come", "check", "heal"}
    return not ends and all(token.tag in ("AVP", "AV0", "PRP") for token in clause.own)


def _ends_with(clause: Clause, remark: Clause | None) -> bool:
    return remark is not None and clause.span[1] == remark.span[1]


def _add_remark(clause: Clause, remark: Clause, said: list[Token]) -> None:
    clause.comment += [*remark.joiner, *said]
    clause.span = (clause.span[0], remark.span[1])


def _as_decision(clause: Clause, speaker: Speaker) -> Clause:
    """ "Let's go with SQLite" is read as "I decided to go with SQLite"."""
    cut = next(i for i, token in enumerate(clause.tokens) if token.word == "us") + 1
    rest = [made("to", "TO0"), *clause.tokens[cut:]]
    written = None if speaker.voice is Voice.CODING else clause.tokens
    verbs = [made("decided", "VVD", "decide")]
    return Clause([made("I", "PNP")], verbs, rest, span=clause.span, written=written)


def _fill_gap(clause: Clause, before: Clause) -> bool:
    """Give "and Dana on Friday" the subject and verb of the clause before."""
    listed = clause.link == "," and before.rest[-1:] and before.rest[-1].tag == g.TIME
    if clause.verbs or not (listed or "and" in clause.link) or clause.rest[-1].tag != g.TIME:
        return False
    if listed and not (before.verb.tag and clause.rest[0].tag == before.rest[0].tag):
        return False
    lead = before.rest[:1] if before.rest and before.rest[0].tag == "PRP" else []
    clause.written = clause.rest if before.written else None
    clause.subject, clause.verbs = before.subject, before.verbs
    clause.rest = clause.rest if clause.rest[0].tag == "PRP" else lead + clause.rest
    return True


def is_question(clause: Clause) -> bool:
    first = clause.tokens[0]
    if first.word in g.RELATIVES and clause.link != ",":
        return not clause.subject or clause.subject[0] is not first or first.word != "what"
    inverted = not clause.subject and clause.finite.tag[:2] in ("VB", "VD", "VH", "VM")
    following = clause.rest[0] if clause.rest else first
    timed = any(token.tag == g.TIME for token in clause.front)
    return inverted and not timed and following.tag in ("PNP", "EX0") and following.word != "it"


def is_conditional(clause: Clause) -> bool:
    """Whether it hangs on a condition. In "I asked if it was open" nothing does."""
    lead = clause.front + clause.subject if clause.verbs else clause.rest[:1]
    if any(token.word in g.CONDITIONS for token in lead) or clause.verb.word in g.CONDITIONS:
        return True
    if clause.tokens[0].word == "say" or clause.says("let us say", "what if"):
        return True
    return clause.finite.tag not in g.PAST and any(t.word in ("if", "unless") for t in clause.rest)


def is_unreal(clause: Clause) -> bool:
    """Whether it is a possibility or a wish."""
    if any(token.word in _HEDGES for token in clause.front + clause.subject + clause.verbs):
        return True
    finite, verb = clause.finite, clause.verb
    if finite.word == "could" and clause.negated and not clause.says("have"):
        return False
    if finite.word in _UNREAL or verb.lemma in lexicon.WISHING:
        return not is_future(clause)  # but "I hope to finish tomorrow" is a plan
    if verb.word in ("meant", "supposed") and clause.continues("to") and finite.tag not in _NOW:
        return True
    intended = finite.tag == "VBD" and verb.word in ("going", "planning", "meant")
    to_a_place = any(t.tag in g.DETERMINERS or t.text.istitle() for t in clause.own[1:2])
    if intended and clause.continues("to") and not to_a_place:
        return True
    if verb.lemma in ("dream", "pretend") or (clause.says("almost", "nearly") and _nearly(clause)):
        return True
    reported = verb.lemma in lexicon.REPORTING or verb.lemma in lexicon.SUPPOSING
    if is_speaker(clause.subject) and finite.tag in g.PAST and verb.lemma in lexicon.REPORTING:
        return False  # "I confirmed that I could come" was done, whatever came of it
    return reported and any(token.word in ("might", "if", "could") for token in clause.rest)


def _nearly(clause: Clause) -> bool:
    return any(token.word in ("almost", "nearly") for token in clause.verbs)


def is_proposal(clause: Clause) -> bool:
    """Whether it settles a choice in so many words: "let's go with SQLite"."""
    said = " ".join([token.word for token in clause.tokens[:6] if token.tag != "AV0"]) + " "
    return said.startswith("let us ") and any(said.startswith(f"{c} ", 7) for c in _CHOICES)


def is_decision(clause: Clause, speaker: Speaker) -> bool:
    if not is_speaker(clause.subject) or clause.negated:
        return False
    verb = clause.verb
    if verb.tag not in ("VVD", "VVN"):
        settled = clause.finite.word == "will" or clause.progressive
        chosen = (verb.lemma in ("go", "stick") and clause.continues("with")) or verb.word == "use"
        return speaker.voice is Voice.CODING and settled and chosen
    if verb.lemma == "settle" or (verb.lemma == "go" and speaker.voice is Voice.CODING):
        return clause.continues("on" if verb.lemma == "settle" else "with")
    return verb.lemma in _DECIDING and not clause.continues("with")


def is_about_the_code(clause: Clause, speaker: Speaker) -> bool:
    """In "it returns 2024-01-01" the date is data."""
    if speaker.voice is not Voice.CODING or is_person(clause.subject):
        return False
    present = clause.finite.tag in ("VVZ", "VVB", "VDZ", "VDB")
    return present and (is_comment(clause) or clause.verb.lemma not in lexicon.APPOINTED)


def is_comment(clause: Clause) -> bool:
    """Whether its subject only points back: "it was packed"."""
    return len(clause.subject) == 1 and clause.subject[0].word in _POINTERS


def is_worth_keeping(clause: Clause, speaker: Speaker) -> bool:
    """For a clause with no date, slot or ending: whether it says something that lasts."""
    if speaker.stored:
        return True
    subject = clause.subject
    if subject[0].word in ("you", "your"):
        return False
    content = [token for token in clause.tokens if _is_content(token)]
    if speaker.voice is Voice.CODING:
        return bool(content) and _outlasts_the_session(clause)
    if is_comment(clause) and not any(t.word in g.FIRST_PERSON for t in clause.rest):
        return len(content) > 2
    mine = is_speaker(subject) or subject[0].word in ("my", "our")
    if mine and any(token.word in ("you", "your") for token in clause.rest):
        return len(content) > 2
    if mine:
        return bool(content) or (clause.verb.lemma == "be" and clause.says("happy", "excited"))
    personal = any(token.word in g.FIRST_PERSON for token in clause.rest)
    return len(content) >= (1 if personal or any(map(is_name, content)) else 2)


def _is_content(token: Token) -> bool:
    if token.lemma in lexicon.REACTIONS or token.lemma in _EMPTY_VERBS:
        return False
    return token.tag in g.NOUNS_AND_ADJECTIVES or token.tag[:2] == "VV" or token.tag == "CRD"


def _outlasts_the_session(clause: Clause) -> bool:
    """Most of what is said while coding is about the code on the screen, and is soon untrue."""
    subject, verb = clause.subject, clause.verb
    if is_comment(clause) or (subject[0].start < 0 and subject[0].word == "i"):
        return False
    if any(token.word in _STANDING for token in clause.verbs):
        return True
    if is_speaker(subject):
        if verb.lemma == "be":
            described = clause.own[0].word if clause.own else ""
            return described in ("a", "an") or described in lexicon.LASTING_QUALITIES
        if clause.finite.tag in g.PAST:
            return verb.lemma not in _EMPTY_VERBS | lexicon.MENTAL and any(map(is_name, clause.own))
        return verb.lemma in lexicon.PERSONAL | _PROJECT_VERBS and not clause.progressive
    if head(subject).lemma in lexicon.PEOPLE - {"user", "parent", "child"}:
        return True
    if is_person(subject) and verb.lemma in lexicon.PERSONAL | {"be"}:
        return subject[0].text.istitle() and (verb.lemma != "be" or clause.says("my", "our"))
    ours = head(subject).lemma in lexicon.PROJECTS or subject[0].word == "our"
    return ours and verb.lemma in _PROJECT_VERBS and not clause.negated
