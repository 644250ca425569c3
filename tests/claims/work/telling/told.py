"""Takes invented turns through extraction and telling to a report's pieces, with no store."""

from collections import defaultdict
from dataclasses import replace
from datetime import date, timedelta

from claims.dating.window import Window
from claims.extract.coding import extract_acts
from claims.keys import make_key
from claims.models.work import WorkPiece
from claims.sources.turns import Outcome, Role, ToolCall, ToolKind
from claims.work.grouping import grouped
from claims.work.joining import story_of
from claims.work.rebuild import ALL_TIME
from claims.work.showing import shown
from claims.work.telling.episodes import Cited, Step
from claims.work.telling.session import tell
from tests.claims.extract.coding.episodes import ROOT, START, bash, call, of_kind, turn

PULL = "https://github.com/acme/orchard/pull"


def read(path="app.py"):
    return call("Read", f"{ROOT}/{path}")


def plan(text, accepted=True):
    return of_kind("plan", text, outcome=Outcome.DONE if accepted else Outcome.DENIED)


def todos(*items):
    return of_kind("todo", "\n".join(items))


def signal(kind, text, **details):
    return turn(Role.SIGNAL, text, ToolCall(kind, Outcome.DONE, "", details, ToolKind(kind)))


def commit(message):
    subject = message.partition("\n")[0]
    return bash(f'git commit -am "{message}"', f"[main {make_key(subject)[:7]}] {subject}")


def window(during):
    return Window(*map(date.fromisoformat, during.split("..")))


def propose(title, number=7):
    return bash(f'gh pr create --title "{title}" --body x', f"{PULL}/{number}")


def steps(*turns, session="s", start=START):
    """A turn a minute, each with the claims that extraction finds in it."""
    timed = [
        replace(one, key=f"{session}{at}", session=session, said=start + timedelta(minutes=at))
        for at, one in enumerate(turns)
    ]
    episodes = []
    for one in timed:
        if one.role is Role.OWNER or not episodes:
            episodes.append([])
        episodes[-1].append(one)
    cited = defaultdict(list)
    for found in (its for episode in episodes for its in extract_acts(episode, "UTC")):
        claim = f"c-{found.turn}-{found.start}"
        cited[found.turn].append(Cited(claim, found.start, found.end, found.topic, found.text))
    return [
        Step(one, int(one.said.timestamp()), one.said.date().isoformat(), 1, cited[one.key])
        for one in timed
    ]


def parts(*turns, **where):
    return tell(steps(*turns, **where), "UTC", set(), set()).parts


def pieces_of(all_parts, whole=False, window=ALL_TIME):
    rows = (
        WorkPiece(key=group.id, told=story_of(group.parts, "").to_json())
        for group in grouped(all_parts, [])
    )
    return [found for row in rows if (found := shown(row, "orchard", window, whole))]


def piece(*turns, whole=False):
    (only,) = pieces_of(parts(*turns), whole)
    return only


def title(*turns):
    return piece(*turns).title


def points(*turns, whole=False):
    return [point.text for point in piece(*turns, whole=whole).points]


def lines(*turns):
    found = piece(*turns)
    return [found.title, *(point.text for point in found.points)]


def left_open(*turns):
    return [point.text for point in piece(*turns).open]
