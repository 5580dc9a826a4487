"""What a reader of some results should know about them."""

from dataclasses import dataclass, replace

from tweetsearch.corpus.finding.conditions import Not
from tweetsearch.corpus.finding.filters import as_filter
from tweetsearch.corpus.indexing import reanalysis
from tweetsearch.corpus.models import Collection
from tweetsearch.jobs.limits import cpu_slot
from tweetsearch.jobs.models import Job
from tweetsearch.search.groupings import stored
from tweetsearch.search.queries.query import QueryError, as_on_cards
from tweetsearch.search.queries.suggestions import hints
from tweetsearch.search.searches import Search


@dataclass(frozen=True)
class Caveats:
    hints: list[str]
    card_query: str | None
    """A query that goes by what cards show, if that finds tweets which this one misses."""
    fictional: list[Collection]
    real: list[Collection]
    loading: list[Collection]
    reanalysis: Job | None


def caveats(search: Search) -> Caveats:
    fictional = [collection for collection in search.collections if collection.fictional]
    real = [collection for collection in search.collections if not collection.fictional]
    if fictional and real and not replace(search, collections=fictional).tweets().exists():
        fictional = []
    loading = [collection for collection in search.collections if collection.loading]
    job = reanalysis.job_for(search.collections)
    return Caveats(hints(search.query), _card_query(search), fictional, real, loading, job)


def _card_query(search: Search) -> str | None:
    if (query := as_on_cards(search.query)) == search.query:
        return None
    own = stored.resolved(search.condition, search.collections, search.patient)
    try:
        missed = replace(search, query=query).tweets().filter(as_filter(Not(own)))
    except QueryError:  # The other names made it too long.
        return None
    with cpu_slot():
        return query if missed.exists() else None
