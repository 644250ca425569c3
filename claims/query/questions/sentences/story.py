"""The sentences that tell one story, which share its words and may share its day.

In a note, a story is a few sentences of one paragraph. In a chat it runs on for as long as the
listener asks about it: "I went to a fair on Sunday." "Who was there?" "I met Sam."
"""

import re
from collections.abc import Iterator

from claims.dating.lexicon import word_set
from claims.query.questions.sentences.reading import Sentence, Spoken
from claims.query.questions.vocabulary import TIMES, is_content, is_past_form, question_word
from claims.sources.turns import Voice

_IN_A_NOTE = 3  # sentences
PARAGRAPHS = 3  # for which a story about another day may run on
_NEW_TOPIC = re.compile(
    r"\b(?:by the way|btw|anyways?|on an?\w* (?:\w+ )?note|speaking of|as for me|besides that"
    r"|in other news|guess what|that reminds me|about (?:you|yourself))\b",
    re.IGNORECASE,
)
_ASKS_FOR_NEWS = re.compile(r"\b(?:lately|recently|ever|new|up to|other|plans?)\b", re.IGNORECASE)
_YES = word_set("yes yeah yep yup definitely absolutely")


def leading_up(sentence: Sentence) -> Iterator[Sentence]:
    """Those of its story that come before it, nearest first."""
    turn, back = sentence.turn, -1
    told = sentence.earlier[: None if turn.voice == Voice.CHAT else _IN_A_NOTE]
    while (asked := _follow_up(turn, back)) and (own := turn.beside.get(back - 1)):
        told += [asked, *own.sentences[::-1]]
        back -= 2
    for later, one in zip([sentence, *told], told, strict=False):
        if _NEW_TOPIC.search(later.text):
            return
        yield one


def following(sentence: Sentence) -> Iterator[Sentence]:
    """Those of its story that come after it. In a note, each has to point back with a pronoun."""
    turn, told = sentence.turn, sentence.later
    if _follow_up(turn, 1) and (own := turn.beside.get(2)):
        told += own.sentences
    for one in told:
        if _NEW_TOPIC.search(one.text) or not (turn.voice == Voice.CHAT or one.refers_back):
            return
        yield one


def question_before(sentence: Sentence) -> Sentence | None:
    """The question whose words this reply takes over. "Did you buy one?" needs a yes."""
    turn, before = sentence.turn, sentence.turn.beside.get(-1)
    if before is None or before.author == turn.author or sentence.asks or sentence.number > 2:
        return None
    if sum(map(is_content, sentence.words)) < 2 and TIMES.isdisjoint(sentence.words):
        return None  # "Thanks, Jo!"
    asked = before.last_question
    agrees = not _YES.isdisjoint(turn.sentences[0].words[:1])
    return asked if asked and (agrees or question_word(asked.words)) else None


def _follow_up(turn: Spoken, distance: int) -> Sentence | None:
    """The listener's question in the turn at this distance, if it asks about what was told."""
    other, own = turn.beside.get(distance), turn.beside.get(distance + (1 if distance > 0 else -1))
    if not (other and own and other.author != turn.author == own.author):
        return None
    asked = other.last_question
    if asked is None or _ASKS_FOR_NEWS.search(asked.text) or _NEW_TOPIC.search(other.text):
        return None
    if any(_tells_of_self(one) for one in other.sentences):
        return None
    return asked if asked.refers_back or asked.is_past else None


def _tells_of_self(sentence: Sentence) -> bool:
    words = sentence.words
    return any(
        word in ("i", "we") and any(map(is_past_form, words[at + 1 : at + 3]))
        for at, word in enumerate(words)
    )
