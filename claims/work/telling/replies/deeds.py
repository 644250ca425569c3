"""What a closing reply says was done."""

import re
from collections.abc import Collection, Iterator, Sequence

from claims.extract.coding.gist import gist
from claims.work.telling.replies.merit import Said, Topic, detail, prominence
from claims.work.telling.replies.outline import Sentence, proposes
from claims.work.telling.replies.phrases import (
    BY_NUMBER,
    EARLIER,
    deed_in,
    made_active,
    stands_alone,
    substance,
    without_courtesy,
)
from claims.work.telling.wording import (
    capital,
    closed,
    length,
    lower,
    outside_code,
    shortened,
    shorter_forms,
)

_LONGEST = 28  # words in a point
_DETAIL = 0.5  # from which a deed is about the insides of the code

_RESULT = re.compile(
    r"(?<!right )(?<!for )\b(?:now|no longer) (?=\w)|\b(?:is|are) (?:now )?complete\b"
)
_FIX_LABEL = re.compile(
    r"(?i)(?:the )?(?:fix|fixed|solution|change|what changed|result|summary)s?\b"
)
_CHANGE_HEADING = re.compile(r"(?i)\b(?:the fix|changes?|changed|landed|shipped|new features?)\b")
_THE_FIX = re.compile(
    r"The (?:key |main )?(?:fix|change)(?: (?:at|in) \S+)? (?!is |was )(?=now |\w+s )"
)
_THE_NEW = re.compile(r"The new (.{8,60}?) (?:now )?(?:[a-z]+s|cover):$")
_RUNS_ON = re.compile(r"(?<!here )(?<!right )\b(?:now|so it|which|that):$")
_VERB_FIRST = re.compile(r"[A-Za-z][a-z-]+s\b")
_KEY_CHANGE = re.compile(r"^The (?:key|main) change: ")
_THE_CHANGE_AT = re.compile(r"^The \w+ (?:at|in) ")
_STAGE = re.compile(r"(?:Phase|Step) \d+$")
_DESCRIBES = re.compile(r"(?i)(?:an?|new) ")
_NO_NEWS = re.compile(r"\b(?:remains?|still|was|were|because|not)\b")
_ASIDE = re.compile(r", (?:and|but|so) | — |: |^Worth ")
_FILE = re.compile(r"`?[\w./@-]*\w\.\w{1,5}`?")
_DOCUMENT = re.compile(r"(?i)\.(?:mdx?|rst|txt|ya?ml|toml)$")


def deeds(sentences: Sequence[Sentence], topic: Topic, created: Collection[str] = ()) -> list[Said]:
    """The best comes first. `created` are the names of the files that are new."""
    found = []
    for at, sentence in enumerate(sentences):
        if sentence.is_proposed or (proposes(sentence.label) and not _STAGE.match(sentence.label)):
            continue
        for text, base in _readings(sentence, created):
            # "Added a map, so you can see each bed" stands alone without its last clause.
            if text := next(filter(stands_alone, shorter_forms(text, _LONGEST)), ""):
                inside = detail(text, topic)
                weight = base + prominence(text, sentence, at, topic) - inside
                found.append(Said(capital(text), weight, sentence.span, inside >= _DETAIL))
                break
    found = found or list(_explained(sentences, topic))
    # Of the items that continue one opening, the best stands for all.
    best = {tuple(said.text.split()[:3]): said for said in sorted(found, key=lambda s: s.weight)}
    return sorted(best.values(), key=lambda said: -said.weight)


def _explained(sentences: Sequence[Sentence], topic: Topic) -> Iterator[Said]:
    """A reply that claims nothing may open with how things stand now: "The pump waits a minute"."""
    for sentence in sentences[:3]:
        if not (sentence.heading or sentence.is_heading or sentence.depth or sentence.label):
            text = shortened(closed(without_courtesy(sentence.text)), 18)
            if (
                len(gist(text) & topic.terms) > 2
                and stands_alone(text)
                and not _NO_NEWS.search(text)
            ):
                yield Said(capital(text), 1.1, sentence.span, is_detail=True)
                return


def _readings(sentence: Sentence, created: Collection[str]) -> Iterator[tuple[str, float]]:
    """The ways to read a sentence as something done, each with what it is worth."""
    label, whole = sentence.label, without_courtesy(sentence.text)
    if _STAGE.match(label):  # "Phase 2: Pinned the pump driver" is a deed, and little else there is
        yield deed_in(closed(whole)), 1.7
        return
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
        elif text.startswith("Summary: "):
            yield text.removeprefix("Summary: "), 1.2
        return
    places = (name for name in (label, sentence.heading, sentence.about) if _FILE.fullmatch(name))
    file = next((name.strip("`") for name in places), "")
    # Which source file changed is a detail. Which document did is the news.
    where = f"`{file}`: " if _DOCUMENT.search(file) and file not in text else ""
    named = label if label and not file and not _FIX_LABEL.match(label) else ""
    if BY_NUMBER.search(label):
        return
    if deed := deed_in(text):
        if named and gist(named) - gist(deed):
            yield f"{named}: {lower(deed)}", 1.6
        elif where:
            yield where + lower(deed), 1.8
        yield deed, 1.8
    elif deed_in(label):
        yield (f"{label}: {lower(text)}", 1.6) if substance(label) < 3 else (label, 1.6)
    elif label and file and _is_new(file, sentence, created) and _DESCRIBES.match(text):
        yield f"Added `{file}`: {lower(text)}", 1.8
    elif not named and (deed := made_active(text)):
        yield deed, 2.1
    elif deed := deed_in(text.partition(" — ")[2]):
        yield deed, 1.6
    elif new := _THE_NEW.match(whole):
        yield f"Added the {new[1]}", 1.6
    elif _THE_FIX.match(text):
        yield _THE_CHANGE_AT.sub("", text), 1.7
    elif result := _RESULT.search(outside_code(text)):
        if whole.endswith(":") and length(outside_code(text)[result.end() :]) < 6:
            return  # "The page now shows at the bottom:"
        if text.startswith("Now ") and label:
            yield f"{label} {lower(text)}", 1.3
        elif "complete" in result[0]:
            if not text.startswith(("Phase", "Step")):
                yield text, 0.4
        elif _ASIDE.search(outside_code(text)[: result.start()]) and not text.startswith("Instead"):
            return  # "Much easier to read, and the comment is no longer needed"
        elif not named and (substance(text) > 3 or "`" in text):
            yield text, 1.7
    elif _is_listed_change(sentence) and not file:
        yield f"{label}: {lower(text)}", 1.3
    elif label.startswith("Summary"):
        yield text, 1.5


def _is_new(file: str, sentence: Sentence, created: Collection[str]) -> bool:
    return file.rpartition("/")[2] in created or sentence.lead.endswith(("added:", "created:"))


def _is_listed_change(sentence: Sentence) -> bool:
    """ "**Lists every unit** - satisfies the linter" tells a change in the present tense."""
    listed = sentence.depth == 1 and _CHANGE_HEADING.search(sentence.lead or sentence.heading)
    labelled = _VERB_FIRST.match(sentence.label) and " " in sentence.label
    return bool(listed and labelled) and not sentence.text.endswith(":")
