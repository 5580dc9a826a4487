"""Code tweets from a few examples."""

import operator
from collections.abc import Hashable, Iterable, Mapping
from typing import Generic, TypeVar

import numpy as np

from summarizer.arrays import Ints
from summarizer.coding.model import (
    MAX_EXAMPLES,
    SAMPLE_SIZE,
    Classifier,
    Features,
    blocks,
    most_doubtful,
)
from summarizer.coding.shares import Share, estimate_shares
from summarizer.coding.voting import UNCODED, majority
from summarizer.encoders import EncoderSource
from summarizer.notebook.frames import Frame, is_frame, tweets_in
from summarizer.pile.pool import Pool
from summarizer.records import Tweet
from summarizer.summary import as_tweets

C = TypeVar("C", bound=Hashable)
"""A code: usually its name."""


class Coding(Generic[C]):
    """A code for each input. Copies and retweets of an example share its code."""

    def __init__(self, pool: Pool, examples: Mapping[int, C]) -> None:
        self._text_of = pool.texts.labels[pool.rows]
        given = self._by_position(examples, "examples")
        if not given:
            raise ValueError("examples must give a code to at least one tweet")
        self.codes = list(dict.fromkeys(given.values()))
        self._examples = np.array(list(given))
        self._taught = _numbered(given.values(), self.codes)

        # Texts are in the order of their hashes, so the first few are a random sample.
        rows = pool.texts.best_rows()
        shared = majority(self._text_of[self._examples], self._taught, len(rows))
        self._is_taught = shared != UNCODED
        taught = np.flatnonzero(self._is_taught)[:MAX_EXAMPLES]
        features = Features.fit(pool, rows[:SAMPLE_SIZE])
        model = Classifier.fit(features.points(pool, rows[taught]), shared[taught], len(self.codes))
        parts = (features.points(pool, block) for block in blocks(rows))
        self._scores = np.vstack(list(map(model.probabilities, parts)))
        self._scores[self._is_taught] = np.eye(len(self.codes))[shared[self._is_taught]]

        numbers = self._scores.argmax(axis=1)[self._text_of]
        numbers[self._examples] = self._taught
        self.code_of = [self.codes[number] for number in numbers]
        # With a single code there is no choice, and so no reason to trust it.
        sure = self._scores.max(axis=1) if len(self.codes) > 1 else self._is_taught.astype(float)
        self.confidence: list[float] = sure[self._text_of].tolist()

    def __repr__(self) -> str:
        return f"<Coding: {len(self.code_of)} tweets from {len(self._examples)} examples>"

    def ask(self, k: int = 10) -> list[int]:
        """The positions of at most `k` tweets that would teach it most. No two have one text."""
        if k < 0:
            raise ValueError(f"k must be 0 or more, not {k!r}")
        texts = most_doubtful(self._scores)
        firsts = np.unique(self._text_of, return_index=True)[1]
        positions: list[int] = firsts[texts[~self._is_taught[texts]][:k]].tolist()
        return positions

    def shares(self, checked: Mapping[int, C]) -> dict[C, Share]:
        """Each code's share with its 95% interval, given a person's codes for a random sample.

        Examples count as they were coded. Any of them in the sample check nothing.
        """
        answers = self._by_position(checked, "checked")
        if not answers:
            raise ValueError("checked must give a code to at least one tweet")
        codes = list(dict.fromkeys([*self.codes, *answers.values()]))
        for position in self._examples:
            answers.pop(position, None)
        scores = np.pad(self._scores, [(0, 0), (0, len(codes) - len(self.codes))]).astype(float)
        others = np.bincount(np.delete(self._text_of, self._examples), minlength=len(scores))
        shares = estimate_shares(
            np.bincount(self._taught, minlength=len(codes)).astype(float),
            others @ scores,
            scores[self._text_of[list(answers)]],
            _numbered(answers.values(), codes),
        )
        return dict(zip(codes, shares, strict=True))

    def _by_position(self, codes: Mapping[int, C], name: str) -> dict[int, C]:
        if not hasattr(codes, "items"):
            raise TypeError(f"{name} must map positions to codes, as in {{0: 'negative'}}")
        for position, code in codes.items():
            if not hasattr(position, "__index__") or not 0 <= position < len(self._text_of):
                count = len(self._text_of)
                raise ValueError(f"{name} has {position!r}, which is no position in {count} tweets")
            if code is None or code != code:
                raise ValueError(f"{name} has no code for position {position}, but {code!r}")
        return {operator.index(position): code for position, code in codes.items()}


def classify(
    tweets: Iterable[Tweet | str] | Frame,
    examples: Mapping[int, C],
    encoder: EncoderSource | None = None,
) -> Coding[C]:
    """Give every tweet one of the codes of `examples`, which maps positions to codes.

    `encoder` is as for `summarize`.
    """
    if isinstance(tweets, str):
        raise TypeError("tweets must be a list of tweets or strings, not one string")
    records = tweets_in(tweets, {}) if is_frame(tweets) else as_tweets(list(tweets))
    return Coding(Pool.of(records, encoder=encoder), examples)


def _numbered(given: Iterable[C], codes: list[C]) -> Ints:
    numbers = {code: number for number, code in enumerate(codes)}
    return np.array([numbers[code] for code in given], np.intp)
