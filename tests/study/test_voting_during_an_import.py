"""Twenty raters at once, against a real server, while another process imports."""

import csv
import io
import json
import os
import re
import threading
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.installs import PASSWORD, Install
from tests.study.studies import form_data
from tests.visitors import Visitor, hidden_fields

RATERS = 20
QUERIES = ["storm", "walrus", "ferry", "comet", "tram"]
IMPORTED = 400_000
pytestmark = pytest.mark.database


@pytest.fixture
def install(tmp_path):
    """On a new PostgreSQL database if the tests have a server, and otherwise on SQLite."""
    server, name = os.environ.get("DATABASE_URL", ""), f"tweetsearch_{uuid.uuid4().hex}"
    if not server.startswith("postgres"):
        with Install(tmp_path / "data") as new:
            yield new
        return
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        address = urlsplit(server)._replace(path=f"/{name}").geturl()
        with Install(tmp_path / "data", DATABASE_URL=address) as new:
            yield new
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


def launch(admin, site):
    """Return the address of a new study, and its open link."""
    admin.open(site.setup_link)
    admin.submit(username="admin", password1=PASSWORD, password2=PASSWORD)
    collection = re.search(r'<option value="(\d+)" selected', admin.open(f"{site.url}/studies/new"))
    admin.submit(**form_data(SimpleNamespace(pk=collection[1]), queries="\n".join(QUERIES)))
    study = admin.address
    admin.wait_for("A preview of", study)
    admin.submit(f"{study}/launch")
    return study, admin.wait_for(r"http://[^<]+/join/\w+", study)[0]


def rate(link, together, number):
    """Vote on every query, sending each form twice. Return what was pressed, by step."""
    browser, pressed = Visitor(), []
    browser.open(f"{link}?PROLIFIC_PID=p{number}")
    together.wait()
    browser.submit(agree="")
    for step in range(len(QUERIES)):
        pressed.append(["left", "right"][number >> step & 1])
        address, form = browser.address, hidden_fields(browser.page) | {"answer": pressed[-1]}
        with ThreadPoolExecutor(2) as clicks:
            list(clicks.map(browser.open, [address] * 2, [form] * 2))
    assert "GANNET" in browser.page
    return pressed


def test_no_vote_is_lost_or_doubled(install, tmp_path):
    site, admin = install.serve(), Visitor()
    study, link = launch(admin, site)
    with (path := tmp_path / "flood.jsonl").open("w") as file:
        for n in range(IMPORTED):
            print(json.dumps({"id": f"f{n}", "text": f"Flood gauge {n} is rising"}), file=file)
    importing = install.start("load", path, "--collection", "Flood")
    admin.wait_for(r'"matches": ?[1-9]', f"{site.url}/api/search?q=flood+gauge+17")
    together = threading.Barrier(RATERS)
    with ThreadPoolExecutor(RATERS) as raters:
        pressed = list(raters.map(rate, [link] * RATERS, [together] * RATERS, range(RATERS)))
    assert importing.poll() is None, "The import ended before the voting did"

    roster, votes = (
        list(csv.DictReader(io.StringIO(admin.open(f"{study}/{name}.csv"))))
        for name in ("raters", "votes")
    )
    stored = {
        rater["participant"]: [vote["side"] for vote in votes if vote["rater"] == rater["rater"]]
        for rater in roster
    }
    assert stored == {f"p{number}": sides for number, sides in enumerate(pressed)}
    lefts = Counter((vote["item"], vote["left"]) for vote in votes)
    assert list(lefts.values()) == [RATERS // 2] * 2 * len(QUERIES)
