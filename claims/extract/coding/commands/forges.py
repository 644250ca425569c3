"""Pull requests and issues opened, merged or closed, through `gh`, `glab` or an MCP tool."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from claims.extract.coding.act import Act, Deed
from claims.extract.coding.steps import Options, ShellCall, Step, finished, read_options
from claims.extract.coding.wording import actor, in_project, known, quoted
from claims.extract.statement import Topic
from claims.sources.turns import ToolCall, Turn

PULL, MERGE, ISSUE = "pull request", "merge request", "issue"
MAX_LINKS = 200
_NOUNS = {"pr": PULL, "pull": PULL, "mr": MERGE, "merge_requests": MERGE}
_VERBS = {
    **dict.fromkeys(("create", "new"), Deed.OPENED),
    **dict.fromkeys(("merge", "accept"), Deed.MERGED),
    "close": Deed.CLOSED,
    **dict.fromkeys(("review", "approve"), Deed.REVIEWED),
}
_VALUED = (
    *("-t", "--title", "-b", "--body", "-F", "--body-file", "-R", "--repo", "-B", "--base"),
    *("-H", "--head", "--comment", "--reason", "--subject", "--description", "-l", "--label"),
    *("--match-head-commit", "--message", "--sha"),
)
_LINK = re.compile(
    r"https?://[\w.:-]{1,100}/((?:[\w.-]{1,100}/){1,6}?[\w.-]{1,100}?)(?:/-)?"
    r"/(pull|issues|merge_requests)/(\d{1,9})\b"
)
_RECEIPT = re.compile(
    r"(?im)(merged|closed) (?:pull request|issue) ([\w./-]{0,200})#(\d{1,9})(?: \((.{1,300})\)$)?"
)
_NOT_DONE = re.compile(r"already (?:exists|merged|closed)|will be (?:automatically|added)")
_IS_MERGED = re.compile(r'(?m)\bstate"?:\s*"?MERGED\b|^MERGED\b')  # as `gh pr view` prints it
_PULLED = re.compile(r"(?m)^Fast-forward$|^ \d+ files? changed|^ (?:create|delete) mode \d")
_MCP_TOOL = re.compile(r"(create|merge|update|close)_?(pull_?request|merge_?request|issue)$")
_MCP_NUMBERS = ("pullNumber", "pull_number", "issue_number", "merge_request_iid", "issue_iid")
_JSON_NUMBER = re.compile(r'"(?:number|iid)": ?(\d{1,9})')
_TICKET = re.compile(r'"(?:identifier|key|id)": ?"([A-Z][A-Z0-9]{1,9}-\d{1,9})"')


@dataclass(frozen=True, slots=True)
class Item:
    noun: str
    repository: str = ""
    number: str = ""  # or a tracker's own key: "ENG-42"
    title: str = ""
    url: str = ""

    @property
    def name(self) -> str:
        if not self.number.isdigit():
            return self.number
        return f"{self.repository}{'!' if self.noun == MERGE else '#'}{self.number}"


class Forge:
    """Reads an episode's calls in order: `gh pr merge` names nothing that `create` has not."""

    def __init__(self) -> None:
        self._items: dict[tuple[str, str], Item] = {}  # by noun and number; "" is the latest
        self._repository = ""

    def read_shell(self, call: ShellCall) -> Iterator[Act]:
        steps = [step for step in call.steps if step.program in ("gh", "glab")]
        links = _links(call.output or call.tool.details.get("pr_url", "")) if steps else []
        for step in steps:
            reviews = "review" in step.args[:2]  # there, `--comment` takes no value
            options = read_options(step.args, set(_VALUED) - {"--comment"} if reviews else _VALUED)
            word, verb = (*options.operands, "", "")[:2]
            deed = _VERBS.get(verb)
            if word not in ("pr", "mr", "issue") or not deed:
                continue
            if options.has("--dry-run", "--web", "-w", "--help", "-h", "--disable-auto"):
                continue
            item = Item(_NOUNS.get(word, ISSUE), known(options.value("-R", "--repo")))
            if deed is Deed.OPENED:
                item, done = _opened(call, step, options, item, links)
            else:
                item, done = _ended(call, step, options, item, deed)
            yield self._act(call.turn, (step.start, step.end), deed, item, done)

    def read_mcp(self, turn: Turn, tool: ToolCall) -> Iterator[Act]:
        details, name = tool.details, tool.name.lower().replace("jira", "")
        named = _MCP_TOOL.search(name.replace("issue_write", f"{details.get('method')}_issue"))
        if not named:
            return
        closes = details.get("state") == "closed" or details.get("state_event") == "close"
        deed = Deed.CLOSED if closes else _VERBS.get(named[1])
        if not deed:
            return
        noun = {"p": PULL, "m": MERGE, "i": ISSUE}[named[2][0]]
        repository = "/".join(details[key] for key in ("owner", "repo") if details.get(key))
        number = next((details[key] for key in _MCP_NUMBERS if details.get(key)), "")
        title = details.get("title") or details.get("summary", "")
        item = Item(noun, known(repository), known(number), title)
        if deed is Deed.OPENED:
            links = [link for link in _links(tool.output) if link.noun == noun]
            key = _TICKET.search(tool.output) or _JSON_NUMBER.search(tool.output)
            item = replace(links[0], title=title) if links else item
            item = replace(item, number=key[1]) if key and not links else item
        refused = re.search(r'"merged": ?false', tool.output) and deed is Deed.MERGED
        yield self._act(turn, (0, len(turn.text)), deed, item, finished(tool) and not refused)

    def _act(self, turn: Turn, span: tuple[int, int], deed: Deed, item: Item, done: bool) -> Act:
        earlier = self._items.get((item.noun, item.number))
        if earlier and deed is not Deed.OPENED and item.repository in ("", earlier.repository):
            item = replace(earlier, title=item.title or earlier.title)
        self._repository = item.repository or self._repository
        repository = self._repository or (turn.project.name if turn.project else "")
        item = replace(item, repository=repository)
        if done and item.number:
            self._items[item.noun, item.number] = self._items[item.noun, ""] = item
        title = quoted(item.title) if item.title else ""
        if item.name:
            what = f"{item.noun} {item.name}" + (f", {title}," if title else "")
        else:
            branch = known(turn.tool.details.get("branch", "")) if turn.tool else ""
            source = f" from the branch {branch}" if branch and item.noun != ISSUE else ""
            what = f"{'an' if item.noun == ISSUE else 'a'} {item.noun}"
            what += f" titled {title}" if title else source
        text = f"{actor(turn)} {deed} {what}{in_project(turn)}".rstrip(",")
        about = f"{item.name} {item.title}".strip()
        topic = Topic.REVIEW if deed is Deed.REVIEWED else Topic.PULL_REQUEST
        act = Act(turn, *span, topic, deed, text, about, done)
        act = replace(act, artefact=item.name, noun=item.noun, url=item.url, title=item.title)
        merged = deed is Deed.MERGED and item.number
        return act.shared(("merged", f"#{item.number}")) if merged else act


def _links(text: str) -> list[Item]:
    found = islice(_LINK.finditer(text), MAX_LINKS)
    return [Item(_NOUNS.get(link[2], ISSUE), link[1], link[3], url=link[0]) for link in found]


def _opened(
    call: ShellCall, step: Step, options: Options, item: Item, links: list[Item]
) -> tuple[Item, bool]:
    """Each `create` prints a link, so the call's links are handed out in order."""
    link = next((link for link in links if link.noun == item.noun), None)
    if link:
        links.remove(link)
    done = (link is not None or step.proven) and not _NOT_DONE.search(call.output)
    return replace(link or item, title=options.value("-t", "--title")), done


def _ended(
    call: ShellCall, step: Step, options: Options, item: Item, deed: Deed
) -> tuple[Item, bool]:
    target = "".join(options.operands[2:3]).lstrip("#!")
    item = next(iter(_links(target)), replace(item, number=target if target.isdigit() else ""))
    for verb, repository, number, title in _RECEIPT.findall(call.output):
        if verb.lower() == deed and item.number in ("", number):
            return Item(item.noun, repository or item.repository, number, title), True
    if deed is Deed.MERGED and _shows_a_merge(call, options):
        return item, True
    waits = options.has("--auto", "--auto-merge", "--when-pipeline-succeeds")
    return item, call.went_well(step) and not waits and not _NOT_DONE.search(call.output)


def shows_merged(output: str) -> bool:
    """Whether a command that looked at one pull request found it merged."""
    return "MERGED" in output and bool(_IS_MERGED.search(output))


def _shows_a_merge(call: ShellCall, options: Options) -> bool:
    """In a pipe, `gh` merges in silence. To delete the branch it first pulls what was merged."""
    pulls_too = any(step.program == "git" and "pull" in step.args for step in call.steps)
    pulled = options.has("--delete-branch", "-d") and not pulls_too and _PULLED.search(call.output)
    return bool(pulled or shows_merged(call.output)) and not _NOT_DONE.search(call.output)
