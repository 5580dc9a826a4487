"""What a codebook's column, themes and words say of each tweet, before anyone teaches it."""

from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from summarizer.arrays import Bools, Ints
from summarizer.coding.voting import UNCODED, majority
from tweetsearch.codebooks.models import Codebook
from tweetsearch.corpus.finding.piles import Pile
from tweetsearch.search.searches import Search

Checksums = NDArray[np.uint32]
CHECKSUM = np.dtype("<u4")


class Leads(NamedTuple):
    """A code's number, or `UNCODED`, for each of some tweets or texts."""

    column: Ints
    hints: Ints
    """From themes and words."""

    @classmethod
    def of_matches(cls, codebook: Codebook, pile: Pile) -> Self:
        def matching(query: str) -> Bools:
            found = Search(query, [codebook.collection]).tweets().primary_keys()
            return np.isin(pile.match_ids, found)

        codes = codebook.all_codes
        members = codebook.code_set.filter(pk__in=codebook.numbers).values_list("pk", "members")
        column = ((code.pk, matching(code.column_term)) for code in codes if code.column_term)
        words = ((code.pk, matching(code.query)) for code in codes if code.query)
        themes = (
            (pk, np.isin(checksums(pile), np.frombuffer(texts, CHECKSUM)))
            for pk, texts in members
            if texts
        )
        by_column, by_words, by_theme = (
            _sole(codebook, len(pile.match_ids), each) for each in (column, words, themes)
        )
        return cls(by_column, np.where(by_words == UNCODED, by_theme, by_words))

    def of_texts(self, pile: Pile) -> Self:
        return type(self)(*(by_text(pile, codes) for codes in self))

    def take(self, places: Ints) -> Self:
        return type(self)(self.column[places], self.hints[places])


def text_of(pile: Pile) -> Ints:
    """Each match's text, as a group of `pool.texts`. A retweet has its original's."""
    return pile.pool.texts.labels[pile.pool.rows][pile.source_of]


def by_text(pile: Pile, codes: Ints) -> Ints:
    """For each text, the commonest code of those of its tweets that have one."""
    has_one = codes != UNCODED
    return majority(text_of(pile)[has_one], codes[has_one], len(pile.pool.texts))


def checksums(pile: Pile) -> Checksums:
    """Of each match's text. Unlike its primary key, that outlasts loading its file again.

    Checks and codes store these. If `pack` ever gives others, they will need a migration.
    """
    return pile.pool.tweets.checksums[pile.pool.rows][pile.source_of].astype(CHECKSUM)


def _sole(codebook: Codebook, length: int, claims: Iterable[tuple[int, Bools]]) -> Ints:
    """The code that claims each tweet. A tweet that several claim has none."""
    codes, is_disputed = np.full(length, UNCODED), np.zeros(length, bool)
    for code, is_claimed in claims:
        number = codebook.numbers[code]
        is_disputed |= is_claimed & (codes != UNCODED) & (codes != number)
        codes[is_claimed] = number
    return np.where(is_disputed, UNCODED, codes)
