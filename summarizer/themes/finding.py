"""Find a pool's themes on a sample of it, then place and count every tweet."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from summarizer.arrays import Floats, Ints
from summarizer.coverage.quality import quality
from summarizer.pile.pool import Pool
from summarizer.pile.space import Points
from summarizer.themes.clustering import cluster
from summarizer.themes.labels import Example, label_groups
from summarizer.themes.placing import place

T = TypeVar("T")
ReadTexts = Callable[[list[int]], Sequence[str]]

FULL_WORDS = 6
"""A tweet with fewer content words than this may be typical, but tells a reader less."""
EXAMPLES = 100
"""How many of a theme's texts are read for its label."""
SEVERAL_LANGUAGES = "mul"


@dataclass(frozen=True, slots=True)
class Theme(Generic[T]):
    label: str
    size: int
    """How many tweets it has, retweets included."""
    tweet: T
    """A typical, readable one of them."""
    lang: str | None = None
    """If most of them are not in the pile's main language: their own, or "mul" for several."""

    @property
    def query(self) -> str:
        """Words to search for: the label's first phrase."""
        return self.label.partition(", ")[0]


@dataclass(frozen=True)
class Themes:
    """Themes in terms of positions in the input."""

    themes: list[Theme[int]]
    """Largest first."""
    theme_of: Ints
    """For each input, its index in `themes`, or -1."""
    remainder: int
    """How many tweets fit no theme."""


def find_themes(pool: Pool, texts: ReadTexts, query: str = "") -> Themes:
    """`texts` gives the texts at some positions in the input. No label only repeats `query`."""
    if not len(pool):
        return Themes([], np.zeros(0, np.intp), 0)
    distinct, space = pool.sample, pool.space
    sample = distinct.sample
    points = space.points(sample)
    # Some models' vectors are all much alike, so a plain cosine of the caller's own says little.
    meanings = pool.embeddings(sample) * (pool.embeddings.word_share > 0)
    clusters = cluster(points, distinct.weights, meanings)
    groups, fit = place(space, points, clusters, distinct.rows)
    groups, sizes = _largest_first(groups, pool.tally(groups[distinct.text_of], groups.max() + 1))

    members = [np.flatnonzero(groups[: len(sample)] == group) for group in range(len(sizes))]
    positions, languages = pool.positions[sample], pool.languages[sample].astype(str).tolist()
    merits = clusters.centrality * fit * _readability(pool, sample, points)
    shown = [int(positions[rows[merits[rows].argmax()]]) for rows in members]
    read = iter(texts([at for rows in members for at in positions[rows[:EXAMPLES]].tolist()]))
    examples = [
        [Example(next(read), languages[row], clusters.weights[row]) for row in rows[:EXAMPLES]]
        for rows in members
    ]
    labels = label_groups(examples, sizes, query)
    themes = list(map(Theme, labels, sizes, shown, _other_languages(languages, members)))
    return Themes(themes, groups[distinct.text_of], int(pool.counts.sum()) - sum(sizes))


def _largest_first(groups: Ints, sizes: list[int]) -> tuple[Ints, list[int]]:
    """The groups numbered again by size, without the empty ones."""
    ranked = sorted(filter(sizes.__getitem__, range(len(sizes))), key=lambda group: -sizes[group])
    numbers = np.full(len(sizes) + 1, -1)  # The last is for the remainder, which stays -1.
    numbers[ranked] = range(len(ranked))
    return numbers[groups], [sizes[group] for group in ranked]


def _readability(pool: Pool, sample: Ints, points: Points) -> Floats:
    words = 1 + np.diff(points.words.indptr)
    readability: Floats = np.sqrt(quality(pool.tweets)[sample]) * (words / FULL_WORDS).clip(max=1)
    return readability


def _other_languages(languages: list[str], members: list[Ints]) -> list[str | None]:
    """Each theme's `lang`."""
    main = max(set(languages), key=lambda code: (languages.count(code), code))

    def other_language(rows: Ints) -> str | None:
        others = Counter(languages[row] for row in rows if languages[row] not in (main, ""))
        if 2 * others.total() <= len(rows):
            return None
        ((code, count),) = others.most_common(1)
        return code if 2 * count > len(rows) else SEVERAL_LANGUAGES

    return list(map(other_language, members))
