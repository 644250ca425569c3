"""The part of the settings page for a server of one's own."""

from django import forms

from claims.errors import InputError
from claims.llm.fields import AmountField, code_input, model_field
from claims.llm.provider import PricedForm
from claims.llm.providers.openai_chat.address import KEY_VARIABLE, normal_address, runs_here

_ELSEWHERE = "This model does not run on this machine"


class ServerForm(PricedForm):
    address = forms.CharField(
        label="Address",
        max_length=160,
        widget=code_input("http://localhost:11434/v1"),
        help_text=f"If the server wants a key, set {KEY_VARIABLE}.",
    )
    served_model = model_field("Model", "llama3.2")
    context_tokens = forms.IntegerField(
        label="Context, in tokens",
        min_value=2048,
        max_value=10_000_000,
        help_text="What the server gives the model. Requests are cut to fit.",
    )
    input_price = AmountField(
        label="Price of input",
        required=False,
        help_text="Only for another machine. It may be 0.",
    )
    output_price = AmountField(
        label="Price of output", required=False, help_text="Dollars for a million tokens."
    )
    # It is never filled in, so that consent is given anew for a new address.
    consent = forms.BooleanField(
        label="If this address is another machine, I agree that my text is sent to it",
        required=False,
    )

    def clean_address(self) -> str:
        try:
            return normal_address(self.cleaned_data["address"])
        except InputError as error:
            raise forms.ValidationError(str(error)) from None

    def clean(self) -> None:
        given = self.cleaned_data
        if "address" not in given or runs_here(given["address"], given.get("served_model", "")):
            return
        for name in ("input_price", "output_price"):
            if name in given and given[name] is None:
                self.add_error(name, f"{_ELSEWHERE}, so the budget needs its price.")
        if not given["consent"] and given["address"] != self.settings.consented_address:
            self.add_error("consent", f"{_ELSEWHERE}, so it needs your consent.")

    def apply(self) -> None:
        super().apply()
        settings = self.settings
        if runs_here(settings.address, settings.served_model):
            settings.consented_address = ""
            return
        settings.consented_address = settings.address
        self.keep_price()
