"""A search's codes over time and within each theme. These are counts, which no check corrects."""

from dataclasses import dataclass

import numpy as np

from tweetsearch.codebooks.coding import coded
from tweetsearch.codebooks.models import Codebook
from tweetsearch.search.computing import computed_for_any_method
from tweetsearch.search.matching import pile_of, themed
from tweetsearch.search.panel.timeline import Timeline, stacked
from tweetsearch.search.searches import Search
from tweetsearch.search.themes.overview import Overview, Part


@dataclass(frozen=True)
class Breakdown:
    timeline: Timeline
    themes: list[tuple[Part, list[int]]]
    """Each with how many of its tweets have each code."""


def breakdown(codebook: Codebook, search: Search) -> Breakdown:
    timeline, counts = _counts(search, codebook.search(), codebook.pk, codebook.revision)
    return Breakdown(timeline, [(part, counts[part.index]) for part in Overview(search).parts])


@computed_for_any_method
def _counts(
    search: Search, whole: Search, codebook_id: int, revision: int
) -> tuple[Timeline, list[list[int]]]:
    codes, themes = coded(Codebook.objects.get(pk=codebook_id)).grouping, themed(search).grouping
    counts = np.zeros((len(themes.labels) + 1, len(codes.labels) + 1), int)
    np.add.at(counts, (themes.group_of, codes.among(themes.ids).group_of), 1)
    return stacked(pile_of(search), codes), counts[:, :-1].tolist()
