"""The query language, and advice on a query."""
