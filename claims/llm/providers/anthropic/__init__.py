"""Claude, through Anthropic's SDK. The SDK is slow to load, so only a call loads it."""

from claims.llm.provider import Exchange, Provider
from claims.llm.providers.anthropic.form import AnthropicForm
from claims.llm.providers.anthropic.key import require_key
from claims.llm.request import Request


class Anthropic(Provider):
    label = "Claude, from Anthropic"
    form = AnthropicForm
    offers_batches = True
    outranks_rules = True

    @property
    def name(self) -> str:
        return "Claude"

    @property
    def destination(self) -> str:
        return "Anthropic"

    @property
    def extraction_model(self) -> str:
        return self.settings.extraction_model

    @property
    def answer_model(self) -> str:
        return self.settings.answer_model

    @property
    def context_tokens(self) -> int:
        return 200_000

    def check(self) -> None:
        require_key()

    def exchange(self, request: Request, timeout: float, *, streamed: bool) -> Exchange:
        from claims.llm.providers.anthropic.messages import exchange

        return exchange(request, timeout, streamed)
