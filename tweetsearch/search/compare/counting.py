"""Count each side's tweets by theme, by word and by time."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from summarizer.text.languages import ENGLISH
from tweetsearch.corpus.finding.piles import raw_rows
from tweetsearch.search.compare.differences import GroupCounts, text_numbers
from tweetsearch.search.compare.words import Vocabulary, Word, telling_words
from tweetsearch.search.computing import computed, progress
from tweetsearch.search.matching import matches, pile_of, themed
from tweetsearch.search.panel.timeline import Timeline, timeline
from tweetsearch.search.searches import Search


@dataclass(frozen=True)
class Tally:
    by_theme: GroupCounts
    voices: float
    """How many independent tweets the side is worth. Copies of one text tell less (Kish, 1965)."""
    words: list[Word]


@dataclass(frozen=True)
class Counts:
    tallies: tuple[Tally, Tally]
    overlap: int
    """How many tweets are on both sides."""
    timeline: Timeline
    """Its two groups are the sides."""


@computed
def counts(both: Search, a: Search, b: Search) -> Counts:
    pile, themes = pile_of(both), themed(both).grouping
    progress(1, 2, "Comparing the two sides")
    rows = [raw_rows(matches(side), "pk", "text", "language") for side in (a, b)]
    members = [np.isin(pile.match_ids, [row[0] for row in side]) for side in rows]
    texts = [Counter(row[1] for row in side) for side in rows]
    languages = {row[2] for side in rows for row in side} - {None, "", ENGLISH}
    vocabularies = list(map(Vocabulary, texts))
    theme_of, text_of = themes.among(pile.match_ids).group_of, text_numbers(pile)

    def tally(side: int, query: str) -> Tally:
        by_theme = GroupCounts.of(
            theme_of[members[side]], text_of[members[side]], len(themes.labels)
        )
        squares = sum(copies**2 for copies in texts[side].values()) or 1
        words = telling_words(vocabularies[side], vocabularies[1 - side], query, languages)
        return Tally(by_theme, texts[side].total() ** 2 / squares, words)

    side_of, places = np.nonzero(members)
    when = timeline(pile.times[places], side_of, ["A", "B"])
    return Counts((tally(0, a.query), tally(1, b.query)), int(np.all(members, axis=0).sum()), when)
