"""The walk-through prints what the manual says that it does."""

import re
import shlex
from pathlib import Path

PAGE = (Path(__file__).parent.parent / "docs/getting-started.md").read_text()


def test_each_command_prints_what_the_page_shows(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("notes").mkdir()
    Path("notes/2026-10-14.md").write_text(re.search(r"(?s)```markdown\n(.*?)```", PAGE)[1])
    steps = re.findall(r"(?ms)^\$ memoryweb ([^\n]*)\n(.*?)(?=^\$ |^```)", PAGE)
    assert len(steps) == 5
    for typed, shown in steps:
        assert command(*shlex.split(typed)).out.startswith(shown), typed
