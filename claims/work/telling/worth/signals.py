"""What can be seen of a line that bears on its worth: its words, its place, and the work around it.

Each signal is a number of about 0 to 2, and has a row in `weights.tsv`.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import log1p
from typing import NamedTuple

from claims.english.coding_verbs import words
from claims.extract.coding.gist import gist
from claims.work.telling.branches import branch_words
from claims.work.telling.exchanges import Exchange
from claims.work.telling.part import Kind, Line, Part
from claims.work.telling.replies.deeds import claims_change
from claims.work.telling.replies.merit import detail
from claims.work.telling.replies.outline import Sentence
from claims.work.telling.replies.phrases import is_routine, telling_words
from claims.work.telling.replies.said import NAMES, Form
from claims.work.telling.wording import LONGEST_TITLE, in_words, length

Signals = dict[str, float]

_WORD = re.compile(r"[a-z]+")
_SYMBOL = re.compile(r"[(){}=<>\[\]$→|*_]")
_MARKS = {
    "points back": words("this these those both same other again it them"),
    "speaks to the owner": words("you your i my our we me"),
    "hedges": words("should would could might may maybe likely probably will if"),
    "on upkeep": words(
        """lint linter linting comment comments import imports constant constants helper helpers
        redundant conflict conflicts commit commits push pushed unused chore"""
    ),
    "on tests": words("test tests coverage assert asserts assertion assertions"),
    "on documents": words("docs documentation readme documented"),
    "on a fault": words(
        """bug bugs fail fails failed failing failure wrong broken silently incorrectly never
        missing stale risk"""
    ),
    "on a fix": words("fix fixed fixes"),
    "makes": words("add added implement implemented create created build built support feat"),
    "looks": words("review check look read figure investigate debug explain"),
    "judges": words(
        """recommend recommended recommendation verdict approve approved best correct correctly
        regression regressions safe actionable issues"""
    ),
    "denies": words("not no cannot"),
    "gives a reason": words("because so cause causes caused causing instead when"),
    "says now": words("now longer"),
    "says done": words("complete completed successfully working"),
}


class Option(NamedTuple):
    """A line that might be a title or a point."""

    line: Line
    form: Form
    exchange: Exchange
    sentence: Sentence | None = None  # if it is from a reply


@dataclass(frozen=True, slots=True, eq=False)
class Seen:
    option: Option
    own: Signals
    shared: Signals  # the same for all options of its exchange


def seen(part: Part, exchanges: Sequence[Exchange], options: Sequence[Option]) -> list[Seen]:
    whole = _Whole(part, exchanges, options)
    shared = {exchange: whole.of_exchange(at) for at, exchange in enumerate(exchanges)}
    before: Counter[Form | tuple[Form, Exchange]] = Counter()
    found = []
    for option in options:
        line, form, exchange, sentence = option
        own = _of_words(line.text, exchange) | whole.of_words(line.text)
        own |= _of_place(sentence, line.text) if sentence else _of_request(line.text, exchange)
        own[f"form {form}"] = 1
        own["later of its form"] = log1p(before[form, exchange])
        own["later in the work"] = log1p(before[form])
        own["slight commit"] = form is Form.COMMIT and line.weight < 3
        own["one commit of many"] = log1p(len(part.commits) - 1) if form is Form.COMMIT else 0
        before.update((form, (form, exchange)))
        found.append(Seen(option, own, shared[exchange]))
    return found


def beside(option: Option, told: Sequence[Option]) -> Signals:
    """How it stands to the lines that the report has already."""
    exchange, at, own = option.exchange, option.line.at, telling_words(option.line.text)
    used = frozenset[str]().union(*(gist(its.line.text) for its in told))
    theirs = (telling_words(its.line.text) for its in told)
    alike = (len(own & its) / min(len(own), len(its)) for its in theirs if own and its)
    points = [its for its in told if its.form not in NAMES]
    same = [its.form for its in points if its.exchange is exchange]
    others = {its.exchange for its in points} - {exchange}
    named = any(its.form in NAMES and its.exchange is exchange for its in told)
    return {
        "words told": len(own & used) / (len(own) or 1),
        "new words": min(len(own - used), 6) / 3,
        "like one line": max(alike, default=0),
        "request told": len(exchange.topic.terms & used) / (len(exchange.topic.terms) or 1),
        "exchange told": bool(same),
        "exchange told twice": len(same) > 1,
        "exchange told alike": any(form.sort is option.form.sort for form in same),
        "next told": any(its.episodes[0] is exchange.following for its in others),
        "last told": any(its.last is exchange.before for its in others),
        "files told": any(its.files & exchange.files for its in others),
        "lines told": log1p(len(told)),
        "new asked words": min(len(own & exchange.topic.terms - used), 4) / 2,
        "only a title": bool(told) and not points,
        "exchange named": named,
        "commit follows": any(its.form is Form.COMMIT and its.line.at > at for its in told),
    }


class _Whole:
    """The work that the options are of."""

    def __init__(self, part: Part, exchanges: Sequence[Exchange], options: Iterable[Option]):
        self._part, self._exchanges = part, exchanges
        self._calls = sum(exchange.calls for exchange in exchanges) + 1
        topics = (exchange.topic.terms for exchange in exchanges)
        self._first = next((terms for terms in topics if len(terms) > 2), frozenset())
        self._files = gist(" ".join(file.rpartition("/")[2] for file in part.files[:20]))
        self._used = Counter(term for its in options for term in gist(its.line.text))
        self._theme = self._theme_of()
        self._most_used = sum(count for _, count in self._used.most_common(6)) or 1
        self._of_theme = sum(count for _, count in self._theme.most_common(8)) or 1

    def _theme_of(self) -> Counter[str]:
        """The words that the work keeps coming back to. Those of its first request count double."""
        part = self._part
        texts = [exchange.asked for exchange in self._exchanges]
        texts += [line.text for line in (*part.points, *(commit.line for commit in part.commits))]
        theme = Counter(term for text in (*texts, branch_words(part.branch)) for term in gist(text))
        theme.update((*self._first, *self._files))
        # Every piece of the project could be called by its name.
        if project := self._exchanges[0].episodes[0].steps[0].turn.project:
            for term in gist(project.name):
                del theme[term]
        return theme

    def of_words(self, text: str) -> Signals:
        terms = gist(text)
        of_all = len(terms) or 1
        return {
            "of the theme": min(sum(self._theme[term] for term in terms) / self._of_theme, 1),
            "said elsewhere": sum(self._used[term] - 1 for term in terms) / self._most_used,
            "share said elsewhere": sum(self._used[term] > 1 for term in terms) / of_all,
            "first asked words": min(len(terms & self._first), 4) / 2,
            "share first asked": len(terms & self._first) / of_all,
            "share of file names": len(terms & self._files) / of_all,
        }

    def of_exchange(self, at: int) -> Signals:
        part, exchange, count = self._part, self._exchanges[at], len(self._exchanges)
        before, following = exchange.before, exchange.following
        kinds = {line.kind for line in part.points}
        return {
            "any": 1,
            "changed files": bool(exchange.files),
            "many files": min(len(exchange.files), 8) / 4,
            "share of the files": len(exchange.files) / (len(part.files) + 1),
            "no calls": not exchange.calls,
            "calls": min(exchange.calls, 12) / 6,
            "share of the calls": exchange.calls / self._calls,
            "looked up": exchange.was_looked_up,
            "told by a commit": exchange.is_committed and bool(exchange.files),
            "told by a plan": bool(exchange.plans),
            "mends tests": exchange.mends_tests,
            "tests wanted": exchange.wants_tests,
            "fault reported": exchange.reports_fault,
            "enquiry": exchange.enquires,
            "review": bool(exchange.reviews),
            "question": "?" in exchange.asked,
            "chore": exchange.is_chore,
            "long request": log1p(len(exchange.asked)) / 3,
            "long reply": log1p(len(exchange.last.sentences)) / 2,
            "first exchange": not before,
            "last exchange": not following,
            "exchanges before": log1p(at),
            "exchanges after": log1p(count - 1 - at),
            "amid talk": bool(before and following and not (before.files or following.files)),
            "changes follow": bool(following and following.files),
            "work changed files": bool(part.files),
            "work has commits": log1p(len(part.commits)),
            "work has a plan": Kind.PLAN in kinds,
            "work has a pull request": Kind.REQUEST in kinds,
        }


def _of_words(text: str, exchange: Exchange) -> Signals:
    """Whether it is in plain words, is about what was asked, and is not told already."""
    plain = in_words(text)
    own, terms, said = telling_words(plain), gist(text), set(_WORD.findall(plain.lower()))
    asked, of_all, count = terms & exchange.topic.terms, len(terms) or 1, length(text)
    return {
        "telling words": min(len(own), 8) / 4,
        "few telling words": len(own) < 3,
        "short": count < 6,
        "words": log1p(count) / 2,
        "too long a title": len(text) > LONGEST_TITLE,
        "code detail": min(detail(text, exchange.topic), 1.5),
        "share of code": 2 * (1 - len(plain) / len(text)),
        "symbols": min(len(_SYMBOL.findall(text)), 6) / 3,
        "opens with code": not plain.startswith(text[:3]),
        "has a label": ": " in text[:45],
        "asks": text.endswith("?"),
        "asked words": min(len(asked), 4) / 2,
        "share asked": len(asked) / of_all,
        "none asked": not asked,
        "asked before": len(terms & exchange.asked_before) / of_all,
        "share told": len(terms & exchange.told) / of_all,
        **{name: 1 for name, marks in _MARKS.items() if not said.isdisjoint(marks)},
    }


def _of_place(sentence: Sentence, text: str) -> Signals:
    """A reply makes its point early, and in a paragraph."""
    return {
        "opens the reply": not sentence.at,
        "early": 1 / (1 + sentence.at / 2),
        "late in its section": log1p(sentence.place) / 2,
        "in a list": sentence.depth,
        "under a heading": bool(sentence.heading),
        "opens its line": sentence.opens,
        "leads into a list": sentence.text.endswith(":"),
        "labelled": bool(sentence.label),
        "cut short": len(text) < 0.8 * len(sentence.text),
        "claims a change": claims_change(text),
        "routine": is_routine(text),
    }


def _of_request(text: str, exchange: Exchange) -> Signals:
    for episode in exchange.episodes:
        for at, asked in enumerate(episode.requests):
            if asked.text == text:
                return {
                    "plainly asked": asked.weight,
                    "asks for a change": asked.is_task,
                    "leans on the talk": asked.points,
                    "further request": bool(at),
                }
    return {}
