"""OpenAI's part of the settings page."""

from decimal import Decimal
from typing import Any

from claims.llm.fields import AmountField, model_field
from claims.llm.provider import ProviderForm
from claims.models.ledger import ModelSettings
from claims.models.prices import Price

# Not OPENAI_API_KEY: a key that was set for another program is not ours to spend.
KEY_VARIABLE = "MEMORYWEB_OPENAI_API_KEY"


class OpenAIForm(ProviderForm):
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
        elif price := settings.prices.get(settings.served_model):
            self.initial.update(input_price=price["input"], output_price=price["output"])

    def apply(self) -> None:
        super().apply()
        read, written = self.cleaned_data["input_price"], self.cleaned_data["output_price"]
        price = Price(read, written, read, read, read, batch_factor=Decimal(1))
        self.settings.prices[self.settings.served_model] = price.to_json()
