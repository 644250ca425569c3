"""The point of a closing reply: what the agent says was done, or was found."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from claims.extract.coding.gist import gist
from claims.work.telling.outline import Sentence
from claims.work.telling.part import Kind
from claims.work.telling.phrases import (
    CAUSE,
    CAUSE_HEADING,
    EARLIER,
    NOT_DONE,
    deed_in,
    made_active,
    stands_alone,
    substance,
    without_courtesy,
)
from claims.work.telling.wording import (
    capital,
    closed,
    in_words,
    length,
    lower,
    outside_code,
    shortened,
)

LONGEST = 28  # words in a point
_OPENING = 1.35  # what an answer's first sentence is worth

_RESULT = re.compile(
    r"(?<!right )(?<!for )\b(?:now|no longer) (?=\w)|\b(?:is|are) (?:now )?complete\b"
)
_FIX_LABEL = re.compile(r"(?i)(?:the )?(?:fix|fixed|solution|change|what changed|result)s?\b")
_CHANGE_HEADING = re.compile(r"(?i)\b(?:the fix|changes?|changed|landed|shipped|new features?)\b")
_THE_FIX = re.compile(
    r"The (?:key |main )?(?:fix|change)(?: (?:at|in) \S+)? (?!is |was )(?=now |\w+s )"
)
_RUNS_ON = re.compile(r"(?<!here )(?<!right )\b(?:now|so it|which|that):$")
_VERB_FIRST = re.compile(r"[A-Za-z][a-z-]+s\b")
_KEY_CHANGE = re.compile(r"^The (?:key|main) change: ")
_THE_CHANGE_AT = re.compile(r"^The \w+ (?:at|in) ")
_HOUSEKEEPING = re.compile(r"(?:Updated|Replaced|Removed) (?:\S+ ){0,3}`?[Tt]est|Added `[Tt]est")
_NIT = re.compile(r"Renamed `|The (?:sub)?tests? now|Fixed: |Removed (?:the )?redundant `")
_SETS_THE_SCENE = re.compile(r"`[^`]+`(?: \(.*\))? is an?(?: \S+){1,4}")
_NUMBERED = re.compile(r"(?:Tier|Conflict|Option|Step|Phase) \d")
_FILE = re.compile(r"`?[\w./@-]*\w\.\w{1,5}`?")
_DOCUMENT = re.compile(r"(?i)\.(?:mdx?|rst|txt|ya?ml|toml)$")
_CHECKED = re.compile(
    r"(?i)i(?:['’]ve| have)? ((?:reviewed|verified|traced|audited|investigated|compared|researched"
    r"|looked at|analy[sz]ed|found|confirmed) (?!it\b|them\b|an? issue\b).+)"
)
_STUDY = re.compile(r"(?i)\b(?:analysis|audit|comparison|overview|assessment|investigation)\b")
_PRESENTS = re.compile(r"(?i)here(?:['’]s| is) (?:my|the|an?) (\w+ (?:of|between) .{12,})")


@dataclass(frozen=True, slots=True)
class Said:
    text: str
    kind: Kind
    weight: float
    span: tuple[int, int]


def deeds(
    sentences: Sequence[Sentence], topic: frozenset[str], created: Collection[str] = ()
) -> list[Said]:
    """What a reply says was done, best first.

    `topic` is the gist of what was asked, and `created` are the names of the files that are new.
    """
    found = []
    for at, sentence in enumerate(sentences):
        if NOT_DONE.search(f"{sentence.heading} {sentence.lead} {sentence.label}"):
            continue
        for text, base in _readings(sentence, created):
            # "Added a map, so you can see each bed" stands alone without its last clause.
            forms = (shortened(text, most) for most in (LONGEST, 16, 10))
            if text := next(filter(stands_alone, filter(None, forms)), ""):
                weight = base + _merit(text, sentence, at, topic)
                found.append(Said(capital(text), Kind.DEED, weight, sentence.span))
                break
    # Of the items that continue one opening, the best stands for all.
    best = {tuple(said.text.split()[:4]): said for said in sorted(found, key=lambda s: s.weight)}
    return sorted(best.values(), key=lambda said: -said.weight)


def findings(
    sentences: Sequence[Sentence], topic: frozenset[str], answers: bool, judges: bool = False
) -> list[Said]:
    """Causes and verdicts, best first. With `answers`, also what an enquiry's reply opens with."""
    found = []
    for at, sentence in enumerate(sentences):
        if NOT_DONE.search(f"{sentence.heading} {sentence.lead}"):
            continue
        text, base = _finding(sentence, at, answers)
        if (
            judges
            and base < 2
            and (at > 1 or sentence.heading or any(s.is_heading for s in sentences[at : at + 2]))
        ):
            continue  # one remark among many, where a review's point is its verdict
        if base == _OPENING and topic and topic.isdisjoint(gist(text)) and not judges:
            continue  # it is about the agent's last step, and not about the question
        shorter = shortened(text, LONGEST + (10 if base >= 1.7 else 2), 280) if base else ""
        if CAUSE.search(text) and not CAUSE.search(shorter) and base < 2:
            continue  # what is left of it no longer gives the cause
        if length(shorter) >= 4 and substance(shorter) >= 3 and stands_alone(shorter, judges):
            weight = base + _merit(shorter, sentence, at, topic)
            found.append(Said(capital(shorter), Kind.FINDING, weight, sentence.span))
    return sorted(found, key=lambda said: -said.weight)


def _finding(sentence: Sentence, at: int, answers: bool) -> tuple[str, float]:
    whole = without_courtesy(sentence.text)
    if sentence.is_heading:
        return "", 0
    text = closed(whole)
    if answers and (checked := _CHECKED.match(text)):
        return checked[1], 1.75
    if answers and at < 3 and (presents := _PRESENTS.match(text)) and _STUDY.match(presents[1]):
        return presents[1], 1.3
    if (sentence.depth and not sentence.label) or (whole.endswith(":") and not CAUSE.search(text)):
        return "", 0
    if CAUSE_HEADING.match(sentence.label or ("" if sentence.place else sentence.heading)):
        # A first sentence may only set the scene: "`colours` is a shared list."
        return text, 0 if _SETS_THE_SCENE.fullmatch(text) else 2.0
    if "root cause" in sentence.label.lower():
        return f"{sentence.label}: {text}", 2.0
    if sentence.label or sentence.depth:
        return "", 0
    if CAUSE.search(text) and (answers or at < 5):
        return text, 1.7
    opens = answers and at < 4 and not sentence.heading
    return text, _OPENING if opens and length(text) >= 6 and not text.startswith("No ") else 0


def _readings(sentence: Sentence, created: Collection[str]) -> Iterator[tuple[str, float]]:
    """The ways to read a sentence as something done, each with what it is worth."""
    label, whole = sentence.label, without_courtesy(sentence.text)
    continues = sentence.depth == 1 and sentence.opens and _VERB_FIRST.match(label or whole)
    if continues and _RUNS_ON.search(sentence.lead):
        # "The form now:" above "Loads the region first" is one sentence.
        opening = _KEY_CHANGE.sub("", without_courtesy(sentence.lead).rstrip(":"))
        item = f"{label} {lower(whole)}" if label else whole
        label, whole = "", f"{opening} {item[0].lower()}{item[1:]}"
    if EARLIER.search(whole):
        return
    text = closed(whole)
    if sentence.is_heading:
        file, _, told = text.partition(" — ")
        if deed := deed_in(told if _FILE.fullmatch(file) else text):
            yield deed, 1.3
        elif text.startswith("Fixed: "):
            yield text, 1.6
        return
    if sentence.items and (listed := _with_items(whole, sentence.items)):
        yield listed, 1.9
    places = (name for name in (label, sentence.heading, sentence.about) if _FILE.fullmatch(name))
    file = next((name.strip("`") for name in places), "")
    # Which source file changed is a detail. Which document did is the news.
    where = f"`{file}`: " if _DOCUMENT.search(file) and file not in text else ""
    named = label if label and not file and not _FIX_LABEL.match(label) else ""
    if _NUMBERED.match(label) or _NUMBERED.match(text):
        return  # it is known only by its place in the conversation
    if deed := deed_in(text):
        if named and gist(named) - gist(deed):
            yield f"{named}: {lower(deed)}", 1.6
        elif where:
            yield where + lower(deed), 1.8
        yield deed, 1.8
    elif deed_in(label):
        yield (f"{label}: {lower(text)}", 1.6) if substance(label) < 3 else (label, 1.6)
    elif label and file.rpartition("/")[2] in created and re.match(r"(?:An?|New) ", text):
        yield f"Added `{file}`: {lower(text)}", 1.8
    elif not named and (deed := made_active(text)):
        yield deed, 2.1
    elif deed := deed_in(text.partition(" — ")[2]):
        yield deed, 1.6
    elif _THE_FIX.match(text):
        yield _THE_CHANGE_AT.sub("", text), 1.7
    elif result := _RESULT.search(outside_code(text)):
        if whole.endswith(":") and length(outside_code(text)[result.end() :]) < 6:
            return  # "The page now shows at the bottom:"
        if text.startswith("Now ") and label:
            yield f"{label} {lower(text)}", 1.3
        elif not named:
            yield text, 1.7
    elif _is_listed_change(sentence) and not file:
        yield f"{label}: {lower(text)}", 1.3


def _is_listed_change(sentence: Sentence) -> bool:
    """ "**Lists every unit** - satisfies the linter" tells a change in the present tense."""
    listed = sentence.depth == 1 and _CHANGE_HEADING.search(sentence.lead or sentence.heading)
    labelled = _VERB_FIRST.match(sentence.label) and " " in sentence.label
    return bool(listed and labelled) and not sentence.text.endswith(":")


def _with_items(opening: str, items: Sequence[Sentence]) -> str:
    """ "I've added:" above a list of labelled items gives "Added: Contents, Requirements"."""
    deed = deed_in(opening.rstrip(":") + " the list").removesuffix(" the list")
    if " " in deed or not deed or not all(item.label for item in items):
        return ""
    return f"{deed}: {', '.join(item.label for item in items)}"


def _merit(text: str, sentence: Sentence, at: int, topic: frozenset[str]) -> float:
    """A reply makes its point early, in a paragraph, in words, and about what was asked."""
    merit = (
        min(len(gist(text) & topic), 4) * 0.2 + 0.5 / (1 + at / 3) - (0, 0.2, 0.6)[sentence.depth]
    )
    merit -= 0.22 * max(text.count("`") / 2 - 1, 0) + 0.03 * max(length(text) - 18, 0)
    merit -= 1.1 * bool((at > 3 and _HOUSEKEEPING.match(text)) or _NIT.match(text))
    own = substance(in_words(text))
    # With few words of its own it names a function or a field, and not what that is for.
    return merit - (1.3, 0.7, 0.15, 0)[min(own, 3)]
