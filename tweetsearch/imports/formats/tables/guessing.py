"""Which column holds which field, judged by its name and by its values.

A usual name stands unless the values belie it. Any other column needs values of the right kind,
a name that hints at the field, and no rival. What is left in doubt is asked or warned about.
"""

import re
from collections.abc import Mapping

from tweetsearch.imports.formats.cleaning import kinds, values
from tweetsearch.imports.formats.cleaning.own_columns import key
from tweetsearch.imports.formats.options import FIELDS
from tweetsearch.imports.formats.outcomes import FormatError
from tweetsearch.imports.formats.tables import columns as naming
from tweetsearch.imports.formats.tables import platforms
from tweetsearch.imports.formats.tables.headers import Table
from tweetsearch.imports.formats.tables.rules import (
    ADDRESS,
    AUTHOR,
    DATE,
    ID,
    OTHER_FIELDS,
    PROFILE,
    REFERENCE,
    TEXT,
    Column,
)

HANDLE_MARK = r"^@|[_\d]"
OF_THE_POST = "tweet|post|publi|creat|sent"
TWEET_MARK = re.compile(r"(?<!\S)[@#]\w|https?://t\.co/")


def _only(columns: list[Column]) -> Column | None:
    """The one candidate; copies of it are no rivals."""
    return columns[0] if columns and all(c.cells == columns[0].cells for c in columns) else None


class Guess:
    """`positions` has the column of each field: the user's mapping, and guesses for the rest."""

    def __init__(self, table: Table, top: list[list[str]], mapping: Mapping[str, str]) -> None:
        if unknown := sorted(mapping.keys() - FIELDS.keys()):
            fields = ", ".join(FIELDS)
            raise FormatError(f"There is no field “{unknown[0]}”. The fields are {fields}.")
        self.table = table
        self.mapping = mapping
        self.layout = naming.layout_of(table.columns)
        self.columns = [
            Column(at, name, [row[at] for row in top]) for at, name in enumerate(table.columns)
        ]
        self.address: Column | None = None  # of each post, which shows its id and its author
        self._named = naming.named(table.columns)
        self._familiar = {c.at for c in self.columns if key(c.name) in naming.KNOWN}
        # A `Tweet` column of ids or of addresses is judged as if it had any other name.
        self._familiar -= {
            at for at in self._named["text"] if self.columns[at].holds(kinds.is_data)
        }
        self._set_aside_the_timelines_owner()
        located = {name: naming.locate(to, table.columns) for name, to in mapping.items() if to}
        self.positions = {name: at for name, at in located.items() if at is not None}
        if self.layout is not naming.OWN:
            self._judge()
        for name in self._named:
            self._settle(name, next(iter(self._with_name(name)), None))
        if self.layout is not naming.OWN:
            self._guess_the_rest()
        # Another platform's address gives no id, but its author's handle.
        self.other_address = None if self.address else platforms.address_column(self.columns)
        if self._has_only_names():  # they tell authors apart, too
            self.positions["author"] = self.positions.pop("author_name")

    def _set_aside_the_timelines_owner(self) -> None:
        """Beside an `author` with handles, a `user` object is whoever's timeline was saved."""
        authors = (
            each for each in self.columns if each.says(r"^author(?: \w*(?: ?name)|$| handle)")
        )
        if any(each.holds(AUTHOR.looks) and not each.holds(kinds.is_data) for each in authors):
            owner = {each.at for each in self.columns if each.name.lower().startswith("user.")}
            self._familiar |= owner
            self._named = {
                name: [at for at in found if at not in owner] for name, found in self._named.items()
            }

    def lookalike(self, field: str) -> str | None:
        """The name of an unused column that could be this field."""
        free = [each for each in self._unknown() if field not in self.mapping]
        if field == "created_at":
            found = [each for each in free if each.holds(kinds.is_date)]
        elif field == "author":
            varied = (each for each in free if each.variety > 0.8 and len(each.cells) > 2)
            handles = (each for each in varied if each.holds(AUTHOR.looks))
            found = [*AUTHOR.hinted(free), *(h for h in handles if not h.holds(kinds.is_data))]
        elif field == "counts":
            found = [each for each in free if _could_be_counts(each)]
        else:
            found = OTHER_FIELDS[field].matching(free)
        return found[0].name if found else None

    def _unknown(self) -> list[Column]:
        """The free columns that have no field's usual name."""
        taken = self._familiar.union(self.positions.values())
        return [each for each in self.columns if each.at not in taken]

    def _with_name(self, field: str) -> list[Column]:
        return [self.columns[at] for at in self._named[field] if at not in self.positions.values()]

    def _settle(self, field: str, column: Column | None) -> None:
        if column and field not in self.positions and field not in self.mapping:
            self.positions[field] = column.at

    def _judge(self) -> None:
        """The fields for which a column with the usual name is often something else."""
        addresses = ADDRESS.matching([*self._with_name("address"), *self._unknown()])
        self.address = next((each for each in addresses if each.is_filled), None)
        self._settle("address", self.address)
        for field, judge in (("id", self._id), ("text", self._text), ("author", self._author)):
            self._settle(field, judge(self._with_name(field)))
            self._named[field] = []
        self._settle("created_at", self._date(self._with_name("created_at")))

    def _id(self, named: list[Column]) -> Column | None:
        if real := next((each for each in named if each.holds(kinds.is_bare_id)), None):
            return real
        if self.address:
            return None  # each row's address has it
        # An author's id repeats under other texts; a post's does so only with its text.
        longest = max(self.columns, key=lambda each: sum(map(len, each.cells)), default=None)
        variety = longest.variety if longest else 1
        distinct = [each for each in self._unknown() if each.variety > 0.8 * variety]
        if self.table.has_header:
            return _only(ID.matching(distinct)) or next(iter(named), None)
        return next((each for each in distinct if each.holds(ID.looks)), None)

    def _text(self, named: list[Column]) -> Column | None:
        named = [each for each in named if not each.holds(kinds.is_data)]
        best = max(named, key=lambda each: (each.is_filled, each.mean_words >= 2), default=None)
        if best and best.is_filled and best.mean_words >= 2:
            return best
        filled = [each for each in TEXT.allowed(self._unknown()) if each.is_filled]
        # A lone object with a sentence in it is more often a note than a post.
        varied = [each for each in filled if len(set(each.cells)) > 1 or self.address]
        hinted = [each for each in TEXT.hinted(varied) if each.mean_words >= 3]
        if hinted or best:
            return _only(hinted) or best
        sentences = _only([each for each in varied if each.mean_words >= 4])
        return sentences if sentences and (self.address or self._are_posts(sentences)) else None

    def _are_posts(self, sentences: Column) -> bool:
        """Whether anything shows that sentences under an unfamiliar name are posts."""
        if any(each.says(PROFILE) for each in self.columns):
            return False
        has_ids = "id" in self.positions and self.columns[self.positions["id"]].holds(ID.looks)
        marked = len(sentences.cells) > 2 and kinds.mostly(TWEET_MARK.search, sentences.cells, 0.3)
        is_signed = bool(self._named["author"] and self._named["created_at"])
        return has_ids or marked or is_signed or not self.table.has_header

    def _author(self, named: list[Column]) -> Column | None:
        handles = [each for each in named if each.holds(AUTHOR.looks)]
        hinted = AUTHOR.matching(self._unknown())
        signed = (each for each in handles + hinted if each.holds(lambda cell: cell[0] == "@"))
        best = next(signed, None) or next(iter(handles), None) or _only(hinted)
        is_doubtful = best in hinted and not _are_marked(best) if best else False
        if is_doubtful or (not best and any(each.mean_words > 1 for each in named)):
            best = next(filter(_are_marked, self._with_name("author_name")), best)  # swapped
        if not best and not self.address:
            unnamed = [each for each in self._unknown() if self._are_authors(each)]
            best = named[0] if named else self._edge_source() or _only(unnamed)
        if all(each is best for each in self._with_name("author_name")):
            others = (each for each in named if each is not best and each.mean_words > 1)
            self._settle("author_name", next(others, None))
        return best

    def _edge_source(self) -> Column | None:
        """In a list of who mentions whom, the same accounts turn up on both sides."""
        sources = (each for each in self._unknown() if each.says("^source$"))
        targets = {cell for each in self.columns if each.says("^target$") for cell in each.cells}
        return next((each for each in sources if targets.intersection(each.cells)), None)

    def _are_authors(self, column: Column) -> bool:
        """Handles under any name. Labels look much the same, but they repeat."""
        return (
            not column.says(AUTHOR.unless)
            and column.variety > 0.8
            and column.is_filled
            and _are_marked(column, "^@" if self.table.has_header else HANDLE_MARK)
        )

    def _date(self, named: list[Column]) -> Column | None:
        if real := [each for each in named if each.holds(DATE.looks)]:
            # Beside the time of a `tweet_date`, a bare `timestamp` is that of its collection.
            exact = (each for each in real if each.says(OF_THE_POST) and ":" in each.cells[0])
            return real[0] if real[0].says(OF_THE_POST) else next(exact, real[0])
        filled = [each for each in DATE.allowed(self._unknown()) if each.is_filled]
        dates = DATE.matching(filled) or [each for each in filled if each.holds(kinds.is_date)]
        of_the_post = [each for each in dates if each.says(OF_THE_POST)]
        return _only(of_the_post or dates)

    def _guess_the_rest(self) -> None:
        for field, rule in OTHER_FIELDS.items():
            if field not in self.layout.names:
                hinted = rule.hinted(self._unknown())
                empty = [each for each in hinted if not each.cells and each.says(REFERENCE)]
                is_reference = rule.looks is kinds.is_bare_id
                self._settle(field, _only(rule.matching(hinted) or (empty if is_reference else [])))

    def _has_only_names(self) -> bool:
        settled = {"author", "author_name"} & self.mapping.keys() or "author" in self.positions
        return "author_name" in self.positions and not (
            settled or self.address or self.other_address
        )


def _are_marked(column: Column, mark: str = HANDLE_MARK) -> bool:
    """Handles, many of which could not be words."""
    return (
        column.holds(lambda cell: AUTHOR.looks(cell) and not kinds.is_date(cell))
        and kinds.mostly(re.compile(mark).search, column.cells, 0.5)
        and not column.holds(kinds.is_data)
    )


def _could_be_counts(column: Column) -> bool:
    """Whole numbers that are neither labels, nor row numbers, nor ids."""
    counts = [count for cell in column.cells if (count := values.count(cell)) is not None]
    ordered = counts == sorted(counts)
    is_id = column.says(r"id$|index|row|unnamed|year|label|class|cluster|topic|code")
    return column.holds(kinds.is_count) and max(counts) > 10 and not ordered and not is_id
