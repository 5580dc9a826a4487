"""Find a pool's themes on a sample of it, then place and count every tweet."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from summarizer.arrays import Floats, Ints, Matrix, unit_rows
from summarizer.coverage.quality import quality
from summarizer.pile.pool import Pool
from summarizer.themes.clustering import Clusters, cluster, membership
from summarizer.themes.labels import Example, label_groups
from summarizer.themes.sampling import Texts
from summarizer.themes.space import Points, Space

T = TypeVar("T")
ReadTexts = Callable[[list[int]], Sequence[str]]

LEAST_FIT = 0.1
"""A tweet belongs to a theme from this cosine with the centre of the theme's other tweets."""
FULL_WORDS = 6
"""A tweet with fewer content words than this may be typical, but tells a reader less."""
EXAMPLES = 120
BLOCK_SIZE = 4000


@dataclass(frozen=True, slots=True)
class Theme(Generic[T]):
    label: str
    size: int
    """How many tweets it has, retweets included."""
    tweet: T
    """A typical, readable one of them."""
    lang: str | None = None
    """The language of most of them, if that is not the pile's main one."""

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
    distinct = Texts.of(pool)
    space = Space.around(pool, distinct.sample, distinct.weights)
    points = space.points(distinct.sample)
    # Some models' vectors are all much alike, so a cosine of the caller's own says little.
    meanings = pool.embeddings(distinct.sample) * (pool.own_vectors is None)
    clusters = cluster(points, distinct.weights, meanings)
    groups, fit = _place(space, points, clusters, distinct)

    sizes = np.array(pool.tally(groups[distinct.text_of], clusters.groups.max() + 1))
    ranked = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    indices = np.full(len(sizes) + 1, -1)  # The last is for the remainder, which stays -1.
    indices[ranked] = np.arange(len(ranked))
    members = [np.flatnonzero(groups[: len(points)] == group) for group in ranked]

    sample, sizes_by_rank = distinct.sample, sizes[ranked].tolist()
    labels = label_groups(_examples(pool, texts, sample, clusters, members), sizes_by_rank, query)
    merits = clusters.centrality * fit * _readability(pool, sample, points)
    shown = [int(pool.positions[sample[rows[merits[rows].argmax()]]]) for rows in members]
    themes = list(map(Theme, labels, sizes_by_rank, shown, _languages(pool, sample, members)))
    return Themes(themes, indices[groups][distinct.text_of], int(pool.counts.sum() - sizes.sum()))


def _place(space: Space, points: Points, clusters: Clusters, distinct: Texts) -> tuple[Ints, Floats]:
    """Each text's group, or -1. The sample's keep theirs, and the others take the nearest."""
    sums = points.sums(membership(clusters.groups, clusters.weights))
    fit = _fit_without_itself(points, clusters, sums)
    placed = [np.where((fit >= LEAST_FIT) | (len(points) == 1), clusters.groups, -1)]
    centres = unit_rows(sums) * np.isin(range(len(sums)), placed[0])[:, None]
    for start in range(len(points), len(distinct.rows), BLOCK_SIZE):
        cosines = space.points(distinct.rows[start : start + BLOCK_SIZE]).dot(centres)
        placed.append(np.where(cosines.max(axis=1) >= LEAST_FIT, cosines.argmax(axis=1), -1))
    return np.concatenate(placed), fit


def _fit_without_itself(points: Points, clusters: Clusters, sums: Matrix) -> Floats:
    """Each point's cosine with its group, less one copy of itself: a lone tweet is no theme."""
    groups, taken = clusters.groups, clusters.weights.clip(max=1)
    own = points.words.power(2).sum(axis=1) + np.square(points.meanings).sum(axis=1)
    products = points.dot(sums)[np.arange(len(groups)), groups]
    squares = np.square(sums).sum(axis=1)[groups] - 2 * taken * products + taken**2 * own
    fit: Floats = (products - taken * own) / np.sqrt(squares.clip(1e-3))
    return fit


def _examples(
    pool: Pool, texts: ReadTexts, sample: Ints, clusters: Clusters, members: list[Ints]
) -> list[list[Example]]:
    chosen = [rows[:EXAMPLES].tolist() for rows in members]
    read = iter(texts([int(pool.positions[sample[row]]) for rows in chosen for row in rows]))
    languages, weights = pool.languages[sample].astype(str).tolist(), clusters.weights.tolist()
    return [[Example(next(read), languages[row], weights[row]) for row in rows] for rows in chosen]


def _readability(pool: Pool, sample: Ints, points: Points) -> Floats:
    words = 1 + np.diff(points.words.indptr)
    readability: Floats = np.sqrt(quality(pool.tweets)[sample]) * (words / FULL_WORDS).clip(max=1)
    return readability


def _languages(pool: Pool, sample: Ints, members: list[Ints]) -> list[str | None]:
    def majority(codes: list[bytes]) -> str | None:
        ((code, count),) = Counter(codes).most_common(1)
        return code.decode() if code and 2 * count > len(codes) else None

    languages = pool.languages[sample]
    main = majority(languages.tolist())
    found = (majority(languages[rows].tolist()) for rows in members)
    return [None if code == main else code for code in found]
