"""The table of providers. A new one is a folder here, with a `Provider`, and a row below."""

from claims.llm.provider import Provider
from claims.llm.providers.anthropic import Anthropic
from claims.llm.providers.openai import OpenAI
from claims.llm.providers.openai_chat import OpenAIChat
from claims.models.ledger import ModelSettings

PROVIDERS: dict[str, type[Provider]] = {
    "anthropic": Anthropic,
    "openai": OpenAI,
    "openai-chat": OpenAIChat,
}


def chosen_provider(settings: ModelSettings | None = None) -> Provider:
    settings = settings or ModelSettings.load()
    return PROVIDERS[settings.provider](settings)
