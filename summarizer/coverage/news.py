"""Whether a tweet gives news, or reacts to it."""

from functools import cache

import numpy as np

from summarizer.arrays import Bools, Floats, Matrix, unit_rows
from summarizer.pile.batch import Batch
from summarizer.pile.packing import Flag
from summarizer.text import LINK
from summarizer.text.analysis import stem_key
from summarizer.text.meaning import embed_words

MARK = 1.5
"""The factor for a figure and for a link, and the divisor for an "I" or a "my"."""
TONE = 3.0
"""The factor for tone is e to this power, times the tweet's cosine with `_tone`."""
PREDICTED = 2
"""The power of the newsiness that a tweet's meaning predicts, in `across_languages`."""

_NEWS = "officials report confirmed announces according update police government says"
_FEELING = (
    "pray prayers thoughts hope love heart god bless sad sorry thanks feel wish happy hate "
    "lol funny omg wow"
)
_FIRST_PERSON = "i me my myself i'm i've i'll i'd"


def newsiness(tweets: Batch) -> Floats:
    """Above 1 for a tweet that reads like news, and below 1 for one that reads like a reaction."""
    is_personal = _uses(tweets, _FIRST_PERSON) & ~tweets.is_foreign
    # A tweet that breaks off has a link to its own rest, which is no source.
    has_source = _uses(tweets, LINK) & ~tweets.flagged(Flag.CUT)
    marks = tweets.flagged(Flag.FIGURE).astype(int) + has_source - is_personal
    newsiness: Floats = MARK**marks * np.exp(TONE * (unit_rows(tweets.embeddings()) @ _tone()))
    return newsiness


def across_languages(news: Floats, meanings: Matrix) -> Floats:
    """Tone is known only in English. An encoder's meanings carry it to the other languages.

    Log newsiness is regressed on the one direction among them that covaries most with it.
    """
    deviations = np.log(news) - np.log(news).mean()
    scores = meanings @ (meanings.T @ deviations)
    predicted = scores * (scores @ deviations) / (scores @ scores or 1)
    combined: Floats = news * np.exp(PREDICTED * predicted)
    return combined


def _uses(tweets: Batch, terms: str) -> Bools:
    is_term = np.isin(tweets.tokens["stem"], list(map(stem_key, terms.split())))
    return np.bincount(tweets.rows[is_term], minlength=len(tweets)) > 0


@cache
def _tone() -> Matrix:
    """The direction, among word vectors, from words of feeling to words of news."""
    news, feeling = (
        unit_rows(embed_words(words.split())).mean(axis=0) for words in (_NEWS, _FEELING)
    )
    direction: Matrix = unit_rows((news - feeling)[None])[0]
    return direction
