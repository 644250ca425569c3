from tests.anthropic_server import claude  # noqa: F401
from tests.chat_server import local_model  # noqa: F401
