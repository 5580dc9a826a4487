"""The way from all the matches of a first query to a search that was narrowed from them."""

from dataclasses import dataclass, replace

from summarizer import Theme
from tweetsearch.search.groupings.grouping import REMAINDER
from tweetsearch.search.matching import chosen_group, themed
from tweetsearch.search.picks.markup import LabelWords
from tweetsearch.search.searches import Search


@dataclass(frozen=True)
class Stop:
    label: str
    search: Search
    is_part: bool = False
    """Whether a group was chosen, rather than a query typed."""
    theme: Theme[int] | None = None
    says_id: str | None = None
    """What `theme=` takes for those of the theme's tweets that use its label."""
    words: LabelWords | None = None


def trail(search: Search) -> list[Stop]:
    """Raises `StaleTheme`."""
    if search.rest:
        summaries_before = "the summary" if search.rest == 1 else f"{search.rest} summaries"
        left_out = Stop(f"Left out by {summaries_before}", search, is_part=True)
        return [*trail(replace(search, rest=0)), left_out]
    if not search.within:
        return [Stop(f"All for “{search.query}”" if search.query else "All tweets", search)]
    stops = trail(earlier := search.earlier())
    stops += _chosen(replace(search, query=earlier.query))
    if search.query != earlier.query:
        stops.append(Stop(f"“{search.query}”" if search.query else "All of them", search))
    return stops


def _chosen(search: Search) -> list[Stop]:
    if not (chosen := chosen_group(search)):
        return []
    (grouping, index), step, earlier = chosen, search.within[-1], search.earlier()
    if step.by not in ("theme", "says"):
        before = {"once": "", "-account": "Without "}.get(step.by, "Only ")
        return [Stop(before + grouping.labels[0], search, is_part=True)]
    found = themed(earlier)
    whole = replace(search, within=earlier.steps_to(step.theme))
    if index == REMAINDER:
        return [Stop(found[index].label, whole, is_part=True)]
    theme, says_id = found[index], earlier.address(("says", step.theme))
    stop = Stop(theme.label, whole, True, theme, says_id, LabelWords(theme.label, found.languages))
    return [stop] if step.by == "theme" else [stop, Stop("Using its words", search, is_part=True)]
