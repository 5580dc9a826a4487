"""Stage 2, for tables: find the header, tell which column is what, and read the rows."""
