"""The parameters of a comparison."""

from functools import cached_property

from django import forms

from tweetsearch.search.forms import SearchForm
from tweetsearch.search.queries.query import MAX_LENGTH, QueryError, narrowed, parse
from tweetsearch.search.searches import Search


def _side(name: str, example: str) -> forms.CharField:
    widget = forms.SearchInput({"placeholder": example, "dir": "auto", "autocapitalize": "none"})
    explanation = f"The query of side {name}. Empty matches everything."
    return forms.CharField(label=name, required=False, widget=widget, help_text=explanation)


class CompareForm(SearchForm):
    """Its own search is of both sides together, which is where the themes are found."""

    q = rest = order = None  # type: ignore[assignment]
    a = _side("A", "from:someone")
    b = _side("B", "since:2024-03-12 until:2024-03-19")
    field_order = ["a", "b"]

    @cached_property
    def sides(self) -> dict[str, SearchForm]:
        """Each side as a search of its own, with the same settings."""
        shared = {name: self.data.get(name) for name in self.fields}
        return {name: SearchForm(shared | {"q": shared[name]}, self.visible) for name in "ab"}

    def searches(self) -> list[Search]:
        """Of both sides together, and of each."""
        return [form.search().without_method() for form in (self, *self.sides.values())]

    def clean(self) -> None:
        for name, side in self.sides.items():
            for error in side.errors.get("q", []):
                self.add_error(name, str(error))
        if not self.errors:
            self.cleaned_data |= {"q": self._either(), "rest": 0}
        super().clean()

    def _either(self) -> str:
        queries = [self.cleaned_data[name] for name in self.sides]
        either = " OR ".join(narrowed(query, "") for query in queries) if all(queries) else ""
        try:
            parse(either)
        except QueryError as error:
            limit = f"The two queries together may have {MAX_LENGTH - 10:,} characters."
            self.add_error("b", limit if len(either) > MAX_LENGTH else str(error))
        return either
