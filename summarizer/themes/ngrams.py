"""The series of up to four words that some tweets repeat, and how well each would do as a name."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from summarizer.arrays import Bools, Floats, Ints
from summarizer.pile.batch import Batch
from summarizer.text.analysis import stem_key
from summarizer.themes.phrases import incidence
from summarizer.themes.specificity import specificity

LONGEST = 4
SPECIFIC = 0.5
"""A name has a word with at least this `specificity`."""
MOSTLY = 0.6
"""An n-gram is a fragment if this share of its uses have the same content word on one side."""
NEIGHBOURS = 3
"""It is a set phrase if it is found with this many different words on each side."""
SET_PHRASE, OTHER_PHRASE, WORD_FRAGMENT = 1.8, 1.5, 0.4
"""What these are worth beside a lone word. A longer fragment is worth nothing."""

_BEFORE_VERBS = "i you we they he she i'm to will would can could should don't can't won't didn't"


@dataclass(frozen=True)
class Ngrams:
    users: csr_array
    """A row for each, with a 1 for every tweet that has it word for word."""
    stems: list[tuple[int, ...]]
    worth: Floats
    """As a name. A specific noun has 1."""

    @classmethod
    def of(cls, tweets: Batch, counts: Floats, least: float = 0) -> Self:
        """Those that could be names, and whose tweets' `counts` add up to 2 and to `least`."""
        words, least = _Words(tweets), max(least, min(2, counts.sum()))
        starts = np.flatnonzero(words.is_word)
        numbers = words.numbers[starts]
        stems: list[tuple[int, ...]] = []
        ngrams, users, worths = [], [], []
        for length in range(1, LONGEST + 1):
            is_common = np.bincount(numbers, counts[words.rows[starts]])[numbers] >= least
            starts = starts[is_common]
            _, first, numbers = np.unique(
                numbers[is_common], return_index=True, return_inverse=True
            )
            places = starts[first, None] + np.arange(length)
            worth = words.worth(places, starts, numbers)
            is_name = worth > 0
            ngrams.append((len(stems) + is_name.cumsum() - 1)[numbers[is_name[numbers]]])
            users.append(words.rows[starts[is_name[numbers]]])
            stems += map(tuple, words.stems[places[is_name]].tolist())
            worths.append(worth[is_name])
            # Only a common n-gram can start a longer one that is common.
            goes_on = words.is_word[starts + length]
            starts = starts[goes_on]
            pairs = numbers[goes_on] * len(words.uses) + words.numbers[starts + length]
            numbers = np.unique(pairs, return_inverse=True)[1]
        shape = len(stems), len(tweets)
        return cls(incidence(np.hstack(ngrams), np.hstack(users), shape), stems, np.hstack(worths))


class _Words:
    """Every tweet's words end to end, with a gap after each tweet."""

    def __init__(self, tweets: Batch) -> None:
        stems, rows, is_stop = tweets.words()
        ends = rows.searchsorted(np.arange(len(tweets)), side="right")
        self.stems, self.rows = np.insert(stems, ends, 0), np.insert(rows, ends, 0)
        self.is_word: Bools = np.insert(np.ones(len(stems), bool), ends, False)
        self.is_content: Bools = np.insert(~is_stop, ends, False)
        distinct, self.numbers, self.uses = np.unique(
            self.stems, return_inverse=True, return_counts=True
        )
        self._is_ever_content = np.bincount(self.numbers, self.is_content) > 0
        # Nouns make better names than verbs, which a third of the time follow one of these words.
        is_verb = np.isin(np.roll(self.stems, 1), [*map(stem_key, _BEFORE_VERBS.split())])
        as_verb = np.bincount(self.numbers, is_verb) / self.uses
        self._values = specificity(distinct) * (1 - 1.5 * as_verb).clip(0)

    def worth(self, places: Ints, starts: Ints, numbers: Ints) -> Floats:
        """Of n-grams of one length. `places` has the words of each, and `starts` has every use."""
        length, is_content = places.shape[1], self.is_content[places]
        values = self._values[self.numbers[places]] * is_content
        worth: Floats = values.max(axis=1) * (values.max(axis=1) >= SPECIFIC)
        uses = np.bincount(numbers)
        is_set, is_fragment = np.ones(len(uses), bool), np.zeros(len(uses), bool)
        for side in starts - 1, starts + length:
            pairs = numbers * len(self.uses) + self.numbers[side]
            pairs, counts = np.unique(pairs, return_counts=True)
            ngrams, neighbours = np.divmod(pairs, len(self.uses))
            is_set &= np.bincount(ngrams) >= NEIGHBOURS
            is_fragment[
                ngrams[self._is_ever_content[neighbours] & (counts >= MOSTLY * uses[ngrams])]
            ] = True
        if length == 1:
            return worth * np.where(is_fragment, WORD_FRAGMENT, 1)
        # A stop word at an end has to be a habit of the other word, as in "on hold".
        is_habit = (length == 2) & (uses >= MOSTLY * self.uses[self.numbers[places]].min(axis=1))
        worth *= ~is_fragment & ((is_content[:, 0] & is_content[:, -1]) | (is_set & is_habit))
        # Words that only one wording puts together are a name only if each is specific.
        weakest = np.where(is_content, values, 1).min(axis=1)
        worth *= np.where(is_set, SET_PHRASE, OTHER_PHRASE * weakest)
        worth *= 1 + 0.05 * values.sum(axis=1)  # Of two with the same tweets, the fuller wins.
        return worth
