"""Twenty raters at once, against a real server, while another process imports.

benchmarks/crowd.py does the same during one large import.
"""

import csv
import io
import json
import os
import re
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from tests.installs import PASSWORD, Install
from tests.study.studies import form_data
from tests.visitors import Visitor, hidden_fields

RATERS = 20
QUERIES = ["storm", "walrus", "ferry"]
KEEP_IMPORTING = """
import io, itertools
from django.core.management import call_command
for round in itertools.count():
    call_command("load", {path!r}, collection=f"Flood {{round}}", stdout=io.StringIO())
"""
pytestmark = pytest.mark.database


@pytest.fixture
def install(request, tmp_path):
    """On PostgreSQL if the other tests are, and otherwise on SQLite."""
    if not os.environ.get("DATABASE_URL", "").startswith("postgres"):
        yield request.getfixturevalue("demo_install")
        return
    database = request.getfixturevalue("postgresql").migrated_database()
    with Install(tmp_path / "data", DATABASE_URL=database) as new:
        yield new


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
        for n in range(4000):
            print(json.dumps({"id": f"f{n}", "text": f"Flood gauge {n} is rising"}), file=file)
    importing = install.start("shell", "-c", KEEP_IMPORTING.format(path=str(path)))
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
