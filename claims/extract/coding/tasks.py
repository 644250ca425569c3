"""What a prompt or an accepted plan asks for, worded as a request: it may never have been done."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from claims.english.coding_verbs import MANNER_VERBS, WORK_VERBS
from claims.english.language import is_english
from claims.extract.coding.act import Act, Deed
from claims.extract.coding.decisions import is_choice
from claims.extract.coding.gist import gist
from claims.extract.coding.quoting import dangles, is_whole, plain, quotation, said, with_its_list
from claims.extract.coding.requests import Request, after_lead_in, find_request
from claims.extract.coding.typed import Sentence, typed_sentences
from claims.extract.coding.wording import in_project, listed, placed, quoted
from claims.extract.statement import Topic
from claims.sources.turns import Outcome, ToolKind, Turn

MAX_TASKS = 2

_JOINT = re.compile(r"(,? and then |,? then |,? and (?:also )?|[,;] )(?=(\w+))")
_COURTESY = re.compile(r"(?i),? (?:please|pls|thanks|thank you|thx|for me|for us|asap)$")
# Words that would change their meaning after "The user asked the agent to".
_SPOKEN = re.compile(
    r"(?i)\b(?:i|me|my|we|us|our|you|your|yourself|u|please|let'?s|this|these|those|here|following|yesterday|today"
    r"|tomorrow|tonight|ago|(?:last|next) (?:week|month|year|night|\w+day))\b|[?!]|\. "
)
_WONDERS = re.compile(r"(?i)\b(?:can|could) we\b")  # it may only ask what is possible
_LITERAL = re.compile(r'`[^`]*`|"[^"]*"|\b[A-Z]{2,}\b')
# What a request points at, when it does not name it.
_POINTS = re.compile(
    r"(?i)\S+ (?:(?:at|into|out|up|on|with|all|all of) )?(?:it|this|that|them|these|those)\b"
)
_ONLY_POINTS = re.compile(r"\S+ (?:it|them|(?:this|that) (?:to|in|on|as|up|more|for))\b")
_STEP = re.compile(
    r"(?i)\b(?:step|phase|option|suggestion|item|point|number|task)s? #?\d\S*|\b\d+\b"
)
_LEANS = re.compile(
    r"(?:fix|debug|investigate|look into|(?:take|have) a look(?: at)?|(?:figure|find) out"
    r"|(?:speed|clean|tidy))(?: (?:it|this|that|them|why))?(?: up)?"
)
_ON_TESTS = re.compile(r"(?:fix|write|add|update) (?!these|those).{0,20}\btests?\b")
_WISH = re.compile(
    r"(?i)(?:i|we)(?: want| need|'d like| would like| should| have to) "
    r"|(?!(?:i|we|you|it|this|that)\b)(?:\S+ ){1,8}(?:should|must|needs to)\b"
)
_TROUBLE = re.compile(
    r"(?i)\b(?:fail(?:s|ed|ing|ures?)?|(?:is|are|'s) (?:\w+ )?broken|broke|breaks"
    r"|crash\w*|hangs|bug|wrong|flaky|regression"
    r"|(?:does|do|is|are)(?:n'?t| not) (?:work|show|load|render)\w*|too slow|missing)\b"
)
_HEADING = re.compile(r"(?m)^#{1,3} +(?:(?:Implementation )?Plan(?: ?[:—–]| -) +)?(\S.{0,200})$")
_VAGUE = gist(
    "comments relevant valid anything places ones together look quick needed verify issues"
)
_PLANS_OWN_WORDS = gist("plan implementation context overview goal problem background steps")


def find_tasks(turn: Turn, acted_on: bool) -> list[Act]:
    """With `acted_on`, files were changed in answer, so a wish or a complaint was a request."""
    if turn.tool:
        return list(_accepted_plan(turn))
    tasks: list[Act] = []
    hints: list[Act] = []
    before: Sentence | None = None
    for sentence in typed_sentences(turn.text):
        if dangles(sentence.text) and (
            whole := with_its_list(sentence.text, turn.text, sentence.end)
        ):
            sentence = replace(sentence, text=whole[0], end=whole[1])
        if is_choice(sentence.text) or not is_whole(sentence.text):
            continue
        request = find_request(sentence.text)
        if request and (sentence.surely_typed or request.outright):
            task = _task(turn, sentence, request, before)
            manner = request.words.partition(" ")[0] in MANNER_VERBS or "make sure" in request.words
            if task and not manner:
                tasks.append(task)
            elif task and len(gist(task.about)) > 1:
                hints.append(task)
        elif acted_on and sentence.surely_typed and "\n\n" not in turn.text[: sentence.start]:
            hints += _implied_task(turn, sentence)
        before = sentence if sentence.surely_typed and not request else None
    return tasks[:MAX_TASKS] or hints[:1]


def without_parts(task: Act, is_thwarted: Callable[[str], bool]) -> Act | None:
    """The task less each of its requests that came to nothing, if any is left."""
    if task.turn.tool:
        return task
    parts = _parts(task.about)
    kept = [part for part in parts if not is_thwarted(part)]
    if kept == parts:
        return task
    if not any(map(gist, kept)) or task.title:
        return None  # a quotation cannot lose a part
    return replace(task, text=_asked_to(listed(kept), task.turn), about=listed(kept))


def as_occasion(task: Act) -> str:
    """The words that follow "when asked" in the claim of the act that did the task."""
    return quotation(task.title) if task.title else f"to {task.about}"


def _task(turn: Turn, sentence: Sentence, request: Request, before: Sentence | None) -> Act | None:
    """ "Please add a map" is retold as "asked the agent to add a map". Anything else is quoted."""
    words = _without_routine(_COURTESY.sub("", request.words.rstrip(" .!?:")))
    if _LEANS.fullmatch(words) and not request.context:
        if before is None or len(gist(before.text)) < 2:
            return None
        sentence = replace(sentence, start=before.start, text=f"{before.text} {sentence.text}")
        return _quoting("The user asked", turn, sentence, sentence.text)
    if not _names_work(words, request.context):
        return None
    is_cut = sentence.text.endswith(":") or not is_whole(words)
    if (
        request.context
        or is_cut
        or _WONDERS.search(sentence.text)
        or _SPOKEN.search(_LITERAL.sub("", words))
    ):
        return _quoting("The user asked", turn, sentence, f"{request.context} {words}".strip())
    span = sentence.start, sentence.end
    return Act(turn, *span, Topic.TASK, Deed.ASKED, _asked_to(words, turn), words)


def _names_work(words: str, context: str) -> bool:
    """ "Do step 3", "make it blue" and "commit, then tell me if it is fine" name none."""
    if _ON_TESTS.match(words):
        return True
    told = gist(_STEP.sub("", f"{context} {words.partition(' ')[2]}")) - _VAGUE
    if _POINTS.match(words) and not context:
        return len(told) > (4 if _ONLY_POINTS.match(words) else 1)
    parts = _parts(words)
    routine = sum(not gist(part) for part in parts)
    return bool(told) and (routine * 2 <= len(parts) or len(gist(context)) > 1)


def _implied_task(turn: Turn, sentence: Sentence) -> Iterator[Act]:
    text = after_lead_in(sentence.text)
    if len(gist(text)) < 2 or text.endswith(":") or not is_english(text):
        return
    if _TROUBLE.search(text) and not text.endswith("?"):
        yield _quoting("The user reported a problem", turn, sentence, text)
    elif _WISH.match(text):
        yield _quoting("The user asked", turn, sentence, text)


def _quoting(who_did: str, turn: Turn, sentence: Sentence, about: str) -> Act:
    quote, span = sentence.text, (sentence.start, sentence.end)
    return Act(turn, *span, Topic.TASK, Deed.ASKED, said(who_did, turn, quote), about, title=quote)


def _asked_to(words: str, turn: Turn) -> str:
    return placed(f"The user asked the agent to {words}", turn)


def _accepted_plan(turn: Turn) -> Iterator[Act]:
    accepted = turn.tool and turn.tool.kind is ToolKind.PLAN and turn.tool.outcome is Outcome.DONE
    heading = _HEADING.search(turn.text[:2000]) if accepted else None
    if heading and len(gist(title := plain(heading[1])) - _PLANS_OWN_WORDS) > 1:
        text = f"The user approved the plan {quoted(title)}{in_project(turn)}"
        yield Act(turn, *heading.span(1), Topic.TASK, Deed.APPROVED, text, title, title=title)


def _parts(words: str) -> list[str]:
    joints = [joint for joint in _JOINT.finditer(words) if joint[2] in WORK_VERBS]
    starts, ends = [0, *(j.end() for j in joints)], [*(j.start() for j in joints), len(words)]
    return [words[start:end] for start, end in zip(starts, ends, strict=True)]


def _without_routine(words: str) -> str:
    """Drop a closing "and commit it" or ", then run the tests"."""
    for joint in reversed(list(_JOINT.finditer(words))):
        if joint[2] in WORK_VERBS:
            if gist(words[joint.end() :]):
                break
            words = words[: joint.start()]
    return words
