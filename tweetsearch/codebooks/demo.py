"""The demo's codebook. It has only keywords: nobody has taught or checked it."""

from tweetsearch.codebooks import editing, starting
from tweetsearch.codebooks.models import Codebook
from tweetsearch.corpus.models import Collection

CODES = """
flooding: flood*, water, sandbags, sea wall, tide
power: power, electricity, outage, candles
travel: bridge, tunnel, road, train*, ferry, bus
help: volunteer*, donat*, shelter, rest centre
other
"""


def create(collection: Collection) -> None:
    question = "What did the storm do?"
    codebook = Codebook(
        collection=collection, name="Storm", question=question, query="#StormHesper"
    )
    if not collection.codebooks.exists():
        editing.create(codebook, starting.from_lines(CODES))
