"""A sample of a pile in order of time, and the picks that show what was new in each phase."""

from collections.abc import Iterator, Sequence
from itertools import compress, pairwise

import numpy as np
from scipy.sparse import csr_array

from summarizer.arrays import Floats, Ints, Matrix
from summarizer.options import Options
from summarizer.pile.pool import Pool
from summarizer.pile.sampling import priority_sample
from summarizer.ranking import Ranking
from summarizer.story.claims import prose
from summarizer.story.numbers import values
from summarizer.story.postings import Texts
from summarizer.themes.labels import Label
from summarizer.themes.phrases import uses

FEWEST_PICKS, MOST_PICKS = 3, 5
"""For a small phase, and for one with half of the tweets or more."""
SHORTLIST = 12
NEWEST_SHARE = 0.5
"""The share of a phase's tweets, the newest in their words, from which its picks come."""
REPEAT = 0.45
"""The cosine at which a tweet repeats an earlier pick, unless it has a new number."""


class Sample:
    """A sample of postings, earliest first. A *place* is an index into its distinct tweets."""

    def __init__(self, pool: Pool, rows: Ints, texts: Texts) -> None:
        distinct, self._firsts, self._places, copies = np.unique(
            rows, return_index=True, return_inverse=True, return_counts=True
        )
        self._pool, self._texts = pool.take(distinct), texts
        self.rows, self._positions = distinct, pool.positions[distinct]
        # A text posted n times weighs √n, so that one popular tweet is not a phase.
        same_text = self._pool.texts.labels
        self._weights = np.bincount(same_text, copies)[same_text] ** -0.5
        self._points = self._pool.space.points(np.arange(len(distinct)))

    def sums(self, bounds: Ints) -> tuple[Matrix, Floats]:
        """The sum of the vectors between each two bounds, and their weight."""
        members = self._members(bounds)
        return self._points.sums(members), members.sum(axis=1).astype(float)

    def picks(
        self, newest: list[Ints], shares: Floats, labels: list[Label], options: Options
    ) -> Iterator[Ints]:
        """Each phase's picks, as rows of the whole pool. `shares` are the phases' sizes."""
        shown: dict[int, set[float]] = {}
        sizes = np.interp(shares, [0.1, 0.5], [FEWEST_PICKS, MOST_PICKS])
        for label, places, size in zip(labels, newest, sizes.round(), strict=True):
            # The best tweet with the label's phrase leads, so that the label is always explained.
            users = uses(self._pool.tweets.take(places), label.phrases[:1]).nonzero()[0]
            shortlist = self._best(places[users], options, 1)
            shortlist += self._best(places, options, SHORTLIST)
            yield self.rows[self._unrepeated(shortlist, size, shown)]

    def _members(self, bounds: Ints) -> csr_array:
        """The weight of each distinct tweet (a column) between each two bounds (a row)."""
        spans = np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))
        return csr_array((self._weights[self._places].astype(np.float32), (spans, self._places)))

    def newest(self, bounds: Ints) -> Iterator[Ints]:
        """For each phase, those first seen in it whose words are most its own, weightiest first."""
        members = self._members(bounds)
        words, ids = self._pool.space.words, self._pool.tweets.headers["id"]
        usage = (members @ words).toarray() / members.sum(axis=1)[:, None]
        before = np.zeros(words.shape[1])
        for now, own, (start, stop) in zip(usage, members.toarray(), pairwise(bounds), strict=True):
            places = np.flatnonzero((self._firsts >= start) & (self._firsts < stop))
            if start and len(places) > SHORTLIST:
                rise = (now - before).clip(0) ** 2 / now.clip(1e-9)
                places = places[np.argsort(-(words[places] @ rise), kind="stable")]
                reached = own[places].cumsum().searchsorted(NEWEST_SHARE * own[places].sum())
                places = places[: max(SHORTLIST, reached)]
            yield places[priority_sample(ids[places], own[places], len(places))[0]]
            before = np.maximum(before, now)

    def _best(self, places: Ints, options: Options, size: int) -> list[int]:
        rows = np.sort(places)
        best: list[int] = rows[Ranking(self._pool.take(rows), options, size).picks].tolist()
        return best

    def _unrepeated(
        self, shortlist: list[int], size: int, shown: dict[int, set[float]]
    ) -> list[int]:
        """The best that repeat nothing in `shown`, which has each pick so far with its numbers."""
        picks: list[int] = []
        places = [*shortlist, *shown]
        is_alike = self._points[places].cosines()[: len(shortlist)] >= REPEAT
        for place, text, row in zip(shortlist, self._read(shortlist), is_alike, strict=True):
            given = values(prose(text))
            alike = {place, *compress(places, row)}.intersection(shown)
            if len(picks) < size and not any(given <= shown[old] or old in picks for old in alike):
                picks.append(place)
                shown[place] = given
        return picks

    def _read(self, places: list[int]) -> Sequence[str]:
        return self._texts(self._positions[places].tolist())
