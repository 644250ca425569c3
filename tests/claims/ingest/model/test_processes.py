"""With real threads, real commands and real workers."""

import json
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from claims.ingest.model.foreground import extract
from claims.ingest.pipeline import ingest
from claims.llm import ledger
from claims.models import Source
from claims.models.ledger import Charge, ModelSettings
from tests.anthropic_server import Say
from tests.claims.ingest.model.scripted import painter, rooms, texts, turns_of
from tests.servers import wait_for

_SWITCH_ON = """
import django; django.setup()
from claims.models.ledger import ModelSettings
ModelSettings(pk=1, extraction=True).save()
"""


@pytest.mark.django_db(transaction=True)
def test_parallel_workers_share_the_work_and_cannot_pass_the_budget(claude, tmp_path):
    ingest([rooms(tmp_path, 12)])
    sources, budget = list(Source.objects.values_list("pk", flat=True)), 300_000
    ModelSettings(pk=1, budget=budget).save()

    def dearly(body):
        usage = {"input_tokens": len(json.dumps(body)), "output_tokens": body["max_tokens"]}
        return Say(json.dumps(painter(body)), usage=usage, delay=0.2)

    claude.respond = dearly
    together = threading.Barrier(8)

    def work(_):
        together.wait()
        try:
            return extract(sources)
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        reports = list(pool.map(work, range(8)))

    assert all("budget" in report.stopped for report in reports)
    assert budget * 0.75 < ledger.total(Charge.objects.all()) <= budget
    sent = [turns_of(body)[1] for body in claude.requests]
    assert len(sent) == len(set(sent)) == len(texts("claude")) == Charge.objects.count()


def test_serve_collects_the_batch_of_a_killed_command_and_reads_on(
    claude, unstarted_server, tmp_path
):
    server = unstarted_server
    server.environment |= claude.environment
    claude.respond, claude.hold_batches = painter, True
    arguments = ["ingest", rooms(tmp_path, 2), "--extractor", "claude", "--batch"]
    with subprocess.Popen([*server.program, *arguments], env=server.environment) as command:
        try:
            wait_for(lambda: claude.polls)
        finally:
            command.kill()
    claude.hold_batches = False
    assert server.run("ingest", rooms(tmp_path, 3)).returncode == 0
