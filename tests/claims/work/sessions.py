"""Writes invented coding sessions as Claude Code transcripts, and reads them into the store."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

from claims.ingest.pipeline import ingest
from claims.keys import make_key
from claims.work.report import report
from tests.claims.sources.files import call, record, result, write
from tests.factories import window

ROOT = "/example/orchard"
PULL = "https://github.com/acme/orchard/pull"


class Session:
    """Each step takes a minute."""

    def __init__(self, name="s1", at="2026-03-02T10:00", branch="main", root=ROOT):
        self.name, self.branch, self.root, self.records = name, branch, str(root), []
        self.now = datetime.fromisoformat(at).replace(tzinfo=UTC)

    def _add(self, *records):
        frame = {"sessionId": self.name, "cwd": self.root, "gitBranch": self.branch}
        self.records += [one | frame | {"timestamp": self.now.isoformat()} for one in records]
        return self.wait(1)

    @property
    def _id(self):
        return f"{self.name}-{len(self.records)}"

    def wait(self, minutes):
        self.now += timedelta(minutes=minutes)
        return self

    def on(self, branch):
        self.branch = branch
        return self

    def ask(self, text):
        return self._add(record("user", self._id, text))

    def say(self, text):
        return self._add(record("assistant", self._id, [{"type": "text", "text": text}]))

    def call(self, tool, output="", failed=False, **inputs):
        return self._add(call(self._id, tool, **inputs), result(self._id, output, failed))

    def read(self, path="app.py"):
        return self.call("Read", "…", file_path=f"{self.root}/{path}")

    def edit(self, path="app.py", refused=False):
        output = "The user doesn't want to proceed with this tool use." if refused else "Updated."
        return self.call("Edit", output, refused, file_path=f"{self.root}/{path}")

    def run(self, command, output="", failed=False):
        return self.call("Bash", output, failed, command=command)

    def commit(self, message, flags=""):
        receipt = f"[{self.branch} {make_key(message)[:7]}] {message.splitlines()[0]}"
        return self.run(f'git commit {flags} -am "{message}"', receipt)

    def propose(self, title, number=7):
        return self.run(f'gh pr create --title "{title}" --body x', f"{PULL}/{number}")

    def plan(self, text, accepted=True):
        output = "User has approved your plan." if accepted else "The user doesn't want to proceed"
        return self.call("ExitPlanMode", output, not accepted, plan=text)

    def todos(self, **states):
        items = [{"content": k.replace("_", " "), "status": v} for k, v in states.items()]
        return self.call("TodoWrite", "Todos have been modified.", todos=items)

    def named(self, title, by_owner=False):
        kind, field = ("custom-title", "customTitle") if by_owner else ("ai-title", "aiTitle")
        self.records.append({"type": kind, field: title, "sessionId": self.name})
        return self

    @property
    def path(self):
        return Path.home() / "transcripts" / f"{self.name}.jsonl"

    def save(self):
        assert not ingest([write(self.path, self.records)]).problems
        return self

    def piece(self):
        self.save()
        (only,) = work()
        return only


def work(during="2026-03-01..2026-06-30", **filters):
    return list(report(window(during), **filters).work)


def titles(during="2026-03-01..2026-06-30", **filters):
    return sorted(piece.title for piece in work(during, **filters))


def texts(points):
    return [point.text for point in points]


def shipped(name, subject, at="2026-03-02T10:00", branch="main", file=None, **more):
    """A session that changes a file and commits it."""
    session = Session(name, at, branch, **more).ask("go on").edit(file or f"{name}.py")
    return session.commit(subject).say("Committed.")
