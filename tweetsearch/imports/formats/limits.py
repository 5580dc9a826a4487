"""How much a file may ask of the readers. docs/formats.md states the same figures."""

MB = 2**20

MAX_RECORD = 8 * MB  # ten times the longest real line
MAX_BRACKETS = 500_000  # in a record: parsed, an empty object takes thirty times its room
MAX_PRINTED = MB  # a record in Python's syntax, whose parser takes hundreds of times its room
MAX_COLUMNS = 2_000
MAX_ROW_LINES = 5_000

# Tweets compress about tenfold. Anything goes for the first few megabytes.
MAX_EXPANSION = 500
FREE_EXPANSION = 16 * MB
MAX_LAYERS = 2
MAX_MEMBERS = 10_000

# These are held in memory: a workbook's strings, and an X archive's long posts.
MAX_WORKBOOK = 200 * MB
MAX_NOTES = 100 * MB
