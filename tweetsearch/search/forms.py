"""The parameters of a search, as pages, the API and commands all take them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from django import forms

from summarizer import METHODS, Pick
from tweetsearch.corpus.encoding import vectors
from tweetsearch.corpus.models import Collection, CollectionQuerySet, UnknownCollection
from tweetsearch.corpus.records import Record
from tweetsearch.corpus.storing.columns import kept_columns
from tweetsearch.search import systems
from tweetsearch.search.groupings import stored
from tweetsearch.search.picks import summaries
from tweetsearch.search.queries.query import QueryError, parse
from tweetsearch.search.searches import (
    DEFAULT_METHOD,
    MAX_REST,
    MAX_SIZE,
    MAX_STEPS,
    Search,
    Step,
    is_too_deep,
    steps_of,
)
from tweetsearch.search.themes.trail import Stop

PARAMETERS = ("alpha", "damping", "tolerance", "epsilon", "beta")
OPTIONS = ("size", "signals", *PARAMETERS)
"""The fields behind the Options menu."""
MAIN_METHODS = ("coverage", "paper", "lexrank")
"""The others are the paper's ablations, which are behind it too."""
VIEWS = {"summary": "Summary", "story": "Story", "all": "All results", "compare": "Side by side"}


class Choice(forms.ChoiceField):
    """An optional choice that falls back to the first."""

    def __init__(self, labels: Callable[[], Mapping[str, str]], **kwargs: Any) -> None:
        super().__init__(choices=labels, required=False, **kwargs)
        self.labels = labels

    def clean(self, value: Any) -> str:
        # The plus of `social+diversity`, unescaped in an address, arrives as a space.
        chosen = str(value or next(iter(self.labels()))).replace(" ", "+")
        if chosen not in self.labels():
            raise forms.ValidationError(f"Choose from {', '.join(self.labels())}.")
        return chosen


def _labelled(names: Iterable[str]) -> dict[str, str]:
    return {name: systems.label(name) for name in names}


def _parameter(label: str, name: str, help_text: str) -> forms.FloatField:
    def in_range(value: Any) -> None:
        try:
            replace(METHODS[DEFAULT_METHOD], **{name: value})
        except ValueError as error:
            raise forms.ValidationError(f"{error}.") from error

    widget = forms.NumberInput({"placeholder": f"{getattr(METHODS[DEFAULT_METHOD], name):g}"})
    return forms.FloatField(
        label=label, required=False, widget=widget, help_text=help_text, validators=[in_range]
    )


def _text_hash() -> forms.CharField:
    explanation = "The tweet’s `text_hash`, for when several collections have its id."
    return forms.CharField(required=False, help_text=explanation)


class SearchForm(forms.Form):
    q = forms.CharField(label="Query", required=False, help_text="Empty matches everything.")
    collection = forms.CharField(required=False, help_text="By default, all you may see.")
    method = Choice(lambda: _labelled(systems.methods()), help_text="How to pick.")
    size = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=MAX_SIZE,
        widget=forms.NumberInput({"placeholder": "auto"}),
        help_text="By default 5% of the distinct tweets, from 10 to 60.",
    )
    order = Choice(lambda: {"importance": "Importance", "time": "Time"}, help_text="Of the picks.")
    signals = Choice(
        lambda: {"on": "On", "off": "Off"},
        label="Social signals",
        help_text="Off ignores retweets and followers, so that small accounts can surface.",
    )
    alpha = _parameter("Share to pick (α)", "alpha", "Picks as a share of the distinct tweets.")
    damping = _parameter("Damping (λ)", "damping", "The walk’s damping factor.")
    tolerance = _parameter("Tolerance (δ)", "tolerance", "The accuracy of the walk’s scores.")
    epsilon = _parameter("Repeats (ε)", "epsilon", "How similar a repeat is. Not for Coverage.")
    beta = _parameter("Account cap (β)", "beta", "An account’s most, in even shares.")
    rest = forms.IntegerField(
        required=False,
        min_value=0,
        max_value=MAX_REST,
        help_text="1 summarizes what the summary left out, 2 what that left out, and so on.",
    )
    theme = forms.CharField(required=False, help_text="A theme’s id: only its matches.")

    def __init__(
        self, data: Mapping[str, Any], visible: CollectionQuerySet, *, patient: bool = False
    ) -> None:
        super().__init__(data, label_suffix="")
        self.visible, self.patient = visible, patient
        self.fault: tuple[str, str, str] | None = None
        """A bad query, split around the part that is at fault."""
        self.trail: list[Stop] = []
        self.vectors: vectors.Used | None = None
        """The way to the matches. `search_view` fills it in."""

    def clean_q(self) -> str:
        query: str = self.cleaned_data["q"]
        try:
            parse(query, kept_columns(self.visible))
        except QueryError as error:
            if error.span:
                start, end = error.span
                self.fault = query[:start], query[start:end], query[end:]
            raise forms.ValidationError(str(error)) from error
        return query

    def clean_collection(self) -> list[Collection]:
        try:
            return self.visible.chosen(self.cleaned_data["collection"])
        except UnknownCollection as error:
            raise forms.ValidationError(str(error)) from error

    def clean_theme(self) -> tuple[Step, ...]:
        try:
            steps = steps_of(self.cleaned_data["theme"])
            for step in steps:
                parse(step.query)
        except ValueError as error:
            raise forms.ValidationError("No theme has this id. Was the link cut short?") from error
        if is_too_deep(steps):
            raise forms.ValidationError(f"Themes may nest at most {MAX_STEPS} deep.")
        return steps

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors:
            return
        try:
            stored.check(parse(data["q"]), data["collection"])
        except ValueError as error:
            raise forms.ValidationError({"q": str(error)}) from error
        changes = {name: data[name] for name in PARAMETERS if data[name] is not None}
        if data["signals"] == "off":
            changes["social"] = False
        presets = systems.methods().items()
        data["options"] = {name: replace(preset, **changes) for name, preset in presets}

    def search(self, method: str = "") -> Search:
        data = self.cleaned_data
        return Search(
            query=data["q"],
            collections=data["collection"],
            options=data["options"][method or data["method"]],
            size=data["size"],
            exact_share=data["alpha"] is not None,
            rest=max(0, (data["rest"] or 0) - sum(step.rest for step in data["theme"])),
            within=data["theme"],
            patient=self.patient,
        )

    @property
    def within(self) -> Stop | None:
        """The theme, or other part of some matches, that the query searches."""
        return next((stop for stop in reversed(self.trail) if stop.is_part), None)

    @property
    def message(self) -> str:
        """All that is wrong, in one line."""
        return " ".join(
            str(error) if name in ("q", "collection") or name in str(error) else f"{name}: {error}"
            for name, errors in self.errors.items()
            for error in errors
        )


class ListForm(SearchForm):
    page = forms.IntegerField(required=False, min_value=1, help_text="From 1.")
    group = forms.CharField(required=False, help_text="A pick’s id: only what it stands for.")
    text_hash = _text_hash()

    def pick(self) -> Pick[Record] | None:
        """The pick that `group` names."""
        if not (pick_id := self.cleaned_data["group"]):
            return None
        return summaries.find_pick(self.search(), pick_id, self.cleaned_data["text_hash"])


class PageForm(ListForm):
    view = Choice(lambda: VIEWS)
    versus = Choice(lambda: _labelled(["newest", *systems.SYSTEMS]), label="Against")
    refused: "PageForm | None" = None
    """The form as it was sent, if this one stands in for it."""

    def parameters(self) -> list[forms.BoundField]:
        return [self[name] for name in PARAMETERS]

    def methods(self) -> dict[str, str]:
        """Those in the toolbar's menu."""
        return _labelled([*MAIN_METHODS, self.cleaned_data["method"]])

    def ablations(self) -> dict[str, str]:
        return _labelled(name for name in systems.methods() if name not in MAIN_METHODS)

    def rivals(self) -> dict[str, str]:
        """What Side by side offers, besides the ablations."""
        names = ["newest", *MAIN_METHODS, *systems.SYSTEMS]
        return _labelled(name for name in names if name not in self.ablations())

    def parameters_set(self) -> bool:
        return any(self.data.get(name) for name in PARAMETERS)

    def adjusted(self) -> bool:
        """Whether anything behind the closed Options menu differs from its default."""
        return any(self.data.get(name) not in (None, "", "on") for name in OPTIONS)

    def settings(self) -> list[tuple[str, str]]:
        """What a new query keeps."""
        return self._given("view", "method", "versus", "order", *OPTIONS)

    def place(self) -> list[tuple[str, str]]:
        """What a change of options keeps, besides the query."""
        return self._given("collection", "view", "rest", "theme")

    def _given(self, *names: str) -> list[tuple[str, str]]:
        return [(n, self.data[n]) for n in names if self.data.get(n) and n not in self.errors]

    def without_bad_options(self) -> "PageForm":
        """A page with a bad option shows the usual results, and the field to correct."""
        if not (bad := self.errors.keys() & OPTIONS):
            return self
        usual = PageForm({n: self.data[n] for n in self.data if n not in bad}, self.visible)
        usual.refused = self
        return usual


class TweetForm(SearchForm):
    id = forms.CharField(help_text="The tweet’s id.")
    text_hash = _text_hash()

    def tweet(self) -> tuple[str, str]:
        return self.cleaned_data["id"], self.cleaned_data["text_hash"]
