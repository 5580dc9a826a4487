"""The cells that another choice of columns would take for a post's id, author or time.

A made-up id depends on that choice. With these, a post that was stored or removed under another
choice, the user's or an earlier release's, is still known.
"""

from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

from tweetsearch.corpus.records import Alternatives
from tweetsearch.imports.formats.cleaning import kinds, times, values
from tweetsearch.imports.formats.tables.columns import named
from tweetsearch.imports.formats.tables.guessing import Guess
from tweetsearch.imports.formats.tables.rules import AUTHOR, DATE, OTHER_FIELDS

T = TypeVar("T")

# Each author is tried with each time.
MAX_AUTHORS = 10
MAX_TIMES = 4
NAME_WORDS = 5


class OtherColumns:
    def __init__(self, guess: Guess) -> None:
        used = guess.positions
        taken = {used.get(name) for name in ("id", "text", "author", "created_at")}
        free = [each for each in guess.columns if each.cells and each.at not in taken]
        self.ids = [at for at in named(guess.table.columns)["id"] if at not in taken]

        clocks = [each.at for each in free if each.holds(OTHER_FIELDS["clock"].looks)][:1]
        dated = (each for each in free if each.says(DATE.hint) or not each.holds(kinds.is_count))
        dates = list(islice((each.at for each in dated if each.holds(DATE.looks)), MAX_TIMES))
        if clocks and "created_at" in used:
            dates.insert(0, used["created_at"])
        self.times = [[at, *clocks[:count]] for at in dates for count in range(len(clocks) + 1)]

        short = [each for each in free if each.at not in dates and each.mean_words <= NAME_WORDS]
        hinted = AUTHOR.hinted(short)
        worded = [each for each in short if not each.holds(kinds.is_count)]
        self.authors = list(dict.fromkeys(each.at for each in hinted + worded))[:MAX_AUTHORS]

    def of(self, row: list[str]) -> Alternatives:
        ids = (values.reference(row[at]) for at in self.ids)
        authors = (values.handle(values.account(row[at].strip())) for at in self.authors)
        spelled = (" ".join(row[at].strip() for at in parts) for parts in self.times)
        moments = (times.moment(each, order) for each in spelled for order in (True, False))
        return Alternatives(_known(ids), _known(authors), _known(moments))


def _known(found: Iterable[T | None]) -> tuple[T, ...]:
    return tuple(filter(None, found))
