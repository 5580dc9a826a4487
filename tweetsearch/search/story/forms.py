from django import forms

from tweetsearch.search.forms import SearchForm


class FigureForm(SearchForm):
    figure = forms.CharField(help_text="A figure’s label.")
    page = forms.IntegerField(required=False, min_value=1, help_text="From 1.")


class ValueForm(FigureForm):
    value = forms.FloatField(help_text="One of its values.")


class PicksForm(SearchForm):
    picks = forms.RegexField(r"^[0-9]{1,4}(,[0-9]{1,4})*$", help_text="Their indexes, from 0.")

    def clean_picks(self) -> set[int]:
        return set(map(int, self.cleaned_data["picks"].split(",")))
