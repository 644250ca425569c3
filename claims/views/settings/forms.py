"""The forms of the settings page. Each provider of models brings one more."""

from dataclasses import fields
from decimal import Decimal
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.utils.dates import WEEKDAYS

from claims.dating.conventions import DateOrder
from claims.llm.fields import AmountField, model_field
from claims.models import Preferences
from claims.models.ledger import ModelSettings
from claims.models.prices import MICROS, Price

_DATE_ORDERS = {
    DateOrder.UNSET.value: "Leave it undated",
    DateOrder.DAY_FIRST.value: "3 April (day first)",
    DateOrder.MONTH_FIRST.value: "March 4 (month first)",
}


@cache
def time_zones() -> dict[str, str]:
    """By their names in lower case."""
    return {zone.lower(): zone for zone in sorted(available_timezones())}


class DatesForm(forms.Form):
    time_zone = forms.CharField(
        label="Time zone",
        required=False,
        max_length=100,
        widget=forms.TextInput({"list": "zones", "placeholder": "The system’s"}),
    )
    week_start = forms.TypedChoiceField(
        label="Weeks start on", choices=WEEKDAYS.items(), coerce=int, required=False
    )
    date_order = forms.ChoiceField(
        label="03/04/2026 means", choices=_DATE_ORDERS.items(), required=False
    )

    def __init__(self, preferences: Preferences, data: Any = None) -> None:
        initial = {name: getattr(preferences, name) for name in self.base_fields}
        super().__init__(data, initial=initial)
        zone = self.fields["time_zone"]
        zone.help_text = (
            "It decides which day late-night work belongs to. "
            f"{preferences.conventions.time_zone} is in use; leave it empty to follow the system."
        )
        if override := settings.MEMORYWEB_TZ:
            zone.disabled = True  # a disabled field keeps its stored value
            zone.help_text = f"MEMORYWEB_TZ is set to {override}, and overrides this setting."

    def clean_week_start(self) -> int:
        return int(self.cleaned_data["week_start"] or 0)

    def clean_time_zone(self) -> str:
        typed: str = self.cleaned_data["time_zone"]
        zone = time_zones().get(typed.lower().replace(" ", "_"), "")
        if typed and not zone:
            raise forms.ValidationError(f"{typed!r} is not a time zone such as Europe/Berlin.")
        return zone


class UsesForm(forms.Form):
    """What the model may do, besides extraction."""

    budget = AmountField(
        label="Budget, dollars a month", help_text="No call starts that could pass it."
    )
    answers = forms.BooleanField(
        label="Write the answers to my questions",
        required=False,
        help_text="It is sent the question, and the claims that match.",
    )
    passages = forms.BooleanField(
        label="For those answers, also read passages of my sessions and notes",
        required=False,
        help_text="Prompts, replies, commands and their output, without recognised secrets.",
    )
    titles = forms.BooleanField(
        label="Write the titles and points of my pieces of work",
        required=False,
        help_text="It is sent the prompts, replies, plans and commits of the last month's work.",
    )

    def __init__(self, chosen: ModelSettings, data: Any = None) -> None:
        initial = {name: getattr(chosen, name) for name in self.base_fields}
        initial["budget"] = f"{(Decimal(chosen.budget) / MICROS).normalize():f}"
        super().__init__(data, initial=initial)

    def changes(self) -> dict[str, Any]:
        return self.cleaned_data | {"budget": int(self.cleaned_data["budget"] * MICROS)}


class PriceForm(forms.Form):
    model = model_field("Model’s name", "claude-sonnet-5-6")
    input = AmountField(label="Input")
    output = AmountField(label="Output")
    cache_read = AmountField(label="Cache read")
    cache_write_5m = AmountField(label="Cache write, 5 minutes")
    cache_write_1h = AmountField(label="Cache write, 1 hour")
    batch_factor = AmountField(label="Batch factor", required=False, help_text="Usually 0.5.")
    long_above = AmountField(label="Long prompts start above (tokens)", required=False)
    long_factor = AmountField(label="Long prompt factor", required=False)

    def clean(self) -> None:
        if self.cleaned_data.get("batch_factor") == 0:
            self.add_error("batch_factor", "It must be above 0.")
        if (factor := self.cleaned_data.get("long_factor")) is not None and factor < 1:
            self.add_error("long_factor", "It must be 1 or more.")

    def price(self) -> Price:
        rates = {field.name: self.cleaned_data[field.name] for field in fields(Price)}
        return Price(**{name: rate for name, rate in rates.items() if rate is not None})
