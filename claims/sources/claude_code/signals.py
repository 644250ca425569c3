"""What the client records about a session: folder, branch, title, links, durations and recaps."""

from collections.abc import Iterator
from dataclasses import dataclass

from claims.dating.said import Said
from claims.sources.fields import Record, as_said, as_text
from claims.sources.shortening import stored_name, stored_text
from claims.sources.turns import Outcome, ToolCall, ToolKind

_RECAP_FOOTER = "(disable recaps in /config)"
_TITLE_FIELDS = {"ai-title": "aiTitle", "custom-title": "customTitle"}


@dataclass(frozen=True, slots=True)
class Signal:
    identity: tuple[str, ...]
    kind: ToolKind
    text: str
    said: Said | None = None
    by_owner: bool = False

    @property
    def tool(self) -> ToolCall:
        details = {"by_owner": "1"} if self.by_owner else {}
        return ToolCall(self.kind.value, Outcome.DONE, "", details, self.kind)


class Signals:
    """Gives each signal when it is new. The client repeats most of them many times."""

    def __init__(self) -> None:
        self._latest: dict[tuple[str, str], str] = {}  # by session and by what it is
        self._summaries: dict[str, str] = {}  # by the record at which each ends
        self._seen: set[str] = set()

    def of_place(self, session: str, uuid: str, cwd: str, branch: str) -> Iterator[Signal]:
        """Those that belong before a turn that was taken in this folder and on this branch."""
        if cwd and (session, "folder") not in self._latest:
            self._latest[session, "folder"] = cwd
            yield Signal((session, "folder"), ToolKind.FOLDER, stored_name(cwd))
        if branch not in ("", "HEAD") and self._changes(session, "branch", branch):
            yield Signal((session, "branch", uuid), ToolKind.BRANCH, stored_name(branch))

    def of_record(self, session: str, record: Record) -> Signal | None:
        kind, uuid = as_text(record.get("type")), as_text(record.get("uuid"))
        if uuid:
            self._seen.add(uuid)
        if kind in ("user", "assistant") and uuid not in self._summaries:
            return None
        if kind == "summary":
            uuid = as_text(record.get("leafUuid"))
            self._summaries[uuid] = as_text(record.get("summary"))
        # A summary often describes another session. It is this one's if it ends in this file.
        if uuid in self._summaries and uuid in self._seen:
            title = stored_name(self._summaries.pop(uuid))
            return Signal((uuid, "summary"), ToolKind.TITLE, title)
        if kind in _TITLE_FIELDS:
            title = stored_name(as_text(record.get(_TITLE_FIELDS[kind])))
            before = self._latest.get((session, kind), "")
            if self._changes(session, kind, title):
                identity = (session, kind, before, title)
                return Signal(identity, ToolKind.TITLE, title, by_owner=kind == "custom-title")
        if kind == "pr-link":
            url = stored_name(as_text(record.get("prUrl")))
            return Signal((session, kind, url), ToolKind.LINK, url, _time(record))
        return _of_system(record, uuid or session) if kind == "system" else None

    def _changes(self, session: str, what: str, value: str) -> bool:
        before = self._latest.get((session, what))
        self._latest[session, what] = value
        return value != before


def _of_system(record: Record, uuid: str) -> Signal | None:
    subtype, milliseconds = record.get("subtype"), record.get("durationMs")
    if subtype == "turn_duration" and isinstance(milliseconds, int) and 0 < milliseconds < 10**10:
        seconds = str(round(milliseconds / 1000))
        return Signal((uuid, "duration"), ToolKind.DURATION, seconds, _time(record))
    if subtype == "away_summary":
        recap = stored_text(as_text(record.get("content")).rstrip().removesuffix(_RECAP_FOOTER))
        return Signal((uuid, "recap"), ToolKind.RECAP, recap, _time(record))
    return None


def _time(record: Record) -> Said | None:
    return as_said(record.get("timestamp"))
