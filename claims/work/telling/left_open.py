"""What a part of a session left to do."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf

from claims.english.coding_verbs import words
from claims.extract.coding.gist import gist
from claims.sources.turns import Role, ToolKind
from claims.work.telling.episodes import Episode
from claims.work.telling.part import Kind, Line, Part
from claims.work.telling.plans import heading_of, items_of
from claims.work.telling.prompts import is_trouble, offer_in
from claims.work.telling.replies.outline import Sentence, outline
from claims.work.telling.replies.phrases import substance
from claims.work.telling.wording import capital, closed, lower, outside_code, shortened

MOST = 3
_LAST_REPLIES = 3
_MAY_CHANGE = (ToolKind.EDIT, ToolKind.DELEGATE)
PLANNED = "Planned, not begun: "
# Ways to say that something remains, each with what it is worth and an example.
REMAINS = (
    (
        r"(?:^|\b(?:is|are|am|still) )blocked (?:by|on)\b|\bwaiting (?:for|on) (?!you)",
        2.4,
        "Blocked by a missing token",
    ),
    (
        r"\bstill (?:needs?|to do|open|missing|fail\w*|pending|broken|watching)\b|\bnot yet\b"
        r"|\b(?:still|left|remains?) (?:to|open|pending|outstanding|running)\b"
        r"|\b(?:still|left|remains?) un(?:answered|resolved|fixed|checked|addressed|done)\b"
        r"|\bleft .{4,40} unchecked\b|\b(?:only|one) (?:\w+ ){1,2}(?:left|remaining) is\b"
        r"|\bthe (?:one |only |last )?(?:remaining|open) (?:piece|task|item|step|blocker)\b"
        r"|(?:\bnot|n['’]t)(?: been)? (?:\w+ ){1,6}yet\b",
        2.2,
        "The importer still needs a test",
    ),
    (
        r"(?:\ba|\bas|\bfor|\bgreat|\bgood) follow-?up\b"
        r"|\b(?:can|could|will) \w+ (?!it\b).{8,60}\blater\b",
        1.8,
        "Removing the shims is a good follow-up",
    ),
    (
        r"\byou(?:['’]ll| will| still| also| just)* (?:need|have) to\b|\bneeds? to be \w+(?:ed|t)\b"
        r"|\b(?:will|['’]ll) need (?!to\b)|\bneeded (?:to|before)\b|\bneeds? (?:your|an? manual)\b"
        r"|\bneeds? a (?:restart|rebuild|redeploy)\b|\b(?:don['’]t forget|remember) to\b"
        r"|\bto (?:address|fix|resolve|decide) before\b|^to (?:finish|complete) "
        r"|^(?:once|after) .{3,60}\b(?:merge[sd]?|lands|released|deployed),",
        1.6,
        "You'll need to unwrap the links by hand",
    ),
    (
        r"\b(?:push|commit|merge|deploy)\b.{0,40}\b(?:re-?run|retry|try again)\b"
        r"|\bworth (?:validating|watching|checking|verifying|testing)\b|\bbefore merging\b",
        1.5,
        "Worth checking the asset on the next release",
    ),
    (
        r"\b(?:could not|couldn['’]t|was unable to|wasn['’]t able to)"
        r" (?:run|test|verify|validate|push|complete)\b"
        r"|\b(?:did not|didn['’]t|haven['’]t) (?:do was )?(?:run|test) the\b"
        r"|\b(?:untested|unverified|not (?:been )?(?:tested|verified)|(?:was|were) not run)\b",
        1.6,
        "I couldn't run the browser tests",
    ),
)
_REMAINS = [(re.compile(pattern, re.IGNORECASE), weight) for pattern, weight, _ in REMAINS]
_TELLTALES = words(
    """blocked waiting still yet remain left follow later need have re-run rerun retry again worth
    merging merge lands released deployed not n't n’t unable untested unverified open remember
    before finish complete"""
)
_OPEN_HEADING = re.compile(
    r"(?i)(?:(?:the|one|two|three|some|suggested|recommended|known|what(?:['’]s| is)?) )*"
    r"(?:next(?: steps?| up)?|remaining(?: \w+){0,2}|remains|still \w+(?: \w+)?|to.?dos?"
    r"|outstanding|follow.?ups?|not (?:yet )?(?:done|addressed|fixed|verified|tested)"
    r"|(?:[\w-]+[ -]){0,3}open (?:items?|questions?)(?: .*)?|open|next (?:wave|phase)"
    r"|things (?:for you|need your \w+)|required setup"
    r"|loose ends?|(?:things? )?left(?: to do)?|known (?:issues|gaps)|deferred(?: \w+)?"
    r"|(?:\d+ )?pending(?: items?)?|blockers?"
    r"|before (?:merging|you \w+)|manual steps?|action (?:items?|required|needed)"
    r"|you(?:['’]ll| will| still)* need to(?: do)?)(?: (?:for|on|from) (?:you|when).*| \(.*\))?$"
)
_SEVERE = re.compile(r"(?i)(?:high|medium|critical|blocking|required|must.fix)(?: \w+)?$")
_CHANGES = re.compile(r"(?i)\b(?:change[sd]|fixe[sd]|added|before|why|options?|findings)\b")
_INLINE_LIST = re.compile(r"([^:]{4,60}): (?=.{12})")  # "Outstanding for you: the hail sensor"
_CHOICE = re.compile(r"(?:Should|Which|How should) ")
_OFFERS = re.compile(r"Would you like me|Want me|Is there|Was |Did |Does ")
_BREAKS_OFF = re.compile(
    r"(?i)(?:now |first,? )?(?:let me(?! know)|I['’]ll (?:start|update|add))\b"
)
_UNPUSHED = re.compile(
    r"(?i)(?:\bnot|n['’]t) (?:yet )?(?:been )?push|\bunpushed\b|\bready (?:to|for) `?(?:git )?push"
    r"|\bpush (?:it )?when(?:ever)?\b|\b(?:want me to|shall i|i can) push\b|\bpush and deploy\b"
    r"|\bahead of `?origin\b|\b(?:without|nothing(?: was)?) push|`git push\b[^`]*`"
)
_READY = re.compile(
    r"(?i)(?:(?:(?!not )[^\s,:;]+ ){1,7}?(?:is|are) (?:\w+ and |now )?)?ready (?:to|for) (?:your )?"
    r"(?:merge|review|push|commit|post|publish|deploy)(?:(?:/| and )\w+)?(?=[.!]*$| when| [—–-] )"
)
_UNCOMMITTED = re.compile(r"(?i)(?:\bnot|n['’]t|nothing was) (?:yet |been )*committed\b")
_MAY = re.compile(
    r"(?i)(?:(?:if|unless|once|when) you(?:['’]\w+)? (?:want|like|prefer|need|still)"
    r"|let me|tell me|I can|you can always)\b"
)
_PRIORITY = re.compile(r"\[P[0-2]\] ")  # how Codex marks what a review wants mended
_VAGUE = re.compile(r"(?i)(?:it|this|that|they|these|those|there|here|both|otherwise|nothing)\b")
_LEAD_IN = re.compile(r"(?i)(?:(?:and|but|also|so|yes|note|however)[,:]? )+")
_LAST_CLAUSE = re.compile(r", (?:so|but) | — |; ")
_GOES_AHEAD = re.compile(r"(?i)\b(?:go ahead|do (?:it|that|both|all)|done|i (?:did|added|fixed))\b")
_FINISHED = re.compile(r"(?i)\b(?:done|completed?|implemented|finished|all \w+ (?:\w+ )?pass)")
_ONLY_LOOKS = re.compile(r"(?:Push|Commit|Explain|Show|Turn|Look|Dig|Check|Read|Examine|Walk)\b")
_OPTION = re.compile(r"(?:: )?Option [A-D1-4](?: \(\w+\))?(?::| [—–-]) (.+?)(?: \(.*)?$")
_COURTESY = re.compile(
    r"(?i)\blet me know\b|\bwhen(?:ever)? (?:you['’]re )?ready\b|\bout of scope\b"
)
_NEXT = re.compile(r"(?i)\b(?:next(?: step| action| up)?(?: is(?: to)?|[:,])|remaining:) +(.+)")


def find_open(part: Part, episodes: Sequence[Episode]) -> None:
    """Set what the part left open, and whether it is unfinished."""
    answered = [episode for episode in episodes if episode.reply]
    undone = [*_plan_not_begun(episodes), *_todos(episodes), *_recap(episodes)]
    undone += _cut_short(episodes[-1], is_later=len(episodes) > 1)
    part.unfinished = bool(undone)
    found = undone
    # What the last reply says stands. So do those before it, if nothing was changed since.
    for episode in reversed(answered[-_LAST_REPLIES:]):
        assert episode.reply
        later = episodes[episodes.index(episode) + 1 :]
        if any(map(_takes_it_up, later)):
            break
        found += _said(episode, episode.sentences, part, last=episode is answered[-1])
        if episode is answered[-1] and not later:
            found += _to_decide(episode) or [*_offered(episode, part)] or _unanswered(episode)
    kept: list[Line] = []
    for line in sorted(found, key=lambda line: -line.weight):
        terms = gist(line.text)
        told = (
            line.text == k.text or 2 * len(terms & gist(k.text)) >= len(terms) > 0 for k in kept
        )
        if line.weight and not any(told) and not _COURTESY.search(line.text):
            kept.append(line)
    part.open = kept[:MOST]


def _takes_it_up(episode: Episode) -> bool:
    goes_ahead = bool(episode.prompt and _GOES_AHEAD.search(episode.prompt.turn.text[:200]))
    return bool(episode.files or episode.of_kind(ToolKind.DELEGATE)) or goes_ahead


def _plan_not_begun(episodes: Sequence[Episode]) -> Iterator[Line]:
    """The last plan, if nothing was changed or committed since it was first put forward."""
    plans = [
        (heading, episode, step)
        for episode in episodes
        for step in episode.of_kind(ToolKind.PLAN)
        if (heading := heading_of(step.turn.text))
    ]
    if not plans:
        return
    heading, episode, step = plans[-1]
    since = next(its.at for named, _, its in plans if named == heading)
    for later in episodes:
        if any(its.at >= since for its in (*later.edits, *map(later.step_of, later.acts))):
            return
    yield episode.line(f"{PLANNED}{heading}", Kind.PLAN, 3, step)


def _cut_short(episode: Episode, is_later: bool) -> Iterator[Line]:
    """A session that ends with no reply may end on failing tests, or in the midst of a request."""
    replied = episode.reply and not any(_BREAKS_OFF.match(s.text) for s in episode.sentences[-1:])
    if replied or episode.acts or not (is_later or episode.files):
        return
    if run := episode.failing_run():
        yield episode.line("The last test run failed", Kind.TODO, 2.5, run)
    elif is_later and episode.prompt and not episode.of_kind(ToolKind.PLAN):
        for asked in episode.requests[:1]:
            names_work = (
                asked.is_task or is_trouble(asked.text) or (episode.files and not asked.points)
            )
            if names_work and len(gist(asked.text)) > 1:
                how = "Begun, not finished" if episode.files else "Asked for, not begun"
                how = how if asked.is_task or episode.files else "Reported, not fixed"
                text = f"{how}: {lower(asked.text)}"
                yield episode.line(text, Kind.ASKED, 2.0, episode.prompt, asked.span)


def _todos(episodes: Sequence[Episode]) -> Iterator[Line]:
    lists = [(e, step) for e in episodes for step in e.of_kind(ToolKind.TODO) if step.went_well]
    if not lists:
        return
    episode, step = lists[-1]
    after = [s for e in episodes for s in e.steps if s.at > step.at]
    # Agents forget to tick, so a reply that follows further changes outranks the list.
    changed = next((its.at for its in after if its.kind in _MAY_CHANGE), inf)
    replies = [its.reply.turn.text for its in episodes if its.reply and its.reply.at >= changed]
    if len(replies) > 1 or any(_FINISHED.search(reply[:300]) for reply in replies):
        return
    for mark, text in items_of(step.turn.text):
        if mark in (" " if replies else " ~") and (text := capital(shortened(text, 20))):
            yield episode.line(text, Kind.TODO, 2.8, step)


def _recap(episodes: Sequence[Episode]) -> Iterator[Line]:
    """A recap that no work followed ends with the next step."""
    episode = episodes[-1]
    recaps = episode.of_kind(ToolKind.RECAP)
    if not recaps or any(s.at > recaps[-1].at and s.turn.role is Role.TOOL for s in episode.steps):
        return
    for sentence in outline(recaps[-1].turn.text):
        whole = f"{sentence.label}: {sentence.text}" if sentence.label else sentence.text
        following = _NEXT.search(whole)
        text = shortened(closed(following[1]), 24) if following else ""
        if substance(text) > 1 and not re.search(r"(?i)\b(?:you|your|nothing|none)\b", text):
            yield episode.line(capital(text), Kind.TODO, 2.6, recaps[-1])


def _said(
    episode: Episode, sentences: Sequence[Sentence], part: Part, last: bool
) -> Iterator[Line]:
    reply = episode.reply
    assert reply
    unpushed = part.commits and part.pushed < part.commits[-1].line.at
    # Changes that are simply not committed are the rule. They are news beside earlier commits.
    uncommitted = last and episode.files and part.commits and not episode.acts
    for sentence in sentences:
        bare = outside_code(sentence.text)
        if unpushed and _UNPUSHED.search(sentence.text):
            numbers = [number for number in part.requests if number]
            text = f"Push the last commits to PR #{numbers[-1]}" if numbers else "Not pushed yet"
            if sentence.text.startswith("Ready"):
                text = shortened(closed(sentence.text), 12) or text
            yield episode.line(text, Kind.UNPUSHED, 1.4, reply, sentence.span)
            continue
        if uncommitted and _UNCOMMITTED.search(bare):
            yield episode.line("Not committed yet", Kind.UNPUSHED, 1.4, reply, sentence.span)
            continue
        if last and not sentence.is_heading and (text := _awaiting(sentence.text)):
            yield episode.line(text, Kind.UNPUSHED, 1.3, reply, sentence.span)
            continue
        if sentence.is_heading or bare.endswith("?") or _MAY.match(bare):
            continue
        if finding := _PRIORITY.match(sentence.text):
            text = shortened(closed(sentence.text[finding.end() :]), 20)
            yield episode.line(text, Kind.FINDING, 2.3 * bool(text), reply, sentence.span)
            continue
        if not sentence.label and (inline := _INLINE_LIST.match(sentence.text)):
            named = _OPEN_HEADING.match(inline[1])
            sentence = (
                replace(sentence, label=inline[1], text=sentence.text[inline.end() :])
                if named
                else sentence
            )
        above = (sentence.heading, sentence.lead.rstrip(":")) if sentence.opens else ()
        listed = any(
            _OPEN_HEADING.match(name) or (_SEVERE.match(name) and not episode.files)
            for name in (sentence.label, *above)
        )
        is_change = sentence.depth and _CHANGES.search(sentence.heading + sentence.lead)
        weight = 0.0 if is_change or sentence.depth > 1 else _remains(bare)
        if listed and (sentence.depth == 1 or sentence.label or not sentence.place):
            weight = 2.0
        elif not weight or (not last and weight < 1.8):
            continue
        text = closed(sentence.text.removeprefix("[ ] "))
        if (
            listed
            and sentence.label
            and not (_OPEN_HEADING.match(sentence.label) or _SEVERE.match(sentence.label))
        ):
            text = f"{sentence.label}: {lower(text)}"
        text = text.removeprefix("It ") if text.startswith("It still ") else text
        if _VAGUE.match(text):  # "This takes effect later, so it is worth checking the asset"
            text = _LAST_CLAUSE.split(text)[-1]
        text = text[lead.end() :] if (lead := _LEAD_IN.match(text)) else text
        text = shortened(text, 16) if says_so(shortened(text, 16)) else shortened(text, 28)
        still_says = listed or says_so(text)
        if weight and still_says and substance(text) > 1 and not _VAGUE.match(text):
            yield episode.line(capital(text), Kind.DEED, weight, reply, sentence.span)


def _awaiting(sentence: str) -> str:
    """ "PR #7 is ready to merge whenever you are" gives "PR #7 is ready to merge"."""
    ready = _READY.match(sentence)
    return capital(ready[0]) if ready and not _VAGUE.match(sentence) else ""


def says_so(text: str) -> bool:
    return bool(_remains(text))


def _remains(text: str) -> float:
    """What it is worth as a way to say that something remains. Most sentences fail a quick test."""
    lowered = text.lower()
    if not any(word in lowered for word in _TELLTALES):
        return 0.0
    return max((weight for said, weight in _REMAINS if said.search(text)), default=0.0)


def _to_decide(episode: Episode) -> list[Line]:
    """The last reply lays out options and asks which, and no answer came."""
    assert episode.reply
    sentences = episode.sentences
    if episode.files or not any(its.text.endswith("?") for its in sentences[-3:]):
        return []
    named = (its.text if its.is_heading else f"{its.label}: {its.text}" for its in sentences)
    options = [shortened(closed(found[1]), 10) for its in named if (found := _OPTION.match(its))]
    if not options:  # "The fix is to either:" above a list
        items = (its for its in sentences[-7:] if its.opens and its.lead.endswith("either:"))
        options = [shortened(closed(its.text.removeprefix("Or ")), 12) for its in items]
    if not 1 < len(options) < 5 or not all(options):
        return []
    text = f"To decide: {'; or '.join(map(lower, options))}"
    return [episode.line(text, Kind.ASKED, 1.9, episode.reply, sentences[-1].span)]


def _offered(episode: Episode, part: Part) -> Iterator[Line]:
    """An offer that got no answer is open if it is the fix itself, or the rest of the work."""
    assert episode.reply
    offer = offer_in(episode.sentences)
    if offer is None or _ONLY_LOOKS.match(offer.text):
        return
    rest = re.search(r"\b(?:remaining|rest of|follow-up)\b", offer.text)
    named = offer.is_task and (rest or not (episode.files or episode.acts))
    # Beneath the title of a diagnosis, "the fix" needs no other words.
    if named or (not part.files and re.search(r"\b(?:[Ff]ix|[Ii]mplement)\b", offer.text)):
        text = f"Proposed: {lower(offer.text)}"
        yield episode.line(text, Kind.ASKED, 1.2, episode.reply, offer.span)


def _unanswered(episode: Episode) -> list[Line]:
    """The last reply ends on a question that names what it is about, after no change was made."""
    assert episode.reply
    for sentence in episode.sentences[-1:]:
        text = shortened(sentence.text, 26)
        is_choice = _CHOICE.match(text) or (" or " in text and not _OFFERS.match(text))
        if text.endswith("?") and is_choice and substance(text) > 3 and not episode.files:
            text = f"To decide: {lower(text)}"
            return [episode.line(text, Kind.ASKED, 1.2, episode.reply, sentence.span)]
    return []
