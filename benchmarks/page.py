"""Time a whole uncached results page, served over HTTP, against the same page of a release.

The release is taken from git, and installed in the scratch folder with its own dependencies. Each
version loads the same tweets. A page's time is the sum of its requests: the summary, and then those
that it makes for the themes and the side panel. The versions are timed alternately.
"""

import html
import os
import re
import statistics
import subprocess
import sys
import time
import uuid
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import psycopg
from psycopg.errors import DuplicateDatabase

from benchmarks import installs
from benchmarks.timing import report
from tests.installs import Install

PANELS = re.compile(r'hx-get="(/search/(?:themes|facets)[^"]*)"')


def installed(commit: str, folder: Path) -> Path:
    """The Python of a checkout of this commit."""
    if not folder.exists():
        archive = subprocess.run(["git", "archive", commit], check=True, capture_output=True)
        folder.mkdir(parents=True)
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    make = ["make", "--silent", "-C", str(folder), f"PYTHON={sys.executable}", ".venv/.product"]
    subprocess.run(make, check=True)
    return folder / ".venv/bin/python"


def loaded(python: Path, folder: Path, tweets: Path) -> Install:
    """On PostgreSQL it has a database of the folder's name, which is kept for the next run."""
    environment = {"TWEETSEARCH_PROCESSES": "1", "PYTHONSAFEPATH": "1"}
    if url := os.environ.get("DATABASE_URL"):
        with psycopg.connect(url, autocommit=True) as server, suppress(DuplicateDatabase):
            server.execute(f'CREATE DATABASE "{folder.name}"')
        environment["DATABASE_URL"] = f"{url.rpartition('/')[0]}/{folder.name}"
    install = Install(folder, **environment)
    install.command = [str(python), "-m", "tweetsearch"]
    for arguments in ["load", str(tweets)], ["reindex", "--outdated"]:
        command = [*install.command, *arguments]
        subprocess.run(
            command,
            env=install.environment,
            cwd=tweets.parent,
            check=True,
            stdout=subprocess.DEVNULL,
        )
    return install


def page_seconds(first: str, later: str, query: str) -> float:
    """`first` serves the summary, and `later` the rest. No tweet has the word that is left out."""
    address = f"{first}/search?{urlencode({'q': f'{query} -x{uuid.uuid4().hex}'})}"
    start = time.perf_counter()
    with urlopen(address) as response:
        assert response.status == 200, "Raise TWEETSEARCH_INLINE_MATCHES."
        panels = PANELS.findall(response.read().decode())
    bodies = [
        urlopen(Request(later + html.unescape(path), headers={"HX-Request": "true"})).read()
        for path in panels
    ]
    seconds = time.perf_counter() - start
    assert all(part in b"".join(bodies) for part in (b'class="panel themes', b'id="facets"'))
    return seconds


def main() -> None:
    parser = installs.arguments(__doc__, count=100_000)
    parser.add_argument("--release", default="1604a46", help="the commit to compare with")
    parser.add_argument("--matches", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--repeats", type=int, default=5)
    args = parser.parse_args()
    tweets = installs.grown_file(args.corpus, args.folder, args.count)
    shares = installs.word_shares(args.corpus) | {"": 1}
    python = installed(args.release, args.folder / args.release)
    with ExitStack() as running:
        release, current = (
            running.enter_context(loaded(each, args.folder / f"{name}-{args.count}", tweets))
            for name, each in [(args.release, python), ("current", Path(sys.executable))]
        )
        old, new, other = (install.serve().url for install in (release, current, current))
        servers = {"release": (old, old), "one process": (new, new), "two processes": (new, other)}
        for wanted in args.matches:
            query = min(shares, key=lambda word: abs(shares[word] * args.count - wanted))
            runs = [
                [page_seconds(*pair, query) for pair in servers.values()]
                for _ in range(args.repeats + 1)
            ]
            before, *after = map(statistics.median, zip(*runs[1:], strict=True))
            print(f"\n“{query}”: about {shares[query] * args.count:,.0f} matches")
            report(f"whole page in {args.release}", before * 1000, "ms")
            for name, seconds in zip([*servers][1:], after, strict=True):
                report(f"whole page from {name}", seconds * 1000, "ms")
                report("  against the release", seconds / before, "×", "at most 0.5")


if __name__ == "__main__":
    main()
