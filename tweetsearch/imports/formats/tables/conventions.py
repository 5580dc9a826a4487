"""What only the whole of a table shows: its order of dates, its unsound ids and its escapes."""

from dataclasses import dataclass
from datetime import timedelta

from summarizer.snowflakes import time_in_id
from tweetsearch.imports.formats.cleaning import times, values
from tweetsearch.imports.formats.cleaning.escapes import Escapes
from tweetsearch.imports.formats.outcomes import AmbiguousDates
from tweetsearch.imports.formats.tables.guessing import Guess

ID_FIELDS = ("id", "retweet_of", "reply_to", "quote_of", "kind_id")
BEYOND_CHANCE = "0" * 10
WATCHED_IDS = 200


@dataclass(frozen=True)
class Conventions:
    day_first: bool | None
    escapes: Escapes
    rounded_fields: list[str]  # in which any id that ends in zeros was rounded
    rounded_ids: set[str]
    ids_are_reused: bool  # as row numbers are in joined files, or the ids of authors


def find_conventions(guess: Guess, day_first: bool | None) -> Conventions:
    rounded_fields = [name for name in ID_FIELDS if _is_rounded(guess, name)]
    width = len(guess.columns)
    text_at, id_at, date_at = (guess.positions.get(n, -1) for n in ("text", "id", "created_at"))
    escapes, dates, ids = Escapes(), _DateOrder(), _SharedIds()
    asks_order, watches_ids = day_first is None and date_at >= 0, "id" not in rounded_fields
    for row in guess.table.rows():
        if not isinstance(row, tuple):
            continue
        cells = row[1] + [""] * (max(width - len(row[1]), 0) + 1)  # the last stands for no column
        escapes.add(text := cells[text_at].strip())
        if asks_order:
            dates.add(cells[date_at], cells[id_at], row[0])
        if watches_ids:
            ids.add(cells[id_at], text)
    order = dates.day_first() if asks_order else day_first
    return Conventions(order, escapes, rounded_fields, ids.rounded, ids.are_reused())


def _is_rounded(guess: Guess, field: str) -> bool:
    """One id in a hundred ends in 000 by chance; most of a column does not."""
    cells = guess.columns[guess.positions[field]].all_cells if field in guess.positions else []
    long_ids = [each for each in map(values.spelled_id, cells) if len(each) > values.EXACT_DIGITS]
    return sum(map(values.ends_in_zeros, long_ids)) > len(long_ids) / 2


class _SharedIds:
    """Ids that different texts share: a few that were rounded, or many that are no ids of posts."""

    def __init__(self) -> None:
        self.rounded: set[str] = set()
        self.reused: set[str] = set()
        self._ending_in_zeros: dict[str, int] = {}  # each with the hash of its first text
        self._first: dict[str, str] = {}  # the first of the other ids, with their texts

    def add(self, cell: str, text: str) -> None:
        spelled = values.spelled_id(cell)
        if len(spelled) > values.EXACT_DIGITS and spelled.endswith("00") and spelled.isdigit():
            is_shared = self._ending_in_zeros.setdefault(spelled, hash(text)) != hash(text)
            if is_shared or spelled.endswith(BEYOND_CHANCE):
                self.rounded.add(spelled)
        elif (first := self._first.get(spelled)) is not None:
            shorter, longer = sorted((first, text), key=len)
            if shorter[:60].rstrip(".…") not in longer:  # a copy may have been cut
                self.reused.add(spelled)
        elif len(self._first) < WATCHED_IDS and values.reference(spelled):
            self._first[spelled] = text[:1000]

    def are_reused(self) -> bool:
        return len(self.reused) > max(1, len(self._first) / 10)


class _DateOrder:
    """Whether the day comes first, as shown by a date or an id anywhere in the file."""

    def __init__(self) -> None:
        self.shown: set[bool] = set()
        self.doubt: str | None = None

    def add(self, date: str, tweet_id: str, where: str) -> None:
        orders = times.possible_orders(date)
        if len(orders) == 2:
            self.doubt = self.doubt or f"“{values.clean(date[:80])}” ({where})"
            orders = _orders_that_fit(date, tweet_id)
        if len(orders) == 1:
            self.shown.add(orders[0])

    def day_first(self) -> bool | None:
        if self.doubt and len(self.shown) != 1:
            raise AmbiguousDates(
                f"The date {self.doubt} could have the day or the month first, and the other dates "
                "do not settle it. Say which, with --day-first or --month-first."
            )
        return self.shown.pop() if len(self.shown) == 1 else None


def _orders_that_fit(date: str, tweet_id: str) -> tuple[bool, ...]:
    exact = time_in_id(values.spelled_id(tweet_id))
    if exact is None:
        return ()
    readings = ((order, times.moment(date, order)) for order in (True, False))
    return tuple(order for order, when in readings if when and abs(when - exact) < timedelta(2))
