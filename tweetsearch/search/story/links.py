"""The address of the tweets that gave a value."""

from collections.abc import Mapping
from typing import Any

from django.urls import reverse

from summarizer.story.figures import Figure, Value
from tweetsearch.search.forms import SearchForm


def value_path(search: Mapping[str, Any], figure: Figure[int], value: Value[int]) -> str:
    """`search` has the parameters of the request."""
    kept = {name: search[name] for name in SearchForm.base_fields if search.get(name)}
    return reverse("search:reports", query=kept | {"figure": figure.label, "value": value.value})
