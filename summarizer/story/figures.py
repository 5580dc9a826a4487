"""The quantities that many tweets report, and the values that they gave over time."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import pairwise
from statistics import median_low
from typing import Any, Generic, TypeVar

import numpy as np

from summarizer.arrays import Ints
from summarizer.pile.packing import Flag
from summarizer.pile.sampling import priority_sample
from summarizer.story.measures import measures
from summarizer.story.postings import Postings, Texts, moment
from summarizer.story.statements import PROFILED, Names, Statement, ratio, read, spread
from summarizer.story.subjects import Subject, subjects
from summarizer.text.analysis import stem_key

T = TypeVar("T")
U = TypeVar("U")

MOST_READ = 9000
"""Where more tweets than this hold a number, a sample shows which of them to read."""
MOST_FIGURES = 8
FEWEST_TWEETS = 5
FEWEST_REPORTS = 3
"""Copies of one headline are one report."""
CLOSE = 1.5
"""Two values agree if the larger is less than this many times the smaller."""
LEAST_AGREEMENT = 0.5
"""The share of a figure's reports that must agree with the one before."""
SLIP = 20
QUORUM = 1 / 4
"""The share of a value's tweets that must be among the last for it to be the latest."""


@dataclass(frozen=True, slots=True)
class Value(Generic[T]):
    value: int | float
    first_at: datetime | None
    last_at: datetime | None
    usual_at: datetime | None
    """When half of its tweets had been made."""
    sources: list[T] = field(repr=False)
    """The distinct tweets that gave it."""
    members: Ints = field(repr=False, compare=False)
    """The positions of those and of their retweets."""

    @property
    def tweets(self) -> int:
        """How many tweets gave it, retweets included."""
        return len(self.members)


@dataclass(frozen=True, slots=True)
class Figure(Generic[T]):
    label: str
    unit: str
    """A currency's sign, "%", or nothing."""
    latest: int | float
    """The value that the tweets had settled on at the end."""
    values: list[Value[T]]
    """In the order in which they were first seen."""

    @property
    def tweets(self) -> int:
        return sum(value.tweets for value in self.values)

    @property
    def name(self) -> str:
        """The label without the unit, to go beside a value that shows it."""
        return self.label.replace(f" ({self.unit})", "")

    @property
    def settled(self) -> Value[T]:
        """The entry of `latest`."""
        return next(value for value in self.values if value.value == self.latest)

    def replaces(self, tweet: T) -> bool:
        """Whether a tweet gives a value that came before the latest."""
        end = self.settled.usual_at
        earlier = (v for v in self.values if v.usual_at and end and v.usual_at < end)
        return any(tweet in value.sources for value in earlier)

    def of(self, tweet: Callable[[T], U]) -> "Figure[U]":
        """The same figure, with something else for each source."""
        values: list[Any] = self.values
        values = [replace(value, sources=list(map(tweet, value.sources))) for value in values]
        return Figure(self.label, self.unit, self.latest, values)


def find_figures(postings: Postings, texts: Texts) -> list[Figure[int]]:
    """Most reported first. Their sources are positions among the pool's inputs."""
    if not len(postings.in_order):
        return []
    pool = postings.pool
    # Tweets that version 1 packed have no footer, and do not say whether they hold a number.
    rows = np.flatnonzero(pool.tweets.flagged(Flag.NUMBER) | ~pool.tweets.flagged(Flag.FOOTER))
    names = None
    if len(rows) > MOST_READ:
        rows, names = _worth_reading(rows, postings, texts)
    found, names = _news(rows, postings, texts, names)
    fewest_tweets = max(FEWEST_TWEETS, math.sqrt(len(postings)) / 6)
    drafts = (_figure(subject, postings, names) for subject in found)
    figures = [figure for figure in drafts if figure and figure.tweets >= fewest_tweets]
    by_label: dict[str, Figure[int]] = {}  # A reader could not tell two with one label apart.
    for figure in sorted(figures, key=lambda figure: -figure.tweets):
        by_label.setdefault(figure.label, figure)
    return list(by_label.values())[:MOST_FIGURES]


def _news(
    rows: Ints, postings: Postings, texts: Texts, names: Names | None = None
) -> tuple[list[Subject], Names]:
    """What some distinct tweets report. The names are found in them, unless they are given."""
    rows = rows[postings.first_seen[rows].argsort(kind="stable")]
    own = texts(postings.pool.positions[rows].tolist())
    statements, names = read(rows.tolist(), own, postings.first_seen[rows].tolist(), names)
    quantities = (measure for measure in measures(statements) if len(measure) >= FEWEST_REPORTS)
    found = (subject for measure in quantities for subject in subjects(measure, names))
    return [subject for subject in found if _is_news(subject.statements)], names


def _worth_reading(rows: Ints, postings: Postings, texts: Texts) -> tuple[Ints, Names]:
    """Those of many rows that have a word of a figure in a sample, which favours the retweeted."""
    ids = postings.pool.tweets.headers["id"][rows]
    sample = np.sort(rows[priority_sample(ids, postings.copies[rows].clip(1.0), MOST_READ // 3)[0]])
    found, names = _news(sample, postings, texts)
    words = {
        word for subject in found for item in subject.statements for word in item.wording.words
    }
    tweets = postings.pool.tweets
    is_wanted = np.isin(tweets.tokens["stem"], [stem_key(word.split()[-1]) for word in words])
    return np.union1d(sample, np.intersect1d(rows, tweets.rows[is_wanted])), names


def _is_news(statements: list[Statement]) -> bool:
    """Whether people report one thing, rather than each their own, or one headline."""
    sample = spread(statements, PROFILED)
    if sum(statement.source.is_personal for statement in sample) > len(sample) / 2:
        return False
    reports: list[Statement] = []
    for new in sample:
        same = (old for old in reports if (old.value, old.wording) == (new.value, new.wording))
        if not any(_is_reworded(new, old) for old in same):
            reports.append(new)
    return len(reports) >= FEWEST_REPORTS and (_agree(reports) or _run_one_way(reports))


def _agree(reports: list[Statement]) -> bool:
    """Whether most are close to the one before, or bring its sentence up to date."""
    agreeing, was_rising = 0, None
    for one, other in pairwise(reports):
        is_rising = other.value > one.value
        is_update = was_rising in (None, is_rising) and _is_reworded(one, other)
        agreeing += is_update or ratio(one.value, other.value) < CLOSE
        was_rising = is_rising
    return agreeing >= LEAST_AGREEMENT * (len(reports) - 1)


def _run_one_way(reports: list[Statement]) -> bool:
    values = [report.value for report in reports if not report.wording.is_vague]
    return len(values) > FEWEST_REPORTS and sorted(values) in (values, values[::-1])


def _is_reworded(one: Statement, other: Statement) -> bool:
    shorter, longer = sorted((one.source.words, other.source.words), key=len)
    return len(shorter & longer) >= 0.8 * len(shorter)


def _without_slips(statements: list[Statement], postings: Postings) -> list[Statement]:
    """Leave out a value that a tweet or two gave, if it is far from all those around it."""
    tweets: Counter[float] = Counter()
    for statement in statements:
        tweets[statement.value] += sum(postings.copies[row] for row in statement.source.rows)

    def is_slip(place: int, value: float) -> bool:
        around = (item.value for item in statements[max(0, place - 3) : place + 4])
        return all(ratio(value, other) > SLIP for other in around if other != value)

    return [
        statement
        for place, statement in enumerate(statements)
        if tweets[statement.value] > 2 or not is_slip(place, statement.value)
    ]


def _figure(subject: Subject, postings: Postings, names: Names) -> Figure[int] | None:
    rows = defaultdict(set)
    for statement in _without_slips(subject.statements, postings):
        rows[statement.value].update(statement.source.rows)
    values = [_value(value, sorted(own), postings) for value, own in rows.items()]
    if not any(value.first_at for value in values):
        return None
    unit = subject.statements[0].wording.unit
    return Figure(_label(subject, unit, names), unit, _latest(values, postings), values)


def _label(subject: Subject, unit: str, names: Names) -> str:
    """The most used word, with its usual partner, and a name if the pile has other subjects."""
    wordings = [statement.wording.words for statement in subject.statements]
    words: Sequence[str] = [word for word in subject.profile if word not in subject.names][:2]
    if uses := Counter(word for wording in wordings for word in wording):
        main = max(uses, key=uses.__getitem__)
        pairs = Counter(wording for wording in wordings if main in wording and len(wording) > 1)
        words = next((pair for pair, n in pairs.most_common(1) if n >= uses[main] / 4), [main])
    label = " ".join([*words, f"({unit})"] if unit else words)
    own = [name for name in subject.names if name not in words and names.is_specific(name)]
    if own and len(own[0]) > 3 and subject.profile[own[0]] >= 2 / 3:
        label += f" · {_in_full(own[0], subject)}"
    return label


def _in_full(name: str, subject: Subject) -> str:
    """A name as it is mostly written, with any word that goes with it: "Colorado Springs"."""
    texts = "\n".join(item.source.text for item in spread(subject.statements, PROFILED))
    own = f"(?i:{re.escape(name)})"
    pairs, alone = (
        Counter(re.findall(rf"\b(?:{pattern})\b", texts))
        for pattern in (rf"[A-Z]\w+ {own}|{own} [A-Z]\w+", own)
    )
    usual = [pair for pair, count in pairs.most_common(1) if count > alone.total() / 2]
    return str(usual[0] if usual else max(alone, key=alone.__getitem__, default=name))


def _value(value: int | float, rows: list[int], postings: Postings) -> Value[int]:
    members = postings.of_rows(rows)
    times = postings.times[members]
    times = np.sort(times[~np.isnan(times)])
    first, last, usual = map(moment, times[[0, -1, len(times) // 2]]) if len(times) else [None] * 3
    return Value(value, first, last, usual, postings.pool.positions[rows].tolist(), members)


def _latest(values: list[Value[int]], postings: Postings) -> int | float:
    """Read back from the end, until the value that leads has its quorum.

    So a few late copies of an old value do not bring it back, and a few reports of a new one
    replace it. A tweet and its n - 1 retweets weigh as much as √n tweets.
    """
    members = np.concatenate([value.members for value in values])
    amounts: dict[int, int | float] = dict(enumerate(value.value for value in values))
    given = np.repeat(np.arange(len(values)), [value.tweets for value in values])
    dated = np.flatnonzero(~np.isnan(postings.times[members]))
    backwards = dated[np.argsort(postings.times[members[dated]], kind="stable")[::-1]]
    if len(values) > len(dated) / 2:  # Nearly each tweet has its own value, as in a live count.
        return median_low(amounts[index] for index in given[backwards[:3]])
    weights = postings.copies[postings.rows[members[backwards]]] ** -0.5
    least = 2 if len(dated) < 30 else 3
    quorums = np.maximum(least, QUORUM * np.bincount(given[dated], minlength=len(values))).tolist()
    seen, weighed, most = [0] * len(values), [0.0] * len(values), 0.0
    for index, weight in zip(given[backwards].tolist(), weights.tolist(), strict=True):
        seen[index] += 1
        weighed[index] += weight
        most = max(most, weighed[index])
        if seen[index] >= quorums[index] and weighed[index] == most:
            return amounts[index]
    return amounts[given[backwards[0]]]
