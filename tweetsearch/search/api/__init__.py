"""The JSON API. It shares the pages' forms, visibility and cache. Each module adds its routes."""

from tweetsearch.search.api import compare, story, summaries
from tweetsearch.search.api.base import api

__all__ = ["api", "compare", "story", "summaries"]
