"""`connect`, in a temporary HOME.

The service managers are stand-ins, and so are the agents but for the real Claude Code, which
MEMORYWEB_TEST_CLAUDE names.
"""

import json
import os
import plistlib
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from claims.models import Folder
from memoryweb import watching
from tests.claims.sources.agents.samples import AGENTS
from tests.claims.sources.files import write

OWNERS = {
    "theme": "dunkel – ü",
    "hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "date"}]}]},
}
CLAUDE = f"""#!{sys.executable}
import json, pathlib, sys
path = pathlib.Path.home() / ".claude.json"
servers = {{"memoryweb": {{"command": sys.argv[-2]}}}} if sys.argv[2] == "add" else {{}}
path.write_text(json.dumps({{"mcpServers": servers}}))
"""
MANAGER = """#!/bin/sh
echo "$*" >> "$HOME/manager.log"
case "$*" in *" enable "* | bootstrap*) echo yes > "$HOME/running";; *) : > "$HOME/running";; esac
"""


@pytest.fixture
def install(home, tmp_path, monkeypatch, settings):
    """Puts a program on a PATH that holds nothing else."""
    settings.MEMORYWEB_HOME = home / "it's 100% $mine"
    for name in ("CODEX_HOME", "GEMINI_CLI_HOME", "COPILOT_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    running = home / "running"
    monkeypatch.setattr(
        watching, "is_running", lambda: running.exists() and bool(running.read_text())
    )
    return lambda name, script: write(tmp_path / name, script).chmod(0o755)


@pytest.fixture
def claude(install, home):
    install("claude", CLAUDE)
    return write(
        home / ".claude" / "settings.json", json.dumps(OWNERS, indent=4, ensure_ascii=False) + "\n"
    )


def states(ran):
    return {step["name"]: (step["state"], step["done"]) for step in ran.json["steps"]}


def finding(command, name):
    [check] = [
        check for check in command("doctor", "--json").json["checks"] if check["name"] == name
    ]
    return f"{check['health']}: {check['detail']}"


@pytest.mark.parametrize(
    ("flags", "answer", "status"), [([], "n\n", 1), ([], "", 2), (["--dry-run"], "y\n", 0)]
)
def test_it_shows_its_plan_and_changes_nothing_without_a_yes(
    command, claude, home, flags, answer, status
):
    ran = command("connect", *flags, stdin=answer)
    assert ran.status == status
    assert "run claude mcp add --scope user memoryweb" in ran.out + ran.err
    assert json.loads(claude.read_text()) == OWNERS
    assert not (home / ".claude.json").exists()


def test_it_keeps_other_settings_can_be_repeated_and_undone(command, claude, settings):
    before = claude.read_bytes()
    assert finding(command, "agents").startswith("warning: Not connected")
    assert command("connect", stdin="yes\n").status == 0
    connected = claude.read_bytes()
    theirs, ours = json.loads(connected)["hooks"]["SessionStart"]
    launcher = settings.MEMORYWEB_HOME / "launcher" / "memoryweb"
    assert theirs == OWNERS["hooks"]["SessionStart"][0]
    assert shlex.split(ours["hooks"][0]["command"]) == [str(launcher), "digest"]
    assert set(states(command("connect", "--json")).values()) == {("set", False)}
    assert claude.read_bytes() == connected
    assert finding(command, "agents").startswith("ok: Connected")
    assert command("connect", "--undo", "--yes").status == 0
    assert (claude.read_bytes(), launcher.exists()) == (before, False)
    assert command("connect", "--undo").out == "Nothing is set up.\n"


def test_another_store_takes_the_place_of_the_first(command, claude, settings, home):
    command("connect", "--yes")
    settings.MEMORYWEB_HOME = home / "second"
    assert states(command("connect", "--yes", "--json"))["Claude Code: digest"] == ("stale", True)
    assert (claude.read_text().count("digest"), claude.read_text().count("/second/")) == (1, 1)


def test_what_the_owner_set_up_by_hand_is_left_alone(command, claude, home):
    by_hand = json.dumps(OWNERS).replace("date", "memoryweb digest")
    write(claude, by_hand)
    write(home / ".claude.json", '{"mcpServers": {"memoryweb": {"command": "memoryweb"}}}')
    for flags in ([], ["--undo"]):
        found = states(command("connect", "--yes", "--json", *flags))
        assert found["Claude Code: digest"] == found["Claude Code: MCP server"] == ("owners", False)
    assert claude.read_text() == by_hand


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"a": ', "cannot be read"),
        ('// mine\n{"a": "//"}', "has comments"),
        ('{"hooks": []}', "not in the form"),
    ],
)
def test_settings_that_cannot_be_rewritten_are_kept_and_the_rest_is_done(
    command, claude, content, cause
):
    write(claude, content)
    ran = command("connect", "--yes", "--json")
    assert (ran.status, claude.read_text()) == (1, content)
    assert cause in ran.json["steps"][2]["error"]
    assert states(ran)["Claude Code: MCP server"] == ("missing", True)


def test_linked_settings_stay_linked_and_keep_their_mode(command, claude, home):
    kept = claude.rename(home / "dotfile.json")
    kept.chmod(0o640)
    claude.symlink_to(kept)
    command("connect", "--yes")
    assert (claude.is_symlink(), kept.stat().st_mode & 0o777) == (True, 0o640)
    assert "digest" in kept.read_text()


def test_a_password_is_only_in_the_private_launcher_and_a_key_nowhere(
    command, claude, home, monkeypatch, settings
):
    monkeypatch.setenv("DATABASE_URL", "postgresql://me:hunter2@127.0.0.1/memory")
    monkeypatch.setenv("ANTHROPIC_API_KEY", "not-a-real-key")
    ran = command("connect", "--yes")
    files = {path: path.read_text() for path in home.rglob("*") if path.is_file()}
    [private] = [path for path, text in files.items() if "hunter2" in text]
    assert (private.parent.parent, private.stat().st_mode & 0o777) == (
        settings.MEMORYWEB_HOME,
        0o700,
    )
    assert "not-a-real-key" not in str(files)
    assert "hunter2" not in ran.out


def test_a_launcher_that_no_longer_starts_fails_the_doctor(command, claude, settings):
    command("connect", "--yes")
    (settings.MEMORYWEB_HOME / "launcher" / "memoryweb").unlink()
    assert finding(command, "agents").startswith("failed: Agents cannot start Memoryweb")


def test_sessions_are_watched_only_when_asked(command, claude, home):
    write(home / ".claude/projects/-a/s.jsonl", "")
    assert "Claude Code are not being read" in command("connect", "--yes").out
    assert not Folder.objects.exists()
    assert "not being read" not in command("connect", "--yes", "--add-sessions").out
    assert Folder.objects.get().path == str(home / ".claude/projects")


def test_the_systemd_unit_is_written_started_mended_and_removed(
    command, install, home, monkeypatch
):
    monkeypatch.setattr("sys.platform", "linux")
    install("systemctl", MANAGER)
    unit = home / ".config/systemd/user/memoryweb.service"
    assert command("connect", "--yes").status == 0
    assert (
        f'''ExecStart=/bin/sh "{home}/it's 100%% $$mine/launcher/memoryweb" watch'''
        in unit.read_text()
    )
    assert states(command("connect", "--json"))["Service"] == ("set", False)
    (home / "running").unlink()
    assert finding(command, "service").startswith(
        "warning: The service is set up, but is not running"
    )
    assert states(command("connect", "--yes", "--json"))["Service"] == ("stale", True)
    command("connect", "--undo", "--yes")
    assert not unit.exists()
    asked = [line.split()[1] for line in (home / "manager.log").read_text().splitlines()]
    assert asked == ["daemon-reload", "enable", "disable", "daemon-reload", "enable", "disable"]


def test_on_macos_it_is_a_launchd_agent(command, install, home, monkeypatch, settings):
    monkeypatch.setattr("memoryweb.connect.service.sys", type("sys", (), {"platform": "darwin"}))
    install("launchctl", MANAGER)
    assert command("connect", "--yes").status == 0
    [path] = (home / "Library/LaunchAgents").iterdir()
    launcher = str(settings.MEMORYWEB_HOME / "launcher" / "memoryweb")
    assert plistlib.loads(path.read_bytes())["ProgramArguments"] == [launcher, "watch"]
    assert (home / "manager.log").read_text() == f"bootstrap gui/{os.getuid()} {path}\n"


def test_a_manager_that_refuses_is_quoted(command, install, monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    install("systemctl", "#!/bin/sh\necho Failed to connect to bus >&2; exit 1\n")
    ran = command("connect", "--yes")
    assert (ran.status, "Failed to connect to bus" in ran.out) == (1, True)
    assert command("connect", "--undo", "--yes").status == 0


def test_the_real_claude_code_starts_the_server_and_the_hook(unstarted_server, tmp_path, home):
    if not (client := os.environ.get("MEMORYWEB_TEST_CLAUDE")):
        pytest.skip("MEMORYWEB_TEST_CLAUDE is not set. `.ci/run` installs a copy and sets it.")
    store, programs, project = unstarted_server, tmp_path / "bin", tmp_path / "beds"
    programs.mkdir()
    project.mkdir()
    for name, target in {"claude": client, "node": shutil.which("node"), "sh": "/bin/sh"}.items():
        (programs / name).symlink_to(Path(target or "/nonexistent").resolve())
    session = (AGENTS / "codex/session.jsonl").read_text().replace("/home/dev/beds", str(project))
    assert store.run("ingest", write(tmp_path / "rollout.jsonl", session)).returncode == 0
    trusted = {"projects": {str(project): {"hasTrustDialogAccepted": True}}}
    write(home / ".claude.json", json.dumps(trusted))
    quiet = {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1", "DISABLE_AUTOUPDATER": "1"}
    agents = {"HOME": str(home), "PATH": str(programs)} | quiet
    store.environment |= agents

    def claude(*arguments):
        options = {"env": agents, "cwd": project, "capture_output": True, "timeout": 120}
        return subprocess.run(["claude", *arguments], text=True, input="", **options).stdout

    assert store.run("connect", "--yes", "--no-service").returncode == 0
    assert "Connected" in claude("mcp", "list")
    claude("--init-only", "--debug-file", str(tmp_path / "debug.log"))
    assert "pump timer" in (tmp_path / "debug.log").read_text().lower()
    assert store.run("connect", "--undo", "--yes", "--no-service").returncode == 0
    assert "memoryweb" not in claude("mcp", "list")
