"""Whether the chosen model can and may be called, and for what. It opens no connection."""

from claims.errors import MemorywebError
from claims.llm.providers import chosen_provider
from claims.llm.providers.anthropic.key import api_key, require_key
from claims.models.ledger import ModelSettings

__all__ = ["require_key"]  # for the measurements, which call Claude whatever is chosen

CHARACTERS_IN_A_TOKEN = 3  # on the low side for English, and about right for code


def obstacle(settings: ModelSettings | None = None) -> str:
    """Why no call can be made now: no key, no consent, or the offline switch. Empty if one can."""
    try:
        chosen_provider(settings).check()
    except MemorywebError as error:
        return str(error)
    return ""


def has_key() -> bool:
    return bool(api_key())


def answers_enabled() -> bool:
    """A key alone spends nothing: the owner must also have switched answers on."""
    settings = ModelSettings.load()
    return settings.answers and not obstacle(settings)


def extraction_enabled() -> bool:
    settings = ModelSettings.load()
    return settings.extraction and not obstacle(settings)


def titles_enabled() -> bool:
    settings = ModelSettings.load()
    return settings.titles and not obstacle(settings)


def passages_allowed() -> bool:
    """Whether an answer's evidence may hold passages of the archive, and not only claims."""
    return ModelSettings.load().passages


def answer_model() -> str:
    return chosen_provider().answer_model


def model_name() -> str:
    return chosen_provider().name


def prompt_room() -> int:
    """Characters for a request's system text and prompt. Half the context is for the reply."""
    return chosen_provider().context_tokens // 2 * CHARACTERS_IN_A_TOKEN
