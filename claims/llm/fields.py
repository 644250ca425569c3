"""Form fields that several of the models' settings share."""

from typing import Any

from django import forms
from django.core.validators import RegexValidator

_CODE = {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}


class AmountField(forms.DecimalField):
    """A number that is not negative, such as 2.50 or $2.50."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"})
    default_error_messages = {"invalid": "Give a number such as 2.50."}

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=9_999_999, decimal_places=6, **options)

    def to_python(self, value: Any) -> Any:
        return super().to_python(str(value or "").strip().removeprefix("$").strip())


def code_input(placeholder: str = "") -> forms.TextInput:
    return forms.TextInput(attrs={**_CODE, "placeholder": placeholder})


def model_field(label: str, example: str) -> forms.CharField:
    spelling = f"Give the model's name as the API spells it, such as {example}."
    validator = RegexValidator(r"\A[A-Za-z0-9][A-Za-z0-9_.:@/\[\]+-]*\Z", spelling)
    return forms.CharField(
        label=label, max_length=100, validators=[validator], widget=code_input(example)
    )
