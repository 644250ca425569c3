"""Nothing is loaded from the working folder, and no library reports home."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from claims.query.encoder import load_encoder
from tests.factories import FIXTURES
from tests.servers import MANAGE

ROOT = Path(__file__).parents[2]


def python(code, folder):
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-P", "-c", code]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def test_the_tagger_ignores_a_model_in_the_working_folder(tmp_path):
    (tmp_path / "morphmodel_en.pgz").write_bytes(b"not the model")
    ran = python("from claims.english.tagging import tag; print(tag('I ran')[1].lemma)", tmp_path)
    assert (ran.stdout, ran.stderr) == ("run\n", "")


def test_telemetry_is_off_before_onnxruntime_is_imported(tmp_path):
    watched = """
import os, sys, django
os.environ.pop("ORT_DISABLE_TELEMETRY", None)
os.environ["DJANGO_SETTINGS_MODULE"] = "memoryweb.settings"
django.setup()
def watch(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
        os._exit(0)
sys.addaudithook(watch)
from claims.query.encoder import Encoder
Encoder("", "")
"""
    assert python(watched, tmp_path).stdout == "1\n"


SEALED = ["unshare", "--map-root-user", "--net"]
WHOLE_RUN = [
    ["ingest", FIXTURES / "claude-code/projects", FIXTURES / "stories/trip-vs-move/sessions"],
    ["embed"],
    ["query", "Where do I live?"],
    ["report", "--during", "2026-10"],
    ["search", "tide"],
]


@pytest.fixture
def sealed():
    if not shutil.which("unshare") or subprocess.run([*SEALED, "true"]).returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No network namespace can be made.")

    def run(route, commands, **variables):
        calls = [json.dumps([sys.executable, *map(str, (MANAGE, *each))]) for each in commands]
        command = [*SEALED, sys.executable, "-m", "tests.sealed", route, *calls]
        environment = os.environ | {"MEMORYWEB_EMBEDDINGS": "on"} | variables
        return json.loads(subprocess.check_output(command, cwd=ROOT, env=environment))

    return run


@pytest.mark.parametrize("offline", ["1", ""])
def test_with_the_model_at_hand_a_whole_run_opens_no_connection(db, embeddings, sealed, offline):
    load_encoder(fetch=True)
    ran = sealed("proxy", WHOLE_RUN, MEMORYWEB_OFFLINE=offline)
    assert ran == {"statuses": [0] * len(WHOLE_RUN), "hosts": [], "attempts": 0}


def test_the_download_goes_to_the_hub_alone_and_not_when_offline(embeddings, sealed, tmp_path):
    empty = {"HF_HOME": str(tmp_path)}
    assert sealed("proxy", [["embed"]], **empty)["hosts"] == ["huggingface.co:443"]
    assert sealed("direct", [["embed"]], **empty)["attempts"] > 0  # so the count does count
    assert sealed("direct", [["embed"]], **empty, MEMORYWEB_OFFLINE="1")["attempts"] == 0
