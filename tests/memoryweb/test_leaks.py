"""Nothing is loaded from the working folder, and no library reports home."""

import os
import subprocess
import sys
from pathlib import Path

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
