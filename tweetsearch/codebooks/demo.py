"""The demo's codebook. It has only keywords: nobody has taught or checked it."""

from tweetsearch.codebooks import editing, starting
from tweetsearch.codebooks.models import Codebook
from tweetsearch.corpus.models import Collection

CODES = """
flooding: (flood* OR water OR sandbags OR "sea wall" OR tide) -tunnel
power: power, electricity, outage, candles
travel: bridge, tunnel, train*, ferry, bus
help: volunteer*, donat*, shelter, rest centre
weather: mph, gust*, forecast, warning
other
"""


def create(collection: Collection) -> None:
    question = "What is this tweet on the storm about?"
    codebook = Codebook(
        collection=collection, name="Storm", question=question, query="storm OR #StormHesper"
    )
    if not collection.codebooks.exists():
        editing.create(codebook, starting.from_lines(CODES))
