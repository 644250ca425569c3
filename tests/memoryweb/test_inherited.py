"""`digest` and `mcp` start inside other projects' environments."""

import os
import subprocess
import sys

import pytest

from memoryweb import environment, inherited
from tests.servers import MANAGE

OURS, THEIRS = (f"postgresql://me:pw@127.0.0.1:1/{name}" for name in ("memory", "shop"))


@pytest.fixture(autouse=True)
def own_environment(monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))
    environment.home().mkdir()


def test_our_own_names_win_even_when_empty():
    os.environ.update(DATABASE_URL=THEIRS, MEMORYWEB_DATABASE_URL=OURS)
    os.environ.update(CELERY_BROKER_URL="amqp://queue", MEMORYWEB_BROKER_URL="")
    assert environment.database(environment.home())["NAME"] == "memory"
    assert environment.broker_url() == ""


@pytest.mark.parametrize(("inherits", "uses"), [(OURS, OURS), (THEIRS, "")])
def test_a_general_name_counts_only_if_it_has_led_to_the_store(inherits, uses):
    os.environ["DATABASE_URL"] = OURS
    inherited.remember_addresses()
    os.environ.update(DATABASE_URL=inherits, CELERY_BROKER_URL="redis://127.0.0.1:1/0")
    inherited.ignore_foreign_addresses()
    assert environment.address("DATABASE_URL")[1] == uses
    assert environment.broker_url() == ""


def test_celery_sees_none_of_its_variables():
    os.environ.update(CELERY_RESULT_BACKEND="db+mysql://", CELERY_BROKER_URL="redis://a")
    inherited.hide_celerys_variables("redis://a")
    assert [name for name in os.environ if name.startswith("CELERY_")] == []
    assert environment.broker_url() == "redis://a"


def test_the_digest_runs_in_a_project_with_other_services(tmp_path):
    project = {"DATABASE_URL": "mysql://shop", "CELERY_BROKER_URL": "amqp://shop"}
    command = [sys.executable, MANAGE, "digest"]
    ran = subprocess.run(command, env=os.environ | project, cwd=tmp_path, capture_output=True)
    assert ran.returncode == 0, ran.stderr
    assert (environment.home() / "store.sqlite3").exists()
