"""`memoryweb watch` as a real process."""

import json
import subprocess

from tests.claims.sources.files import write
from tests.servers import wait_for


def test_it_reads_with_no_web_app_runs_once_and_stops_cleanly(unstarted_server, tmp_path):
    store = unstarted_server
    write(tmp_path / "2026-10-09.md", "I sold the bike today.\n")
    add = f"from claims.models import Folder; Folder.objects.create(path={str(tmp_path)!r})"
    store.run("query")
    assert store.run("shell", "-c", add).returncode == 0
    store.process = subprocess.Popen([*store.program, "watch"], env=store.environment)
    write(store._log, "")

    def hits():
        return json.loads(store.run("query", "--on", "2026-10-09", "--json").stdout)["hits"]

    assert "bike" in wait_for(hits)[0]["text"]
    assert list(store.workers()) == ["extract"]
    second = store.run("watch")
    assert (second.returncode != 0, "already running" in second.stderr) == (True, True)
    assert store.stop() == 0
