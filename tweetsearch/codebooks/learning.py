"""Fit a codebook's model.

All that does not depend on people's answers is cached as a `Sample`, so that teaching needs
only the examples' rows, however many tweets the codebook has.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

import summarizer
from summarizer import Pool
from summarizer.arrays import Bools, Floats, Hashes, Ints, Matrix
from summarizer.coding.model import (
    MAX_EXAMPLES,
    SAMPLE_SIZE,
    Classifier,
    Features,
    estimated_embeddings,
)
from summarizer.coding.voting import UNCODED
from summarizer.pile.sampling import priority_sample
from summarizer.pile.space import Points
from tweetsearch.codebooks.answers import Votes, own_codes, voted_on
from tweetsearch.codebooks.leads import Leads, by_text, text_of
from tweetsearch.codebooks.models import Code, Codebook
from tweetsearch.corpus.finding.piles import Keys, fetch_pile
from tweetsearch.corpus.models import Tweet
from tweetsearch.search.computing import computed, progress
from tweetsearch.search.matching import pile_of
from tweetsearch.search.searches import Search

F = TypeVar("F", np.float16, np.float32)

SEEDS_OF_A_CODE = 40
"""How many of the texts that a code's theme or words point to are its first examples."""
COLUMN_EXAMPLES = 1200
"""How many of a column's are, over all codes. More would slow every step of teaching."""
HALF_TRUST = 20
"""After so many of a person's examples, seeds and hints count half as much as at first."""


@dataclass(frozen=True)
class Examples:
    keys: Hashes
    """Of their texts."""
    points: Points
    codes: Ints
    is_seed: Bools
    """A seed is an example that no person gave for these tweets."""

    @classmethod
    def of(cls, features: Features, pool: Pool, codes: Ints, *, seeds: bool) -> Self:
        """`codes` has an entry for each of the pool's texts."""
        texts = np.flatnonzero(codes != UNCODED)
        points = features.points(pool, pool.texts.best_rows()[texts])
        return cls(pool.texts.keys[texts], points, codes[texts], np.full(len(texts), seeds))

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        """Of two with one text, the earlier stays."""
        keys = np.concatenate([part.keys for part in parts])
        kept = np.sort(np.unique(keys, return_index=True)[1])[:MAX_EXAMPLES]
        words = sparse.vstack([part.points.words for part in parts], format="csr")
        points = Points(words, np.vstack([part.points.meanings for part in parts]))
        codes = np.concatenate([part.codes for part in parts])
        is_seed = np.concatenate([part.is_seed for part in parts])
        return cls(keys[kept], points[kept], codes[kept], is_seed[kept])


@dataclass(frozen=True)
class Sample:
    """Some of a codebook's distinct texts, and the examples that it starts from."""

    features: Features
    encoder_id: int | None
    """Whose vectors the features were fitted on."""
    ids: Keys
    """A tweet with each text."""
    keys: Hashes
    weights: Floats
    """In proportion to the tweets that each stands for."""
    points: Points
    leads: Leads
    examples: Examples


class Model:
    """What the answers and the sample's examples teach. It needs examples of two codes."""

    def __init__(self, codebook: Codebook, sample: Sample, taught: Votes) -> None:
        self.features, self.length = sample.features, len(codebook.codes)
        self.taught = _taught_examples(sample, taught if len(sample.ids) else {})
        self._trust = HALF_TRUST / (HALF_TRUST + len(self.taught.codes))
        examples = Examples.joined([self.taught, sample.examples])
        self.classifier, self.examples = None, 0
        if len(set(examples.codes)) > 1:
            self.examples = len(examples.codes)
            weights = np.where(examples.is_seed, self._trust / 2, 1)
            self.classifier = Classifier.fit(examples.points, examples.codes, self.length, weights)

    def scores(self, points: Points, leads: Leads) -> Matrix:
        """Each code's probability for each text. A row of zeros is no guess."""
        scores = np.zeros((len(points), self.length), np.float32)
        if self.classifier:
            scores = self.classifier.probabilities(points)
        hinted = np.flatnonzero(leads.hints != UNCODED)
        scores[hinted, leads.hints[hinted]] += self._trust
        scores[hinted] /= scores[hinted].sum(axis=1, keepdims=True)
        return overruled(scores, leads.column)


def overruled(scores: NDArray[F], codes: Ints) -> NDArray[F]:
    """The scores, changed in place to be certain of these codes."""
    is_given = codes != UNCODED
    scores[is_given] = np.eye(scores.shape[1], dtype=scores.dtype)[codes[is_given]]
    return scores


def likeliest(scores: NDArray[F]) -> Ints:
    """Each row's likeliest code, or `UNCODED` for a row of zeros."""
    codes: Ints = np.pad(scores, [(0, 0), (1, 0)]).argmax(axis=1) - 1
    return codes


def sample_of(codebook: Codebook, *, patient: bool = True) -> Sample:
    fields = "id", "merged_into_id", "query", "column_term"
    codes = [{name: getattr(code, name) for name in fields} for code in codebook.all_codes]
    return _sample(codebook.search(patient=patient), codebook.pk, codes)


@computed
def _sample(search: Search, codebook_id: int, codes: list[dict[str, Any]]) -> Sample:
    codebook, pile = Codebook.objects.get(pk=codebook_id), pile_of(search)
    # As the caller saw them. If they were merged since, a split would bring this cache key back.
    codebook.all_codes = [Code(**fields) for fields in codes]
    progress(1, 2, f"Sampling {len(pile.match_ids):,} tweets")
    pool, texts = pile.pool, text_of(pile)
    drawn, weights = priority_sample(pool.texts.keys, np.bincount(texts).astype(float), SAMPLE_SIZE)
    rows = pool.texts.best_rows()[drawn]
    features = Features.fit(pool, rows)
    leads = Leads.of_matches(codebook, pile).of_texts(pile)
    return Sample(
        features=features,
        encoder_id=pile.encoder_id,
        ids=pile.match_ids[np.unique(texts, return_index=True)[1]][drawn],
        keys=pool.texts.keys[drawn],
        weights=weights,
        points=features.points(pool, rows),
        leads=leads.take(drawn),
        examples=Examples.joined(
            [
                *_led_examples(codebook, pool, features, leads),
                _written_seeds(codebook, features, pool.take(rows)),
            ]
        ),
    )


def _led_examples(
    codebook: Codebook, pool: Pool, features: Features, leads: Leads
) -> list[Examples]:
    # Where one code alone has no words, such as "other", it is of the tweets that no words find.
    has_words = {codebook.numbers[code.pk] for code in codebook.all_codes if code.query}
    without, hints = set(range(len(codebook.codes))) - has_words, leads.hints
    if has_words and len(without) == 1 and codebook.origin == Codebook.Origin.WORDS:
        hints = np.where(hints == UNCODED, without.pop(), hints)
    column = _at_most(COLUMN_EXAMPLES // max(1, len(codebook.codes)), leads.column)
    return [
        Examples.of(features, pool, column, seeds=False),
        Examples.of(features, pool, _at_most(SEEDS_OF_A_CODE, hints), seeds=True),
    ]


def _at_most(count: int, codes: Ints) -> Ints:
    """With only so many texts of each code. They are in the order of their hashes, so at random."""
    kept = codes.copy()
    for code in np.unique(codes):
        kept[np.flatnonzero(codes == code)[count:]] = UNCODED
    return kept


def _written_seeds(codebook: Codebook, features: Features, sampled: Pool) -> Examples:
    """The examples that came with the codebook, which are not among its tweets."""
    seeds = codebook.items.filter(seed_of__in=codebook.numbers, redacted=False).order_by("pk")
    rows = list(seeds.values_list("text", "seed_of"))
    pool = Pool.of([summarizer.Tweet(str(n), row[0]) for n, row in enumerate(rows)])
    pool.embeddings = estimated_embeddings(pool, like=sampled)
    codes = np.full(len(pool.texts), UNCODED)
    codes[pool.texts.labels[pool.rows]] = [codebook.numbers[code] for _, code in rows]
    return Examples.of(features, pool, codes, seeds=True)


def _taught_examples(sample: Sample, taught: Votes) -> Examples:
    ids = voted_on(taught)
    ids = ids[:: 1 + len(ids) // (MAX_EXAMPLES + 1)]
    pile = fetch_pile(Tweet.objects.with_ids(ids.tolist()), sample.encoder_id)
    codes = by_text(pile, own_codes(pile.match_ids, taught))
    return Examples.of(sample.features, pile.pool, codes, seeds=False)
