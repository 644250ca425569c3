"""The Ask form: its fields as a query, and a saved question as its fields."""

from dataclasses import fields, replace
from typing import Any

from django import forms
from django.http import QueryDict

from claims.errors import InputError
from claims.models import Preferences
from claims.models.questions import Question
from claims.query import asking
from claims.query.request import LONGEST_QUESTION, MOST_TOP_K, USUAL_TOP_K, Query
from claims.sources.table import AGENTS, agent_name
from claims.text import storable
from claims.views.timeline.selection import BASES

# All but the question, and all folded away. An empty field is one that is not set.
OPTIONS = (
    *("during", "project", "subject", "text", "basis", "include_retired", "as_of", "said_within"),
    *("top_k", "only_current", "no_window", "agent"),
)
_RETIRED = {"": None, "yes": True, "no": False}

Typed = dict[str, str]


def _text(label: str, longest: int, placeholder: str = "") -> forms.CharField:
    widget = forms.TextInput({"placeholder": placeholder})
    return forms.CharField(label=label, max_length=longest, required=False, widget=widget)


class AskForm(forms.Form):
    question = forms.CharField(required=False)  # `Query.check` has the words for what is wrong
    during = _text("Window", 100, "last-week, 2026-10, A..B")
    project = forms.CharField(label="Project", required=False)
    agent = forms.ChoiceField(
        label="Coding agent",
        required=False,
        choices=[("", "Any"), *((key, agent_name(key)) for key in AGENTS)],
    )
    subject = _text("Subject", 200)
    text = _text("Claims with the words", 500)
    basis = forms.ChoiceField(
        label="Basis of the date",
        required=False,
        choices=[("", "Any"), *((str(key), f"{label} ({key})") for key, label in BASES.items())],
    )
    include_retired = forms.ChoiceField(
        label="What no longer holds",
        required=False,
        choices=[("", "As the question needs"), ("yes", "Include it"), ("no", "Leave it out")],
    )
    as_of = _text("As known on", 100, "A day")
    said_within = forms.IntegerField(label="Said in the last … days", min_value=1, required=False)
    top_k = forms.IntegerField(
        label="Claims as evidence",
        min_value=1,
        max_value=MOST_TOP_K,
        required=False,
        widget=forms.NumberInput({"placeholder": USUAL_TOP_K}),
    )
    only_current = forms.BooleanField(label="Only what is true now", required=False)
    no_window = forms.BooleanField(label="Take no window from the question", required=False)
    unwritten = forms.BooleanField(label="Answer without a model", required=False)

    # What the form held when it was shown, to tell a window that was only carried over.
    shown_question = forms.CharField(required=False, widget=forms.HiddenInput)
    shown_during = forms.CharField(required=False, widget=forms.HiddenInput)

    longest = LONGEST_QUESTION
    query: Query  # once it is valid

    def __init__(self, data: Typed | None = None, initial: Typed | None = None) -> None:
        shown = dict(initial or {})
        shown |= {f"shown_{name}": shown.get(name, "") for name in ("question", "during")}
        super().__init__(data, initial=shown, auto_id="%s")

    @property
    def options_set(self) -> int:
        return sum(bool(self[name].value()) for name in OPTIONS)

    def clean(self) -> dict[str, Any]:
        """Each field is tried alone, so that what is wrong with it is shown beside it."""
        given = self.cleaned_data
        if self.errors:
            return given
        given["include_retired"] = _RETIRED[given["include_retired"]]
        given["infer_window"] = not given["no_window"]
        values: dict[str, Any] = {
            f.name: given[f.name] for f in fields(Query) if given.get(f.name) not in (None, "")
        }
        values = {"question": "", **values}
        for name, value in values.items():
            try:
                asking.check(replace(Query("What?"), **{name: value}))
            except InputError as error:
                self.add_error(name, str(error))
        self.query = Query(**values)
        if not self.errors and self._names_a_new_time():
            self.query = replace(self.query, during=None, infer_window=True)
        return given

    def _names_a_new_time(self) -> bool:
        """A question that was reworded with a time of its own drops the earlier one's window."""
        from claims.query.questions.windows.framing import time_words

        given, preferences = self.cleaned_data, Preferences.load()
        if not given["shown_question"] or given["during"] != given["shown_during"]:
            return False
        now, before = (
            time_words(text, preferences.today(), preferences.conventions)
            for text in (given["question"], given["shown_question"])
        )
        return bool(given["during"] and now) and now != before


def posted(post: QueryDict) -> Typed:
    """The form's data. The window's own editor posts two days, or a candidate's window."""
    typed = {name: storable(str(value)) for name, value in post.items()}
    if "choice" in typed:
        typed["during"] = typed["choice"]
    elif "start" in typed:
        start, end = typed["start"], typed.get("end", "")
        typed["during"] = f"{start}..{end}" if start or end else ""
    else:
        return typed
    return typed | {"no_window": "" if typed["during"] else "on"}


def saved_fields(question: Question) -> Typed:
    """What asks this question again."""
    knobs = question.knobs
    return {name: str(knobs.get(name) or "") for name in OPTIONS} | {
        "question": question.text,
        "during": knobs.get("during") or knobs.get("on") or "",
        "include_retired": {True: "yes", False: "no", None: ""}[knobs.get("include_retired")],
        "no_window": "" if knobs.get("infer_window", True) else "on",
        "unwritten": "" if question.written else "on",
    }
