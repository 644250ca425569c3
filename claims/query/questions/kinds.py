"""The kinds of question. The first row whose pattern fits answers it; a new kind is a new row."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from claims.dating.timing import Tense
from claims.query.episodes.wants import Want
from claims.query.questions.answers import (
    account,
    counts,
    days,
    decisions,
    facts,
    history,
    lengths,
    order,
    shipping,
    time_spent,
    undone,
)
from claims.query.questions.answers.quoting import or_else_quoted, or_quoted
from claims.query.questions.case import Case
from claims.query.questions.intent import WHEN
from claims.query.result import Answer


@dataclass(frozen=True, slots=True)
class Kind:
    name: str  # an answer's `kind`
    pattern: str
    answer: Callable[[Case], Answer | None]  # None leaves the question to a later row
    want: Want | None  # what to quote from a coding session, if one answers better
    example: str  # asked in a test, of the journal and the demo
    gives: str  # words of the example's answer
    applies: Callable[[Case], bool] = lambda case: True
    choose: Callable[[Case, Answer, Want], Answer] = or_quoted
    unframed: str = ""  # a pattern for the questions in which "since I moved" is no window


_UNITS = r"(?:day|week|month|year)s"
_HOW_LONG = rf"\bhow (?:long|many {_UNITS}|much time)\b"
_WHEN = WHEN.pattern

KINDS = (
    Kind(
        "order",
        order.TWO_EVENTS,
        order.which_came_first,
        None,
        "Did we go to Whitby before or after I finished Piranesi?",
        "First, Sat 18 Jan 2025",
        unframed=order.TWO_EVENTS,
    ),
    Kind(
        "open",
        r"\b(?:still|left|remains?|currently|is|are|['’]s) (?:open|unfinished|outstanding|pending"
        r"|unmerged|undone|to do|to be done)\b|\bto-?do(?:s| list)\b|\bloose ends\b"
        r"|\bopen (?:tasks|items|work|pull requests|prs)\b|\bnot (?:yet )?(?:been )?merged\b"
        r"|\b(?:have|need) (?:left|still) to do\b|\bstill (?:have|need) to do\b",
        undone.what_is_open,
        None,
        "Which pull requests are still open?",
        "#219",
        undone.asks_for_a_list,
    ),
    Kind(
        "time-spent",
        r"\bhow (?:long|much time|many (?:hours|minutes))\b.*\b(?:spen[dt]|work(?:ed)?)\b",
        time_spent.time_spent,
        None,
        "How much time did I spend on freight-etl last week?",
        "in coding sessions",
        lambda case: not case.intent.slots and case.intent.tense is not Tense.PERFECT,
    ),
    Kind(
        "account",
        "",
        account.account,
        None,
        "What did I do on 14 January 2025?",
        "gym membership",
        account.is_overview,
    ),
    Kind(
        "history",
        history.ASKS,
        history.history,
        None,
        "How many times did I edit eta/estimate.py?",
        "eta-service",
    ),
    Kind(
        "since",
        rf"\bhow (?:long|many {_UNITS}) (?:ago|(?:\w+ ){{0,3}}since)\b",
        days.how_long_ago,
        Want.LAST,
        "How long ago did I finish Piranesi?",
        "19 Feb 2025",
        unframed=rf"{_HOW_LONG}[\w ]{{0,14}} since",
        choose=or_else_quoted,
    ),
    Kind(
        "how-long",
        _HOW_LONG,
        lengths.how_long,
        Want.WHAT,
        "How long did the kitchen renovation take?",
        "56 days",
        unframed=rf"{_HOW_LONG}.*\b(?:between .+ and |(?:after|before) .+ did )",
        choose=or_else_quoted,
    ),
    Kind(
        "how-many",
        r"\bhow (?:often|many (?:times|pull requests|prs|commits|releases))\b",
        counts.how_many,
        Want.WHAT,
        "How many times did I go to the dentist?",
        "2 times",
        # "How many times does it retry?" asks for a rule, and no count.
        lambda case: not re.search(r"(?i)\btimes do(?:es)?\b", case.intent.text),
        choose=or_else_quoted,
    ),
    Kind(
        "when-shipped",
        shipping.ASKS,
        shipping.when_shipped,
        Want.WHEN,
        "When did we merge the customs retry PR?",
        "12 Oct 2026",
        choose=shipping.or_not_on_record,
    ),
    Kind(
        "when-first",
        _WHEN,
        days.when,
        Want.FIRST,
        "When did I first go to the dentist?",
        "14 Jan 2025",
        lambda case: case.intent.order == "earliest",
    ),
    Kind(
        "when-last",
        _WHEN,
        days.when,
        Want.LAST,
        "When did I last go to the dentist?",
        "18 Mar 2025",
        lambda case: case.intent.order == "latest",
    ),
    Kind("when", _WHEN, days.when, Want.WHEN, "When did we go to Whitby?", "18 Jan 2025"),
    Kind(
        "why",
        r"^\W*(?:\w+ )?why\b|\b(?:how come|reason|root cause|what caused|cause of)\b",
        facts.fact,
        Want.WHY,
        "Why did I turn down Northwind?",
        "commute",
    ),
    Kind(
        "which-session",
        r"\b(?:which|what|find the) (?:\w+ )?(?:sessions?|conversations?|chats?|files?|branch)\b"
        r"|\bwhere did (?:i|we) (?:work on|discuss|talk about|fix|implement|change|add)\b",
        facts.fact,
        Want.WHICH,
        "In which session did we retry the customs feed?",
        "customs",
    ),
    Kind(
        "command",
        r"\b(?:which|what|the) (?:\w+ ){0,3}(?:commands?|one-liner|invocation)\b"
        r"|\bhow (?:did|do) (?:i|we) (?!feel|know|meet|sleep|(?:fix|solve|resolve|decide)\b)"
        r"|\bwhat (?:do|did) (?:i|we) (?:run|type)\b|\bwhat (?:env\w* var\w*|flags?)\b",
        facts.fact,
        Want.COMMAND,
        "What command merged pull request 212?",
        "gh pr merge 212",
    ),
    Kind(
        "seen-before",
        r"\b(?:have|had|did) (?:i|we) (?:ever |already )?(?:seen?|hit|had|run into|got|met"
        r"|encountered|come across)\b.*\b(?:error|exception|failure|crash|bug|warning|before)"
        r"|\b(?:error|exception|traceback|panic)\b.*\bbefore\b|\bwhat fixed\b"
        r"|\bhow did (?:i|we) (?:fix|solve|resolve)\b|^\W*has\b.*\bever\b"
        r"|\bseen (?:this|that|it)\b|^\W*have (?:i|we) (?:ever )?hit\b|\bever (?:fail|crash|break)"
        r"|\b(?:dealt with|run into|come across) (?:this|that|it)\b|^\W*has\b.*\bbefore\W*$",
        facts.fact,
        Want.SEEN,
        "Have I seen a crash on a consignment with no depot before?",
        "422",
    ),
    Kind(
        "still",
        r"^\W*(?:do|does|am|is|are) (?:\S+ ){1,3}still\b",
        decisions.still,
        Want.LAST,
        "Do we still use SQLite?",
        "Postgres",
    ),
    Kind(
        "decision",
        r"\b(?:decided?|decisions?|settled? on|agreed?|cho(?:o?se|ice)|go with|went with)\b"
        r"|^\W*(?:which|what)\b.*\b(?:do|does|are|is|am)\b.*\bus(?:e|ing)\b",
        decisions.decision,
        Want.DECIDED,
        "Which database does the allotment app use?",
        "Postgres",
    ),
    Kind(
        "slot",
        "",
        facts.slot,
        Want.WHAT,
        "Where do I live?",
        "Mumbai",
        lambda case: bool(case.intent.slots),
        choose=or_else_quoted,
    ),
    Kind(
        "who",
        r"^\W*(?:\w+ )?who(?:m|se)?\b",
        facts.fact,
        Want.WHAT,
        "Who lent me a drill?",
        "Oskar",
    ),
    Kind(
        "topic",
        "",
        account.on_a_topic,
        None,
        "Which tests passed in October 2026?",
        "pytest",
        account.is_wide,
    ),
    Kind(
        "where",
        r"^\W*where did (?:i|we)\b",
        facts.fact,
        Want.WHICH,
        "Where did I intern?",
        "robotics lab",
    ),
    Kind("fact", "", facts.fact, Want.WHAT, "What is my cat called?", "Pixel"),
)


def is_about_its_events(question: str) -> bool:
    """In "How long since I moved?", the move is what is asked about, and gives no window."""
    return any(re.search(k.unframed, question, re.IGNORECASE) for k in KINDS if k.unframed)


def answer_by_kind(case: Case) -> Answer:
    fitting = (k for k in KINDS if re.search(k.pattern, case.intent.text, re.IGNORECASE))
    tried = ((kind, kind.answer(case)) for kind in fitting if kind.applies(case))
    kind, answer = next((kind, answer) for kind, answer in tried if answer)
    if kind.want:
        answer = kind.choose(case, answer, kind.want)
    return replace(answer, kind=kind.name)
