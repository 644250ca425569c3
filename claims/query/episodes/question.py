"""Turn a question into the terms that an episode must hold."""

import re
from collections.abc import Iterator
from dataclasses import replace

from claims.english.coding_verbs import COMMON_VERBS, WORK_VERBS
from claims.english.stems import stem
from claims.english.tagging import can_be, is_known, tag
from claims.query.episodes.terms import UNSPACED, VERSION, Sort, Term
from claims.query.episodes.vocabulary import (
    ABBREVIATIONS,
    AGENTS,
    ALIKE,
    ANY_CHANGE,
    CLASSES,
    ENQUIRING,
    FRAMING,
    GLOSSES,
    LIVING,
    MAKING,
    PARTICLES,
    TIMES,
    UNDOING,
    UNTELLING,
)
from claims.query.questions.vocabulary import forms_of
from claims.store.word_index.words import composed, folded, words_in

_LONGEST_COMPOUND = 16  # letters
_OPENING_WORDS = 5
_MOST_TERMS = 24
_LETTERS = rf"[^\W_{UNSPACED}]+"
_NAME_OF_WORDS = r"(?<=[a-z,] )[A-Z][a-z]+(?: [A-Z][a-z]+)+\b(?![-_./@]\w)"  # "at Kestrel Freight"
_TOKEN = re.compile(
    rf"[{UNSPACED}]+|{_NAME_OF_WORDS}|-{{0,2}}{_LETTERS}(?:[-_./:@]+{_LETTERS})*(?:'\w+)?"
)
_QUOTED = re.compile(r'["“`]([^"“”`]{3,120})["”`]')
_ACT = re.compile(
    r"(?i)\b(?:did (?:i|we|it)|where (?:i|we)|(?:which|what) (?:session|conversation|chat)"
    r"(?! (?:did|was|is|had|has)\b)) (?:(?:first|last|ever|finally) )?([a-z]+)\b"
)
# Loose ways to say that something was undone, which no word of theirs says alone.
_UNDONE = (
    (r"\b(?:take|took|rip|ripped|back|backed)((?: \S+){0,7}?) out\b(?! with)", r"remove\1"),
    (r"\b(?:get|got) rid of\b", "remove"),
    (r"\b(?:bring|brought)((?: \S+){0,5}?) back\b", r"restore\1"),
    (r"\broll(?:ed)?((?: \S+){0,5}?) back\b", r"revert\1"),
    (r"\b(I|we) (?:go|went|switch(?:ed)?) back\b", r"\1 revert"),
)
_ACTED_ON = re.compile(
    r"(?i)\b(?:add|implement|introduc|creat|buil[dt]|set up)\w* "
    r"((?:[\w.-]+ ){1,4}?)(?:to|in|for|on) "
)
_OF_WORK = re.compile(r" (?:with|from|through|over|back to using|ahead|about|for)\b")  # "go with"
_SPELLINGS = (
    (r"is(e[ds]?|ing|ation)$", r"iz\1"),
    (r"(?<=\w{3})our(s|ed|ing)?$", r"or\1"),
    (r"(?<=lic|def)ence(s?)$", r"ense\1"),
)
_SUBJECT = re.compile(r"[Ww]hen did ([A-Z][a-z]+) (?!and\b)([a-z]+)")
_CAME_ABOUT = re.compile(r"(?i)when (?:did|was|were) ")  # "When did the map get a legend?"
_MAKING = frozenset(map(stem, MAKING))
_ENQUIRING = frozenset(map(stem, ENQUIRING))
_UNDOING = frozenset(map(stem, UNDOING))
_WORK = frozenset(map(stem, WORK_VERBS - COMMON_VERBS - ANY_CHANGE))
_LIKENESS = re.compile(r"(?<=\w)-(?:style|like|based)$")  # "Vim-style" is about Vim


def terms_of(question: str) -> list[Term]:
    """In "When did I add MIDI to the recorder?" they are a verb, a name and a thing."""
    question = composed(question).replace("’", "'")
    if question.isupper() or question.istitle():
        question = question.lower()
    question = re.sub(r"(?i)\bhow long\b", "how", question)
    question = re.sub(r"(?i)\bpull request(s?)\b", r"PR\1", question)
    for loose, plain in _UNDONE:
        question = re.sub(loose, plain, question)
    tags = {token.start: token.tag for token in tag(question)}
    terms: dict[str, Term] = {}
    acted_on = range(*acted.span(1)) if (acted := _ACTED_ON.search(question)) else ()
    act = _ACT.search(question)
    for found in _TOKEN.finditer(question):
        for term in _terms(found, tags.get(found.start(), "")):
            placed = _as_object(term) if found.start() in acted_on else term
            if act and found.start() == act.start(1):
                placed = replace(placed, is_the_act=True)
            terms.setdefault(stem(folded(term.typed)), placed)
    for quoted in _QUOTED.findall(question):
        if len(words_in(quoted)) > 1:
            terms[quoted] = _string(quoted, Sort.QUOTATION)
    kept = sorted(terms.values(), key=lambda term: -term.sort.weight)[:_MOST_TERMS]
    return [term for term in terms.values() if term in kept]


def asks_for_a_deed(question: str) -> bool:
    """ "When did I add retries?" does, and "When did I ask about retries?" does not."""
    act = _ACT.search(question)
    return stem(act[1].lower()) not in _ENQUIRING if act else bool(_CAME_ABOUT.match(question))


def is_anothers_deed(question: str) -> bool:
    """What a session did is the owner's doing, so none answers "When did Dana add retries?"."""
    subject = _SUBJECT.match(question)
    is_made = subject and stem(subject[2]) in _MAKING
    return bool(subject and is_made and subject[1].lower() not in AGENTS)


def asks_about_life(question: str) -> bool:
    """Whether its act is one that no coding session does: "When did I buy a table?"."""
    act = _ACT.search(question)
    return bool(act and act[1].lower() in LIVING and not _OF_WORK.match(question, act.end()))


def _terms(found: re.Match[str], tag: str) -> Iterator[Term]:
    typed, question = found[0].partition("'")[0], found.string
    typed = _LIKENESS.sub("", typed)
    words, before = words_in(typed), question[: found.start()].rstrip()
    opens = before[-1:] in ("", ".", "?", "!", ":", '"', "“")
    capital = typed[1:] != typed[1:].lower() or (typed[:1].isupper() and not opens)
    if re.match(f"[{UNSPACED}]", typed):
        pairs = (typed[at : at + 2] for at in range(max(1, len(typed) - 1)))
        yield from (_string(pair, Sort.QUALITY) for pair in pairs if words_in(pair))
    elif len(words) > 1 or (words and typed.startswith("-")):
        # "post-commit" may be written as two words or as one, unlike "ENT-221" and "a.py".
        in_prose = typed.replace("-", "").isalpha() and not (capital or typed.startswith("-"))
        yield _string(typed, Sort.THING if in_prose else Sort.NAME)
    elif words and (word := words[0]) not in UNTELLING:
        following = "".join(words_in(question[found.end() : found.end() + 20])[:1])
        preceding = "".join(words_in(before[-20:])[-1:])
        ends_a_name = preceding not in UNTELLING and (not following or following in UNTELLING)
        is_class = ends_a_name and word in CLASSES
        if word in TIMES or (word in FRAMING and _is_framing(before, tag)):
            sort = Sort.FRAME
        elif is_class or (word in GLOSSES and not (capital and word != "claude")):
            sort = Sort.MANNER
        elif typed.removesuffix("s").lower() in ABBREVIATIONS:
            sort = Sort.THING
        elif capital or not word.isalpha():
            sort = Sort.NAME
        elif tag == "VVG" and before.endswith((" about", " on")):  # "decide about caching"
            sort = Sort.THING
        else:
            sort = Sort.QUALITY if word in FRAMING else _sort(word, tag, following)
        beside = ((preceding, word), (word, following))
        compounds = ["".join(pair) for pair in beside if all(pair) and UNTELLING.isdisjoint(pair)]
        yield _word(typed, word, sort, compounds)


def _as_object(term: Term) -> Term:
    """What is added is a thing, though it looks like a verb: "paging", "undo"."""
    verbal = term.sort in (Sort.MANNER, Sort.ACT, Sort.UNDOING) and term.typed not in GLOSSES
    return replace(term, acted_on=True, sort=Sort.THING if verbal else term.sort)


def _is_framing(before: str, tag: str) -> bool:
    """In "Which session fixed the session hook?" only the first "session" words the asking."""
    return len(before.split()) < _OPENING_WORDS or not tag.startswith("N")


def _sort(word: str, tag: str, following: str) -> Sort:
    """The tagger guesses at words that it has never met, such as "cosign". Those are things."""
    verb = stem(word)
    if not (is_known(word) or verb in _WORK or word.endswith(("ed", "ing"))):
        return Sort.THING
    loose = following in PARTICLES and can_be(word, "VVI")
    if tag.startswith("V") and not loose:
        return Sort.UNDOING if verb in _UNDOING else Sort.ACT if verb in _WORK else Sort.MANNER
    if loose or tag.startswith("AV"):
        return Sort.MANNER
    return Sort.QUALITY if tag.startswith(("AJ", "CRD", "ORD")) else Sort.THING


def _string(typed: str, sort: Sort) -> Term:
    words = words_in(typed)
    pattern = r"[\W_]{0,3}".join(map(re.escape, words))
    if typed.startswith("-"):
        pattern = re.escape(folded(typed))
    elif VERSION.match(typed):
        pattern = "v?" + pattern.removeprefix("v")
    return Term(typed, sort, re.compile(pattern + r"(?!\d)" * words[-1].isdigit()))


def _word(typed: str, word: str, sort: Sort, compounds: list[str]) -> Term:
    """`compounds` are its spellings as one word with a neighbour: "metric store", metricstore."""
    forms = {word, *(re.sub(british, american, word) for british, american in _SPELLINGS)}
    # "To build" may be "to write", but "the build" is only that.
    if sort is not Sort.NAME and not (sort is Sort.THING and word in ANY_CHANGE):
        forms.update(form for form in forms_of(word) if stem(form) not in TIMES)  # wedding, "Wed"
        own = set(map(stem, forms))
        forms.update(*(group for known, group in ALIKE.items() if stem(known) in own))
    if can_be(word, "AJ0") and len(word) > 3:
        forms.update(word.removesuffix("e") + ending for ending in ("er", "est"))
        forms.add(f"{word}ly")
    if word.isdigit():
        forms.add(f"v{word}")
    if (singular := typed.removesuffix("s").lower()) in ABBREVIATIONS:
        forms.update([singular, *(["pull"] if singular == "pr" else [])])
    forms.update(compounds)
    starts = {_shared_start(stem(form)) for form in forms}
    prefixes = sorted(one for one in starts if not one.startswith(tuple(starts - {one})))
    # "homepage" is also written "home page".
    cuts = range(3, len(word) - 2) if len(word) <= _LONGEST_COMPOUND else ()
    halves = (f"{word[:at]}[ -]{word[at:].removesuffix('s')}" for at in cuts)
    pattern = re.compile(rf"(?:{'|'.join([*halves, *prefixes])})[^\W_]*")
    return Term(typed, sort, pattern, frozenset(map(stem, forms)), tuple(prefixes))


def _shared_start(stemmed: str) -> str:
    """What all words of a stem start with: "copi" is of "copy", and "make" is of "making"."""
    return stemmed[:-1] if len(stemmed) > 3 and stemmed[-1] in "eiy" else stemmed
