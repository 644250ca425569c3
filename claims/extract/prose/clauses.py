"""Cut a tagged sentence into its clauses."""

import re
from dataclasses import replace

from claims.english import lexicon
from claims.english import time_phrases as when
from claims.english import word_classes as g
from claims.english.clause import NOTHING, Clause, made
from claims.english.enclosures import enclose
from claims.english.parsing import (
    JOINERS,
    SKIPPED,
    SUBORDINATORS,
    main_verb,
    nesting,
    parse_clause,
)
from claims.english.tagging import can_be, lemma_of
from claims.english.tokens import Token
from claims.extract.prose.speaker import is_person

_LOOKAHEAD = 14  # the longest subject that is looked for
_LONGEST_SHARED = 5  # words of a subject; a longer one is as likely misread, and is not repeated
_THIRD_PERSON = g.words("VVZ VBZ VHZ VDZ")
_SHORT_SENTENCE = 18  # words and marks
_IN_SUBJECT = g.NOUN_PHRASE | g.PREPOSITIONS | SKIPPED | g.words("PNP EX0 AVP VVG")
# These make the telling conditional, not what is told.
_IDLE_CONDITION = re.compile(
    r"(?:if|in case) (?:(?:that|it|this) (?:matters|helps|is (?:useful|relevant|any help))"
    r"|(?:you|anyone|anybody) (?:needs? (?:it|that|me)|(?:are|is|were|was) (?:wondering|curious))"
    r"|i (?:remember|recall)) "
)
_TAKEN_FOR_TRUE = g.words("after before since when because although")
_TAKES_CLAUSE = lexicon.REPORTING | lexicon.SUPPOSING


def split_clauses(tokens: list[Token], sentence: str) -> list[Clause]:
    """The sentence's coordinated clauses, each with its subject if it shares one."""
    clauses: list[Clause] = []
    tokens = _with_asides_joined(tokens, sentence)
    for joiner, segment in _segments(_with_opening_freed(tokens)):
        if segment := trim(segment):
            clause = parse_clause(segment)
            clause.joiner, clause.link = joiner, " ".join(token.word for token in joiner)
            if clauses and clause.verbs and not clause.subject and clauses[-1].verbs:
                _share_subject(clauses[-1], clause)
            clauses.append(clause)
    return clauses


def _with_asides_joined(tokens: list[Token], sentence: str) -> list[Token]:
    """ "If that helps" sets no condition and "since we last spoke" no time, so each is an aside."""
    for index, token in enumerate(tokens):
        end = 0
        if token.word == "since":
            end = index + _filler_length(tokens, index)
        elif token.word in ("if", "in") and _IDLE_CONDITION.match(_said(tokens[index : index + 6])):
            marks = (i for i in range(index, len(tokens)) if tokens[i].tag == "PUN")
            end = 0 if any(t.tag == "VM0" for t in tokens[:index]) else next(marks, len(tokens))
        if end > index > 0:
            return [*tokens[:index], enclose(sentence, tokens[index:end], g.ASIDE), *tokens[end:]]
    return tokens


def _with_opening_freed(tokens: list[Token]) -> list[Token]:
    """ "After I left Acme in June, I rested" tells of the leaving too, and only that is dated."""
    lead = trim(tokens)
    if len(lead) < 6 or lead[0].word not in _TAKEN_FOR_TRUE or lead[1].tag == g.TIME:
        return tokens
    comma = next((i for i, token in enumerate(lead) if token.word == ","), 0)
    inner = parse_clause(lead[1:comma])
    dated = any(t.tag == g.TIME and when.names_days(t) for t in inner.rest)
    if not (dated and inner.subject and inner.finite.tag in g.PAST and lead[comma + 1 :]):
        return tokens
    if lead[0].word == "when" and not _is_change(inner):
        return tokens  # "When I was in Paris last week, I…" is one time, and one fact
    return [*lead[1:comma], replace(lead[comma], word=";"), *lead[comma + 1 :]]


def _is_change(clause: Clause) -> bool:
    return clause.verb.lemma in ("move", "join", "leave", "quit", "start", "retire", "graduate")


def _said(tokens: list[Token]) -> str:
    return " ".join(token.word for token in tokens) + " "


def trim(tokens: list[Token]) -> list[Token]:
    """Drop interjections, discourse markers and stray marks from both ends."""
    start, end = 0, len(tokens)
    while start < end and (length := _filler_length(tokens, start)):
        start += length
    while end > start and _is_trailing_filler(tokens[end - 1]):
        end -= 1
    return tokens[start:end]


def _filler_length(tokens: list[Token], index: int) -> int:
    token = tokens[index]
    if token.word in ("though", "however") and tokens[index + 1 : index + 2]:
        return int(tokens[index + 1].tag == "PUN" or token.word == "however")
    if token.tag in ("PUN", "ITJ") or token.word in g.FILLERS:
        return 1
    if token.word == "sorry" and tokens[index + 1 : index + 2] and tokens[index + 1].word == ",":
        return 1
    if token.word in lexicon.GLAD:  # "Glad that I went"
        ahead = [t.word for t in tokens[index + 1 : index + 3]]
        skip = ahead[:1] == ["that"]
        if ahead[skip : skip + 1] in (["i"], ["we"]):
            return 1 + skip
    for phrase in g.FILLER_PHRASES:
        if phrase[0] == token.word and phrase == tuple(
            t.word for t in tokens[index : index + len(phrase)]
        ):
            after = tokens[index + len(phrase) : index + len(phrase) + 1]
            return len(phrase) + bool(after and after[0].tag == "CJT")
    return 0


def _is_trailing_filler(token: Token) -> bool:
    return token.tag in ("PUN", "ITJ") or token.word in (
        "btw",
        "though",
        "tbh",
        "fyi",
        "and",
        "but",
    )


def _segments(tokens: list[Token]) -> list[tuple[list[Token], list[Token]]]:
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
            if _is_boundary(tokens, start, index, following, verb):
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
    if tokens[at].word == "so" and after[0].tag in g.ADJECTIVES | g.words("AV0 VVN VVG DT0"):
        return False  # "it was so cool"
    if verb is None:
        return (start > 0 and _is_gapped(before, after)) or _ends_fragment(before, joiners, after)
    if verb.tag in g.GERUNDS and not joiners & (g.DASHES | {"but", "then", "so"}):
        # "Looking at the bill, I…", "Reading and writing is…": it may lead into the real clause.
        timed = any(token.tag == g.TIME for token in before)
        if not (timed or before[-1].tag == "NP0"):
            return False
    if tokens[at].word == "as" and before[-1].tag in g.ADJECTIVES | g.ADVERBS:
        return False  # "not as sore as I was on Sunday"
    if tokens[at].word in SUBORDINATORS:
        interrupted = tokens[at].word == "when" and verb.tag == "VHD" and "been" in _said(before)
        return _stands_apart("before" if interrupted else tokens[at].word, after)
    if after[0].tag[:2] in ("VB", "VD", "VH", "VM") and after[1:2] and after[1].word == "you":
        return True  # a question follows
    strong = bool(joiners & (g.DASHES | {"but"}))
    if not strong and _awaits_verb(before, verb):
        return False
    if _starts_clause(after, joiners):
        if not (strong or _is_sure_clause(before, joiners, after)):
            return False
        return not (joiners == {"so"} and any(t.word in ("can", "could") for t in after[:4]))
    if _starts_predicate(after, verb, before, joiners):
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
    tail = before[_position(before, verb) + 1 :]
    for index, token in enumerate(tail):
        opens = [t.word in SUBORDINATORS for t in tail[index + 1 : index + 3]]
        if token.word == "that" and any(opens):
            return True  # "…said that when it rains, the roof leaks"
    if any(token.tag in g.FINITE or token.tag == g.TIME for token in tail):
        return False
    bare = bool(tail) and all(token.tag in ("NP0", "CJT") for token in tail)
    return (verb.lemma in _TAKES_CLAUSE and bare) or any(t.tag == "CJT" for t in tail[-4:])


def _reports(before: list[Token], verb: Token) -> bool:
    tail = before[_position(before, verb) + 1 :]
    return verb.lemma in _TAKES_CLAUSE and any(token.tag in g.FINITE for token in tail)


def _position(tokens: list[Token], token: Token) -> int:
    return next(index for index, other in enumerate(tokens) if other is token)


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
            if subject and subject[0].word in SUBORDINATORS:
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


def _starts_predicate(
    after: list[Token], verb: Token, before: list[Token], joiners: set[str]
) -> bool:
    """Whether a second verb for the same subject comes next. Retags it to match the first.

    True at the "and" of "I drove there and collected the crates". False in "I washed and dried
    the car", where both verbs need the one object.
    """
    index = next((i for i, token in enumerate(after) if token.tag not in SKIPPED), None)
    if index is None:
        return False
    token, following = after[index], after[index + 1 :]
    if after[0].word == "more" or (token.tag == "VVZ" and before[-1].tag == "VVZ"):
        return False  # "…and more came", "shapes and guides the work"
    if token.tag in _THIRD_PERSON and verb.tag in ("VVB", "VBB", "VHB"):
        return False  # it cannot have the same subject
    if (
        before[-1].tag in g.VERBS
        and joiners == {"and"}
        and following
        and (verb.tag[:2] == "VV")
        and (before[-1] is verb)
        and (following[0].tag in g.DETERMINERS)
        and (token.tag == verb.tag or {token.tag, verb.tag} == {"VVD", "VVN"})
    ):
        return verb.lemma not in lexicon.TRANSITIVE
    wanted = {"VBZ": "VVZ", "VHZ": "VVZ"}.get(verb.tag, "VVD" if verb.tag in g.PAST else verb.tag)
    if token.tag == "NN2" and following and following[0].word in ("at", "in", "as", "for"):
        wanted = "VVZ" if token.word in ("works", "lives") else wanted  # "moved and works at…"
    takes_object = bool(following) and following[0].tag in g.DETERMINERS | {"PRP", "NP0", "PNP"}
    takes_object = takes_object or before[-1].tag in ("AVP", g.TIME)
    if token.tag == "VVN" and verb.tag == "VBD" and any(t.tag == g.TIME for t in before):
        if parse_clause(trim(before)).passive and token.word in lexicon.DONE_TO_ONE:
            return True
        if token.word.endswith("ed") and not any(t.word == "by" for t in following[:1]):
            token.tag = "VVD"
    mistaken = {"VVD": ("VVN", "AJ0", "NN1", "VVB", "VVI"), "VVZ": ("NN2",)}.get(wanted, ())
    if token.tag in mistaken and (takes_object or token.tag == "VVN") and verb.tag != "VBD":
        regular = token.tag == "VVN" and token.word.endswith("ed")
        personal = wanted == "VVD" or lemma_of(token.word, wanted) in lexicon.PERSONAL
        inflected = token.tag not in ("NN1", "VVB", "VVI") or token.word in g.SAME_IN_THE_PAST
        if personal and inflected and (regular or can_be(token.word, wanted)):
            token.tag, token.lemma = wanted, lemma_of(token.word, wanted)
    reach = next((i for i, t in enumerate(after) if t.word in JOINERS), len(after))
    ahead = any(t.tag == g.TIME and when.is_ahead(t) for t in after[:reach])
    if ahead and verb.tag in g.PAST and not any(t.tag == "TO0" for t in before):
        if token.tag in ("VVI", "VVB"):  # "I left on Friday and start at Globex next week"
            token.tag = "VVB"
            return True
        if token.tag == "VVG":
            return True
    if token.tag in ("VVB", "VHB", "VDB"):
        infinitive = any(t.tag in g.INFINITIVES for t in before)
        listed = verb.tag == "VVB" and "," in (t.word for t in before[-3:])
        if before[-1] is verb or listed or (token.tag == "VVB" and joiners == {","}):
            return False  # "I wash, dry and fold the towels"
        return bool(joiners & g.DASHES) or (verb.tag in ("VVB", "VBB", "VHB") and not infinitive)
    if token.word in g.SAME_IN_THE_PAST and any(t.tag in g.INFINITIVES for t in before[-8:]):
        return False  # "going to wash and read"
    if token.tag in g.FINITE:
        # In "I met the man who sold it and moved away", whose verb it is cannot be told.
        inner = [t for t in before[_position(before, verb) + 1 :] if t.tag in g.FINITE]
        if inner and (token.tag in g.PAST, token.tag[2] == "Z") != (
            verb.tag in g.PAST,
            verb.tag[2] == "Z",
        ):
            return False
        return (
            not inner
            or "," in joiners
            or "but" in joiners
            or any(t.tag == g.TIME for t in after[:reach])
        )
    group = parse_clause(trim(before))
    if token.tag in g.GERUNDS:
        nested = any(t.tag in g.GERUNDS for t in group.rest)
        return "and" in joiners and group.progressive and bool(group.rest) and not nested
    return token.tag in g.PARTICIPLES and verb.lemma == "have" and group.verb.tag in g.PARTICIPLES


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


def _share_subject(first: Clause, second: Clause) -> None:
    imperative = second.finite.tag in ("VVB", "VDB") and bool(set(second.link.split()) & g.DASHES)
    if imperative or not first.subject or (second.finite.tag == "VVB" and "," in second.link):
        return
    if (
        second.front
        and second.front[-1].tag == g.TIME
        and second.says("be spent", "was spent", "is")
    ):
        return  # the time is its subject
    impersonal = first.subject[0].word in ("it", "that", "this", "there") or (
        second.continues("it", "them") and not is_person(first.subject)
    )
    if (
        "and" not in second.link
        and "but" not in second.link
        and (impersonal or (first.verb.lemma == "be" and first.subject[0].word not in ("i", "we")))
    ):
        return  # "The day was long, went to bed early" is about the speaker
    second.subject, second.shares_subject = first.subject, True
    if len(first.subject) > _LONGEST_SHARED:
        second.written = second.front + second.verbs + second.rest
    if second.finite.tag not in g.FINITE:
        auxiliaries = [t for t in first.verbs if t.tag in g.VERBS and t is not first.verb]
        if second.finite.tag in g.GERUNDS and not first.progressive:
            plural = first.subject[-1].word in ("we", "they") or first.subject[-1].tag == "NN2"
            form = "am" if first.subject[-1].word == "i" else "are" if plural else "is"
            auxiliaries = [made(form, "VBZ" if form == "is" else "VBB", "be")]
            second.written = second.front + second.verbs + second.rest
        second.verbs = auxiliaries + second.verbs
