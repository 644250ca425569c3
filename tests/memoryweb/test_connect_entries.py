"""What `connect` writes into each agent's settings, and what it leaves as it was."""

import json
import shlex
from dataclasses import dataclass
from pathlib import Path

import pytest

from claims.errors import MemorywebError
from memoryweb.connect import plan, steps
from memoryweb.connect.agents import CONNECTIONS
from memoryweb.connect.entries import Hook, Server
from memoryweb.connect.launcher import launcher
from tests.claims.sources.files import write

LAUNCHER = Path('/it\'s "my" WAIT/launcher/memoryweb')
OURS = {"type": "command", "command": shlex.join([str(LAUNCHER), "digest"])}
THEIRS = {"type": "command", "command": "date"}


@pytest.mark.parametrize(
    ("agent", "variable", "files"),
    [
        ("claude", None, [".claude.json", ".claude/settings.json"]),
        ("claude", "CLAUDE_CONFIG_DIR", ["moved/.claude.json", "moved/settings.json"]),
        ("codex", None, [".codex/config.toml", ".codex/hooks.json"]),
        ("codex", "CODEX_HOME", ["moved/config.toml", "moved/hooks.json"]),
        ("gemini", "GEMINI_CLI_HOME", ["moved/.gemini/settings.json"] * 2),
        ("copilot", "COPILOT_HOME", ["moved/mcp-config.json", "moved/hooks/memoryweb.json"]),
        ("opencode", None, [".config/opencode/plugins/memoryweb.js"]),
        ("opencode", "XDG_CONFIG_HOME", ["moved/opencode/plugins/memoryweb.js"]),
    ],
)
def test_each_agents_settings_are_where_the_agent_looks(home, monkeypatch, agent, variable, files):
    if variable:
        monkeypatch.setenv(variable, str(home / "moved"))
    assert [step.path for step in CONNECTIONS[agent](LAUNCHER)] == [home / name for name in files]


@pytest.mark.parametrize(
    ("agent", "flags", "timeout"),
    [("claude", [], 10), ("codex", [], 10), ("gemini", ["--hook"], 10_000)],
)
def test_a_hook_waits_ten_seconds_in_its_agents_unit_and_leaves_no_file_behind(
    agent, flags, timeout
):
    step = CONNECTIONS[agent](LAUNCHER)[1]
    step.apply()
    [[hook]] = (
        group["hooks"] for group in json.loads(step.path.read_text())["hooks"]["SessionStart"]
    )
    assert (shlex.split(hook["command"]), hook["timeout"]) == (
        [str(LAUNCHER), "digest", *flags],
        timeout,
    )
    assert (step.state(), step.path.stat().st_mode & 0o777) == ("set", 0o600)
    step.undo()
    assert not step.path.exists()


def test_any_path_reaches_copilots_hook_and_opencodes_plugin_whole():
    [hook] = json.loads(CONNECTIONS["copilot"](LAUNCHER)[1].content)["hooks"]["sessionStart"]
    assert shlex.split(hook["bash"]) == [str(LAUNCHER), "digest", "--hook"]
    [plugin] = CONNECTIONS["opencode"](LAUNCHER)
    assert f"const launcher = {json.dumps(str(LAUNCHER))}\n" in plugin.content
    assert "timeout: 10000" in plugin.content


@pytest.mark.parametrize(
    ("name", "content", "state"),
    [
        ("a.toml", '[mcp_servers.other]\ncommand = "x"', "missing"),
        ("a.toml", f"[mcp_servers.memoryweb]\ncommand = {json.dumps(str(LAUNCHER))}", "set"),
        ("a.toml", '[mcp_servers.memoryweb]\ncommand = "/old/launcher/memoryweb"', "stale"),
        ("a.json", '{"mcpServers": {"memoryweb": {"url": "http://127.0.0.1:9"}}}', "owners"),
        ("a.json", '\ufeff{/* mine */ "a": "http://b", // too\n"mcpServers": {}}', "missing"),
        ("a.json", " \n", "missing"),
    ],
)
def test_a_server_is_ours_only_if_it_starts_a_launcher(tmp_path, name, content, state):
    assert Server("", write(tmp_path / name, content), LAUNCHER, (), ()).state() == state


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.toml", "[open", "cannot be read"),
        ("a.json", "[]", "holds no settings"),
        ("a.json", b"\xff{}", "cannot be read"),
    ],
)
def test_settings_that_cannot_be_read_are_named(tmp_path, name, content, cause):
    with pytest.raises(MemorywebError, match=f"{name} {cause}"):
        Server("", write(tmp_path / name, content), LAUNCHER, (), ()).state()


def test_undoing_keeps_what_the_owner_put_beside_our_hook_and_their_tabs(tmp_path):
    def settings(*hooks):
        groups = [{}, {"matcher": "startup", "hooks": hooks}]
        return json.dumps({"hooks": {"Stop": [], "SessionStart": groups}}, indent="\t") + "\n"

    path = write(tmp_path / "settings.json", settings(OURS, THEIRS))
    Hook("", path, OURS).undo()
    assert path.read_text() == settings(THEIRS)


def test_two_hooks_of_ours_become_one(tmp_path):
    twice = {"hooks": {"SessionStart": [{"hooks": [OURS]}] * 2}}
    hook = Hook("", write(tmp_path / "settings.json", json.dumps(twice)), OURS)
    assert hook.state() == "stale"
    hook.apply()
    assert json.loads(hook.path.read_text()) == {"hooks": {"SessionStart": [{"hooks": [OURS]}]}}


def test_a_write_that_fails_leaves_the_old_file_and_no_draft(tmp_path):
    path = write(tmp_path / "settings.json", "old")
    with pytest.raises(UnicodeError):
        steps.write(path, "half of an emoji: \ud83d", 0o600)
    assert ([*tmp_path.iterdir()], path.read_text()) == ([path], "old")


@pytest.mark.parametrize(
    ("command", "told"),
    [
        (["/nonexistent/agent"], "cannot be run: No such file"),
        (["/bin/sh", "-c", "exit 3"], "failed: status 3"),
        (["/bin/sh", "-c", "echo not; echo signed in; exit 1"], "failed: not signed in"),
    ],
)
def test_another_programs_failure_is_told_in_one_line(command, told):
    with pytest.raises(MemorywebError, match=told):
        steps.run(command)


def test_the_launcher_sets_its_own_store_whatever_a_project_has_set(settings, home, monkeypatch):
    settings.MEMORYWEB_HOME = home / "it's $mine"
    monkeypatch.setenv("MEMORYWEB_OFFLINE", "1")
    exports = [
        shlex.split(line)[1]
        for line in launcher().content.splitlines()
        if line.startswith("export")
    ]
    assert {
        f"MEMORYWEB_HOME={home}/it's $mine",
        "MEMORYWEB_DATABASE_URL=",
        "MEMORYWEB_OFFLINE=1",
    } <= {*exports}


@dataclass
class Scripted:
    name: str
    fails: bool = False

    def apply(self):
        if self.fails:
            raise OSError("It is read-only.")

    undo = apply


@pytest.mark.parametrize(
    ("undo", "names", "failing", "done"),
    [
        (False, "Launcher hook server", "hook", "Launcher server"),
        (False, "Launcher hook server", "Launcher", ""),
        (True, "hook server Launcher", "hook", "server"),
        (True, "hook server Launcher", "", "hook server Launcher"),
    ],
)
def test_no_entry_is_left_pointing_at_a_launcher_that_is_not_there(undo, names, failing, done):
    items = [plan.Item(Scripted(name, name == failing), None, "do it") for name in names.split()]
    assert [
        item.step.name for item in plan.carry_out(items, undo=undo) if item.done
    ] == done.split()
