"""Find a pile's figures: read its texts, group their claims, and count each value's tweets."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence, Set
from functools import partial
from statistics import mode

import numpy as np

from summarizer.arrays import Ints
from summarizer.pile.packing import Flag
from summarizer.pile.pool import Pool
from summarizer.pile.sampling import priority_sample
from summarizer.story.claims import Form, claims, find_names, prose
from summarizer.story.events import FEWEST_PHRASINGS, events, is_reported, of_same_event
from summarizer.story.figures import Figure, Value, several
from summarizer.story.grammar import number_words, scales
from summarizer.story.newest import newest, superseded
from summarizer.story.postings import Postings, Texts, moment
from summarizer.story.quantities import Mention, Source, quantities, synonyms
from summarizer.text.analysis import stem_key
from summarizer.text.languages import ENGLISH

MOST_READ = 9000
"""Where more tweets than this hold a number, a sample shows which of them to read."""
NAME_SAMPLE = 2000
MOST_FIGURES = 8
FEWEST_TWEETS = 5

_NO_REPORT = re.compile(
    r"\b(?:(?<!since )(?!2000)(19\d\d|20\d\d)\b|years ago|anniversary|rumou?r|false|hoax)", re.I
)

Event = tuple[str, list[Mention]]
"""What tells it from the main event of its quantity, if it is not that, and its mentions."""


def find_figures(postings: Postings, texts: Texts) -> list[Figure[int]]:
    """Most reported first. Their sources are positions among the pool's inputs."""
    if not len(postings.in_order):
        return []
    pool, tweets = postings.pool, postings.pool.tweets
    codes = {ENGLISH, *_languages(pool).values()}
    spelt = (word for code in codes for word in number_words(code) | scales(code) if word[2:])
    # Tweets that version 1 packed have no footer, and do not say whether they hold a number.
    flagged = np.flatnonzero(tweets.flagged(Flag.NUMBER) | ~tweets.flagged(Flag.FOOTER))
    rows, names = np.union1d(flagged, _using(pool, spelt)), None
    if len(rows) > MOST_READ:
        ids, weights = tweets.headers["id"][rows], postings.copies[rows].clip(1.0)
        sample = np.sort(rows[priority_sample(ids, weights, MOST_READ // 3)[0]])
        found, names = _read(sample, postings, texts)
        words = {word for _, mentions in found for item in mentions for word in item.claim.words}
        rows = np.union1d(sample, np.intersect1d(rows, _using(pool, words)))
    found, names = _read(rows, postings, texts, names)
    fewest = max(FEWEST_TWEETS, math.sqrt(len(postings)) / 6)
    drafts = (_figure(*event, postings, names) for event in found)
    figures: list[Figure[int]] = []
    for figure in sorted(filter(None, drafts), key=lambda figure: -figure.tweets):
        if figure.tweets >= fewest and not any(_repeats(figure, old) for old in figures):
            figures.append(figure)
    return figures[:MOST_FIGURES]


def _languages(pool: Pool) -> dict[bytes, str]:
    """Those of 2% of the tweets or more. Any other is read as English."""
    codes, counts = np.unique(pool.languages, return_counts=True)
    return {code: code.decode() for code in codes[counts >= len(pool) / 50].tolist() if code}


def _using(pool: Pool, words: Iterable[str]) -> Ints:
    """The rows that have any of these words."""
    stems = [stem_key(word.split()[-1]) for word in words]
    return np.unique(pool.tweets.rows[np.isin(pool.tweets.tokens["stem"], stems)]).astype(np.intp)


def _read(
    rows: Ints, postings: Postings, texts: Texts, names: Set[str] | None = None
) -> tuple[list[Event], Set[str]]:
    """What some distinct tweets report. The names are found in them, unless they are given."""
    rows = rows[postings.first_seen[rows].argsort(kind="stable")]
    pool, languages, sources = postings.pool, _languages(postings.pool), dict[str, Source]()
    own = map(prose, texts(pool.positions[rows].tolist()))
    known = zip(pool.languages[rows].tolist(), postings.first_seen[rows].tolist(), strict=True)
    for row, text, (code, time) in zip(rows.tolist(), own, known, strict=True):
        source = sources.setdefault(text, Source(text, languages.get(code, ENGLISH), time, []))
        source.rows.append(row)
    names = (
        find_names(list(sources)[:: len(sources) // NAME_SAMPLE + 1]) if names is None else names
    )
    mentions: list[Mention] = []
    for source in sources.values():
        if (said := claims(source.text, names, source.language)) and not _is_no_report(source):
            orders = enumerate(said, len(mentions))
            mentions += [Mention(source.time, order, claim, source) for order, claim in orders]
    groups = (group for group in quantities(mentions) if len(group) >= FEWEST_PHRASINGS)
    found = (event for group in groups for event in events(group, names).items())
    return [event for event in found if is_reported(event[1])], names


def _is_no_report(source: Source) -> bool:
    """Whether a text looks back to another year, or may give a number only to deny it."""
    year = moment(source.time).year if source.time < math.inf else 0
    return any(int(past or 0) < year for past in _NO_REPORT.findall(source.text))


def _figure(
    name: str, mentions: list[Mention], postings: Postings, names: Set[str]
) -> Figure[int] | None:
    by_value: dict[float, list[Mention]] = defaultdict(list)
    for item in mentions:
        by_value[item.claim.value].append(item)
    words = _usual_words(mentions)
    by_value = _counting(words, by_value)
    copies = postings.earliest([own[0].source.rows[0] for own in by_value.values()]).positions
    values = list(map(partial(_value, postings), by_value.values(), copies.tolist()))
    if not (late := newest([value for value in values if value.first_at])):
        return None
    last, *rivals = late
    least = min(several(sum(value.tweets for value in values)), len(last.times))
    repeated = [value for value in values if len(value.times) >= least]
    # A rare value far outside the others is a slip, or counts something else.
    low, high = min(v.value for v in repeated) / 10, max(v.value for v in repeated) * 10
    values = [value for value in values if low <= value.value <= high]
    older = (by_value[value.value] for value in superseded(repeated, last, rivals))
    same = (item for some in older for item in of_same_event(some, by_value[last.value], names))
    outdated = postings.inputs_before([row for m in same for row in m.source.rows], last.times[0])
    unit, rival_values = mentions[0].claim.unit, tuple(rival.value for rival in rivals)
    label = " ".join([*words, f"({unit})"] if unit else words) + f" · {name.title()}" * bool(name)
    return Figure(label, unit, last.value, values, rival_values, outdated)


def _value(postings: Postings, mentions: list[Mention], earliest: int) -> Value[int]:
    rows = [row for item in mentions for row in item.source.rows]
    sources = [earliest, *postings.pool.positions[rows[1:]].tolist()]
    members = postings.of_rows(rows)
    times = np.sort(postings.times[members][~np.isnan(postings.times[members])])
    first, last, usual = map(moment, times[[0, -1, len(times) // 2]]) if len(times) else [None] * 3
    bounds = [item.claim.bound for item in mentions if item.claim.bound]
    bound = mode(bounds) if len(bounds) > len(mentions) / 2 else ""
    return Value(mentions[0].claim.value, first, last, usual, sources, members, bound, times)


def _usual_words(mentions: list[Mention]) -> Sequence[str]:
    """The most used word, with its usual partner."""
    said = [item.claim for item in mentions for _ in item.source.rows]
    wordings = [claim.words for claim in said if claim.form not in (Form.WEAK, Form.DOUBTFUL)]
    uses = Counter(word for wording in wordings for word in wording)
    main = max(uses, key=uses.__getitem__)
    pairs = Counter(claim.words for claim in said if main in claim.words and claim.words[1:])
    return next((pair for pair, n in pairs.most_common(1) if n >= uses[main] / 4), [main])


def _counting(
    words: Sequence[str], by_value: dict[float, list[Mention]]
) -> dict[float, list[Mention]]:
    """Under "cars recalled", a value needs a text with both words: "9 recalled" may count vans."""
    if len(words) < 2:
        return by_value
    said = {word for own in by_value.values() for item in own for word in item.claim.words}
    alike = synonyms(said)
    stems = [set(map(stem_key, alike[word])) for word in words]

    def has_all(item: Mention) -> bool:
        own = set(map(stem_key, item.source.words.union(item.claim.words)))
        return all(own & wanted for wanted in stems)

    return {value: own for value, own in by_value.items() if any(map(has_all, own))}


def _repeats(figure: Figure[int], larger: Figure[int]) -> bool:
    """Whether a reader could not tell two figures apart, or they may be one in other words."""
    if figure.label == larger.label:
        return True
    sources = {source for value in larger.values for source in value.sources}
    if figure.unit != larger.unit or any(sources.intersection(v.sources) for v in figure.values):
        return False
    known = {value.value for value in larger.values}
    shared = sum(value.tweets for value in figure.values if value.value in known)
    return shared > figure.tweets / 3 and " · " not in figure.label
