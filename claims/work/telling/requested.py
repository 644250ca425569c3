"""A change told in the words of what was asked, for when the reply tells it badly or not at all."""

import re
from collections.abc import Iterator

from claims.english.coding_verbs import WORK_VERBS, words
from claims.extract.coding.gist import gist
from claims.sources.turns import ToolKind
from claims.work.telling.episodes import Episode
from claims.work.telling.exchanges import Exchange, share_of_tests
from claims.work.telling.part import FOLDED, SHOWN, Kind, Line
from claims.work.telling.prompts import Asked, review_comment_in
from claims.work.telling.replies.merit import detail
from claims.work.telling.replies.phrases import substance, telling_words
from claims.work.telling.wording import lower, plain

_LONG_ANSWER = 600  # characters
_ENQUIRED = {
    verb: verb.removesuffix("e") + "ed"
    for verb in words(
        "review compare investigate research audit analyse analyze triage look suggest propose"
    )
}
_SECOND_VERB = re.compile(
    rf" and (?:then|tell|give|provide|see|{'|'.join(sorted({*WORK_VERBS, *_ENQUIRED}))})\b"
)
_PERSONAL = re.compile(
    r"(?i)\b(?:i|me|you|your|following|this|these|those)\b|^(?:at )?(?:it|that|with|which)\b|\?"
)
_NEW_TEST = re.compile(
    r"(?i:\bnew test|\badded(?: a test)?|\brenamed from \S+ to):? \W{0,3}"
    r"((?:Test\w+|test)_\w{10,90})\b(?!\.\w)"
)
_RUNS_ONE = re.compile(r"-run[ =]\W?Test([A-Z][A-Za-z]{7,})\b")
_NAMES_WORD = re.compile(r"[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+|\d+")
_NO_CHANGE = re.compile(
    r"(?i)^(?:Review|Investigate|Research|Explain|Debug|Make sure)\b"
    r"|\blint|\bPR\b(?! comment)| now$"
)
_TROUBLE = re.compile(r"(?i)\b(?:is|are) (?:failing|broken)\b")


def enquiry_in(exchange: Exchange) -> Line | None:
    """ "Compare the two pumps", if it got a long answer, gives "Compared the two pumps"."""
    episode = exchange.last
    if not (episode.prompt and episode.reply and len(episode.reply.turn.text) > _LONG_ANSWER):
        return None
    for asked in episode.requests[:3]:
        verb, _, rest = _SECOND_VERB.split(asked.text)[0].partition(" ")
        if verb.lower() in _ENQUIRED and not _PERSONAL.search(rest) and gist(rest):
            text = f"{_ENQUIRED[verb.lower()].capitalize()} {rest}"
            return episode.line(text, Kind.FINDING, SHOWN, episode.prompt, asked.span)
    return None


def carried_out(exchange: Exchange) -> Iterator[Line]:
    """The request says what the changes were for, if the reply or the files bear it out."""
    reply = exchange.last.reply
    working = [episode for episode in exchange.episodes if episode.files]
    if not (reply and working):
        return
    borne = gist(reply.turn.text) | gist(" ".join(sorted(exchange.files)))
    for episode in working:
        for asked in episode.requests[:1]:
            if episode.prompt and _is_change(asked) and telling_words(asked.text) & borne:
                weight = 1.6 + 0.15 * min(substance(asked.text), 4)
                yield episode.line(asked.text, Kind.TASK, weight, episode.prompt, asked.span)
    offer = exchange.offer
    if offer and _is_change(offer) and (prompt := exchange.episodes[0].prompt):
        weight = 1.9 - detail(offer.text, exchange.topic)
        yield exchange.episodes[0].line(offer.text, Kind.TASK, weight, prompt)
    for episode in exchange.about:
        if episode.prompt and (comment := review_comment_in(episode.prompt.turn.text)):
            text = f"Addressed in review: {lower(comment.text)}"
            yield episode.line(text, Kind.TASK, 2.9, episode.prompt, comment.span)
    if len(exchange.files) == 1 and not working[0].acts:
        yield from _file_in(working[0], exchange)


def _file_in(episode: Episode, exchange: Exchange) -> Iterator[Line]:
    """The name of a new file or of a document says what was done. A source file's does not."""
    edit, name = episode.edits[0], episode.files[0].rpartition("/")[2]
    is_new, about = edit.detail("created"), telling_words(name.partition(".")[0])
    if (is_new or name.endswith(".md")) and name[0].isalnum():
        tells = len(about) > 2 or about & exchange.topic.terms
        text = f"{'Created' if is_new else 'Updated'} `{plain(name)}`"
        yield episode.line(text, Kind.FILES, 1.1 if tells else FOLDED, edit)


def _is_change(asked: Asked) -> bool:
    return asked.is_task and substance(asked.text) > 1 and not _NO_CHANGE.search(asked.text)


def tested_in(exchange: Exchange) -> Iterator[Line]:
    """Tests that the owner asked for. A test's name is a sentence on what it checks.

    `TestPump_StopsWhenDry` gives "Added a test: pump, stops when dry".
    """
    episode = exchange.last
    tests = episode.reply and share_of_tests(exchange.files)
    if not (episode.reply and tests and exchange.wants_tests):
        return
    if new := list(_NEW_TEST.finditer(episode.reply.turn.text)):
        clauses = (" ".join(map(lower, _NAMES_WORD.findall(its))) for its in _parts(new[-1][1]))
        text = f"Added a test: {', '.join(filter(None, clauses))}"
        yield episode.line(text, Kind.TEST, 2.6, episode.reply, new[-1].span())
        return
    for step in reversed(episode.of_kind(ToolKind.SHELL)):
        if run := _RUNS_ONE.search(step.turn.text):
            yield episode.line(f"Wrote tests for `{run[1]}`", Kind.TEST, 1.9, step, run.span())
            return


def _parts(name: str) -> list[str]:
    return name[4:].split("_") if name.startswith("Test") else [name[5:]]


def under_way(exchange: Exchange) -> Iterator[Line]:
    """With no closing reply, only the request says what the changes were for.

    The last of several requests is told as left open instead.
    """
    is_later = exchange.before or len(exchange.episodes) > 1
    for episode in exchange.episodes:
        if episode.files and episode.prompt and not episode.acts:
            for asked in episode.requests[:1]:
                if (
                    asked.is_task and not (is_later and episode is exchange.last)
                ) or _TROUBLE.search(asked.text):
                    text = f"Worked on: {lower(asked.text)}"
                    yield episode.line(text, Kind.ASKED, SHOWN, episode.prompt, asked.span)
