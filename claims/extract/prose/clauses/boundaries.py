"""Decide at which of its joining words and marks a sentence is cut."""

from claims.english import lexicon
from claims.english import word_classes as g
from claims.english.clause import NOTHING
from claims.english.parsing import (
    JOINERS,
    SKIPPED,
    SUBORDINATORS,
    main_verb,
    nesting,
)
from claims.english.tokens import Token
from claims.extract.prose.clauses.doubts import is_doubtful, is_what_was_done_about_it
from claims.extract.prose.clauses.fillers import trim
from claims.extract.prose.clauses.predicates import position_of, starts_predicate

_LOOKAHEAD = 14  # the longest subject that is looked for
_SHORT_SENTENCE = 18  # words and marks
_IN_SUBJECT = g.NOUN_PHRASE | g.PREPOSITIONS | SKIPPED | g.words("PNP EX0 AVP VVG")
_AFTER_SO = g.ADJECTIVES | g.words("AV0 VVN VVG DT0")
_TAKES_CLAUSE = lexicon.REPORTING | lexicon.SUPPOSING


def words_of(tokens: list[Token]) -> str:
    return " ".join(token.word for token in tokens) + " "


def segments_of(tokens: list[Token], wary: bool) -> list[tuple[list[Token], list[Token]]]:
    """Each clause's tokens, after the words and marks that join it to the one before."""
    segments: list[tuple[list[Token], list[Token]]] = []
    link: list[Token] = []
    start, depth, verb, index = 0, 0, None, 0
    while index < len(tokens):
        token = tokens[index]
        depth = nesting(token, depth)
        joins = token.word in JOINERS or token.word in SUBORDINATORS
        if token.word == ":" and tokens[index + 1 : index + 2]:
            joins = tokens[index + 1].start > token.end  # not in "key:value"
        if joins and not depth and index > start:
            if verb is None:
                found = main_verb(trim(tokens[start:index]))
                verb = None if found is None else trim(tokens[start:index])[found]
            following = index + 1
            while following < len(tokens) and tokens[following].word in JOINERS:
                following += 1
            cut = _is_boundary(tokens, start, index, following, verb)
            if cut and not (
                wary
                and is_doubtful(
                    tokens[start:index], tokens[index:following], tokens[following:], verb
                )
            ):
                segments.append((link, tokens[start:index]))
                link = tokens[index:following]
                start, verb, index = following, None, following
                continue
        index += 1
    return [*segments, (link, tokens[start:])]


def _is_boundary(tokens: list[Token], start: int, at: int, on: int, verb: Token | None) -> bool:
    """Whether the joiners `tokens[at:on]` end the clause that began at `start` and has `verb`.

    The "and" of "I cooked and Sam washed up" does. That of "I bought milk and eggs" does not.
    """
    joiners = {token.word for token in tokens[at:on]}
    before, after = tokens[start:at], tokens[on:]
    if not after:
        return False
    if tokens[on - 1].word == "so" and verb and is_what_was_done_about_it(before, after):
        after[0].tag = "VVD"
        return True
    if tokens[at].word == "so" and (after[0].tag in _AFTER_SO or after[0].word == "that"):
        return False  # "it was so cool", "so that it fits"
    if verb is None:
        return (start > 0 and _is_gapped(before, after)) or _ends_fragment(before, joiners, after)
    if verb.tag in g.GERUNDS and not joiners & (g.DASHES | {"but", "then", "so"}):
        # "Looking at the bill, I…", "Reading and writing is…": it may lead into the real clause.
        timed = any(token.tag == g.TIME for token in before)
        acts = after[0].word[-2:] != "ed" or any(t.tag in ("TO0", "AT0", "DPS") for t in after[1:2])
        if joiners == {","} and after[0].tag in ("VVD", "VVN") and acts:
            after[0].tag = "VVD"
            return True  # "Working on the shed, ran out of nails"
        if not (timed or before[-1].tag == "NP0" or after[0].word in ("living", "staying")):
            return False
    if tokens[at].word == ":" and before[-1] is verb:
        return False  # "Added: sorting and paging"
    if tokens[at].word == "as" and before[-1].tag in g.ADJECTIVES | g.ADVERBS:
        return False  # "not as sore as I was on Sunday"
    if tokens[at].word in SUBORDINATORS:
        interrupted = tokens[at].word == "when" and verb.tag == "VHD" and "been" in words_of(before)
        return _stands_apart("before" if interrupted else tokens[at].word, after)
    inverted = after[1:2] and after[1].word in ("you", "i", "we")
    if after[0].tag[:2] in ("VB", "VD", "VH", "VM") and inverted:
        return True  # a question follows
    strong = bool(joiners & (g.DASHES | {"but"}))
    if not strong and _awaits_verb(before, verb):
        return False
    if _starts_clause(after, joiners):
        if not (strong or _is_sure_clause(before, joiners, after)):
            return False
        return not (joiners == {"so"} and any(t.word in ("can", "could") for t in after[:4]))
    if starts_predicate(after, verb, before, joiners):
        return strong or not _reports(before, verb)
    if joiners & {"and", "but", "then", ","} and _is_gapped(before, after):
        return True
    return ";" in joiners or (strong and after[0].word in g.RELATIVES | g.CONDITIONS)


def _is_sure_clause(before: list[Token], joiners: set[str], after: list[Token]) -> bool:
    """A bare "and" or comma joins nouns as often as clauses: "changed the tone and length of…".

    A wrong cut garbles both halves and a missed one harms neither, so the cut needs a sign: a
    pronoun, a comma with its "and", a time of its own, or a sentence too short to mislead.
    """
    opening = next((token for token in after if token.tag not in SKIPPED), NOTHING)
    nested = sum(token.tag in g.FINITE for token in before) > 1
    if opening.text in ("We", "My", "Our") or (opening.tag in g.ADJECTIVES and joiners == {"and"}):
        return False  # a title, or "looks neat and tidy and…"
    if joiners == {"and"} and before[-1].tag == "NP0" and before[-2].word in SUBORDINATORS:
        return False  # "…because Noor and I were late"
    if opening.word in ("i", "we") or "so" in joiners or len(joiners) > 1:
        return True
    if opening.word in g.SUBJECT_PRONOUNS | {"it", "let", "please"} or opening.tag == "EX0":
        return not nested
    timed = any(token.tag == g.TIME for token in after[:_LOOKAHEAD])
    whole = before[-1].tag not in g.ADJECTIVES or before[-2].tag not in g.DETERMINERS
    return whole and not nested and (timed or len(before) + len(after) <= _SHORT_SENTENCE)


def _ends_fragment(before: list[Token], joiners: set[str], after: list[Token]) -> bool:
    """A verbless opening stands alone ("Dinner with Sam, then…") unless it leads into a clause."""
    lead = trim(before)
    content = [token for token in lead if token.tag not in SKIPPED and token.tag != "PUN"]
    if not content or joiners <= {"and"} or content[0].word in SUBORDINATORS:
        return False
    if content[0].tag == "TO0" and joiners == {","}:
        return False  # "To stop the leak, I…"
    if lead[0].word == after[0].word == "still":
        return True
    if content[0].tag in g.PREPOSITIONS and not (content[0].word == "in" and after[0].tag == "VVG"):
        return False
    if joiners <= SUBORDINATORS or any(token.word == "who" for token in lead):
        return False
    first = next((token for token in after if token.tag not in SKIPPED), NOTHING)
    if joiners != {","}:
        return True
    if first.word in g.SUBJECT_PRONOUNS or first.word in ("it", "my", "that"):
        return first.word != "my" or lead[0].word != "my"
    dated = any(token.tag == g.TIME for token in lead)
    return dated or (first.tag == "VVD" and not any(t.word == "," for t in lead))


def _stands_apart(conjunction: str, after: list[Token]) -> bool:
    """A reason or an earlier event is a fact of its own when it has a time of its own."""
    if conjunction not in g.REASONS and conjunction not in ("after", "before", "since", "as"):
        return False
    if not _starts_clause(after, {conjunction}):
        return False
    reach = next((i for i, token in enumerate(after) if token.word in JOINERS), len(after))
    return any(token.tag == g.TIME for token in after[:reach])


def _awaits_verb(before: list[Token], verb: Token) -> bool:
    """In "I think Sam and Dana left", the "and" is inside a subject."""
    tail = before[position_of(before, verb) + 1 :]
    for index, token in enumerate(tail):
        opens = [t.word in SUBORDINATORS for t in tail[index + 1 : index + 3]]
        if (token.word == "that" or token.word in g.REASONS) and any(opens):
            return True  # "…said that when it rains, the roof leaks"
    if any(token.tag in g.FINITE or token.tag == g.TIME for token in tail):
        return False
    bare = bool(tail) and all(token.tag in ("NP0", "CJT") for token in tail)
    return (verb.lemma in _TAKES_CLAUSE and bare) or any(t.tag == "CJT" for t in tail[-4:])


def _reports(before: list[Token], verb: Token) -> bool:
    tail = before[position_of(before, verb) + 1 :]
    return verb.lemma in _TAKES_CLAUSE and any(token.tag in g.FINITE for token in tail)


def _starts_clause(tokens: list[Token], joiners: set[str]) -> bool:
    """Whether a subject and its finite verb come next."""
    if tokens[0].word in g.CONDITIONS | {"when"} and joiners - {","}:
        return True
    if tokens[0].word == "let" or (tokens[0].word == "please" and len(tokens) > 1):
        return True
    subject: list[Token] = []
    for token in tokens[:_LOOKAHEAD]:
        if token.tag in g.FINITE:
            named = any(t.tag in g.NOUNS or t.tag in ("PNP", "EX0", "DT0", "PNI") for t in subject)
            timed = token.tag in ("VBD", "VBZ") and tokens[0].tag == g.TIME
            if subject and (subject[0].word in SUBORDINATORS or subject[-1].word == "and"):
                return False  # "…, after the rain stopped"
            return timed or (named and (token.tag != "VVB" or _is_plural(subject)))
        if token.word in g.SUBJECT_PRONOUNS and subject and subject[-1].tag in g.NOUNS:
            return subject[0].tag in g.PREPOSITIONS
        if token.word == "," and (not subject or subject[0].tag in g.PREPOSITIONS):
            subject = []
        elif token.word == "and" and subject and (subject[0].word == "my" or joiners != {","}):
            subject.append(token)
        elif token.tag not in _IN_SUBJECT and token.word != "that":
            return False
        elif token.tag not in SKIPPED:
            if token.word == "that" and subject:
                return False
            subject.append(token)
    return False


def _is_plural(subject: list[Token]) -> bool:
    return any(token.tag in ("PNP", "NN2", "NN0", "CJC") for token in subject)


def _is_gapped(before: list[Token], after: list[Token]) -> bool:
    """In "I saw Sam on Monday and Dana on Friday" the verb is left out the second time."""
    end = next((i for i, token in enumerate(after) if token.word in JOINERS), len(after))
    second = [token for token in after[:end] if token.tag != "PUN"]
    return (
        before[-1].tag == g.TIME
        and len(second) > 1
        and second[-1].tag == g.TIME
        and any(token.tag in g.NOUNS for token in second)
        and not any(token.tag in g.VERBS for token in second)
    )
