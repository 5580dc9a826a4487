"""A receipt as the commands print it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from tweetsearch.corpus.records import Record
from tweetsearch.imports.formats import Rejected
from tweetsearch.imports.models import Rejection
from tweetsearch.imports.receipts import Receipt, one_line
from tweetsearch.wording import printable

SHOWN_REJECTIONS = 10
REJECTION_COLUMNS = ("file", "where", "reason", "excerpt")


def sum_line(counts: Mapping[str, int]) -> str:
    return (
        "{read:,} read = {added:,} added + {merged:,} merged + {skipped:,} skipped"
        " + {rejected:,} rejected"
    ).format_map(counts)


def describe(
    heading: str,
    receipt: Receipt,
    checksum: str,
    examples: Sequence[Record],
    rejections: Iterable[Rejected | Rejection],
) -> str:
    details = [
        *_facts(receipt, checksum),
        *_columns(receipt),
        *_examples(examples),
        *_faults(receipt, rejections),
    ]
    return "\n".join(map(printable, [heading, *(f"  {line}" for line in details)]))


def rejection_rows(
    file_name: str, rejections: Iterable[Rejected | Rejection]
) -> Iterator[Sequence[str]]:
    for each in rejections:
        yield printable(file_name), printable(each.where), printable(each.reason), each.excerpt


def _facts(receipt: Receipt, checksum: str) -> Iterator[str]:
    yield sum_line(receipt.counts())
    dates = " to ".join(f"{date:%Y-%m-%d %H:%M}" for date in receipt.dates)
    yield "; ".join(filter(None, [receipt.format, dates and f"{dates} UTC"]))
    yield f"SHA-256 {checksum}"


def _columns(receipt: Receipt) -> Iterator[str]:
    if receipt.columns:  # as --map spells them
        yield f"Columns: {', '.join(map('='.join, receipt.columns.items()))}"
    if receipt.kept_columns:
        yield f"Columns kept: {', '.join(receipt.kept_columns)}"
    if receipt.other_values:
        counts = ", ".join(f"{count:,} in {name}" for name, count in receipt.other_values.items())
        yield f"Other values than the collection has: {counts}. The stored ones stay."
        yield "To take these, load it into the same collection with --keep and --take-values."
    if receipt.left_out_columns:
        yield f"Columns left out (see --keep): {', '.join(receipt.left_out_columns)}"


def _examples(examples: Sequence[Record]) -> Iterator[str]:
    if examples:
        yield "The first tweets, as read:"
    for tweet in examples:
        author = f"@{tweet.author}" if tweet.author else "no author"
        date = f"{tweet.created_at:%d %b %Y %H:%M}" if tweet.created_at else "no date"
        yield f"  {author}, {date}, id {tweet.id}"
        yield f"    {one_line(tweet.text)}"


def _faults(receipt: Receipt, rejections: Iterable[Rejected | Rejection]) -> Iterator[str]:
    yield from receipt.missing_signals()
    yield from receipt.warnings
    yield from (f"Skipped {n:,}: {reason}" for reason, n in receipt.skipped_for.items())
    for each in islice(rejections, SHOWN_REJECTIONS):
        yield f"Rejected {each.where}: {each.reason}"
    if receipt.rejected > SHOWN_REJECTIONS:
        yield f"{receipt.rejected - SHOWN_REJECTIONS:,} more were rejected: see --rejected."
