"""Which column holds which field, judged by its name and by its values.

A usual name stands unless the values belie it. Any other column needs values of the right kind,
a name that hints at the field, and no rival. What is left in doubt is asked or warned about.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from tweetsearch.imports.formats.cleaning import kinds, times, values
from tweetsearch.imports.formats.cleaning.own_columns import key
from tweetsearch.imports.formats.options import FIELDS
from tweetsearch.imports.formats.outcomes import FormatError
from tweetsearch.imports.formats.tables import columns as naming
from tweetsearch.imports.formats.tables.headers import Table

JUDGED_CELLS = 50
HANDLE_MARK = r"^@|[_\d]"
TWEET_MARK = re.compile(r"(?<!\S)[@#]\w|https?://t\.co/")


@dataclass
class Column:
    at: int
    name: str
    all_cells: list[str]

    @cached_property
    def words(self) -> str:
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", self.name[:200])
        return " ".join(re.findall(r"[^\W_]+", spaced.lower()))

    @cached_property
    def cells(self) -> list[str]:
        return [cell for cell in self.all_cells if cell not in values.MISSING][:JUDGED_CELLS]

    @cached_property
    def mean_words(self) -> float:
        return sum(map(kinds.word_count, self.cells[:20])) / (len(self.cells[:20]) or 1)

    @property
    def is_filled(self) -> bool:
        return sum(cell not in values.MISSING for cell in self.all_cells) > len(self.all_cells) / 2

    @property
    def variety(self) -> float:
        return len(set(self.cells)) / (len(self.cells) or 1)

    def holds(self, looks: Callable[[str], object]) -> bool:
        return kinds.mostly(looks, self.cells)

    def says(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.words))


@dataclass(frozen=True)
class Rule:
    """Patterns that a column's name must and must not have, and a test of its values."""

    hint: str
    unless: str
    looks: Callable[[str], object]

    def hinted(self, columns: Iterable[Column]) -> list[Column]:
        return [each for each in self.allowed(columns) if each.says(self.hint)]

    def allowed(self, columns: Iterable[Column]) -> list[Column]:
        return [each for each in columns if not each.says(self.unless)]

    def matching(self, columns: Iterable[Column]) -> list[Column]:
        return [each for each in self.hinted(columns) if each.holds(self.looks)]


ACCOUNT = r"user|author|account|profile|sender|owner"
OTHER_POST = (
    r"retweeted|quot|repl[yi]|parent|\broot|mention|target|\b(?:to|rt|last|latest|pinned)\b"
)
PROFILE = r"description|\bbio|\babout\b"
NOT_A_COUNT = r"\b(?:is|has|ids?|rate|ratio|per|avg|average|mean|log|norm\w*|score)\b"
NOT_AN_ID = rf"{ACCOUNT}|count|\b(?:is|uid|name|date|time|text)\b"

TEXT = Rule(
    r"text|tweet|tuit|message|\bbody|sentence|content|\bposts?$|snippet|comment|status|caption",
    rf"{OTHER_POST}|{PROFILE}|location|place|name|source|hashtag|keyword|query|translat|error"
    r"|reason|categor|label|topic|summary|\b(?:in|top|type|notes?)\b",
    kinds.word_count,
)
ADDRESS = Rule(
    "", rf"{OTHER_POST}|retweet|media|expanded|\b(?:in|urls|links)\b", values.STATUS_URL.match
)
ID = Rule(
    r"id(?: str)?$",
    rf"{ACCOUNT}|{OTHER_POST}|retweet|conversation|thread|query|place|media|list|from",
    kinds.is_long_id,
)
AUTHOR = Rule(
    rf"(?:screen ?name|user ?name|handle|nick(?:name)?|influencer|poster|\bfrom|\bby|{ACCOUNT})$",
    rf"{OTHER_POST}|retweet|annotat|label|coded|rated|hashtag",
    lambda cell: kinds.HANDLE.fullmatch(values.account(cell)),
)
DATE = Rule(
    r"date|time|creat|publi|posted|\b(?:sent|when|day)\b",
    rf"{ACCOUNT}|{OTHER_POST}|retweet|join|birth|harvest|collect|scrap|crawl|fetch|retriev|access"
    r"|updat|edit|modif|import|export|insert|index|added|saved|judg|annotat|label|unit|zone",
    lambda cell: times.moment(cell, True),
)
OTHER_FIELDS = {
    "retweet_of": Rule(r"retweet|repost|reblog", NOT_AN_ID, kinds.is_bare_id),
    "reply_to": Rule(r"repl(?:y|ied)", NOT_AN_ID, kinds.is_bare_id),
    "quote_of": Rule(r"quot", NOT_AN_ID, kinds.is_bare_id),
    "followers": Rule(r"follower", rf"{OTHER_POST}|{NOT_A_COUNT}|retweet|original", kinds.is_count),
    "retweets": Rule(
        r"(?:retweet|repost|reblog)(?:s| ?(?:count|num|cnt|total))"
        r"|\b(?:shares|share count|rts|rt count)\b",
        rf"{ACCOUNT}|{NOT_A_COUNT}|quot|repl[yi]|parent|follower|like|fav",
        kinds.is_count,
    ),
    "likes": Rule(
        r"(?:like|favou?rite|\bfave?)(?:s|d? ?(?:count|num|cnt|total))",
        rf"{ACCOUNT}|{OTHER_POST}|{NOT_A_COUNT}|retweet|dislike",
        kinds.is_count,
    ),
}
# A column that is empty at the top of a file can only be told by its name.
REFERENCE = r"(?:\bid(?: str)?|tweetid|status|\bof|\bto)$"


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
        located = {name: naming.locate(to, table.columns) for name, to in mapping.items() if to}
        self.positions = {name: at for name, at in located.items() if at is not None}
        if self.layout is not naming.OWN:
            self._judge()
        for name in self._named:
            self._settle(name, next(iter(self._with_name(name)), None))
        if self.layout is not naming.OWN:
            self._guess_the_rest()
        if self._has_only_names():  # they tell authors apart, too
            self.positions["author"] = self.positions.pop("author_name")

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

    def _free(self) -> list[Column]:
        taken = set(self.positions.values())
        return [each for each in self.columns if each.at not in taken]

    def _unknown(self) -> list[Column]:
        return [each for each in self._free() if key(each.name) not in naming.KNOWN]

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
        return has_ids or marked or not self.table.has_header

    def _author(self, named: list[Column]) -> Column | None:
        handles = [each for each in named if each.holds(AUTHOR.looks)]
        hinted = AUTHOR.matching(self._unknown())
        signed = (each for each in handles + hinted if each.holds(lambda cell: cell[0] == "@"))
        best = next(signed, None) or next(iter(handles), None) or _only(hinted)
        if not best and any(each.mean_words > 1 for each in named):  # the two are swapped
            best = next(
                (each for each in self._with_name("author_name") if _are_marked(each)), None
            )
        if not best and not self.address:
            best = next(iter(named), None) or _only(
                list(filter(self._are_authors, self._unknown()))
            )
        if all(each is best for each in self._with_name("author_name")):
            others = (each for each in named if each is not best and each.mean_words > 1)
            self._settle("author_name", next(others, None))
        return best

    def _are_authors(self, column: Column) -> bool:
        """Handles under any name. Labels look much the same, but they repeat."""
        return (
            not column.says(AUTHOR.unless)
            and column.variety > 0.8
            and column.is_filled
            and _are_marked(column, "^@" if self.table.has_header else HANDLE_MARK)
        )

    def _date(self, named: list[Column]) -> Column | None:
        if real := next((each for each in named if each.holds(DATE.looks)), None):
            return real
        filled = [each for each in DATE.allowed(self._unknown()) if each.is_filled]
        dates = DATE.matching(filled) or [each for each in filled if each.holds(kinds.is_date)]
        of_the_post = [each for each in dates if each.says("tweet|post|publi|creat|sent")]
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
        return "author_name" in self.positions and not settled and self.address is None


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
