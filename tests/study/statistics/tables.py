"""Ratings from the shapes in which sources print them."""

from tweetsearch.statistics.ratings import Ratings


def from_rows(*rows):
    """A row for each rater and a column for each item, with "." for a gap."""
    cells = ((r, i, str(choice)) for r, row in enumerate(rows) for i, choice in enumerate(row))
    return Ratings.of([(f"r{r}", f"i{i}", choice) for r, i, choice in cells if choice != "."])


def from_cross_table(table):
    cells = [(a, b) for a, row in enumerate(table) for b, n in enumerate(row) for _ in range(n)]
    return from_rows(*zip(*cells, strict=True))


def from_counts(counts):
    items = [[choice for choice, n in enumerate(row) for _ in range(n)] for row in counts]
    return from_rows(*zip(*items, strict=True))
