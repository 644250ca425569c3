"""What the owner chose: in a prompt ("let's go with Parcel"), or in answer to the agent."""

import re
from collections.abc import Iterator

from claims.extract.coding.act import Act, Deed
from claims.extract.coding.gist import gist
from claims.extract.coding.quoting import is_whole, plain, quotation, said
from claims.extract.coding.requests import after_lead_in
from claims.extract.coding.typed import Sentence
from claims.extract.coding.wording import in_project
from claims.extract.statement import Topic
from claims.sources.turns import Outcome, ToolKind, Turn

_CHOICE = re.compile(
    r"(?i)(?:(?:let'?s|(?:i|we)(?:'ll| will|'re going to|'m going to)) (?:just )?"
    r"(?:go (?:with|for)|stick (?:with|to)|use|keep|pick|choose|adopt"
    r"|switch(?: \S+){0,4}? to(?! (?:the )?(?:main|master|develop)\b| (?:\S+ ){1,3}branch\b))"
    r"|(?:go|going|stick) with|(?:i|we) (?:choose|chose|pick|picked)"
    r"|(?:i|we)(?:'ve| have)? (?:decided|agreed|settled on)"
    r"|use(?= [^\s,]+(?: (?:instead of|rather than|not) [^\s,]+)?$)"
    r"|let'?s do(?= (?!an? |some )[^\s,]+(?: [^\s,]+)?$)) (?P<chosen>.+)"
)
# These choose among options that only the reply before names.
_UNNAMED = gist(
    "option approach plan idea suggestion recommendation second third last former latter"
)
_MOST_ANSWERS = 4


def is_choice(sentence: str) -> bool:
    return not sentence.endswith("?") and bool(_CHOICE.match(after_lead_in(sentence)))


def quote_choice(turn: Turn, sentence: Sentence) -> Act | None:
    text = after_lead_in(sentence.text)
    choice = _CHOICE.match(text)
    if choice is None or not is_whole(text) or not names_a_choice(sentence.text):
        return None
    claim, span = said("The user decided", turn, sentence.text), (sentence.start, sentence.end)
    return Act(turn, *span, Topic.DECISION, Deed.DECIDED, claim, choice["chosen"])


def names_a_choice(sentence: str) -> bool:
    """ "Let's go with option 2" and "let's do it" do not say what was chosen."""
    choice = _CHOICE.match(after_lead_in(sentence))
    if choice is None or re.match(r"(?i)(?:it|them|things)\b|(?:this|that)$", choice["chosen"]):
        return False
    return any(word[0].isalpha() for word in gist(choice["chosen"]) - _UNNAMED)


def find_answers(turn: Turn) -> Iterator[Act]:
    """Each line of a question's output is "question -> answer"."""
    tool = turn.tool
    if tool is None or tool.kind is not ToolKind.QUESTION or tool.outcome is not Outcome.DONE:
        return
    for line in tool.output.splitlines()[:_MOST_ANSWERS]:
        question, _, answer = line.partition(" -> ")
        start = turn.text.find(question)
        answer = plain(answer).removesuffix("(Recommended)").strip()
        quotable = is_whole(answer) and is_whole(plain(question)) and not answer.endswith("?")
        if answer and question and start >= 0 and quotable:
            text = f"Asked {quotation(plain(question))}{in_project(turn)}"
            text += f", the user answered {quotation(answer)}"
            yield Act(
                turn, start, start + len(question), Topic.DECISION, Deed.DECIDED, text, answer
            )
