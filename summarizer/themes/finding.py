"""Find a pool's themes on a sample of it, then place and count every tweet."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar, cast

import numpy as np

from summarizer.arrays import Bools, Floats, Ints
from summarizer.coverage.quality import quality
from summarizer.pile.batch import Batch
from summarizer.pile.pool import Pool
from summarizer.themes.centres import Sample
from summarizer.themes.clustering import cluster
from summarizer.themes.labels import ReadTexts, choose_labels
from summarizer.themes.ngrams import Ngrams
from summarizer.themes.placing import Placed, place
from summarizer.themes.truth import SHARE, Phrases, Usage
from summarizer.themes.voices import Posters, Voices, voices

T = TypeVar("T")
U = TypeVar("U")

MOST_THEMES = 20
LABELLED = 30
"""How many of the largest groups are given labels. Some will have none, and be no theme."""
RAREST = 1 / 500
"""The least share of the tweets that use a phrase in a label."""
MANY = 15_000
"""For more texts than this, it pays to shorten their vectors first."""
NEARLY_ALL = 0.8
"""The share of the texts that have a word, if the pile is one text with small changes."""
SHOWN_FROM = 500
"""A theme's tweet is chosen among so many of its texts."""
FULL_WORDS = 8
"""A tweet with fewer content words than this may be typical, but tells a reader less."""
SEVERAL_LANGUAGES = "mul"


@dataclass(frozen=True, slots=True)
class Theme(Generic[T]):
    label: str
    """Its phrases, parted by a comma and a space."""
    size: int
    """How many tweets it has, retweets included."""
    tweet: T
    """The text that most of them have, or else a typical, readable one that uses the label."""
    lang: str | None = None
    """If most of them are not in the pile's main language: their own, or "mul" for several."""
    phrases: Phrases = ()
    says: int = 0
    """How many of them use one of the phrases."""
    voices: Voices[T] = field(default_factory=Voices)
    languages: tuple[tuple[str, int], ...] = ()
    """Each language with its tweets, largest first, if a tenth of them are not in the largest."""

    @property
    def query(self) -> str:
        """Words to search for: the label's first phrase."""
        return self.label.partition(", ")[0]

    @property
    def texts(self) -> int:
        return self.voices.texts

    @property
    def accounts(self) -> int | None:
        return self.voices.accounts

    def map(self, convert: Callable[[T], U]) -> "Theme[U]":
        """The same, with each tweet converted."""
        theme = cast("Theme[U]", self)
        return replace(theme, tweet=convert(self.tweet), voices=self.voices.map(convert))


@dataclass(frozen=True)
class Themes:
    """Themes in terms of positions in the input."""

    themes: list[Theme[int]]
    """Largest first."""
    theme_of: Ints
    """For each input, its index in `themes`, or -1."""
    remainder: int
    """How many tweets fit no theme."""
    says: Bools = field(default_factory=lambda: np.zeros(0, bool))
    """For each input, whether it uses a phrase of its theme's label."""
    voices: Voices[int] = field(default_factory=Voices)
    """Those of the whole pile."""
    remainder_voices: Voices[int] = field(default_factory=Voices)


def find_themes(
    pool: Pool, texts: ReadTexts, query: str = "", *, posters: Posters | None = None
) -> Themes:
    """`texts` gives the texts at some positions in the input.

    With `posters`, the accounts include those that only retweeted. `query` changes nothing: the
    same tweets have the same themes, however they were found.
    """
    if not len(pool):
        return Themes([], np.zeros(0, np.intp), 0)
    text_of = pool.sample.text_of
    counts = np.bincount(text_of, pool.counts).astype(np.intp)
    is_long = len(counts) > MANY or pool.embeddings.is_encoder
    sample = Sample(pool.space.shortened() if is_long else pool.space, pool.sample.weights)
    members, labels = _proposals(pool, sample, counts, texts)
    placed = _largest_first(place(pool, sample, members, labels, counts), counts)
    theme_of, says, length = placed.themes[text_of], placed.says[text_of], len(placed.labels)
    remainder, *heard = voices(pool, theme_of + 1, length + 1, posters)
    saying = pool.tally(np.where(says, theme_of, -1), length)
    main, languages = _languages(pool, placed, counts)
    shown = _shown(pool, placed, counts, main)
    themes = [
        Theme(
            label=", ".join(phrases) or f"Group {index + 1}",  # The caller's vectors made it.
            size=heard[index].size,
            tweet=shown[index],
            lang=_other_language(languages[index], main),
            phrases=phrases,
            says=saying[index],
            voices=heard[index],
            languages=_if_several(languages[index]),
        )
        for index, phrases in enumerate(placed.labels)
    ]
    (whole,) = voices(pool, np.zeros_like(theme_of), 1, posters)
    return Themes(themes, theme_of, remainder.size, says, whole, remainder)


def _proposals(
    pool: Pool, sample: Sample, counts: Ints, texts: ReadTexts
) -> tuple[Bools, list[Phrases]]:
    """Which sampled texts make each theme (a row), and its label."""
    rows, weights = pool.sample.sample, pool.sample.weights
    tweets = pool.tweets.take(rows)
    # The weights go with the root of a text's tweets, but a label must be true of the tweets.
    stand_for = weights * np.sqrt(counts[: len(rows)])
    stand_for *= counts.sum() / max(1, stand_for.sum())
    ngrams = Ngrams.of(tweets, stand_for, RAREST * counts.sum())
    if pool.embeddings.word_share and _is_one_text(tweets):
        groups = np.zeros(len(rows), np.intp)
    else:
        groups = cluster(sample, ngrams)
    largest = np.argsort(-np.bincount(groups, stand_for), kind="stable")[:LABELLED]
    members = groups == largest[:, None]
    labels = choose_labels(pool, rows, ngrams, members * stand_for, stand_for, texts)
    if pool.embeddings.word_share:
        members &= Usage.of(tweets, labels).says().T
    sizes = members @ stand_for
    kept = [
        each for each in np.argsort(-sizes, kind="stable") if sizes[each] >= min(2, counts.sum())
    ]
    return members[kept[:MOST_THEMES]], [labels[each] for each in kept[:MOST_THEMES]]


def _is_one_text(tweets: Batch) -> bool:
    """Whether most of the content words are ones that nearly all have. The rest are no themes."""
    stems, _, is_stop = tweets.words()
    uses = np.unique(stems[~is_stop], return_counts=True)[1]
    return bool(2 * uses[uses >= NEARLY_ALL * len(tweets)].sum() >= uses.sum())


def _largest_first(placed: Placed, counts: Ints) -> Placed:
    """The themes numbered again by size, without the empty ones."""
    sizes = np.bincount(placed.themes + 1, counts, len(placed.labels) + 1)[1:]
    ranked = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    numbers = np.full(len(sizes) + 1, -1)  # The last is for the remainder, which stays -1.
    numbers[ranked] = range(len(ranked))
    labels = [placed.labels[theme] for theme in ranked]
    return placed._replace(labels=labels, themes=numbers[placed.themes])


def _shown(pool: Pool, placed: Placed, counts: Ints, main: str) -> list[int]:
    """The position of each theme's tweet."""
    rows, shown = pool.sample.rows, []
    for theme in range(len(placed.labels)):
        members = np.flatnonzero(placed.themes == theme)
        best = members[counts[members].argmax()]
        if 2 * counts[best] <= counts[members].sum():
            members = members[:SHOWN_FROM]
            tweets = pool.tweets.take(rows[members])
            merits = placed.fits[members] * _readability(tweets) * counts[members] ** 0.25
            is_main, says = tweets.footers["language"] == main.encode(), placed.says[members]
            is_main &= (is_main.mean() >= SHARE) & (says | pool.embeddings.is_encoder)
            best = members[np.lexsort((merits, says, is_main))[-1]]
        shown.append(int(pool.positions[rows[best]]))
    return shown


def _readability(tweets: Batch) -> Floats:
    _, rows, is_stop = tweets.words()
    words = np.bincount(rows[~is_stop], minlength=len(tweets))
    readability: Floats = np.sqrt(quality(tweets)) * (words / FULL_WORDS).clip(max=1)
    return readability


def _languages(pool: Pool, placed: Placed, counts: Ints) -> tuple[str, list[Counter[str]]]:
    """The pile's main language, and each theme's tweets in each. An unknown one is ""."""
    codes, numbers = np.unique(pool.languages[pool.sample.rows], return_inverse=True)
    table = np.zeros((len(placed.labels) + 1, len(codes)), np.intp)
    np.add.at(table, (placed.themes, numbers), counts)
    names = codes.astype(str).tolist()
    main = names[(table.sum(axis=0) * (codes != b"")).argmax()]
    return main, [+Counter(dict(zip(names, row, strict=True))) for row in table[:-1].tolist()]


def _other_language(languages: Counter[str], main: str) -> str | None:
    others = Counter({code: count for code, count in languages.items() if code not in (main, "")})
    if 2 * others.total() <= languages.total():
        return None
    ((code, count),) = others.most_common(1)
    return code if 2 * count > languages.total() else SEVERAL_LANGUAGES


def _if_several(languages: Counter[str]) -> tuple[tuple[str, int], ...]:
    known = tuple((code, count) for code, count in languages.most_common() if code)
    return known if sum(count for _, count in known[1:]) >= SHARE * languages.total() else ()
