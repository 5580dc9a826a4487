"""The addresses of the tweets behind the parts of a story."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.urls import reverse

from summarizer import Figure, Phase, Spike, Value
from tweetsearch.corpus.records import iso
from tweetsearch.search.forms import SearchForm


def span_term(part: Phase[Any] | Spike[Any]) -> str:
    """What narrows a query to its tweets."""
    return f"since:{iso(part.since)} until:{iso(part.until)}"


@dataclass(frozen=True)
class Links:
    search: Mapping[str, Any]
    """The parameters of the request."""
    site: str = ""

    def figure(self, figure: Figure[int]) -> str:
        return self._to("search:values", figure=figure.label)

    def value(self, figure: Figure[int], value: Value[int]) -> str:
        return self._to("search:reports", figure=figure.label, value=value.value)

    def _to(self, route: str, **parameters: Any) -> str:
        kept = {name: self.search[name] for name in SearchForm.base_fields if self.search.get(name)}
        return self.site + reverse(route, query=kept | parameters)
