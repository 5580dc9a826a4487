"""An install of grown tweets for the site's benchmarks, kept in a folder between runs."""

import argparse
import json
import os
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import django
import psycopg
from django.core.management import call_command

from benchmarks.grow import as_status, grow, read_originals
from tests.installs import Install, Site
from tweetsearch.corpus.indexing.tokens import words


def arguments(description: str | None, count: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpus", nargs="+", type=Path, help="v1.1 JSON Lines files or folders")
    parser.add_argument(
        "--folder", type=lambda path: Path(path).resolve(), required=True, help="for scratch data"
    )
    parser.add_argument("--count", type=int, default=count, help="how many tweets to grow")
    return parser


def use_grown(corpus: list[Path], folder: Path, count: int) -> None:
    """Set Django up on grown tweets, which the first run loads. DATABASE_URL, if set, applies."""
    os.environ["TWEETSEARCH_DATA_DIR"] = str(folder)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tweetsearch.settings"
    django.setup()
    from tweetsearch import commands
    from tweetsearch.corpus.models import Collection

    commands.migrate()
    if not Collection.objects.filter(size=count).exists():
        call_command("load", str(grown_file(corpus, folder, count)))
    call_command("reindex", outdated=True)


def forget_results() -> None:
    """So that the next request starts from the stored tweets."""
    from tweetsearch.corpus.finding import recent
    from tweetsearch.corpus.models import CacheEntry

    CacheEntry.objects.all().delete()
    recent.forget()


@contextmanager
def served(files: list[Path], collection: str) -> Iterator[tuple[Install, Site]]:
    """A running install with the demo and these files. On PostgreSQL it has a new database."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as cleanup:
        environment = {}
        if url := os.environ.get("DATABASE_URL"):
            server, name = (
                cleanup.enter_context(psycopg.connect(url, autocommit=True)),
                "benchmark_site",
            )
            server.execute(f"CREATE DATABASE {name}")
            cleanup.callback(server.execute, f"DROP DATABASE {name} WITH (FORCE)")
            environment["DATABASE_URL"] = f"{url.rpartition('/')[0]}/{name}"
        install = cleanup.enter_context(Install(Path(folder), **environment))
        site = install.serve()
        install.json("load", *files, "--collection", collection)
        yield install, site


def grown_file(corpus: list[Path], folder: Path, count: int) -> Path:
    path = folder / f"grown-{count}.jsonl"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        with (draft := path.with_suffix(".part")).open("w") as file:
            tweets = grow(read_originals(corpus), count)
            file.writelines(json.dumps(as_status(tweet)) + "\n" for tweet in tweets)
        draft.rename(path)
    return path


def word_shares(corpus: list[Path]) -> dict[str, float]:
    """For each plain word, the share of grown tweets that have it."""
    sample = [tweet.text for tweet in grow(read_originals(corpus), 50_000)]
    counts = Counter(word for text in sample for word in set(words(text)))
    return {word: n / len(sample) for word, n in counts.items() if word.isalpha() and len(word) > 3}
