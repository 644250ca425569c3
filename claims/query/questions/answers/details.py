"""Whether the clause that fits a question also holds what is asked: a name, a number, a place."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from claims.dating.cues.finder import find_cues
from claims.dating.lexicon import NUMBERS, word_set
from claims.english import word_classes as g
from claims.extract.statement import OWNER
from claims.query.questions.case import Lead
from claims.query.questions.sentences.actors import is_someone
from claims.query.questions.sentences.acts import GOING
from claims.query.questions.sentences.clauses import Clause
from claims.query.questions.sentences.reading import Sentence, tokens
from claims.query.questions.vocabulary import PEOPLE, is_among, is_content

YES_OR_NO = re.compile(r"\W*(?:did|do|does|is|are|am|was|were|have|has|can|will)\b", re.IGNORECASE)
_ASKS_WHAT = re.compile(r"\W*what\b", re.IGNORECASE)
_STRANDED = re.compile(r"^\W*(from|to|with) wh|\b(from|to|with|about)\W*$", re.IGNORECASE)
_PLACING = word_set(
    "in at to from near on along around round by inside under behind outside beside past"
)
_NAMING = word_set("is was are 's : - – — , ( called named name my our a an the new")
_DESCRIBING = word_set("is was are were : - , like called named about of for on")
_TRUE_OF_ANY = word_set("new good great nice lovely different other latest")
_AMOUNTS = word_set("dozen hundred thousand free both half").union(NUMBERS)
_CAUSES = word_set("because cause cos since due thanks reason why inspired traced")
_CAUSES_AFTER = word_set("too for after so ( : ; - – —")  # "skipped it, too tired"
# Any noun may be of one of these sorts. "What car did I buy?" is not met by a camera.
_WIDE_SORTS = word_set(
    """food dish meal dessert drink animal pet sport subject language activity hobby
    gift present item exercise job topic plant"""
)
_INSTRUMENTS = word_set(
    "piano guitar violin cello flute drum bass clarinet trumpet saxophone ukulele"
)
_PLACES = word_set("place city town village country area neighbourhood street hotel")
_MONEY = word_set("dollar buck euro pound quid rupee yen cent usd eur gbp inr grand")
_PRICING = word_set("for cost costs paid pay spent was is")
_UNITS = word_set("second minute min hour hr day night week weekend fortnight month year")
_LENGTHS = _AMOUNTS | word_set("a an all few several couple whole for")
_TO_THE_OWNER = re.compile(r"(?i)\W*who \w+ (?:me|us)\b")
_NEAR_ITS_NOUN = 3  # tokens, as in "two old red bikes"

Place = tuple[Sentence, int]


@dataclass(frozen=True, slots=True)
class Detail:
    pattern: str  # of the questions that ask for it
    is_in: Callable[[Lead], bool]
    lack: str  # what to say of a sentence without it


def detail_asked(question: str) -> Detail:
    return next(one for one in _DETAILS if re.search(one.pattern, question, re.IGNORECASE))


def _told(lead: Lead) -> list[Clause]:
    """The clause that fits, and those that go on from it with no new subject."""
    own, parsed = lead.agreement.clause, lead.sentence.parsed
    if lead.agreement.thing is None and not lead.agreement.has_act:
        return parsed.clauses  # a reply, which takes its words from the question before it
    told = [own, *filter(None, [own.parent])]
    for one in parsed.clauses:
        hangs = one.parent or one.antecedent or one.link in g.RELATIVES | {"", "that"}
        is_about_it = not lead.agreement.has_act and one.partner is own
        if (one.before in told and hangs) or is_about_it:
            told.append(one)
    asides = {at for one in told for at in parsed.beside(one)}
    return [*told, *(one for one in parsed.clauses if one.tokens[0] in asides)]


def _added(lead: Lead) -> list[Place]:
    """The tokens there that the question does not have, and those of a sentence that runs on."""
    asked, sentence = {t.casefold() for t in tokens(lead.case.intent.text)}, lead.sentence
    own = {at for one in _told(lead) for at in (*one.tokens, *one.subject, *one.antecedent)}
    places = [(sentence, at) for at in sorted(own - _taken(lead, sentence))]
    places += [(one, at) for one in lead.continued for at in range(len(one.words))]
    places = [(one, at) for one, at in places if one.words[at] not in asked]
    if stranded := _STRANDED.search(lead.case.intent.text):  # "Where did I move from?"
        wanted = (stranded[1] or stranded[2]).lower()
        is_joint = wanted == "with"  # "Jo and I walked"
        return [
            (one, at)
            for one, at in places
            if one.parsed.preposition(at) in (wanted, "on" if wanted == "about" else wanted)
            or (wanted == "to" and one is sentence and _is_given_to(lead, at))
            or (is_joint and one is sentence and at in lead.agreement.clause.subject)
        ]
    return places


def _is_given_to(lead: Lead, at: int) -> bool:
    """True of "Tom" in "I lent Tom my ladder"."""
    follows_the_act = at - 1 == lead.agreement.clause.verb
    return follows_the_act and lead.sentence.parsed.tag(at + 1) in g.DETERMINERS


def _taken(lead: Lead, sentence: Sentence) -> set[int]:
    return {at for word in lead.gist.words for at in word.places_in(sentence)}


def _is_name(sentence: Sentence, at: int) -> bool:
    return is_someone(sentence, at) and not is_among(sentence.words[at], PEOPLE)


def _names_it(lead: Lead, is_name: Callable[[Sentence, int], bool] = _is_name) -> bool:
    """ "My cat Pixel", "a cat called Pixel" and "Pixel is my cat" do; "my cat met Tom" does not."""
    thing = lead.agreement.thing
    for one, at in _added(lead):
        is_called = one.words[at - 1] in ("called", "named") and one.parsed.tags[at][0] in "NA"
        if not (is_name(one, at) or is_called):
            continue
        if thing is None:
            return True
        first, last = sorted((thing, at)) if one is lead.sentence else (0, at)
        between = (n for n in range(first + 1, last) if one.parsed.tags[n] not in ("AJ0", "AV0"))
        between = (n for n in between if not one.spelt[n].istitle())
        if all(one.words[n] in _NAMING or n in _taken(lead, one) for n in between):
            return True
    return False


def _says_who(lead: Lead) -> bool:
    """Who did it, whom it was done with or to, or who the person is."""
    gist, clause, sentence = lead.gist, lead.agreement.clause, lead.sentence
    if gist.act and not gist.actor:
        parsed = sentence.parsed
        is_unnamed = gist.preposition and not gist.act.places_in(sentence)  # "told me about it"
        if not lead.agreement.has_act and (clause.verb is None or is_unnamed):
            return False
        by = [at for at in clause.rest if parsed.preposition(at) == "by"]
        doers = by if parsed.is_passive(clause) else clause.subject
        is_unsaid = not doers and not parsed.is_passive(clause)  # so its speaker did it
        is_own = lead.agreement.has_act and parsed.spell(doers) in (["i"], ["we"], [])
        if is_own and OWNER in sentence.turn.author and _TO_THE_OWNER.match(lead.case.intent.text):
            return False  # who "lent me" a ladder is not the one who lent it out
        return is_unsaid or any(parsed.is_noun(at) or parsed.tags[at] == "PNP" for at in doers)
    if not (gist.act or _STRANDED.search(lead.case.intent.text)):
        is_named = all(word.term.name for word in gist.things)  # "Who is Meera?"
        return _names_it(lead, is_someone) or (is_named and _says_what_it_is(lead))
    return any(
        is_someone(one, at)
        and one.parsed.tag(at + 1) != "POS"
        and one.parsed.preposition(at) not in _PLACING - {"to", "by", "from"}
        for one, at in _added(lead)
    )


def _numbers(lead: Lead) -> Iterator[Place]:
    """A date is no amount."""
    is_clock = "what time" in lead.case.intent.text.casefold()
    for one, at in _added(lead):
        word = one.words[at]
        is_number = word[0].isdigit() or (word in _AMOUNTS and one.parsed.tags[at] != "PNI")
        if is_number and (is_clock or not _is_date(one, at)):
            yield one, at


def _has_a_number(lead: Lead) -> bool:
    return any(_numbers(lead))


def _has_a_price(lead: Lead) -> bool:
    """ "£120", "349 rupees" and "for 120" are prices, and "two tickets" is none."""
    return any(
        re.search(rf"[$€£₹¥] ?{one.spelt[at]}\b|\b{one.spelt[at]} ?[$€£]", one.text)
        or one.words[at] == "free"
        or any(is_among(word, _MONEY) for word in one.words[at + 1 : at + 2])
        or (one.words[at - 1] in _PRICING and one.parsed.tag(at + 1) in ("", "PUN", "PRP", "CJC"))
        for one, at in _numbers(lead)
    )


def has_a_length(lead: Lead) -> bool:
    """ "For three weeks", "took all day"; but not "three weeks ago"."""
    words = lead.sentence.words
    return any(
        words[at].removesuffix("s") in _UNITS
        and "ago" not in words[at + 1 : at + 2]
        and words[at - 1] not in ("next", "this")
        and any(w in _LENGTHS or w[0].isdigit() for w in words[max(0, at - 2) : at])
        for one in _told(lead)
        for at in one.tokens
    )


def _has_a_time(lead: Lead) -> bool:
    """Of a race: "1:52:10", "in 52 minutes"."""
    return bool(re.search(r"\d:\d\d|\d ?(?:h|hours?|min|minutes?|seconds?)\b", lead.sentence.text))


def _counts(lead: Lead) -> bool:
    """ "I took 40 photos" counts them, and "I took photos for two hours" does not."""
    nouns = lead.gist.sort or lead.gist.things[:1]
    if lead.agreement.thing is None and not lead.agreement.has_act:
        return _has_a_number(lead)
    return any(
        0 < place - at <= _NEAR_ITS_NOUN
        for one, at in _numbers(lead)
        for noun in nouns
        for place in noun.places_in(one)
    )


def _says_which(lead: Lead) -> bool:
    """For "What kind of bread?", "I baked rye bread" does; "I baked bread" does not."""
    gist, clause, parsed = lead.gist, lead.agreement.clause, lead.sentence.parsed
    if not gist.sort:
        is_copular = gist.owns and not gist.act and _ASKS_WHAT.match(lead.case.intent.text)
        return _says_what_it_is(lead) if is_copular else _adds_a_word(lead)
    if any(_is_name(*place) and _is_in_the_gap(lead, *place) for place in _added(lead)):
        return True
    if lead.continued and lead.continued[0].words[:2] in (
        ["it", "was"],
        ["it", "is"],
        ["it", "'s"],
    ):
        return any(one is not lead.sentence and one.parsed.is_noun(at) for one, at in _added(lead))
    if places := gist.sort[-1].places_in(lead.sentence):
        return any(_is_described(lead, at) for at in places)
    is_musical = any(is_among(one.words[at], _INSTRUMENTS) for one, at in _added(lead))
    asks_for_one = is_among(gist.sort[-1].term.word, word_set("instrument"))
    if is_musical or asks_for_one:
        return is_musical and asks_for_one
    is_described = lead.agreement.thing in clause.subject and parsed.tag(clause.verb)[:2] == "VB"
    is_pinned = bool(gist.things) and (lead.agreement.has_act or is_described)
    return (is_pinned or is_among(gist.sort[-1].term.word, _WIDE_SORTS)) and _adds_a_word(lead)


def _is_in_the_gap(lead: Lead, sentence: Sentence, name: int) -> bool:
    """Whether a name stands where "which film" would: no list can say what sort of thing it is."""
    clause, parsed, noun = lead.agreement.clause, sentence.parsed, lead.gist.sort[-1]
    if parsed.preposition(name) in _PLACING:
        return is_among(noun.term.word, _PLACES)
    own = parsed.object_of(clause)
    is_open = own in (None, name) or bool(noun.places_in(sentence))
    is_subject = not lead.gist.actor and name in clause.subject
    return sentence is not lead.sentence or is_subject or (is_open and name in clause.rest)


def _is_described(lead: Lead, noun: int) -> bool:
    parsed, following = lead.sentence.parsed, lead.sentence.words[noun + 1 : noun + 2]
    is_of_a_field = following == ["in"] and parsed.tag(noun + 2)[:2] == "NN"  # "a degree in law"
    qualifying = g.NOUNS_AND_ADJECTIVES if len(lead.gist.sort) == 1 else g.NOUNS
    is_qualified = (lead.sentence, noun - 1) in _added(lead) and parsed.tags[noun - 1] in qualifying
    is_qualified = is_qualified and parsed.words[noun - 1] not in _TRUE_OF_ANY
    # In "a version of the app", what follows "of" is the question's own.
    is_asked = following == ["of"] and not _taken(lead, lead.sentence).isdisjoint(
        range(noun + 2, noun + 2 + _NEAR_ITS_NOUN)
    )
    return is_of_a_field or is_qualified or not (is_asked or _DESCRIBING.isdisjoint(following))


def _says_what_it_is(lead: Lead) -> bool:
    """For "What is my aim?", the answer stands across "is" from the aim, or right beside it."""
    clause, parsed, thing = lead.agreement.clause, lead.sentence.parsed, lead.agreement.thing
    if thing is None or _STRANDED.search(lead.case.intent.text):
        return _adds_a_word(lead)
    has_figure = any(one.words[at][0].isdigit() for one, at in _numbers(lead))
    if _names_it(lead) or (lead.gist.owns and has_figure):
        return True
    if parsed.words[thing + 1 : thing + 2] == [","] and not lead.gist.owns:  # "Moss, our old cat,"
        opening = [
            at for one, at in _added(lead) if one is lead.sentence and thing < at < thing + 6
        ]
        return parsed.tag(thing + 2) in ("AT0", "DPS", "AJ0") and any(map(parsed.is_noun, opening))
    if lead.continued:  # "It is to swim a mile."
        return lead.gist.owns and lead.continued[0].parsed.tag(1)[:2] == "VB" and _adds_a_word(lead)
    if clause.verb is None:
        return lead.gist.owns and _adds_a_word(lead)
    is_first = thing in clause.subject
    side = range(clause.verb + 1, len(parsed.words)) if is_first else clause.subject
    return parsed.tag(clause.verb)[:2] == "VB" and any(
        at in side and (one.parsed.is_noun(at) or (lead.gist.owns and _is_telling(one, at)))
        for one, at in _added(lead)
    )


def _is_telling(sentence: Sentence, at: int) -> bool:
    word = sentence.words[at]
    is_word = is_content(word) or any(map(str.isdigit, word))
    return is_word and sentence.parsed.tags[at] not in g.ADVERBS and not _is_date(sentence, at)


def _is_date(sentence: Sentence, at: int) -> bool:
    dates = (cue.text for cue in find_cues(sentence.text) if not cue.length)
    return any(sentence.spelt[at] in tokens(text) for text in dates)


def _adds_a_place(lead: Lead) -> bool:
    """In "We found a café in Ely, where we ate", the place comes before the clause."""
    parsed, clause = lead.sentence.parsed, lead.agreement.clause
    goes = clause.verb is not None and is_among(parsed.words[clause.verb], GOING | {"visit"})
    before = clause.before.rest if clause.before and clause.link == "where" else []
    return any(map(parsed.is_noun, {*before} - _taken(lead, lead.sentence))) or any(
        one.parsed.is_noun(at)
        and (
            one.parsed.preposition(at) in _PLACING
            or (one.parsed.preposition(at) in ("before", "after") and _is_name(one, at))
            or (goes and at == parsed.object_of(clause))
        )
        for one, at in _added(lead)
    )


def _gives_a_reason(lead: Lead) -> bool:
    """It follows the act at once, or leads to it with "so". What comes after "and" is none."""
    sentence, clause, parsed = lead.sentence, lead.agreement.clause, lead.sentence.parsed
    told = _told(lead)
    own = [at for one in told for at in one.tokens]
    following = [one for one in parsed.clauses if one.before in told and one is not clause]
    openings = [at for one in following for at in one.tokens[:2]]
    said = [*parsed.spell([*own, *openings]), *(w for one in lead.continued for w in one.words)]
    last = max(_taken(lead, sentence).intersection(clause.tokens), default=lead.agreement.focus)
    after = [at for at in (*own, *openings) if at > last]  # "paid for taxis" is no reason for it
    hindrance = [at for one in following if one.link == "but" for at in one.rest]
    is_led_to = any(
        parsed.words[at] == "so" and (at or sentence.earlier)
        for one in filter(None, (clause, clause.parent))
        for at in one.tokens[:2]
    )
    return (
        is_led_to
        or not _CAUSES.isdisjoint(said)
        or any(one.link in ("to", "as") for one in following)
        or (not lead.happened and any(map(is_content, parsed.spell(hindrance))))
        or (any(parsed.words[at] in _CAUSES_AFTER for at in after) and not has_a_length(lead))
    )


def _adds_a_word(lead: Lead) -> bool:
    """What was baked follows "baked", or stands before it: "the bread that I baked"."""
    found, sentence, gist = lead.agreement, lead.sentence, lead.gist
    clause, added = found.clause, _added(lead)
    if gist.act and not gist.actor and clause.verb is None:
        return False  # "What did the scan show?" is not met by "Scan at the clinic"
    if gist.act and gist.actor and not sentence.parsed.is_passive(clause):
        if gist.verb == "do" and clause.verb is not None:
            return True
        is_jotted = clause.verb is None and not clause.is_aside and gist.verb == "have"
        is_another_act = not (found.has_act or is_jotted) and found.thing is not None
        is_filled = gist.preposition and sentence.parsed.object_of(clause) in _taken(lead, sentence)
        is_what = _ASKS_WHAT.match(lead.case.intent.text)
        if (is_another_act and is_what) or (is_filled and (is_what or gist.sort)):
            return False  # "What did we have for tea?" is not met by "It came with tea"
        before = set(range(found.focus)) - {*clause.antecedent} if found.has_act else set()
        added = [(one, at) for one, at in added if one is not sentence or at not in before]
    return any(_is_telling(*place) for place in added)


_OPENS = r"^\W*(?:\w+ )?"
_PAYING = r"\bhow much (?:did|do|does|is|was|were|are)\b.*\b(?:pay|cost|spend|sell|rent|earn|for)"
_MEASURES = r"\bhow (?:much|old|far|tall|big|fast|heavy)\b|\bnumber\b|\bwhat time\b"
_DETAILS = (
    Detail(
        rf"{_OPENS}why\b|\b(?:how come|reason|cause[ds]?)\b", _gives_a_reason, "gives no reason"
    ),
    Detail(
        r"^\W*(?!how|where|did)\w.*\b(?:called|named?)\b(?! (?:me|us)\b)",
        _names_it,
        "gives no name",
    ),
    Detail(rf"{_OPENS}who(?:m|se)?\b", _says_who, "names nobody"),
    Detail(r"\bhow many\b", _counts, "does not say how many"),
    Detail(rf"{_PAYING}|\b(?:price|cost)\b", _has_a_price, "has no number"),
    Detail(r"^\W*what was (?:my|our|\w+['’]s) (?:\w+ )?time\b", _has_a_time, "gives no time"),
    Detail(_MEASURES, _has_a_number, "has no number"),
    Detail(rf"{_OPENS}where\b", _adds_a_place, "names no place"),
    Detail(rf"^{YES_OR_NO.pattern}", lambda lead: True, ""),
    Detail(r"\b(?:what|which|where|how)\b", _says_which, "does not say which"),
    Detail("", lambda lead: True, ""),
)
