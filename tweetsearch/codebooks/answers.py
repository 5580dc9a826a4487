"""Record people's codes, and read them back as votes on the stored tweets."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from summarizer.arrays import Ints
from summarizer.coding.voting import UNCODED, majority
from summarizer.text.retweets import split_retweet
from tweetsearch.codebooks.locating import Frozen, locate
from tweetsearch.codebooks.models import Answer, Code, Codebook, Item
from tweetsearch.corpus.finding.piles import Keys
from tweetsearch.corpus.records import Record

Votes = dict[tuple[int, str], int]
"""A code's number for each tweet and coder, oldest first."""


def give(codebook: Codebook, coder: str, codes: Sequence[tuple[Record, Code | None]]) -> None:
    """Store a person's codes for some tweets. No code is a skip."""
    with codebook.changing():
        items = Item.freeze(codebook, [record for record, _ in codes])
        Answer.objects.bulk_create(
            Answer(item_id=item, coder=coder, code=code)
            for item, (_, code) in zip(items, codes, strict=True)
        )


def give_one(codebook: Codebook, coder: str, record: Record, code: Code | None) -> None:
    """As `give`, but a form that is sent twice leaves one answer to undo."""
    with codebook.changing():
        last = last_of(codebook, coder)
        if not last or (last.item.external_id, last.code) != (record.id, code):
            give(codebook, coder, [(record, code)])


def last_of(codebook: Codebook, coder: str) -> Answer | None:
    """The coder's last answer outside checks."""
    own = Answer.objects.filter(item__codebook=codebook, item__drawn_for=None, coder=coder)
    return own.select_related("item", "code").last()


def undo(codebook: Codebook, coder: str, answer_id: int) -> None:
    with codebook.changing():
        own = codebook.items.filter(drawn_for=None, answers=answer_id, answers__coder=coder)
        own.delete()


class _Row(NamedTuple):
    answer: int | None
    item: int
    check: int | None
    coder: str
    code: int | None
    tweet: Frozen


class Answers:
    """All that people said, of those tweets that the collection holds now."""

    def __init__(self, codebook: Codebook) -> None:
        rows = _rows(codebook)
        keys = locate(codebook.collection, list(dict.fromkeys(row.tweet for row in rows)))
        self.lost = len({row.tweet for row in rows if row.code and row.tweet not in keys})
        """How many coded tweets it does not hold."""
        self.seen = list(keys.values())
        """The tweets that were coded, skipped or drawn."""
        self.all: Votes = {}
        self.taught: Votes = {}
        """What the model may learn from."""
        self.checks: dict[int, Votes] = defaultdict(dict)

        # Someone who has seen a check may mend its very tweets. If the model learnt those, it
        # would pass the check and be no better elsewhere.
        drawn_at = {_body(row): row.item for row in rows[::-1] if row.check}
        for row in rows:
            if not row.code or row.tweet not in keys:
                continue
            ballots = [self.all]
            if row.check:
                ballots.append(self.checks[row.check])
            elif row.item <= drawn_at.get(_body(row), row.item):
                ballots.append(self.taught)
            for votes in ballots:
                votes.pop((keys[row.tweet], row.coder), None)
                votes[keys[row.tweet], row.coder] = codebook.numbers[row.code]


def code_of(codebook: Codebook, tweet: int) -> Code:
    """The majority's code for a tweet that somebody has coded."""
    code: Code = codebook.codes[own_codes(np.array([tweet]), Answers(codebook).all)[0]]
    return code


def own_codes(ids: Keys, votes: Votes, earlier: Ints | None = None) -> Ints:
    """The majority's code for each of some tweets, which may each have one `earlier` vote."""
    tweets = np.array([tweet for tweet, _ in votes], np.int64)
    is_among = np.isin(tweets, ids)
    places, codes = ids.searchsorted(tweets[is_among]), np.array([*votes.values()], int)[is_among]
    if earlier is not None:
        given = np.flatnonzero(earlier != UNCODED)
        places, codes = np.append(given, places), np.append(earlier[given], codes)
    return majority(places, codes, len(ids))


def voted_on(votes: Iterable[tuple[int, str]]) -> Keys:
    return np.unique(np.array([tweet for tweet, _ in votes], np.int64))


def _rows(codebook: Codebook) -> list[_Row]:
    """Each answer in the order of giving, and before them each drawn tweet that has none."""
    items = codebook.items.filter(seed_of=None, redacted=False)
    columns = "answers", "pk", "drawn_for", "answers__coder", "answers__code"
    found = items.values_list(*columns, "external_id", "text", "author")
    rows = [_Row._make([*row[:5], Frozen(*row[5:])]) for row in found]
    # A code that was added a moment ago is not in this revision.
    known = [row for row in rows if not row.code or row.code in codebook.numbers]
    return sorted(known, key=lambda row: (row.answer or 0, row.item))


def _body(row: _Row) -> str:
    return split_retweet(row.tweet.text)[1]
