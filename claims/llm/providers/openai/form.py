"""OpenAI's part of the settings page."""

from typing import Any

from claims.llm.fields import AmountField, model_field
from claims.llm.provider import PricedForm
from claims.models.ledger import ModelSettings

# Not OPENAI_API_KEY: a key that was set for another program is not ours to spend.
KEY_VARIABLE = "MEMORYWEB_OPENAI_API_KEY"


class OpenAIForm(PricedForm):
    prefix = "openai"  # the form for a server of one's own has the same fields
    served_model = model_field("Name at OpenAI", "gpt-5-mini")
    input_price = AmountField(label="Its input price", help_text="Dollars for a million tokens.")
    output_price = AmountField(
        label="Its output price", help_text=f"Set the key in {KEY_VARIABLE}."
    )

    def __init__(self, settings: ModelSettings, **options: Any) -> None:
        super().__init__(settings, **options)
        if settings.provider != "openai":
            self.initial = {}

    def apply(self) -> None:
        super().apply()
        self.keep_price()
