"""A receipt as the commands print it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from tweetsearch.imports.formats import Rejected
from tweetsearch.imports.models import Rejection
from tweetsearch.imports.receipts import Receipt
from tweetsearch.wording import printable

SHOWN_REJECTIONS = 10
REJECTION_COLUMNS = ("file", "where", "reason", "excerpt")


def sum_line(counts: Mapping[str, int]) -> str:
    return (
        "{read:,} read = {added:,} added + {merged:,} merged + {skipped:,} skipped"
        " + {rejected:,} rejected"
    ).format_map(counts)


def describe(
    heading: str, receipt: Receipt, checksum: str, rejections: Iterable[Rejected | Rejection]
) -> str:
    lines = [heading, *(f"  {line}" for line in _details(receipt, checksum, rejections))]
    return "\n".join(map(printable, lines))


def rejection_rows(
    file_name: str, rejections: Iterable[Rejected | Rejection]
) -> Iterator[Sequence[str]]:
    for each in rejections:
        yield printable(file_name), printable(each.where), printable(each.reason), each.excerpt


def _details(
    receipt: Receipt, checksum: str, rejections: Iterable[Rejected | Rejection]
) -> Iterator[str]:
    yield sum_line(receipt.counts())
    dates = " to ".join(f"{date:%Y-%m-%d %H:%M}" for date in receipt.dates)
    yield "; ".join(filter(None, [receipt.format, dates and f"{dates} UTC"]))
    yield f"SHA-256 {checksum}"
    yield from receipt.missing_signals()
    yield from receipt.warnings
    yield from (f"Skipped {n:,}: {reason}" for reason, n in receipt.skipped_for.items())
    for each in islice(rejections, SHOWN_REJECTIONS):
        yield f"Rejected {each.where}: {each.reason}"
    if receipt.rejected > SHOWN_REJECTIONS:
        yield f"{receipt.rejected - SHOWN_REJECTIONS:,} more were rejected: see --rejected."
