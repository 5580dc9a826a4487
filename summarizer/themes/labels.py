"""Name groups of tweets by phrases that they use, and that the other tweets seldom do."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from summarizer.arrays import SCRAMBLE, Floats, Ints, Matrix
from summarizer.pile.pool import Pool
from summarizer.pile.sampling import SAMPLE_SIZE, priority_sample
from summarizer.themes.ngrams import Ngrams
from summarizer.themes.phrases import Stems, having_all
from summarizer.themes.truth import Phrases, Usage, is_true
from summarizer.themes.wording import Example, bare, is_everywhere, share_a_word, spaced, spelling

ReadTexts = Callable[[list[int]], Sequence[str]]

MARGIN = 1.5
"""A sample has to pass `is_true` by this factor, so that the whole group will pass it too."""
MOST_PHRASES = 3
LEAST_GAIN = 0.07
"""The share of the group that a further phrase must add, or more if it is a poor name."""
AGAIN = 0.2
"""What the tweets that use a lone word count for in choosing a second phrase, to explain it."""
SHORTLIST, EXAMPLES, BACKGROUND = 12, 5, 200
"""How many phrases a group chooses from, how many texts are read to spell each, and how many to
find the words that the whole pile has."""


class Label(NamedTuple):
    phrases: Phrases
    """It is empty if no phrase is true of the group."""
    says: int
    """How many of the group's tweets use one of them."""

    @property
    def text(self) -> str:
        return ", ".join(self.phrases)


def label_groups(pool: Pool, groups: Ints, length: int, texts: ReadTexts) -> list[Label]:
    """A label for each of `length` groups, given each input's group. Those of -1 are elsewhere.

    `texts` gives the texts at some positions in the input.
    """
    rows, counts = _sample_groups(pool, groups, length)
    totals = counts.sum(axis=0)
    ngrams = Ngrams.of(pool.tweets.take(rows), totals)
    usage = Usage.of(pool.tweets, choose_labels(pool, rows, ngrams, counts[1:], totals, texts))
    usage = Usage(usage.labels, usage.users[pool.rows]).verified(groups, pool.counts)
    says = pool.tally(np.where(usage.says_own(groups), groups, -1), length)
    return list(map(Label, usage.labels, says))


def _sample_groups(pool: Pool, groups: Ints, length: int) -> tuple[Ints, Floats]:
    """Shuffled rows, some from each group, and how many of its tweets each stands for."""
    distinct, drawn = pool.sample, []
    keys = pool.texts.keys[pool.texts.labels[distinct.rows]]
    for group in range(-1, length):
        tweets = np.bincount(distinct.text_of, pool.counts * (groups == group)).astype(float)
        (own,) = tweets.nonzero()
        some, weights = priority_sample(keys[own], tweets[own], SAMPLE_SIZE // (length + 1) + 1)
        drawn.append((own[some], weights * tweets.sum() / max(1, weights.sum())))
    texts = np.unique(np.concatenate([own for own, _ in drawn]))
    counts = np.zeros((length + 1, len(texts)))
    for row, (own, weights) in zip(counts, drawn, strict=True):
        row[texts.searchsorted(own)] = weights
    order = np.argsort(keys[texts] * SCRAMBLE)
    return distinct.rows[texts[order]], counts[:, order]


class _Phrase(NamedTuple):
    stems: Stems
    written: str

    def repeats(self, other: "_Phrase") -> bool:
        """Whether a reader would take it for the other, which names another group."""
        extends = len(other.stems) > 1 and other.stems <= self.stems
        return extends or self.stems <= other.stems or bare(self.written) == bare(other.written)

    def shares_a_word_with(self, other: "_Phrase") -> bool:
        return bool(self.stems & other.stems) or share_a_word(self.written, other.written)


def choose_labels(
    pool: Pool, rows: Ints, ngrams: Ngrams, counts: Floats, totals: Floats, texts: ReadTexts
) -> list[Phrases]:
    """Each group's phrases, judged on some rows, which stand for `totals` tweets each.

    `counts` has each group's part of those. Larger groups choose first.
    """
    shortlists = [_shortlist(ngrams, own, totals) for own in counts]
    listed = sorted({ngram for shortlist in shortlists for ngram in shortlist.tolist()})
    speller = _Speller(pool, rows, ngrams, listed, texts)
    used = having_all(
        pool.tweets.take(rows), [frozenset(ngrams.stems[each]) for each in listed]
    ).tocsc()
    labels: list[list[_Phrase]] = [[] for _ in counts]
    for group in np.argsort(-counts.sum(axis=1), kind="stable").tolist():
        own, shortlist = counts[group], shortlists[group]
        users = used[:, np.searchsorted(listed, shortlist)].toarray()
        merits = _merits(ngrams.worth[shortlist], users.T, own, totals, MARGIN)
        # Words that the tweets seldom put together are less of a phrase.
        merits *= np.sqrt(ngrams.users[shortlist] @ own / (own @ users))
        spell = partial(speller.phrase, shortlist, own)
        taken = [phrase for label in labels for phrase in label]
        labels[group] = _cover(users, own / max(1, own.sum()), merits, spell, taken)
    return [tuple(phrase.written for phrase in label) for label in labels]


def _merits(
    worth: Floats, users: csr_array | Matrix, own: Floats, totals: Floats, margin: float = 1
) -> Floats:
    """Of phrases (rows) for a group: more, the more of their users it has, and 0 unless true."""
    inside, overall = users @ own, users @ totals
    holds = is_true(inside, own.sum(), overall, totals.sum(), margin)
    merits: Floats = worth * np.sqrt(inside / overall) * holds
    return merits


def _shortlist(ngrams: Ngrams, own: Floats, totals: Floats) -> Ints:
    scores = _merits(ngrams.worth, ngrams.users, own, totals) * (ngrams.users @ own)
    true = np.flatnonzero(scores)
    return true[np.argsort(-scores[true], kind="stable")[:SHORTLIST]]


def _cover(
    users: Matrix,
    shares: Floats,
    merits: Floats,
    spell: Callable[[int], _Phrase | None],
    taken: list[_Phrase],
) -> list[_Phrase]:
    """Greedily, the phrases (columns) with most merit times share of the tweets not yet covered."""
    label: list[_Phrase] = []
    is_covered = np.zeros(len(shares), bool)
    while len(label) < MOST_PHRASES and merits.any():
        is_one_word = sum(len(phrase.stems) for phrase in label) == 1
        gains = shares * np.where(is_covered, AGAIN * is_one_word, 1) @ users
        scores = merits * gains * (gains >= LEAST_GAIN)
        best = int(scores.argmax())
        if scores[best] < LEAST_GAIN / 2:
            break
        merits[best], new = 0, spell(best)
        if new and not any(map(new.shares_a_word_with, label)) and not any(map(new.repeats, taken)):
            label.append(new)
            is_covered |= users[:, best] > 0
    return label


class _Speller:
    """Fetches at once every text that a label might need, and reads only those that one does."""

    def __init__(
        self,
        pool: Pool,
        rows: Ints,
        ngrams: Ngrams,
        listed: list[int],
        texts: ReadTexts,
    ) -> None:
        self._stems = ngrams.stems
        users, bounds = ngrams.users.indices, ngrams.users.indptr
        self._users = {each: users[bounds[each] : bounds[each + 1]][:EXAMPLES] for each in listed}
        background = range(min(BACKGROUND, len(rows)))
        wanted = sorted(set(background).union(*self._users.values()))
        found = texts(pool.positions[rows[wanted]].tolist())
        languages = pool.languages[rows[wanted]].astype(str).tolist()
        self._examples = dict(zip(wanted, map(Example, found, languages), strict=True))
        self._background = [spaced(found[each]) for each in background]

    def phrase(self, shortlist: Ints, own: Floats, index: int) -> _Phrase | None:
        """Unless it does not read as a name, or has a word that most other tweets have too."""
        ngram = shortlist[index]
        stems = self._stems[ngram]
        examples = [self._examples[user] for user in self._users[ngram]]
        written = spelling(stems, examples)
        others = [text for text, count in zip(self._background, own, strict=False) if not count]
        if (
            not written
            or len(set(stems)) < len(stems)
            or is_everywhere(written, examples[0].language, others)
        ):
            return None
        return _Phrase(frozenset(stems), written)
