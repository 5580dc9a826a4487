"""A dry run: the receipt that loading would give, with nothing stored."""

from collections.abc import Callable

from tweetsearch.corpus.storing.dry_run import DryRun
from tweetsearch.imports.batching import batched, records_in
from tweetsearch.imports.formats import Reading
from tweetsearch.imports.receipts import Quotations, Receipt


def check(
    reading: Reading, counter: DryRun, progress: Callable[[int], None]
) -> tuple[Receipt, Quotations]:
    """`progress` is told how many items have been read."""
    receipt, quotations = Receipt(), Quotations([], [])
    counter.other_values.clear()
    for items in batched(reading):
        examples, rejections = receipt.count(items, counter.save(records_in(items)))
        quotations.examples.extend(examples)
        quotations.rejections.extend(rejections)
        progress(receipt.read)
    receipt.conclude(reading)
    receipt.other_values = dict(counter.other_values)
    return receipt, quotations
