"""Supply what notes and chat leave out: the subject of "Sold the bike", the verb of a fragment."""

from dataclasses import replace

from claims.english import lexicon
from claims.english import time_phrases as when
from claims.english import word_classes as g
from claims.english.clause import NOTHING, Clause, head, made, noun_phrase
from claims.english.tagging import can_be, is_known, lemma_of
from claims.english.tokens import Token
from claims.extract.prose.speaker import Speaker, is_name
from claims.sources.turns import Voice

_UNSAID_I = g.words("feel need have am live work")
_ONLY_PARTICIPLES = g.words("been gone seen taken given eaten written driven flown")
_FEELINGS = g.words("excited tired exhausted stressed worried bored thrilled stoked married")
_OBJECT_OPENERS = g.DETERMINERS | g.words("PRP AVP PNP NP0 CRD VVG TO0 AV0 TIME")
_NO_ARTICLE = lexicon.UNCOUNTED | g.words("work life school sleep time everything production")
_MILESTONES = (["first", "day"], ["last", "day"], ["last", "shift"])
_WHEREABOUTS = ("back", "in", "at", "off", "on", "home", "sick", "ill", "down", "out")


def retag_opening(tokens: list[Token], speaker: Speaker) -> None:
    """A first word that could be a noun or an adjective is a verb if an object follows."""
    if len(tokens) > 1 and tokens[0].word == "left" and tokens[1].tag in g.DETERMINERS | {"NP0"}:
        tokens[0].tag, tokens[0].lemma = "VVD", "leave"  # never the direction
    index = next(
        (i for i, t in enumerate(tokens) if t.tag not in g.ADVERBS | g.words("TIME PUN ITJ CJC")),
        -1,
    )
    if index < 0:
        return
    token, following = tokens[index], tokens[index + 1 :]
    word, after = token.word, (following or [NOTHING])[0]
    later = next((t for t in following if t.tag in g.FINITE | g.words("PNP CJC CJS PUN")), NOTHING)
    dated = any(t.tag == g.TIME and _may_be_past(t, speaker) for t in tokens)
    opens_past = word in g.SAME_IN_THE_PAST or can_be(word, "VVD")
    if later.tag in ("VVZ", "VVB") and opens_past and dated and speaker.voice is not Voice.CODING:
        noun = "NN2" if later.tag == "VVZ" else "NN1"
        if can_be(later.word, noun):  # "Hit 10k steps today"
            later.tag, token.tag = noun, "VVD"
            token.lemma = lemma_of(word, "VVD")
    if later.tag in g.FINITE:
        if token.tag in ("VVD", "VVB", "VVZ") and after.tag in g.NOUNS | {"CRD"}:
            token.tag = "AJ0" if token.tag == "VVD" else "NN1"  # "Failed tests block the merge"
        return
    if word in ("work", "live") and after.word in ("at", "in", "as") and not dated:
        tag = "VVB" if speaker.voice is Voice.JOURNAL else token.tag
    elif word in g.SAME_IN_THE_PAST:
        tag = (
            "VVD" if dated or (word == "quit" and speaker.voice is not Voice.CODING) else token.tag
        )
    elif token.tag in g.VERBS - {"VVB"} or token.tag == "PNP" or not following:
        return
    elif can_be(word, "VVD") or (word.endswith("ed") and not can_be(word, "NN1") and word[3:]):
        tag = "VVD" if word not in _FEELINGS else token.tag
    elif word.endswith("ing") and can_be(word, "VVG") and after.tag in _OBJECT_OPENERS - {g.TIME}:
        tag = "VVG"
    elif speaker.voice is Voice.MEMORY and word.endswith("s") and can_be(word, "VVZ"):
        tag = "VVZ" if after.word != "of" else token.tag
    else:
        return
    token.tag, token.lemma = tag, lemma_of(word, tag)


def _may_be_past(phrase: Token, speaker: Speaker) -> bool:
    if speaker.voice is Voice.CODING:
        return when.is_behind(phrase) and when.opening(phrase) not in ("to", "for", "from")
    return not when.is_ahead(phrase) and when.opening(phrase) not in ("by", "before", "for")


def complete(clause: Clause, speaker: Speaker) -> bool:
    """Give the clause a subject and a verb. False if it is no statement, such as an order."""
    if not clause.verbs:
        return _complete_fragment(clause, speaker)
    if clause.subject:
        _restore_article(clause, speaker)
        return True
    first = clause.finite
    if (
        clause.front
        and clause.front[-1].tag == g.TIME
        and (first.tag in ("VBD", "VBZ"))
        and (first.word == "is" or clause.verb is first)
    ):
        return _time_as_subject(clause)
    auxiliary = _missing_auxiliary(clause, speaker)
    if auxiliary is None:
        return False
    third = first.tag in ("VVZ", "VBZ", "VHZ", "VDZ")
    clause.subject = [made("the", "AT0"), made("user", "NN1")] if third else [made("I", "PNP")]
    if first.start == 0 or first.text.istitle():
        first.text = first.text.lower()
    clause.verbs = auxiliary + clause.verbs
    return True


def _restore_article(clause: Clause, speaker: Speaker) -> None:
    """A note's "Boiler serviced today" is "The boiler was serviced today"."""
    first, verb = clause.subject[0], clause.verb
    bare = all(token.tag == "NN1" for token in clause.subject) and first.lemma not in lexicon.KIN
    if not bare or clause.shares_subject or speaker.stored or clause.finite.tag not in g.PAST:
        return
    if verb is clause.finite and verb.lemma in lexicon.DONE_TO_THINGS and not clause.object:
        verb.tag = "VVN"
        clause.verbs = [made("was", "VBD", "be"), *clause.verbs]
    if is_known(first.word) and not can_be(first.word, "NP0") and first.word not in _NO_ARTICLE:
        clause.subject[:1] = [made("the", "AT0"), replace(first, text=first.word)]


def _time_as_subject(clause: Clause) -> bool:
    """Read "Today was my first day" as "It was my first day today"."""
    clause.subject = [made("it", "PNP")]
    return any(token.tag in g.NOUNS for token in clause.rest)


def _missing_auxiliary(clause: Clause, speaker: Speaker) -> list[Token] | None:
    """The words between the unsaid "I" and the verb, or None if no "I" was meant."""
    first, rest = clause.finite, clause.rest
    dated = any(token.tag == g.TIME for token in clause.tokens)
    if (rest and rest[0].word in ("me", "us", "you")) or first.lemma in ("sound", "look", "seem"):
        return [made("am", "VBB", "be")] if first.word == "looking" and dated else None
    if first.word in _ONLY_PARTICIPLES:
        return [made("have", "VHB")]
    if first.word in _FEELINGS and not dated:
        return [made("am", "VBB", "be")]
    if first.word in lexicon.DONE_TO_ONE and _reads_as_passive(clause):
        first.tag = "VVN"
        return [made("was", "VBD", "be")]
    if first.tag in g.PAST | g.PARTICIPLES:
        if first.tag in g.PARTICIPLES:
            first.tag = first.tag[:2] + "D"
        return []
    if first.tag in g.GERUNDS:
        past = any(t.tag == g.TIME and when.is_behind(t) and not when.is_bound(t) for t in rest)
        return [made("was", "VBD", "be") if past else made("am", "VBB", "be")]
    if first.tag in ("VVZ", "VBZ", "VHZ", "VDZ"):
        return [] if speaker.voice is Voice.MEMORY else None
    if speaker.voice is Voice.CODING:
        return None
    if (
        first.word in ("will", "shall")
        or clause.says("can not wait")
        or (first.word == "have" and clause.verb is not first)
    ):
        return []
    negated = clause.negated and clause.verb.lemma in _UNSAID_I and clause.says("no longer")
    personal = first.word in _UNSAID_I and speaker.voice is Voice.JOURNAL
    return [] if negated or personal or first.word == "am" else None


def _reads_as_passive(clause: Clause) -> bool:
    return clause.finite.word == "prescribed" or not clause.object


def _complete_fragment(clause: Clause, speaker: Speaker) -> bool:
    content = [token for token in clause.rest if token.tag not in (g.TIME, "PUN")]
    times = [token for token in clause.rest if token.tag == g.TIME]
    if not content or any(token.tag in g.FINITE for token in content):
        return False
    if [token.tag for token in clause.rest[:3]] == [g.TIME, "PUN", "PRP"] and not any(
        map(is_name, content)
    ):
        return False  # "Yesterday, on the third try" only adds to the sentence before
    opening = next((t for t in content if t.word not in lexicon.NOWADAYS), NOTHING)
    noted = speaker.voice in (Voice.JOURNAL, Voice.MEMORY)
    subject = [made("I", "PNP")]
    past = any(when.is_behind(t) and not when.is_bound(t) for t in times)
    if opening.word == "allergic" or (opening.word in _WHEREABOUTS and len(content) > 1):
        plain = times or opening.word in ("allergic", "back", "home") or opening is not content[0]
        if not (plain or (noted and is_name(content[1]))) or speaker.voice is Voice.CODING:
            return False
        verb = made("was", "VBD", "be") if past else made("am", "VBB", "be")
        if past and opening.word in ("back", "home"):
            verb = made("got", "VVD", "get")
    elif [t.word for t in content[:2]] in _MILESTONES and _is_past(times):
        verb, clause.rest = made("had", "VHD", "have"), [made("my", "DPS"), *clause.rest]
    elif (
        opening.tag not in g.NOUN_PHRASE | {"VVG"}
        or not (times or noted)
        or any(token.word in ("you", "your", "happy", "good", "thanks") for token in content)
    ):
        return False
    elif head(noun_phrase(content)).lemma in lexicon.OCCASIONS and _is_over(times, speaker):
        verb = made("had", "VHD", "have")
        if opening.tag not in g.DETERMINERS and opening.word not in lexicon.UNCOUNTED:
            article = "an" if opening.word[0] in "aeiou" else "a"
            clause.rest = [made(article, "AT0"), *clause.rest]
    elif times or len(content) > 2:
        verb = made("noted:", "NOTED")
    else:
        return False
    if opening.tag != "NP0" and opening.text.istitle():
        opening.text = opening.word
    clause.subject, clause.verbs = subject, [verb]
    return True


def _is_past(times: list[Token]) -> bool:
    return any(when.is_behind(phrase) or phrase.word == "today" for phrase in times)


def _is_over(times: list[Token], speaker: Speaker) -> bool:
    if any(when.is_absolute(phrase) and phrase.start > 0 for phrase in times):
        return False
    logged = speaker.voice is Voice.JOURNAL and any(
        when.is_absolute(phrase) or phrase.word in ("today", "this morning") for phrase in times
    )
    return logged or any(map(when.is_behind, times))
