"""Claude's part of the settings page."""

from typing import Any

from django import forms

from claims.llm.provider import ProviderForm
from claims.models.ledger import ModelSettings

_UNPRICED = {"invalid_choice": "Give the prices of %(value)s before you choose it."}


class AnthropicForm(ProviderForm):
    extraction_model = forms.ChoiceField(label="Model for extraction", error_messages=_UNPRICED)
    answer_model = forms.ChoiceField(label="Model for answers and titles", error_messages=_UNPRICED)
    batches = forms.BooleanField(
        label="Send a backlog in batches: half price, but it can take a day", required=False
    )

    def __init__(self, settings: ModelSettings, **options: Any) -> None:
        super().__init__(settings, **options)
        priced = [(name, name) for name in settings.price_list() if name != settings.served_model]
        for field in self.fields.values():
            if isinstance(field, forms.ChoiceField):
                field.choices = priced
