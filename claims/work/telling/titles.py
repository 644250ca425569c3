"""Choose a title: of all that someone wrote about the work, the line that best names it."""

import re
from collections.abc import Iterator, Sequence

from claims.extract.coding.gist import gist
from claims.sources.turns import Role, ToolKind
from claims.text import printable_line
from claims.work.telling.branches import branch_words
from claims.work.telling.episodes import Episode, Step
from claims.work.telling.exchanges import Exchange
from claims.work.telling.part import LEADS, Kind, Line, Part
from claims.work.telling.plans import heading_of
from claims.work.telling.replies.phrases import stands_alone, substance
from claims.work.telling.replies.said import NAMES, Form
from claims.work.telling.wording import LONGEST_TITLE, as_title, capital, lower
from claims.work.telling.worth.signals import Option, Seen
from claims.work.telling.worth.weights import Scale, chance

BEST = 8.0  # the weight of a title that surely fits, as a pull request's does
OWNERS = 20.0  # and of the name that the owner gave the session in its client
_MANY_REQUESTS = 3
_MANY_COMMITS = 3
_FIRST_PROMPTS = 4
_LOOKS = re.compile(r"^(?:Review|Double|Check|Look|Read)\b|(?i:\btake a look\b)")
_NAMES_NO_WHOLE = re.compile(
    r"(?i)^\[?(?:phase|step|stage) \d|^the (?:fix|change)\b|^(?:Changes|Verdict): |^make a pr\b"
    r"|^(?!reviewed)\w+ (?:issue|PR) #?\d+$"
)
_UPKEEP = re.compile(
    r"(?i)^(?:address|fix|resolve)\w* (?:\w+ ){0,3}(?:comments?|feedback|tests?|conflicts?|build"
    r"|lint\w*(?: \w+)?)(?: / \w+)?$"
)
# The model answered the prompt instead.
_CHATTER = re.compile(r"#|I(?:['’]\w+)? |Let me |.*\.\.\.$")
_AN_ID = re.compile(r"\S*\d{5}\S*")
_GOES_ON = re.compile(r"(?:, so| [—–]|[;:]) (?!that )(.+)")
_CALLED_A_TITLE = re.compile(r'(?i)^(?:conversation )?title: "?(.*?)"?$')


def choose_title(
    part: Part, episodes: Sequence[Episode], options: Sequence[Seen], alone: bool
) -> tuple[Line | None, Option | None]:
    """The title, and the option that it is from, if any.

    With `alone`, the part is its whole session, so the owner's name for the session names it.
    """
    for step in owners_names(episodes)[-1:] if alone else ():
        episode = next(its for its in episodes if step in its.steps)
        if text := as_title(printable_line(step.turn.text)):
            return episode.line(text, Kind.NAMED, OWNERS, step), None
    opened = [seen for seen in options if seen.option.form is Form.PULL]
    if len(opened) >= _MANY_REQUESTS:
        first = opened[0].option.line
        text = f"{len(opened)} pull requests, from “{first.text}” on"
        if len(text) > LONGEST_TITLE:
            text = as_title(first.text) or f"{len(opened)} pull requests"
        return first._replace(text=text, kind=Kind.FILES.value, weight=BEST + 1), None
    scale = Scale("title")
    weighed = [(chance(scale.weigh(seen)), seen.option) for seen in options]
    weighed.sort(key=lambda its: (_standing(its[1], part), -its[0]))
    upkeep = next((line for line in part.points if line.kind == Kind.TASK), None)
    for odds, option in weighed:
        if upkeep and _is_unfit(option, part):
            break
        if text := as_title(option.line.text):
            weight = BEST * (1 if option.form is Form.PULL else odds**0.5)
            return _placed(option.line._replace(text=text, weight=round(weight, 3)), part), option
    return upkeep or _last_resort(episodes), None


def cut_from(title: Line, source: Option | None) -> Iterator[Line]:
    """What a sentence went on to say, if it was too long for a title and that can stand alone."""
    is_cut = source and source.form not in NAMES and source.line.text.startswith(title.text)
    rest = _GOES_ON.match(source.line.text, len(title.text)) if source and is_cut else None
    if source and rest and substance(rest[1]) > 3 and stands_alone(rest[1]):
        yield source.line._replace(text=capital(rest[1]), weight=LEADS)


def _standing(option: Option, part: Part) -> int:
    """A pull request names its work, whether it was opened or reviewed. The least comes first."""
    is_reviewed = option.form is Form.REVIEW and option.line.text.startswith("Reviewed PR #")
    return 0 if option.form is Form.PULL else 1 if is_reviewed else 2 + _is_unfit(option, part)


def _is_unfit(option: Option, part: Part) -> bool:
    """It names nothing, other work, one stage, or only the look that led to the changes."""
    text, commits = option.line.text, [commit.line for commit in part.commits]
    if option.form is Form.BRANCH:  # work may be done on a branch that was made for something else
        said = [option.exchange.asked, *(line.text for line in (*part.points, *commits))]
        said += [its.text for its in option.exchange.last.sentences[:12]]
        known = frozenset[str]().union(*map(gist, said))
        return len(known) > 2 and len(commits) <= _MANY_COMMITS and known.isdisjoint(gist(text))
    if option.form is Form.PROMPT and part.files:
        requests = (asked for its in option.exchange.episodes for asked in its.requests)
        is_remark = any(not its.is_request for its in requests if its.text == text)
        if is_remark or _LOOKS.search(text):
            return True
    is_first_step = len(commits) > 1 and text.startswith("Reviewed the ")
    return bool(_NAMES_NO_WHOLE.search(text)) or is_first_step


def _placed(title: Line, part: Part) -> Line:
    """ "Added a licence section" says too little unless it names the one document that changed.

    So does "Address the PR comments", unless it names the branch.
    """
    files = part.files
    if _UPKEEP.search(title.text) and (about := branch_words(part.branch)):
        return title._replace(text=as_title(f"{title.text}: {about}") or title.text)
    name = files[0].rpartition("/")[2] if len(files) == 1 and files[0].endswith(".md") else ""
    unnamed = name and name[:-3].casefold() not in title.text.casefold()
    text = f"`{printable_line(name)}`: {lower(title.text)}".replace("added: ", "added ")
    fits = unnamed and title.kind == Kind.DEED and len(text) <= LONGEST_TITLE
    return title._replace(text=text) if fits else title


def owners_names(episodes: Sequence[Episode]) -> list[Step]:
    """The names that the owner gave the session.

    Some clients name a session from its first prompt, before the work is known, and record that
    as they do a renaming. So a name counts if it precedes the first prompt or follows the second.
    """
    first = episodes[0]
    early = {
        step.turn.text
        for step in first.of_kind(ToolKind.TITLE)
        if len(episodes) > 1 and first.prompt and step.at > first.prompt.at
    }
    names = (step for episode in episodes for step in _named(episode))
    renamed = (step for step in names if step.detail("by_owner") and step.turn.text not in early)
    return [step for step in renamed if not is_slug(step.turn.text)]


def _named(episode: Episode) -> Iterator[Step]:
    """A script may name each session by its folder and a number, which says nothing."""
    return (its for its in episode.of_kind(ToolKind.TITLE) if not _AN_ID.fullmatch(its.turn.text))


def is_slug(name: str) -> bool:
    """ "frost-alert-tests" is a handle to resume a session by, and was often made by its client."""
    return bool(re.fullmatch(r"[a-z0-9]+(?:-[a-z0-9]+)*", name))


def title_options(part: Part, exchanges: Sequence[Exchange], alone: bool) -> Iterator[Option]:
    """What can name the work, though it could not be a point."""
    prompts = 0
    for exchange in exchanges:
        for episode in exchange.episodes:
            named = [*_names(episode)] if alone else []
            for step in episode.of_kind(ToolKind.PLAN):
                if not step.went_well and (heading := heading_of(step.turn.text)):
                    named.append((episode.line(heading, Kind.PLAN, 1, step), Form.DRAFT))
            if episode.prompt and episode.requests and prompts < _FIRST_PROMPTS:
                prompts += 1
                for asked in episode.requests[:3]:
                    line = episode.line(asked.text, Kind.ASKED, 1, episode.prompt, asked.span)
                    named.append((line, Form.PROMPT))
            yield from (Option(line, form, exchange) for line, form in named if line.weight)
    working = [its for exchange in exchanges for its in exchange.episodes if its.files]
    if len(part.files) == 1 and len(working) > 1 and part.files[0].endswith(".md"):
        text = f"Updated `{printable_line(part.files[0].rpartition('/')[2])}`"
        line = working[0].line(text, Kind.FILES, 1, working[0].edits[0])
        yield Option(line, Form.DOCUMENT, exchanges[0])
    if part.files and len(gist(words := branch_words(part.branch))) > 1:
        first = exchanges[0].episodes[0]
        line = first.line(capital(words), Kind.BRANCH, 1, first.steps[0])
        yield Option(line, Form.BRANCH, exchanges[0])


def _names(episode: Episode) -> Iterator[tuple[Line, Form]]:
    """Those that the client's model gave the session."""
    for step in _named(episode):
        name = _CALLED_A_TITLE.sub(r"\1", printable_line(step.turn.text).replace("**", ""))
        if name and not _CHATTER.match(name):
            name = capital(name.replace("-", " ")) if is_slug(name) else name
            yield episode.line(name, Kind.NAMED, 1, step), Form.NAME


def _last_resort(episodes: Sequence[Episode]) -> Line | None:
    for episode in episodes:
        if episode.files:
            names = list(dict.fromkeys(f.rpartition("/")[2] for e in episodes for f in e.files))
            more = f" and {len(names) - 2} more" if len(names) > 2 else ""
            text = printable_line(f"Changed {', '.join(names[:2])}{more}")[:LONGEST_TITLE]
            return episode.line(text, Kind.FILES, 1.0, episode.edits[0])
    for episode in episodes:
        for step in episode.steps:
            if step.turn.role is Role.OWNER and (
                said := re.sub(r"\s+", " ", step.turn.text).strip()
            ):
                text = (
                    said
                    if len(said) <= LONGEST_TITLE
                    else f"{said[:90].rpartition(' ')[0] or said[:90]}…"
                )
                return episode.line(printable_line(text), Kind.ASKED, 0.5, step)
    return None
