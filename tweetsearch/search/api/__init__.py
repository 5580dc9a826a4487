"""The JSON API. It shares the pages' forms, visibility and cache."""

from tweetsearch.search.api import posted, summaries
from tweetsearch.search.api.base import api, search_route
from tweetsearch.search.compare.comparisons import compare
from tweetsearch.search.output.summaries import themes
from tweetsearch.search.story.serializing import story, values

__all__ = ["api", "compare", "posted", "story", "summaries"]

search_route("/search", summaries.search, exclude_unset=True)
search_route("/themes", themes)
search_route("/story", story)
search_route("/values", values)
search_route("/reports", summaries.reports)
search_route("/compare", compare)
search_route("/similar", summaries.similar)
search_route("/matches", summaries.matches)
search_route("/facets", summaries.when_and_who)
