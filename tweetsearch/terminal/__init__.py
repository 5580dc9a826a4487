"""The `search` and `summarize` commands, which print or write any kind of report."""
