from django import forms

from tweetsearch.search.forms import SearchForm


class ValueForm(SearchForm):
    figure = forms.CharField(help_text="A figure’s label.")
    value = forms.FloatField(help_text="One of its values.")
    page = forms.IntegerField(required=False, min_value=1, help_text="From 1.")
