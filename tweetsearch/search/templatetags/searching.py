"""Addresses of related searches. The whole state of a search is in its address."""

from functools import lru_cache
from typing import Any
from urllib.parse import quote

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.http import urlencode

from summarizer import GROUP_SIMILARITY, Summary
from tweetsearch.corpus.records import Record
from tweetsearch.search.forms import SearchForm
from tweetsearch.search.queries.query import narrowed
from tweetsearch.search.searches import DEFAULT_METHOD, part_id
from tweetsearch.search.themes.trail import Stop
from tweetsearch.wording import percent

register = template.Library()
register.filter(percent)


@register.simple_tag(takes_context=True)
def search_url(
    context: Context, route: str = "page", *args: str, **changes: str | int | None
) -> str:
    """This search at another route, or with changes. None drops a parameter."""
    kept = {name: context["form"].data.get(name) for name in SearchForm.base_fields}
    values = {name: value for name, value in (kept | changes).items() if value}
    path = reverse(route if ":" in route else f"search:{route}", args=args)
    return f"{path}?{urlencode({'q': '', **values})}"


@register.simple_tag(takes_context=True)
def view_url(context: Context, route: str = "page", **changes: Any) -> str:
    """As `search_url`, staying in the view that is shown."""
    view = {name: context["form"].data.get(name) for name in ("view", "versus")}
    return search_url(context, route, **view | changes)


@register.simple_tag(takes_context=True)
def stop_url(context: Context, stop: Stop) -> str:
    search = stop.search
    return view_url(
        context, q=search.query, rest=search.summaries_before, theme=part_id(search.within)
    )


@register.simple_tag(takes_context=True)
def pick_links(context: Context, method: str) -> dict[str, str]:
    """The addresses that a pick links to, each lacking only its id at the end."""
    chosen = None if method == DEFAULT_METHOD else method
    return {
        "similar": view_url(context, "similar", method=chosen) + "&id=",
        "why": view_url(context, "why", method=chosen) + "&id=",
        "group": search_url(context, method=chosen, view="all") + "&group=",
    }


@register.simple_tag(takes_context=True)
def link_id(context: Context, tweet: Record) -> str:
    """A tweet as the end of an address. Each collection may have its own tweet with this id."""
    several = len(context["form"].cleaned_data["collection"]) > 1
    return quote(tweet.id, "") + (f"&text_hash={tweet.text_hash}" if several else "")


@register.simple_tag(takes_context=True)
def narrowed_url(context: Context, term: str, **changes: str | int | None) -> str:
    """Those of this search's matches that also match `term`."""
    search = context["form"].search()
    return view_url(context, "page", q=narrowed(search.query, term), theme=search.part, **changes)


@register.simple_tag(takes_context=True)
def compare_url(context: Context, term: str = "") -> str:
    """Compare these matches, or those of them that match `term`. Side B is left to be added."""
    search = context["form"].search()
    place = {"collection": context["scope"], "theme": search.part, "rest": search.summaries_before}
    side = {"a": narrowed(search.query, term) if term else search.query}
    return reverse("search:compare", query=side | {k: value for k, value in place.items() if value})


@register.simple_tag(takes_context=True)
def side_b(context: Context, term: str, sign: str = "") -> str:
    """What completes `compare_url`: the matches with `term`, or after "-" those without it."""
    return _side_b(context["form"].cleaned_data["q"], sign + term)


@lru_cache(maxsize=1024)  # Each value of a facet is in the menu of every other.
def _side_b(query: str, term: str) -> str:
    return "&" + urlencode({"b": narrowed(query, term)})


@register.filter
def share_of(count: int, total: int) -> str:
    return percent(count / max(1, total))


@register.filter
def share(summary: Summary[Any]) -> float:
    """How much of the matches the picks stand for."""
    return 1 - summary.remainder / summary.total if summary.total else 0


@register.simple_tag
def group_similarity() -> str:
    return percent(GROUP_SIMILARITY)
