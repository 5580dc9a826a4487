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
MAX_MEMBER_NAME = 1_000
MAX_ZIP_DIRECTORY = 16 * MB  # about 100,000 names, for an X archive's media
MAX_TAR_HEADERS = MB  # of one member; all together may have TAR_HEADER more for each
TAR_HEADER = 4096  # a real one takes up to 1,536 bytes

# These are held in memory: a workbook's strings, and an X archive's long posts.
MAX_WORKBOOK = 200 * MB
MAX_NOTES = 100 * MB

# The process that reads a workbook or a Parquet file. Some writers put a whole column in one page,
# so a large file may take a multiple of its size.
CONVERTER_MEMORY = 300 * MB
CONVERTER_GROWTH = 4
