"""The site's encoder: encoding against the bare model, pages with stored vectors, and storage.

    python -m benchmarks.encoder CORPUS... --folder SCRATCH --count 4000 --matches 4000 --real
    python -m benchmarks.encoder CORPUS... --folder SCRATCH --count 1000000

The real model needs hours for a million tweets. Without --real, the stored vectors have its width,
but come from the built-in word vectors. Give each count a folder or a database of its own.
"""

import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
from django.core.management import call_command
from django.db import connection
from django.test import Client

from benchmarks import installs
from benchmarks.searching import medians
from benchmarks.timing import peak_megabytes, report
from summarizer import Pool, Tweet
from summarizer.arrays import Matrix
from summarizer.encoders import DEFAULT_MODEL, encoder_input, load_model

TABLES = ["corpus_vector", "corpus_tweetvector"]


class StandIn:
    name, revision = "stand-in", "0"

    def encode(self, texts: list[str]) -> Matrix:
        pool = Pool.of([Tweet(str(n), text, lang="en") for n, text in enumerate(texts)])
        vectors: Matrix = pool.embeddings(pool.rows)
        return np.pad(vectors, ((0, 0), (0, 384 - vectors.shape[1])))


def encode_all(model: Any) -> float:
    """The seconds that the command takes with a model that is loaded already."""
    call_command("encoder", off=True)
    with patch("tweetsearch.corpus.encoding.jobs.load", lambda name: model):
        start = time.perf_counter()
        call_command("encoder")
        return time.perf_counter() - start


def against_bare_model() -> None:
    from tweetsearch.corpus.models import Tweet

    model = load_model(DEFAULT_MODEL)
    texts = list(set(map(encoder_input, Tweet.objects.values_list("text", flat=True))))
    start = time.perf_counter()
    model.transformer.encode(texts)
    bare = time.perf_counter() - start
    report("the bare model", len(texts) / bare, "/s")
    report("encoding a collection / the bare model", encode_all(model) / bare, "×", "at most 1.2")


def bytes_for_each_text() -> float:
    """With the indexes, and the links from the tweets."""
    sizes = {
        "postgresql": "SELECT pg_total_relation_size(%s)",
        "sqlite": "SELECT sum(pgsize) FROM dbstat NATURAL JOIN sqlite_schema WHERE tbl_name = %s",
    }
    total = 0
    with connection.cursor() as cursor:
        for table in TABLES:
            cursor.execute(sizes[connection.vendor], [table])
            total += cursor.fetchone()[0]
        cursor.execute(f"SELECT count(*) FROM {TABLES[0]}")
        return float(total / cursor.fetchone()[0])


def whole_page(query: str, encoder: int | None) -> None:
    from tweetsearch.corpus.models import Collection

    Collection.objects.update(encoder=encoder)
    installs.forget_results()
    client = Client(SERVER_NAME="localhost")
    for path, headers in ("/search", {}), ("/search/themes", {"HX-Request": "true"}):
        status = client.get(path, {"q": query}, headers=headers).status_code
        assert status == 200, "Raise TWEETSEARCH_INLINE_MATCHES."


def memory_for_all(corpus: list[Path], folder: Path, count: int) -> float:
    installs.use_grown(corpus, folder, count)
    from tweetsearch.corpus.models import Collection
    from tweetsearch.search.matching import summarized, themed
    from tweetsearch.search.searches import Search

    installs.forget_results()
    everything = Search("", list(Collection.objects.all()))
    summarized(everything)
    themed(everything)
    return peak_megabytes()


def main() -> None:
    parser = installs.arguments(__doc__, count=1_000_000)
    parser.add_argument("--real", action="store_true", help="use the default model")
    parser.add_argument("--matches", type=int, nargs="+", default=[10_000, 100_000])
    args = parser.parse_args()
    installs.use_grown(args.corpus, args.folder, args.count)
    from tweetsearch.corpus.models import Encoder

    if args.real:
        against_bare_model()
    else:
        with patch("tweetsearch.corpus.encoding.writing.BATCH_SIZE", 20_000):
            encode_all(StandIn())
    report("storage for each text", bytes_for_each_text(), "B", "at most 500")
    shares, encoder = installs.word_shares(args.corpus) | {"": 1}, Encoder.objects.get().pk
    for wanted in args.matches:
        query = min(shares, key=lambda word: abs(shares[word] * args.count - wanted))
        kinds = {"built-in": None, "stored": encoder}
        pages = {name: partial(whole_page, query, each) for name, each in kinds.items()}
        seconds = medians(pages, before=lambda: None)
        label = f"whole page of {shares[query] * args.count:,.0f}, stored / built-in"
        report(label, seconds["stored"] / seconds["built-in"], "×", "at most 1.3")
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        megabytes = process.submit(memory_for_all, args.corpus, args.folder, args.count).result()
    report(f"peak memory for {args.count:,} matches", megabytes, "MB", "at most 3,000")
    call_command("encoder", off=True)  # Other benchmarks may share the folder.


if __name__ == "__main__":
    main()
