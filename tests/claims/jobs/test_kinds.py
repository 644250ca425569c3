"""Handlers are named by strings, which a move would break with no import error."""

import pytest
from django.utils.module_loading import import_string

from claims.jobs.kinds import KINDS, PERIODIC, QUEUES

NAMED = [kind.handler for kind in KINDS.values()] + [each.function for each in PERIODIC]


@pytest.mark.parametrize("path", NAMED)
def test_every_named_handler_can_be_imported(path):
    assert callable(import_string(path))


def test_every_kind_is_on_a_queue_that_has_a_worker():
    assert {kind.queue for kind in KINDS.values()} <= set(QUEUES)
