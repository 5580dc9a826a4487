"""Label spans of time, in the way that themes are labelled."""

import numpy as np
from scipy.sparse import csr_array

from summarizer.arrays import Bools, Ints
from summarizer.pile.pool import Pool
from summarizer.story.postings import Postings, Texts
from summarizer.themes.labels import Label, label_groups

SAMPLE = 1000
"""At most this many tweets of a span show what it was about."""
SHARES, FEWEST = (1, 1 / 8, 1 / 32), 10
"""If no phrase is true of a whole span, it is named by a smaller share: its most distinctive."""
NO_LABEL = "No phrase stands out"


def label_spans(postings: Postings, spans: list[Ints], texts: Texts) -> list[Label]:
    """Each span is the positions of its tweets. Its phrases are rarer among the others."""
    is_outside = np.ones(len(postings), bool)
    is_outside[np.concatenate(spans)] = False
    groups = [postings.in_order[is_outside[postings.in_order]], *spans]
    steps = [len(group) // SAMPLE + 1 for group in groups]
    samples = [group[::step] for group, step in zip(groups, steps, strict=True)]
    sizes = list(map(len, samples))
    # A tweet may be retweeted in several spans, so each retweet is an input of its own here.
    rows = postings.rows[np.concatenate(samples)]
    pool, positions = postings.pool.take(rows), postings.pool.positions[rows]
    pool.counts = np.repeat(steps, sizes)
    span_of = np.repeat(np.arange(-1, len(spans)), sizes)

    found = [Label((), 0)] * len(spans)
    for share in SHARES if pool.stems.nnz else ():
        if not (unnamed := [span for span, label in enumerate(found) if not label.phrases]):
            break
        named_by = span_of.copy()
        for span in unnamed if share < 1 else ():
            kept = max(FEWEST, int(share * sizes[span + 1]))
            named_by[_by_own_words(pool, span_of == span)[kept:]] = -1
        new = label_groups(pool, named_by, len(spans), lambda some: texts(positions[some].tolist()))
        found = [new[span] if span in unnamed else label for span, label in enumerate(found)]
    return found


def _by_own_words(pool: Pool, is_inside: Bools) -> Ints:
    """Some tweets, those first that have a word which the others seldom use."""
    has_word = csr_array(pool.stems.sign().astype(float))
    inside, outside = (
        (weights / max(1, weights.sum())) @ has_word
        for weights in (pool.counts * is_inside, pool.counts * ~is_inside)
    )
    excess = (inside - 2 * outside).clip(0)
    rows = np.flatnonzero(is_inside)
    best_word = has_word[rows].multiply(excess).max(axis=1).toarray().ravel()
    return rows[np.argsort(-best_word, kind="stable")]
