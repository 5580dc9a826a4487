"""Which tweet to ask about next, and roughly what the shares are meanwhile."""

from dataclasses import dataclass

import numpy as np

from summarizer.arrays import find
from summarizer.coding.model import most_doubtful
from summarizer.coding.voting import UNCODED
from tweetsearch.codebooks.answers import Answers, own_codes, voted_on
from tweetsearch.codebooks.learning import Model, overruled, sample_of
from tweetsearch.codebooks.models import Code, Codebook
from tweetsearch.corpus.models import Tweet
from tweetsearch.corpus.records import Record

USUAL_EXAMPLES = 100
"""Past about so many, each further example teaches much less."""


@dataclass(frozen=True)
class Lesson:
    tweet: Record | None
    """The one that would teach the model most, if any is left."""
    examples: int
    """How many tweets people have taught it."""
    codes: list[tuple[Code, int, float | None]]
    """Each with its examples, and with its share of a sample once there is a model."""

    @property
    def address(self) -> str:
        """As a card's."""
        return f"{self.tweet.text_hash}:{self.tweet.id}" if self.tweet else ""


def next_lesson(codebook: Codebook, *, patient: bool = True) -> Lesson:
    sample, answers = sample_of(codebook, patient=patient), Answers(codebook)
    model = Model(codebook, sample, answers.taught)
    taught = np.append(model.taught.codes, UNCODED)[find(sample.keys, model.taught.keys)]
    scores = overruled(model.scores(sample.points, sample.leads), taught)

    is_open = (taught == UNCODED) & ~np.isin(sample.ids, answers.seen)
    if codebook.origin == Codebook.Origin.PEOPLES_COLUMN:
        is_open &= sample.leads.column == UNCODED
    order = most_doubtful(scores)
    asked = Tweet.objects.records(sample.ids[order[is_open[order]][:1]].tolist())

    given = own_codes(voted_on(answers.taught), answers.taught)
    counts = np.bincount(given, minlength=model.length).tolist()
    shares: list[float | None] = [None] * model.length
    if model.classifier and len(scores):
        sizes = np.bincount(scores.argmax(axis=1), sample.weights, model.length)
        shares = (sizes / sizes.sum()).tolist()
    codes = list(zip(codebook.codes, counts, shares, strict=True))
    return Lesson(next(iter(asked.values()), None), len(given), codes)
