"""Who is speaking, and what the turn has mentioned so far."""

from dataclasses import dataclass, field
from datetime import date

from claims.dating.lexicon import MONTHS, WEEKDAYS
from claims.english import lexicon
from claims.english import word_classes as g
from claims.english.clause import Clause, head
from claims.english.enclosures import opened
from claims.english.tokens import Token
from claims.extract.statement import OWNER
from claims.sources.notes.labels import NO_LABEL, Label
from claims.sources.turns import Voice

_NOT_NAMES = g.words("i i'm ok okay user the a") | {
    name for name in (*WEEKDAYS, *MONTHS) if name.endswith("day") or len(name) > 3 or name == "may"
}
_THE_USER = [
    name.split() for name in ("the user", "user", "the owner", "the patient", "patient", "pt")
]
_FORMAL = {"mum": "mother", "mom": "mother", "dad": "father", "grandma": "grandmother"}


@dataclass(slots=True)
class Speaker:
    voice: Voice
    name: str = ""  # empty for the owner
    project: str = ""
    stored: bool = False  # the text is a stored claim, not something said
    entry: bool = False  # the text is in a dated journal entry
    looks_back: bool = False  # and that is for a week or more, so its "Monday" is past
    lists_done: bool = False  # it stands under a label such as "What I did"
    minutes: bool = False  # it is a meeting's record, so an unsaid subject may be anyone
    today: date | None = None  # the day on which it was said
    text: str = ""  # all that the turn says
    refers_back: bool = False  # it holds a word such as "she" or "it", so what follows is kept
    people: list[list[Token]] = field(default_factory=list)  # what "he" or "she" may mean
    thing: list[Token] = field(default_factory=list)  # what "it" would mean
    place: list[Token] = field(default_factory=list)  # what "there" would mean
    medicine: Token | None = None  # whose dose "the dose" would be
    day: Token | None = None  # the day that "then" or "the next morning" would count from
    scene: Token | None = None  # the "Last week" of "Last week was crazy!"
    heading: Token | None = None  # the "Yesterday:" that the list in hand stands under
    list_label: Label = NO_LABEL  # the "Next steps:" that the lines in hand stand under
    afterthought: Token | None = None  # the "on Monday" of a next sentence "That was on Monday"
    story: Token | None = None  # in an entry, the "Yesterday" that the paragraph tells of
    story_opened: bool = False  # and it opened its sentence, so that it plainly sets the scene
    elsewhen: bool = False  # the paragraph has turned to a time that it gives no day for
    retelling: bool = False  # it has turned to a book or a film

    @property
    def label(self) -> str:
        return self.name or "the user"

    @property
    def holder(self) -> str:
        return self.name or OWNER


def is_name(token: Token) -> bool:
    if token.word == "&":
        return True  # the tagger keeps it only between capitals
    if token.word in _NOT_NAMES or token.tag == g.TIME or not token.text[:1].isalpha():
        return False
    return token.tag == "NP0" or (token.text[0].isupper() and token.start > 0)


def names_in(tokens: list[Token]) -> list[str]:
    """Proper names, each whole: "Lajpat Nagar", "Gauri's Thali", "Bank of Ireland"."""
    names: list[str] = []
    run, tokens = "", opened(tokens)
    for index, token in enumerate(tokens):
        following = tokens[index + 1] if run and index + 1 < len(tokens) else None
        if (token.text != token.word or token.text == "&") and is_name(token):
            run += (" " if run else "") + token.text
        elif following and is_name(following) and following.text != following.word:
            if token.tag == "POS" or token.word == "of" or token.text == "&":
                run += token.text if token.tag == "POS" else f" {token.text}"
            else:
                names, run = [*names, run], ""
        elif run:
            names, run = [*names, run], ""
    return list(dict.fromkeys([*names, run] if run else names))


def is_speaker(subject: list[Token]) -> bool:
    """Whether the subject is, or takes in, the speaker."""
    if len(subject) == 1:
        return subject[0].word in ("i", "we", "me") or [subject[0].word] in _THE_USER
    said = [token.word for token in subject]
    return "i" in said or said[:1] in (["we"], ["me"]) or said in _THE_USER


def is_the_user(subject: list[Token]) -> bool:
    said = [token.word for token in subject]
    return said in _THE_USER


def is_person(subject: list[Token]) -> bool:
    if not subject or is_speaker(subject):
        return bool(subject)
    noun = head(subject)
    if noun.word in ("he", "she") or noun.lemma in lexicon.PEOPLE:
        return True
    named = all(is_name(token) or token.word == "and" for token in subject)
    return named and noun.word not in lexicon.TECHNOLOGY and noun.word.isalpha()


def holder_of(clause: Clause, speaker: Speaker) -> str:
    """Whose state or plan it is. A thing's state is its owner's: "my flight", "the concert"."""
    subject = clause.subject
    if is_speaker(subject):
        return speaker.holder
    if is_person(subject):
        noun = head(subject)
        if names := [name for name in names_in(subject) if name.lower() not in lexicon.KIN]:
            return names[-1]
        if noun.lemma in lexicon.KIN:
            return f"{speaker.label}'s {_FORMAL.get(noun.lemma, noun.lemma)}"
        if noun.word in ("he", "she"):
            return f"someone {speaker.label} mentioned"
        return noun.word.capitalize() if is_name(noun) else f"{speaker.label}'s {noun.lemma}"
    if len(subject) > 1 and subject[1].tag == "POS" and is_name(subject[0]):
        return subject[0].text
    mine = bool(subject) and (subject[0].word == "my" or is_the_user(subject[:2]))
    return speaker.project if speaker.project and not mine else speaker.holder
