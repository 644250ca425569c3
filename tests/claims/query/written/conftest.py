import pytest

from claims.models.ledger import ModelSettings
from tests.anthropic_server import claude  # noqa: F401


@pytest.fixture
def writer(claude, db):  # noqa: F811
    """The loopback API, with written answers switched on."""
    ModelSettings(pk=1, answers=True).save()
    return claude
