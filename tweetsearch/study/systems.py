"""The systems as a study names them, and what opens under their tweets."""

from dataclasses import replace

from tweetsearch.corpus.records import Record
from tweetsearch.search.matching import NotAMatch
from tweetsearch.search.picks import summaries
from tweetsearch.search.searches import Search
from tweetsearch.search.systems import SYSTEMS, label, methods


def labels() -> dict[str, str]:
    return {name: label(name) + " summary" * (name in methods()) for name in SYSTEMS}


def similar(system: str, search: Search, size: int, tweet: Record) -> list[Record]:
    """What "show similar results" opens under a tweet of the system's list."""
    if options := methods().get(system):  # The cached summary knows the neighbours of its picks.
        search = replace(search, options=options, size=size)
    try:
        _, neighbours = summaries.similar(search, tweet.id)
    except NotAMatch:  # It was removed a moment ago.
        return []
    return [neighbour.tweet for neighbour in neighbours]
