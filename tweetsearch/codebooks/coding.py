"""A code for each of a codebook's tweets."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from summarizer.arrays import Bools, Ints
from summarizer.coding.model import blocks
from summarizer.coding.voting import UNCODED
from tweetsearch.codebooks.answers import Answers, Votes, own_codes
from tweetsearch.codebooks.leads import Checksums, Leads, by_text, checksums, text_of
from tweetsearch.codebooks.learning import Model, likeliest, overruled, sample_of
from tweetsearch.codebooks.models import Codebook
from tweetsearch.corpus.finding.piles import Pile
from tweetsearch.search.computing import computed, progress
from tweetsearch.search.groupings.grouping import Grouping
from tweetsearch.search.matching import pile_of
from tweetsearch.search.searches import Search


class Source(IntEnum):
    """Where a tweet's code is from. Each gives way to those before it."""

    PERSON = 0
    COPY = 1
    """A person gave it to another tweet with the same text."""
    COLUMN = 2
    """Another model's guess, in a kept column."""
    MODEL = 3


@dataclass(frozen=True)
class Coded:
    """Arrays have an entry for each of the codebook's tweets, in the order of `grouping.ids`."""

    grouping: Grouping
    sources: NDArray[np.int8]
    taught: NDArray[np.int8]
    """The code that people gave it apart from any check, which needs no estimate."""
    guesses: NDArray[np.int8]
    """The model's code, which owes nothing to the checks. None where it was taught the text."""
    text_of: NDArray[np.int32]
    scores: NDArray[np.float16]
    """For each text, the probability of each code. They owe nothing to the checks either."""
    checksums: Checksums
    checks: dict[int, Votes]
    lost: int
    """How many tweets that people coded are not in the collection now."""
    examples: int
    """How many texts the classifier was fitted to, or 0 if there is none."""

    def votes(self, checks: Iterable[int]) -> Votes:
        return {key: code for pk in checks for key, code in self.checks.get(pk, {}).items()}

    def confidence(self, place: int) -> float | None:
        """None where nobody can say: for no code, or another model's."""
        source, code = self.sources[place], self.grouping.group_of[place]
        if code == UNCODED or source == Source.COLUMN:
            return None
        return float(self.scores[self.text_of[place], code]) if source == Source.MODEL else 1.0


def coded(codebook: Codebook, *, patient: bool = True) -> Coded:
    return _coded(codebook.search(patient=patient), codebook.pk, codebook.revision)


@computed
def _coded(search: Search, codebook_id: int, revision: int) -> Coded:
    codebook, pile = Codebook.objects.get(pk=codebook_id), pile_of(search)
    (codebook.collection,) = search.collections  # An import may have changed its vectors since.
    progress(1, 2, f"Coding {len(pile.match_ids):,} tweets")
    answers, leads, texts = Answers(codebook), Leads.of_matches(codebook, pile), text_of(pile)
    is_peoples = codebook.origin == Codebook.Origin.PEOPLES_COLUMN
    taught, own = (
        own_codes(pile.match_ids, votes, leads.column if is_peoples else None)
        for votes in (answers.taught, answers.all)
    )
    model = Model(codebook, sample_of(codebook), answers.taught)
    taught_texts = by_text(pile, taught)
    scores = overruled(_scores(model, pile, leads.of_texts(pile)), taught_texts)
    guesses = likeliest(scores)[texts]
    # In the order of `Source`.
    candidates = np.array([own, by_text(pile, own)[texts], leads.column, guesses], np.int8)
    codes, sources = _first(candidates)
    return Coded(
        grouping=Grouping(pile.match_ids, codes.astype(np.int16), [c.name for c in codebook.codes]),
        sources=sources.astype(np.int8),
        taught=taught.astype(np.int8),
        guesses=np.where(taught_texts[texts] == UNCODED, _first(candidates[2:])[0], UNCODED),
        text_of=texts.astype(np.int32),
        scores=scores,
        checksums=checksums(pile),
        checks=dict(answers.checks),
        lost=answers.lost,
        examples=model.examples,
    )


def _scores(model: Model, pile: Pile, leads: Leads) -> NDArray[np.float16]:
    rows = pile.pool.texts.best_rows()
    parts = (
        model.scores(model.features.points(pile.pool, rows[texts]), leads.take(texts))
        for texts in blocks(np.arange(len(rows)))
    )
    return np.vstack([part.astype(np.float16) for part in parts])


def _first(candidates: NDArray[np.int8]) -> tuple[NDArray[np.int8], Ints]:
    """In each column, the first code that there is and its row, or else the last row's."""
    is_code: Bools = candidates != UNCODED
    is_code[-1] = True
    rows = is_code.argmax(axis=0)
    return candidates[rows, np.arange(len(rows))], rows
